//! What happened to one player in one tick, and what their chart was doing.

use crate::sheet::{Cell, Row};
use ringer_game::recording::{Channel, Datum, PlayerState, TickRecord, Wound};
use ringer_rules::{NetId, Team};

/// What a replay holds of a player's tick, beside their body and their commands.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Happenings {
    /// Their team, in a mode that has teams.
    pub team: Option<Team>,
    /// The active states of a bot, in file order.
    pub states: Vec<String>,
    /// Which of `spawn`, `hurt`, `hit`, `pickup`, `kill` and `death` happened to them.
    pub events: Vec<&'static str>,
    /// The events that a bot's chart was sent.
    pub chart_events: Vec<String>,
    /// The damage that they took, as a share of full health; none if the replay is too old to say.
    pub damage_taken: Option<f32>,
    /// The damage that they did to others, likewise.
    pub damage_dealt: Option<f32>,
    /// The last player or guard who hurt them.
    pub attacker: Option<NetId>,
    /// The weapons and supplies that they picked up.
    pub pickups: Vec<String>,
}

impl Happenings {
    /// `before` and `now` are the player in the tick before and in this one.
    pub(super) fn of(id: NetId, [before, now]: [&PlayerState; 2], record: &TickRecord) -> Self {
        let has_wounds = now.has_wounds;
        let events_in = |channel| record.events.iter().filter(move |((_, it), _)| *it == channel);
        let names_in = |channel| -> Vec<String> {
            let own = events_in(channel).filter(|((object, _), _)| *object == id);
            own.filter_map(|(_, name)| name.read()).collect()
        };
        let wounds = events_in(Channel::Wound);
        let wounds =
            wounds.filter_map(|((victim, _), wound)| Some((*victim, wound.read::<Wound>()?)));
        let (mut taken, mut dealt, mut attacker) = (0.0, 0.0, None);
        for (victim, wound) in wounds {
            if victim == id {
                taken += wound.share();
                attacker = wound.attacker.or(attacker);
            } else if wound.attacker == Some(id) {
                dealt += wound.share();
            }
        }
        let pickups = names_in(Channel::Pickup);
        let events = [
            ("spawn", before.health <= 0.0 && now.health > 0.0),
            ("hurt", taken > 0.0 || (!has_wounds && now.health < before.health)),
            ("hit", dealt > 0.0),
            ("pickup", !pickups.is_empty()),
            ("kill", now.kills > before.kills),
            ("death", before.health > 0.0 && now.health <= 0.0),
        ];
        Self {
            team: record.team_of(id),
            states: record
                .states
                .get(&(id, Channel::States))
                .and_then(Datum::read)
                .unwrap_or_default(),
            events: events.into_iter().filter(|(_, is)| *is).map(|(name, _)| name).collect(),
            chart_events: names_in(Channel::ChartEvent),
            damage_taken: has_wounds.then_some(taken),
            damage_dealt: has_wounds.then_some(dealt),
            attacker,
            pickups,
        }
    }

    pub(super) fn cells(&self) -> Row {
        vec![
            ("team", Cell::text(self.team.map_or("", Team::name))),
            ("states", Cell::text(&self.states.join("; "))),
            ("events", Cell::text(&self.events.join("; "))),
            ("chart_events", Cell::text(&self.chart_events.join("; "))),
            ("damage_taken", Cell::number(self.damage_taken.map(f64::from), 3)),
            ("damage_dealt", Cell::number(self.damage_dealt.map(f64::from), 3)),
            ("attacker", Cell::number(self.attacker.map(|attacker| attacker.0.into()), 0)),
            ("pickups", Cell::text(&self.pickups.join("; "))),
        ]
    }
}
