//! What every player did in every tick of a replay.

use super::Replay;
use crate::content::Content;
use crate::lab::sheet::{Cell, CsvWriter, Row};
use crate::scripts::{Bot, Phase, PlayerStats, name_of};
use crate::simulation::Simulation;
use crate::{Context, Result, StateDir};
use atomic_write_file::AtomicWriteFile;
use glam::Vec3;
use ringer_bots::Me;
use ringer_rules::{Aim, Buttons, Command, NetId, TICK_SECONDS};
use std::collections::BTreeMap;
use std::path::Path;

/// Degrees from the crosshair within which an enemy counts as in view.
const VIEW_DEG: f32 = 50.0;

/// One player at the end of one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::lab) struct Sample {
    pub me: Me,
    /// The last that was run.
    pub command: Command,
    /// The enemy in view who is nearest to the crosshair.
    pub target: Option<Sighting>,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::lab) struct Sighting {
    pub enemy: NetId,
    /// Degrees of yaw and of pitch from the crosshair to their centre.
    pub yaw_deg: f32,
    pub pitch_deg: f32,
}

fn sighting(simulation: &Simulation, me: &Me, aim: Aim) -> Option<Sighting> {
    let situation = simulation.authority().situation();
    let (eye, ahead) = (me.body.eye(situation.tuning), aim.direction());
    let enemies = situation
        .figures
        .iter()
        .filter(|figure| figure.id != me.id && !me.faction.is_allied(figure.faction));
    let (_, enemy, centre) = enemies
        .map(|figure| (figure.id, figure.pose.centre(situation.tuning)))
        .map(|(enemy, centre)| (ahead.angle_between(centre - eye), enemy, centre))
        .filter(|&(angle, _, centre)| {
            angle < VIEW_DEG.to_radians() && situation.world.is_clear(eye, centre)
        })
        .min_by(|a, b| a.0.total_cmp(&b.0))?;
    let (yaw, pitch) = aim.turn_to(Aim::towards(centre - eye));
    Some(Sighting { enemy, yaw_deg: yaw.to_degrees(), pitch_deg: pitch.to_degrees() })
}

fn row(simulation: &Simulation, Sample { me, command, target }: &Sample) -> Row {
    let (objects, graph, tick) =
        (simulation.objects(), simulation.graph(), simulation.ticks_played());
    let number = |value: f32| Cell::number(f64::from(value), 3);
    let vector = |titles: [&'static str; 3], value: Vec3| {
        titles.into_iter().zip(value.to_array().map(number))
    };
    let weapon = simulation.authority().rules().arsenal.get(me.loadout.current);
    let buttons = [
        ("fire", Buttons::FIRE),
        ("alt", Buttons::ALT),
        ("jump", Buttons::JUMP),
        ("crouch", Buttons::CROUCH),
        ("sprint", Buttons::SPRINT),
    ];
    let mut row = vec![
        ("tick", Cell::count(tick)),
        ("seconds", number(tick as f32 * TICK_SECONDS)),
        ("player", Cell::count(me.id.0)),
        ("name", Cell::text(&name_of(objects, graph, me.id))),
        ("is_bot", Cell::count(Bot::drives(objects, graph, me.id))),
        ("health", number(me.health)),
    ];
    row.extend(
        vector(["x", "y", "z"], me.body.feet).chain(vector(["vx", "vy", "vz"], me.body.velocity)),
    );
    row.extend([
        ("yaw_deg", number(command.aim.yaw_radians().to_degrees())),
        ("pitch_deg", number(command.aim.pitch_radians().to_degrees())),
        ("forward", Cell::count(command.forward)),
        ("right", Cell::count(command.right)),
    ]);
    row.extend(buttons.map(|(title, button)| (title, Cell::count(command.buttons.holds(button)))));
    row.extend([
        ("weapon", Cell::text(weapon.map_or("", |weapon| &weapon.name))),
        ("kills", Cell::count(me.kills)),
        ("deaths", Cell::count(me.deaths)),
        ("target", Cell::number(target.map(|target| target.enemy.0.into()), 0)),
        ("target_yaw_deg", Cell::number(target.map(|target| target.yaw_deg.into()), 3)),
        ("target_pitch_deg", Cell::number(target.map(|target| target.pitch_deg.into()), 3)),
    ]);
    row
}

impl Replay {
    /// Plays it all, and shows `look` each competitor in each tick of play.
    pub(in crate::lab) fn trace(
        &self,
        content: &Content,
        state: &StateDir,
        mut look: impl FnMut(&Simulation, &Sample) -> Result<()>,
    ) -> Result<()> {
        let (mut commands, mut last_tick) = (BTreeMap::<NetId, Command>::new(), 0);
        let each_tick = |simulation: &Simulation| {
            let tick = simulation.ticks_played();
            let is_play = std::mem::replace(&mut last_tick, tick) < tick
                && simulation.status().phase != Phase::Lobby;
            let competes = |me: &&Me| simulation.script(me.id).is_some_and(PlayerStats::competes);
            for &me in
                simulation.authority().last_tick.selves.iter().filter(competes).filter(|_| is_play)
            {
                let command = commands.entry(me.id).or_default();
                *command =
                    simulation.authority().commands_for(me.id).last().copied().unwrap_or(*command);
                let target =
                    (me.health > 0.0).then(|| sighting(simulation, &me, command.aim)).flatten();
                look(simulation, &Sample { me, command: *command, target })?;
            }
            Ok(())
        };
        self.play(content, state, each_tick).map(drop)
    }

    /// Writes a CSV file with a row for each player in each tick of play.
    pub fn write_traces(&self, content: &Content, state: &StateDir, path: &Path) -> Result<()> {
        let cannot_write = || format!("cannot write {}", path.display());
        let mut file = AtomicWriteFile::open(path).context(cannot_write)?;
        let mut writer = CsvWriter::new(&mut file).context(cannot_write)?;
        self.trace(content, state, |simulation, sample| {
            writer.write(&row(simulation, sample)).context(cannot_write)
        })?;
        writer.finish().context(cannot_write)?;
        file.commit().context(cannot_write)
    }
}
