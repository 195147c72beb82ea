//! `ringer bot new`, and the C# client.

use crate::program::Home;

#[test]
fn the_python_starter_plays_at_once_and_nothing_is_overwritten() {
    let home = Home::new();
    assert!(home.says(&["bot", "new", "--python", "my bot"])[0].contains("--bot 'my bot"));
    let typed = ["simulate", "--bot", "my bot/bot.ron", "--seconds", "2", "--bots", "1", "--json"];
    assert!(home.json(&typed)["players"][0]["fault"].is_null());

    home.write("my bot/bot.ron", "mine");
    assert!(home.complaint(&["bot", "new", "--csharp", "my bot"]).contains("is there already"));
    assert_eq!(home.read("my bot/bot.ron"), "mine");
    assert!(!home.0.path().join("my bot/Bot.cs").exists());
}

#[test]
fn the_csharp_client_declares_every_field_that_the_python_client_does() {
    let python = ringer_game::programs::PYTHON_CLIENT;
    let csharp = ringer_game::programs::csharp::CLIENT;
    let mut count = 0;
    for class in python.split("\nclass ").filter(|class| class.contains("(_Record):")) {
        let (name, body) = class.split_once("(_Record):").unwrap();
        let record = csharp.split_once(&format!("record {name}(")).expect(name).1;
        let record = record.split_once(": Received").unwrap().0.to_lowercase();
        let lines = body.lines().skip(1).take_while(|it| it.is_empty() || it.starts_with(' '));
        let fields = lines.filter_map(|line| Some(line.strip_prefix("    ")?.split_once(": ")?.0));
        for field in fields.filter(|it| it.chars().all(|it| it.is_ascii_lowercase() || it == '_')) {
            let declared = field.replace('_', "");
            let mut words = record.split(|it: char| !it.is_alphanumeric());
            assert!(words.any(|word| word == declared), "{name}.{field}");
            count += 1;
        }
    }
    assert!(count > 100);
}

/// Each runs in a network namespace of its own, so that .NET can reach nothing.
#[cfg(target_os = "linux")]
mod confinement {
    use super::*;
    use ringer_harness::output_of;
    use std::process::Command;

    fn offline(home: &Home, arguments: &[&str]) -> String {
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--net", env!("CARGO_BIN_EXE_ringer")]).args(arguments);
        command.args(["--state-dir", "state"]).env("DOTNET_CLI_TELEMETRY_OPTOUT", "1");
        output_of(command.current_dir(home.0.path())).unwrap()
    }

    #[test]
    fn the_csharp_starter_plays_confined_from_its_source_and_its_errors_are_reported() {
        let path = std::env::var_os("PATH").unwrap();
        if !std::env::split_paths(&path).any(|folder| folder.join("dotnet").is_file()) {
            return eprintln!("skipped, since there is no dotnet on the search path");
        }
        let home = Home::new();
        home.says(&["bot", "new", "--csharp", "class/ada"]);
        home.write("class/bo/Mine.cs", "Ringer.Bot.Run()");
        let typed = ["tournament", "class", "--seeds", "1", "--seconds", "5", "--out", "out"];
        let summary = offline(&home, &typed);
        assert!(summary.contains("Mine.cs(1,17): error CS1002"), "{summary}");
        assert_eq!(crate::program_entries::faults(&home, "ada"), "");
        assert!(!home.0.path().join("class/ada/obj").exists());

        let typed = ["simulate", "--bot", "class/ada/bot.ron", "--bots", "2", "--seconds", "2"];
        assert!(!offline(&home, &typed).contains("its program"));
        let code = home.read("class/ada/Bot.cs");
        home.write(
            "class/ada/Bot.cs",
            &code.replace("var wanted =", "int.Parse(\"saved\");\nvar wanted ="),
        );
        let report = offline(&home, &typed);
        assert!(
            report.contains("crashed: FormatException") && report.contains("(Bot.cs, line "),
            "{report}"
        );
    }
}
