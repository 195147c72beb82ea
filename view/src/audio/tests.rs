//! Recordings of the mixed output, made without a device.

use super::output::BLOCK;
use super::*;
use fyrox::scene::sound::SAMPLE_RATE;
use ringer_game::content::{Content, WeaponAsset};
use ringer_game::objects::Registry;
use ringer_rules::collision::WorldBuilder;

const BLOCK_SECONDS: f32 = BLOCK as f32 / SAMPLE_RATE as f32;
const FULL: Volumes = Volumes { master: 1.0, effects: 1.0, ambience: 1.0, interface: 1.0 };

struct Studio {
    mixer: Mixer,
    output: Output,
    /// The listener does not face along an axis, so that swapped ears cannot pass a test.
    aim: Aim,
}

struct Recording(Vec<(f32, f32)>);

impl Recording {
    fn peak(&self) -> f32 {
        self.0.iter().fold(0.0, |peak, (left, right)| left.abs().max(right.abs()).max(peak))
    }

    /// The energy of the left and of the right channel.
    fn energy(&self) -> (f32, f32) {
        self.0
            .iter()
            .fold((0.0, 0.0), |sum, (left, right)| (sum.0 + left * left, sum.1 + right * right))
    }
}

impl Studio {
    fn new() -> Self {
        let library = Library::new(&Content::open(None, Registry::standard()).unwrap()).unwrap();
        let ((mut mixer, output), aim) = (Mixer::new(library, FULL), Aim::from_radians(2.0, 0.3));
        mixer.listen_from(Vec3::ZERO, aim, &Arc::new(WorldBuilder::default().build()));
        Self { mixer, output, aim }
    }

    fn record(&mut self, seconds: f32, mut frame: impl FnMut(&mut Mixer)) -> Recording {
        let mut samples = Vec::new();
        for _ in 0..(seconds / BLOCK_SECONDS) as usize {
            frame(&mut self.mixer);
            self.mixer.advance(BLOCK_SECONDS);
            samples.extend(self.output.render());
        }
        Recording(samples)
    }

    /// Records `play` until it and its echo have died away.
    fn take(&mut self, play: impl FnOnce(&mut Mixer)) -> Recording {
        play(&mut self.mixer);
        let mut recording = self.record(0.1, |_| {});
        while !self.mixer.voices.is_empty() {
            recording.0.extend(self.record(0.1, |_| {}).0);
        }
        recording.0.extend(self.record(REVERB_SECONDS, |_| {}).0);
        recording
    }

    /// Every variant of every sound, with those that only weapons or modes play.
    fn all_clips(&self) -> Vec<(String, Channel, Clips)> {
        let banked = self.mixer.bank.iter();
        let mut all: Vec<_> = banked
            .map(|(sound, clips)| (format!("{sound:?}"), sound.channel, clips.clone()))
            .collect();
        let folder = self.mixer.library.content().file("data/weapons").unwrap();
        let names = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name());
        for name in names
            .filter_map(|name| name.into_string().ok())
            .filter(|name| name.ends_with(".weapon"))
        {
            let asset =
                self.mixer.library.load::<WeaponAsset>(&format!("data/weapons/{name}")).unwrap();
            let paths = asset.data_ref().weapon.sounds.clone();
            all.push((name, Channel::Effects, Clips::load(&self.mixer.library, paths)));
        }
        let folder = self.mixer.library.content().file("data/sounds").unwrap();
        for file in std::fs::read_dir(folder).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            if !name.ends_with(".wav") {
                continue;
            }
            let clips = Clips::load(&self.mixer.library, [format!("data/sounds/{name}")]);
            if !all.iter().any(|(.., known)| known.0.iter().any(|clip| clips.0.contains(clip))) {
                all.push((name, Channel::Effects, clips));
            }
        }
        let variants = |(name, channel, clips): (String, Channel, Clips)| {
            assert!(!clips.0.is_empty(), "{name} has no file");
            clips.0.into_iter().map(move |clip| (name.clone(), channel, Clips(vec![clip])))
        };
        all.into_iter().flat_map(variants).collect()
    }
}

#[test]
fn each_sound_is_present_unclipped_and_on_its_own_side() {
    let mut studio = Studio::new();
    let beside = studio.aim.right() * 3.0;
    for (name, channel, clips) in studio.all_clips() {
        let own = studio.take(|mixer| mixer.start(&clips, channel, None));
        assert!((0.05..0.95).contains(&own.peak()), "{name} peaks at {}", own.peak());
        if channel != Channel::Effects {
            continue;
        }
        for side in [-1.0, 1.0] {
            let placed = studio.take(|mixer| mixer.start(&clips, channel, Some(beside * side)));
            let (left, right) = placed.energy();
            let (near, far) = if side < 0.0 { (left, right) } else { (right, left) };
            assert!(near > 10.0 * far && far > 0.0, "{name}: {near} on its side, {far} of echo");
            assert!((0.05..1.0).contains(&placed.peak()), "{name} peaks at {}", placed.peak());
        }
    }
}

#[test]
fn a_storm_of_blasts_neither_clips_nor_piles_up() {
    let mut studio = Studio::new();
    let storm =
        studio.record(2.0, |mixer| (0..8).for_each(|_| mixer.play(Sound::BLAST, Some(Vec3::X))));
    assert!((0.9..1.0).contains(&storm.peak()), "{}", storm.peak());
    let is_flat =
        |run: &[(f32, f32)]| run.iter().all(|(left, right)| left.abs().max(right.abs()) > 0.949);
    assert!(storm.0[BLOCK * 10..].windows(32).all(|run| !is_flat(run)));
    assert_eq!(studio.mixer.echoing.state().sources().alive_count() as usize, MAX_VOICES);
    studio.take(|_| {});
    assert_eq!(studio.mixer.echoing.state().sources().alive_count(), 0);
}

#[test]
fn a_loop_follows_its_owner_from_side_to_side_and_ends_with_it() {
    let mut studio = Studio::new();
    let right = studio.aim.right() * 3.0;
    let mut hear =
        |place| studio.record(2.0, |mixer| mixer.sustain(Sound::JET, 1, Some(place), 1.0)).energy();
    let (first, then) = (hear(-right), hear(right));
    assert!(first.0 > 10.0 * first.1 && then.1 > 10.0 * then.0, "{first:?} {then:?}");
    studio.record(2.0, |_| {});
    assert!(studio.record(0.2, |_| {}).peak() < 1e-4 && studio.mixer.loops.is_empty());
}

#[test]
fn each_volume_silences_its_own_sounds_only() {
    let mut studio = Studio::new();
    let mut heard = |volumes| {
        studio.mixer.volumes = volumes;
        [Sound::BLAST, Sound::AMBIENCE, Sound::CLICK]
            .map(|sound| studio.take(|mixer| mixer.play(sound, None)).peak() > 1e-3)
    };
    assert_eq!(heard(Volumes { effects: 0.0, ..FULL }), [false, true, true]);
    assert_eq!(heard(Volumes { ambience: 0.0, ..FULL }), [true, false, true]);
    assert_eq!(heard(Volumes { interface: 0.0, ..FULL }), [true, true, false]);
    assert_eq!(heard(Volumes { master: 0.0, ..FULL }), [false; 3]);
}

#[test]
fn distance_and_walls_soften_a_sound() {
    let (mut studio, mut walls) = (Studio::new(), WorldBuilder::default());
    walls.add_box(Vec3::new(-5.0, -5.0, -3.0), Vec3::new(5.0, 5.0, -2.0));
    studio.mixer.listen_from(Vec3::ZERO, Aim::default(), &Arc::new(walls.build()));
    let [near, far, hidden] = [4.0, 40.0, -4.0]
        .map(|z| studio.take(|mixer| mixer.play(Sound::PAD, Some(Vec3::Z * z))).peak());
    assert!(far < 0.15 * near && hidden < 0.6 * near && far > 0.0, "{near} {far} {hidden}");
}

#[test]
fn a_modes_own_sound_is_found_by_its_name_and_one_without_a_file_is_silent() {
    let mut studio = Studio::new();
    let heard = ["rifle", "nothing"]
        .map(|name| studio.take(|mixer| mixer.play(Sound::effect(name), None)).peak() > 1e-3);
    assert_eq!(heard, [true, false]);
}
