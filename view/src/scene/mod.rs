//! Shows a match in its scene: the camera, the models, the effects and the sounds. Nothing here
//! affects the game.
//!
//! A mode takes part through a [`ScenePart`], which is given the [`Stage`] in every frame.

mod assets;
mod camera;
mod camera_rig;
pub mod effects;
mod ended_life;
mod figures;
mod frame;
mod guards;
mod gunfire;
mod icon;
mod livery;
mod machinery;
mod nodes;
mod part;
mod players;
mod presenter;
mod projectiles;
mod props;
mod shooter;
mod supplies;

pub use camera::{Camera, CameraPose};
pub use ended_life::EndedLife;
pub use figures::{Gesture, Puppet};
pub use frame::{DrawnPlayer, Frame};
pub use livery::{Livery, STRUCK_SECONDS, team_colour};
pub use nodes::{joint_of, named, place_of, placement_of, put, resize, reveal, rotation_of};
pub use part::ScenePart;
pub use props::{MARKER_COLOUR, beacon, float_item};
pub(crate) use supplies::supply_colour;

pub(crate) use assets::{MatchAssets, appearance};
pub(crate) use icon::Icon;
pub(crate) use presenter::Presenter;

use crate::audio::{Mixer, Sound};
use effects::{Effects, Wreckage, glow_of};
use fyrox::core::pool::Handle;
use fyrox::resource::model::ModelResource;
use fyrox::scene::Scene;
use fyrox::scene::node::Node;
use glam::Vec3;
use livery::LiveryCache;
use ringer_game::Cue;
use ringer_online::client::MatchView;
use ringer_rules::NetId;

/// A client or a replay: whatever can read its match in a scene.
pub(crate) trait MatchSource {
    fn view<'a>(&'a self, scene: &'a Scene) -> Option<MatchView<'a>>;
}

/// What a [`ScenePart`] reads and changes in one frame.
pub struct Stage<'a> {
    /// The client's copy of the arena.
    pub scene: &'a mut Scene,
    /// The players as they are drawn in this frame.
    pub frame: &'a Frame,
    /// What has happened since the last frame.
    pub cues: &'a [Cue],
    /// The camera, which has been placed for this frame.
    pub camera: &'a Camera,
    /// Makes flashes, smoke and other sprites.
    pub effects: &'a mut Effects,
    /// Plays sounds.
    pub mixer: &'a mut Mixer,
    /// The player whom the camera follows, or none while a spectator flies it freely.
    pub subject: Option<NetId>,
    /// The seconds for which this scene has been shown.
    pub seconds: f64,
    /// The seconds of game time since the last frame.
    pub dt: f32,
    source: &'a dyn MatchSource,
    assets: &'a MatchAssets,
    /// The player through whose eyes a spectator sees.
    eyes_of: Option<NetId>,
    /// How far the weapon is raised, from 0 at the hip to 1 at the sights.
    aiming: f32,
    wreckage: &'a mut Wreckage,
    liveries: &'a mut LiveryCache,
    spawn_points: &'a [Vec3],
}

impl<'a> Stage<'a> {
    /// The match. It borrows the scene, so copy out what you need before you change that.
    pub fn view(&self) -> MatchView<'_> {
        self.source.view(self.scene).expect("a frame is drawn only while a match runs")
    }

    /// The model that the player prefab has for a [character](DrawnPlayer::character).
    pub fn character_model(&self, character: u8) -> Option<&'a ModelResource> {
        self.assets.appearance.character(character)
    }

    /// The angle, in radians, of something that turns `rate` times a second.
    pub fn spin(&self, rate: f32) -> f32 {
        (self.seconds * f64::from(rate)).fract() as f32 * std::f32::consts::TAU
    }

    /// A value that swings between -1 and 1, `rate` times a second.
    pub fn wave(&self, rate: f32) -> f32 {
        self.spin(rate).sin()
    }

    /// Darkens the floor below `place` for this frame, so that a height can be judged.
    pub fn drop_shadow(&mut self, place: Vec3, radius: f32) {
        let from = place + Vec3::Y * 0.2;
        let down = Vec3::NEG_Y * 6.0;
        if let Some(hit) = self.assets.world.cast(from, from + down) {
            let darkness = 0.55 * (1.0 - hit.fraction);
            self.effects.ground(from + down * hit.fraction, hit.normal, radius, darkness);
        }
    }

    /// Throws a copy of each mesh below `root` away from `origin`. The model itself stays.
    pub fn shatter(&mut self, root: Handle<Node>, origin: Vec3) {
        let graph = &mut self.scene.graph;
        graph.update_hierarchical_data_for_descendants(root);
        self.wreckage.shatter(graph, self.effects, root, origin);
    }

    /// Shows and plays the explosion of a death. The player's own is heard at full volume.
    pub fn explode(&mut self, centre: Vec3, is_own: bool) {
        self.effects.blast(centre, 1.15, glow_of([255, 170, 40]));
        self.mixer.play(Sound::DEATH, (!is_own).then_some(centre));
    }

    /// This allows for a frame's travel, since a pad throws a body as soon as it is touched.
    fn is_by_pad(&self, feet: Vec3) -> bool {
        let mut pads = self.assets.world.pads().iter();
        pads.any(|pad| pad.centre.distance(feet) < pad.radius + 0.3 + 14.0 * self.dt)
    }

    /// This tells a player who has just spawned from one who spawned out of sight and walked in.
    fn is_by_spawn(&self, feet: Vec3) -> bool {
        self.spawn_points.iter().any(|point| point.distance(feet) < 2.0)
    }
}

/// Moves `value` towards `target` by the same share each second at any frame rate. A `rate` of 1
/// covers about two thirds of the way in a second.
pub fn ease(value: &mut f32, target: f32, rate: f32, dt: f32) {
    *value = target + (*value - target) * (-rate * dt).exp();
}
