//! What a player sees of capture the flag: the shooter, with flags in the arena and on the HUD.

mod hud;
mod scene;

use crate::CaptureTheFlag;
use ringer_game::objects::Registry;
use ringer_view::ModeView;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        // An arena's flags have to be hidden while it is played in another mode.
        .with(ModeView::in_every_mode().scene(|_| scene::FlagModels::default()))
        .with(ModeView::new(&CaptureTheFlag).hud(|| hud::FlagHud))
}
