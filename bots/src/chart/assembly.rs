//! Makes one behaviour of a file and the files that it includes, with a number for each `$name`.
//!
//! The outlines are joined as the behaviours are, so every later finding points into the right file.

use super::check::MAX_STATES;
use super::findings::{Findings, Outline};
use super::parameters::{Call, check_declarations};
use crate::Vocabulary;
use crate::language::{
    Action, Behaviour, Condition, NamedParameter, State, Transition, Values, references_in,
};
use ringer_rules::files::{
    FileError, Included, MAX_FILE_BYTES, Source, included_path, normal_name,
};
use std::collections::BTreeMap;

/// The longest chain of files of which each includes the next.
const MAX_FILE_DEPTH: usize = 8;
/// States may be nested this deep, which is a little more than one file can hold.
const MAX_STATE_DEPTH: usize = 80;
/// Bytes in the name of an including state, which every included name starts with.
const MAX_PREFIX_BYTES: usize = 64;

/// What the assembled behaviour no longer says.
#[derive(Debug, Default)]
pub(super) struct Origins {
    pub parameters: Values,
    /// The path that each including state gives, by the state's name.
    pub files: BTreeMap<String, String>,
}

pub(super) struct Assembly<'a> {
    pub behaviour: Behaviour,
    pub outline: Outline<'a>,
    pub origins: Origins,
}

impl<'a> Assembly<'a> {
    pub fn of(
        source: &'a Source,
        vocabulary: &Vocabulary,
        findings: &mut Findings,
    ) -> Result<Self, FileError> {
        let mut assembler =
            Assembler { source, vocabulary, findings, open: Vec::new(), states: 0, bytes: 0 };
        assembler.file(source, Outline::of(source), None, 0)
    }

    /// Puts `state/` before the name of every state, variable, timer and parameter, so that two uses
    /// of one file share none of them.
    fn prefix(&mut self, state: &str) {
        let named = |name: &mut String| {
            if !name.is_empty() {
                *name = format!("{state}/{name}");
            }
        };
        // A timer's name becomes part of an event's, which a space would end.
        let word = state.replace(char::is_whitespace, "_");
        let timed = |name: &mut String| *name = format!("{word}/{name}");
        let pattern = |pattern: &str| match pattern.strip_prefix("timer.") {
            None | Some("" | "*") => pattern.to_owned(),
            Some(name) => format!("timer.{word}/{name}"),
        };
        let behaviour = &mut self.behaviour;
        named(&mut behaviour.initial);
        behaviour.visit_mut(|state: &mut State| {
            named(&mut state.name);
            named(&mut state.initial);
        });
        behaviour.visit_mut(|transition: &mut Transition| {
            named(&mut transition.to);
            transition.on =
                transition.on.split_whitespace().map(pattern).collect::<Vec<_>>().join(" ");
        });
        behaviour.variables.iter_mut().for_each(|variable| named(&mut variable.name));
        behaviour.visit_variable_uses(named);
        behaviour.visit_mut(|action: &mut Action| {
            if let Action::StartTimer { name, .. } = action {
                timed(name);
            }
        });
        behaviour.visit_mut(|condition: &mut Condition| {
            if let Condition::TimerRunning { name } = condition {
                timed(name);
            }
        });
        prefix_keys(&mut self.origins.parameters, state);
        prefix_keys(&mut self.origins.files, state);
    }
}

fn prefix_keys<T>(map: &mut BTreeMap<String, T>, state: &str) {
    let prefixed = |(name, value)| (format!("{state}/{name}"), value);
    *map = std::mem::take(map).into_iter().map(prefixed).collect();
}

struct Assembler<'a, 'v, 'f, 's> {
    /// The outermost file.
    source: &'a Source,
    vocabulary: &'v Vocabulary,
    findings: &'f mut Findings<'s>,
    /// The paths of the included files that are being read, the outermost first.
    open: Vec<&'a str>,
    /// The states and the text that have been included so far, counted once for each use.
    states: usize,
    bytes: usize,
}

impl<'a> Assembler<'a, '_, '_, '_> {
    /// Reads one file, whose outermost states lie `depth` states deep.
    fn file(
        &mut self,
        source: &'a Source,
        mut outline: Outline<'a>,
        call: Option<Call>,
        depth: usize,
    ) -> Result<Assembly<'a>, FileError> {
        let draft = self.vocabulary.read_draft(source)?;
        let used = references_in(source)?.into_iter().map(|(_, name)| name).collect();
        check_declarations(&draft, &used, &outline, self.findings);
        let values = match &call {
            Some(call) => call.values(&draft, self.source, self.findings),
            None => draft.parameter_values(),
        };
        self.findings.refuse_on_error()?;
        let mut behaviour = self.vocabulary.resolve(source, draft, &values)?;
        behaviour.normalise_names();
        if let Some(call) = &call {
            self.states += behaviour.all_states().len();
            self.check_size(&behaviour.states, call.at.field("include"), depth)?;
        }

        let mut parts = Vec::new();
        let (states, places) = (&mut behaviour.states, outline.items_mut("states"));
        self.expand(states, places, &behaviour.parameters, depth, &mut parts)?;
        let mut origins = Origins { parameters: values, files: BTreeMap::new() };
        for mut part in parts {
            behaviour.variables.append(&mut part.behaviour.variables);
            outline.items_mut("variables").append(part.outline.items_mut("variables"));
            origins.parameters.append(&mut part.origins.parameters);
            origins.files.append(&mut part.origins.files);
        }
        Ok(Assembly { behaviour, outline, origins })
    }

    /// Fills each state that includes a file, and adds what is left of that file to `parts`.
    fn expand(
        &mut self,
        states: &mut [State],
        places: &mut [Outline<'a>],
        outer: &[NamedParameter],
        depth: usize,
        parts: &mut Vec<Assembly<'a>>,
    ) -> Result<(), FileError> {
        for (state, at) in states.iter_mut().zip(places) {
            if state.include.is_empty() {
                if !state.with.is_empty() {
                    let cause =
                        "`with` gives values to an included file, but there is no `include`";
                    self.findings.error(at.field("with"), cause);
                }
                if !state.states.is_empty() {
                    self.expand(
                        &mut state.states,
                        at.items_mut("states"),
                        outer,
                        depth + 1,
                        parts,
                    )?;
                }
                continue;
            }
            let (path, source, offset) = match self.find(state, at) {
                Ok(found) => found,
                Err(cause) => return self.refuse(at.field("include"), cause),
            };
            let call = Call { arguments: &state.with, at, outer };
            self.open.push(path);
            let outline = Outline::of_included(source, offset);
            let mut part = self.file(source, outline, Some(call), depth + 1)?;
            self.open.pop();

            part.prefix(&state.name);
            part.origins.files.insert(state.name.clone(), std::mem::take(&mut state.include));
            state.with.clear();
            state.states = std::mem::take(&mut part.behaviour.states);
            at.take_field("states", &mut part.outline);
            if state.initial.is_empty() {
                state.initial = std::mem::take(&mut part.behaviour.initial);
                at.take_field("initial", &mut part.outline);
            }
            parts.push(part);
        }
        Ok(())
    }

    /// The path, the text and the offset of the file that `state` includes.
    fn find(
        &mut self,
        state: &State,
        at: &Outline,
    ) -> Result<(&'a str, &'a Source, usize), String> {
        // A file's name must be spelled as it is on disk, and the state has its normal spelling.
        let written = ron::from_str(at.field("include").text(self.source));
        let written: String = written.unwrap_or_else(|_| normal_name(&state.include));
        let cannot = |cause: &str| format!("cannot include `{written}`: {cause}");
        if !state.states.is_empty() {
            return Err(cannot("this state has `states` of its own"));
        } else if state.name.len() > MAX_PREFIX_BYTES {
            return Err(cannot(&format!(
                "this state's name has more than {MAX_PREFIX_BYTES} bytes"
            )));
        }
        let includer = self.open.last().copied().unwrap_or_default();
        let path = included_path(includer, &written).map_err(|cause| cannot(&cause))?;
        if let Some(first) = self.open.iter().position(|open| *open == path) {
            let cycle = self.open[first..].join("` includes `");
            return Err(cannot(&format!("`{cycle}` includes `{path}`, which would never end")));
        } else if self.open.len() == MAX_FILE_DEPTH {
            return Err(cannot(&format!("files are included more than {MAX_FILE_DEPTH} deep")));
        }
        let found = self.source.included().iter().find(|file| file.path == path);
        let Included { path, source, offset } =
            found.ok_or_else(|| cannot("it was not read together with this file"))?;
        let source = source.as_ref().map_err(|cause| cannot(cause))?;
        self.bytes += source.text().len();
        if self.bytes > MAX_FILE_BYTES {
            return Err(cannot(&format!(
                "counted once for each use, the included files have more than {MAX_FILE_BYTES} bytes"
            )));
        }
        Ok((path, source, *offset))
    }

    /// Stops files that include each other many times over before they fill the memory.
    fn check_size(
        &mut self,
        states: &[State],
        at: &Outline,
        depth: usize,
    ) -> Result<(), FileError> {
        fn height(states: &[State]) -> usize {
            states.iter().map(|state| 1 + height(&state.states)).max().unwrap_or(0)
        }
        let cause = if states.is_empty() {
            "this file has no states".to_owned()
        } else if self.states > MAX_STATES {
            format!("with this file the chart has more than {MAX_STATES} states, which is the most")
        } else if depth + height(states) > MAX_STATE_DEPTH {
            format!("with this file, states are nested more than {MAX_STATE_DEPTH} deep")
        } else {
            return Ok(());
        };
        self.refuse(at, cause)
    }

    fn refuse(&mut self, at: &Outline, cause: String) -> Result<(), FileError> {
        self.findings.error(at, cause);
        self.findings.refuse_on_error()
    }
}
