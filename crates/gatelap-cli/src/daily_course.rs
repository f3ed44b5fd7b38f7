//! `gatelap daily`.

use std::path::Path;

use daily::{Date, Draft};
use gatelap_workshop::{InputError, write_file};
use serde_json::{Value, json};

use crate::output::{Output, shown};

/// Writes that day's course and its ghosts into `folder`, unless a file of theirs is there already.
pub fn run(date: Option<Date>, folder: &Path) -> Result<Output, InputError> {
    let date = date.unwrap_or_else(|| time::UtcDateTime::now().date());
    let draft = Draft::of(date);
    let files = draft.calibrate().files();
    let paths: Vec<_> = files.iter().map(|(name, _)| folder.join(name)).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(InputError::new(taken, "it is there already; choose another folder"));
    }
    std::fs::create_dir_all(folder).map_err(|error| InputError::new(folder, error))?;
    for (path, (_, bytes)) in paths.iter().zip(&files) {
        write_file(path, bytes)?;
    }

    let names: Vec<String> = paths.iter().map(|path| shown(path)).collect();
    let mover = daily::vehicle_of(date);
    let text = format!("The course of {date} is for a {mover}.\nWrote {}.\n", names.join(", "));
    let json = json!({
        "outcome": "written",
        "date": date.to_string(),
        "mover": mover.name(),
        "plain_time": draft.plain_time().seconds(),
        "files": Value::from(names),
    });
    Ok(Output::success(text, json))
}
