//! Records what the speakers play, from the null sinks of a PulseAudio server of the test's own.

use super::alsa;
use super::speakers::Speakers;
use super::tones::{self, PITCHES};
use cpal::traits::{DeviceTrait, HostTrait};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Set in the copy of the test that plays, since ALSA and PulseAudio read the environment.
const FOLDER: &str = "RINGER_TEST_SOUND_FOLDER";
/// This only ends a wait after a fault. Nothing is timed against it.
const PATIENCE: Duration = Duration::from_secs(240);
const RATE: u32 = 48_000;
const SINKS: [&str; 2] = ["speakers", "headphones"];
/// The second device is as Windows has them: it stays where it is when the default changes.
const DEVICES: &str = r#"
pcm.default { type pulse }
pcm.plugged_in { type pulse device headphones hint { show on description "Headphones" } }
"#;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn start(program: &str, arguments: &[String]) -> Running {
    let mut command = Command::new(program);
    let child = command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    Running(child.unwrap_or_else(|_| panic!("no {program}; `cargo xtask test` installs it")))
}

fn pactl(arguments: &[&str]) -> Option<String> {
    let output = Command::new("pactl").args(arguments).output().unwrap();
    output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
}

#[track_caller]
fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn sound_server(folder: &Path) -> Running {
    let options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"];
    let mut arguments = Vec::from(options.map(str::to_owned));
    // With rewinds, a sink's monitor hears sound that the sink takes back.
    arguments.extend(SINKS.map(|sink| {
        format!("--load=module-null-sink sink_name={sink} rate={RATE} format=float32le norewinds=1")
    }));
    let socket = folder.join("socket");
    arguments.push(format!("--load=module-native-protocol-unix socket={}", socket.display()));
    let server = start("pulseaudio", &arguments);
    wait_until("the sound server answers", || pactl(&["info"]).is_some());
    server
}

/// Waits for a whole second in which each side of `sink` has its own tone, exact in every sample.
/// A busy machine spoils some seconds, but a fault in the game spoils them all.
#[track_caller]
fn hear_tones_from(sink: &str) {
    let options = format!("-d {sink}.monitor --format=float32le --rate={RATE} --latency-msec=20");
    let mut recorder = start("parec", &Vec::from_iter(options.split(' ').map(str::to_owned)));
    let mut recording = recorder.0.stdout.take().unwrap();
    let (mut sides, mut bytes) = ([Vec::new(), Vec::new()], vec![0; RATE as usize / 4 * 8]);
    wait_until(&format!("the {sink} play a second with no gap"), || {
        recording.read_exact(&mut bytes).unwrap();
        for (index, &sample) in bytes.as_chunks().0.iter().enumerate() {
            sides[index % 2].push(f32::from_le_bytes(sample));
        }
        sides.iter().zip(PITCHES).all(|(side, pitch)| {
            let start = side.len().checked_sub(RATE as usize);
            start.is_some_and(|start| tones::is_pure(&side[start..], pitch, RATE))
        })
    });
}

fn streams() -> usize {
    pactl(&["list", "short", "sink-inputs"]).unwrap().lines().count()
}

fn play_while_devices_come_and_go(folder: &Path) {
    alsa::keep_quiet();
    let default = Arc::new(Mutex::new(("default", 0)));
    let asked = default.clone();
    let speakers = Speakers::following(tones::output(), move || {
        let (name, looks) = &mut *asked.lock().unwrap();
        *looks += 1;
        if *name == "default" {
            return cpal::default_host().default_output_device();
        }
        cpal::default_host().devices().unwrap().find(|device| device.id().unwrap().1 == *name)
    });
    wait_until("it has tried twice with no device", || default.lock().unwrap().1 > 2);

    let server = sound_server(folder);
    hear_tones_from("speakers");
    let engines_own = || fyrox::scene::sound::SoundEngine::new().is_ok();
    assert!(!alsa::with_devices_hidden(engines_own));

    drop(server);
    let _server = sound_server(folder);
    hear_tones_from("speakers");

    // On Linux the sound server moves the stream. Elsewhere the default device becomes another.
    for sink in ["headphones", "speakers"] {
        pactl(&["set-default-sink", sink]).unwrap();
        hear_tones_from(sink);
    }
    default.lock().unwrap().0 = "plugged_in";
    hear_tones_from("headphones");
    wait_until("the old stream is closed", || streams() == 1);
    drop(speakers);
    wait_until("the last stream is closed", || streams() == 0);
}

#[test]
fn sound_has_no_gap_keeps_its_sides_and_outlives_its_device() {
    if let Some(folder) = std::env::var_os(FOLDER) {
        return play_while_devices_come_and_go(&PathBuf::from(folder));
    }
    let folder = tempfile::tempdir().unwrap();
    let inside = |name| folder.path().join(name);
    std::fs::write(inside("alsa.conf"), DEVICES).unwrap();
    let mut copy = Command::new(std::env::current_exe().unwrap());
    // With nothing of the user's environment, it cannot reach the user's sound server.
    copy.args(["null_sink::sound_has_no_gap", "--nocapture"]).env_clear();
    copy.envs(std::env::vars_os().filter(|(name, _)| name == "PATH"));
    copy.envs([FOLDER, "HOME", "XDG_RUNTIME_DIR"].map(|name| (name, folder.path())));
    copy.env("ALSA_CONFIG_PATH", inside("alsa.conf"));
    copy.env("PULSE_SERVER", format!("unix:{}", inside("socket").display()));
    let output = copy.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{said}");
    assert_eq!(said, "no sound device works, so the game is silent until one does\n");
}
