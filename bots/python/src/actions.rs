//! Between a row of numbers and the decision that it stands for.

use ringer_bots::{Chart, Decision, Keys, MAX_DECISION_WORDS};
use ringer_game::{Context, Error, Result};
use serde::Deserialize;

/// What one number of an action means. `python/ringer/_policy_bot.py` reads the same table.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Part {
    /// The number picks one of these.
    Choice(Vec<Decision>),
    /// The number, from -1 to 1, multiplies these axes and turns.
    Axis(Decision),
    /// This is added if the number is above 0.
    Button(Decision),
}

/// The meaning of each number of an action.
#[derive(Deserialize)]
pub struct Actions(Vec<Part>);

/// The axes, turns and buttons of a decision.
fn numbers(decision: &Decision) -> [f32; 10] {
    let Keys { forward, right, fire, alt, jump, crouch, sprint, reset, .. } = decision.keys;
    let [left, up] = decision.turn.unwrap_or_default();
    let [fire, alt, jump, crouch, sprint, reset] =
        [fire, alt, jump, crouch, sprint, reset].map(f32::from);
    [forward, right, left, up, fire, alt, jump, crouch, sprint, reset]
}

fn add(whole: &mut Decision, part: &Decision, share: f32) {
    let (keys, more) = (&mut whole.keys, part.keys);
    keys.forward += more.forward * share;
    keys.right += more.right * share;
    keys.fire |= more.fire;
    keys.alt |= more.alt;
    keys.jump |= more.jump;
    keys.crouch |= more.crouch;
    keys.sprint |= more.sprint;
    keys.reset |= more.reset;
    if let Some([more_left, more_up]) = part.turn {
        let [left, up] = whole.turn.unwrap_or_default();
        whole.turn = Some([left + more_left * share, up + more_up * share]);
    }
    whole.words.extend_from_slice(&part.words);
}

/// The place of the choice that is most like `wanted`, in whatever the choices differ in.
fn nearest_choice(choices: &[Decision], wanted: &Decision) -> usize {
    let distance = |choice: &Decision| {
        let pairs = numbers(choice).into_iter().zip(numbers(wanted));
        let apart: f64 = pairs.map(|(own, other)| f64::from(own - other).powi(2)).sum();
        let words =
            choice.words.iter().map(|word| if wanted.words.contains(word) { -1 } else { 1 });
        apart + f64::from(words.sum::<i32>())
    };
    let distances = choices.iter().map(distance).enumerate();
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place)
}

impl Part {
    fn decisions(&self) -> &[Decision] {
        match self {
            Self::Choice(choices) => choices,
            Self::Axis(decision) | Self::Button(decision) => std::slice::from_ref(decision),
        }
    }
}

impl Actions {
    /// How many numbers an action has.
    pub fn width(&self) -> usize {
        self.0.len()
    }

    /// Fails if `chart` could not read one of the words, or if an action could have too many.
    pub fn check_words(&self, chart: &Chart) -> Result<()> {
        for word in self.0.iter().flat_map(Part::decisions).flat_map(|it| &it.words) {
            chart.read_action(word).context(|| format!("cannot use the action {word:?}"))?;
        }
        let most_in = |part: &Part| part.decisions().iter().map(|it| it.words.len()).max();
        match self.0.iter().filter_map(most_in).sum::<usize>() {
            most if most > MAX_DECISION_WORDS => Err(Error::new(format!(
                "an action could have {most} words, and the most is {MAX_DECISION_WORDS}"
            ))),
            _ => Ok(()),
        }
    }

    /// Fails unless each action in `numbers` has a meaning.
    pub fn check(&self, numbers: &[f32]) -> Result<()> {
        for ((place, part), &number) in self.0.iter().enumerate().cycle().zip(numbers) {
            let fault = match part {
                Part::Choice(all)
                    if number != f32::from(number as u16) || number >= all.len() as f32 =>
                {
                    format!("a whole number from 0 to {}", all.len() - 1)
                }
                _ if number.is_nan() => "a number".to_owned(),
                _ => continue,
            };
            return Err(Error::new(format!("action[{place}] is {number}, and must be {fault}")));
        }
        Ok(())
    }

    /// The decision that a checked action stands for.
    pub fn decide(&self, action: &[f32]) -> Decision {
        let mut whole = Decision::default();
        for (part, &number) in self.0.iter().zip(action) {
            match part {
                Part::Choice(choices) => add(&mut whole, &choices[number as usize], 1.0),
                Part::Axis(axis) => add(&mut whole, axis, number.clamp(-1.0, 1.0)),
                Part::Button(button) if number > 0.0 => add(&mut whole, button, 1.0),
                Part::Button(_) => {}
            }
        }
        whole
    }

    /// The action that comes nearest to `wanted`.
    pub fn nearest(&self, wanted: &Decision) -> impl Iterator<Item = f32> {
        let dot = |a: &Decision, b: &Decision| -> f32 {
            numbers(a).into_iter().zip(numbers(b)).map(|(a, b)| a * b).sum()
        };
        self.0.iter().map(move |part| match part {
            Part::Choice(choices) => nearest_choice(choices, wanted) as f32,
            Part::Axis(axis) => (dot(axis, wanted) / dot(axis, axis)).clamp(-1.0, 1.0),
            Part::Button(button) => {
                let is_named = button.words.iter().any(|word| wanted.words.contains(word));
                if is_named || dot(button, wanted) > 0.0 { 1.0 } else { -1.0 }
            }
        })
    }
}
