//! Follows a drill's goals through one play, and says why they were missed.

use super::phrases::{Assertion, THE_BOT, figure};
use super::words::{Condition, Goal, Measure};
use ringer_rules::{TICK_SECONDS, ticks_in};

/// What is true in one tick. `who` is [`THE_BOT`], or the name of other players.
pub(super) trait Truth {
    fn holds(&self, condition: &Condition, who: &str) -> bool;
    fn measure(&self, measure: &Measure, who: &str) -> f32;
}

/// A condition that compares a measure with a value.
struct Comparison<'a> {
    who: &'a str,
    measure: &'a Measure,
    value: f32,
    wants_more: bool,
}

impl<'a> Comparison<'a> {
    fn in_condition(condition: &'a Condition, who: &'a str) -> Option<Self> {
        match condition {
            &Condition::AtLeast { ref measure, value } => {
                Some(Self { who, measure, value, wants_more: true })
            }
            &Condition::AtMost { ref measure, value } => {
                Some(Self { who, measure, value, wants_more: false })
            }
            Condition::Of { who, when } => Self::in_condition(when, who),
            _ => None,
        }
    }

    fn shortfall(&self, reached: f32, qualifier: &str) -> String {
        let bound = if self.wants_more { "at least" } else { "at most" };
        let (subject, reached) = (self.measure.phrase(self.who), figure(reached));
        format!("{subject} was {reached}{qualifier}, and must be {bound} {}", self.value)
    }
}

/// How one goal stands.
#[derive(Clone, Default)]
struct Progress {
    is_met: bool,
    /// The steps of a sequence that are done.
    steps: usize,
    /// The ticks in which the condition has been true: in all, lately, and in its longest run.
    total: u32,
    run: u32,
    longest_run: u32,
    /// The ticks in which the `during` of a share has been true.
    counted: u32,
    /// The nearest that a comparison has come to being true.
    best: Option<f32>,
}

pub(super) struct Judge<'a> {
    goals: &'a [Goal],
    progress: Vec<Progress>,
    ticks: u32,
}

fn seconds_of(ticks: u32) -> String {
    format!("{:.1} s", ticks as f32 * TICK_SECONDS)
}

impl<'a> Judge<'a> {
    pub fn new(goals: &'a [Goal]) -> Self {
        Self { goals, progress: vec![Progress::default(); goals.len()], ticks: 0 }
    }

    /// Takes in one tick. It gives the verdict once that is certain: nothing for a pass, and the
    /// reason for a failure.
    pub fn observe(&mut self, truth: &impl Truth) -> Option<Result<(), String>> {
        self.ticks += 1;
        for (goal, progress) in self.goals.iter().zip(&mut self.progress) {
            if let Err(reason) = progress.advance(goal, truth) {
                return Some(Err(format!("at {}, {reason}", seconds_of(self.ticks))));
            }
        }
        let mut tasks = self.standing().filter(|(goal, _)| goal.is_task()).peekable();
        let is_done = tasks.peek().is_some() && tasks.all(|(_, progress)| progress.is_met);
        is_done.then(|| self.conclude(truth))
    }

    /// The verdict if the play ends now.
    pub fn conclude(&self, truth: &impl Truth) -> Result<(), String> {
        let reasons: Vec<_> =
            self.standing().filter_map(|(goal, progress)| progress.miss(goal, truth)).collect();
        if reasons.is_empty() { Ok(()) } else { Err(reasons.join("; ")) }
    }

    fn standing(&self) -> impl Iterator<Item = (&Goal, &Progress)> {
        self.goals.iter().zip(&self.progress)
    }
}

impl Progress {
    /// Fails if the goal can no longer be met.
    fn advance(&mut self, goal: &Goal, truth: &impl Truth) -> Result<(), String> {
        let holds = |condition| truth.holds(condition, THE_BOT);
        let was = |condition: &Condition| condition.clause(THE_BOT, Assertion::Was);
        match goal {
            _ if self.is_met => {}
            Goal::Reach { when } => self.is_met = self.approach(when, truth),
            Goal::Sequence { steps } => {
                if self.approach(&steps[self.steps], truth) {
                    self.steps += 1;
                    self.best = None;
                }
                self.is_met = self.steps == steps.len();
            }
            Goal::Hold { when, seconds } => {
                self.count(holds(when));
                self.is_met = self.run >= ticks_in(*seconds).max(1);
            }
            Goal::Spend { when, seconds } => {
                self.count(holds(when));
                self.is_met = self.total >= ticks_in(*seconds).max(1);
            }
            Goal::Never { when } if holds(when) => return Err(was(when)),
            Goal::Limit { when, seconds } => {
                self.count(holds(when));
                if self.total > ticks_in(*seconds) {
                    return Err(format!("{} for more than {seconds} s in all", was(when)));
                }
            }
            Goal::Share { when, during, .. } if holds(during) => {
                self.counted += 1;
                self.count(holds(when));
            }
            Goal::Never { .. } | Goal::Share { .. } | Goal::AtEnd { .. } => {}
        }
        Ok(())
    }

    fn count(&mut self, holds: bool) {
        self.run = if holds { self.run + 1 } else { 0 };
        self.total += u32::from(holds);
        self.longest_run = self.longest_run.max(self.run);
    }

    /// Tells whether `condition` is true, and notes how near a comparison has come.
    fn approach(&mut self, condition: &Condition, truth: &impl Truth) -> bool {
        if let Some(comparison) = Comparison::in_condition(condition, THE_BOT) {
            let now = truth.measure(comparison.measure, comparison.who);
            let better = if comparison.wants_more { f32::max } else { f32::min };
            self.best = Some(self.best.map_or(now, |best| better(best, now)));
        }
        truth.holds(condition, THE_BOT)
    }

    fn unreached(&self, condition: &Condition) -> String {
        match Comparison::in_condition(condition, THE_BOT).zip(self.best) {
            Some((comparison, best)) => comparison.shortfall(best, " at best"),
            None => condition.clause(THE_BOT, Assertion::WasNever),
        }
    }

    /// Why the goal is missed if the play ends now, or `None` if it is met.
    fn miss(&self, goal: &Goal, truth: &impl Truth) -> Option<String> {
        let was = |condition: &Condition| condition.clause(THE_BOT, Assertion::Was);
        let never = |condition: &Condition| condition.clause(THE_BOT, Assertion::WasNever);
        Some(match goal {
            _ if self.is_met => return None,
            Goal::Never { .. } | Goal::Limit { .. } => return None,
            Goal::Reach { when } => self.unreached(when),
            Goal::Sequence { steps } => {
                let (step, all) = (self.steps + 1, steps.len());
                format!("in step {step} of {all}, {}", self.unreached(&steps[self.steps]))
            }
            Goal::Hold { when, .. } | Goal::Spend { when, .. } if self.total == 0 => never(when),
            Goal::Hold { when, seconds } => format!(
                "{} for {} without a break, and {seconds} s are needed",
                was(when),
                seconds_of(self.longest_run)
            ),
            Goal::Spend { when, seconds } => {
                format!("{} for {}, and {seconds} s are needed", was(when), seconds_of(self.total))
            }
            Goal::Share { during, .. } if self.counted == 0 => never(during),
            Goal::Share { when, during, fraction } => {
                let share = self.total as f32 / self.counted as f32;
                if share >= *fraction {
                    return None;
                }
                let span = match during {
                    Condition::Always => String::new(),
                    _ => format!(" that {}", was(during)),
                };
                // The share is rounded down, so that it never looks like enough.
                let (share, needed) = ((share * 100.0).floor(), figure(fraction * 100.0));
                format!("{} for {share}% of the time{span}, and {needed}% is needed", was(when))
            }
            Goal::AtEnd { when } if truth.holds(when, THE_BOT) => return None,
            Goal::AtEnd { when } => match Comparison::in_condition(when, THE_BOT) {
                Some(it) => it.shortfall(truth.measure(it.measure, it.who), " at the end"),
                None => format!("at the end, {}", when.clause(THE_BOT, Assertion::WasNot)),
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_rules::TICK_RATE;
    use ringer_rules::files::Source;

    /// One second of a made-up play: `s` is seen, `d` is dead, and a digit is a number of kills.
    struct Second(char);

    impl Truth for Second {
        fn holds(&self, condition: &Condition, who: &str) -> bool {
            match condition {
                Condition::Seen => self.0 == 's',
                Condition::Alive => self.0 != 'd',
                Condition::AtLeast { measure, value } => self.measure(measure, who) >= *value,
                _ => true,
            }
        }

        fn measure(&self, _: &Measure, _: &str) -> f32 {
            self.0.to_digit(10).unwrap_or(0) as f32
        }
    }

    fn verdict(goals: &str, play: &str) -> String {
        let source = Source::new("goals", format!("[{goals}]").as_bytes()).unwrap();
        let goals: Vec<Goal> = source.parse(1).unwrap();
        let mut judge = Judge::new(&goals);
        let mut ticks = play.chars().flat_map(|second| [second; TICK_RATE as usize]);
        let early = ticks.find_map(|second| judge.observe(&Second(second)));
        let verdict =
            early.unwrap_or_else(|| judge.conclude(&Second(play.chars().last().unwrap())));
        verdict.err().unwrap_or("pass".to_owned())
    }

    #[test]
    fn a_play_ends_with_its_tasks_and_a_ban_counts_until_then() {
        let goals = "Reach(when: AtLeast(measure: Kills, value: 3)), Never(when: Seen)";
        assert_eq!(verdict(goals, "13s"), "pass");
        assert_eq!(verdict(goals, "1s3"), "at 1.0 s, the bot was seen by an enemy");
        let reason = "the number of kills by the bot was 2 at best, and must be at least 3";
        assert_eq!(verdict(goals, "121"), reason);
        assert_eq!(verdict("Never(when: Seen)", "..s"), "at 2.0 s, the bot was seen by an enemy");
    }

    #[test]
    fn time_is_counted_in_one_run_in_all_or_as_a_share() {
        let reason = "the bot was alive for 2.0 s without a break, and 3 s are needed";
        assert_eq!(verdict("Hold(when: Alive, seconds: 3)", "..d.d"), reason);
        assert_eq!(verdict("Spend(when: Alive, seconds: 3)", "..d.d"), "pass");
        assert_eq!(verdict("Spend(when: Alive, seconds: 3)", "dd"), "the bot was never alive");
        assert_eq!(verdict("Limit(when: Seen, seconds: 2)", "s.s."), "pass");
        assert!(verdict("Limit(when: Seen, seconds: 2)", "s.ss").starts_with("at 3.0 s"));
        let share = "Share(when: Seen, during: Alive, fraction: 0.5)";
        assert_eq!(verdict(share, "s.dd"), "pass");
        assert!(verdict(share, "s..d").contains("33% of the time that the bot was alive"));
        assert_eq!(verdict(share, "dd"), "the bot was never alive");
    }

    #[test]
    fn steps_count_only_in_order_and_the_end_only_at_the_end() {
        let steps = "Sequence(steps: [Seen, AtLeast(measure: Kills, value: 1)])";
        assert_eq!(verdict(steps, "s1"), "pass");
        assert!(verdict(steps, "1s").starts_with("in step 2 of 2, the number of kills"));
        assert_eq!(verdict("AtEnd(when: Alive)", "d."), "pass");
        assert_eq!(verdict("AtEnd(when: Alive)", ".d"), "at the end, the bot was not alive");
    }
}
