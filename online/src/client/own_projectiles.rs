//! The client's own slow shots, flown here so that they leave the gun at once.
//!
//! The server judges each tick of a shot's flight against the others as its shooter saw them then,
//! so both find the same hit. The server's copy is left undrawn, and its blast unshown, unless it
//! turns out otherwise.

use glam::Vec3;
use ringer_game::Cue;
use ringer_rules::collision::World;
use ringer_rules::movement::{MovementTuning, Pose};
use ringer_rules::weapons::{Bullet, Flight, Shot, Trigger, Weapon, WeaponId};
use ringer_rules::{Moment, NetId, TICK_RATE};

/// The ticks that a predicted projectile flies on after the server's has ended. News of that end
/// comes early, by the time that others are drawn behind.
const GRACE: u32 = 15;
/// Ticks after its end for which the server's copy stays hidden. One that flies on for longer has
/// missed what this one hit.
const HIDING: u32 = 30;
/// The ticks after its end for which a projectile is remembered, since a lost message is sent again.
const MEMORY: u32 = 5 * TICK_RATE;
/// Metres within which the server's blast is the one that was shown.
const SAME_PLACE: f32 = 1.5;

/// One of the client's own projectiles, as it is to be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OwnProjectile {
    /// The seed of its shot, and which of that shot's pellets it is.
    pub key: (u16, u8),
    /// The weapon that fired it.
    pub weapon: WeaponId,
    /// Where to draw it.
    pub place: Vec3,
    /// The eye that it was fired from.
    pub origin: Vec3,
}

struct Tracked {
    launch: OwnProjectile,
    bullet: Bullet,
    /// Where it was a tick ago.
    previous: Vec3,
    /// What its shooter saw when they fired.
    view: Moment,
    /// The commands since the shot, the one that fired it included.
    age: u32,
    has_blast: bool,
    pierces: bool,
    /// The age at which it ended.
    ended: Option<u32>,
    /// The age at which it ends anyway, once the server's has.
    deadline: Option<u32>,
    /// Where the server's projectile burst.
    server_blast: Option<Vec3>,
    /// Where its blast was shown before the server told of it.
    shown: Option<Vec3>,
}

#[derive(Default)]
pub(super) struct OwnProjectiles(Vec<Tracked>);

impl Tracked {
    fn seed(&self) -> u16 {
        self.launch.key.0
    }

    fn end_soon(&mut self) {
        self.deadline.get_or_insert(self.age + GRACE);
    }

    /// Gives the place of its blast, if it ends with one.
    fn end(&mut self, flight: Flight) -> Option<Vec3> {
        self.ended = Some(self.age);
        if let (Flight::Struck(impact), None, true) = (flight, self.server_blast, self.has_blast) {
            self.shown = Some(self.bullet.blast_place(impact));
        }
        self.server_blast.or(self.shown)
    }
}

impl OwnProjectiles {
    pub fn launch(&mut self, shot: Shot, weapon: &Weapon, origin: Vec3, view: Moment) {
        let pellets = (0..=u8::MAX).zip(shot.bullets(weapon, origin));
        self.0.extend(pellets.map(|(pellet, bullet)| Tracked {
            launch: OwnProjectile {
                key: (shot.seed, pellet),
                weapon: shot.weapon,
                place: origin,
                origin,
            },
            bullet,
            previous: origin,
            view,
            age: 0,
            has_blast: weapon.blast_m > 0.0,
            pierces: weapon.trigger == Trigger::Continuous,
            ended: None,
            deadline: None,
            server_blast: None,
            shown: None,
        }));
    }

    /// Flies every projectile for one tick against the bodies that `targets_at` gives, and returns
    /// their blasts.
    pub fn fly(
        &mut self,
        shooter: NetId,
        world: &World,
        tuning: &MovementTuning,
        targets_at: impl Fn(Moment) -> Vec<(NetId, Pose)>,
    ) -> Vec<Cue> {
        self.0.retain(|it| it.ended.is_none_or(|ended| it.age < ended + MEMORY));
        let step = |it: &mut Tracked| {
            let moment = it.view.plus(it.age.into());
            it.age += 1;
            if it.ended.is_some() {
                return None;
            }
            it.previous = it.bullet.position;
            let targets = if it.pierces { Vec::new() } else { targets_at(moment) };
            let flight = it.bullet.fly(world, tuning, targets);
            if flight == Flight::Flying && it.deadline.is_none_or(|deadline| it.age < deadline) {
                return None;
            }
            let place = it.end(flight)?;
            Some(Cue::Blast { shooter, seed: it.seed(), weapon: it.launch.weapon, place })
        };
        self.0.iter_mut().filter_map(step).collect()
    }

    /// Takes in a snapshot, which has all but the last `pending` commands in it. By then the server
    /// had fired the shots up to the seed `last_fired`, and those of `flying` were on their way.
    pub fn confirm(&mut self, pending: usize, last_fired: Option<u16>, flying: &[u16]) {
        self.0.retain_mut(|it| {
            if it.age as usize <= pending {
                return true;
            }
            if !flying.contains(&it.seed()) {
                it.end_soon();
            }
            // The server has not fired a shot whose shooter had died by then.
            last_fired.is_none_or(|last| last.wrapping_sub(it.seed()) as i16 >= 0)
        });
    }

    /// Takes the server's word of a blast, and tells whether that has been shown or is about to be.
    pub fn absorb(&mut self, seed: u16, place: Vec3) -> bool {
        let is_open = |it: &&mut Tracked| it.seed() == seed && it.server_blast.is_none();
        let gap = |it: &Tracked| it.bullet.position.distance(place);
        let nearest = self.0.iter_mut().filter(is_open).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let Some(it) = nearest else { return false };
        it.server_blast = Some(place);
        it.end_soon();
        it.ended.is_none() || it.shown.is_some_and(|shown| shown.distance(place) < SAME_PLACE)
    }

    /// Whether the server's projectiles of this shot are drawn from here.
    pub fn stands_in_for(&self, seed: u16) -> bool {
        let is_fresh = |it: &Tracked| it.ended.is_none_or(|ended| it.age < ended + HIDING);
        self.0.iter().any(|it| it.seed() == seed && is_fresh(it))
    }

    /// The projectiles in flight, `progress` of the way through the last command.
    pub fn drawn(&self, progress: f32) -> impl Iterator<Item = OwnProjectile> {
        let flying = self.0.iter().filter(|it| it.ended.is_none());
        flying.map(move |it| OwnProjectile {
            place: it.previous.lerp(it.bullet.position, progress),
            ..it.launch
        })
    }
}
