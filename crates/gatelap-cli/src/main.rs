//! The `gatelap` program: a workshop for time trial courses.

mod arguments;
mod built_in;
mod calibrate;
mod check;
mod daily_course;
mod game;
mod inputs;
mod judge;
mod model;
mod output;
mod real_runs;
mod report;
mod verify;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use gatelap_workshop::{InputError, starter};
use serde_json::json;

use crate::arguments::{Arguments, Command};
use crate::game::concluded;
use crate::output::{Output, Status, shown};

/// The most characters in an error or a warning.
const MAX_MESSAGE: usize = 2000;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let output = run(arguments.command).unwrap_or_else(|error| refuse(&error));
    let written = std::io::stdout().write_all(output.render(arguments.json).as_bytes());
    for warning in &output.warnings {
        print_problem("warning", warning);
    }
    if let Err(error) = written
        && error.kind() != std::io::ErrorKind::BrokenPipe
    {
        print_problem("error", &format!("cannot write the output: {error}"));
        return ExitCode::from(Status::BadInput as u8);
    }
    ExitCode::from(output.status as u8)
}

fn print_problem(level: &str, message: &str) {
    // If standard error is closed too, there is nobody left to tell.
    writeln!(std::io::stderr(), "{level}: {}", gatelap::text::plain(message, MAX_MESSAGE)).ok();
}

/// Prints the error, and returns what is left to say on standard output.
fn refuse(error: &InputError) -> Output {
    print_problem("error", &error.to_string());
    let json = json!({
        "outcome": "bad_input",
        "file": shown(&error.file),
        "line": error.line,
        "cause": error.cause,
    });
    Output { status: Status::BadInput, ..Output::success(String::new(), json) }
}

fn run(command: Command) -> Result<Output, InputError> {
    match command {
        Command::New { dir } => new(&dir),
        Command::Learn(arguments) => concluded(game::learn::run(&arguments)),
        Command::Check(arguments) if arguments.is_for_game() => {
            concluded(game::check::run(&arguments))
        }
        Command::Check(arguments) => check::run(&arguments.course),
        Command::Calibrate(arguments) => calibrate::run(&arguments),
        Command::Judge(arguments) => judge::run(&arguments),
        Command::Verify(arguments)
            if arguments.course.extension().is_some_and(|it| it == "ghost") =>
        {
            Err(InputError::new(
                &arguments.course,
                "give the project or the course first, and then the run",
            ))
        }
        Command::Verify(arguments) if game::is_meant(&arguments.course, &arguments.game) => {
            concluded(game::verify::run(&arguments))
        }
        Command::Verify(arguments) => verify::run(&arguments),
        Command::Report(arguments) if game::is_meant(&arguments.course, &arguments.game) => {
            concluded(game::report::run(&arguments))
        }
        Command::Report(arguments) => report::run(&arguments),
        Command::Daily { dir, date } => daily_course::run(date, &dir),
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
    let paths =
        starter::write(folder, &schema(), &built_in::registry(), built_in::STARTER_VEHICLE)?;
    let files = paths.map(|path| shown(&path));
    let text = format!(
        "Wrote {}.\n\nIn that folder, try:\n  gatelap check course.toml\n  gatelap calibrate course.toml\n  \
         gatelap verify course.toml author.ghost\n  gatelap judge course.toml lap.csv\n  gatelap report course.toml\n",
        files.join(", ")
    );
    Ok(Output::success(text, json!({ "outcome": "written", "files": files })))
}
