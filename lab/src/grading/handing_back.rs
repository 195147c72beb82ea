//! Writes each student's folder: their page, and their worst loss as a replay.

use super::Grading;
use super::class::{Class, FEEDBACK, PAGE, WORST_LOSS};
use super::feedback::{Rematch, TITLE};
use super::grades::Grade;
use crate::tournament::Loss;
use rayon::ThreadPoolBuilder;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use ringer_game::bytes::{hash_of, hex};
use ringer_game::replay::Replay;
use ringer_game::{Context, FileKind, OutputFile, Result, StateDir};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// What a replay calls any other student's bot.
const CLASSMATE: &str = "Classmate";
const FILES: [(&str, FileKind); 2] = [
    (PAGE, FileKind::new("page", |text| text.contains(&format!("<title>{TITLE}")))),
    (WORST_LOSS, FileKind::new("replay", |text| text.starts_with("Ringer replay\n"))),
];

impl Grading {
    pub(super) fn hand_back(
        &self,
        class: &Class,
        state: &StateDir,
        jobs: NonZeroUsize,
    ) -> Result<()> {
        let pool = ThreadPoolBuilder::new().num_threads(jobs.get()).build();
        let pool = pool.context(|| "cannot start a job".to_owned())?;
        pool.install(|| {
            class.grades.par_iter().try_for_each(|grade| {
                let cannot = || format!("cannot make the feedback for {}", grade.student);
                self.write_folder(class, grade, state).context(cannot)
            })
        })
    }

    fn write_folder(&self, class: &Class, grade: &Grade, state: &StateDir) -> Result<()> {
        let files =
            OutputFile::claim_in(&self.folder.join(FEEDBACK).join(&grade.folder), &FILES, &[])?;
        let (page, replay) = (&files[0], &files[1]);
        let loss = grade.graded().and_then(|work| work.bot.worst_loss.as_ref());
        let rematch = match loss {
            Some(loss) => {
                let alias = class.mark_at(loss.opponent).unwrap_or(CLASSMATE);
                let (kept, rematch) = self.concealed_replay(loss, alias, state)?;
                replay.write(&std::fs::read(&kept).context(|| kept.display().to_string())?)?;
                Some(rematch)
            }
            None => {
                // A replay from an earlier run is of a bot that is no longer the student's.
                if replay.path().exists() {
                    replay.explained(std::fs::remove_file(replay.path()))?;
                }
                None
            }
        };
        page.write(class.feedback(grade, rematch).as_bytes())
    }

    /// The replay of a loss, with no behaviour in it but the loser's. It is kept for later runs.
    fn concealed_replay(
        &self,
        loss: &Loss,
        alias: &str,
        state: &StateDir,
    ) -> Result<(PathBuf, Rematch)> {
        let folder = self.folder.join("progress").join("losses");
        let name = format!("{}-{}", loss.key(), hex(&hash_of(alias.as_bytes())[..4]));
        let file_of = |rematch| match rematch {
            Rematch::AsItWas => (folder.join(format!("{name}.replay")), rematch),
            Rematch::Different => (folder.join(format!("{name}-different.replay")), rematch),
        };
        let mut kept = [Rematch::AsItWas, Rematch::Different].into_iter().map(file_of);
        if let Some(kept) = kept.find(|(file, _)| file.is_file()) {
            return Ok(kept);
        }
        let cannot_write = || format!("cannot write {}", folder.display());
        let drafts = std::fs::create_dir_all(&folder).and_then(|()| tempfile::tempdir_in(&folder));
        let drafts = drafts.context(cannot_write)?;
        let [whole, concealed] = ["whole", "concealed"].map(|name| drafts.path().join(name));
        let is_same = self.tournament.record(loss, &whole)?;
        let losers = self.tournament.losers(loss);
        let is_open = |number| losers.contains(&number);
        Replay::read(&whole)?.write_concealed(&self.content, state, is_open, alias, &concealed)?;
        let (file, rematch) = file_of(if is_same { Rematch::AsItWas } else { Rematch::Different });
        std::fs::rename(concealed, &file).context(cannot_write)?;
        Ok((file, rematch))
    }
}
