//! A pawn inside its script, with what every kind of pawn needs: replication, a short history for
//! drawing and rewinding, and an odometer.

use super::{Audience, Outlet, Pawn, Placement, Record, Replicated};
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_bots::Facts;
use ringer_net::Track;
use ringer_rules::collision::World;
use ringer_rules::machinery::{allowed_clock, next_clock};
use ringer_rules::movement::{Body, POSE_STEP, Pose, Surroundings, on_grid};
use ringer_rules::{Aim, Command, Moment, NetId, TICK_RATE, Tick, flat};
use std::any::Any;

/// A pawn counts as stuck for a second if it tries to move and covers fewer metres than this.
const STUCK_DISTANCE: f32 = 0.5;
/// The metres by which a lead changes in a tick at most, which is more than a lift moves.
const LEAD_STEP: f32 = 0.35;

/// The field in which a [`Controller`](super::Controller) keeps its pawn. It replicates the pawn,
/// and remembers where the pawn has been in the last half second.
#[derive(Clone, Debug, Default)]
pub struct Driven<P: Pawn> {
    pawn: P,
    /// Whether the pawn is in the arena: its player has spawned and has not yet died.
    present: bool,
    aim: Aim,
    spawn_aim: Aim,
    /// Steps for which the pawn must still wait at the start. They do not count as being stuck.
    held_ticks: u16,
    /// See [`Pose::girth_cm`].
    pub(crate) girth_cm: u8,
    /// On a client, the last pose and look that the server sent.
    witnessed: Option<(Pose, P::Look)>,
    track: Track<(Pose, P::Look)>,
    odometer: Odometer,
    /// See [`Presence::clock`].
    clock: Option<Moment>,
    /// How far the movers have taken the pawn between its clock and the present. Others are shown
    /// it there, or a rider on a slow link would seem sunk into the lift.
    lead: Vec3,
}

/// A [`Driven`] pawn of any kind. [`super::Objects::presence`] finds a player's.
pub trait Presence: Any {
    /// The body of a living player. A client has only its own, as the server last confirmed it.
    fn body(&self) -> Option<Body>;

    /// The body as it is, or as it was when the player died.
    fn last_body(&self) -> Body;

    /// The way that the player faced when this life began.
    fn spawn_aim(&self) -> Aim;

    /// On the server, the pose of a living player. On a client, the last pose that the server sent.
    fn pose(&self) -> Option<Pose>;

    /// Where the player was at `moment`, within the last half second.
    fn pose_at(&self, moment: Moment) -> Option<Pose>;

    /// Where to draw the player at `moment`.
    fn drawn_pose(&self, moment: Moment) -> Option<Pose>;

    /// The metres travelled in this match, and the whole seconds spent stuck.
    fn travel(&self) -> (f64, u32);

    /// The moment at which the pawn last met the movers, in an arena that has any. See
    /// [`next_clock`].
    fn clock(&self) -> Option<Moment>;

    #[doc(hidden)]
    fn lead_towards(&mut self, lead: Vec3);

    #[doc(hidden)]
    fn inform(&self, player: NetId, facts: &mut Facts);

    /// Starts a new life, so that nothing is blended or rewound across the jump.
    #[doc(hidden)]
    fn place(&mut self, at: Placement);

    #[doc(hidden)]
    fn withdraw(&mut self);

    #[doc(hidden)]
    fn reset_travel(&mut self);

    /// Notes where the tick has left the player.
    #[doc(hidden)]
    fn record(&mut self, tick: Tick, world: &World);
}

/// Puts a player's node where their pawn is, so that whatever a designer has added follows it.
pub fn pose_node(node: &mut Node, feet: Vec3, aim: Aim) {
    let facing = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), aim.yaw_radians());
    node.local_transform_mut().set_position(feet.into()).set_rotation(facing);
}

impl<P: Pawn> Driven<P> {
    /// The pawn of a living player. A client has only its own, as the server last confirmed it.
    pub fn pawn(&self) -> Option<&P> {
        self.present.then_some(&self.pawn)
    }

    /// The pawn, for the server to change between steps. Its owner's prediction is then corrected.
    pub fn pawn_mut(&mut self) -> Option<&mut P> {
        self.present.then_some(&mut self.pawn)
    }

    /// How the player looked at `moment`, within the last half second.
    pub fn shown_at(&self, moment: Moment) -> Option<(Pose, P::Look)> {
        self.track.at_or_soon(moment)
    }

    /// Moves the clock on for a command that saw `view`, and has the movers pass that time.
    pub(crate) fn wind(&mut self, view: Moment, now: Tick, world: &mut World) {
        let next = allowed_clock(next_clock(self.clock, view), now);
        world.pass(self.clock.replace(next).unwrap_or(next), next);
    }

    /// Puts `node` where the pawn is, if that is in the arena.
    pub(crate) fn pose_node(&self, node: &mut Node, world: &World) {
        if let Some(body) = self.body() {
            pose_node(node, body.feet + self.lead, self.facing(world));
        }
    }

    /// Moves the pawn by one command, and returns what happened.
    pub fn step(
        &mut self,
        command: &Command,
        tuning: &P::Tuning,
        around: Surroundings,
    ) -> P::Event {
        let before = self.pawn.body();
        let event = self.pawn.step(command, tuning, around);
        let wants_to_travel = (command.forward != 0 || command.right != 0) && self.held_ticks == 0;
        let after = self.pawn.body();
        if after.teleports == before.teleports {
            self.odometer.add(flat(after.feet - before.feet).length(), wants_to_travel);
        } else {
            self.lead = Vec3::ZERO;
        }
        self.aim = command.aim;
        self.held_ticks = self.held_ticks.saturating_sub(1);
        event
    }

    /// The direction in which the pawn faces.
    pub fn facing(&self, world: &World) -> Aim {
        self.pawn.shown(self.aim, world).0.aim
    }
}

impl<P: Pawn> Presence for Driven<P> {
    fn body(&self) -> Option<Body> {
        self.pawn().map(P::body)
    }

    fn last_body(&self) -> Body {
        self.pawn.body()
    }

    fn spawn_aim(&self) -> Aim {
        self.spawn_aim
    }

    fn pose(&self) -> Option<Pose> {
        self.track.latest().map(|(pose, _)| pose)
    }

    fn pose_at(&self, moment: Moment) -> Option<Pose> {
        self.track.at(moment).map(|(pose, _)| pose)
    }

    fn drawn_pose(&self, moment: Moment) -> Option<Pose> {
        self.shown_at(moment).map(|(pose, _)| pose)
    }

    fn travel(&self) -> (f64, u32) {
        (self.odometer.metres, self.odometer.stuck_seconds)
    }

    fn clock(&self) -> Option<Moment> {
        self.clock
    }

    fn lead_towards(&mut self, lead: Vec3) {
        self.lead = self.lead.move_towards(lead, LEAD_STEP);
    }

    fn inform(&self, player: NetId, facts: &mut Facts) {
        self.pawn.inform(player, facts);
    }

    fn place(&mut self, at: Placement) {
        self.pawn = self.pawn.placed(at);
        self.present = true;
        self.clock = None;
        self.lead = Vec3::ZERO;
        self.held_ticks = at.held_ticks;
        self.aim = at.aim;
        self.spawn_aim = at.aim;
    }

    fn withdraw(&mut self) {
        self.present = false;
    }

    fn reset_travel(&mut self) {
        self.odometer = Odometer::default();
    }

    fn record(&mut self, tick: Tick, world: &World) {
        let shown = self.pawn().map(|pawn| pawn.shown(self.aim, world));
        let (girth_cm, lead) = (self.girth_cm, self.lead);
        let led = |feet| if lead == Vec3::ZERO { feet } else { on_grid(feet + lead, POSE_STEP) };
        self.track.push(
            tick,
            shown.map(|(pose, look)| (Pose { girth_cm, feet: led(pose.feet), ..pose }, look)),
        );
    }
}

impl<P: Pawn> Replicated for Driven<P> {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Owner, &(self.pawn, self.present, self.spawn_aim));
        if let Some(clock) = &self.clock {
            outlet.put(Audience::Owner, clock);
        }
        if let Some(shown) = self.track.latest() {
            outlet.put(Audience::Witnesses, &shown);
        }
    }

    fn apply(&mut self, record: Record) {
        match record.audience {
            Audience::Owner => {
                (self.pawn, self.present, self.spawn_aim) = record.value().unwrap_or_default();
                self.clock = record.value().map(|(_, clock): ((P, bool, Aim), _)| clock);
            }
            _ => self.witnessed = record.value(),
        }
    }

    fn synchronised(&mut self, tick: Tick) {
        self.track.push(tick, self.witnessed);
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Odometer {
    metres: f64,
    stuck_seconds: u32,
    /// The steps for which the pawn has tried to move since `metres` was `trying_from`.
    trying_for: u32,
    trying_from: f64,
}

impl Odometer {
    fn add(&mut self, stride: f32, wants_to_travel: bool) {
        self.metres += f64::from(stride);
        self.trying_for += 1;
        let whole_second = self.trying_for == TICK_RATE;
        let stuck = wants_to_travel
            && whole_second
            && self.metres - self.trying_from < STUCK_DISTANCE.into();
        self.stuck_seconds += u32::from(stuck);
        if whole_second || !wants_to_travel {
            self.trying_for = 0;
            self.trying_from = self.metres;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_seconds_of_wanting_to_travel_count_as_stuck() {
        let mut odometer = Odometer::default();
        for (steps, stride, wants) in [
            (150, 0.001, true),
            (200, 0.0, false),
            (59, 0.0, true),
            (1, 0.0, false),
            (120, 0.15, true),
        ] {
            (0..steps).for_each(|_| odometer.add(stride, wants));
        }
        assert_eq!(odometer.stuck_seconds, 2);
    }
}
