//! What each client does with crates: it carries one, and lets the others that it holds fall.

use crate::crates::{CRATE_PREFAB, Crate, CratePose, bounds_at, crate_in_sight, free_share};
use glam::Vec3;
use ringer_game::objects::{Refusal, Shared, Ticket};
use ringer_online::client::{ClientContext, ClientLogic, MatchView};
use ringer_rules::collision::SKIN;
use ringer_rules::{Aim, Buttons, Command, NetId, TICK_RATE};

/// A carried crate is this many metres along the line of sight, and this many below it.
const CARRY_AHEAD_M: f32 = 2.0;
const CARRY_BELOW_M: f32 = 0.6;
const FALL_M_PER_TICK: f32 = 0.125;
/// Metres by which a falling crate is shrunk, since the wire's grid can round it into a neighbour.
const SLACK_M: f32 = 0.02;
/// Ticks after which the hands stop waiting for a crate that they have asked for.
const PATIENCE: u32 = 5 * TICK_RATE;

#[derive(Clone, Copy, Default)]
enum Grip {
    #[default]
    Empty,
    /// The server has been asked for this crate.
    Requested(NetId),
    /// The server has been asked for a new crate.
    Ordered(Ticket),
    Carrying(NetId),
}

/// Fire picks a crate up or drops it. The second button spawns a crate or removes the carried one.
#[derive(Default)]
pub struct Hands {
    grip: Grip,
    /// Ticks for which the server's answer has been awaited since the last press.
    waited: u32,
    last_buttons: Buttons,
}

impl ClientLogic for Hands {
    fn tick(&mut self, command: &Command, client: &mut ClientContext) {
        let pressed = Buttons(command.buttons.0 & !self.last_buttons.0);
        self.last_buttons = command.buttons;
        if pressed.holds(Buttons::FIRE) || pressed.holds(Buttons::ALT) {
            self.waited = 0;
        }
        self.follow_server(client);
        // The hands are empty after any refusal. The usual one means that the crate was taken.
        self.grip = self.act(pressed, command.aim, client).unwrap_or(Grip::Empty);
        self.let_crates_fall(client);
    }
}

impl Hands {
    /// Closes the hands on a crate that has been granted, and gives up on one that has not.
    fn follow_server(&mut self, client: &ClientContext) {
        let awaited = match self.grip {
            Grip::Requested(id) => Some(id),
            Grip::Ordered(ticket) => client.spawned(ticket),
            Grip::Empty | Grip::Carrying(_) => return,
        };
        self.waited += 1;
        if let Some(id) = awaited.filter(|&id| client.holds(id)) {
            self.grip = Grip::Carrying(id);
        } else if self.waited > PATIENCE {
            self.grip = Grip::Empty;
        }
    }

    fn act(&self, pressed: Buttons, aim: Aim, client: &mut ClientContext) -> Result<Grip, Refusal> {
        let view = client.view();
        let Some(body) = view.own_body() else { return Ok(Grip::Empty) };
        let eye = body.eye(&view.rules().movement);
        match self.grip {
            Grip::Carrying(_) if pressed.holds(Buttons::FIRE) => Ok(Grip::Empty),
            Grip::Carrying(id) if pressed.holds(Buttons::ALT) => match client.despawn(id) {
                Err(Refusal::NotRemovable) => Ok(self.grip),
                outcome => outcome.map(|()| Grip::Empty),
            },
            Grip::Carrying(id) => {
                let pose = carried_pose(&view, eye, aim);
                client.write::<Crate>(id, pose).map(|()| self.grip)
            }
            // A press counts while an answer is awaited too, since a request may have lost.
            _ if pressed.holds(Buttons::FIRE) => {
                let Some(id) = crate_in_sight(&view, eye, aim) else { return Ok(Grip::Empty) };
                client.request(id)?;
                Ok(Grip::Requested(id))
            }
            _ if pressed.holds(Buttons::ALT) => {
                let pose = carried_pose(&view, eye, aim);
                client.spawn::<Crate>(CRATE_PREFAB, pose).map(Grip::Ordered)
            }
            _ => Ok(self.grip),
        }
    }

    /// Moves the crates that this client holds but does not carry, and releases each as it lands.
    /// The master client also asks for any free crate that has nothing under it.
    fn let_crates_fall(&self, client: &mut ClientContext) {
        let view = client.view();
        let is_master = view.objects().master_client(view.graph()) == Some(view.me());
        for id in view.objects().ids_with::<Crate>(view.graph()) {
            let view = client.view();
            let Some(state) = view.script::<Crate>(id).map(Crate::state) else { continue };
            let is_wanted =
                matches!(self.grip, Grip::Carrying(it) | Grip::Requested(it) if it == id);
            if client.holds(id) && !is_wanted {
                let (pose, has_landed) = fallen(&view, state.value());
                if client.write::<Crate>(id, pose).is_err() || has_landed {
                    let _ = client.release(id);
                }
            } else if is_master && state.holder().is_none() && !fallen(&view, state.value()).1 {
                let _ = client.request(id);
            }
        }
    }
}

fn carried_pose(view: &MatchView, eye: Vec3, aim: Aim) -> CratePose {
    let offset = aim.direction() * CARRY_AHEAD_M - Vec3::Y * CARRY_BELOW_M;
    let centre = eye + offset * free_share(view, bounds_at(eye), offset);
    CratePose { centre, facing: Aim { pitch: 0, ..aim }, is_carried: true }
}

/// A crate after one more tick of falling, and whether it has landed.
fn fallen(view: &MatchView, pose: CratePose) -> (CratePose, bool) {
    let mut mover = bounds_at(pose.centre);
    mover.half -= SLACK_M;
    let share = free_share(view, mover, Vec3::NEG_Y * FALL_M_PER_TICK);
    let has_landed = share < 1.0;
    // A landed crate gets its slack back, less the gap that every sweep leaves.
    let drop = FALL_M_PER_TICK * share - if has_landed { SLACK_M - SKIN } else { 0.0 };
    (CratePose { centre: pose.centre - Vec3::Y * drop, is_carried: false, ..pose }, has_landed)
}
