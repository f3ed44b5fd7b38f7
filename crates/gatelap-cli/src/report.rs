//! `gatelap report`.

use std::path::PathBuf;

use gatelap_workshop::{InputError, Project, report, write_file};
use serde_json::json;

use crate::arguments::Report;
use crate::calibrate::{real_runs, run_model};
use crate::output::{Output, shown};

pub fn run(arguments: &Report) -> Result<Output, InputError> {
    let project = Project::open(&arguments.course)?;
    let path = arguments.output.clone().unwrap_or_else(|| PathBuf::from("report.html"));
    if path
        .canonicalize()
        .is_ok_and(|page| project.path().canonicalize().is_ok_and(|course| course == page))
    {
        return Err(InputError::new(
            &path,
            "the page would replace the course; give another --output",
        ));
    }
    let (real, left_out) = real_runs(&project, &arguments.model.runs)?;
    let has_model = !arguments.no_model && project.simulation().is_ok();
    let calibration = has_model.then(|| run_model(&project, &arguments.model)).transpose()?;
    write_file(&path, report::page(&project, calibration.as_ref(), &real).as_bytes())?;
    let text = left_out.iter().map(|line| format!("Left out {line}\n")).collect::<String>()
        + &format!("Wrote {}\n", shown(&path));
    Ok(Output::success(
        text,
        json!({ "outcome": "written", "files": [shown(&path)], "runs_left_out": left_out }),
    ))
}
