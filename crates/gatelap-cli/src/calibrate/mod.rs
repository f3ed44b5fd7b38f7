//! `gatelap calibrate`.

mod author_file;
pub mod evidence;
mod medal_ghosts;
mod summary;

use gatelap_workshop::{InputError, Simulator, rewrite};

use self::author_file::AuthorFile;
use self::summary::Summary;
use crate::arguments::Calibrate;
use crate::output::{Output, Status, free_gate_warnings};
use crate::real_runs::RealRuns;
use crate::{built_in, game, model};

pub fn run(arguments: &Calibrate) -> Result<Output, InputError> {
    let Some(path) = arguments.course.as_deref() else {
        return evidence::from_runs(None, arguments);
    };
    if game::is_meant(path, &arguments.game) {
        return game::concluded(game::calibrate::run(path, arguments));
    }
    let project = built_in::open(path)?;
    let has_only_runs = !arguments.model.runs.is_empty() && project.world().is_none();
    if arguments.no_model || has_only_runs {
        return evidence::from_runs(Some(path), arguments);
    }
    let real = RealRuns::read(project.course(), &arguments.model.runs)?;
    let mut author_file = None;
    if !arguments.no_ghost && arguments.model.forbidden.is_empty() {
        author_file = Some(AuthorFile::open(&project, arguments.ghost.as_deref(), &real.files)?);
    }
    if arguments.medal_ghosts {
        medal_ghosts::check_files(&project, &real.files)?;
    }
    let simulator = Simulator::new(&project)?;
    let calibration = model::run(&project, &arguments.model)?;

    // The work is done. A file that cannot be written must not cost the user its result.
    let mut summary = Summary::new(&project, &calibration, &real, arguments);
    let mut warnings = free_gate_warnings(project.course());
    let mut status = if calibration.author.is_some() { Status::Success } else { Status::Failed };
    if let (Some(file), Some(author)) = (author_file, &calibration.author) {
        let fate = file.save(author, &simulator);
        warnings.extend(fate.warning());
        summary.author_fate = Some(fate);
    }
    if arguments.write
        && let Some(medals) = summary.proposed()
    {
        match rewrite::write_medals(project.path(), &medals) {
            Ok(()) => summary.is_written = true,
            Err(error) => {
                warnings.push(format!("the medals were not written: {error}"));
                status = Status::BadInput;
            }
        }
    }
    if arguments.medal_ghosts {
        let written = summary.proposed().filter(|_| summary.is_written);
        let medals = written.unwrap_or(*project.course().medals());
        let settings = model::settings(&project, &arguments.model);
        let ghosts = simulator.medal_ghosts(&calibration, &settings, medals);
        summary.medal_ghosts = medal_ghosts::save(&project, &medals, &ghosts, &mut warnings);
    }
    Ok(Output { status, warnings, ..Output::success(summary.text(), summary.json()) })
}
