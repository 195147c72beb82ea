//! A shared script that no client logic touches, so that a test makes every change itself.

use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use fyrox::script::ScriptTrait;
use glam::Vec3;
use ringer_game::content::{Content, OVERLAY_MARK};
use ringer_game::objects::{Leaving, Registry, Shared, SharedState};
use ringer_online::client::ClientContext;
use ringer_rig::rig::{BAD, Rig};
use ringer_rig::yard::{Yard, save};
use ringer_rules::NetId;
use tempfile::TempDir;

pub const TOKEN_PREFAB: &str = "data/prefabs/token.rgs";
/// The same prefab under a path that only the server may spawn.
pub const SERVER_PREFAB: &str = "data/prefabs/server_token.rgs";
/// Where the arena's tokens start.
pub const HOME: Vec3 = Vec3::new(1.0, 2.0, 3.0);

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b6f0d2a4-57c1-4e83-a9d6-3c8e1f7b4a21")]
pub struct Token {
    overridable: bool,
    /// A place in [`LEAVING`].
    leaving: u32,
    #[reflect(hidden)]
    #[visit(skip)]
    state: SharedState<Vec3>,
}

const LEAVING: [Leaving; 3] = [Leaving::PassToMaster, Leaving::Release, Leaving::Despawn];

impl Token {
    pub fn new(overridable: bool, leaving: Leaving) -> Self {
        let leaving = LEAVING.iter().position(|it| *it == leaving).unwrap() as u32;
        Self { overridable, leaving, ..Self::default() }
    }

    pub fn overridable() -> Self {
        Self::new(true, Leaving::PassToMaster)
    }
}

impl ScriptTrait for Token {}

impl Shared for Token {
    type Value = Vec3;

    fn state(&self) -> &SharedState<Vec3> {
        &self.state
    }

    fn state_mut(&mut self) -> &mut SharedState<Vec3> {
        &mut self.state
    }

    fn initial(node: &Node) -> Vec3 {
        node.global_position().into()
    }

    fn pose(place: &Vec3, node: &mut Node) {
        node.local_transform_mut().set_position((*place).into());
    }

    fn accepts(place: &Vec3) -> bool {
        place.y != -1.0
    }

    fn allows_override(&self) -> bool {
        self.overridable
    }

    fn when_holder_leaves(&self) -> Leaving {
        LEAVING[self.leaving as usize]
    }
}

pub fn registry() -> Registry {
    Registry::standard().shared::<Token>().client_prefab(TOKEN_PREFAB).prefab(SERVER_PREFAB)
}

/// A data folder with the two prefabs, which is laid over the built-in one.
pub fn data() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(OVERLAY_MARK), "").unwrap();
    std::fs::create_dir(folder.path().join("prefabs")).unwrap();
    for path in [TOKEN_PREFAB, SERVER_PREFAB] {
        let mut prefab = Scene::new();
        prefab.set_skybox(None);
        let root = prefab.graph.get_root();
        prefab.graph[root].add_script(Token::default());
        save(&mut prefab, &folder.path().join(path.strip_prefix("data/").unwrap()));
    }
    folder
}

/// Ada and Bo on the bad link, in a yard with some tokens. Ada is the master client.
pub struct Table<const N: usize> {
    pub rig: Rig,
    pub tokens: [NetId; N],
    /// It is removed when the table is dropped.
    pub data: TempDir,
}

pub const ADA: usize = 0;
pub const BO: usize = 1;

pub fn table<const N: usize>(tokens: [Token; N]) -> Table<N> {
    let data = data();
    let content = Content::open(Some(data.path()), registry()).unwrap();
    let build = |yard: &mut Yard| {
        // Objects are numbered from the last child of a node to the first.
        for token in tokens.into_iter().rev() {
            let graph = &mut yard.scene.graph;
            let node = PivotBuilder::new(BaseBuilder::new().with_script(token)).build(graph);
            graph[node].local_transform_mut().set_position(HOME.into());
        }
    };
    let mut rig = Rig::in_yard(&content, build, |config| config.live_spectators = true);
    rig.join("Ada", BAD);
    rig.join("Bo", BAD);
    rig.run(0.5);
    let tokens = rig.tokens().try_into().unwrap();
    Table { rig, tokens, data }
}

/// A holder and a value, or nothing for a token that is gone.
pub type Seen = Option<(Option<NetId>, Vec3)>;

fn seen(token: Option<&Token>) -> Seen {
    token.map(|token| (token.state.holder(), token.state.value()))
}

pub trait Sharing {
    fn context(&mut self, guest: usize) -> ClientContext<'_>;

    /// The server's shared objects.
    fn tokens(&self) -> Vec<NetId>;

    fn on_server(&self, token: NetId) -> Seen;

    fn on_client(&self, guest: usize, token: NetId) -> Seen;

    /// Lets everything arrive, and checks that all who are connected agree with the server.
    fn agreed(&mut self, token: NetId) -> Seen;

    fn quit(&mut self, guest: usize);
}

impl Sharing for Rig {
    fn context(&mut self, guest: usize) -> ClientContext<'_> {
        self.guests[guest].headless.context().unwrap()
    }

    fn tokens(&self) -> Vec<NetId> {
        self.simulation().objects().shared_ids().collect()
    }

    fn on_server(&self, token: NetId) -> Seen {
        seen(self.simulation().script(token))
    }

    fn on_client(&self, guest: usize, token: NetId) -> Seen {
        seen(self.view(guest).script(token))
    }

    #[track_caller]
    fn agreed(&mut self, token: NetId) -> Seen {
        self.run(1.0);
        let truth = self.on_server(token);
        for guest in (0..self.guests.len()).filter(|&guest| !self.guests[guest].frozen) {
            assert_eq!(self.guests[guest].ended, None);
            assert_eq!(self.on_client(guest, token), truth, "guest {guest}");
            let view = self.view(guest);
            let drawn = view.objects().place_of(view.graph(), token);
            let is_in_place = |(drawn, (_, place)): (Vec3, (_, Vec3))| drawn.distance(place) < 1e-3;
            assert!(drawn.zip(truth).is_none_or(is_in_place), "guest {guest} draws {drawn:?}");
        }
        truth
    }

    fn quit(&mut self, guest: usize) {
        let (player, now) = (self.id(guest), self.now);
        self.client(guest).leave(now);
        // If the bad link swallows the goodbye, the guest times out.
        self.until("the guest has left", |rig| rig.simulation().objects().get(player).is_none());
        self.guests[guest].frozen = true;
    }
}
