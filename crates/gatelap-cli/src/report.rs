//! `gatelap report`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use gatelap::text;
use gatelap_workshop::{InputError, Simulator, report, write_file};
use serde_json::json;

use crate::arguments::Report;
use crate::inputs::Destination;
use crate::output::{Output, shown};
use crate::real_runs::RealRuns;
use crate::{built_in, model};

pub fn run(arguments: &Report) -> Result<Output, InputError> {
    let project = built_in::open(&arguments.course)?;
    let real = RealRuns::read(project.course(), &arguments.model.runs)?;
    destination(arguments).must_not_be_part_of(&project)?;
    let path = page_file(arguments, &real)?;

    let mut calibration = None;
    let mut warnings = Vec::new();
    if !arguments.no_model
        && let Ok(simulator) = Simulator::new(&project)
    {
        match simulator.require_no_scripted_gate() {
            Ok(()) => calibration = Some(model::run(&project, &arguments.model)?),
            Err(error) => warnings.push(format!("the page has no modelled times: {}", error.cause)),
        }
    }
    write_file(path, report::page(&project, calibration.as_ref(), &real.field).as_bytes())?;

    let text = format!("{}Wrote {}\n", real.left_out_text(), shown(path));
    let json =
        json!({ "outcome": "written", "files": [shown(path)], "runs_left_out": real.left_out });
    Ok(Output { warnings, ..Output::success(text, json) })
}

fn destination(arguments: &Report) -> Destination<'_> {
    let path = arguments.output.as_deref().unwrap_or(Path::new("report.html"));
    Destination { path, content: "the page", option: "--output" }
}

/// Where to write the page, unless that would replace something else.
pub fn page_file<'a>(arguments: &'a Report, real: &RealRuns) -> Result<&'a Path, InputError> {
    let destination = destination(arguments);
    for file in &real.files {
        destination.must_not_be(file, "one of the runs")?;
    }
    if holds_other_than_a_page(destination.path) {
        let cause = "this file is not a web page, so it is not replaced; give another --output";
        return Err(InputError::new(destination.path, cause));
    }
    Ok(destination.path)
}

/// Whether there is a file at `path` that is neither empty nor markup, nor named as a page.
fn holds_other_than_a_page(path: &Path) -> bool {
    const LOOKED_AT: u64 = 256;
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == "html" || extension == "htm" || !path.is_file() {
        return false;
    }
    let Ok(file) = File::open(path) else { return false };
    let mut start = Vec::new();
    if file.take(LOOKED_AT).read_to_end(&mut start).is_err() {
        return false;
    }
    let start = text::decode(&start);
    let start = start.trim_start();
    !start.is_empty() && !start.starts_with('<')
}
