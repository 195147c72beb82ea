//! All that one frame needs from the match, copied out so that the scene can be changed.

use crate::debugger;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_game::scripts::{
    Appearance, Flag, FlagState, Goal, Guard, HealthSync, Inventory, Objective, Pickup,
    PlayerStats, Projectile, Supply, WeaponSpawner,
};
use ringer_online::client::{MatchView, OwnProjectile, Soldier};
use ringer_rules::movement::Pose;
use ringer_rules::weapons::WeaponId;
use ringer_rules::{Aim, NetId, Team};

pub(crate) struct Frame {
    pub(super) me: NetId,
    pub(super) own: Option<Own>,
    pub(super) aim: Aim,
    pub(super) is_aiming: bool,
    /// The tangent of half the vertical field of view.
    pub(super) lens: f32,
    /// The picture's width over its height.
    pub(super) aspect: f32,
    pub(super) players: Vec<Player>,
    pub(super) guards: Vec<Sentinel>,
    pub(super) props: Vec<(NetId, Handle<Node>, Prop)>,
    pub(super) own_projectiles: Vec<OwnProjectile>,
    /// The camera's place and direction, if they are not the player's own.
    pub(super) outside: Option<(Vec3, Aim)>,
}

/// The living player.
#[derive(Clone, Copy)]
pub struct Own {
    pub soldier: Soldier,
    /// Where to draw them.
    pub feet: Vec3,
    pub team: Option<Team>,
}

pub struct Player {
    pub id: NetId,
    pub node: Handle<Node>,
    /// The stand-in that the prefab shows in the editor.
    pub preview: Handle<Node>,
    pub character: Option<u8>,
    pub team: Option<Team>,
    pub pose: Option<Pose>,
    pub weapon: WeaponId,
}

pub struct Sentinel {
    pub id: NetId,
    pub node: Handle<Node>,
    pub pose: Option<Pose>,
    /// From 0 at its critical health to 1 at none.
    pub ruin: f32,
    pub is_alert: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Prop {
    Weapon(Option<WeaponId>),
    Supply {
        supply: Supply,
        is_offered: bool,
    },
    /// No state when it is not in play.
    Flag(Team, Option<FlagState>),
    /// Not open when it is done or yet to come.
    Objective {
        goal: Goal,
        is_in_play: bool,
        is_open: bool,
        is_done: bool,
    },
    Projectile(Option<Vec3>),
}

impl Frame {
    /// `field_of_view` is in degrees from side to side of a 16:9 picture.
    pub fn of(
        view: &MatchView,
        aim: Aim,
        is_aiming: bool,
        field_of_view: f32,
        aspect: f32,
    ) -> Self {
        let node = |id| view.objects().node_of(id).unwrap_or_default();
        // Where all are on one side, each keeps their own paint.
        let team = |id| view.script::<PlayerStats>(id)?.team().filter(|_| view.mode().has_teams());
        let own = view.soldier().zip(view.drawn_feet());
        let own = own.map(|(soldier, feet)| Own { soldier, feet, team: team(view.me()) });
        let player = |(id, stats): (NetId, &PlayerStats)| {
            let own = own.filter(|_| id == view.me());
            let inventory = view.script::<Inventory>(id).map(Inventory::loadout);
            let loadout = own.as_ref().map(|own| &own.soldier.loadout).or(inventory);
            Player {
                id,
                node: node(id),
                preview: view
                    .script::<Appearance>(id)
                    .map(|look| *look.preview)
                    .unwrap_or_default(),
                character: stats.competes().then(|| stats.character()),
                team: team(id),
                pose: if id == view.me() { view.own_pose(aim) } else { view.pose_of(id) },
                weapon: loadout.map(|loadout| loadout.current).unwrap_or_default(),
            }
        };
        let guard = |(id, guard): (NetId, &Guard)| Sentinel {
            id,
            node: node(id),
            pose: view.pose_of(id),
            ruin: view.script::<HealthSync>(id).map_or(0.0, |health| {
                (1.0 - guard.health_share() / health.critical_share.max(0.01)).max(0.0)
            }),
            is_alert: guard.is_alert(),
        };
        Self {
            me: view.me(),
            own,
            aim,
            is_aiming,
            aspect,
            lens: (field_of_view.to_radians() / 2.0).tan() * 9.0 / 16.0,
            players: view.scripts().map(player).collect(),
            guards: view.scripts().map(guard).collect(),
            props: props(view).into_iter().map(|(id, prop)| (id, node(id), prop)).collect(),
            own_projectiles: view.own_projectiles().collect(),
            outside: None,
        }
    }

    pub fn seen_from(self, outside: Option<(Vec3, Aim)>) -> Self {
        match outside {
            None => self,
            Some(_) => Self { outside, own: None, lens: debugger::HALF_HEIGHT, ..self },
        }
    }

    /// Every player and guard that is drawn, the client's own player included.
    pub(super) fn poses(&self) -> impl Iterator<Item = (NetId, Pose)> {
        let players = self.players.iter().map(|player| (player.id, player.pose));
        let guards = self.guards.iter().map(|guard| (guard.id, guard.pose));
        players.chain(guards).filter_map(|(id, pose)| Some((id, pose?)))
    }

    pub(super) fn pose_of(&self, fighter: NetId) -> Option<Pose> {
        self.poses().find(|(id, _)| *id == fighter).map(|(_, pose)| pose)
    }
}

fn props(view: &MatchView) -> Vec<(NetId, Prop)> {
    let weapons =
        view.scripts::<WeaponSpawner>().map(|(id, spawner)| (id, Prop::Weapon(spawner.offer())));
    let supplies = view.scripts::<Pickup>().map(|(id, pickup)| {
        (id, Prop::Supply { supply: *pickup.supply, is_offered: pickup.is_offered() })
    });
    let flags = view
        .scripts::<Flag>()
        .map(|(id, flag)| (id, Prop::Flag(*flag.team, flag.is_in_play().then(|| flag.state()))));
    let objectives = view.scripts::<Objective>().map(|(id, objective)| {
        let (progress, is_in_play) = (objective.progress(), objective.is_in_play());
        (
            id,
            Prop::Objective {
                goal: *objective.goal,
                is_in_play,
                is_open: progress.open,
                is_done: progress.done,
            },
        )
    });
    let projectiles =
        view.scripts::<Projectile>().map(|(id, shot)| (id, Prop::Projectile(view.place_of(shot))));
    weapons.chain(supplies).chain(flags).chain(objectives).chain(projectiles).collect()
}
