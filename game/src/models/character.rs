//! Which of a rigged character's clips the game plays.

use super::names::{is_number, words_of};
use fyrox::core::pool::Handle;
use fyrox::core::variable::InheritableVariable;
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::graph::SceneGraph;
use fyrox::resource::model::ModelResource;
use fyrox::scene::animation::{Animation, AnimationPlayer};
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::script::ScriptTrait;

/// The name of a clip. An empty one leaves the choice to the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Reflect, Visit)]
pub struct ClipName(#[reflect(hidden)] pub String);

/// How a rigged model is drawn when a player has chosen it. The root of such a model has this script.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6d2c71-95ab-4e18-b0c4-7d1e8a5f2c30")]
#[visit(optional)]
pub struct Character {
    /// The height to which the model is scaled, in metres. With 0 it keeps its own size.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub height_m: InheritableVariable<f32>,
    /// The clip for standing still.
    pub idle: InheritableVariable<ClipName>,
    /// The clip for running. It is played backwards for a player who backs away.
    pub run: InheritableVariable<ClipName>,
    /// The clip for being in the air.
    pub jump: InheritableVariable<ClipName>,
    /// The clip from which the body above the waist takes its pose while it holds a weapon.
    pub aim: InheritableVariable<ClipName>,
    /// The clip for dying.
    pub death: InheritableVariable<ClipName>,
    /// Other files with clips for the same skeleton. A file's only clip is named after the file.
    pub clips_from: InheritableVariable<Vec<Option<ModelResource>>>,
}

impl Default for Character {
    fn default() -> Self {
        let (idle, run, jump, aim, death, clips_from) = Default::default();
        Self { height_m: 1.8.into(), idle, run, jump, aim, death, clips_from }
    }
}

impl ScriptTrait for Character {}

/// What the game uses a clip for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Standing still.
    Idle,
    /// Running.
    Run,
    /// Being in the air.
    Jump,
    /// Holding a weapon.
    Aim,
    /// Dying.
    Death,
}

/// Words that say nothing of what a clip shows.
const FILLERS: &str =
    "a anim animation armature action base character com forward fwd layer loop mixamo neutral rig";
/// Words for another posture or direction, which rule out a clip for any role but death.
const VARIANTS: &str = "back backward backwards bwd left right strafe turn crouch crouched crouching \
    prone sit sitting lie swim swimming death die dying dead hit land landing up down spell spellcast";

impl Role {
    /// All of them, in the order of the script's fields.
    pub const ALL: [Self; 5] = [Self::Idle, Self::Run, Self::Jump, Self::Aim, Self::Death];

    /// The name of its field in [`Character`].
    pub fn field(self) -> &'static str {
        ["idle", "run", "jump", "aim", "death"][self as usize]
    }

    /// The phrases by which tools name its clips, the best first, and the words that rule one out.
    fn usual_names(self) -> (&'static str, &'static str) {
        match self {
            Self::Idle => ("idle,idling,stand,standing,breathing", "jump fall falling run walk"),
            Self::Run => {
                ("run,running,jog,jogging,sprint,sprinting,walk,walking", "jump stop slide")
            }
            Self::Jump => (
                "jump idle,jump loop,falling idle,fall loop,air,airborne,jump,jumping,fall,falling",
                "",
            ),
            Self::Aim => (
                "aiming,aim,gun pointing,holding both,rifle idle,gun idle,pistol idle,shooting,shoot,firing,fire",
                "run running walk walking jump reload bow magic",
            ),
            Self::Death => ("death,die,dying,dead,defeat", ""),
        }
    }

    /// How badly a clip's name suits this role; none if it does not suit at all.
    fn misfit(self, name: &str) -> Option<usize> {
        let words = words_of(name);
        let has = |word: &str| words.iter().any(|it| it == word);
        let (phrases, unfit) = self.usual_names();
        let variants = VARIANTS.split(' ').filter(|_| self != Self::Death);
        if variants.chain(unfit.split(' ')).any(has) {
            return None;
        }
        let rank = phrases.split(',').position(|phrase| phrase.split(' ').all(has))?;
        let is_filler = |word: &str| is_number(word) || FILLERS.split(' ').any(|it| it == word);
        let length = words.iter().filter(|word| !is_filler(word)).count();
        let suits_hands = self != Self::Aim || ["2", "two", "both", "rifle"].into_iter().any(has);
        Some(rank * 10 + length + 2 * usize::from(!suits_hands))
    }

    /// The place of the name that suits this role best, if any suits it.
    pub fn usual_among<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Option<usize> {
        let names = names.into_iter().enumerate();
        Some(names.filter_map(|(index, name)| Some((self.misfit(name)?, index))).min()?.1)
    }
}

/// A clip that a character can play.
#[derive(Clone, Debug)]
pub struct Clip {
    /// The name by which it is chosen.
    pub name: String,
    /// The file whose nodes it moves, unless those are the character's own.
    pub source: Option<ModelResource>,
    /// Its tracks.
    pub animation: Animation,
}

fn animations_below(graph: &Graph, root: Handle<Node>) -> impl Iterator<Item = &Animation> {
    let players = graph.traverse_iter(root).filter_map(|(_, node)| node.cast::<AnimationPlayer>());
    players.flat_map(|player| player.animations().iter())
}

impl Character {
    /// The clips below `root`, followed by those of the other files.
    pub fn clips(&self, graph: &Graph, root: Handle<Node>) -> Vec<Clip> {
        let clip = |name: &str, source: Option<&ModelResource>, animation: &Animation| Clip {
            name: name.to_owned(),
            source: source.cloned(),
            animation: animation.clone(),
        };
        let mut clips: Vec<_> =
            animations_below(graph, root).map(|it| clip(it.name(), None, it)).collect();
        for file in self.clips_from.iter().flatten() {
            let model = file.data_ref();
            let Some(model) = model.as_loaded_ref() else { continue };
            let graph = &model.get_scene().graph;
            let animations = animations_below(graph, graph.get_root());
            let animations: Vec<_> = animations.filter(|it| it.length() > 0.0).collect();
            let file_name = graph[graph.get_root()].name();
            let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
            for animation in &animations {
                let name = if animations.len() == 1 { stem } else { animation.name() };
                clips.push(clip(name, Some(file), animation));
            }
        }
        clips
    }

    /// The clip that is set for a role, or else the one whose name suits it best.
    pub fn clip_for<'a>(&self, role: Role, clips: &'a [Clip]) -> Option<&'a Clip> {
        let set = [&self.idle, &self.run, &self.jump, &self.aim, &self.death][role as usize];
        let named = clips.iter().find(|clip| !set.0.is_empty() && clip.name == set.0);
        named.or_else(|| clips.get(role.usual_among(clips.iter().map(|clip| &*clip.name))?))
    }
}
