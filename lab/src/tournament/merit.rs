//! Turns the result of a match in any mode into one number for each bot, so that bots can be ranked.

use ringer_game::simulation::{MatchReport, PlayerReport};

/// How well each of `report.players` did. A higher number beats a lower one, and equal numbers tie.
///
/// The number is the team's score in a mode with teams, and otherwise the player's own. If the mode
/// orders its players by something else, such as a finish time, it is the number of players behind.
/// The mode has the last word on who won, since it may break or declare a tie by its own rules.
pub(crate) fn merits(report: &MatchReport) -> Vec<i32> {
    let players = &report.players;
    let team_of = |player: &PlayerReport| {
        report.teams.iter().find(|team| player.team.as_ref() == Some(&team.name))
    };
    let is_ordered_by_score = players.is_sorted_by(|a, b| a.score >= b.score)
        && players.iter().all(|player| player.finish_seconds.is_none());
    let merit = |(place, player): (usize, &PlayerReport)| match team_of(player) {
        Some(team) => team.score,
        None if is_ordered_by_score => player.score,
        None => (players.len() - 1 - place) as i32,
    };
    let mut merits: Vec<_> = players.iter().enumerate().map(merit).collect();

    let has_won = |player: &PlayerReport| {
        let name = team_of(player).map_or(&player.name, |team| &team.name);
        report.winner.as_ref() == Some(name)
    };
    let winner = players.iter().position(has_won);
    let Some(first) = winner.or((0..merits.len()).max_by_key(|&place| merits[place])) else {
        return merits;
    };
    let is_with_first = |&place: &usize| {
        place == first
            || (players[place].team.is_some() && players[place].team == players[first].team)
    };
    let (leaders, others): (Vec<_>, Vec<_>) = (0..players.len()).partition(is_with_first);
    if let Some(runner_up) = others.iter().map(|&place| merits[place]).max() {
        let merit = match winner {
            Some(_) => merits[first].max(runner_up.saturating_add(1)),
            None => runner_up,
        };
        for place in leaders {
            merits[place] = merit;
        }
    }
    merits
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    fn merits(winner: Option<&str>, players: Value, teams: Value) -> Vec<i32> {
        let report = json!({"winner": winner, "players": players, "teams": teams});
        super::merits(&serde_json::from_value(report).unwrap())
    }

    fn scoring(winner: Option<&str>, scores: &[i32]) -> Vec<i32> {
        let player = |(name, score)| json!({"name": name, "score": score});
        merits(winner, ["A", "B", "C"].iter().zip(scores).map(player).collect(), json!([]))
    }

    #[test]
    fn scores_decide_where_the_mode_goes_by_them() {
        assert_eq!(scoring(Some("A"), &[5, -1, -1]), [5, -1, -1]);
        assert_eq!(scoring(None, &[2, 2, 0]), [2, 2, 0]);
    }

    #[test]
    fn the_mode_may_break_or_declare_a_tie() {
        assert_eq!(scoring(Some("B"), &[1, 1]), [1, 2]);
        assert_eq!(scoring(None, &[3, 1]), [1, 1]);
    }

    #[test]
    fn places_decide_where_the_mode_has_an_order_of_its_own() {
        assert_eq!(scoring(Some("A"), &[70, 72, 80]), [2, 1, 0]);
        let finisher = |name| json!({"name": name, "score": 100, "finish_seconds": 60.0});
        assert_eq!(merits(Some("A"), json!(["A", "B", "C"].map(finisher)), json!([])), [2, 1, 0]);
    }

    #[test]
    fn a_teams_score_counts_in_place_of_its_players() {
        let players = json!([{"team": "Blue", "score": 9}, {"team": "Orange", "score": 2}, {"team": "Orange"}]);
        let teams = json!([{"name": "Blue", "score": 0}, {"name": "Orange", "score": 3}]);
        assert_eq!(merits(Some("Orange"), players, teams), [0, 3, 3]);
    }
}
