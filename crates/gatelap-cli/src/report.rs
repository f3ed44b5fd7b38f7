//! `gatelap report`.

use std::path::Path;

use gatelap_workshop::{InputError, Simulator, report, write_file};
use serde_json::json;

use crate::arguments::Report;
use crate::inputs::Destination;
use crate::output::{Output, shown};
use crate::real_runs::RealRuns;
use crate::{built_in, model};

pub fn run(arguments: &Report) -> Result<Output, InputError> {
    let project = built_in::open(&arguments.course)?;
    let path = arguments.output.as_deref().unwrap_or(Path::new("report.html"));
    let destination = Destination { path, content: "the page", option: "--output" };
    destination.must_not_be_part_of(&project)?;
    let real = RealRuns::read(project.course(), &arguments.model.runs)?;
    for file in &real.files {
        destination.must_not_be(file, "one of the runs")?;
    }

    let mut calibration = None;
    if !arguments.no_model && Simulator::new(&project).is_ok() {
        calibration = Some(model::run(&project, &arguments.model)?);
    }
    write_file(path, report::page(&project, calibration.as_ref(), &real.field).as_bytes())?;

    let text = format!("{}Wrote {}\n", real.left_out_text(), shown(path));
    let json =
        json!({ "outcome": "written", "files": [shown(path)], "runs_left_out": real.left_out });
    Ok(Output::success(text, json))
}
