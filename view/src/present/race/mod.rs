//! The show of the race: the sea, hovercraft, the gate that is next, and the camera behind one's own.

mod chase;
mod hulls;
mod sea;

use super::effects::{Form, Sprite, glow_of};
use super::{Camera, Frame, Kit, OBJECTIVE_COLOUR, Show, Stage, Vantage, named, reveal};
use crate::audio::Sound;
use chase::Chase;
use fyrox::core::pool::Handle;
use fyrox::scene::Scene;
use fyrox::scene::node::Node;
use glam::Vec3;
use hulls::{Hulls, Sighting};
use ringer_game::Cue;
use ringer_game::scripts::{Checkpoint, Crossing, Hovercraft, Racer};
use ringer_game::simulation::Course;
use ringer_online::client::MatchView;
use ringer_rules::collision::Surface;
use ringer_rules::movement::Pose;
use ringer_rules::race::{Craft, CraftLook};
use ringer_rules::{Moment, NetId, TICK_SECONDS};
use sea::Sea;
use std::collections::BTreeMap;

/// Ticks back over which the speed of another craft is judged.
const SPEED_TICKS: f64 = 4.0;
/// The share of the way that the water's time moves in a frame, towards that of one's own craft.
const CATCH_UP: f32 = 0.05;

pub(crate) struct Regatta {
    sea: Sea,
    hulls: Hulls,
    chase: Chase,
    course: Course,
    /// The lights of each gate.
    lights: Vec<Handle<Node>>,
    /// Ticks by which the water is drawn ahead of the other players, as one's own craft is.
    lead: f32,
    surface: Surface,
    sightings: BTreeMap<NetId, Sighting>,
    /// The gates that each player has passed.
    passed: BTreeMap<NetId, u32>,
}

impl Regatta {
    pub fn stage(scene: &mut Scene, _: &Kit, _: &Camera) -> Box<dyn Show> {
        let graph = &mut scene.graph;
        let gates = Checkpoint::course_in(graph);
        Box::new(Self {
            lights: gates.iter().map(|&(node, _)| named(graph, node, "Lights")).collect(),
            course: Course::of(graph),
            sea: Sea::new(graph),
            hulls: Hulls::default(),
            chase: Chase::default(),
            lead: 0.0,
            surface: Surface::default(),
            sightings: BTreeMap::new(),
            passed: BTreeMap::new(),
        })
    }

    fn sight_own(&self, view: &MatchView, craft: Craft) -> Option<Sighting> {
        // Between its last two steps, as its feet are.
        let behind = (view.progress() - 1.0) * TICK_SECONDS;
        let (yaw, tilt) = (craft.yaw + craft.turn * behind, craft.tilt + craft.tilting * behind);
        let drawn = Craft { feet: view.drawn_feet()?, yaw, tilt, ..craft };
        let pose = Pose { feet: drawn.feet, aim: drawn.aim(), life: craft.life, ..Pose::default() };
        let ridden = view.world().sea().map(|sea| sea.at(own_time(view, &craft)));
        let look = CraftLook::of(&drawn, ridden.as_ref());
        Some(Sighting {
            stance: look.stance(&pose, &self.surface),
            velocity: craft.velocity,
            engine: craft.engine,
            life: craft.life,
        })
    }

    fn sight_other(&self, view: &MatchView, id: NetId) -> Option<Sighting> {
        let ((pose, look), now) = (view.look_of::<Hovercraft>(id)?, view.drawn_time());
        let before = view.presence(id)?.pose_at(now.plus(-SPEED_TICKS));
        let before = before.filter(|before| before.life == pose.life).unwrap_or(pose);
        Some(Sighting {
            stance: look.stance(&pose, &self.surface),
            velocity: (pose.feet - before.feet) / (SPEED_TICKS as f32 * TICK_SECONDS),
            engine: look.engine,
            life: pose.life,
        })
    }

    fn light_next_gate(&self, stage: &mut Stage, subject: Option<NetId>) {
        let next = subject.and_then(|id| self.course.index(*self.passed.get(&id)?));
        for (index, &lights) in self.lights.iter().enumerate() {
            reveal(&mut stage.scene.graph, lights, next == Some(index));
        }
        let Some(gate) = next.map(|next| self.course.gates[next]) else { return };
        let colour = glow_of(OBJECTIVE_COLOUR).with_w(0.5 + 0.15 * stage.wave(1.5));
        for side in [-1.0, 1.0] {
            let top =
                gate.foot + gate.across() * side * (gate.half_width + 1.0) + Vec3::Y * gate.height;
            stage.effects.show(Sprite::new(Form::Column, top, 1.0, colour).along(Vec3::Y * 34.0));
        }
    }
}

/// The moment whose waves one's own craft is drawn on.
fn own_time(view: &MatchView, craft: &Craft) -> Moment {
    Moment::after(craft.clock, f64::from(view.progress()) - 1.0)
}

impl Show for Regatta {
    fn observe(&mut self, view: &MatchView) {
        let (own, drawn) = (view.pawn::<Craft>(), view.drawn_time());
        if let Some(time) = own.map(|craft| own_time(view, &craft)) {
            let lead = time.since(drawn.tick) - drawn.since(drawn.tick);
            self.lead += (lead - self.lead) * CATCH_UP;
        }
        let sea = view.world().sea();
        self.surface = sea.map_or(Surface::NONE, |sea| sea.at(drawn.plus(self.lead.into())));
        let sight = |(id, _): (NetId, &Hovercraft)| match own.filter(|_| id == view.me()) {
            Some(craft) => Some((id, self.sight_own(view, craft)?)),
            None => Some((id, self.sight_other(view, id)?)),
        };
        self.sightings = view.scripts().filter_map(sight).collect();
        self.passed =
            view.scripts::<Racer>().map(|(id, racer)| (id, racer.gates_passed())).collect();
        self.hulls.boost_s = view.tuning::<Craft>().map_or(0.0, |tuning| tuning.boost_s);
    }

    fn vantage(&mut self, _: &Frame, subject: NetId, kit: &Kit, dt: f32) -> Option<Vantage> {
        let craft = self.sightings.get(&subject).map(|craft| (subject, craft));
        self.chase.follow(craft, &kit.world, &self.surface, dt)
    }

    fn animate(&mut self, stage: &mut Stage, frame: &Frame, cues: &[Cue]) {
        self.sea.animate(stage, &self.surface);
        self.hulls.animate(stage, frame, &self.sightings, &self.surface);
        self.light_next_gate(stage, stage.viewpoint.subject(frame.me));
        for cue in cues {
            match *cue {
                Cue::Boost { craft } => self.hulls.boost(stage, craft, craft == frame.me),
                Cue::Bump { speed } => {
                    self.chase.jolt(speed);
                    self.hulls.bump(stage, frame.me);
                }
                Cue::Gate(Crossing::Counted) => stage.mixer.play(Sound::Gate, None),
                Cue::Death { victim, .. } => self.hulls.destroy(stage, victim, victim == frame.me),
                _ => {}
            }
        }
    }
}
