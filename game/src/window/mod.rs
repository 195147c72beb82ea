use crate::{Result, StateDir, content::Content};
pub enum Start {
    Menu,
    Host(crate::server::ServerConfig),
    Join { address: String, password: String, spectate: bool },
}
pub struct Launch {
    pub start: Start,
    pub name: Option<ringer_rules::PlayerName>,
    pub conditions: ringer_net::link::Conditions,
}
impl Launch {
    pub fn new(start: Start) -> Self {
        Self { start, name: None, conditions: Default::default() }
    }
}
pub fn run(_: Content, _: StateDir, _: Launch) -> Result<()> {
    Ok(())
}
