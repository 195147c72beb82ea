//! Values as replays keep them.

use glam::Vec3;
use ringer_net::replication::{Wire, described, restored, to_words};
use ringer_net::{wire_enum, wire_struct};
use ringer_rules::movement::{Body, Pose};
use ringer_rules::{Aim, NetId, PlayerName, Team};
use std::fmt::Debug;

#[track_caller]
fn assert_comes_back<T: Wire + PartialEq + Debug>(value: T) {
    assert_eq!(restored(&described(&value)), Some(value));
}

#[test]
fn values_of_every_kind_come_back() {
    let place = Vec3::new(1.5, -0.25, 300.0);
    assert_comes_back((u32::MAX, -1_i8, "é".to_owned(), Some(NetId(7)), Team::Orange));
    assert_comes_back([None, Some(None), Some(Some(false))]);
    assert_comes_back((Some(()), vec![vec![(1_u8, true)], vec![]], Some(vec![3_u8])));
    assert_comes_back(PlayerName::new("Zoë").unwrap());
    let aim = Aim { yaw: -64, pitch: 128 };
    assert_comes_back(Pose {
        feet: place,
        aim,
        jetting: true,
        life: 9,
        teleports: 200,
        ..Pose::default()
    });
    assert_comes_back(Body { feet: place, life: 3, ..Body::default() });
    assert_comes_back(Body { teleports: 255, exit_yaw: -300, arriving: true, ..Body::default() });
}

#[test]
fn a_description_outlasts_new_fields_new_variants_and_a_new_order() {
    #[derive(Clone, Copy)]
    enum OldLight {
        Red,
        Green,
    }
    wire_enum!(OldLight { Red, Green });
    struct OldSignal {
        light: OldLight,
        seconds: u8,
        dropped: bool,
    }
    wire_struct!(OldSignal { light, seconds, dropped });

    #[derive(Clone, Copy, Debug, PartialEq)]
    enum Light {
        Red,
        Amber,
        Green,
    }
    wire_enum!(Light { Red, Amber, Green });
    #[derive(Debug, PartialEq)]
    struct Signal {
        seconds: u16,
        aim: Aim,
        light: Light,
    }
    wire_struct!(Signal { seconds, aim, light });

    let old = OldSignal { light: OldLight::Green, seconds: 30, dropped: true };
    let new = Signal { seconds: 30, aim: Aim::default(), light: Light::Green };
    assert_ne!(to_words(&old), to_words(&new));
    assert_eq!(restored(&described(&old)), Some((new, None::<NetId>)));
}
