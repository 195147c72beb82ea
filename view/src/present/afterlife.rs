//! News of a death comes at once, while the body is still being drawn in the past.

/// Keeps the last poses of a life that has been shown to end from being drawn.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Afterlife(Option<u8>);

impl Afterlife {
    pub fn begin(&mut self, life: u8) {
        self.0 = Some(life);
    }

    pub fn has_begun(self) -> bool {
        self.0.is_some()
    }

    /// Whether a pose of `life` is to be drawn. The first that is ends the afterlife, since the
    /// numbers of lives come round again.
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
        let mut afterlife = Afterlife::default();
        afterlife.begin(7);
        assert_eq!([7, 7, 8, 7].map(|life| afterlife.admits(life)), [false, false, true, true]);
    }
}
