//! The server's rules for shared objects: who may hold them, and which changes count.

use super::Authority;
use crate::objects::{
    AnyShared, Change, Holding, Leaving, MAX_SPAWNED, MasterClient, Refusal, Ticket,
};
use fyrox::graph::SceneGraph;
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use glam::Vec3;
use ringer_rules::{NetId, TICK_RATE, Tick};

impl Authority {
    /// Lets a person who has joined hold shared objects. The first becomes the master client.
    pub(crate) fn admit_holder(&mut self, graph: &mut Graph, player: NetId) {
        self.objects.for_each_mut::<MasterClient>(graph, |_, master| master.admit(player));
        self.pass_to_master(graph);
    }

    /// Does with the objects of a player who has left what their scripts say.
    pub(crate) fn dismiss_holder(&mut self, graph: &mut Graph, player: NetId) {
        self.objects.for_each_mut::<MasterClient>(graph, |_, master| master.dismiss(player));
        let is_theirs = |id: &NetId| self.objects.holder_of(graph, *id) == Some(player);
        let theirs: Vec<_> = self.objects.shared_ids().filter(is_theirs).collect();
        for id in theirs {
            let Some(script) = self.objects.shared_mut(graph, id) else { continue };
            match script.leaving() {
                Leaving::PassToMaster => script.set_free(true),
                Leaving::Release => script.set_free(false),
                Leaving::Despawn => self.despawn(graph, id),
            }
        }
        self.pass_to_master(graph);
    }

    /// If a new object is shared, gives it its first value and hands it to the master client.
    pub(super) fn begin_sharing(&mut self, graph: &mut Graph, id: NetId) {
        if let Some(object) = self.objects.get(id)
            && let Some(shared) = object.shared
        {
            (shared.begin)(&mut graph[object.node]);
            self.pass_to_master(graph);
        }
    }

    fn pass_to_master(&self, graph: &mut Graph) {
        let Some(master) = self.objects.master_client(graph) else { return };
        for id in self.objects.shared_ids() {
            if let Some(script) = self.objects.shared_mut(graph, id)
                && script.awaits_master()
            {
                script.grant_to(master);
            }
        }
    }

    /// Makes a change that the client of `player` has sent, if the rules allow it.
    pub(crate) fn change_shared(
        &mut self,
        scene: &mut Scene,
        player: NetId,
        change: Change,
    ) -> Result<(), Refusal> {
        let graph = &mut scene.graph;
        self.recent_spawns(graph, player)?;
        match change {
            Change::Spawn { prefab, ticket, words } => {
                self.spawn_shared(scene, player, prefab, ticket, &words)?;
            }
            Change::Write { object, grant, words } => {
                self.held_by(graph, object, player, grant)?;
                self.write_shared(graph, object, &words)?;
            }
            Change::Request { object, grant } => {
                let (script, holding) = self.shared_object(graph, object)?;
                // A request names the grant that it would end. The first to arrive begins a new
                // one, so any other that was made at the same time fails, override or not.
                if holding.grant != grant || !script.can_be_requested() {
                    return Err(Refusal::Held);
                }
                if holding.holder != Some(player) {
                    script.grant_to(player);
                }
            }
            Change::Release { object, grant } => {
                let (script, _) = self.held_by(graph, object, player, grant)?;
                script.set_free(false);
            }
            Change::Despawn { object, grant } => {
                let (_, holding) = self.held_by(graph, object, player, grant)?;
                holding.spawner.ok_or(Refusal::NotRemovable)?;
                self.despawn(graph, object);
            }
        }
        Ok(())
    }

    /// The ticks of the player's recent spawns. It fails for a player who may hold nothing.
    fn recent_spawns<'a>(
        &self,
        graph: &'a mut Graph,
        player: NetId,
    ) -> Result<&'a mut Vec<Tick>, Refusal> {
        let id = self.objects.scripts::<MasterClient>(graph).next().map(|(id, _)| id);
        let master = id.and_then(|id| self.objects.script_mut::<MasterClient>(graph, id));
        master.and_then(|master| master.spawns_of(player)).ok_or(Refusal::NotPlaying)
    }

    fn shared_object<'a>(
        &self,
        graph: &'a mut Graph,
        id: NetId,
    ) -> Result<(&'a mut dyn AnyShared, Holding), Refusal> {
        let script = self.objects.shared_mut(graph, id).ok_or(Refusal::NoSuchObject)?;
        let holding = script.holding().ok_or(Refusal::NoSuchObject)?;
        Ok((script, holding))
    }

    fn held_by<'a>(
        &self,
        graph: &'a mut Graph,
        id: NetId,
        player: NetId,
        grant: u32,
    ) -> Result<(&'a mut dyn AnyShared, Holding), Refusal> {
        let (script, holding) = self.shared_object(graph, id)?;
        if holding.holder != Some(player) || holding.grant != grant {
            return Err(Refusal::NotHolder);
        }
        Ok((script, holding))
    }

    fn write_shared(&self, graph: &mut Graph, id: NetId, words: &[i32]) -> Result<(), Refusal> {
        let object = self.objects.get(id).ok_or(Refusal::NoSuchObject)?;
        let shared = object.shared.ok_or(Refusal::NoSuchObject)?;
        let node = graph.try_get_node_mut(object.node).map_err(|_| Refusal::NoSuchObject)?;
        (shared.write)(node, words)?;
        graph.update_hierarchical_data_for_descendants(object.node);
        Ok(())
    }

    fn spawn_shared(
        &mut self,
        scene: &mut Scene,
        player: NetId,
        prefab: u16,
        ticket: Ticket,
        words: &[i32],
    ) -> Result<(), Refusal> {
        let path = self.rules.prefabs.get(usize::from(prefab));
        if !path.is_some_and(|path| self.objects.registry().lets_clients_spawn(path)) {
            return Err(Refusal::NotSpawnable);
        }
        self.objects.room_to_spawn(&scene.graph, player)?;
        let spawns = self.recent_spawns(&mut scene.graph, player)?;
        spawns.retain(|&then| self.tick.since(then) < TICK_RATE as i32);
        if spawns.len() >= MAX_SPAWNED {
            return Err(Refusal::TooMany);
        }
        spawns.push(self.tick);

        let model = self.prefabs[usize::from(prefab)].clone();
        let id = self.instantiate(scene, &model, prefab, Vec3::ZERO).ok_or(Refusal::TooMany)?;
        let graph = &mut scene.graph;
        self.write_shared(graph, id, words).inspect_err(|_| self.despawn(graph, id))?;
        let (script, _) = self.shared_object(graph, id)?;
        script.set_spawner(player, ticket);
        script.grant_to(player);
        Ok(())
    }
}
