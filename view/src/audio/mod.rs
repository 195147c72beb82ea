//! Everything that is heard: sounds at a place in the arena, or in the player's own ears.

pub(super) mod alsa;
mod feed;
mod latency;
mod output;
mod sounds;
mod speakers;

pub(super) use output::Output;
pub use sounds::{Clips, Sound};
pub(super) use speakers::Speakers;

use crate::settings::Volumes;
use fyrox::core::pool::Handle;
use fyrox::scene::sound::reverb::Reverb;
use fyrox::scene::sound::{Effect, SoundEngine, Status};
use fyrox_sound::context::SoundContext;
use fyrox_sound::source::{SoundSource, SoundSourceBuilder};
use glam::Vec3;
use ringer_game::content::Library;
use ringer_rules::collision::World;
use ringer_rules::{Aim, Random};
use sounds::Channel;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// Metres within which a sound is at its loudest, and beyond which it is not played.
const FULL_VOLUME_RADIUS: f32 = 4.0;
const EARSHOT: f32 = 90.0;
/// Metres over which a loop fades out, so that a level full of drones is no drone itself.
const LOOP_EARSHOT: f32 = 26.0;
/// What is left of a sound behind a wall or a door, or under water.
const MUFFLED: f32 = 0.5;
/// When there are more, the oldest stop.
const MAX_VOICES: usize = 48;
const REVERB_SECONDS: f32 = 1.1;
/// Seconds in which a loop fades in or out.
const LOOP_FADE: f32 = 0.12;

struct Voice {
    channel: Channel,
    source: Handle<SoundSource>,
}

struct Loop {
    voice: Voice,
    gain: f32,
    /// How far the loop has faded in, from 0 to 1.
    fade: f32,
    /// It has been asked for in this frame.
    is_wanted: bool,
}

/// Plays sounds as they are heard from the camera.
pub struct Mixer {
    pub(crate) volumes: Volumes,
    library: Library,
    /// There are two contexts, since the engine sums several buses of one context wrongly.
    echoing: SoundContext,
    dry: SoundContext,
    bank: BTreeMap<Sound, Clips>,
    /// Each voice has its seconds left, since with no device a sound never ends by itself.
    voices: VecDeque<(Voice, f32)>,
    loops: BTreeMap<(Sound, u32), Loop>,
    ears: Vec3,
    walls: Option<Arc<World>>,
    random: Random,
}

impl Mixer {
    pub(crate) fn new(library: Library, volumes: Volumes) -> (Self, Output) {
        let (engine, echoing, dry) =
            (SoundEngine::without_device(), SoundContext::new(), SoundContext::new());
        let mut reverb = Reverb::new();
        reverb.set_decay_time(REVERB_SECONDS);
        echoing.state().bus_graph_mut().primary_bus_mut().add_effect(Effect::Reverb(reverb));
        engine.state().add_context(echoing.clone());
        engine.state().add_context(dry.clone());
        let mixer = Self {
            volumes,
            echoing,
            dry,
            bank: Sound::BUILT_IN.iter().map(|&it| (it, Clips::of(it, &library))).collect(),
            library,
            voices: VecDeque::new(),
            loops: BTreeMap::new(),
            ears: Vec3::ZERO,
            walls: None,
            random: Random::default(),
        };
        (mixer, Output::new(engine))
    }

    pub(crate) fn listen_from(&mut self, ears: Vec3, aim: Aim, walls: &Arc<World>) {
        self.ears = ears;
        self.walls = Some(walls.clone());
        for context in [&self.echoing, &self.dry] {
            let mut state = context.state();
            state.listener_mut().set_position(ears.into());
            state.listener_mut().set_orientation_lh(aim.forward().into(), Vec3::Y.into());
        }
    }

    /// A mode's own sounds are loaded when they are first played.
    fn clips_of(&mut self, sound: Sound) -> Clips {
        self.bank.entry(sound).or_insert_with(|| Clips::of(sound, &self.library)).clone()
    }

    /// Plays `sound` once: at a place in the arena, or with no place, in the player's own ears.
    pub fn play(&mut self, sound: Sound, place: Option<Vec3>) {
        let clips = self.clips_of(sound);
        self.start(&clips, sound.channel, place);
    }

    /// Like [`Mixer::play`], for an effect whose files are named by data, as a weapon's are.
    pub fn play_clips(&mut self, clips: &Clips, place: Option<Vec3>) {
        self.start(clips, Channel::Effects, place);
    }

    /// Plays `sound` as a loop for as long as this is called in every frame. `owner` tells loops of
    /// one sound apart, and a `pitch` of 1 is as recorded.
    pub fn sustain(&mut self, sound: Sound, owner: u32, place: Option<Vec3>, pitch: f32) {
        let nearness = place.map_or(1.0, |place| 1.0 - place.distance(self.ears) / LOOP_EARSHOT);
        if nearness <= 0.0 {
            return;
        }
        let (key, channel) = ((sound, owner), sound.channel);
        if !self.loops.contains_key(&key)
            && let clips = self.clips_of(sound)
            && let Some(clip) = self.random.pick(&clips.0)
            && let source = SoundSourceBuilder::new().with_buffer(clip.clone())
            && let Some(voice) = self.add(source.with_looping(true).with_gain(0.0), channel, place)
        {
            self.loops.insert(key, Loop { voice, gain: 0.0, fade: 0.0, is_wanted: true });
        }
        let (gain, context) = (self.gain(channel, place) * nearness, self.context(channel).clone());
        if let Some(playing) = self.loops.get_mut(&key) {
            playing.gain = gain;
            playing.is_wanted = true;
            let mut state = context.state();
            let source = state.source_mut(playing.voice.source);
            source.set_position(place.unwrap_or_default().into()).set_pitch(pitch.into());
        }
    }

    /// Ends a frame.
    pub(crate) fn advance(&mut self, dt: f32) {
        for (voice, seconds) in std::mem::take(&mut self.voices) {
            if seconds > 0.0 {
                self.voices.push_back((voice, seconds - dt));
            } else {
                self.stop(&voice);
            }
        }
        let mut loops = std::mem::take(&mut self.loops);
        loops.retain(|_, playing| {
            // A loop stops one frame after it has fallen silent, so that all of its fade is heard.
            if !playing.is_wanted && playing.fade == 0.0 {
                self.stop(&playing.voice);
                return false;
            }
            let way = if std::mem::take(&mut playing.is_wanted) { 1.0 } else { -1.0 };
            playing.fade = (playing.fade + way * dt / LOOP_FADE).clamp(0.0, 1.0);
            let mut state = self.context(playing.voice.channel).state();
            state.source_mut(playing.voice.source).set_gain(playing.gain * playing.fade);
            true
        });
        self.loops = loops;
    }

    fn start(&mut self, clips: &Clips, channel: Channel, place: Option<Vec3>) {
        if place.is_some_and(|place| place.distance(self.ears) > EARSHOT) {
            return;
        }
        let Some(clip) = self.random.pick(&clips.0) else { return };
        let pitch = if channel == Channel::Effects { self.random.between(0.96, 1.04) } else { 1.0 };
        let seconds = clip.data_ref().duration().as_secs_f32() / pitch + 0.2;
        let source = SoundSourceBuilder::new()
            .with_buffer(clip.clone())
            .with_pitch(pitch.into())
            .with_gain(self.gain(channel, place));
        self.voices.extend(self.add(source, channel, place).map(|voice| (voice, seconds)));
        if self.voices.len() > MAX_VOICES {
            // A fanfare or a hit signal outlasts any number of shots.
            let oldest =
                self.voices.iter().position(|(voice, _)| voice.channel == Channel::Effects);
            if let Some((voice, _)) = self.voices.remove(oldest.unwrap_or(0)) {
                self.stop(&voice);
            }
        }
    }

    fn add(
        &self,
        source: SoundSourceBuilder,
        channel: Channel,
        place: Option<Vec3>,
    ) -> Option<Voice> {
        let source = source
            .with_status(Status::Playing)
            .with_position(place.unwrap_or_default().into())
            .with_radius(FULL_VOLUME_RADIUS)
            .with_spatial_blend_factor(if place.is_some() { 1.0 } else { 0.0 })
            .build();
        Some(Voice { channel, source: self.context(channel).state().add_source(source.ok()?) })
    }

    fn stop(&self, voice: &Voice) {
        self.context(voice.channel).state().remove_source(voice.source);
    }

    fn context(&self, channel: Channel) -> &SoundContext {
        if channel == Channel::Effects { &self.echoing } else { &self.dry }
    }

    fn gain(&self, channel: Channel, place: Option<Vec3>) -> f32 {
        let volume = match channel {
            Channel::Effects => self.volumes.effects,
            Channel::Ambience => self.volumes.ambience,
            Channel::Interface => self.volumes.interface,
        };
        let is_hidden = |(place, walls): (Vec3, &Arc<World>)| {
            walls.liquid_at(self.ears).is_some() || !walls.is_clear(self.ears, place)
        };
        let muffling =
            if place.zip(self.walls.as_ref()).is_some_and(is_hidden) { MUFFLED } else { 1.0 };
        // The volume is squared to match how loudness is heard. The last factor leaves room for the
        // engine, which doubles a sound that is all on one side.
        (self.volumes.master * volume).powi(2) * muffling * 0.6
    }
}

#[cfg(all(test, target_os = "linux"))]
mod null_sink;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tones;
