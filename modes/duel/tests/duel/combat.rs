//! Two duellists on an open floor, with actions made for each test.

use glam::{Vec3, vec3};
use proptest::prelude::*;
use ringer_duel::combat::*;
use ringer_net::replication::{described, restored};
use ringer_rules::collision::{World, WorldBuilder};
use ringer_rules::files::Source;
use ringer_rules::movement::Surroundings;
use ringer_rules::{Aim, Buttons, Command};

/// Six ticks each of wind-up, active time and recovery.
fn cut() -> Step {
    Step { windup_s: 0.1, recovery_s: 0.1, damage: 10.0, stagger_s: 0.3, ..Step::default() }
}

fn bolt() -> Step {
    Step { bolts: 1, reach_m: 10.0, stagger_s: 0.0, ..cut() }
}

fn dash() -> Step {
    Step { windup_s: 0.0, active_s: 0.3, travel_m: 4.0, evades: true, ..Step::default() }
}

struct Floor {
    world: World,
    repertoire: Repertoire,
    /// The challenger, who faces +Z, and the boss, who faces it.
    pair: [Duellist; 2],
    walk: i8,
    outcomes: Vec<(Side, Outcome)>,
}

impl Floor {
    /// `steps` are those of each one's Melee action.
    fn new(apart: f32, steps: [&[Step]; 2]) -> Self {
        let kit = |melee: &[Step]| {
            let steps = [vec![], melee.to_vec(), vec![bolt()], vec![dash()], vec![cut()]];
            let actions = Slot::ALL.into_iter().zip(steps);
            actions.map(|(slot, steps)| Action { slot, steps, ..Action::default() }).collect()
        };
        let [challenger, boss] = steps.map(kit);
        let mut world = WorldBuilder::default();
        world.add_box(vec3(-50.0, -1.0, -50.0), vec3(50.0, 0.0, 50.0));
        world.add_box(vec3(19.0, 0.0, 0.9), vec3(21.0, 3.0, 1.1));
        let mut pair = [(0.0, Vec3::Z), (apart, Vec3::NEG_Z)]
            .map(|(z, way)| Duellist::default().placed(vec3(0.0, 0.01, z), Aim::towards(way), 0));
        pair[1].stance.side = Side::Boss;
        let repertoire = Repertoire { challenger, boss, corruption: Vec::new() };
        Self { world: world.build(), repertoire, pair, walk: 0, outcomes: Vec::new() }
    }

    /// Each holds the button of a slot; Move has none.
    fn hold(&mut self, slots: [Slot; 2], ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            for (duellist, (slot, right)) in
                self.pair.iter_mut().zip(slots.into_iter().zip([self.walk, 0]))
            {
                let command = Command {
                    aim: duellist.facing,
                    buttons: slot.button(),
                    right,
                    ..Command::default()
                };
                duellist.step(
                    &command,
                    &self.repertoire,
                    Surroundings { world: &self.world, bodies: &[] },
                );
            }
            self.judge();
        }
        self
    }

    fn judge(&mut self) {
        let mut seen = [1, 0].map(|rival| self.pair[rival].body.feet).into_iter();
        let pair = self.pair.each_mut().map(|duellist| Contender {
            duellist,
            steps: 1,
            sees_rival_at: seen.next().unwrap(),
        });
        let clashes = judge(pair, &self.repertoire, &self.world);
        self.outcomes.extend(clashes.iter().map(|clash| (clash.action.side, clash.outcome)));
    }

    fn tap(&mut self, slots: [Slot; 2], then_wait: u32) -> &mut Self {
        self.hold(slots, 1).hold([Slot::Move; 2], then_wait)
    }
}

use Side::{Boss, Challenger};
use Slot::{Dash, Melee, Move, Ranged};
const HIT: Outcome = Outcome::Hit { damage: 10.0 };

fn cancelled_by(side: Side, slot: Slot) -> Outcome {
    Outcome::Cancelled { by: ActionId { side, slot, corrupt: false } }
}

#[test]
fn a_stroke_hits_once_within_its_reach_and_arc_and_not_through_a_wall() {
    let hits = |own_x: f32, rival: Vec3| {
        let mut floor = Floor::new(0.0, [&[cut()]; 2]);
        (floor.pair[0].body.feet.x, floor.pair[1].body.feet) = (own_x, rival + Vec3::Y * 0.01);
        floor.tap([Melee, Move], 30).outcomes.len()
    };
    let places =
        [vec3(0.0, 0.0, 2.4), vec3(0.0, 0.0, 2.6), vec3(1.5, 0.0, 1.0), vec3(2.0, 0.0, 0.0)];
    assert_eq!(places.map(|place| hits(0.0, place)), [1, 0, 1, 0]);
    assert_eq!(hits(20.0, vec3(20.0, 0.0, 2.0)), 0);
}

#[test]
fn a_combo_goes_on_within_its_window_and_otherwise_waits_for_the_cooldown() {
    // The step takes 18 ticks, the window 18 more, and the cooldown 30 from the same moment.
    let step_after = |ticks| {
        let mut floor = Floor::new(9.0, [&[cut(), cut(), cut()], &[cut()]]);
        floor.tap([Melee, Move], ticks).tap([Melee, Move], 0).pair[0].stance.act.map(|act| act.step)
    };
    assert_eq!([18, 35, 36, 46, 47].map(step_after), [Some(1), Some(1), None, None, Some(0)]);
    let mut floor = Floor::new(9.0, [&[cut(), cut(), cut()], &[cut()]]);
    assert_eq!(floor.hold([Melee, Move], 3 * 18 + 30).pair[0].stance.acts, 3);
    assert_eq!(floor.hold([Melee, Move], 1).pair[0].stance.acts, 4);
}

#[test]
fn a_hit_interrupts_a_wind_up_unless_that_is_firm_and_strokes_in_one_tick_both_land() {
    let against =
        |step: Step| Floor::new(2.0, [&[cut()], &[step]]).tap([Melee; 2], 60).outcomes.clone();
    let slow = Step { windup_s: 0.3, ..cut() };
    assert_eq!(against(slow), [(Challenger, HIT)]);
    assert_eq!(against(Step { firm: true, ..slow }), [(Challenger, HIT), (Boss, HIT)]);
    assert_eq!(against(cut()), [(Challenger, HIT), (Boss, HIT)]);
}

#[test]
fn a_wind_up_blocks_and_a_stroke_cancels_only_up_to_its_rating() {
    let against = |power, step: Step| {
        let mut floor = Floor::new(2.0, [&[Step { power, ..cut() }], &[step]]);
        floor.tap([Melee; 2], 7);
        (floor.outcomes[0].1, floor.pair[0].stance.staggered > 0)
    };
    let (guard, parry) =
        (Step { windup_s: 0.5, blocks: 2, ..cut() }, Step { cancels: 2, stagger_s: 0.0, ..cut() });
    for step in [guard, parry] {
        assert_eq!(
            [2, 3].map(|power| against(power, step)),
            [(cancelled_by(Boss, Melee), true), (HIT, false)]
        );
    }
}

#[test]
fn a_bolt_hits_within_its_reach_unless_a_stroke_or_another_bolt_cancels_it() {
    let shot = |apart, answer: Step, wait| {
        let mut floor = Floor::new(apart, [&[cut()], &[answer]]);
        floor.tap([Ranged, Move], wait).tap([Move, Melee], 60).outcomes.first().copied()
    };
    assert_eq!([10.2, 11.0].map(|apart| shot(apart, cut(), 60)), [Some((Challenger, HIT)), None]);
    let swept = Some((Challenger, cancelled_by(Boss, Melee)));
    assert_eq!(shot(8.0, Step { cancels: 1, ..cut() }, 17), swept);
    assert_eq!(shot(8.0, cut(), 17), Some((Challenger, HIT)));
    assert_eq!(shot(8.0, Step { cancels: 1, ..bolt() }, 0), swept);
}

#[test]
fn a_wide_bolt_does_not_reach_through_a_thin_wall() {
    let hits = |x: f32| {
        let mut floor = Floor::new(0.0, [&[Step { bolt_radius_m: 1.5, ..bolt() }]; 2]);
        floor.pair[0].body.feet = vec3(x, 0.01, -4.0);
        floor.pair[1].body.feet = vec3(x, 0.01, 1.7);
        floor.tap([Melee, Move], 60).outcomes.len()
    };
    assert_eq!([0.0, 20.0].map(hits), [1, 0]);
}

#[test]
fn a_dash_covers_its_distance_the_way_of_the_stick_slips_a_stroke_and_cuts_a_recovery_short() {
    let mut floor = Floor::new(2.0, [&[cut()], &[Step { reach_m: 9.0, ..cut() }]]);
    floor.walk = Command::FULL_AXIS;
    floor.hold([Dash, Melee], 1).walk = 0;
    assert_eq!(floor.hold([Move; 2], 40).outcomes, [(Boss, Outcome::Evaded)]);
    assert!(floor.pair[0].body.feet.distance(Vec3::X * -4.0) < 0.05);

    let slot_after = |ticks| {
        let mut floor = Floor::new(9.0, [&[cut()]; 2]);
        floor.tap([Melee, Move], ticks).tap([Dash, Move], 0).pair[0].stance.act.unwrap().action.slot
    };
    assert_eq!([10, 11].map(slot_after), [Melee, Dash]);
}

#[test]
fn only_the_challenger_is_corrupted_one_action_at_a_time_until_the_next_life() {
    let Floor { mut repertoire, mut pair, .. } = Floor::new(2.0, [&[cut()]; 2]);
    repertoire.corruption = [2, 3, 1].map(|slot| repertoire.boss[slot].clone()).into();
    let mut corrupt_at = |health| {
        pair.iter_mut().for_each(|duellist| duellist.suffer(health, &repertoire));
        assert_eq!(pair[1].stance.corrupted, 0);
        Vec::from_iter(Slot::ALL.into_iter().filter(|&slot| pair[0].stance.action_in(slot).corrupt))
    };
    assert_eq!(
        [0.76, 0.74, 0.49, 0.9].map(&mut corrupt_at),
        [vec![], vec![Ranged], vec![Ranged, Dash], vec![Ranged, Dash]]
    );
    assert_eq!(pair[0].placed(Vec3::ZERO, Aim::default(), 0).stance.corrupted, 0);
}

#[test]
fn a_faulty_file_or_list_is_refused_with_its_cause() {
    let error = |text: &str| {
        Action::parse(&Source::new("a.action", text.as_bytes()).unwrap()).unwrap_err().0
    };
    for (text, cause) in [
        (
            "(steps: [\n(power: 2),\n(power: 12)])",
            "a.action:3:2: `power` is 12, but must be from 1 to 9",
        ),
        ("(steps: [(reach_m: NaN)])", "a.action:1:11: `reach_m` is NaN"),
        ("(steps: [(canels: 1)])", "did you mean `cancels`"),
        (
            "(steps: [(), (cancels: 1)])",
            "step 2 has `cancels`, which does nothing without `damage`",
        ),
        ("(slot: Dash)", "`steps` has 0, but an action in the slot Dash needs from 1 to 4"),
        ("(slot: Move, steps: [()])", "a.action:1:14: an action in the slot Move has no `steps`"),
        ("(version: 2, glow: 1)", "from a newer Ringer"),
    ] {
        assert!(error(text).contains(cause), "{}", error(text));
    }
    let mut repertoire = Floor::new(2.0, [&[cut()]; 2]).repertoire;
    assert_eq!(repertoire.fault(), None);
    repertoire.corruption = vec![repertoire.boss[1].clone(); 2];
    assert_eq!(repertoire.fault().unwrap(), "`corruption` has 2 Melee actions, not one");
    repertoire.boss.pop();
    assert_eq!(repertoire.fault().unwrap(), "`boss` has no Signature action");
}

proptest! {
    #[test]
    fn no_commands_take_a_duellist_off_the_floor_or_off_its_mark_early(
        inputs in prop::collection::vec((any::<(i8, i8, i16, i16, u16)>(), 1..20_u8), 1..40),
    ) {
        let mut floor = Floor::new(2.0, [&[cut(), Step { bolts: 8, arc_deg: 360.0, ..bolt() }], &[cut()]]);
        floor.pair[0].stance.held = 20;
        for ((forward, right, yaw, pitch, buttons), ticks) in inputs {
            let command = Command { forward, right, aim: Aim { yaw, pitch }, buttons: Buttons(buttons), ..Command::default() };
            for _ in 0..ticks {
                floor.pair[0].step(&command, &floor.repertoire, Surroundings { world: &floor.world, bodies: &[] });
                floor.judge();
                let Duellist { body, stance, .. } = floor.pair[0];
                prop_assert!(body.feet.y.abs() < 0.1 || body.feet.abs().max_element() > 49.0);
                prop_assert!(stance.held == 0 || (stance.acts == 0 && body.feet.length() < 0.1));
            }
        }
    }
}

#[test]
fn an_action_is_read_as_a_weapon_is() {
    let read = |text: &str| Action::parse(&Source::new("a", text.as_bytes()).unwrap());
    assert_eq!(read("(name: “Élan”, slot: Move, steps: [])").unwrap().name, "Élan");
    assert!(read("(model: \"data\\rapier.rgs\")").unwrap_err().0.contains("1:14: between quotes"));
}

#[test]
fn a_look_comes_back_from_its_description_in_a_replay() {
    let (mut look, place) = (Look::default(), vec3(1.5, -0.25, 300.0));
    look.bolts[4] = Some(Bolt { place, velocity: -place, age: 5, ..Bolt::default() });
    assert_eq!(restored(&described(&look)), Some(look));
}
