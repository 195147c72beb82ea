//! Files as people type them: each reads as meant, or its fault is named at its place.

use ringer_rules::files::{Source, mended};
use ringer_rules::weapons::Weapon;

const CLEAN: &str = r#"Weapon(
    name: "Zoë's gun", // It's “mine”.
    trigger: Burst,
    spread_deg: 0.35,
    burst: (shots: 3, gap_s: 0.08),
    sounds: [
        "data/a.wav",
    ],
    tags: false,
)
"#;

fn read(text: &str) -> Result<Weapon, String> {
    Weapon::parse(&Source::new("w", text.as_bytes()).unwrap()).map_err(|error| error.0)
}

#[track_caller]
fn typed(meant: &str, slip: &str) -> Result<Weapon, String> {
    assert!(CLEAN.contains(meant));
    read(&CLEAN.replacen(meant, slip, 1))
}

#[test]
fn a_slip_that_can_mean_only_one_thing_reads_as_meant() {
    let clean = read(CLEAN);
    assert_eq!(clean.as_ref().unwrap().name, "Zoë's gun");
    assert_eq!(read(&format!("```ron\n{CLEAN}```\n")), clean);
    for (meant, slip) in [
        ("Weapon(", "# Mine (it's \"good\n## really\nWeapon("),
        ("Burst,", "Burst, # three at a time"),
        ("\"Zoë's gun\"", "“Zoë's gun”"),
        ("\"Zoë's gun\"", "„Zoë's gun“"),
        ("\"Zoë's gun\"", "«Zoë's gun»"),
        ("\"Zoë's gun\"", "“Zoë's gun\""),
        ("\"data/a.wav\"", "'data/a.wav'"),
        ("\"data/a.wav\"", "‘data/a.wav’"),
        ("trigger: ", "\u{200b}trig\u{ad}ger:\u{a0}\u{feff}"),
        ("burst: (shots: 3, gap_s: 0.08),", "burst：（shots：3，\u{3000}gap_s：0．08），"),
    ] {
        assert_eq!(typed(meant, slip), clean, "{slip}");
    }
    assert_eq!(mended("turn: −3"), "turn: -3");
}

#[test]
fn sound_ron_is_left_as_it_is() {
    let text =
        "#![enable(implicit_some)]\n(r#name: r#\"“a” # b\"#, /* # ' */ model: \"x\n```\n# y\")";
    assert_eq!(mended(text), text);
    assert_eq!(read(text).unwrap().model, "x\n```\n# y");
}

#[test]
fn any_other_slip_is_named_at_its_place() {
    let mut wrong = Vec::new();
    for (meant, slip, expected) in [
        ("0.35", "0,35", "4:17: a number has a decimal point and no comma: write `0.35`"),
        ("0.08", "0,08", "5:30: a number has a decimal point and no comma: write `0.08`"),
        (
            "3,",
            "1,000,",
            "5:20: a number has a decimal point and no comma: write `1.000`, or `1000`",
        ),
        ("0.35", "35%", "4:19: a number is written without a unit such as `%`"),
        ("0.08", "0.08s", "5:32: a number is written without a unit such as `s`"),
        ("0.08", "80 ms", "5:33: a number is written without a unit such as `ms`"),
        ("0.35", "\"0.35\"", "4:17: quotes are only for text"),
        ("0.35", "", "4:5: `spread_deg` has no value"),
        ("0.35", "0.7 * 0.5", "4:21: `*` cannot be used"),
        ("shots: 3", "shots: 2.5", "5:20: this must be a whole number"),
        ("shots: 3, gap_s: 0.08", "3, 0.08", "5:13: this value needs the name of its field"),
        ("Burst", "\"Burst\"", "3:14: quotes are only for text"),
        ("Burst,", "Burst", "3:14: a `,` is missing after this"),
        ("Burst,", "Burst,,", "3:20: this `,` is one too many"),
        ("Burst,", "Burst;", "3:19: values are separated by `,`"),
        ("Burst,", "Burst, -- three", "3:21: `-` means nothing here; a comment starts with `//`"),
        ("Burst,", "Burst, /* three", "3:21: this comment has no closing `*/`"),
        ("Burst", "Brust", "did you mean `Burst`?"),
        ("trigger:", "trigger =", "3:13: a field takes `:`"),
        ("trigger:", "trigger", "3:5: `trigger` needs a `:` after it"),
        ("spread_deg", "spread-deg", "4:5: `spread-deg` is not one of the format's words"),
        ("false", "False", "9:11: this must be `true` or `false`"),
        ("\"Zoë's gun\"", "Gun", "2:11: this must be text"),
        ("gun\"", "gun", "2:11: this text has no closing `\"`"),
        ("\"data/a.wav\"", "a\"", "7:9: this text has no opening `\"`"),
        ("a.wav\"", "a.wav”", "7:9: this text ends with a curly quote"),
        ("data/a", "data\\sounds", "7:14: between quotes, `\\s` is an escape"),
        ("data/a", "data\\tank", "7:14: between quotes, `\\t` stands for a tab; write `\\\\`"),
        ("data/a", "data\\new", "7:14: between quotes, `\\n` stands for a line break"),
        ("/a.wav", "\\", "7:14: between quotes, `\\\"` does not end the text"),
        ("[\n        \"data/a.wav\",\n    ]", "\"data/a.wav\"", "6:13: this must be a list"),
        ("(shots: 3, gap_s: 0.08)", "{shots: 3}", "5:12: fields go in `(` and `)`"),
        ("0.08)", "0.08", "5:12: this `(` is not closed"),
        ("0.08)", "0.08]", "5:34: this `]` does not match the `(` on line 5; write `)`"),
        ("0.08)", "0.08))", "5:35: this `)` is one too many"),
        ("    ],\n", "", "6:13: this `[` is not closed"),
        ("false,\n)", "false,\n", "1:7: this `(` is not closed; it needs a `)` before the end"),
        ("false,\n)", "false,\n)\nEnjoy", "11:1: this comes after the file's last closing bracket"),
    ] {
        let error = typed(meant, slip).expect_err(slip);
        if !error.contains(expected) {
            wrong.push(format!("wanted {expected}\n{error}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}
