//! The word by which a bot plays the ball.

use crate::rules::Spot;
use ringer_bots::{ActionWord, Actor, Need, Outcome, Usage, word};

word! {
    /// Legs: gets behind the ball and runs it towards the other team's goal. Raises `failed` if there is no ball.
    pub struct Dribble {
        /// How far behind the ball the run begins.
        behind_m: f32 = 2.0; 1.5, 8.0, 0.5,
    }
}

impl ActionWord for Dribble {
    type State = ();

    fn act(&self, bot: &mut Actor, _: &mut ()) -> Option<Outcome> {
        let place_of = |spot| Some(bot.mind.nearest_marker::<Spot>(|it| *it == spot)?.0);
        let rivals = bot.mind.me.faction.team().map(|team| team.other());
        let goal = rivals.and_then(|team| place_of(Spot::Goal(team)));
        let Some((ball, goal)) = place_of(Spot::Ball).zip(goal) else {
            return Some(Outcome::Failed);
        };
        let to_goal = (goal - ball).with_y(0.0).normalize_or_zero();
        let to_ball = (ball - bot.feet()).with_y(0.0).normalize_or_zero();
        let is_lined_up = to_ball.dot(to_goal) > 0.85;
        let behind = (ball - to_goal * self.behind_m).with_y(bot.feet().y);
        // By a wall there may be no way behind the ball, and a kick at the wall frees it.
        if is_lined_up || bot.go_to(behind) == Some(Outcome::Failed) {
            bot.walk(to_ball);
        }
        None
    }

    fn usage(&self) -> Usage {
        Usage { legs: Need::Sometimes, failed: true, ..Usage::LASTING }
    }
}
