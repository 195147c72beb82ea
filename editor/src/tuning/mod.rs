//! Shows the selected behaviour, weapon or other tuned file in the inspector.
//!
//! The file is the only copy. The form shows what it says, and every edit, undo and redo replaces
//! it. The stock form is not used: it cannot fold a state under its name, pick from the chart's
//! states or reorder a list, and it does not save on undo or paste.

mod choices;
mod edit;
mod field;
mod form;
mod parameters;
mod rows;
mod sheet;
#[cfg(test)]
mod tests;

use crate::widgets::{self, Widget};
use edit::Edit;
use field::Field;
use form::{Form, Request};
use fyrox::core::color::Color;
use fyrox::core::log::Log;
use fyrox::core::reflect::Reflect;
use fyrox::engine::ApplicationLoopController;
use fyrox::gui::message::UiMessage;
use fyrox::gui::widget::WidgetMessage;
use fyroxed_base::Editor;
use fyroxed_base::command::{CommandContext, CommandTrait};
use fyroxed_base::plugin::EditorPlugin;
use fyroxed_base::plugins::inspector::InspectorPlugin;
use ringer_bots::diagram::Diagram;
use ringer_bots::{Behaviour, Chart};
use ringer_game::content::{BehaviourAsset, Content, TextAsset};
use ringer_game::tuning::{Tuned, TunedFile, TunedKind};
use ringer_game::{Error, Result};
use ringer_rules::files::{Included, Source, normal_name};
use rows::Folds;
use sheet::Sheet;
use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

/// How often the file is read again, in case another program has changed it.
const LOOK_EVERY: Duration = Duration::from_millis(300);

/// Why the last command could not write its file.
type Refusal = Rc<RefCell<Option<Error>>>;

pub struct Tuning {
    content: Content,
    whole: Widget,
    status: Widget,
    form: Form,
    sheet: Sheet,
    shown: Option<(PathBuf, Result<TunedFile>)>,
    /// The shown file's text with that of the files it includes, any of which may be saved.
    whole_text: Option<String>,
    /// What the shown file compiles to, if it is a behaviour and does.
    chart: Option<Chart>,
    folds: BTreeMap<PathBuf, Folds>,
    clipboard: Option<Box<dyn Reflect>>,
    refusal: Refusal,
    last_look: Instant,
}

impl Tuning {
    pub fn new(editor: &mut Editor, content: &Content) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let (form, sheet) = (Form::new(ctx), Sheet::new(ctx));
        let status = widgets::paragraph(ctx, "", widgets::DIM);
        let whole = widgets::stack(ctx, [status, form.panel]);
        ctx[whole].set_visibility(false);
        ui.send(whole, WidgetMessage::link_with(editor.plugins.get::<InspectorPlugin>().head));
        Self {
            content: content.clone(),
            whole,
            status,
            form,
            sheet,
            shown: None,
            whole_text: None,
            chart: None,
            folds: BTreeMap::new(),
            clipboard: None,
            refusal: Rc::default(),
            last_look: Instant::now(),
        }
    }

    /// The kind and the file of the selected asset, if it is a tuned one. The editor keeps the type
    /// of its asset selection private, so the resource is found by the address of its data.
    fn selected_file(&self, editor: &Editor) -> Option<(TunedKind, PathBuf)> {
        let entry = editor.scenes.current_scene_entry_ref();
        let mut selected = None;
        entry.selection.first_selected_entity(
            &*entry.controller,
            &editor.engine.scenes,
            &mut |it| {
                let entity: &dyn Any = it.entity;
                selected = Some((entity.type_id(), std::ptr::from_ref(entity).addr()));
            },
        );
        let (asset, address) = selected?;
        let mut kinds = self.content.registry().tuned_kinds().into_iter();
        let kind = kinds.find(|kind| kind.asset == asset)?;
        Some((kind, (kind.file_of)(&editor.engine.resource_manager, address)?))
    }

    /// Shows the selected file as it is on disk, unless it is shown already.
    fn look(&mut self, editor: &mut Editor) {
        self.last_look = Instant::now();
        let now = self.selected_file(editor).map(|(kind, path)| {
            (path.clone(), TunedFile::read(kind, &path, self.content.registry()))
        });
        let refusal = self.refusal.take();
        let whole = now.as_ref().and_then(|(_, file)| file.as_ref().ok()?.whole_source().ok());
        let whole_text = whole.map(|source| source.text().to_owned());
        if now != self.shown || whole_text != self.whole_text || refusal.is_some() {
            self.shown = now;
            self.show(refusal, editor);
        }
    }

    fn show(&mut self, refusal: Option<Error>, editor: &mut Editor) {
        let file = self.shown.as_ref().and_then(|(_, file)| file.as_ref().ok());
        let whole = file.and_then(|file| file.whole_source().ok());
        let is_behaviour = file.is_some_and(|it| it.kind().extension == BehaviourAsset::EXTENSION);
        let vocabulary = self.content.registry().vocabulary();
        self.whole_text = whole.as_ref().map(|source| source.text().to_owned());
        self.chart =
            whole.filter(|_| is_behaviour).and_then(|it| Chart::load(&it, vocabulary).ok());
        self.show_form(editor);
        let ui = editor.engine.user_interfaces.first_mut();
        ui.send(self.whole, WidgetMessage::Visibility(self.shown.is_some()));
        let Some((path, file)) = &self.shown else { return self.sheet.set_open(false, editor) };
        let source = file.clone().and_then(|file| file.value().and(file.whole_source()));
        let verdict =
            file.clone().and_then(|file| (file.kind().check)(&source.clone()?, &self.content));
        let (status, colour) = match (refusal, &source, &verdict) {
            (Some(refusal), ..) => (format!("Not changed: {refusal}"), widgets::ERROR),
            (_, Err(_), _) => (
                "This file does not parse, and is left as it is. Mend it in a text editor.".into(),
                widgets::ERROR,
            ),
            (.., Err(_)) => {
                ("Saved, but the game refuses it: see the findings.".into(), widgets::ERROR)
            }
            _ => (format!("Each change is saved to {}", path.display()), widgets::DIM),
        };
        widgets::say(ui, self.status, &status, colour);

        let diagram = self.chart.as_ref().map(Diagram::of);
        let mut findings =
            findings_in(verdict, path, source.as_ref().map_or(&[], Source::included));
        let is_needed = diagram.is_some() || !findings.is_empty();
        findings.extend(findings.is_empty().then(|| ("No findings.".to_owned(), widgets::GOOD)));
        self.sheet.show(
            path.display().to_string(),
            &findings,
            diagram.as_ref(),
            &mut editor.engine,
        );
        self.sheet.set_open(is_needed, editor);
    }

    fn value(&self) -> Option<Tuned> {
        self.shown.as_ref()?.1.as_ref().ok()?.value().ok()
    }

    fn folds(&mut self) -> &mut Folds {
        let path = self.shown.as_ref().map(|(path, _)| path.clone());
        self.folds.entry(path.unwrap_or_default()).or_default()
    }

    fn show_form(&mut self, editor: &mut Editor) {
        let folds = self.folds().clone();
        let chart = self.chart.as_ref().map(Chart::behaviour);
        let rows = self.value().map(|value| rows::rows_of(&value, chart, &folds, &self.content));
        self.form.show(rows.unwrap_or_default(), editor.engine.user_interfaces.first_mut());
    }

    fn edit(&mut self, path: &str, edit: Edit, editor: &mut Editor) -> Result<()> {
        let Some((file, Ok(before))) = self.shown.clone() else { return Ok(()) };
        let (old, is_addition) = (before.value()?, matches!(edit, Edit::Add));
        let new = edit.applied(&old, path)?;
        if new == old {
            self.show_form(editor);
            return Ok(());
        }
        let after = before.saying(&new)?;
        if is_addition {
            self.folds().insert(path.to_owned(), true);
            let rows = rows::rows_of(&new, None, &self.folds[&file], &self.content);
            let is_in_list =
                |row: &&rows::Row| rows::as_item(&row.path).is_some_and(|it| it.0 == path);
            let added =
                rows.iter().rfind(is_in_list).filter(|row| matches!(row.field, Field::Summary(_)));
            self.folds().extend(added.map(|row| (row.path.clone(), true)));
        }
        // Another edit may come in this frame, before the command has run.
        self.shown = Some((file, Ok(after.clone())));
        self.show(None, editor);
        editor.message_sender.do_command(Replace { before, after, refusal: self.refusal.clone() });
        Ok(())
    }

    /// Unfolds the nth state in file order and the states round it, and folds the others. For a
    /// state of an included file, it unfolds the state that includes it.
    fn unfold_state(&mut self, number: usize) {
        let (Some(value), Some(chart)) = (self.value(), &self.chart) else { return };
        let own = value.get::<Behaviour>().map(Behaviour::all_states).unwrap_or_default();
        let is_own = |name: &str| own.iter().any(|state| normal_name(&state.name) == name);
        let number = (1..=number).filter(|&state| is_own(chart.state_name(state + 1))).count();
        let mut paths = Vec::new();
        let mut pending = vec!["states[0]".to_owned()];
        while let Some(path) = pending.pop() {
            if let (Some(_), Some((list, index))) =
                (edit::value_at(&value, &path), rows::as_item(&path))
            {
                pending.extend([format!("{list}[{}]", index + 1), format!("{path}.states[0]")]);
                paths.push(path);
            }
        }
        let Some(wanted) = paths.get(number).cloned() else { return };
        let folds = self.folds();
        folds.clear();
        folds.insert("traits".to_owned(), false);
        folds.extend(paths.into_iter().filter(|it| wanted.starts_with(it)).map(|it| (it, true)));
        self.form.reveal(wanted);
    }
}

/// Each error or warning in one line. The lines that quote the file need a fixed-width face.
fn findings_in(
    verdict: Result<Vec<String>>,
    file: &Path,
    included: &[Included],
) -> Vec<(String, Color)> {
    let (text, colour) = match verdict {
        Ok(warnings) => (warnings.join("\n"), widgets::WARNING),
        Err(error) => (error.to_string(), widgets::ERROR),
    };
    let mut files = vec![(file.to_owned(), "Line".to_owned())];
    files.extend(
        included.iter().map(|it| (file.with_file_name(&it.path), format!("{}, line", it.path))),
    );
    let finding = |line: &str| {
        files.iter().find_map(|(file, title)| {
            let (_, cause) = line.split_once(&format!("{}:", file.display()))?;
            Some(match cause.splitn(3, ':').collect::<Vec<_>>()[..] {
                [line, _, cause] if line.parse::<u32>().is_ok() => {
                    format!("{title} {line}:{cause}")
                }
                _ => cause.trim().to_owned(),
            })
        })
    };
    text.lines().filter_map(finding).map(|line| (line, colour)).collect()
}

impl EditorPlugin for Tuning {
    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.look(editor);
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.form.scroll(editor.engine.user_interfaces.first());
        if let Some((path, edit)) = self.form.finished_slide(editor.engine.user_interfaces.first())
            && let Err(refusal) = self.edit(&path, edit, editor)
        {
            self.show(Some(refusal), editor);
        }
        if self.shown.is_some() && self.last_look.elapsed() > LOOK_EVERY {
            self.look(editor);
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(number) = self.sheet.clicked_state(message) {
            self.unfold_state(number);
            return self.show_form(editor);
        }
        let ui = editor.engine.user_interfaces.first();
        self.sheet.make_way(message, ui);
        let Some((path, request)) = self.form.request(message, ui) else { return };
        let outcome = match request {
            Request::Fold { is_open } => {
                self.folds().insert(path, is_open);
                return self.show_form(editor);
            }
            Request::Copy => {
                self.clipboard = self.value().and_then(|value| edit::value_at(&value, &path));
                return;
            }
            Request::Paste => match self.clipboard.as_ref().and_then(|it| it.try_clone_box()) {
                Some(value) => self.edit(&path, Edit::Paste(value), editor),
                None => Err(Error::new("nothing has been copied")),
            },
            Request::Edit(edit) => self.edit(&path, edit, editor),
        };
        if let Err(refusal) = outcome {
            self.show(Some(refusal), editor);
        }
    }
}

/// One edit on the undo stack.
#[derive(Debug)]
struct Replace {
    before: TunedFile,
    after: TunedFile,
    refusal: Refusal,
}

impl Replace {
    fn write(&self, from: &TunedFile, to: &TunedFile) {
        if let Err(error) = from.replace_with(to) {
            Log::err(error.to_string());
            self.refusal.replace(Some(error));
        }
    }
}

impl CommandTrait for Replace {
    /// It leaves the scene as it is.
    fn is_significant(&self) -> bool {
        false
    }

    fn name(&mut self, _: &dyn CommandContext) -> String {
        format!("Edit {}", self.after.file().display())
    }

    fn execute(&mut self, _: &mut dyn CommandContext) {
        self.write(&self.before, &self.after);
    }

    fn revert(&mut self, _: &mut dyn CommandContext) {
        self.write(&self.after, &self.before);
    }
}
