//! From the two fighters' attacks to damage and corruption, and to what bots may see of them.

use super::rounds::fighter;
use crate::bots::Bout;
use crate::combat::{Clash, Contender, Duellist, Outcome, Side, judge};
use crate::controller::DuelController;
use glam::Vec3;
use ringer_game::objects::{Controller, Presence};
use ringer_game::scripts::{HealthSync, PlayerStats};
use ringer_game::simulation::{Damage, Field};
use ringer_rules::{NetId, flat};

/// Ticks without a command that end a dash or a stroke. A bad link seldom leaves so many.
const MAX_IDLE_TICKS: u8 = 6;

pub(super) fn exchange(field: &mut Field) {
    let mut bout = Bout::default();
    for id in [Side::Challenger, Side::Boss].into_iter().filter_map(|side| fighter(field, side)) {
        if let Some(controller) = controller(field, id)
            && let (Some(&(mut duellist)), Some(repertoire)) =
                (controller.driven().pawn(), &controller.turn.repertoire)
            && let Some(health) = field.script::<HealthSync>(id)
        {
            if controller.turn.idle_ticks >= MAX_IDLE_TICKS {
                duellist.falter();
            }
            duellist.suffer(health.share(), repertoire);
            bout.repertoire = repertoire.clone();
            bout.duellists.push((id, duellist));
        }
    }
    if let [(first, challenger), (second, boss)] = &mut bout.duellists[..] {
        let feet = [challenger.body.feet, boss.body.feet];
        let pair = [
            contender(field, *first, challenger, *second, feet[1]),
            contender(field, *second, boss, *first, feet[0]),
        ];
        bout.clashes = judge(pair, &bout.repertoire, field.world());
        for clash in &bout.clashes {
            let ids =
                if clash.action.side == Side::Boss { [*second, *first] } else { [*first, *second] };
            settle(field, clash, ids, feet[clash.action.side as usize]);
        }
    }
    for &(id, duellist) in &bout.duellists {
        let controller = field.script_mut::<DuelController>(id);
        if let Some(pawn) = controller.and_then(|it| it.driven_mut().pawn_mut()) {
            *pawn = duellist;
        }
    }
    field.authority.tell_bots(bout);
}

fn controller<'a>(field: &'a Field, id: NetId) -> Option<&'a DuelController> {
    field.script(id)
}

/// A fighter's attacks are judged against where its player saw the rival, as shots are.
fn contender<'a>(
    field: &Field,
    id: NetId,
    duellist: &'a mut Duellist,
    rival: NetId,
    rival_feet: Vec3,
) -> Contender<'a> {
    let (steps, view) =
        controller(field, id).map(|it| (it.turn.steps, it.turn.view)).unwrap_or_default();
    let then = field.authority.rewound_to(view);
    let seen = controller(field, rival)
        .map(DuelController::driven)
        .and_then(|rival| rival.pose_at(then).filter(|pose| pose.life == rival.last_body().life));
    Contender { duellist, steps, sees_rival_at: seen.map_or(rival_feet, |pose| pose.feet) }
}

fn settle(field: &mut Field, clash: &Clash, [attacker, victim]: [NetId; 2], feet: Vec3) {
    let Outcome::Hit { damage } = clash.outcome else {
        return field.authority.post.send(attacker, clash);
    };
    let boss = controller(field, victim).filter(|it| it.turn.side == Some(Side::Boss));
    let amount = damage / boss.map_or(1.0, |boss| boss.boss_toughness.max(0.1));
    let outcome = Outcome::Hit { damage: amount };
    field.authority.post.send(attacker, &Clash { outcome, ..*clash });
    let from = flat(feet - clash.place).normalize_or_zero();
    field.authority.deal(Damage { victim, attacker: Some(attacker), weapon: None, amount, from });
    if let Some(stats) = field.script_mut::<PlayerStats>(attacker) {
        stats.activity.hits += 1;
    }
}
