//! Hiding a player who has been shown to die.

/// Keeps the last poses of a life from being drawn once its death has been shown.
///
/// News of a death arrives at once, while other players are drawn a little in the past. Without
/// this, a body would walk on after its explosion.
#[derive(Clone, Copy, Debug, Default)]
pub struct EndedLife(Option<u8>);

impl EndedLife {
    /// Notes that the life with this number has ended.
    pub fn mark(&mut self, life: u8) {
        self.0 = Some(life);
    }

    /// Whether a life has ended, and no later one has been seen.
    pub fn is_marked(self) -> bool {
        self.0.is_some()
    }

    /// Whether a pose of `life` is to be drawn. The first pose of another life clears the mark,
    /// since the numbers of lives wrap round.
    pub fn admits(&mut self, life: u8) -> bool {
        self.0.take_if(|ended| *ended != life);
        self.0.is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ended_life_is_hidden_only_until_another_is_seen() {
        let mut ended_life = EndedLife::default();
        ended_life.mark(7);
        assert_eq!([7, 7, 8, 7].map(|life| ended_life.admits(life)), [false, false, true, true]);
    }
}
