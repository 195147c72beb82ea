//! What has happened to a bot from one think to the next.

/// Something that can happen to a bot.
#[derive(Clone, Copy)]
pub(crate) enum Happening {
    Spawn,
    Hurt,
    Hit,
    Kill,
    Done,
    Failed,
}

/// The names of the events in a percept. Their order is that of `Happening`.
pub const EVENT_NAMES: [&str; 6] = ["spawn", "hurt", "hit", "kill", "done", "failed"];

/// Each field has one bit for each [`Happening`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct News {
    gathering: u8,
    published: u8,
}

impl News {
    pub fn note(&mut self, happening: Happening) {
        self.gathering |= 1 << happening as u8;
    }

    /// Makes what has been noted the news of this think.
    pub fn publish(&mut self) {
        self.published = std::mem::take(&mut self.gathering);
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let numbered = EVENT_NAMES.into_iter().enumerate();
        numbered.filter(move |(bit, _)| self.published & (1 << bit) != 0).map(|(_, name)| name)
    }
}
