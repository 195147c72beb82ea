//! Carries out the orders of the console and of the host's menu.

use super::changeover::Cause;
use super::console::{self, Order};
use super::{Server, access, log};
use ringer_game::Result;
use ringer_game::content::Kind;
use ringer_rules::printable;
use std::path::Path;
use std::time::Instant;

impl Server {
    /// Carries out one console line, and gives the answer. `quit` is for the caller to act on.
    pub fn order(&mut self, line: &str, now: Instant) -> Result<String> {
        let answer = self.obey(Order::parse(line)?, now);
        self.remove_leavers(now);
        answer
    }

    fn obey(&mut self, order: Order, now: Instant) -> Result<String> {
        let Self { guests, current, roster, records, invitations, .. } = self;
        match order {
            Order::Status => {
                let status = [console::status(guests, current, self.results.matches())];
                Ok(Vec::from_iter(status.into_iter().chain(invitations.describe())).join("\n"))
            }
            Order::Invite(name) => invitations.invite(name, guests, now),
            Order::Revoke(name) => invitations.revoke(name, guests, now),
            Order::Kick(name) => console::kick(name, guests, roster, current, now),
            Order::Ban(name) => records.ban(console::culprit(name, guests, current)?, guests, now),
            Order::Unban(typed) => records.unban(typed),
            Order::Load(arena) => {
                let arena = arena.map_or_else(|| current.arena_path(), Path::to_owned);
                self.rotation.content.clone().find(Kind::ARENA, &arena)?;
                self.change_match(vec![arena], Cause::Order)
            }
            Order::Bots(count) => {
                super::config::check_bots(count as u32, current.mode())?;
                roster.set_bots(count, guests, current);
                Ok(format!("{} bots", roster.bots().len()))
            }
            Order::Invincible(is_on) => {
                roster.host_is_invincible = is_on;
                Ok(format!("invincibility is {}", if is_on { "on" } else { "off" }))
            }
            Order::Open(is_open) => {
                guests.set_open(is_open, now)?;
                if !is_open {
                    invitations.shut(guests, now);
                }
                Ok(access::describe(guests.access()))
            }
            Order::LiveSpectators(is_live) => {
                guests.set_live_spectators(is_live);
                Ok(format!("spectators watch {}", if is_live { "live" } else { "late" }))
            }
            Order::Say(text) => {
                current.announce(text, guests);
                Ok(format!("said: {}", printable(text)))
            }
            Order::Help => Ok(console::help()),
        }
    }

    pub(super) fn obey_host(&mut self, line: &str, now: Instant) -> Result<()> {
        let order = Order::parse(line)?;
        order.check_for_host(self.current.mode())?;
        let answer = self.obey(order, now)?;
        if matches!(order, Order::Open(_)) {
            log::info(&answer);
        }
        Ok(())
    }
}
