//! The window on a machine with no sound card.
#![cfg(target_os = "linux")]

use crate::display::{Display, wait_until};
use crate::program::Home;

#[test]
fn a_missing_sound_card_is_said_once_and_plainly() {
    let (home, display) = (Home::new(), Display::start());
    home.write("state/settings.json", r#"{"version": 1, "graphics": "Low"}"#);
    home.write("alsa.conf", "pcm.default { type hw card Missing }");
    let mut command = home.command(&[]);
    let mut game = display.show(command.env("ALSA_CONFIG_PATH", home.0.path().join("alsa.conf")));
    wait_until("the menu shows", || display.main_button().is_some());
    game.stop().unwrap();
    let lines = std::iter::from_fn(|| game.line_after("").ok());
    let said: Vec<_> =
        lines.filter(|line| line.contains("sound") || line.contains("ALSA")).collect();
    assert_eq!(said, ["no sound device works, so the game is silent until one does"]);
}
