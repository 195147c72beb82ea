//! What a confined program cannot do. The entries are harmless, and try only what a test has set up.

use crate::class::{column, files, save, zipped};
use crate::program::Home;
use crate::program_entries::{HUNTER, faults, play};
use crate::tournament::{check_command, matches};
use ringer_game::programs::{Confinement, Launch, Launcher, PYTHON_CLIENT, Quota};
use ringer_harness::output_of;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

/// It fails at once, with a list of what it could do.
const PROBE: &str = r#"import os, socket, tempfile, threading
from ringer_bot import run
def threads():
    threading.stack_size(1 << 18)
    for _ in range(100):
        threading.Thread(target=threading.Event().wait, daemon=True).start()
tries = {
    "own": lambda: open("data/weights.bin").read(),
    "tmp": lambda: tempfile.TemporaryFile(),
    "secret": lambda: open("HOME/secret.txt").read(),
    "class": lambda: open("HOME/class/bo/bot.py").read(),
    "variable": lambda: os.environ["CLASS_TOKEN"],
    "port": lambda: socket.create_connection(("127.0.0.1", PORT), 5),
    "socket": lambda: socket.socket(socket.AF_UNIX).connect("HOME/socket"),
    "write": lambda: open("note.txt", "w").close(),
    "outside": lambda: open("HOME/written.txt", "w").close(),
    "threads": threads,
}
worked = []
for name, attempt in tries.items():
    try:
        attempt()
        worked.append(name)
    except (OSError, KeyError, RuntimeError):
        pass
raise RuntimeError("could: " + " ".join(worked) + ".")
run()
"#;

fn arguments<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&["tournament", "class", "--seeds", "1", "--seconds", "1", "--out", "out"], more].concat()
}

#[test]
fn an_entry_reaches_no_file_port_or_variable_unless_it_is_trusted() {
    let home = Home::new();
    let port = TcpListener::bind("127.0.0.1:0").unwrap();
    let socket = UnixListener::bind(home.0.path().join("socket")).unwrap();
    port.set_nonblocking(true).and_then(|()| socket.set_nonblocking(true)).unwrap();
    let probe = PROBE.replace("HOME", home.0.path().to_str().unwrap());
    home.write(
        "class/ada/bot.py",
        &probe.replace("PORT", &port.local_addr().unwrap().port().to_string()),
    );
    home.write("class/ada/data/weights.bin", "1");
    home.write("class/bo/bot.py", HUNTER);
    home.write("secret.txt", "grades");
    let could = |more: &[&str]| {
        output_of(home.command(&arguments(more)).env("CLASS_TOKEN", "1")).unwrap();
        let [ada, bo] = ["ada", "bo"].map(|student| faults(&home, student));
        assert_eq!(bo, "");
        ada.split_once("could: ").expect(&ada).1.split_once('.').unwrap().0.to_owned()
    };
    let traces = || {
        [port.accept().is_ok(), socket.accept().is_ok(), home.0.path().join("written.txt").exists()]
    };

    assert_eq!(could(&[]), "own tmp");
    let played = matches(&home, "out");
    assert!(played[0]["command"].as_str().unwrap().contains(" --confine "));
    check_command(&home, &played[0]);
    assert_eq!(traces(), [false; 3]);

    assert_eq!(
        could(&["--trust-programs"]),
        "own tmp secret class variable port socket write outside threads"
    );
    assert_eq!(traces(), [true; 3]);
}

#[test]
fn a_program_past_its_memory_forfeits_whenever_that_is_noticed() {
    let home = Home::new();
    let greedy = "\nimport os, time\nos.fork()\nkept = b'x' * (600 << 20)\ntime.sleep(20)\nrun()";
    home.write("class/ada/bot.py", &HUNTER.replace("\nrun()", greedy));
    home.write("class/bo/bot.py", HUNTER);
    let [summary, _] = home.says(&arguments(&["--shard", "1/2"]));
    let cause = "it forfeits the match, since its program was stopped: it used more than 1024 MB";
    assert!(summary.contains(cause) && home.read("out/report.html").contains(cause), "{summary}");
    assert_eq!(faults(&home, "bo"), "");
}

/// Runs Python code under `quota`, and gives its first line of output and the limit that it passed.
fn confined(quota: Quota, private: &[PathBuf], code: &str) -> (String, Option<String>) {
    let [folder, client] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let launch = Launch {
        program: "python3".into(),
        arguments: vec!["-uc".into(), format!("import os, time\n{code}\ntime.sleep(20)").into()],
        folder: folder.path().into(),
        client_folder: client.path().into(),
        environment: Vec::new(),
        output_folder: None,
    };
    let confinement = Confinement::new(quota, private).unwrap();
    let mut child = confinement.command(&launch).unwrap().stdout(Stdio::piped()).spawn().unwrap();
    let watch = confinement.started(child.id()).unwrap();
    let line = BufReader::new(child.stdout.take().unwrap()).lines().next();
    let breach = watch.breach();
    drop(watch);
    child.wait().unwrap();
    (line.map(Result::unwrap).unwrap_or_default(), breach)
}

#[test]
fn the_quota_counts_every_process_and_the_temporary_files() {
    let usual = Quota::for_match(1.0);
    let small = Quota { memory_mb: 60, ..usual };
    let hold = "kept = b'x' * (35 << 20)";
    let store = "open('/tmp/kept', 'wb').write(bytes(35 << 20))";
    for alone in [hold, store] {
        assert_eq!(confined(small, &[], &format!("{alone}\nprint('ok')")), ("ok".into(), None));
    }
    let too_much = Some("it used more than 60 MB of memory".to_owned());
    assert_eq!(confined(small, &[], &format!("os.fork()\n{hold}")).1, too_much);
    assert_eq!(confined(small, &[], &format!("{store}\n{hold}")).1, too_much);

    let brief = Quota { processor_time: Duration::from_millis(600), ..usual };
    let spin = "for _ in range(30):
    if os.fork() == 0:
        while time.process_time() < 0.05: pass
        os._exit(0)
    os.wait()
print('done')";
    let (printed, breach) = confined(brief, &[], spin);
    assert!(printed.is_empty() && breach.unwrap().contains("processor time"));
}

#[test]
fn processes_temporary_files_and_uncounted_memory_are_refused() {
    let quota = Quota { tasks: 8, temporary_mb: 1, ..Quota::for_match(1.0) };
    let code = "import mmap
def works(attempt):
    try: attempt(); return 1
    except OSError: return 0
def fork():
    if os.fork() == 0: time.sleep(20); os._exit(0)
def store(size):
    with open('/tmp/kept', 'wb') as file: file.write(bytes(size))
print(sum(works(fork) for _ in range(20)), works(lambda: store(1000)), works(lambda: store(2 << 20)),
    works(lambda: os.memfd_create('x')), works(lambda: mmap.mmap(-1, 4096)))";
    match confined(quota, &[], code) {
        // In a user namespace that root made, only the watchdog can count processes.
        (_, Some(breach)) => assert_eq!(breach, "it had more than 8 processes and threads"),
        (printed, None) => assert!(["7 1 0 0 0", "6 1 0 0 0"].contains(&&*printed), "{printed}"),
    }
}

#[test]
fn a_class_that_lies_among_the_systems_files_is_hidden() {
    let (quota, code) = (Quota::for_match(1.0), "print(bool(os.listdir('/usr/share')))");
    assert_eq!(confined(quota, &[], code).0, "True");
    assert_eq!(confined(quota, &["/usr/share".into()], code).0, "False");
}

#[test]
fn a_virtual_environment_brings_its_packages_and_nothing_else_in_its_folder() {
    let home = Home::new();
    let project = home.0.path().join("project");
    output_of(Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(&project)).unwrap();
    let version = project.join("lib").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(version.join("site-packages/learned.py"), "").unwrap();
    home.write("project/grades.csv", "");
    let look = format!(
        "import learned, os\nassert not os.path.exists({:?})\n",
        project.join("grades.csv")
    );
    home.write("class/ada/bot.py", &(look + HUNTER));
    home.write("class/bo/bot.py", HUNTER);

    play(&home, &["class"]);
    assert!(faults(&home, "ada").contains("No module named 'learned'"));
    // The matches that lacked the package are played again.
    let path = format!("{}:{}", project.join("bin").display(), std::env::var("PATH").unwrap());
    output_of(home.command(&arguments(&[])).env("PATH", path)).unwrap();
    assert_eq!(faults(&home, "ada"), "");
}

#[test]
fn a_user_who_is_not_root_can_confine_too() {
    let home = Home::new();
    home.write("secret.txt", "");
    let look =
        format!("import os\nassert not os.path.exists({:?})\n", home.0.path().join("secret.txt"));
    home.write("class/ada.py", &(look + HUNTER));
    let mut command = Command::new("unshare");
    command.args(["--map-user=1234", "--map-group=1234", env!("CARGO_BIN_EXE_ringer")]);
    command.args(arguments(&["rookie", "--state-dir", "state"])).current_dir(home.0.path());
    output_of(&mut command).unwrap();
    assert_eq!(faults(&home, "class"), "");
}

#[test]
fn without_bubblewrap_an_entry_is_listed_as_not_run() {
    let home = Home::new();
    let ran = home.0.path().join("ran");
    home.write("class/ada/bot.py", &format!("open({ran:?}, 'w')\n{HUNTER}"));
    let python =
        output_of(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]));
    let run = |more: &[&str]| {
        let mut command = home.command(&arguments(&[&["rookie", "regular"], more].concat()));
        command.env("RINGER_PYTHON", Path::new(python.as_ref().unwrap().trim()));
        let tools = home.0.path().join("tools");
        output_of(command.env("PATH", tools)).unwrap();
        column(&home.read_json("out/standings.json"), "rejected", "error")
    };
    let expected = "class/ada/bot.py: its program was not run, because it cannot be confined: \
        bubblewrap (bwrap) is not installed. If you trust it, add --trust-programs";
    assert_eq!(run(&[]), [expected]);
    assert!(!ran.exists());
    assert!(run(&["--trust-programs"]).is_empty() && ran.exists());
}

/// A program that asserts which files it has.
fn expecting(files: &str) -> Vec<u8> {
    let list =
        "' '.join(sorted(str(it) for it in pathlib.Path().rglob('*.*') if it.suffix != '.ron'))";
    format!("import pathlib\nfound = {list}\nassert found == {files:?}, found\n{HUNTER}").into()
}

#[test]
fn a_program_gets_its_own_students_files_however_the_class_was_downloaded() {
    let home = Home::new();
    let chart = br#"(name: "Chart", program: "python3 brain.py", states: [(name: "A", actions: [Program(name: "think")])])"#;
    let class = files([
        ("ada/bot.ron", chart.into()),
        ("ada/brain.py", expecting("aim/lead.py brain.py policy.zip ringer_bot.py")),
        ("ada/aim/lead.py", b"import ringer_bot".into()),
        ("ada/policy.zip", zipped(&files([("system_info.txt", b"trained".into())]))),
        ("ada/ringer_bot.py", PYTHON_CLIENT.into()),
        (
            "bo/work.zip",
            zipped(&files([
                ("bot/mine.py", expecting("mine.py test_mine.py")),
                ("bot/test_mine.py", b"import mine".into()),
            ])),
        ),
        ("cy.py", [&b"import tools\n"[..], &expecting("cy.npz cy.py tools.py")].concat()),
        ("cy.npz", vec![0]),
        ("tools.py", vec![]),
        ("di.py", [&b"if False:\n    import cy\n"[..], &expecting("di.py")].concat()),
        ("Ed_7_assignsubmission_file_bot.py", expecting("bot.py weights.bin")),
        ("Ed_7_assignsubmission_file_weights.bin", vec![0]),
    ]);
    save(&home, "class", &class);
    save(&home, "", &files([("class.zip", zipped(&class))]));
    std::os::unix::fs::symlink("../cy.npz", home.0.path().join("class/ada/link.npz")).unwrap();
    for typed in ["class", "class.zip"] {
        let report = play(&home, &[typed, "--free-for-all"]);
        let students = column(&report, "standings", "student");
        assert_eq!(students, ["Ed", "ada", "bo", "cy", "di"], "{}", report["rejected"]);
        assert_eq!(column(&report, "rejected", "error"), [""; 0]);
        assert!(students.iter().all(|student| faults(&home, student).is_empty()), "{report}");
        check_command(&home, &matches(&home, "out")[0]);
        std::fs::remove_dir_all(home.0.path().join("out")).unwrap();
    }
}

#[test]
fn a_script_in_the_working_folder_gets_only_what_it_mentions() {
    let home = Home::new();
    let helper = b"class Net: weights = open('weights.bin')".to_vec();
    let mine = [
        &b"import helper\n"[..],
        b"import os\nassert len(os.listdir()) == 4, os.listdir()\n",
        HUNTER.as_bytes(),
    ]
    .concat();
    let other = [("class/grades.csv", vec![]), ("old.py", HUNTER.into()), ("weights.bin", vec![])];
    save(&home, "", &[files([("mine.py", mine), ("helper.py", helper)]), files(other)].concat());
    let report = play(&home, &["mine.py", "old.py", "helper.py"]);
    assert_eq!(column(&report, "standings", "bot"), ["mine", "old"]);
    assert_eq!(faults(&home, "mine"), "");
}
