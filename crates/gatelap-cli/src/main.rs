//! The `gatelap` program: a workshop for time trial courses.

mod arguments;
mod calibrate;
mod check;
mod judge;
mod output;
mod report;
mod verify;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use gatelap_workshop::{InputError, starter};
use serde_json::json;

use crate::arguments::{Arguments, Command};
use crate::output::{Output, shown};

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let (text, code) = match run(command) {
        Ok(output) => (output.render(json), u8::from(!output.succeeded)),
        Err(error) => {
            let file = shown(&error.file);
            writeln!(
                std::io::stderr(),
                "error: {}",
                gatelap::text::plain(&error.to_string(), 2000)
            )
            .ok();
            let line = json!({ "outcome": "bad_input", "file": file, "line": error.line, "cause": error.cause });
            (if json { format!("{line}\n") } else { String::new() }, 2)
        }
    };
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            eprintln!("error: cannot write the output: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::from(code),
    }
}

fn run(command: Command) -> Result<Output, InputError> {
    match command {
        Command::New { dir } => new(&dir),
        Command::Check { course } => check::run(&course),
        Command::Calibrate(arguments) => calibrate::run(&arguments),
        Command::Judge(arguments) => judge::run(&arguments),
        Command::Verify(arguments) => verify::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Schema => Ok(Output::success(schema(), gatelap::course_file::schema())),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "gatelap", &mut script);
            let script = String::from_utf8_lossy(&script).into_owned();
            Ok(Output::success(script.clone(), json!({ "outcome": "written", "script": script })))
        }
    }
}

fn schema() -> String {
    format!("{:#}\n", gatelap::course_file::schema())
}

fn new(folder: &Path) -> Result<Output, InputError> {
    let files = starter::create(folder, &schema())?.map(|path| shown(&path));
    let text = format!(
        "Wrote {}.\n\nIn that folder, try:\n  gatelap check course.toml\n  gatelap calibrate course.toml\n  \
         gatelap verify course.toml author.ghost\n  gatelap judge course.toml lap.csv\n  gatelap report course.toml\n",
        files.join(", ")
    );
    Ok(Output::success(text, json!({ "outcome": "written", "files": files })))
}
