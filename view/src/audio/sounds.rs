//! The sounds that belong to no weapon, and the files that they are read from.

use fyrox::scene::sound::SoundBufferResource;
use ringer_game::content::Library;

/// The engine panics on an empty file, and never gets past the end of a very short loop.
const SHORTEST_CLIP_S: f32 = 0.01;

/// What a volume of the settings covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Channel {
    Effects,
    Ambience,
    Interface,
}

macro_rules! sounds {
    ($($channel:ident: $($sound:ident)*;)*) => {
        /// Each is `data/sounds/NAME-N.wav`, with its name in lower case and N counting from 1.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Sound { $($($sound,)*)* }

        impl Sound {
            pub(crate) const ALL: &[Self] = &[$($(Self::$sound,)*)*];

            pub(super) fn channel(self) -> Channel {
                match self { $($(Self::$sound)|* => Channel::$channel,)* }
            }
        }
    };
}

sounds! {
    Effects: Blast Impact Switch Overheat Charge Step Jump Land Hurt Death Spawn Jet Pad
        Pickup Health Jetpack Alert Hover Hazard Engine Spray Boost Bump Gather Cut Parry;
    Ambience: Ambience;
    Interface: Hit Kill Alarm Point Click Chat Tick Start Good Bad Victory Defeat Gate Corrupt;
}

/// The variants of one sound.
#[derive(Clone, Default)]
pub(crate) struct Clips(pub(super) Vec<SoundBufferResource>);

impl Clips {
    /// A file that is missing or unfit is left out, and the game goes on without it.
    pub fn load(library: &Library, paths: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let clips = paths.into_iter().filter_map(|path| library.load(path.as_ref()).ok());
        let is_fit = |clip: &SoundBufferResource| {
            clip.data_ref().duration().as_secs_f32() >= SHORTEST_CLIP_S
        };
        Self(clips.filter(is_fit).collect())
    }

    pub(super) fn of(sound: Sound, library: &Library) -> Self {
        let name = format!("{sound:?}").to_lowercase();
        let paths = (1..).map(|number| format!("data/sounds/{name}-{number}.wav"));
        let exists =
            |path: &String| library.content().file(path).is_some_and(|file| file.is_file());
        Self::load(library, paths.take_while(exists))
    }
}
