//! Names for the bots that a server adds when nobody has chosen their behaviour.

use ringer_rules::PlayerName;

const CALL_SIGNS: &str = "Rivet Gasket Piston Sprocket Dynamo Ratchet Flywheel Toggle Anvil Bobbin \
    Camshaft Diode Eyelet Ferrule Gimbal Hinge Ingot Jigsaw Keyway Lathe Magnet Nozzle Oilcan Pinion \
    Quartz Rotor Solder Tappet Uplink Valve Widget Yoke Axle Bellows Chisel Damper Emery Flange Grommet \
    Hopper Idler Jumper Kelvin Lever Mallet Neon Ohm Pulley Quill Relay Spindle Tongs Upright Vernier \
    Winch Xenon Yardarm Zinc Bracket Cog Dowel Fuse Gauge Spanner";

/// The name of the nth bot, counted from 0. Once the list is used up, the names are numbered.
pub(super) fn call_sign(number: usize) -> Option<PlayerName> {
    let mut names =
        (1..).flat_map(|round| CALL_SIGNS.split_whitespace().map(move |it| (it, round)));
    names.nth(number).map(|(name, round)| match round {
        1 => PlayerName::nearest(name),
        _ => PlayerName::nearest(&format!("{name} {round}")),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_rules::MAX_PLAYERS;
    use std::collections::BTreeSet;

    #[test]
    fn every_bot_of_a_full_server_has_its_own() {
        let names: BTreeSet<_> = (0..MAX_PLAYERS).filter_map(call_sign).collect();
        assert_eq!(names.len(), MAX_PLAYERS);
    }
}
