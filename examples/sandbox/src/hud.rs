//! The line below the crosshair, which says what the two buttons would do.

use crate::crates::{Crate, crate_in_sight};
use ringer_game::objects::Shared;
use ringer_game::simulation::Mode;
use ringer_view::Action::{self, *};
use ringer_view::ModeView;
use ringer_view::egui::Color32;
use ringer_view::hud::{Canvas, HudPart};
use ringer_view::theme::{ACCENT, INK, MUTED};

const KEYS: &[(&str, &[Action])] = &[
    ("Move", &[Forward, Left, Back, Right]),
    ("Jump", &[Jump]),
    ("Pick up, take or drop a crate", &[Fire]),
    ("Spawn or remove a crate", &[Aim]),
];

pub fn view(mode: &dyn Mode) -> ModeView {
    ModeView::new(mode).keys(KEYS).hud(|| Hint)
}

struct Hint;

impl HudPart for Hint {
    fn hint(&self, canvas: &Canvas) -> Option<Vec<(String, Color32)>> {
        let view = canvas.view;
        let eye = view.own_body()?.eye(&view.rules().movement);
        let offer =
            |action, text: &str| vec![(canvas.key_for(action), ACCENT), (format!("  {text}"), INK)];
        let carrier =
            |script: &Crate| script.state().holder().filter(|_| script.state().value().is_carried);

        if let Some((_, own)) = view.scripts().find(|(_, it)| carrier(it) == Some(view.me())) {
            let mut line = offer(Fire, "Drop");
            if own.state().spawner().is_some() {
                line.push(("     ".to_owned(), INK));
                line.extend(offer(Aim, "Remove"));
            }
            return Some(line);
        }
        let Some(id) = crate_in_sight(view, eye, canvas.camera.aim()) else {
            return Some(offer(Aim, "Spawn a crate"));
        };
        let script = view.script::<Crate>(id)?;
        Some(match carrier(script).map(|player| view.name_of(player)) {
            None => offer(Fire, "Pick up"),
            Some(name) if script.allows_override() => offer(Fire, &format!("Take from {name}")),
            Some(name) => vec![(format!("{name} will not let go of this one"), MUTED)],
        })
    }

    fn start_call(&self) -> Option<&'static str> {
        Some("PLAY")
    }
}
