//! What a player can say and is told: chat, votes and news of the match.

use super::TeamNews;
use super::prelude::*;
use crate::Cue;
use crate::authority::Announced;
use crate::objects::{Handles, Mail, Message, Route};
use ringer_rules::{NetId, Tick, printable, ticks_in};
use serde::{Deserialize, Serialize};

/// The most characters in a line of chat; the rest is cut.
pub const MAX_CHAT_LENGTH: usize = 160;

/// Passes a player's chat on to everyone, and keeps their vote and their tags.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b0c")]
#[visit(optional)]
pub struct Voice {
    /// Lines that may be sent in a row.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 1.0)]
    pub chat_burst: InheritableVariable<u32>,
    /// Seconds that each further line must wait.
    #[reflect(min_value = 0.1, max_value = 60.0, step = 0.1)]
    pub chat_interval_s: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    recent_lines: Vec<Tick>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) ballot: Option<Ballot>,
    /// The vote neither counts this player nor waits for them.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) abstains: bool,
    #[reflect(hidden)]
    #[visit(skip)]
    tags: Vec<(NetId, Tag)>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) role: String,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) team_news: TeamNews,
}

impl Default for Voice {
    fn default() -> Self {
        Self {
            chat_burst: 4.into(),
            chat_interval_s: 1.0.into(),
            recent_lines: Vec::new(),
            ballot: None,
            abstains: false,
            tags: Vec::new(),
            role: String::new(),
            team_news: TeamNews::default(),
        }
    }
}

impl Voice {
    /// The player's vote on what follows the match. A client knows only its own.
    pub fn ballot(&self) -> Option<Ballot> {
        self.ballot
    }

    /// The player's role in their team. It is empty if they have none.
    pub fn role(&self) -> &str {
        &self.role
    }

    /// What the player's HUD shows of their team. A client knows only its own.
    pub fn team_news(&self) -> &TeamNews {
        &self.team_news
    }

    /// Whom this player has tagged, with the latest last. A client knows only its own tags.
    pub fn tags(&self) -> &[(NetId, Tag)] {
        &self.tags
    }

    /// The tag that this player has put on `target`.
    pub fn tag_on(&self, target: NetId) -> Option<Tag> {
        self.tags.iter().find(|(tagged, _)| *tagged == target).map(|(_, tag)| *tag)
    }

    /// Puts a tag on `target`, in place of any earlier one.
    pub fn set_tag(&mut self, target: NetId, tag: Tag) {
        self.tags.retain(|(tagged, _)| *tagged != target);
        self.tags.push((target, tag));
    }

    /// Takes off every tag that this player has put on.
    pub fn clear_tags(&mut self) {
        self.tags.clear();
    }
}

impl ScriptTrait for Voice {}

impl Replicated for Voice {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Owner, &self.ballot);
        outlet.put(Audience::Owner, &self.tags);
        outlet.put(Audience::Owner, &self.team_news);
        if !self.role.is_empty() {
            outlet.put(Audience::Everyone, &self.role);
        }
    }

    fn apply(&mut self, record: Record) {
        match record.audience {
            Audience::Everyone => self.role = record.value().unwrap_or_default(),
            Audience::Owner => {
                (self.ballot, self.tags, self.team_news) = record.value().unwrap_or_default()
            }
            Audience::Witnesses => {}
        }
    }
}

/// The mark that one player has put on another with a weapon that `tags`, named for the button
/// that they used. What it means is up to the mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    /// The fire button.
    Fire,
    /// The second button.
    Alt,
}

ringer_net::wire_enum!(Tag { Fire, Alt });

/// A line of chat from the player.
#[derive(Debug, Serialize, Deserialize)]
pub struct Say(pub String);

impl Message for Say {
    const ROUTE: Route = Route::ToServer;
}

impl Handles<Say> for Voice {
    fn handle(&mut self, Say(text): Say, mail: &mut Mail) {
        let window = ticks_in(*self.chat_interval_s * *self.chat_burst as f32) as i32;
        self.recent_lines.retain(|&said| (0..window).contains(&mail.tick.since(said)));
        let text = chat_line(&text);
        if !text.is_empty() && self.recent_lines.len() < *self.chat_burst as usize {
            self.recent_lines.push(mail.tick);
            mail.post.send(mail.object, &Said(text.clone()));
            mail.post.cue(Cue::Chat { speaker: mail.object, text });
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Said(String);

impl Message for Said {
    const ROUTE: Route = Route::ToEveryone;
}

impl Handles<Said> for Voice {
    fn handle(&mut self, Said(text): Said, mail: &mut Mail) {
        mail.post.cue(Cue::Chat { speaker: mail.object, text: chat_line(&text) });
    }
}

fn chat_line(text: &str) -> String {
    printable(&text.trim().chars().take(MAX_CHAT_LENGTH).collect::<String>())
}

/// A vote on what follows a match. Votes cast before the results are discarded when they begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ballot {
    /// Play the same arena again.
    Rematch,
    /// Go on to the next arena of the rotation.
    NextArena,
}

impl Message for Ballot {
    const ROUTE: Route = Route::ToServer;
}

impl Handles<Ballot> for Voice {
    fn handle(&mut self, ballot: Ballot, _: &mut Mail) {
        self.ballot = Some(ballot);
    }
}

ringer_net::wire_enum!(Ballot { Rematch, NextArena });

impl Handles<Announced> for Voice {
    fn handle(&mut self, Announced { text, tone }: Announced, mail: &mut Mail) {
        mail.post.cue(Cue::Announcement { text: chat_line(&text), tone });
    }
}
