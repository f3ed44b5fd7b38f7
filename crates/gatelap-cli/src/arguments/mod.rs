//! The command line. These comments are the `--help`.

mod game;

use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand, value_parser};
use gatelap_workshop::InputError;

pub use self::game::{InGame, Learn, Method};

/// A workshop for time trial courses: prove one sound, and find medal times that are fair.
#[derive(Parser)]
#[command(
    name = "gatelap",
    version,
    after_help = "Start with `gatelap learn PROJECT` for a Godot game, or `gatelap new DIR` for a course file.\n\
                  Gates are counted from 0.\n\
                  Exit status: 0 for success, 1 for a run or check that fails, 2 for bad input."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print only one line of JSON
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write a small working course with terrain, to try every command on
    New {
        /// The folder to write into
        dir: PathBuf,
    },
    /// Find a fast run in a Godot project, by playing it with no window
    Learn(Learn),
    /// Prove a course sound, or check that a project's courses can still be finished in their times
    Check(Check),
    /// Find the author time, see who earns each medal, and propose medal times
    Calibrate(Calibrate),
    /// Time a recorded trace, or say at which gate it fails and why
    Judge(Judge),
    /// Confirm the time in a run file by playing its inputs again
    Verify(Verify),
    /// Write one HTML page with a map, findings, a profile and times
    Report(Report),
    /// Write Brumacosta's daily course, with its medals and ghosts
    Daily {
        /// The folder to write into
        dir: PathBuf,
        /// The day [default: today, in UTC]
        #[arg(long, value_name = "YYYY-MM-DD", value_parser = date)]
        date: Option<daily::Date>,
    },
    /// Print the JSON Schema of course files
    Schema,
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Check {
    /// A course file, a table of gates, a Godot project or an exported game
    pub course: PathBuf,
    #[command(flatten)]
    pub game: InGame,
    /// The percentage by which the author time may move [default: 5]
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    pub tolerance: Option<f64>,
    /// The run to compare with [default: the one that `gatelap learn` saved beside the scene]
    #[arg(long)]
    pub run: Option<PathBuf>,
    /// Check that the level replays exactly, and if not, name the node that differs first
    #[arg(long, conflicts_with = "tolerance")]
    pub replay: bool,
}

impl Check {
    pub fn is_for_game(&self) -> bool {
        self.tolerance.is_some()
            || self.run.is_some()
            || self.replay
            || crate::game::is_meant(&self.course, &self.game)
    }
}

#[derive(Args, Clone)]
pub struct Model {
    /// Laps by modelled players. In a game they also end when the time is up
    #[arg(long, default_value_t = 3000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub laps: u32,
    /// The same seed gives the same result
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Set off with this item, which the vehicle must have and the course must allow
    #[arg(long = "item", value_name = "NAME")]
    pub items: Vec<String>,
    /// Give a runner an infusion to drink at the start
    #[arg(long)]
    pub infusion: bool,
    /// Make this technique do nothing, to see what it is worth. No run is then saved
    #[arg(long = "forbid", value_name = "TECHNIQUE")]
    pub forbidden: Vec<String>,
    /// Real players' run files, or folders of them. In a game they outweigh the model
    #[arg(long, num_args = 1.., value_name = "RUN")]
    pub runs: Vec<PathBuf>,
}

fn refuse_any(path: &Path, given: &[(bool, &str)], subject: &str) -> Result<(), InputError> {
    match given.iter().find(|(is_given, _)| *is_given) {
        Some((_, option)) => {
            let cause = format!(
                "{option} is for a course file with a [world] table, and not for {subject}"
            );
            Err(InputError::new(path, cause))
        }
        None => Ok(()),
    }
}

impl Model {
    /// Fails if an option is given that only the workshop's own vehicles know.
    pub fn refuse_course_options(&self, path: &Path, subject: &str) -> Result<(), InputError> {
        let given = [
            (!self.items.is_empty(), "--item"),
            (self.infusion, "--infusion"),
            (!self.forbidden.is_empty(), "--forbid"),
        ];
        refuse_any(path, &given, subject)
    }
}

impl Calibrate {
    /// As [`Model::refuse_course_options`].
    pub fn refuse_course_options(&self, path: &Path, subject: &str) -> Result<(), InputError> {
        let given = [
            (self.by_skill, "--by-skill"),
            (self.keep_medals, "--keep-medals"),
            (self.medal_ghosts, "--medal-ghosts"),
            (self.write, "--write"),
        ];
        refuse_any(path, &given, subject)?;
        self.model.refuse_course_options(path, subject)
    }
}

#[derive(Args, Clone)]
pub struct Calibrate {
    /// A course file, a Godot project or an exported game. With --runs it may be left out
    #[arg(required_unless_present = "runs")]
    pub course: Option<PathBuf>,
    /// Propose medals from --runs alone
    #[arg(long, requires = "runs")]
    pub no_model: bool,
    #[command(flatten)]
    pub model: Model,
    /// The percentages of tries that the proposed gold, silver and bronze should go to
    #[arg(long, default_value = "15,50,90", value_parser = shares, value_name = "G,S,B")]
    pub shares: [f64; 3],
    /// Propose gold for experts, silver for skilled players and bronze for novices, on every device
    #[arg(long, conflicts_with = "shares")]
    pub by_skill: bool,
    /// Keep the course's gold, silver and bronze, and propose only the author medal
    #[arg(long, conflicts_with_all = ["shares", "by_skill"])]
    pub keep_medals: bool,
    /// Save a run that just earns each medal, as gold.ghost, silver.ghost and bronze.ghost beside the course
    #[arg(long, conflicts_with = "forbidden")]
    pub medal_ghosts: bool,
    /// Put the proposed times into the course file, keeping its comments
    #[arg(long, conflicts_with = "forbidden")]
    pub write: bool,
    /// Propose an author medal above gold too. A course that has one always gets a new one
    #[arg(long)]
    pub author_medal: bool,
    /// Where to save the optimised run. A faster run of this course that is there stays [default: author.ghost beside the course, or SCENE.pilot.ghost]
    #[arg(long, value_name = "FILE", conflicts_with = "forbidden")]
    pub ghost: Option<PathBuf>,
    /// Do not save the optimised run
    #[arg(long, conflicts_with = "ghost")]
    pub no_ghost: bool,
    #[command(flatten)]
    pub game: InGame,
}

#[derive(Args)]
pub struct Judge {
    /// A course file, or a table with the columns x,y,z,nx,ny,nz,width,height
    pub course: PathBuf,
    /// A table with the columns t,x,y,z, in seconds and metres
    pub trace: PathBuf,
    /// Start the clock at t = 0, not at the first gate
    #[arg(long)]
    pub standing_start: bool,
    /// A step longer than this many metres is a teleport [default: the course's, or 12]
    #[arg(long, value_name = "M", value_parser = metres)]
    pub max_step: Option<f64>,
}

#[derive(Args)]
pub struct Verify {
    /// The course file, a Godot project or an exported game
    pub course: PathBuf,
    /// A ghost or run file
    pub run: PathBuf,
    /// Fail a run that holds only poses, which prove less
    #[arg(long)]
    pub require_inputs: bool,
    #[command(flatten)]
    pub game: InGame,
}

#[derive(Args)]
pub struct Report {
    /// A course file, a table of gates, a Godot project or an exported game
    pub course: PathBuf,
    /// The page to write [default: report.html in the current folder]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Leave out the autopilot, the optimiser and the modelled players
    #[arg(long)]
    pub no_model: bool,
    #[command(flatten)]
    pub model: Model,
    #[command(flatten)]
    pub game: InGame,
}

fn date(text: &str) -> Result<daily::Date, &'static str> {
    daily::parse_date(text).ok_or("give a date such as 2027-01-31")
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().trim_end_matches('%').parse().ok();
    number.filter(|it: &f64| it.is_finite() && *it >= 0.0).ok_or("give a percentage, such as 5")
}

fn metres(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(metres) if metres > 0.0 => Ok(metres),
        _ => Err("give a number of metres above zero"),
    }
}

fn shares(text: &str) -> Result<[f64; 3], &'static str> {
    const ADVICE: &str = "give three rising percentages, such as 15,50,90";
    let mut shares = Vec::new();
    for part in text.split(',') {
        match part.trim().trim_end_matches('%').parse::<f64>() {
            Ok(percent) if percent > 0.0 && percent <= 100.0 => shares.push(percent / 100.0),
            _ => return Err(ADVICE),
        }
    }
    if !shares.is_sorted() {
        return Err(ADVICE);
    }
    shares.try_into().map_err(|_| ADVICE)
}
