//! All that one frame needs from the match, copied out so that the scene can be changed.

use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_game::scripts::{
    Appearance, Guard, HealthSync, Inventory, Pickup, PlayerStats, Projectile, Supply,
    WeaponSpawner,
};
use ringer_online::client::{MatchView, OwnProjectile, Soldier};
use ringer_rules::movement::Pose;
use ringer_rules::weapons::WeaponId;
use ringer_rules::{Aim, NetId, Team};

/// The players as one frame draws them.
pub struct Frame {
    /// The client's own player.
    pub me: NetId,
    pub(super) own: Option<Own>,
    pub(super) aim: Aim,
    pub(super) is_aiming: bool,
    /// The tangent of half the vertical field of view that the player has chosen.
    pub lens: f32,
    /// The picture's width over its height.
    pub aspect: f32,
    /// Everyone in the match, whether alive, dead or spectating.
    pub players: Vec<DrawnPlayer>,
    pub(super) guards: Vec<DrawnGuard>,
    pub(super) props: Vec<(NetId, Handle<Node>, Prop)>,
    pub(super) own_projectiles: Vec<OwnProjectile>,
    /// The camera's place and direction, if they are not the player's own.
    pub(super) outside: Option<(Vec3, Aim)>,
}

/// The living player.
#[derive(Clone, Copy)]
pub(super) struct Own {
    pub soldier: Soldier,
    /// Where the player's feet are drawn.
    pub feet: Vec3,
    pub team: Option<Team>,
}

/// One player in one frame.
pub struct DrawnPlayer {
    /// The player's network object.
    pub id: NetId,
    /// The root of the player's prefab, which follows their pose.
    pub node: Handle<Node>,
    /// The character that the player has chosen, or none for a spectator.
    pub character: Option<u8>,
    /// The player's team, in a mode where teams play against each other.
    pub team: Option<Team>,
    /// Where to draw the player, or none while they are dead or hidden from this client.
    pub pose: Option<Pose>,
    /// The placeholder that the prefab shows in the editor.
    pub(super) preview: Handle<Node>,
    pub(super) weapon: WeaponId,
    pub(super) has_armour: bool,
    pub(super) has_power: bool,
}

pub(super) struct DrawnGuard {
    pub id: NetId,
    pub node: Handle<Node>,
    pub pose: Option<Pose>,
    /// How damaged the guard looks, from 0 at its critical health to 1 at none.
    pub ruin: f32,
    pub is_alert: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Prop {
    Weapon(Option<WeaponId>),
    Supply { supply: Supply, is_offered: bool },
    Projectile(Option<Vec3>),
}

impl Frame {
    /// `field_of_view` is in degrees from side to side of a 16:9 picture.
    pub(crate) fn of(
        view: &MatchView,
        aim: Aim,
        is_aiming: bool,
        field_of_view: f32,
        aspect: f32,
    ) -> Self {
        let node = |id| view.objects().node_of(id).unwrap_or_default();
        // If all players are on one side, each keeps their character's own colours.
        let team = |id| view.script::<PlayerStats>(id)?.team().filter(|_| view.mode().has_teams());
        let own = view.soldier().zip(view.drawn_feet());
        let own = own.map(|(soldier, feet)| Own { soldier, feet, team: team(view.me()) });
        let player = |(id, stats): (NetId, &PlayerStats)| {
            let own = own.filter(|_| id == view.me());
            let inventory = view.script::<Inventory>(id).map(Inventory::loadout);
            let loadout = own.as_ref().map(|own| &own.soldier.loadout).or(inventory);
            DrawnPlayer {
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
                has_armour: view.script::<HealthSync>(id).is_some_and(|it| it.armour() > 0.0),
                has_power: view.script::<Inventory>(id).is_some_and(Inventory::has_power),
            }
        };
        let guard = |(id, guard): (NetId, &Guard)| DrawnGuard {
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

    pub(crate) fn seen_from(self, outside: Option<(Vec3, Aim)>, lens: f32) -> Self {
        match outside {
            None => self,
            Some(_) => Self { outside, own: None, lens, ..self },
        }
    }

    /// Every player and guard that is drawn, the client's own player included.
    pub fn poses(&self) -> impl Iterator<Item = (NetId, Pose)> {
        let players = self.players.iter().map(|player| (player.id, player.pose));
        let guards = self.guards.iter().map(|guard| (guard.id, guard.pose));
        players.chain(guards).filter_map(|(id, pose)| Some((id, pose?)))
    }

    /// Whether the camera is in the head of `player`, who is then the client's own and alive.
    pub fn is_seen_through(&self, player: NetId) -> bool {
        player == self.me && self.own.is_some()
    }

    /// Where a player or a guard is drawn, if they are.
    pub fn pose_of(&self, fighter: NetId) -> Option<Pose> {
        self.poses().find(|(id, _)| *id == fighter).map(|(_, pose)| pose)
    }
}

fn props(view: &MatchView) -> Vec<(NetId, Prop)> {
    let weapons =
        view.scripts::<WeaponSpawner>().map(|(id, spawner)| (id, Prop::Weapon(spawner.offer())));
    let supplies = view.scripts::<Pickup>().map(|(id, pickup)| {
        (id, Prop::Supply { supply: *pickup.supply, is_offered: pickup.is_offered() })
    });
    let projectiles =
        view.scripts::<Projectile>().map(|(id, shot)| (id, Prop::Projectile(view.place_of(shot))));
    weapons.chain(supplies).chain(projectiles).collect()
}
