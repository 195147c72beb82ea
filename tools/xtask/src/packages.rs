//! The system packages that Linux needs: installed on Debian and Ubuntu, and named elsewhere.

use crate::commands::{finish, output_of};
use std::process::Command;

#[derive(Clone, Copy)]
pub enum Need {
    Build,
    Window,
    /// For the test that records the game's sound.
    SoundServer,
    /// For the tests that make networks of their own.
    Namespaces,
    /// For the tests that confine programs.
    Confinement,
    /// For the tests that open the real window.
    VirtualDisplay,
    /// For checking and testing the Python package.
    Python,
}

impl Need {
    fn debian_packages(self) -> &'static [&'static str] {
        match self {
            Self::Build => &["build-essential", "pkg-config", "libasound2-dev", "libudev-dev"],
            Self::SoundServer => &["pulseaudio", "pulseaudio-utils", "libasound2-plugins"],
            Self::Namespaces => &["iproute2", "nftables", "util-linux"],
            Self::Confinement => &["bubblewrap", "util-linux"],
            Self::Python => &["python3", "python3-venv"],
            Self::Window => &[
                "libegl1",
                "libgl1",
                "libgl1-mesa-dri",
                "libglx-mesa0",
                "libxcursor1",
                "libxi6",
                "libxkbcommon-x11-0",
                "libxrandr2",
            ],
            Self::VirtualDisplay => &["xvfb", "openbox", "xdotool", "imagemagick", "weston"],
        }
    }

    /// What to tell someone on another Linux, if it seems to be missing.
    fn missing_elsewhere(self) -> Option<&'static str> {
        let on_path = |program: &str| {
            std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
                .any(|folder| folder.join(program).exists())
        };
        match self {
            Self::Build => ask("pkg-config", &["--exists", "alsa", "libudev"]).is_none()
                .then_some("a C compiler, pkg-config and the headers of ALSA and udev (alsa-lib-devel and systemd-devel on Fedora, alsa-lib and systemd-libs on Arch)"),
            Self::SoundServer => (!["pulseaudio", "pactl", "parec"].into_iter().all(on_path))
                .then_some("PulseAudio, its tools and its plugin for ALSA"),
            Self::Confinement => (!on_path("bwrap")).then_some("bubblewrap"),
            Self::Python => Some("Python 3.11 or later, with its module venv"),
            // Any desktop has these.
            Self::Window | Self::Namespaces => None,
            Self::VirtualDisplay => (!["Xvfb", "openbox", "xdotool", "import", "weston"].into_iter().all(on_path))
                .then_some("Xvfb, openbox, xdotool, ImageMagick, Weston and Mesa's software renderer"),
        }
    }
}

/// What a program prints, unless it is missing or fails.
fn ask(program: &str, arguments: &[&str]) -> Option<String> {
    output_of(Command::new(program).args(arguments)).ok()
}

pub fn ensure(needs: &[Need]) -> Result<(), String> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    if ask("apt-get", &["--version"]).is_none() {
        let missing: Vec<_> = needs.iter().filter_map(|need| need.missing_elsewhere()).collect();
        return if missing.is_empty() {
            Ok(())
        } else {
            Err(format!("please install {}", missing.join(", and ")))
        };
    }
    let is_missing = |package: &&str| {
        ask("dpkg-query", &["--show", "--showformat=${Status}", package])
            .is_none_or(|status| !status.contains("ok installed"))
    };
    let missing: Vec<_> =
        needs.iter().flat_map(|need| need.debian_packages()).copied().filter(is_missing).collect();
    if missing.is_empty() {
        return Ok(());
    }

    let names = missing.join(" ");
    eprintln!("Installing {names}");
    let apt = |arguments: &[&str]| {
        let is_root = ask("id", &["-u"]).is_some_and(|id| id.trim() == "0");
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get"]).args(arguments);
        command
    };
    // One unreachable source fails the update, and the install may still succeed.
    let _ = apt(&["update", "-qq"]).status();
    // Without `--no-remove`, PulseAudio would take the place of a desktop's PipeWire.
    let mut install = apt(&["install", "--yes", "--no-install-recommends", "--no-remove"]);
    finish(install.args(&missing))
        .map_err(|cause| format!("{cause}; these packages are missing: {names}"))
}
