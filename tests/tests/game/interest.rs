//! A client is told only of enemies that it could notice, and of those in good time.

use glam::{Vec3, vec3};
use ringer_online::client::Autopilot;
use ringer_rig::rig::{BAD, CLEAN, Rig, config, pressing, profile};
use ringer_rig::yard::shipped;
use ringer_rules::{Aim, Buttons, Command};

#[test]
fn a_hidden_silent_enemy_is_not_sent_until_it_makes_a_noise() {
    let mut rig = Rig::in_yard(
        &shipped(),
        |yard| _ = yard.block(vec3(-20.0, 0.0, -0.25), vec3(20.0, 8.0, 0.25)),
        |config| config.live_spectators = true,
    );
    let (player, enemy) = (rig.join("Ada", BAD), rig.join("Enemy", CLEAN));
    let mut spectator = profile("Watcher");
    spectator.spectate = true;
    let spectator = rig.join_as(&spectator, CLEAN);
    rig.begin();
    rig.teleport(player, Vec3::Z * -3.0);
    rig.teleport(enemy, Vec3::Z * 3.0);
    rig.steer(enemy, |_| Command { right: 127, ..pressing(Buttons::CROUCH, Aim::default()) });
    rig.run(1.5);
    let is_told =
        |rig: &Rig, guest| rig.view(guest).presence(rig.id(enemy)).unwrap().pose().is_some();
    assert!(!is_told(&rig, player) && is_told(&rig, spectator));
    assert_eq!(rig.view(player).name_of(rig.id(enemy)), "Enemy");

    rig.steer(enemy, |_| pressing(Buttons::FIRE, Aim::default()));
    assert!(rig.until("the shot is heard", |rig| is_told(rig, player)) < 0.3);
    rig.steer(enemy, |_| Command::default());
    rig.until("the enemy is forgotten", |rig| !is_told(rig, player));
}

/// Whenever the truth at the drawn time is in line of sight of the predicted eye, it must be drawn.
#[test]
fn nobody_pops_into_view_late() {
    // The last is the percentage that must be withheld, or sending everything would pass. Over a
    // bad link the server looks so far ahead that little of Kiln is hidden.
    for (arena, seed, conditions, least_withheld) in
        [("kiln", 4, CLEAN, 5), ("kiln", 11, BAD, 3), ("works", 5, BAD, 20)]
    {
        let mut rig = Rig::new(
            &shipped(),
            config(|config| (config.bots, config.arenas) = (4, vec![arena.into()])),
        );
        let guest = rig.join("Ada", conditions);
        // Those who stand still make no sound, so only sight can bring them in.
        (0..3).for_each(|_| _ = rig.join("Statue", CLEAN));
        rig.begin();
        let mut autopilot = Autopilot::new(seed);
        rig.steer(guest, move |view| autopilot.command(view));
        let (mut visible, mut late, mut withheld, mut others) = (0, 0, 0, 0);
        for _ in 0..120 * 60 {
            rig.step();
            let (view, simulation) = (rig.view(guest), rig.simulation());
            let Some(me) = view.soldier() else { continue };
            let (tuning, time) = (&view.rules().movement, view.drawn_time());
            for (id, controller) in simulation.objects().presences(simulation.graph()) {
                let Some(truth) = controller.pose_at(time).filter(|_| id != view.me()) else {
                    continue;
                };
                let in_sight = [truth.eye(tuning), truth.centre(tuning)]
                    .into_iter()
                    .any(|part| view.world().is_clear(me.body.eye(tuning), part));
                let is_drawn = view.pose_of(id).is_some();
                if in_sight && !is_drawn {
                    println!("{arena}: {:?} does not see {:?}", me.body, truth.feet);
                }
                (visible, late) =
                    (visible + u32::from(in_sight), late + u32::from(in_sight && !is_drawn));
                (others, withheld) = (others + 1, withheld + u32::from(!is_drawn));
            }
        }
        println!("{late} late in {visible} sightings; {withheld} of {others} poses withheld");
        assert!(late == 0 && visible > 5000 && withheld > others * least_withheld / 100);
    }
}
