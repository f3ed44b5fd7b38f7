//! The command line. These comments are the `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};

/// A workshop for time trial courses: prove one sound, and find medal times that are fair.
#[derive(Parser)]
#[command(
    name = "gatelap",
    version,
    after_help = "Start with `gatelap new DIR`. Gates are counted from 0.\n\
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
    /// Prove a course sound: clearance, land, slope, depth, overlaps and turns
    Check {
        /// A course file, or a table of gates
        course: PathBuf,
    },
    /// Find the author time, see who earns each medal, and propose medal times
    Calibrate(Calibrate),
    /// Time a recorded trace, or say at which gate it fails and why
    Judge(Judge),
    /// Confirm the time in a run file by simulating its inputs again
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
pub struct Model {
    /// Laps by modelled players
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
    /// Real players' run files, or folders of them, to show beside the model
    #[arg(long, num_args = 1.., value_name = "RUN")]
    pub runs: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Calibrate {
    /// A course file with a [world] table
    pub course: PathBuf,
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
    /// Where to save the optimised run. A faster run of this course that is there stays [default: author.ghost beside the course]
    #[arg(long, value_name = "FILE", conflicts_with = "forbidden")]
    pub ghost: Option<PathBuf>,
    /// Do not save the optimised run
    #[arg(long, conflicts_with = "ghost")]
    pub no_ghost: bool,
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
    /// The course file
    pub course: PathBuf,
    /// A ghost or run file
    pub run: PathBuf,
    /// Fail a run that holds only poses, which prove less
    #[arg(long)]
    pub require_inputs: bool,
}

#[derive(Args)]
pub struct Report {
    /// A course file, or a table of gates
    pub course: PathBuf,
    /// The page to write [default: report.html in the current folder]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Leave out the autopilot, the optimiser and the modelled players
    #[arg(long)]
    pub no_model: bool,
    #[command(flatten)]
    pub model: Model,
}

fn date(text: &str) -> Result<daily::Date, &'static str> {
    daily::parse_date(text).ok_or("give a date such as 2027-01-31")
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
