//! Compiles a C# program from its source, once for each version of it.
//!
//! It calls the SDK's compiler directly. Unlike `dotnet run`, that needs no network, runs nothing
//! that a project file asks for, and is safe when several bots start from one folder.

use super::launch::{Launch, Launcher, on_search_path};
use crate::bytes::{encode, hash_of, hex};
use crate::content::read_at_most;
use ringer_rules::files::{MAX_FILE_BYTES, decode_text};
use std::collections::{BTreeMap, VecDeque};
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;

/// The text of `RingerBot.cs`, which is compiled with every C# program that has no copy of it.
pub const CLIENT: &str = include_str!("../../../bots/csharp/RingerBot.cs");
pub(super) const CLIENT_FILE: &str = "RingerBot.cs";
/// Where in a program's folder its builds are kept.
pub(super) const BUILD_FOLDER: &str = "obj";
const BUILDS: &str = "obj/ringer";
/// A script may lie in a home folder, which would take long to look through.
const MOST_ENTRIES: usize = 5_000;
const MOST_ERRORS: usize = 3;
const OLDEST_DOTNET: u32 = 8;
/// The namespaces that the SDK's projects can use without naming them.
const USINGS: &str = "global using System; global using System.Collections.Generic;
global using System.IO; global using System.Linq;
global using System.Threading; global using System.Threading.Tasks;";
const OPTIONS: &str = "-nologo -noconfig -nostdlib -target:exe -optimize -deterministic \
    -debug:embedded -nullable:annotations -warn:0 -utf8output";

/// Whether this source is that of a bot, and not only a part of one.
pub fn starts_the_client(code: &str) -> bool {
    let call = if code.contains("static Ringer.Bot") { "Run(" } else { "Bot.Run(" };
    code.lines().any(|line| line.split("//").next().is_some_and(|it| it.contains(call)))
}

/// The real path of the `dotnet` on the search path, beside which its SDK lies.
pub(super) fn find_dotnet() -> Option<PathBuf> {
    let root = std::env::var_os("DOTNET_ROOT").map(PathBuf::from);
    let in_root = root.map(|it| it.join(format!("dotnet{}", std::env::consts::EXE_SUFFIX)));
    // Windows would put a prefix before a canonical path that the compiler does not take.
    let real = |it: PathBuf| if cfg!(windows) { Some(it) } else { it.canonicalize().ok() };
    let mut found = on_search_path("dotnet").into_iter().chain(in_root).filter_map(real);
    found.find(|dotnet| dotnet.with_file_name("shared").is_dir())
}

/// What to start in place of `launch`, which is itself unless it names C# source.
///
/// The compiler runs through `launcher` too. Since that may keep `dotnet run` from writing its build,
/// such a command is then taken to name every source in the folder.
pub(super) fn compiled(launch: Launch, launcher: Option<&dyn Launcher>) -> Result<Launch, String> {
    let is_dotnet = launch.program.file_stem().is_some_and(|name| name == "dotnet");
    let (main, passed_on) = match &launch.arguments[..] {
        [first, rest @ ..] if is_dotnet && is_source(Path::new(first)) => (Some(first), rest),
        [first, rest @ ..] if is_dotnet && first == "run" && launcher.is_some() => {
            let (own, theirs) = rest.split_at(rest.iter().take_while(|it| *it != "--").count());
            (own.iter().find(|it| is_source(Path::new(it))), theirs.get(1..).unwrap_or_default())
        }
        _ => return Ok(launch),
    };
    let sdk = Sdk::find().ok_or("it needs the .NET SDK, 8 or later, which is not on the PATH")?;
    let main = main.map(|main| launch.folder.join(main));
    let sources = sources_in(&launch.folder, main.as_deref())?;
    let short = |bytes: Vec<u8>| hex(&hash_of(&bytes)[..8]);
    let name = main.as_ref().and_then(|main| main.file_name());
    let family =
        short(encode(&(name.map(|it| it.to_string_lossy()), sdk.compiler.to_string_lossy())));
    let build = Path::new(BUILDS).join(format!("{family}-{}", short(encode(&(&sources, CLIENT)))));

    let folder = launch.folder.join(BUILDS);
    let unwritable = |cause| format!("its build cannot be written to {BUILDS}: {cause}");
    fs::create_dir_all(&folder).map_err(unwritable)?;
    // Other bots of this program wait here for the first one's build.
    let lock = File::create(folder.join("lock")).map_err(unwritable)?;
    lock.lock().map_err(unwritable)?;
    let verdict = launch.folder.join(&build).join("errors.txt");
    let errors = match fs::read_to_string(&verdict) {
        Ok(errors) => errors,
        Err(_) => {
            for old in folder.read_dir().into_iter().flatten().flatten() {
                if old.file_name().to_string_lossy().starts_with(&family) {
                    let _ = fs::remove_dir_all(old.path());
                }
            }
            let compiler = sdk.prepare(&launch, &sources, &build).map_err(unwritable)?;
            let errors = run_compiler(&compiler, launcher)?;
            crate::state_dir::write_whole(&verdict, errors.as_bytes())
                .map_err(|it| it.to_string())?;
            errors
        }
    };
    if !errors.is_empty() {
        return Err(errors);
    }
    let arguments = [&[build.join("bot.dll").into()], passed_on].concat();
    Ok(Launch { program: sdk.dotnet, arguments, ..launch })
}

fn is_source(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("cs"))
}

/// The text of each source in `folder` by its path from there, without other bots and their folders.
fn sources_in(folder: &Path, main: Option<&Path>) -> Result<BTreeMap<PathBuf, String>, String> {
    let (mut sources, mut room) = (BTreeMap::new(), MOST_ENTRIES);
    let mut folders = VecDeque::from([folder.to_owned()]);
    while let Some(inner) = folders.pop_front() {
        let (mut own, mut below, mut has_another_bot) = (Vec::new(), Vec::new(), false);
        for entry in inner.read_dir().into_iter().flatten().flatten().take(room) {
            room -= 1;
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            if name.starts_with('.') || [BUILD_FOLDER, "bin"].contains(&&*name) {
                continue;
            } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                below.push(path);
            } else if is_source(&path) {
                let bytes = read_at_most(&path, MAX_FILE_BYTES as u64);
                let text = bytes.ok().and_then(|bytes| decode_text(&bytes).ok());
                let text = text.ok_or(format!("{name} is not a text of at most 1 MB"))?;
                match main.is_some_and(|main| main != path) && starts_the_client(&text) {
                    true => has_another_bot = true,
                    false => {
                        own.push((path.strip_prefix(folder).unwrap_or(&path).to_owned(), text))
                    }
                }
            }
        }
        if !has_another_bot || main.is_some_and(|main| main.starts_with(&inner)) {
            sources.extend(own);
            folders.extend(below);
        }
    }
    Ok(sources)
}

/// The compiler's first errors, which are none if it has built the program. It fails for a cause
/// that may not be the source's.
fn run_compiler(compiler: &Launch, launcher: Option<&dyn Launcher>) -> Result<String, String> {
    let mut command = launcher.map_or_else(|| Ok(compiler.command()), |it| it.command(compiler))?;
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let failed = |cause| format!("the C# compiler failed: {cause}");
    let child = command.spawn().map_err(|cause| failed(cause.to_string()))?;
    let watch = launcher.and_then(|launcher| launcher.started(child.id()));
    let output = child.wait_with_output().map_err(|cause| failed(cause.to_string()))?;
    let printed = [output.stdout, output.stderr].concat();
    let printed = String::from_utf8_lossy(&printed);
    let errors = printed.lines().filter(|line| line.contains("error CS")).take(MOST_ERRORS);
    let errors = errors.collect::<Vec<_>>().join(" | ");
    if output.status.success() || !errors.is_empty() {
        return Ok(errors.chars().take(600).collect());
    }
    let first_line = printed.lines().next().map(str::to_owned);
    let breach = watch.and_then(|watch| watch.breach());
    Err(failed(breach.or(first_line).unwrap_or(output.status.to_string())))
}

/// The newest .NET SDK that is installed.
struct Sdk {
    dotnet: PathBuf,
    compiler: PathBuf,
    /// The folder of the libraries to compile against, and their major version.
    references: PathBuf,
    version: u32,
}

impl Sdk {
    fn find() -> Option<Self> {
        let dotnet = find_dotnet()?;
        let (_, sdk) = newest_in(&dotnet.with_file_name("sdk"))?;
        let pack = dotnet.with_file_name("packs").join("Microsoft.NETCore.App.Ref");
        let (numbers, pack) = newest_in(&pack)?;
        let version = *numbers.first().filter(|&&major| major >= OLDEST_DOTNET)?;
        let references = pack.join("ref").join(format!("net{version}.0"));
        Some(Self { dotnet, compiler: sdk.join("Roslyn/bincore/csc.dll"), references, version })
    }

    /// Writes what a build needs into the folder `build`, and gives the launch of the compiler.
    fn prepare(
        &self,
        launch: &Launch,
        sources: &BTreeMap<PathBuf, String>,
        build: &Path,
    ) -> std::io::Result<Launch> {
        let output = launch.folder.join(build);
        fs::create_dir_all(&output)?;
        let settings = serde_json::json!({"runtimeOptions": {
            "framework": {"name": "Microsoft.NETCore.App", "version": format!("{}.0.0", self.version)},
            "rollForward": "Major",
            // Numbers are then written with a point in every country, as a word needs them.
            "configProperties": {"System.Globalization.Invariant": true, "System.GC.Concurrent": false},
        }});
        fs::write(output.join("bot.runtimeconfig.json"), settings.to_string())?;
        let mut added = vec![("Usings.cs", USINGS)];
        if !sources.keys().any(|source| source.ends_with(CLIENT_FILE)) {
            added.push((CLIENT_FILE, CLIENT));
        }
        let mut arguments: Vec<OsString> = vec![self.compiler.clone().into()];
        arguments.extend(OPTIONS.split_whitespace().map(OsString::from));
        arguments.push(format!("-out:{}", build.join("bot.dll").display()).into());
        arguments.push(format!("-lib:{}", self.references.display()).into());
        let names = self.references.read_dir()?.flatten().map(|file| file.file_name());
        let names = names.filter_map(|name| name.into_string().ok());
        let mut libraries: Vec<_> = names.filter(|name| name.ends_with(".dll")).collect();
        libraries.sort();
        arguments.extend(libraries.iter().map(|library| format!("-r:{library}").into()));
        for (name, text) in added {
            fs::write(output.join(name), text)?;
            arguments.push(build.join(name).into());
        }
        // With the dot before it, no file's name can be taken for an option.
        arguments.extend(sources.keys().map(|source| Path::new(".").join(source).into()));
        let mut environment = launch.environment.clone();
        environment.push(("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1".into()));
        environment.push(("DOTNET_gcServer", "0".into()));
        let (program, output_folder) = (self.dotnet.clone(), Some(output));
        Ok(Launch { program, arguments, environment, output_folder, ..launch.clone() })
    }
}

/// The folder in `folder` whose name is the highest version, with the numbers of that.
fn newest_in(folder: &Path) -> Option<(Vec<u32>, PathBuf)> {
    let versioned = folder.read_dir().ok()?.flatten().map(|entry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        (name.split(['.', '-']).map_while(|part| part.parse().ok()).collect(), entry.path())
    });
    versioned.max()
}
