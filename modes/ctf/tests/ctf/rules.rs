//! Taking, dropping, returning and capturing flags.

use glam::{Vec3, vec3};
use ringer_ctf::{Flag, FlagState};
use ringer_game::check::Fault;
use ringer_game::scripts::Phase;
use ringer_game::simulation::Input;
use ringer_game::{Cue, Tone};
use ringer_rig::bout::{Bout, VOID, play_out, playing, refusal, won_by};
use ringer_rig::checker::{assert_checker_knows, assert_finds, named_root, sound_yard};
use ringer_rig::rig::{BAD, CLEAN, Rig};
use ringer_rig::yard::{Yard, shipped};
use ringer_rules::Team;

const BLUE_BASE: Vec3 = vec3(-15.0, 0.0, 0.0);
const ORANGE_BASE: Vec3 = vec3(15.0, 0.0, 0.0);
const CORNER: Vec3 = vec3(-15.0, 0.0, 15.0);

fn flag(bout: &Bout, team: Team) -> FlagState {
    bout.all::<Flag>().iter().find(|flag| *flag.team == team).unwrap().state()
}

fn flags(yard: &mut Yard) {
    yard.declare("ctf").instance("flag_blue", BLUE_BASE);
    yard.instance("flag_orange", ORANGE_BASE);
}

#[test]
fn a_flag_is_captured_only_while_the_own_is_home_and_is_dropped_and_returned() {
    let mut settings = playing("ctf");
    settings.score_limit = Some(1);
    let mut bout = Bout::of_mode(settings, 2, flags);
    bout.visit(&[ORANGE_BASE, BLUE_BASE]);
    let carried = [1, 0].map(|player| FlagState::Carried(bout.players[player]));
    assert_eq!(Team::BOTH.map(|team| flag(&bout, team)), carried);

    let fall = BLUE_BASE + Vec3::Z * 8.0;
    bout.visit(&[BLUE_BASE, fall]);
    bout.volley();
    assert!(
        matches!(flag(&bout, Team::Blue), FlagState::Dropped(place) if place.distance(fall) < 0.05)
    );
    assert_eq!(bout.outcome(), (Phase::Playing, None));
    bout.visit(&[fall]);
    assert_eq!(flag(&bout, Team::Blue), FlagState::Home);
    bout.visit(&[BLUE_BASE]);
    assert_eq!((bout.outcome(), bout.tally(0).3), (won_by("Blue"), 1 + 1 + 5));
}

#[test]
fn a_flag_goes_home_from_the_void_at_once_and_from_the_floor_in_time() {
    let mut bout = Bout::of_mode(playing("ctf"), 3, flags);
    bout.visit(&[ORANGE_BASE]);
    bout.place(&[VOID]);
    bout.wait(10);
    assert_eq!((bout.body(0), flag(&bout, Team::Orange)), (None, FlagState::Home));

    bout.visit(&[Vec3::ZERO, BLUE_BASE, Vec3::X * 5.0]);
    bout.visit(&[Vec3::ZERO, CORNER]);
    bout.simulation.submit(Input::Leave(bout.players.remove(1)));
    bout.wait(20 * 60);
    assert!(matches!(flag(&bout, Team::Blue), FlagState::Dropped(_)));
    bout.wait(1);
    assert_eq!(flag(&bout, Team::Blue), FlagState::Home);
}

#[test]
fn clients_hear_of_a_flag_each_in_their_own_tone_and_a_late_one_sees_it() {
    let mut rig = Rig::in_yard(&shipped(), flags, |config| config.mode = "ctf".to_owned());
    let (ada, bo) = (rig.join("Ada", CLEAN), rig.join("Bo", BAD));
    rig.begin();
    rig.teleport(ada, ORANGE_BASE);
    let late = rig.join("Late", BAD);
    rig.run(0.5);
    for (guest, tone) in [(ada, Tone::Good), (bo, Tone::Bad)] {
        let news = Cue::Announcement { text: "Ada has the Orange flag".to_owned(), tone };
        assert_eq!(rig.count_cues(guest, |cue| *cue == news), 1);
    }
    let view = rig.view(late);
    assert!(
        view.scripts::<Flag>().any(|(_, flag)| flag.state() == FlagState::Carried(rig.id(ada)))
    );
    let mut labels: Vec<_> = view.markers().into_iter().map(|marker| marker.label).collect();
    labels.sort();
    assert_eq!(labels, ["Blue flag", "Orange base", "Orange flag"]);
    assert_eq!([ada, bo].map(|guest| view.is_friend(rig.id(guest))), [true, false]);
}

#[test]
fn bots_capture_a_flag() {
    let report = play_out("ctf", 8, 1, |settings| settings.score_limit = Some(1));
    assert!(
        report.winner.is_some() && report.teams.iter().any(|team| team.score == 1),
        "{report:?}"
    );
}

#[test]
fn an_arena_that_is_not_fit_is_refused_with_the_reason() {
    let error = refusal("ctf", |_| {});
    assert!(error.contains("do not list the mode ctf, only: deathmatch, teams"), "{error}");
    let error = refusal("ctf", |yard| _ = yard.declare("CTF "));
    assert!(error.ends_with("needs one Blue flag, and it has 0"), "{error}");
}

#[test]
fn the_checker_reports_an_arena_without_flags() {
    let mut yard = named_root(sound_yard(&shipped()));
    assert_finds(yard.declare("ctf"), Fault::Unplayable, "Arena", "needs one Blue flag");
}

#[test]
fn a_flag_that_is_buried_or_in_mid_air_is_named_by_the_checker() {
    assert_checker_knows("flag_blue");
}

#[test]
fn a_dropped_flag_rides_a_lift() {
    let mut bout = Bout::of_mode(playing("ctf"), 3, |yard| {
        flags(yard);
        yard.instance("lift", CORNER - Vec3::Y * 0.15);
    });
    bout.visit(&[Vec3::ZERO, BLUE_BASE, Vec3::X * 5.0]);
    bout.visit(&[Vec3::ZERO, CORNER]);
    bout.simulation.submit(Input::Leave(bout.players.remove(1)));
    for (share, height) in [(1.0, 4.0), (0.0, 0.0)] {
        bout.until(|bout| bout.simulation.authority().world().share_of(0) == share);
        let FlagState::Dropped(place) = flag(&bout, Team::Blue) else { panic!("it has gone") };
        assert!(place.distance(CORNER.with_y(height)) < 0.02, "{place}");
    }
}
