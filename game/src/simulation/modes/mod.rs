//! What a match is played for. Each mode implements [`Mode`], and is added to the registry.

mod columns;
mod contest;
mod deathmatch;
mod field;
mod guidance;
mod listing;
mod table;
mod teams;

pub use columns::Column;
pub use contest::{Contest, Statistic, Summary};
pub use deathmatch::Deathmatch;
pub use field::Field;
pub use guidance::{Marker, Task};
pub use table::Table;
pub use teams::TeamDeathmatch;

use super::{Chassis, MatchReport, PlayerReport};
use crate::Result;
use crate::authority::Spawn;
use crate::objects::Objects;
use crate::scripts::PlayerStats;
use fyrox::scene::graph::Graph;
use glam::Vec3;
use ringer_bots::Navmesh;
use ringer_rules::collision::World;
use ringer_rules::movement::MovementTuning;
use ringer_rules::{Command, NetId, PlayerName, Team};

/// The rules that decide a match, and what the HUD shows of them. Add one to a game with
/// [`Registry::mode`](crate::objects::Registry::mode). A mode holds no state: what changes in a
/// match belongs in scripts.
pub trait Mode: std::fmt::Debug + Sync {
    /// The name that is typed after `--mode`.
    fn name(&self) -> &'static str;

    /// The name that menus show.
    fn title(&self) -> &'static str;

    /// The mode that an arena must declare for this one to be played in it.
    fn layout(&self) -> &'static str {
        self.name()
    }

    /// The name of the arena that is played if none is asked for.
    fn default_arena(&self) -> &'static str;

    /// The score limit that the menu proposes. With none, the menu offers no limit.
    fn default_score_limit(&self) -> Option<u32>;

    /// The score limit of a server that is given none.
    fn implied_score_limit(&self) -> Option<u32> {
        None
    }

    /// Whether a score limit that is given is shown, and ends the match.
    fn takes_score_limit(&self) -> bool {
        self.default_score_limit().is_some()
    }

    /// The prefabs and the kind of pawn that its players are made of.
    fn chassis(&self) -> Chassis {
        Chassis::SOLDIER
    }

    /// Whether everyone stands on their mark during the countdown, and plays on from there. The
    /// pawn must then heed [`crate::objects::Placement::held_ticks`].
    fn lines_up(&self) -> bool {
        false
    }

    /// Whether a client is told only of those whom its player could see or hear. A camera that is
    /// not in the player's head needs them all.
    fn conceals(&self) -> bool {
        true
    }

    /// Whether the mode moves nodes only with [`crate::objects::move_node`], never enables or disables
    /// one, and asks [`Objects::place_of`] where a player is. Most ticks can then skip the engine's
    /// update, if its scripts are [passive](crate::objects::Registry::passive).
    fn leaves_nodes_alone(&self) -> bool {
        false
    }

    /// Adds to the world whatever of the mode's own never changes, such as wind or the places of
    /// goals. It runs on the server and on each client as the arena is loaded, so prediction sees
    /// the same world.
    fn furnish(&self, _graph: &Graph, _world: &mut World) {}

    /// Notes what this mode's bot words need to know about the arena, with
    /// [`Navmesh::set_feature`]. It runs once, on the server. `size` is that of the mode's pawn.
    fn survey(&self, _navmesh: &mut Navmesh, _world: &World, _size: &MovementTuning) {}

    /// A surface that is not solid but that this mode's pawns travel on, such as water. Spawn
    /// points and the editor's pieces stand on it, and bots find their way over it.
    fn open_surface(&self, _graph: &Graph) -> Option<OpenSurface> {
        None
    }

    /// Where a player is to appear. With none, the game picks a spawn point out of the others'
    /// sight.
    fn spawn_for(&self, _field: &mut Field, _player: NetId) -> Option<Spawn> {
        None
    }

    /// The content paths of the behaviours that its bots take in turn. With none, they play the bot
    /// prefab's behaviour.
    fn default_behaviours(&self) -> &'static [&'static str] {
        &[]
    }

    /// How many play at a time, if that is fixed. Unless told otherwise, bots fill them all in a
    /// simulation, and all but one on a server.
    fn seats(&self) -> Option<u32> {
        None
    }

    /// The content path of a weapon that every player has besides the prefab's own.
    fn extra_weapon(&self) -> Option<&'static str> {
        None
    }

    /// Whether no client may be able to tell a bot from a person. Then there are aliases, and no
    /// chat, ballots, spectators or debugger.
    fn is_blind(&self) -> bool {
        false
    }

    /// A person's or a bot's command as it is run, by the server and by prediction. In a blind match
    /// a gamepad's in-between directions would give a person away.
    fn admit(&self, command: Command) -> Command {
        if self.is_blind() { command.on_keys() } else { command }
    }

    /// The teams that players are shared among. With none, each plays alone.
    fn teams(&self) -> &'static [Team] {
        &[]
    }

    /// Whether teams of players play against each other.
    fn has_teams(&self) -> bool {
        self.teams().len() > 1
    }

    /// Whether all players are on one side, against the arena.
    fn is_cooperative(&self) -> bool {
        self.teams().len() == 1
    }

    /// What a team is called as a winner.
    fn team_name(&self, team: Team) -> &'static str {
        team.name()
    }

    /// Readies the mode's scripts, on loading and again when the warm-up ends. An error says what
    /// the arena lacks, and refuses it.
    fn set_up(&self, _objects: &Objects, _graph: &mut Graph) -> Result<(), String> {
        Ok(())
    }

    /// Runs in every tick of every phase, once all have moved and before damage and spawns are
    /// dealt out: the place to judge what pawns do to each other.
    fn arbitrate(&self, _field: &mut Field) {}

    /// Runs after each tick of play, and tells whether that ends the match.
    fn referee(&self, _field: &mut Field) -> bool {
        false
    }

    /// The highest score that the score limit applies to.
    fn best_score(&self, table: &Table) -> Option<i32>;

    /// Who would win if the match ended now. A tie gives none.
    fn leader(&self, table: &Table) -> Option<PlayerName>;

    /// The competitors, best first.
    fn standings<'a>(
        &self,
        objects: &'a Objects,
        graph: &'a Graph,
    ) -> Vec<(NetId, &'a PlayerStats)> {
        PlayerStats::standings(objects, graph)
    }

    /// The columns of the scoreboard. The HUD shows the first of them.
    fn columns(&self) -> [Column; 3] {
        [Column::SCORE, Column::KILLS, Column::DEATHS]
    }

    /// Adds what only this mode reports of a player, such as an entry of [`PlayerReport::extra`].
    fn complete_report(&self, _table: &Table, _player: NetId, _report: &mut PlayerReport) {}

    /// What reports and tournaments show of each player, besides the score, kills and deaths.
    fn statistics(&self) -> Vec<Statistic> {
        Vec::new()
    }

    /// The arenas, the length and the size of the teams in a tournament.
    fn contest(&self) -> Contest {
        Contest::of(60.0)
    }

    /// In a cooperative mode, how well the players did against the arena. A tournament compares
    /// this among the runs of one seed, and a higher number is better.
    fn merit(&self, report: &MatchReport) -> i32 {
        report.players.iter().map(|player| player.score).fold(0, i32::saturating_add)
    }

    /// A few words on a player's result, such as "finished in 1:02.50", for the last column of a
    /// printed report. Without one, that column shows the player's team.
    fn remark(&self, _report: &PlayerReport) -> Option<String> {
        None
    }

    /// What a person who leaves is to have back on their return, besides their score. Only
    /// [`Mode::restore_progress`] reads it, and only in the same match.
    fn save_progress(&self, _table: &Table, _player: NetId) -> Option<Vec<u8>> {
        None
    }

    /// Gives a person who has come back what was saved. If their game crashed, they may have been
    /// playing again for a while.
    fn restore_progress(&self, _field: &mut Field, _player: NetId, _progress: &[u8]) {}

    /// What the compass points at, on a client as on the server. Bots are told the same, in
    /// every tick, so find what never moves once, in [`Mode::furnish`].
    fn markers(&self, _objects: &Objects, _graph: &Graph, _world: &World) -> Vec<Marker> {
        Vec::new()
    }

    /// What the players have to do, in order.
    fn tasks(&self, _objects: &Objects, _graph: &Graph) -> Vec<Task> {
        Vec::new()
    }
}

/// A level surface without an edge, from [`Mode::open_surface`].
#[derive(Clone, Debug)]
pub struct OpenSurface {
    /// Its height in metres.
    pub level: f32,
    /// The places on it that bots must reach. The navmesh covers these and the spawn points.
    pub destinations: Vec<Vec3>,
}
