//! Where a player looks, which is not where their commands aim just after a spawn or a teleport.

use ringer_rules::movement::Pose;
use ringer_rules::{Aim, TICK_RATE, flat};

/// A player has heard of a spawn or a teleport after this many ticks at the latest.
const LONGEST_NEWS: u32 = TICK_RATE;
/// The radians by which the aim of a pose may be off, since it is coarse.
const COARSENESS: f32 = 0.01;

/// Follows one player. When the game turns their view, the commands that are on their way still
/// aim as before, until the news has reached them and their answer has come back.
#[derive(Default)]
pub(super) struct ViewFollower {
    pose: Option<Pose>,
    commanded: Aim,
    /// The view that the game has set, and the ticks since.
    set: Option<(Aim, u32)>,
}

fn angle(from: Aim, to: Aim) -> f32 {
    let (yaw, pitch) = from.turn_to(to);
    libm::hypotf(yaw, pitch)
}

impl ViewFollower {
    /// Gives the view in the next tick, and whether the game has just placed the player.
    pub fn follow(
        &mut self,
        pose: Option<Pose>,
        velocity: glam::Vec3,
        commanded: Aim,
    ) -> (Aim, bool) {
        let before = std::mem::replace(&mut self.pose, pose);
        let stale = std::mem::replace(&mut self.commanded, commanded);
        let Some(pose) = pose else {
            self.set = None;
            return (commanded, false);
        };
        let is_placed = before.is_none_or(|before| !before.leads_to(&pose));
        if is_placed && before.is_none_or(|before| before.life != pose.life) {
            self.set = Some((pose.aim, 0));
        } else if is_placed {
            // A body leaves a teleporter the way that its player is turned.
            self.set = flat(velocity).try_normalize().map(|way| (Aim::towards(way), 0));
        } else if let Some((set, ticks)) = &mut self.set {
            *ticks += 1;
            let has_heard = angle(commanded, *set) <= angle(commanded, stale) + COARSENESS;
            if has_heard || *ticks > LONGEST_NEWS {
                self.set = None;
            }
        }
        (self.set.map_or(commanded, |(set, _)| set), is_placed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::Vec3;

    #[test]
    fn a_spawn_and_a_teleport_turn_the_view_in_their_own_tick() {
        let yaw = |degrees: i32| Aim::from_radians((degrees as f32).to_radians(), 0.0);
        let mut follower = ViewFollower::default();
        let mut view = |life, teleports, posed, commanded| {
            let pose = Pose { aim: yaw(posed), life, teleports, ..Pose::default() };
            let (aim, _) = follower.follow((life > 0).then_some(pose), Vec3::NEG_X, yaw(commanded));
            aim.yaw_radians().to_degrees().round() as i32
        };
        // The player is dead, spawns facing 90, goes on turning for two ticks, and then hears of it.
        let spawn = [view(0, 0, 0, 10), view(1, 0, 90, 12), view(1, 0, 14, 14), view(1, 0, 96, 96)];
        assert_eq!(spawn, [10, 90, 90, 96]);
        assert_eq!([view(1, 1, 96, 96), view(1, 1, 97, 97), view(1, 1, -88, -88)], [-90, -90, -88]);
    }
}
