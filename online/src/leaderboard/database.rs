//! `leaderboard.sqlite`, which the servers of one state folder share.

use super::first_format::FirstFormat;
use super::{BestTime, Entry, Leaderboard, SENT_ENTRIES, SENT_TIMES, SENT_TIMES_PER_TRACK};
use ringer_game::state_dir::Stored;
use ringer_game::{Context, Error, Result, StateDir, too_new};
use rusqlite::{Connection, ErrorCode, Row, TransactionBehavior, params};
use std::time::Duration;

const FILE: &str = "leaderboard.sqlite";
/// It follows on from the version of `leaderboard.json`. A database that is still empty has 0.
const VERSION: u32 = 2;
/// How long to wait while another server writes.
const PATIENCE: Duration = Duration::from_secs(5);
/// No count is taken to be larger, so that sums fit SQLite's integers.
const MAX_COUNT: u64 = 1 << 53;

/// A bot has no key, and neither has a record from the first format that nobody has taken yet.
const SCHEMA: &str = "
    CREATE TABLE players (
        key TEXT NOT NULL, name TEXT NOT NULL, bot INTEGER NOT NULL,
        matches INTEGER NOT NULL, wins INTEGER NOT NULL, kills INTEGER NOT NULL, deaths INTEGER NOT NULL,
        UNIQUE (name, bot, key));
    CREATE INDEX ranking ON players (bot, wins DESC, kills DESC);
    CREATE TABLE times (
        key TEXT NOT NULL, name TEXT NOT NULL, bot INTEGER NOT NULL,
        track TEXT NOT NULL, milliseconds INTEGER NOT NULL,
        UNIQUE (name, bot, key, track));";

pub(super) struct Database(Connection);

enum Fault {
    Sqlite(rusqlite::Error),
    Other(Error),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error)
    }
}

impl Fault {
    fn is_damage(&self) -> bool {
        let damage = [ErrorCode::DatabaseCorrupt, ErrorCode::NotADatabase].map(Some);
        matches!(self, Self::Sqlite(error) if damage.contains(&error.sqlite_error_code()))
    }

    fn explained(self, verb: &str, state: &StateDir) -> Error {
        match self {
            Self::Sqlite(error) => {
                Error::new(format!("cannot {verb} {}: {error}", state.join(FILE).display()))
            }
            Self::Other(error) => error,
        }
    }
}

fn add_to(
    tables: &Connection,
    Leaderboard { players, times }: &Leaderboard,
) -> rusqlite::Result<()> {
    let mut add = tables.prepare(
        "INSERT INTO players VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
            matches = matches + excluded.matches, wins = wins + excluded.wins,
            kills = kills + excluded.kills, deaths = deaths + excluded.deaths",
    )?;
    for it in players {
        let [matches, wins, kills, deaths] =
            [it.matches, it.wins, it.kills, it.deaths].map(|count| count.min(MAX_COUNT) as i64);
        add.execute(params![it.key, it.name, it.bot, matches, wins, kills, deaths])?;
    }
    let mut add = tables.prepare(
        "INSERT INTO times VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
            milliseconds = min(milliseconds, excluded.milliseconds)",
    )?;
    for it in times {
        add.execute(params![it.key, it.name, it.bot, it.track, it.milliseconds])?;
    }
    Ok(())
}

impl Database {
    /// Gives an empty database its tables, and the records of `old`.
    fn prepare(
        mut tables: Connection,
        state: &StateDir,
        old: impl FnOnce() -> Result<FirstFormat>,
    ) -> Result<Self, Fault> {
        tables.busy_timeout(PATIENCE)?;
        let version = |tables: &Connection| {
            tables.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))
        };
        if version(&tables)? == 0 {
            // Of two servers that start together, the second finds that the first has done this.
            let change = tables.transaction_with_behavior(TransactionBehavior::Immediate)?;
            if version(&change)? == 0 {
                let FirstFormat { players, times } = old().map_err(Fault::Other)?.respelled();
                change.execute_batch(SCHEMA)?;
                add_to(&change, &Leaderboard { players, times })?;
                change.pragma_update(None, "user_version", VERSION)?;
            }
            change.commit()?;
        }
        match version(&tables)? {
            VERSION => Ok(Self(tables)),
            other => {
                let (file, cause) = (state.join(FILE), too_new(other, VERSION.into()));
                Err(Fault::Other(Error::new(format!("cannot read {}: {cause}", file.display()))))
            }
        }
    }

    fn add(&mut self, results: &Leaderboard) -> rusqlite::Result<()> {
        let change = self.0.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for person in results.players.iter().filter(|it| !it.key.is_empty()) {
            for table in ["players", "times"] {
                let claim = format!(
                    "UPDATE OR IGNORE {table} SET key = ? WHERE name = ? AND bot = 0 AND key = ''"
                );
                change.execute(&claim, [&person.key, &person.name])?;
            }
        }
        add_to(&change, results)?;
        change.commit()
    }

    /// With `is_top`, only as much as a client is sent.
    fn board(&self, is_top: bool) -> rusqlite::Result<Leaderboard> {
        let most = |count: usize| if is_top { count as i64 } else { i64::MAX };
        let entry = |row: &Row| {
            let count = |name| row.get(name).map(i64::unsigned_abs);
            Ok(Entry {
                key: row.get("key")?,
                name: row.get("name")?,
                bot: row.get("bot")?,
                matches: count("matches")?,
                wins: count("wins")?,
                kills: count("kills")?,
                deaths: count("deaths")?,
            })
        };
        let time = |row: &Row| {
            Ok(BestTime {
                key: row.get("key")?,
                name: row.get("name")?,
                bot: row.get("bot")?,
                track: row.get("track")?,
                milliseconds: row.get("milliseconds")?,
            })
        };
        let mut players = self
            .0
            .prepare("SELECT * FROM players ORDER BY bot, wins DESC, kills DESC, rowid LIMIT ?")?;
        let mut times = self.0.prepare(
            "SELECT * FROM (
                SELECT *, rowid AS age, row_number() OVER (PARTITION BY track, bot ORDER BY milliseconds, rowid) AS place
                FROM times
            ) WHERE place <= ? ORDER BY track, milliseconds, age LIMIT ?",
        )?;
        let players = players.query_map([most(SENT_ENTRIES)], entry)?.collect::<Result<_, _>>()?;
        let times = times.query_map([most(SENT_TIMES_PER_TRACK), most(SENT_TIMES)], time)?;
        Ok(Leaderboard { players, times: times.collect::<Result<_, _>>()? })
    }

    /// All that the folder holds. It changes no file.
    pub fn read(state: &StateDir) -> Result<Leaderboard> {
        let file = state.join(FILE);
        let is_kept = file.metadata().is_ok_and(|about| about.len() > 0);
        let read = || -> Result<_, Fault> {
            let tables =
                if is_kept { Connection::open(&file) } else { Connection::open_in_memory() };
            Ok(Self::prepare(tables?, state, || state.read())?.board(false)?)
        };
        read().map_err(|fault| fault.explained("read", state))
    }

    /// Adds `results`, whole or not at all, and gives what clients are sent. A damaged file is set
    /// aside first, with a notice.
    pub fn update(
        state: &StateDir,
        results: &Leaderboard,
        notices: &mut Vec<String>,
    ) -> Result<Leaderboard> {
        let file = state.join(FILE);
        let has_old = state.join(FirstFormat::FILE).exists();
        if results.players.is_empty() && !has_old && !file.exists() {
            return Ok(Leaderboard::default());
        }
        let cannot_write = || format!("cannot write {}", file.display());
        std::fs::create_dir_all(file.with_file_name("")).context(cannot_write)?;
        let update = |notices: &mut Vec<String>| -> Result<_, Fault> {
            let old = || state.read().or_else(|_| state.update(notices, |_: &mut FirstFormat| {}));
            let mut database = Self::prepare(Connection::open(&file)?, state, old)?;
            // Whatever would fail in reading must fail before the results count.
            let before = database.board(true)?;
            if results.players.is_empty() {
                return Ok(before);
            }
            database.add(results)?;
            Ok(database.board(true).unwrap_or(before))
        };
        let outcome = match update(notices) {
            Err(fault) if fault.is_damage() => {
                let aside = state.place_for_damaged(FILE).context(cannot_write)?;
                std::fs::rename(&file, &aside).context(cannot_write)?;
                notices.push(format!(
                    "{} was damaged, and is kept as {}",
                    file.display(),
                    aside.display()
                ));
                update(notices)
            }
            outcome => outcome,
        };
        outcome.map_err(|fault| fault.explained("write", state))
    }
}
