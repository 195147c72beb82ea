//! Bots on the real server: whole matches, hot reload and the debugger's channel.

mod matches;
mod workshop;

use ringer_game::content::Content;
use ringer_game::objects::Registry;

fn content() -> Content {
    Content::open(None, Registry::standard()).unwrap()
}
