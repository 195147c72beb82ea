//! The moment at which a player meets the movers.
//!
//! A client knows the movers only up to its last snapshot, and its commands reach the server later
//! still. So each body has a clock that stays near the time at which its player sees everyone else.
//! The server and the client wind it alike, from the commands alone, and so they find the same lift
//! under the same feet however slow the link is.

use crate::{Moment, Tick};

/// The server keeps a clock within this many ticks of the present.
pub const MAX_LAG_TICKS: i32 = 45;
/// A clock that is more than this many ticks behind jumps ahead.
const JUMP_TICKS: f32 = 12.0;
/// A clock gains or loses at most this share of a tick in a step, so that a ride stays smooth.
const MAX_SLEW: f32 = 0.1;

/// The clock after a command whose sender saw the others at `view`. A new life has no `clock` yet.
pub fn next_clock(clock: Option<Moment>, view: Moment) -> Moment {
    // The view is that of the frame before the command.
    let wanted = view.plus(1.0);
    let Some(next) = clock.map(|clock| clock.plus(1.0)) else { return wanted };
    let behind = wanted.since(next.tick) - f32::from(next.fraction) / 256.0;
    if behind > JUMP_TICKS {
        return wanted;
    }
    next.plus((behind / 16.0).clamp(-MAX_SLEW, MAX_SLEW).into())
}

/// The moment nearest to `clock` that a server allows in the tick `now`.
pub fn allowed_clock(clock: Moment, now: Tick) -> Moment {
    match clock.since(now) {
        ahead if ahead > 0.0 => now.into(),
        ahead if ahead < -MAX_LAG_TICKS as f32 => now.plus(-MAX_LAG_TICKS).into(),
        _ => clock,
    }
}
