//! Only a behaviour that the user chose may start a program.

use super::{Desk, player, thinking};
use glam::Vec3;
use ringer_bots::behaviour_of_program;
use ringer_game::content::Content;
use ringer_game::programs::Programs;
use ringer_game::simulation::{MatchReport, MatchSettings, Simulation};
use ringer_rig::yard::{DataCopy, Yard};
use ringer_rules::Tick;
use std::path::Path;

/// Whether the program left its file, with the report.
fn play(
    content: &Content,
    settings: &MatchSettings,
    mut programs: Programs,
    sign: &Path,
) -> (bool, MatchReport) {
    let mut simulation = Simulation::new(content, settings, Tick(0)).unwrap();
    let report = programs.play_with(&mut simulation, 1).unwrap();
    (std::fs::remove_file(sign).is_ok(), report)
}

fn plant(data: &DataCopy, behaviour: &str) {
    let file = data.file(behaviour);
    std::fs::write(&file, behaviour_of_program("Planted", "planted.py")).unwrap();
    let program = thinking("open('ran', 'w').write(str(p.me.reach_m))\nreturn Decision('Explore')");
    std::fs::write(file.with_file_name("planted.py"), program).unwrap();
}

#[test]
fn a_guards_program_runs_only_if_programs_are_trusted() {
    let (desk, data) = (Desk::new(), DataCopy::new());
    plant(&data, "bots/guards/drone.ron");
    let (content, sign) = (data.content(), data.file("bots/guards/ran"));
    let mut yard = Yard::open(&content);
    yard.instance("drone", Vec3::X * 15.0);
    yard.save_in(desk.0.path(), "yard");
    let settings = desk.settings(Path::new("rookie"), 1.0);

    let (ran, report) = play(&content, &settings, Programs::waiting(), &sign);
    assert!(!ran && report.guard_faults[0].contains("--trust-programs"), "{report:?}");
    let (ran, report) = play(&content, &settings, Programs::waiting().trusting(true), &sign);
    assert!(ran && report.guard_faults.is_empty(), "{report:?}");
}

#[test]
fn a_behaviour_of_the_data_folder_runs_by_path_and_a_downloaded_one_never() {
    let (desk, data) = (Desk::new(), DataCopy::new());
    plant(&data, "bots/veteran.ron");
    let (mut content, sign) = (data.content(), data.file("bots/ran"));
    let by_name = desk.settings(Path::new("veteran"), 1.0);
    let (ran, report) = play(&content, &by_name, Programs::waiting(), &sign);
    assert!(
        !ran && player(&report, "Planted").fault.as_ref().unwrap().contains("not given by path")
    );

    let listed = content.bots_with_programs();
    let titles: Vec<_> = listed.iter().map(|(title, _)| title).collect();
    assert_eq!(titles, ["planted.py (program)", "veteran.ron (program)"]);
    assert!(!content.bots_without_programs().contains(&"veteran".to_owned()));
    assert!(play(&content, &desk.settings(&listed[1].1, 1.0), Programs::waiting(), &sign).0);

    // This is how the files of a server or a replay are laid over the data.
    content.overlay("data/bots/veteran.ron", listed[1].1.clone());
    assert!(!play(&content, &by_name, Programs::waiting().trusting(true), &sign).0);
}

#[test]
fn a_caller_who_forgets_the_programs_is_told() {
    let desk = Desk::new();
    let mut simulation = desk.load(&desk.write("mine.py", &thinking("open('ran', 'w')")), 1.0);
    assert!(simulation.play_with(2).unwrap_err().to_string().contains("Programs::play_with"));
    simulation.submit(ringer_game::simulation::Input::Join(simulation.bot(0)));
    simulation.play_to_the_end();
    assert!(player(&simulation.report(), "mine").fault.as_ref().unwrap().contains("was not run"));
    assert!(!desk.file("ran").exists());
}
