//! The parts that a mode registers, in a running match.

use super::Bench;
use crate::ModeView;
use crate::hud::{Canvas, HudPart};
use crate::scene::{CameraPose, Frame, ScenePart, Stage};
use glam::Vec3;
use ringer_game::objects::Registry;
use ringer_game::simulation::{Deathmatch, TeamDeathmatch};
use ringer_online::client::MatchView;
use ringer_rules::{Aim, NetId};
use std::cell::RefCell;
use std::collections::BTreeSet;

const HIGH_UP: Vec3 = Vec3::new(0.0, 30.0, 0.0);

thread_local! {
    static CALLS: RefCell<BTreeSet<&'static str>> = RefCell::default();
}

fn note(call: &'static str) {
    CALLS.with_borrow_mut(|calls| calls.insert(call));
}

fn note_camera(stage: &mut Stage) {
    let is_inside = stage.frame.is_seen_through(stage.view().me());
    note(if is_inside { "from inside" } else { "from outside" });
}

fn calls_in_one_frame(bench: &mut Bench) -> Vec<&'static str> {
    CALLS.take();
    bench.step();
    CALLS.take().into_iter().collect()
}

struct Overhead;

impl ScenePart for Overhead {
    fn camera(&mut self, _: &MatchView, _: &Frame, _: NetId, _: f32) -> Option<CameraPose> {
        Some(CameraPose { eye: HIGH_UP, aim: Aim::from_radians(0.0, -1.0), zoom: 1.0 })
    }
}

struct Waiting;

impl HudPart for Waiting {
    fn show(&self, canvas: &Canvas) {
        assert!(!canvas.view.status().phase.is_before_play());
        note("hud");
    }

    fn show_waiting_screen(&self, _: &Canvas) -> bool {
        note("waiting");
        true
    }
}

#[test]
fn added_parts_run_in_their_own_mode_only_and_keep_the_shooters_camera() {
    let registry = Registry::standard()
        .with(ModeView::new(&Deathmatch).draw(|_| note("drawn")).animate(note_camera))
        .with(ModeView::bare(&TeamDeathmatch).draw(|_| note("teams")).scene(|_| Overhead));
    let mut bench = Bench::with(registry, 0);
    assert_eq!(calls_in_one_frame(&mut bench), ["drawn", "from inside"]);
    assert!(bench.eye().distance(bench.view().drawn_feet().unwrap()) < 2.0);
}

#[test]
fn a_part_takes_the_camera_and_a_screen_hides_the_hud_until_play_begins() {
    let view = ModeView::new(&Deathmatch).scene(|_| Overhead).animate(note_camera).hud(|| Waiting);
    let mut bench = Bench::with(Registry::standard().with(view), 0);
    assert!(CALLS.take().contains("waiting"));
    assert_eq!(calls_in_one_frame(&mut bench), ["from outside", "hud"]);
    assert_eq!(bench.eye(), HIGH_UP);
}
