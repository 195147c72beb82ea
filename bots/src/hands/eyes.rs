//! Chooses what a bot looks at while it aims at nothing: the way ahead, a pickup, or open space.

use crate::arena::ArenaMap;
use crate::legs::Legs;
use crate::mind::Mind;
use glam::{Vec2, Vec3, vec2};
use ringer_rules::{Aim, Random, Tick, flat};

/// The directions that are compared for a look into open space, and how far each is followed.
const CHECK_RAYS: usize = 2;
const CHECK_M: f32 = 25.0;
/// A pickup catches the eye between these distances.
const COVET_M: std::ops::Range<f32> = 2.5..16.0;
/// Before a jump, a door or a lift, the bot looks no further along its route than this.
const CAREFUL_M: f32 = 4.0;
/// The eyes stay on a threat for this many seconds after a hit.
const STUNG_S: f32 = 1.0;
/// A point that is nearer than this many metres would swing the view about, and is not followed.
const TOO_NEAR_M: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Focus {
    /// The route, so many metres on.
    Route(f32),
    Point(Vec3),
    /// Whatever the bot's actions want watched.
    #[default]
    Duty,
}

/// What the bot's actions leave the eyes to do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Duty {
    /// Anything that a traveller would.
    #[default]
    Roam,
    /// To keep to the way ahead.
    Lead,
    Sweep,
    /// To keep an eye on a place where someone may be.
    Watch(Vec3),
}

/// What the eyes are on.
#[derive(Clone, Copy, Debug)]
pub(super) enum Sight {
    /// A point, and the degrees by which the look is off it.
    Point(Vec3, Vec2),
    Bearing(Aim),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Eyes {
    duty: Option<std::mem::Discriminant<Duty>>,
    focus: Focus,
    until: Tick,
    /// The degrees by which this look is off its focus.
    offset: Vec2,
    /// The bearing that the eyes keep when they have nothing else.
    bearing: Aim,
    /// The side of the last look of a sweep.
    is_left: bool,
}

/// All that the eyes choose by.
pub(super) struct Outlook<'a> {
    pub mind: &'a Mind,
    pub legs: &'a Legs,
    pub arena: ArenaMap<'a>,
}

impl Outlook<'_> {
    fn eye(&self) -> Vec3 {
        self.mind.me.body.eye(self.arena.tuning)
    }

    /// Guards keep to their orders, and a player who sees from above has no need to look about.
    fn is_plain(&self) -> bool {
        self.mind.orders.is_some() || self.mind.sees_from_above()
    }

    pub fn is_stung(&self) -> bool {
        self.mind.is_recent(self.mind.memory.hurt, STUNG_S)
    }

    fn dip_deg(&self) -> f32 {
        if self.is_plain() { 0.0 } else { self.mind.style.eyes.dip_deg }
    }

    /// The bearing of the route `metres` on, which may be round a corner.
    fn way_ahead(&self, metres: f32) -> Option<Aim> {
        let body = &self.mind.me.body;
        let metres = if self.legs.needs_care(body, self.arena) { CAREFUL_M } else { metres };
        let way = self.legs.point_ahead(body.feet, metres)? - body.feet;
        // The slope of the way shows in the view only by half.
        (flat(way).length() > TOO_NEAR_M).then(|| Aim::towards(way.with_y(way.y / 2.0)))
    }

    /// Whether the eyes leave a threat for one look. Nobody runs backwards for long.
    fn strays_from(&self, threat: Vec3, random: &mut Random) -> bool {
        let body = &self.mind.me.body;
        let is_behind = flat(threat - body.feet).dot(body.velocity) < 0.0;
        let stray = self.mind.style.eyes.stray;
        random.chance(stray) || (is_behind && random.chance(stray))
    }

    fn open_space(&self, random: &mut Random) -> Option<Vec3> {
        let (eye, ahead) = (self.eye(), self.way_ahead(CAREFUL_M)?.yaw_radians());
        let lines = [(); CHECK_RAYS].map(|()| {
            let aside = (self.mind.style.eyes.check_deg * random.normal()).to_radians();
            let line = Aim::from_radians(ahead + aside, 0.0).forward() * CHECK_M;
            line * self.arena.world.cast(eye, eye + line).map_or(1.0, |hit| hit.fraction)
        });
        let line = lines.into_iter().max_by(|a, b| a.length().total_cmp(&b.length()))?;
        let tilt =
            self.mind.style.eyes.check_tilt_deg * random.normal() - self.mind.style.eyes.dip_deg;
        let rise = Vec3::Y * line.length() * tilt.to_radians();
        (line.length() > 2.0 * TOO_NEAR_M).then_some(eye + line + rise)
    }

    fn pickup(&self, random: &mut Random) -> Option<Vec3> {
        let (eye, pickups) = (self.eye(), self.mind.memory.pickups.iter());
        let places = pickups.map(|pickup| pickup.place + Vec3::Y * 0.5);
        let near: Vec<_> = places.filter(|place| COVET_M.contains(&place.distance(eye))).collect();
        random.pick(&near).copied().filter(|&place| self.arena.world.is_clear(eye, place))
    }
}

impl Eyes {
    /// Something else has had the view, so the next look is chosen afresh.
    pub fn let_go(&mut self) {
        self.duty = None;
    }

    pub fn sight(&mut self, duty: Duty, outlook: &Outlook, random: &mut Random) -> Sight {
        let Outlook { mind, legs, .. } = outlook;
        let kind = Some(std::mem::discriminant(&duty));
        let is_new = std::mem::replace(&mut self.duty, kind) != kind;
        if is_new {
            self.bearing = mind.aim;
        }
        let is_passed = |point: Vec3| flat(point - mind.me.body.feet).length() < TOO_NEAR_M;
        let is_spent = matches!(self.focus, Focus::Point(point) if is_passed(point));
        if is_new || is_spent || mind.now.has_reached(self.until) {
            self.choose(duty, is_new, outlook, random);
        }

        let is_careful = legs.needs_care(&mind.me.body, outlook.arena);
        let lowered = self.offset - Vec2::Y * outlook.dip_deg();
        let (metres, offset) = match (self.focus, duty) {
            (Focus::Duty, Duty::Watch(place)) => return self.on(place, lowered, mind),
            (_, Duty::Watch(place)) if outlook.is_stung() => {
                return self.on(place, lowered / 2.0, mind);
            }
            (Focus::Point(point), _) if !is_careful => return self.on(point, Vec2::ZERO, mind),
            (Focus::Route(metres), _) if !is_careful => (metres, lowered),
            _ => (CAREFUL_M, lowered.with_x(0.0)),
        };
        if let Some(way) = outlook.way_ahead(metres) {
            self.bearing = way.turned(offset.x.to_radians(), offset.y.to_radians());
        }
        Sight::Bearing(self.bearing)
    }

    fn on(&mut self, point: Vec3, offset: Vec2, mind: &Mind) -> Sight {
        self.bearing = mind.aim;
        Sight::Point(point, offset)
    }

    fn choose(&mut self, duty: Duty, is_new: bool, outlook: &Outlook, random: &mut Random) {
        let Outlook { mind, legs, .. } = outlook;
        let (style, is_plain) = (&mind.style.eyes, outlook.is_plain());
        let mut dwell_s = style.dwell_s * random.log_normal(style.dwell_spread);
        let memory = style.nod_memory.min(0.95);
        let nod = self.offset.y * memory + style.nod_deg * random.normal();
        self.offset = vec2(style.aside_deg * random.normal(), nod);
        self.focus = Focus::Route(style.ahead_m * random.log_normal(0.3));
        if is_plain || duty == Duty::Lead {
            self.offset = Vec2::ZERO;
        }
        let is_free = legs.is_travelling() && !is_plain;
        match duty {
            Duty::Sweep => {
                self.is_left = !self.is_left;
                self.offset.x = random.between(25.0, 60.0) * if self.is_left { 1.0 } else { -1.0 };
                // A bot that stands turns all the way round, a look at a time.
                let yaw = self.bearing.yaw_radians() + random.between(40.0, 80.0).to_radians();
                let pitch = (self.offset.y - outlook.dip_deg()).to_radians();
                self.bearing = Aim::from_radians(yaw, pitch);
                dwell_s = random.between(0.4, 0.9);
            }
            Duty::Watch(place) if is_new || !is_free || !outlook.strays_from(place, random) => {
                self.focus = Focus::Duty;
            }
            Duty::Roam | Duty::Watch(_) if is_free => {
                if random.chance(style.check) {
                    self.focus = outlook.open_space(random).map_or(self.focus, Focus::Point);
                    dwell_s *= style.check_dwell;
                } else if random.chance(style.covet) {
                    self.focus = outlook.pickup(random).map_or(self.focus, Focus::Point);
                }
            }
            Duty::Roam | Duty::Lead | Duty::Watch(_) => {}
        }
        self.until = mind.now.plus_seconds(dwell_s);
    }
}
