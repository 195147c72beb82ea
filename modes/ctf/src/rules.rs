//! Capture the flag: bring the enemy's flag to your own while that is at home.

use crate::bots::FlagSign;
use crate::flag::{Flag, FlagPlay};
use fyrox::scene::graph::Graph;
use ringer_bots::Sign;
use ringer_game::objects::Objects;
use ringer_game::scripts::PlayerController;
use ringer_game::simulation::{
    Contest, Field, Marker, Mode, Statistic, Table, carried_along, settled,
};
use ringer_rules::collision::World;
use ringer_rules::{NetId, PlayerName, Team};

const CAPTURE_POINTS: i32 = 5;
const RETURN_POINTS: i32 = 1;
const CAPTURES: &str = "captures";
const RETURNS: &str = "returns";
const GRABS: &str = "grabs";
const CARRIER_KILLS: &str = "carrier_kills";

/// Two teams each try to bring the other's flag to their own.
#[derive(Debug)]
pub struct CaptureTheFlag;

/// A copy of a flag's script that the rules work on for one tick, while they change the scene.
#[derive(Clone, Copy)]
struct WorkingFlag {
    id: NetId,
    team: Team,
    reach_m: f32,
    return_s: f32,
    play: FlagPlay,
}

fn flags(objects: &Objects, graph: &Graph) -> Vec<WorkingFlag> {
    let copy = |(id, flag): (NetId, &Flag)| {
        let (team, reach_m, return_s) = (*flag.team, *flag.reach_m, *flag.return_s);
        Some(WorkingFlag { id, team, reach_m, return_s, play: flag.play? })
    };
    objects.scripts::<Flag>(graph).filter_map(copy).collect()
}

impl WorkingFlag {
    fn go_home(&mut self) {
        self.play = FlagPlay::at(self.play.home);
    }

    /// Follows its carrier, falls where they died or left, rides a lift, and goes home when its time is up.
    fn travel(&mut self, field: &mut Field) {
        let (name, tick) = (self.team.name(), field.tick());
        let mut is_lost = self.play.returns.is_some_and(|due| tick.has_reached(due));
        if let Some(carrier) = self.play.carrier {
            let controller = field.script::<PlayerController>(carrier);
            // With no delay before a respawn, a carrier who died is already alive elsewhere.
            let death = field.deaths().iter().find(|death| death.victim == carrier).copied();
            let died = death.is_some();
            if let Some(body) = controller.and_then(PlayerController::body).filter(|_| !died) {
                self.play.place = body.feet;
                return;
            }
            let killer = death.and_then(|death| death.killer);
            if let Some(killer) = killer.filter(|&id| field.team_of(id) == Some(self.team)) {
                field.count(killer, CARRIER_KILLS);
            }
            let (world, tuning) = (field.world(), &field.authority.rules().movement);
            let floor = settled(self.play.place, world, tuning)
                .filter(|&feet| world.damage_rate(tuning.bounds(feet, false)) == 0.0);
            is_lost = floor.is_none();
            if let Some(place) = floor {
                let returns = Some(tick.plus_seconds(self.return_s));
                self.play = FlagPlay { place, carrier: None, returns, ..self.play };
                field.announce(&format!("The {name} flag was dropped"), Some(self.team));
            }
        } else if !self.play.is_home() {
            let (world, tuning) = (field.world(), &field.authority.rules().movement);
            let place = carried_along(self.play.place, world, tuning)
                .filter(|&feet| world.damage_rate(tuning.bounds(feet, false)) == 0.0);
            is_lost |= place.is_none();
            self.play.place = place.unwrap_or(self.play.place);
        }
        if is_lost {
            self.go_home();
            field.announce(&format!("The {name} flag is back home"), Some(self.team));
        }
    }

    /// Lets those who touch it take it, return it, or capture `other` at it.
    fn meet_players(&mut self, other: &mut WorkingFlag, field: &mut Field) {
        let (name, team) = (self.team.name(), self.team);
        for player in field.players_at(self.play.place, self.reach_m) {
            if self.play.carrier.is_some() {
                return;
            }
            let (who, defends) = (field.name_of(player), field.team_of(player) == Some(team));
            let (news, favours) = if !defends {
                self.play.carrier = Some(player);
                self.play.returns = None;
                field.count(player, GRABS);
                (format!("{who} has the {name} flag"), team.other())
            } else if !self.play.is_home() {
                self.go_home();
                field.award(player, RETURN_POINTS);
                field.count(player, RETURNS);
                field.announce(&format!("{who} returned the {name} flag"), Some(team));
                // The other players were near where the flag lay, and not where it is now.
                return;
            } else if other.play.carrier == Some(player) {
                other.go_home();
                field.award(player, CAPTURE_POINTS);
                field.count(player, CAPTURES);
                field.award_team(team, 1);
                (format!("{who} captured the {} flag", other.team.name()), team)
            } else {
                continue;
            };
            field.announce(&news, Some(favours));
        }
    }
}

impl Mode for CaptureTheFlag {
    fn name(&self) -> &'static str {
        "ctf"
    }

    fn title(&self) -> &'static str {
        "Capture the flag"
    }

    fn default_arena(&self) -> &'static str {
        "works"
    }

    fn leaves_nodes_alone(&self) -> bool {
        true
    }

    fn default_score_limit(&self) -> Option<u32> {
        Some(3)
    }

    fn default_behaviours(&self) -> &'static [&'static str] {
        &["data/bots/modes/raider.ron"]
    }

    fn teams(&self) -> &'static [Team] {
        &Team::BOTH
    }

    fn set_up(&self, objects: &Objects, graph: &mut Graph) -> Result<(), String> {
        for team in Team::BOTH {
            let theirs = objects.scripts::<Flag>(graph).filter(|(_, flag)| *flag.team == team);
            let theirs: Vec<_> = theirs.map(|(id, _)| id).collect();
            let [id] = theirs[..] else {
                let (name, count) = (team.name(), theirs.len());
                return Err(format!("capture the flag needs one {name} flag, and it has {count}"));
            };
            let home = objects.place_of(graph, id).unwrap_or_default();
            if let Some(flag) = objects.script_mut::<Flag>(graph, id) {
                flag.play = Some(FlagPlay::at(home));
            }
        }
        Ok(())
    }

    fn referee(&self, field: &mut Field) -> bool {
        let mut flags = flags(field.authority.objects(), field.graph);
        field.authority.random.shuffle(&mut flags);
        let [first, second] = &mut flags[..] else { return false };
        first.travel(field);
        second.travel(field);
        first.meet_players(second, field);
        second.meet_players(first, field);
        for WorkingFlag { id, play, .. } in flags {
            if let Some(flag) = field.script_mut::<Flag>(id) {
                flag.play = Some(play);
            }
        }
        false
    }

    fn best_score(&self, table: &Table) -> Option<i32> {
        table.best_team_score()
    }

    fn leader(&self, table: &Table) -> Option<PlayerName> {
        table.leading_team()
    }

    fn statistics(&self) -> Vec<Statistic> {
        [CAPTURES, RETURNS, GRABS, CARRIER_KILLS].map(Statistic::counted).into()
    }

    fn contest(&self) -> Contest {
        Contest { team_size: 4, ..Contest::of(300.0) }
    }

    fn markers(&self, objects: &Objects, graph: &Graph, _: &World) -> Vec<Marker> {
        let mut markers = Vec::new();
        for WorkingFlag { team, play, .. } in flags(objects, graph) {
            let marker = |place, noun, sign| {
                Marker::new(place, format!("{} {noun}", team.name())).of_team(team).with_sign(sign)
            };
            let (carrier, away) = (play.carrier, !play.is_home());
            let flag = Sign::new(FlagSign { team, carrier, away });
            if away {
                markers.push(marker(play.place, "flag", flag));
                markers.push(marker(play.home, "base", Sign::default().base_of(team)));
            } else {
                markers.push(marker(play.place, "flag", flag.base_of(team)));
            }
        }
        markers
    }
}
