//! What every player did in every tick of a replay.

mod happenings;
mod view;

pub use happenings::Happenings;

use crate::sheet::{Cell, CsvWriter, Row, Sheet};
use glam::Vec3;
use ringer_game::recording::{Channel, Cursor, Datum, Motion, PlayerState, Target, TickRecord};
use ringer_game::replay::Replay;
use ringer_game::{Context, Result};
use ringer_game::{FileKind, OutputFile};
use ringer_rules::{Aim, Buttons, Command, NetId, TICK_SECONDS};
use std::collections::BTreeMap;
use std::path::Path;
use view::ViewFollower;

const TRACES: FileKind = FileKind::new("traces", |text| text.starts_with("tick,seconds,player,"));

/// One player at the end of one tick.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// The number of the tick, counted from the start of play.
    pub tick: u32,
    /// The tick's place among all that the replay shows, which is what a viewer seeks by.
    pub position: u32,
    /// The player's id in the match.
    pub id: NetId,
    /// The player's name, health, weapon and tally.
    pub player: PlayerState,
    /// Where the player is, and how fast they move.
    pub motion: Motion,
    /// The last command that the server ran for the player.
    pub command: Command,
    /// Where the player looks. A spawn or a teleport turns this at once, and the aim of the
    /// commands only once the player has heard of it.
    pub aim: Aim,
    /// Whether the player has spawned or come out of a teleporter in this tick.
    pub is_placed: bool,
    /// The enemy in view who is nearest to the crosshair.
    pub target: Option<VisibleEnemy>,
    /// The player's team, states, events, damage and pickups.
    pub happenings: Happenings,
}

/// An enemy whom a player can see, and how far the player's aim is from them.
#[derive(Clone, Copy, Debug)]
pub struct VisibleEnemy {
    /// The enemy's id in the match.
    pub enemy: NetId,
    /// The sideways turn, in degrees, from the crosshair to the enemy's centre.
    pub yaw_deg: f32,
    /// The vertical turn, in degrees, from the crosshair to the enemy's centre.
    pub pitch_deg: f32,
}

impl VisibleEnemy {
    fn of(target: Target, feet: Vec3, aim: Aim, record: &TickRecord) -> Option<Self> {
        let Target { enemy, eye_height, centre_height } = target;
        let centre = record.pose_of(enemy)?.feet + Vec3::Y * centre_height;
        let (yaw, pitch) = aim.turn_to(Aim::towards(centre - (feet + Vec3::Y * eye_height)));
        Some(Self { enemy, yaw_deg: yaw.to_degrees(), pitch_deg: pitch.to_degrees() })
    }
}

fn row(sample: &Sample) -> Row {
    let &Sample { tick, id, ref player, motion, command, aim, target, ref happenings, .. } = sample;
    let number = |value: f32| Cell::number(f64::from(value), 3);
    let vector = |titles: [&'static str; 3], value: Vec3| {
        titles.into_iter().zip(value.to_array().map(number))
    };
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
        ("player", Cell::count(id.0)),
        ("name", Cell::text(&player.name)),
        ("is_bot", Cell::count(player.is_bot)),
        ("health", number(player.health)),
    ];
    row.extend(
        vector(["x", "y", "z"], motion.feet).chain(vector(["vx", "vy", "vz"], motion.velocity)),
    );
    row.extend([
        ("yaw_deg", number(aim.yaw_radians().to_degrees())),
        ("pitch_deg", number(aim.pitch_radians().to_degrees())),
        ("forward", Cell::count(command.forward)),
        ("right", Cell::count(command.right)),
    ]);
    row.extend(buttons.map(|(title, button)| (title, Cell::count(command.buttons.holds(button)))));
    row.extend([
        ("weapon", Cell::text(&player.weapon)),
        ("kills", Cell::count(player.kills)),
        ("deaths", Cell::count(player.deaths)),
        ("target", Cell::number(target.map(|target| target.enemy.0.into()), 0)),
        ("target_yaw_deg", Cell::number(target.map(|target| target.yaw_deg.into()), 3)),
        ("target_pitch_deg", Cell::number(target.map(|target| target.pitch_deg.into()), 3)),
    ]);
    row.extend(happenings.cells());
    row
}

/// Calls `visit` for each competitor in each tick of play, and stops at its first error.
pub fn trace(replay: &Replay, mut visit: impl FnMut(&Sample) -> Result<()>) -> Result<()> {
    let mut cursor = Cursor::new(replay.body()?.tape.clone());
    let mut commands = BTreeMap::<NetId, Command>::new();
    let mut earlier = BTreeMap::<NetId, PlayerState>::new();
    let mut views = BTreeMap::<NetId, ViewFollower>::new();
    while cursor.advance().context(|| replay.name().to_owned())? {
        let (states, events) = (&cursor.record.states, &cursor.record.events);
        let events_in = |channel| events.iter().filter(move |((_, it), _)| *it == channel);
        let Some(tick) = events_in(Channel::Play).find_map(|(_, tick)| tick.read()) else {
            continue;
        };
        let given = events_in(Channel::Command);
        commands.extend(given.filter_map(|((id, _), command)| Some((*id, command.read()?))));
        for (&(id, _), player) in states.iter().filter(|((_, it), _)| *it == Channel::Player) {
            let command = commands.get(&id).copied().unwrap_or_default();
            let state = |channel| states.get(&(id, channel));
            let motion: Motion = state(Channel::Motion).and_then(Datum::read).unwrap_or_default();
            let pose = cursor.record.pose_of(id);
            let (aim, is_placed) =
                views.entry(id).or_default().follow(pose, motion.velocity, command.aim);
            // The recorder chose the target by the aim of the commands.
            let target =
                state(Channel::Target).and_then(Datum::read).filter(|_| aim == command.aim);
            let locate = |it| VisibleEnemy::of(it, motion.feet, aim, &cursor.record);
            let player: PlayerState = player.read().unwrap_or_default();
            let before = earlier.insert(id, player.clone());
            let before = before.unwrap_or_else(|| PlayerState { health: 0.0, ..player.clone() });
            visit(&Sample {
                tick,
                position: cursor.position(),
                id,
                aim,
                is_placed,
                happenings: Happenings::of(id, [&before, &player], &cursor.record),
                player,
                motion,
                command,
                target: target.and_then(locate),
            })?;
        }
    }
    Ok(())
}

/// Writes a CSV file with a row for each player in each tick of play.
pub fn write_traces(replay: &Replay, path: &Path) -> Result<()> {
    let output = OutputFile::claim(path, TRACES, &[replay.name().to_owned().into()])?;
    output.check_columns(&Sheet::from_iter([row(&Sample::default())]).csv())?;
    output.write_with(|file| {
        let mut writer = output.explained(CsvWriter::new(file))?;
        trace(replay, |sample| output.explained(writer.write(&row(sample))))?;
        output.explained(writer.finish())
    })
}
