//! What the players of a mode are made of.

use crate::bytes::{decode, encode};
use crate::content::{BOT_PREFAB, Library, PLAYER_PREFAB};
use crate::objects::{Controller, Forecast, ForecastOf, Outfit, Pawn};
use crate::scripts::PlayerController;
use crate::{Context, Error, Result};
use fyrox::scene::node::Node;
use ringer_net::replication::Value;
use ringer_rules::movement::MovementTuning;

/// A player prefab, the bot prefab that derives from it, and the kind of pawn in them.
#[derive(Clone, Copy, Debug)]
pub struct Chassis {
    /// The content path of the prefab that players are built from.
    pub player_prefab: &'static str,
    pub(crate) bot_prefab: &'static str,
    has_controller: fn(&Node) -> bool,
    read: fn(&Library, &str) -> Result<Build>,
    forecast: fn(&[u8]) -> Result<Box<dyn Forecast>>,
    describe: fn(&[u8]) -> Option<Value>,
    restore: fn(&Value) -> Option<Vec<u8>>,
}

/// What a player prefab says of its pawn.
pub struct Build {
    /// The pawn's size and pace.
    pub size: MovementTuning,
    /// The pawn's [`Pawn::Tuning`], encoded.
    pub tuning: Vec<u8>,
}

impl Chassis {
    /// The shooter's player, on foot.
    pub const SOLDIER: Self = Self::of::<PlayerController>(PLAYER_PREFAB, BOT_PREFAB);

    /// The prefabs are content paths, and the player's must have the script `S`.
    pub const fn of<S: Controller>(player_prefab: &'static str, bot_prefab: &'static str) -> Self {
        Self {
            player_prefab,
            bot_prefab,
            has_controller: |node| node.has_script::<S>(),
            read: read::<S>,
            forecast: forecast::<S::Pawn>,
            describe: describe::<S::Pawn>,
            restore: restore::<S::Pawn>,
        }
    }

    /// Whether `node` has the controller script of this kind of pawn.
    pub fn is_on(&self, node: &Node) -> bool {
        (self.has_controller)(node)
    }

    /// Loads the player prefab and reads its pawn. Fails if the tuning is unfit.
    pub fn build(&self, library: &Library) -> Result<Build> {
        (self.read)(library, self.player_prefab)
    }

    /// Makes a client's prediction of its own pawn. Fails if `tuning`, which a server has sent, is
    /// unfit.
    pub fn forecast(&self, tuning: &[u8]) -> Result<Box<dyn Forecast>> {
        (self.forecast)(tuning)
    }

    /// Describes an encoded tuning by the names of its fields, for a replay.
    pub fn describe(&self, tuning: &[u8]) -> Option<Value> {
        (self.describe)(tuning)
    }

    /// The reverse of [`Chassis::describe`].
    pub fn restore(&self, tuning: &Value) -> Option<Vec<u8>> {
        (self.restore)(tuning)
    }
}

fn describe<P: Pawn>(tuning: &[u8]) -> Option<Value> {
    Value::serialized(&decode::<P::Tuning>(tuning)?).ok()
}

fn restore<P: Pawn>(tuning: &Value) -> Option<Vec<u8>> {
    tuning.deserialized::<P::Tuning>().ok().map(|tuning| encode(&tuning))
}

fn checked<P: Pawn>(tuning: P::Tuning) -> Result<P::Tuning> {
    P::fault(&tuning).map_or(Ok(tuning), |fault| Err(Error::new(fault)))
}

fn read<S: Controller>(library: &Library, prefab: &str) -> Result<Build> {
    let script = library.script_in::<S>(&library.load(prefab)?)?;
    let in_prefab = || library.content().describe(prefab);
    let tuning = checked::<S::Pawn>(script.tuning()).context(in_prefab)?;
    for Outfit { wearer, model, sounds } in S::Pawn::outfits(&tuning) {
        library
            .load_parts(model, sounds)
            .context(|| format!("cannot load {wearer}"))
            .context(in_prefab)?;
    }
    Ok(Build { size: S::Pawn::size(&tuning), tuning: encode(&tuning) })
}

fn forecast<P: Pawn>(tuning: &[u8]) -> Result<Box<dyn Forecast>> {
    let tuning = decode(tuning).ok_or_else(|| Error::new("the player's tuning is malformed"))?;
    Ok(Box::new(ForecastOf::<P> { pawn: None, tuning: checked::<P>(tuning)? }))
}
