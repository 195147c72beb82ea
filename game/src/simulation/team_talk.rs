//! Delivers what teammates say, and shows people what the bots of their team know.

use crate::authority::Authority;
use crate::scripts::{Bot, Callout, MAX_CALLOUTS, TeamNews, Voice};
use fyrox::scene::graph::Graph;
use ringer_bots::{Me, Remark, THINK_TICKS, Transmission, health_step};

/// Call it at the end of each tick, once that has been observed.
pub(super) fn deliver(authority: &mut Authority, graph: &mut Graph) {
    authority.radio.advance(authority.tick);
    if !authority.tick.0.is_multiple_of(THINK_TICKS) {
        return;
    }
    for me in authority.last_tick.selves.iter().filter(|me| me.faction.team().is_some()) {
        let is_person = !Bot::drives(&authority.objects, graph, me.id);
        if let Some(voice) = authority.objects.script_mut::<Voice>(graph, me.id) {
            authority.radio.role_of(me.id).clone_into(&mut voice.role);
            voice.team_news = if is_person { news_for(me, authority) } else { TeamNews::default() };
        }
    }
}

fn news_for(me: &Me, authority: &Authority) -> TeamNews {
    let figures = &authority.last_tick.figures;
    let teammates = figures.iter().filter(|it| it.faction == me.faction && it.id != me.id);
    let callout = |heard: &Transmission| {
        let (text, place) = match &heard.remark {
            Remark::Event(event, place) => (event.clone(), *place),
            Remark::Set(name, value) => (format!("{name} = {}", rounded(*value)), None),
            Remark::Add(name, value) => (format!("{name} {:+}", rounded(*value)), None),
            // The new role shows over the speaker's head.
            Remark::Role(_) => return None,
        };
        Some(Callout { speaker: heard.speaker, text, place })
    };
    let mut callouts: Vec<Callout> = Vec::new();
    for new in authority.radio.heard_by(me.id, me.faction).filter_map(callout) {
        if callouts.len() < MAX_CALLOUTS && callouts.iter().all(|shown| shown.text != new.text) {
            callouts.push(new);
        }
    }
    TeamNews::new(teammates.map(|it| (it.id, health_step(it.health))), callouts)
}

/// A number with at most two decimals, so that its text is short.
fn rounded(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}
