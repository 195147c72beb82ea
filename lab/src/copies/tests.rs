use super::*;
use ringer_bots::Vocabulary;
use ringer_rules::files::Source;

const STARTER: &str = r#"(name: "Wander", actions: [Patrol], transitions: [(when: EnemyVisible, to: "Fight")]),
    (name: "Fight", actions: [Shoot, Pursue], transitions: [(when: EnemyLost, held_s: 1.0, to: "Wander")])"#;

const ORIGINAL: &str = r#"
    (name: "Roam", actions: [Fetch(kind: Weapon), Explore], transitions: [
        (when: All(of: [EnemyVisible, HealthAbove(fraction: 0.4)]), to: "Fight"),
        (on: "alarm", to: "Hide")]),
    (name: "Fight", actions: [Shoot, Strafe, KeepRange(near_m: 5, far_m: 9)], transitions: [
        (on: "kill", actions: [Add(name: "kills", value: 1)], to: "Roam"),
        (when: HealthBelow(fraction: 0.3), actions: [Raise(event: "alarm")], to: "Roam")]),
    (name: "Hide", on_enter: [StartTimer(name: "rest", seconds: 4)], actions: [TakeCover(within_m: 11)],
     transitions: [(on: "timer.rest", to: "Roam"), (when: EnemyWithin(metres: 4), to: "Fight")])"#;

/// The original with other names for its states, variable, event and timer, and in another order.
const DISGUISED: &str = r#"
    (transitions: [(to: "Go", on: "timer.nap"), (to: "War", when: EnemyWithin(metres: 4.0))], note: "Mine",
     actions: [TakeCover(within_m: 11)], name: "Duck", on_enter: [StartTimer(seconds: 4, name: "nap")]),
    (actions: [Strafe, KeepRange(far_m: 9, near_m: 5), Shoot], name: "War", transitions: [
        (when: HealthBelow(fraction: 0.3), actions: [Raise(event: "help")], to: "Go"),
        (on: "kill", actions: [Add(name: "frags", value: 1)], to: "Go")]),
    (name: "Go", actions: [Fetch(kind: Weapon), Explore], transitions: [(on: "help", to: "Duck"),
        (when: All(of: [HealthAbove(fraction: 0.4), EnemyVisible]), to: "War")])"#;

const UNRELATED: &str = r#"
    (name: "Roam", actions: [Explore, Sprint], transitions: [(when: EnemyVisible, to: "Fight"),
        (when: Heard(within_s: 1), to: "Hide")]),
    (name: "Fight", actions: [Shoot, Dodge, Strafe], transitions: [(on: "kill", to: "Roam"),
        (when: HealthBelow(fraction: 0.3), to: "Hide")]),
    (name: "Hide", actions: [Ambush(wait_s: 3)], transitions: [(on: "done failed", to: "Roam")])"#;

fn chart(states: &str) -> Fingerprint {
    let text = format!("Behaviour(states: [{states}])");
    let source = Source::new("", text.as_bytes()).unwrap();
    let mut fingerprint = Fingerprint::default();
    fingerprint.add_chart(&Vocabulary::default().read(&source).unwrap());
    fingerprint
}

fn python(code: &str) -> Fingerprint {
    let mut fingerprint = Fingerprint::default();
    fingerprint.add_code(Path::new("bot.py"), code.as_bytes());
    fingerprint
}

/// Each pair that is alike, with whether it is the same. Every bot has a student of its own.
fn pairs(handout: Fingerprint, bots: Vec<Fingerprint>) -> Vec<([usize; 2], bool)> {
    let students: Vec<_> = (0..bots.len()).map(|number| number.to_string()).collect();
    let bots: Vec<_> = students.iter().map(String::as_str).zip(bots).collect();
    let found = Handouts(vec![("starter".to_owned(), handout)]).likenesses(&bots);
    found.iter().map(|likeness| (likeness.pair, likeness.is_same)).collect()
}

#[test]
fn new_names_and_a_new_order_hide_no_copy() {
    let class = [ORIGINAL, UNRELATED, DISGUISED].map(chart).into();
    assert_eq!(pairs(chart(STARTER), class), [([0, 2], true)]);
}

#[test]
fn padding_or_another_number_hides_no_copy() {
    let padded = format!("{DISGUISED}, {}", UNRELATED.replace("Hide", "Lurk"));
    let nudged = DISGUISED.replace("metres: 4.0", "metres: 4.5");
    for copy in [padded, nudged] {
        assert_eq!(pairs(chart(STARTER), vec![chart(ORIGINAL), chart(&copy)]), [([0, 1], false)]);
    }
}

#[test]
fn those_who_kept_what_they_were_given_are_not_accused() {
    let touched = STARTER.replace("Patrol", "Explore");
    let class = [STARTER, STARTER, &touched, &touched].map(chart).into();
    assert_eq!(pairs(chart(STARTER), class), []);
    assert_eq!(pairs(chart(ORIGINAL), vec![chart(ORIGINAL), chart(DISGUISED)]), []);

    let handouts =
        Handouts(vec![("a".to_owned(), chart(STARTER)), ("b".to_owned(), chart(ORIGINAL))]);
    assert_eq!(handouts.origin_of(&chart(DISGUISED)), Some(("b", 1.0)));
    assert_eq!(handouts.origin_of(&chart(UNRELATED)), None);
}

#[test]
fn two_versions_by_one_student_are_no_copies() {
    let bots = [("Ada", chart(ORIGINAL)), ("Ada", chart(DISGUISED))];
    assert_eq!(Handouts::default().likenesses(&bots), []);
}

#[test]
fn a_program_is_known_under_other_names_comments_and_layout() {
    let starter = "from ringer_bot import Decision, action, run\n@action\ndef think(p):\n    return Decision('Shoot')\nrun()\n";
    let own = r#"
def best(packs, me):
    scored = [(math.dist(pack.position, me.position) + 3 * pack.due_s, pack) for pack in packs]
    return min(scored, key=lambda pair: pair[0])[1] if scored else None
def plan(p):
    if p.me.health < 0.4 and not p.enemy:
        target = best([it for it in p.pickups if it.kind == "Health"], p.me)
        while target is not None and target.due_s > 5:
            target = target.next
        return Decision(move_to=target.position, look_at=p.me.position)
    return {"do": ["Explore"], "keys": {"sprint": len(p.sounds) == 0}}
"#;
    let disguised =
        (own.replace("scored", "näher").replace("target", "goal").replace("0.4", "0.5"))
            .replace("def plan(p):", "def plan( p ):  # It's \"mine\".\n    '''All of\nit.'''")
            .replace("\"Health\"", "'Health'");
    let other = "def think(p):\n    for enemy in p.enemies:\n        if enemy.visible:\n            return Decision('Shoot', look_at=enemy.position)\n";
    let class = [own, other, &disguised, "", ""].map(|code| python(&format!("{starter}{code}")));
    assert_eq!(pairs(python(starter), class.into()), [([0, 2], true)]);
}
