//! The race's scene: the sea, hovercraft, the gate that is next, and the camera behind one's own.

mod chase;
mod effects;
mod hulls;
mod sea;

use super::sounds::GATE;
use crate::course::Course;
use crate::cue::{Crossing, RaceCue};
use crate::physics::{Craft, CraftLook, Sea, Surface};
use crate::{Checkpoint, Hovercraft, Racer};
use chase::Chase;
use fyrox::core::pool::Handle;
use fyrox::scene::Scene;
use fyrox::scene::node::Node;
use glam::Vec3;
use hulls::{DrawnCraft, Hulls};
use ringer_game::Cue;
use ringer_rules::movement::Pose;
use ringer_rules::{Moment, NetId, TICK_SECONDS};
use ringer_view::MatchView;
use ringer_view::scene::effects::{Form, Sprite, glow_of};
use ringer_view::scene::{CameraPose, Frame, MARKER_COLOUR, ScenePart, Stage, named, reveal};
use sea::SeaModel;
use std::collections::BTreeMap;

/// Ticks back over which the speed of another craft is judged.
const SPEED_TICKS: f64 = 4.0;
/// The share of the way that the water's time moves in a frame, towards that of one's own craft.
const CATCH_UP: f32 = 0.05;

pub(super) struct RaceScene {
    sea: SeaModel,
    hulls: Hulls,
    chase: Chase,
    course: Course,
    /// The lights of each gate.
    lights: Vec<Handle<Node>>,
    /// Ticks by which the water is drawn ahead of the other players, as one's own craft is.
    lead: f32,
    surface: Surface,
    crafts: BTreeMap<NetId, DrawnCraft>,
    /// The gates that each player has passed.
    passed: BTreeMap<NetId, u32>,
}

impl RaceScene {
    pub fn new(scene: &mut Scene) -> Self {
        let graph = &mut scene.graph;
        let gates = Checkpoint::course_in(graph);
        Self {
            lights: gates.iter().map(|&(node, _)| named(graph, node, "Lights")).collect(),
            course: Course::find(graph),
            sea: SeaModel::new(graph),
            hulls: Hulls::default(),
            chase: Chase::default(),
            lead: 0.0,
            surface: Surface::default(),
            crafts: BTreeMap::new(),
            passed: BTreeMap::new(),
        }
    }

    fn own_craft(&self, view: &MatchView, craft: Craft) -> Option<DrawnCraft> {
        // The craft's rotation is drawn between its last two steps, as its position is.
        let behind = (view.progress() - 1.0) * TICK_SECONDS;
        let (yaw, tilt) = (craft.yaw + craft.turn * behind, craft.tilt + craft.tilting * behind);
        let drawn = Craft { feet: view.drawn_feet()?, yaw, tilt, ..craft };
        let pose = Pose { feet: drawn.feet, aim: drawn.aim(), life: craft.life, ..Pose::default() };
        let ridden = view.world().attached::<Sea>().map(|sea| sea.at(own_time(view, &craft)));
        let look = CraftLook::of(&drawn, ridden.as_ref());
        Some(DrawnCraft {
            stance: look.stance(&pose, &self.surface),
            velocity: craft.velocity,
            engine: craft.engine,
            life: craft.life,
        })
    }

    fn other_craft(&self, view: &MatchView, id: NetId) -> Option<DrawnCraft> {
        let ((pose, look), now) = (view.look_of::<Hovercraft>(id)?, view.drawn_time());
        let before = view.presence(id)?.pose_at(now.plus(-SPEED_TICKS));
        let before = before.filter(|before| before.life == pose.life).unwrap_or(pose);
        Some(DrawnCraft {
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
        let colour = glow_of(MARKER_COLOUR).with_w(0.5 + 0.15 * stage.wave(1.5));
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

impl ScenePart for RaceScene {
    fn observe(&mut self, view: &MatchView) {
        let (own, drawn) = (view.pawn::<Craft>(), view.drawn_time());
        if let Some(time) = own.map(|craft| own_time(view, &craft)) {
            let lead = time.since(drawn.tick) - drawn.since(drawn.tick);
            self.lead += (lead - self.lead) * CATCH_UP;
        }
        let sea = view.world().attached::<Sea>();
        self.surface = sea.map_or(Surface::NONE, |sea| sea.at(drawn.plus(self.lead.into())));
        let drawn_craft = |(id, _): (NetId, &Hovercraft)| match own.filter(|_| id == view.me()) {
            Some(craft) => Some((id, self.own_craft(view, craft)?)),
            None => Some((id, self.other_craft(view, id)?)),
        };
        self.crafts = view.scripts().filter_map(drawn_craft).collect();
        self.passed =
            view.scripts::<Racer>().map(|(id, racer)| (id, racer.gates_passed())).collect();
        self.hulls.boost_s = view.tuning::<Craft>().map_or(0.0, |tuning| tuning.boost_s);
    }

    fn camera(
        &mut self,
        view: &MatchView,
        _: &Frame,
        subject: NetId,
        dt: f32,
    ) -> Option<CameraPose> {
        let craft = self.crafts.get(&subject).map(|craft| (subject, craft));
        self.chase.follow(craft, view.world(), &self.surface, dt)
    }

    fn animate(&mut self, stage: &mut Stage) {
        let frame = stage.frame;
        self.sea.animate(stage, &self.surface);
        self.hulls.animate(stage, &self.crafts, &self.surface);
        self.light_next_gate(stage, stage.subject);
        for cue in stage.cues {
            if let Cue::Death { victim, .. } = *cue {
                self.hulls.destroy(stage, victim, victim == frame.me);
            }
            match cue.get() {
                Some(&RaceCue::Boost { craft }) => {
                    self.hulls.boost(stage, craft, craft == frame.me)
                }
                Some(&RaceCue::Bump { speed }) => {
                    self.chase.jolt(speed);
                    self.hulls.bump(stage, frame.me);
                }
                Some(RaceCue::Gate(Crossing::Counted)) => stage.mixer.play(GATE, None),
                _ => {}
            }
        }
    }
}
