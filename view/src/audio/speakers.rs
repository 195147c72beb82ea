//! Keeps the mix playing on the system's default device, as devices come and go.

use super::alsa;
use super::feed::Feed;
use super::latency::Latency;
use super::output::Output;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Device, DeviceId, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
    StreamError, SupportedBufferSize,
};
use fyrox::core::log::Log;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

/// The time between looks at which device is the default one.
const WATCH_INTERVAL: Duration = Duration::from_millis(250);
/// The least time between tries to open a device.
const RETRY_INTERVAL: Duration = Duration::from_secs(1);
/// `cpal` takes a size for the whole buffer on Windows, and for one half of it elsewhere.
const BUFFER_PARTS: u32 = if cfg!(windows) { 1 } else { 2 };

type Failure = Box<dyn std::error::Error>;

/// Plays until it is dropped. Devices are opened on a thread, so a slow one delays no frame.
pub(crate) struct Speakers {
    is_wanted: Arc<AtomicBool>,
    watcher: Thread,
}

impl Speakers {
    pub fn start(output: Output) -> Self {
        Self::following(output, || cpal::default_host().default_output_device())
    }

    /// Plays on whichever device `default` gives at the time.
    pub(super) fn following(
        output: Output,
        default: impl Fn() -> Option<Device> + Send + 'static,
    ) -> Self {
        let is_wanted = Arc::new(AtomicBool::new(true));
        let flag = is_wanted.clone();
        let watcher = thread::spawn(move || watch(&output, &default, &flag)).thread().clone();
        Self { is_wanted, watcher }
    }
}

impl Drop for Speakers {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
        self.watcher.unpark();
    }
}

fn watch(output: &Output, default: &dyn Fn() -> Option<Device>, is_wanted: &AtomicBool) {
    let mut has_complained = false;
    let mut latency = Latency::default();
    while is_wanted.load(Ordering::Relaxed) {
        let tried = Instant::now();
        let device = default().ok_or_else(|| "the system lists none".into());
        match device.and_then(|device| Playback::open(&device, output, latency.get())) {
            Ok(playback) => {
                while is_wanted.load(Ordering::Relaxed) && playback.is_playing_on(default()) {
                    if playback.has_run_dry() && latency.grows_after_underrun(Instant::now()) {
                        break;
                    }
                    thread::park_timeout(WATCH_INTERVAL);
                }
                playback.close();
            }
            Err(cause) => {
                if !std::mem::replace(&mut has_complained, true) {
                    Log::warn(format!("cannot open a sound device: {cause}"));
                    let notice = "no sound device works, so the game is silent until one does";
                    let _ = writeln!(std::io::stderr(), "{notice}");
                }
            }
        }
        thread::sleep(RETRY_INTERVAL.saturating_sub(tried.elapsed()));
    }
}

/// What a stream's callbacks tell the watcher.
#[derive(Default)]
struct Health {
    /// The errors since the device last asked for samples.
    errors: AtomicU32,
    has_run_dry: AtomicBool,
}

/// One stream to one device.
struct Playback {
    stream: Stream,
    device: Option<DeviceId>,
    health: Arc<Health>,
}

impl Playback {
    fn open(device: &Device, output: &Output, latency: Duration) -> Result<Self, Failure> {
        let _guard = alsa::lock();
        let usual = device.default_output_config()?;
        let mut config = usual.config();
        if let SupportedBufferSize::Range { min, max } = *usual.buffer_size() {
            let frames = (latency * config.sample_rate / BUFFER_PARTS).as_secs() as u32;
            config.buffer_size = BufferSize::Fixed(frames.max(min).min(max));
        }
        let build = match usual.sample_format() {
            SampleFormat::F32 => build::<f32>,
            SampleFormat::F64 => build::<f64>,
            SampleFormat::I32 => build::<i32>,
            SampleFormat::I24 => build::<cpal::I24>,
            SampleFormat::I16 => build::<i16>,
            SampleFormat::U16 => build::<u16>,
            SampleFormat::U8 => build::<u8>,
            other => return Err(format!("its samples are of the type {other}").into()),
        };
        let feed = Feed::new(output.clone(), config.sample_rate, config.channels)?;
        let health = Arc::default();
        let stream = build(device, &config, feed, latency, &health)?;
        stream.play()?;
        Log::info(format!("sound plays as {} with {config:?}", usual.sample_format()));
        Ok(Self { stream, device: device.id().ok(), health })
    }

    fn is_playing_on(&self, device: Option<Device>) -> bool {
        self.health.errors.load(Ordering::Relaxed) == 0
            && device.and_then(|device| device.id().ok()) == self.device
    }

    /// Whether it has since this was last asked.
    fn has_run_dry(&self) -> bool {
        self.health.has_run_dry.swap(false, Ordering::Relaxed)
    }

    /// Dropping a stream waits for its thread, which on ALSA never ends if the device was lost in
    /// the middle of a write. So another thread does the waiting.
    fn close(self) {
        let Self { stream, .. } = self;
        thread::spawn(move || drop(stream));
        // A card that takes only one stream is free again after this.
        thread::sleep(Duration::from_millis(50));
    }
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: &StreamConfig,
    mut feed: Feed,
    latency: Duration,
    health: &Arc<Health>,
) -> Result<Stream, Failure> {
    let (shared, mut last_fill) = (health.clone(), None);
    let fill = move |samples: &mut [T], _: &_| {
        shared.errors.store(0, Ordering::Relaxed);
        // Only on ALSA does `cpal` report an underrun.
        if last_fill.replace(Instant::now()).is_some_and(|then| then.elapsed() > latency) {
            shared.has_run_dry.store(true, Ordering::Relaxed);
        }
        feed.fill(samples);
    };
    let (health, watcher) = (health.clone(), thread::current());
    let note = move |error| {
        if matches!(error, StreamError::BufferUnderrun) {
            return health.has_run_dry.store(true, Ordering::Relaxed);
        }
        let earlier = health.errors.fetch_add(1, Ordering::Relaxed);
        if earlier == 1 {
            watcher.unpark();
        }
        // On ALSA a lost device is tried again at once, which would keep a core busy.
        thread::sleep(Duration::from_millis(earlier.min(100).into()));
    };
    Ok(device.build_output_stream(config, fill, note, None)?)
}
