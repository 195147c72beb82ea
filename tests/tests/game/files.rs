//! Arenas and tuning that differ between machines, and files that are broken.

use glam::{Vec3, vec3};
use ringer_game::content::Content;
use ringer_game::scripts::PlayerController;
use ringer_game::simulation::{MatchSettings, Simulation};
use ringer_online::server::ServerConfig;
use ringer_rig::rig::{BAD, CLEAN, Rig, config, walk};
use ringer_rig::yard::{DataCopy, Yard, shipped};
use ringer_rules::Tick;
use std::fs;
use std::path::{Path, PathBuf};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().flatten().map(|entry| entry.path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn load(content: &Content, arena: impl Into<PathBuf>) -> Result<Simulation, String> {
    let settings = MatchSettings { arena: arena.into(), ..Default::default() };
    Simulation::new(content, &settings, Tick(0)).map_err(|error| error.to_string())
}

#[test]
fn an_arena_is_downloaded_with_its_meshes_and_textures_into_the_cache_only() {
    let lacking = DataCopy::new();
    for path in ["arenas", "meshes", "materials/sky", "bots", "weapons"] {
        fs::remove_dir_all(lacking.file(path)).unwrap();
    }
    fs::write(lacking.file("materials/clay.material"), "another version").unwrap();
    let before = files_in(lacking.0.path());

    let mut rig = Rig::new(&shipped(), config(|config| config.bots = 1));
    rig.content = lacking.content();
    let guest = rig.join("Ada", BAD);
    assert_eq!(
        rig.view(guest).world().triangles(),
        rig.simulation().authority().world().triangles()
    );
    assert!(
        rig.view(guest).rules() == rig.simulation().authority().rules()
            && files_in(lacking.0.path()) == before
    );
    let cached: Vec<_> = files_in(&rig.folder.path().join("state/cache"))
        .into_iter()
        .map(|file| fs::read(file).unwrap())
        .collect();
    let is_cached = |path: &str| {
        cached.contains(&fs::read(shipped().file(&format!("data/{path}")).unwrap()).unwrap())
    };
    assert!(
        [
            "arenas/kiln.rgs",
            "meshes/cube.surface",
            "materials/sky/top.png",
            "materials/clay.material"
        ]
        .into_iter()
        .all(is_cached)
    );
    assert!(!is_cached("bots/regular.ron") && !is_cached("prefabs/player.rgs"));

    let second = rig.join("Bo", CLEAN);
    assert!(rig.client(second).statistics().traffic.bytes_received < 50_000);
}

#[test]
fn a_file_is_downloaded_and_used_though_its_meta_is_here() {
    let lacking = DataCopy::new();
    fs::remove_file(lacking.file("meshes/cube.surface")).unwrap();
    let mut rig = Rig::plain(|_| {});
    rig.content = lacking.content();
    let guest = rig.join("Ada", CLEAN);
    assert_eq!(rig.view(guest).world().triangles().len(), 12);
}

#[test]
fn a_prefab_that_makes_the_engine_panic_is_refused_by_name() {
    let data = DataCopy::new();
    let text = fs::read_to_string(data.file("prefabs/bot.rgs")).unwrap();
    for (handle, cause) in [
        ("Root[Index<u32:", "it is damaged"),
        ("Item0[Index<u32:", "it is damaged"),
        ("Parent[Index<u32:", "it is damaged"),
        ("Original[Index<u32:", "it has no PlayerStats script"),
    ] {
        let dangling = text.replace(handle, &format!("{handle}99"));
        fs::write(data.file("prefabs/bot.rgs"), dangling).unwrap();
        let fault = load(&data.content(), "kiln").err().unwrap();
        assert!(fault.ends_with(&format!("bot.rgs: {cause}")), "{fault}");
    }
}

#[test]
fn a_sound_that_makes_its_decoder_panic_is_refused_by_name() {
    const SAMPLE_RATE: std::ops::Range<usize> = 24..28;
    let data = DataCopy::new();
    let mut sound = fs::read(data.file("sounds/blaster-1.wav")).unwrap();
    sound[SAMPLE_RATE].fill(0);
    fs::write(data.file("sounds/blaster-1.wav"), sound).unwrap();
    let fault = load(&data.content(), "kiln").err().unwrap();
    assert!(fault.ends_with("blaster-1.wav: it is damaged"), "{fault}");
}

#[test]
fn an_arena_that_holds_a_player_or_a_dropped_pickup_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (prefab, cause) in
        [("player", "is a player"), ("bot", "is a player"), ("health_drop", "has `lasts_s`")]
    {
        let mut yard = Yard::open(&shipped());
        yard.instance(prefab, Vec3::ZERO);
        let fault = load(&shipped(), yard.save_in(folder.path(), prefab)).err().unwrap();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn the_servers_tuning_is_used_on_joining_and_after_a_change() {
    let tuned = DataCopy::new();
    tuned.tune_player(|controller: &mut PlayerController| controller.movement.walk_speed = 4.0);
    let mut rig = Rig::in_yard(&tuned.content(), |_| {}, |_| {});
    rig.content = shipped();
    let guest = rig.join("Ada", CLEAN);
    rig.steer(guest, walk);
    rig.run(1.0);
    assert_eq!(
        (
            rig.view(guest).soldier().unwrap().body.velocity.z,
            rig.client(guest).statistics().corrections
        ),
        (4.0, 0)
    );

    tuned.replace_in("weapons/blaster.weapon", "damage: 15", "damage: 99");
    rig.order("restart").unwrap();
    rig.run(1.0);
    assert_eq!(rig.view(guest).rules().arsenal.weapons[0].damage, 99.0);
}

#[test]
fn a_moved_spawner_and_spawn_point_are_followed() {
    let (folder, mut yard) = (tempfile::tempdir().unwrap(), Yard::bare(&shipped()));
    let place = vec3(-7.0, 2.0, 11.0);
    yard.block(place - vec3(2.0, 2.0, 2.0), place + vec3(2.0, 0.0, 2.0))
        .spawn_point(place)
        .spawner(place, &["sniper"]);
    let arena = yard.save_in(folder.path(), "an arena é");
    let mut rig = Rig::new(&shipped(), config(|config| config.arenas = vec![arena]));
    let guest = rig.join("Ada", CLEAN);
    rig.begin();
    assert!(
        rig.feet(guest).distance(place) < 0.02
            && rig.view(guest).soldier().unwrap().loadout.current.slot() == 2
    );
}

#[test]
fn a_broken_arena_is_refused_by_name() {
    let (data, folder) = (DataCopy::new(), tempfile::tempdir().unwrap());
    let fault = |arena: PathBuf| load(&data.content(), arena).err().unwrap();
    assert!(fault("klin".into()).ends_with("; did you mean `kiln`?"));
    assert!(fault(folder.path().to_owned()).contains("it is a folder"));
    assert!(
        fault(Yard::bare(&shipped()).save_in(folder.path(), "bare"))
            .contains("bare.rgs: it has no spawn point")
    );
    let floating =
        Yard::bare(&shipped()).spawn_point(Vec3::X * 99.0).save_in(folder.path(), "floating");
    assert!(fault(floating).contains("has no floor below it"));

    let whole = fs::read(data.file("arenas/kiln.rgs")).unwrap();
    for length in [0, 3, 9, 500, whole.len() / 2, whole.len() - 40] {
        fs::write(folder.path().join("cut.rgs"), &whole[..length]).unwrap();
        assert!(fault(folder.path().join("cut.rgs")).contains("cut.rgs: "), "{length}");
    }
    fs::remove_file(data.file("meshes/ramp.surface")).unwrap();
    assert!(
        fault("kiln".into()).contains("kiln.rgs: it uses a file that is not in the data folder")
    );
}

#[test]
fn a_broken_weapon_or_prefab_is_refused_by_name() {
    let data = DataCopy::new();
    let fault = || load(&data.content(), "kiln").err().unwrap();
    data.replace_in("weapons/sniper.weapon", "weapons/sniper.rgs", "weapons/snipe.rgs");
    assert!(
        fault().starts_with("cannot load the weapon \"Sniper\": ")
            && fault().ends_with("snipe.rgs: there is no such file")
    );
    data.replace_in("weapons/sniper.weapon", "damage", "damag");
    assert!(fault().contains("sniper.weapon:7:5: "), "{}", fault());
    fs::copy(
        shipped().file("data/weapons/sniper.weapon").unwrap(),
        data.file("weapons/sniper.weapon"),
    )
    .unwrap();
    fs::write(data.file("prefabs/player.rgs"), "FTAX:1;").unwrap();
    assert!(fault().contains("player.rgs"), "{}", fault());
}

#[test]
fn scenes_saved_with_windows_line_ends_and_a_mark_play_the_same() {
    let data = DataCopy::new();
    for file in files_in(data.0.path()) {
        if let Ok(text) = fs::read_to_string(&file) {
            fs::write(file, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
        }
    }
    let settings = MatchSettings { time_limit_s: Some(10.0), ..Default::default() };
    assert_eq!(
        Simulation::play_out(&data.content(), &settings, 4),
        Simulation::play_out(&shipped(), &settings, 4)
    );
}

#[test]
fn a_server_config_is_read_with_paths_beside_it_and_its_faults_placed() {
    let folder = tempfile::tempdir().unwrap();
    let arena = Yard::open(&shipped()).save_in(folder.path(), "mine");
    let read = |text: &str| {
        fs::write(folder.path().join("server.ron"), text).unwrap();
        ServerConfig::read(&folder.path().join("server.ron")).map_err(|error| error.to_string())
    };
    let config = read(
        "Server(arenas: [\"mine.rgs\", \"kiln\"], bind: \"127.0.0.1\", seed: 4, time_limit_s: 90)",
    )
    .unwrap();
    assert_eq!(
        (config.arenas, config.seed, config.time_limit_s),
        (vec![arena, "kiln".into()], Some(4), 90.0)
    );
    assert!(
        read("(\n max_players: 257)")
            .unwrap_err()
            .contains("server.ron:2:2: `max_players` is 257, but must be from 1 to 256")
    );
    let bots_of = |text| read(text).unwrap().bots;
    assert_eq!(bots_of(r#"(name: "bots", bot_files: ["rookie", "veteran"]) // bots: 0"#), 2);
    assert_eq!(bots_of(r#"(bot_files: ["rookie"], bots: 0)"#), 0);
    assert!(read("(pasword: \"x\")").unwrap_err().contains("did you mean `password`?"));
    for text in [r#"(password: "pa\ntry")"#, r#"(bot_files: ["a", "bots\tank.ron"])"#] {
        assert!(read(text).unwrap_err().contains("write `\\\\` for a backslash"), "{text}");
    }
    assert_eq!(read(r#"(password: "pa\\ntry")"#).unwrap().password, r"pa\ntry");

    let example = include_str!("../../../docs/hosting.md")
        .split("```ron")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    assert_eq!(read(example).unwrap().bots, 4);
}

#[test]
fn a_bot_is_found_by_name_however_the_accents_of_its_file_are_composed() {
    let data = DataCopy::new();
    let bots = data.content().file("data/bots").unwrap();
    fs::copy(bots.join("rookie.ron"), bots.join("zoe\u{308}.ron")).unwrap();
    let mut settings = MatchSettings::default();
    (settings.behaviours, settings.time_limit_s) = (vec!["zo\u{eb}".into()], Some(0.1));
    let report = Simulation::play_out(&data.content(), &settings, 1).unwrap();
    assert_eq!(report.players[0].name, "Rookie");
}
