//! `ringer grade`

use crate::program::Program;
use crate::tournament::{Contest, progress_in};
use ringer_game::{Result, print_line};
use ringer_lab::drill::Drill;
use ringer_lab::grading::{Grading, Rubric};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "\
Run the same command again to resume. It plays only the matches and drills that are missing from --out.

Examples:
  ringer grade moodle.zip --out grades
  ringer grade moodle.zip --drill 1 --drill 2 --handout lecture.ron --out week1
  ringer grade teams.zip --mode ctf --drill 9 --drill 10 --out week6")]
pub struct Arguments {
    /// The class, as a folder or a zip
    #[arg(required = true, value_name = "CLASS")]
    class: Vec<PathBuf>,
    /// The folder for the gradebook, the students' pages and the tournament's report
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A drill, or a folder of them; give it again for more [default: every shipped drill]
    #[arg(long = "drill", value_name = "NAME_OR_FILE")]
    drills: Vec<PathBuf>,
    /// Play no drills
    #[arg(long, conflicts_with = "drills")]
    no_drills: bool,
    /// A bot that begins a band; give it again for each stronger one [default: rookie, regular and veteran, or the mode's own bot]
    #[arg(long = "mark", value_name = "NAME_OR_FILE")]
    marks: Vec<PathBuf>,
    /// A file or a folder that the whole class was given, which then shows no copying
    #[arg(long = "handout", value_name = "FILE_OR_DIR")]
    handouts: Vec<PathBuf>,
    #[command(flatten)]
    contest: Contest,
}

pub fn run(program: &Program, arguments: Arguments) -> Result<()> {
    let Arguments { class, out, drills, no_drills, marks, handouts, contest } = arguments;
    let (content, state) = (program.content()?, program.state()?);
    let mut rubric = Rubric::default();
    if !no_drills {
        rubric.drills = Drill::find_all(&content, &drills)?;
    }
    rubric.marks = marks;
    rubric.handouts = handouts;
    let grading = Grading::open(&content, contest.plan(program, class)?, rubric, &out)?;

    let (shard, jobs) = (contest.shard(), contest.jobs());
    grading.tournament().play(shard, jobs, progress_in("matches")?)?;
    if !no_drills {
        grading.play_drills(shard, jobs, progress_in("drills")?)?;
    }
    match grading.report(&state, jobs)? {
        Some(summary) => {
            print_line(&summary);
            print_line(&format!("\nThe gradebook is {}", out.join("gradebook.html").display()));
        }
        None => print_line(
            "Nobody is graded until every shard has finished. The last one to finish in this folder does that.",
        ),
    }
    Ok(())
}
