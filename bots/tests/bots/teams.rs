//! What teammates know of each other, and how slowly they talk.

use crate::rig::{Rig, YARD, doing, load};
use glam::{Vec3, vec3};
use ringer_bots::{Brain, Figure, Percept, Radio, Standing, team_warnings};
use ringer_rules::movement::Pose;
use ringer_rules::{Faction, NetId, Team, ticks_in};

const BLUE: Faction = Faction::Team(Team::Blue);
const ORANGE: Faction = Faction::Team(Team::Orange);
/// The wall at z = -6 stands between these two.
const SOUTH: Vec3 = vec3(0.0, 0.0, -9.0);
const NORTH: Vec3 = vec3(0.0, 0.0, 0.0);

/// Several bots in one yard, who share a radio.
struct Squad {
    bots: Vec<Rig<'static>>,
    radio: Radio,
}

impl Squad {
    fn of(members: &[(&str, Vec3, Faction)]) -> Self {
        let bot = |(id, &(file, feet, faction)): (u16, &(&str, Vec3, Faction))| {
            let mut rig = Rig::new(&YARD, file, feet, id.into());
            rig.me.id = NetId(id);
            rig.me.faction = faction;
            rig
        };
        Self { bots: (1..).zip(members).map(bot).collect(), radio: Radio::default() }
    }

    fn step(&mut self) {
        let figure = |bot: &Rig| Figure {
            id: bot.me.id,
            faction: bot.me.faction,
            pose: Pose { feet: bot.feet(), ..Pose::default() },
            health: bot.me.health,
            ..Figure::default()
        };
        let figures: Vec<_> = self.bots.iter().map(figure).filter(|it| it.health > 0.0).collect();
        for bot in &mut self.bots {
            bot.figures = figures.iter().filter(|it| it.id != bot.me.id).copied().collect();
            std::mem::swap(&mut bot.radio, &mut self.radio);
            bot.step();
            std::mem::swap(&mut bot.radio, &mut self.radio);
        }
        self.radio.advance(self.bots[0].tick);
    }

    /// The seconds until `reached` came true, if it did in time.
    fn time_until(&mut self, most_s: f32, mut reached: impl FnMut(&Self) -> bool) -> Option<f32> {
        let tick = (0..ticks_in(most_s)).find(|_| {
            self.step();
            reached(self)
        });
        tick.map(|tick| tick as f32 / 60.0)
    }

    fn run(&mut self, seconds: f32) {
        self.time_until(seconds, |_| false);
    }

    fn percept(&self, bot: usize) -> Percept {
        self.bots[bot].ask(Brain::percept)
    }
}

fn once(actions: &str) -> String {
    format!(r#"(states: [(name: "Only", on_enter: [{actions}])])"#)
}

const CALLER: &str = r#"(states: [(name: "Call", on_enter: [Tell(event: "help", at: Here)])])"#;
const HELPER: &str = r#"(states: [
    (name: "Wait", transitions: [(on: "team.help", to: "Come")]),
    (name: "Come", actions: [GoTo(goal: Told(event: "help"))])])"#;

#[test]
fn an_event_arrives_late_with_its_place_and_only_among_teammates() {
    let apart = vec3(-17.0, 0.0, -17.0);
    let mut squad =
        Squad::of(&[(CALLER, NORTH, BLUE), (HELPER, SOUTH, BLUE), (HELPER, apart, ORANGE)]);
    let delay = squad.time_until(3.0, |squad| squad.bots[1].is_in("Come")).unwrap();
    assert!((0.8..1.05).contains(&delay), "{delay}");
    let message = &squad.percept(1).messages[0];
    assert_eq!((&*message.event, message.speaker, message.is_new), ("help", NetId(1), true));
    assert!(message.position.unwrap().distance(NORTH) < 0.1);
    assert!(squad.time_until(6.0, |squad| squad.bots[1].feet().distance(NORTH) < 1.5).is_some());
    assert!(!squad.percept(1).messages[0].is_new);
    assert!(squad.bots[2].is_in("Wait"));
    assert!(squad.percept(0).messages.is_empty() && squad.percept(2).messages.is_empty());
    squad.run(30.0);
    assert_eq!(squad.percept(1).messages, []);
}

#[test]
fn a_bot_says_one_thing_a_second_whatever_words_it_uses() {
    let talker = doing(
        r#"Tell(event: "a", at: Here), Tell(event: "b", at: Here), AddShared(name: "n", value: 1)"#,
    );
    let mut squad = Squad::of(&[(&talker, NORTH, BLUE), (&doing("Stand"), SOUTH, BLUE)]);
    let mut heard = Vec::new();
    squad.time_until(9.5, |squad| {
        let latest = squad.radio.heard_by(NetId(2), BLUE).next();
        heard.extend(latest.filter(|it| it.arrives == squad.bots[0].tick).cloned());
        false
    });
    assert_eq!(heard.len(), 9);
    let events = squad.percept(1).messages.into_iter().map(|message| message.event);
    assert_eq!(events.collect::<Vec<_>>(), ["b", "a"]);
}

#[test]
fn the_blackboard_adds_up_every_change_and_all_come_to_agree() {
    let adds = once(r#"AddShared(name: "n", value: 2), SetShared(name: "who", value: 1)"#);
    let sets = once(r#"SetShared(name: "who", value: 2), AddShared(name: "n", value: 3)"#);
    let mut squad = Squad::of(&[(&adds, NORTH, BLUE), (&sets, SOUTH, BLUE)]);
    squad.run(0.5);
    assert_eq!([0, 1].map(|bot| squad.percept(bot).shared["n"]), [2.0, 3.0]);
    squad.run(2.0);
    assert_eq!(squad.percept(0).shared, squad.percept(1).shared);
    assert_eq!(Vec::from_iter(squad.percept(0).shared.into_values()), [5.0, 1.0]);
}

#[test]
fn a_silent_team_hears_nothing_and_each_keeps_a_blackboard_of_its_own() {
    let talker = once(
        r#"Tell(event: "help", at: Here), SetShared(name: "n", value: 1), TakeRole(role: "new")"#,
    );
    let mut squad = Squad::of(&[(&talker, NORTH, BLUE), (HELPER, SOUTH, BLUE)]);
    for id in [1, 2] {
        squad.radio.enrol(NetId(id), "old", true);
    }
    squad.run(5.0);
    let (own, other) = (squad.percept(0), squad.percept(1));
    assert_eq!((own.shared["n"], &*own.me.role), (1.0, "new"));
    assert!(other.messages.is_empty() && other.shared.is_empty() && squad.bots[1].is_in("Wait"));
    assert_eq!(other.teammates[0].role, "old");
}

#[test]
fn a_bot_knows_its_living_teammates_through_walls_but_not_its_enemies() {
    let asks = r#"(states: [(name: "Ask", transitions: [(to: "Yes", when: All(of: [
        HasRole(role: "medic"),
        Above(measure: Teammates(role: "scout"), value: 0.5),
        Below(measure: Teammates(role: "medic"), value: 0.5),
        Below(measure: TeammateHealth(role: "scout"), value: 0.45),
        Above(measure: TeamScore, value: 2.5),
        Below(measure: TeamLead, value: -1.5),
        Below(measure: SecondsLeft, value: 10)]))]), (name: "Yes")])"#;
    let (scout, hidden) = (once(r#"TakeRole(role: "scout")"#), vec3(2.0, 0.0, 0.0));
    let mut squad =
        Squad::of(&[(asks, SOUTH, BLUE), (&scout, NORTH, BLUE), (&scout, hidden, ORANGE)]);
    squad.radio.enrol(NetId(1), "medic", false);
    squad.bots[0].me.standing = Standing { points: 0, side: 3, rival: 5, left_s: Some(9.0) };
    squad.bots[1].me.health = 0.33;
    let delay = squad.time_until(3.0, |squad| squad.bots[0].is_in("Yes")).unwrap();
    assert!(delay >= 0.8, "{delay}");
    let percept = squad.percept(0);
    let [teammate] = &percept.teammates[..] else { panic!("{percept:?}") };
    assert_eq!((teammate.id, teammate.health, teammate.visible), (NetId(2), 0.4, false));
    assert!(percept.enemies.is_empty());
    squad.bots[1].me.health = 0.0;
    squad.run(0.2);
    assert_eq!(squad.percept(0).teammates, []);
}

/// The metres that a companion is east of a leader, and from them, as the leader walks east.
fn company(word: &str) -> (f32, f32) {
    let companion = doing(&format!(r#"{word}(goal: Teammate(role: ""), metres: 5)"#));
    let mut squad = Squad::of(&[
        (&doing("Stand"), vec3(-12.0, 0.0, -2.0), BLUE),
        (&companion, vec3(-18.0, 0.0, -1.0), BLUE),
    ]);
    squad.run(0.5);
    for _ in 0..360 {
        let body = &mut squad.bots[0].me.body;
        *body = body.placed_at(body.feet + Vec3::X * 0.05);
        squad.step();
    }
    let offset = squad.bots[1].feet() - squad.bots[0].feet();
    (offset.x, offset.length())
}

#[test]
fn a_follower_keeps_its_distance_behind_and_an_escort_ahead() {
    let ((behind, gap), (ahead, lead)) = (company("Follow"), company("Escort"));
    assert!(behind < -3.0 && (3.5..6.5).contains(&gap), "{behind} {gap}");
    assert!(ahead > 1.5 && (3.0..6.5).contains(&lead), "{ahead} {lead}");
}

#[test]
fn following_nobody_fails() {
    let file = r#"(states: [(name: "A", actions: [Follow(goal: Teammate(role: ""), metres: 5)],
        transitions: [(on: "failed", to: "B")]), (name: "B")])"#;
    let mut squad = Squad::of(&[(file, NORTH, BLUE), (file, SOUTH, ORANGE)]);
    assert!(squad.time_until(0.5, |squad| squad.bots[0].is_in("B")).is_some());
}

#[test]
fn the_checker_knows_what_a_team_waits_for_in_vain() {
    let [caller, helper] = [CALLER, HELPER].map(|file| load(file).unwrap());
    assert_eq!(team_warnings(&[(&caller, ""), (&helper, "")]), []);
    assert!(!helper.warnings().concat().contains("nothing raises"));
    let misspelt = r#"(states: [(name: "A", actions: [Follow(goal: Teammate(role: "scuot"), metres: 5)],
        transitions: [(on: "team.halp", when: Above(measure: Shared(name: "n"), value: 1), to: "A")])])"#;
    let warnings = team_warnings(&[(&caller, "scout"), (&load(misspelt).unwrap(), "")]);
    let expected = [
        "no member tells of the event `halp`; did you mean `help`?",
        "no member has the role `scuot`; did you mean `scout`?",
        "no member sets the shared number `n`",
    ];
    assert_eq!(warnings, expected.map(|warning| (1, warning.to_owned())));

    let spaced = r#"Tell(event: "two words", at: Here)"#;
    assert!(load(&doing(spaced)).unwrap_err().0.contains("must be one word"));
    assert!(caller.read_action(spaced).is_err());
    let long = format!(r#"TakeRole(role: "{}")"#, "x".repeat(33));
    assert!(load(&doing(&long)).unwrap_err().0.contains("the most is 32"));
}
