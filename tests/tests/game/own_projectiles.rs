//! One's own disc leaves the gun at once, and is drawn and bursts only once.

use glam::{Vec3, vec3};
use ringer_game::Cue;
use ringer_game::scripts::{HealthSync, Projectile};
use ringer_game::simulation::Input;
use ringer_net::link::Conditions;
use ringer_rig::rig::{BAD, CLEAN, Rig, pressing};
use ringer_rig::yard::shipped;
use ringer_rules::{Aim, Buttons};

const STAND: Vec3 = vec3(8.0, 0.0, -18.0);
const SHOOTER: usize = 0;
const OTHER: usize = 1;

fn armed(conditions: Conditions) -> Rig {
    let mut rig = Rig::in_yard(&shipped(), |yard| _ = yard.spawner(STAND, &["launcher"]), |_| {});
    rig.join("Shooter", conditions);
    rig.join("Other", CLEAN);
    rig.begin();
    rig.teleport(SHOOTER, STAND);
    rig.run(1.5);
    rig
}

/// Gives the discs that the shooter draws in each frame, from the one in which the trigger is let go.
fn fire(rig: &mut Rig, aim: Aim) -> Vec<Vec<Vec3>> {
    rig.guests.iter_mut().for_each(|guest| guest.cues.clear());
    rig.steer(SHOOTER, move |_| pressing(Buttons::FIRE, aim));
    rig.run(0.1);
    rig.steer(SHOOTER, move |_| pressing(Buttons::default(), aim));
    let frame = |_| {
        rig.step();
        let view = rig.view(SHOOTER);
        let servers = view.scripts::<Projectile>().filter_map(|(_, disc)| view.place_of(disc));
        servers.chain(view.own_projectiles().map(|disc| disc.place)).collect()
    };
    (0..240).map(frame).collect()
}

fn blasts(rig: &Rig, guest: usize) -> Vec<Vec3> {
    let place = |cue: &Cue| match cue {
        Cue::Blast { place, .. } => Some(*place),
        _ => None,
    };
    rig.guests[guest].cues.iter().filter_map(place).collect()
}

#[test]
fn a_disc_flies_evenly_from_the_eye_to_one_blast_where_the_server_has_it() {
    for conditions in [CLEAN, BAD] {
        let mut rig = armed(conditions);
        // The shortest of these flights is over before the server hears of it.
        for pitch in [0.3, -0.35, 0.0, 0.2, -0.2, 0.1] {
            let frames = fire(&mut rig, Aim::from_radians(0.0, pitch));
            let path: Vec<_> = frames.iter().map_while(|discs| discs.first()).collect();
            assert_eq!(frames.concat().len(), path.len(), "{frames:?}");
            assert!(path[0].z - STAND.z < 0.4, "{path:?}");
            assert!(
                path.windows(2).all(|pair| (0.2..0.5).contains(&(pair[1].z - pair[0].z))),
                "{path:?}"
            );
            let (own, true_ones) = (blasts(&rig, SHOOTER), blasts(&rig, OTHER));
            assert!(own.len() == 1 && own == true_ones, "{own:?} {true_ones:?}");
            assert!(own[0].distance(*path[path.len() - 1]) < 0.9, "{own:?} {path:?}");
        }
    }
}

#[test]
fn a_disc_stops_at_the_player_whom_the_server_says_it_hit() {
    let mut rig = armed(BAD);
    rig.teleport(OTHER, STAND + Vec3::Z * 5.0);
    rig.run(1.0);
    let drawn = fire(&mut rig, Aim::default()).concat();
    assert!(!drawn.is_empty() && drawn.iter().all(|disc| disc.z < STAND.z + 5.0), "{drawn:?}");
    let (own, true_ones) = (blasts(&rig, SHOOTER), blasts(&rig, OTHER));
    assert!(own.len() == 1 && own[0].distance(true_ones[0]) < 0.1, "{own:?} {true_ones:?}");
    assert!(rig.simulation().script::<HealthSync>(rig.id(OTHER)).unwrap().health() < 125.0);
}

#[test]
fn a_disc_that_the_server_never_fired_is_taken_back_without_a_blast() {
    let mut rig = armed(BAD);
    // The shooter falls into the void, and lets go of the trigger before hearing of it.
    let (player, feet, aim) = (rig.id(SHOOTER), Vec3::NEG_Y * 500.0, Aim::default());
    rig.server.simulation_mut().submit(Input::Teleport { player, feet, aim });
    rig.steer(SHOOTER, |_| pressing(Buttons::FIRE, Aim::default()));
    rig.run(2.0 / 60.0);
    rig.steer(SHOOTER, |_| pressing(Buttons::default(), Aim::default()));
    rig.until("it is predicted", |rig| rig.view(SHOOTER).own_projectiles().count() == 1);
    let seconds = rig.until("it is gone", |rig| rig.view(SHOOTER).own_projectiles().count() == 0);
    rig.run(2.0);
    assert!(seconds < 0.45 && blasts(&rig, SHOOTER).is_empty(), "{seconds}");
}
