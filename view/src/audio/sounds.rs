//! The sounds that belong to no weapon, and the files that they are read from.

use fyrox::scene::sound::SoundBufferResource;
use ringer_game::content::Library;

/// The engine panics on an empty file, and never gets past the end of a very short loop.
const SHORTEST_CLIP_S: f32 = 0.01;

/// Which volume of the settings applies to a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Channel {
    Effects,
    Ambience,
    Interface,
}

/// A sound, by the name of its files.
///
/// The files are `data/sounds/NAME-N.wav`, with N counting from 1, and each playing picks one of
/// them. A sound that has no file is silent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sound {
    pub(super) name: &'static str,
    pub(super) channel: Channel,
}

impl Sound {
    /// A sound in the arena. It echoes, and its pitch varies a little.
    pub const fn effect(name: &'static str) -> Self {
        Self { name, channel: Channel::Effects }
    }

    /// A signal to the player. It has the volume of the menus, and no echo.
    pub const fn signal(name: &'static str) -> Self {
        Self { name, channel: Channel::Interface }
    }

    const fn ambience(name: &'static str) -> Self {
        Self { name, channel: Channel::Ambience }
    }
}

macro_rules! sounds {
    ($($sound:ident = $kind:ident($name:literal), $meaning:literal;)*) => {
        impl Sound {
            $(#[doc = $meaning] pub const $sound: Self = Self::$kind($name);)*

            pub(super) const BUILT_IN: &[Self] = &[$(Self::$sound),*];
        }
    };
}

sounds! {
    BLAST = effect("blast"), "A projectile explodes.";
    IMPACT = effect("impact"), "A shot hits a wall.";
    SWITCH = effect("switch"), "A weapon is drawn.";
    OVERHEAT = effect("overheat"), "A weapon overheats.";
    CHARGE = effect("charge"), "The loop of a weapon that charges.";
    STEP = effect("step"), "A footstep.";
    JUMP = effect("jump"), "A player jumps.";
    LAND = effect("land"), "A player lands.";
    HURT = effect("hurt"), "The player takes damage.";
    DEATH = effect("death"), "A robot is destroyed.";
    SPAWN = effect("spawn"), "A player spawns.";
    JET = effect("jet"), "The loop of a jetpack.";
    PAD = effect("pad"), "A jump pad throws a player.";
    PICKUP = effect("pickup"), "A player takes a weapon.";
    HEALTH = effect("health"), "A player takes health.";
    JETPACK = effect("jetpack"), "A player takes a jetpack.";
    ARMOUR = effect("armour"), "A player takes armour.";
    POWER = effect("power"), "A player takes the power.";
    POWERED = effect("powered"), "The loop of a player who has the power.";
    ALERT = effect("alert"), "A guard notices a player.";
    HOVER = effect("hover"), "The loop of a drone.";
    HAZARD = effect("hazard"), "The loop of a hazard.";
    SLIDE = effect("slide"), "A door starts to move.";
    MOTOR = effect("motor"), "The loop of a door or a lift that moves.";
    CLUNK = effect("clunk"), "A door or a lift stops.";
    PRESS = effect("press"), "A button in the arena is pressed.";
    TELEPORT = effect("teleport"), "Someone leaves or arrives by a teleporter.";
    PLUNGE = effect("plunge"), "Someone enters or leaves the water.";
    SUBMERGED = ambience("submerged"), "The loop that is heard under water.";
    AMBIENCE = ambience("ambience"), "The loop behind every arena.";
    HIT = signal("hit"), "The player's shot does damage.";
    KILL = signal("kill"), "The player destroys someone.";
    ALARM = signal("alarm"), "The player's health is low.";
    POINT = signal("point"), "A value in a menu changes.";
    CLICK = signal("click"), "A button is clicked.";
    CHAT = signal("chat"), "A line of chat arrives.";
    TICK = signal("tick"), "A second of the countdown passes.";
    START = signal("start"), "The match starts.";
    GOOD = signal("good"), "There is good news.";
    BAD = signal("bad"), "There is bad news.";
    VICTORY = signal("victory"), "The match ends, and the player has not lost.";
    DEFEAT = signal("defeat"), "The player has lost the match.";
}

/// The loaded variants of one sound.
#[derive(Clone, Default)]
pub struct Clips(pub(super) Vec<SoundBufferResource>);

impl Clips {
    /// Loads the files at these content paths. One that is missing or unfit is left out,
    /// and the game goes on without it.
    pub fn load(library: &Library, paths: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let clips = paths.into_iter().filter_map(|path| library.load(path.as_ref()).ok());
        let is_fit = |clip: &SoundBufferResource| {
            clip.data_ref().duration().as_secs_f32() >= SHORTEST_CLIP_S
        };
        Self(clips.filter(is_fit).collect())
    }

    /// Whether no file could be loaded.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Loads the files of `sound`.
    pub fn of(sound: Sound, library: &Library) -> Self {
        let name = sound.name;
        let paths = (1..).map(|number| format!("data/sounds/{name}-{number}.wav"));
        let exists =
            |path: &String| library.content().file(path).is_some_and(|file| file.is_file());
        Self::load(library, paths.take_while(exists))
    }
}
