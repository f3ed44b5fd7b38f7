//! The options that are only for a game. These comments are the `--help`.

use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};

#[derive(Args, Clone)]
#[command(next_help_heading = "For a Godot project or an exported game")]
pub struct InGame {
    /// The scene with the trial, such as res://race.tscn [default: the only one with a trial, or the main scene]
    #[arg(long)]
    pub scene: Option<String>,
    /// The trial's name, path or course id, if the scene has several
    #[arg(long)]
    pub trial: Option<String>,
    /// The time allowed [default: 5 for learn, 4 for calibrate and report, 1 for each scene of check, 10 for verify]
    #[arg(long, value_name = "N", value_parser = minutes)]
    pub minutes: Option<f64>,
    /// How many copies of the game to run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1024))]
    pub jobs: Option<u32>,
    /// Your own run, for the pilot to start from [default: the trial's author_ghost]
    #[arg(long, value_name = "RUN")]
    pub from: Vec<PathBuf>,
    /// Give the game a window, which one that captures the mouse needs
    #[arg(long)]
    pub window: bool,
}

impl InGame {
    pub fn is_given(&self) -> bool {
        let has_choice = self.scene.is_some() || self.trial.is_some() || !self.from.is_empty();
        has_choice || self.minutes.is_some() || self.jobs.is_some() || self.window
    }
}

/// One of the pilot's ways of searching.
#[derive(Clone, Copy, ValueEnum)]
pub enum Method {
    /// Steering along a line
    Steering,
    /// Finding that line on a map of the colliders
    Map,
    /// Changing the line, its jumps and how it is followed
    LineSearch,
    /// Random moves from replayed places
    Exploration,
    /// Changing the best run's inputs
    Mutation,
}

#[derive(Args)]
pub struct Learn {
    /// A Godot project's folder, or an exported game. Godot is found by GODOT, or on the path
    pub project: PathBuf,
    /// Where to save the run. The search goes on from one of the pilot's that is there [default: SCENE.pilot.ghost beside the scene]
    #[arg(short, long, value_name = "RUN")]
    pub output: Option<PathBuf>,
    /// Stop as soon as a run takes this many seconds or fewer
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub until: Option<f64>,
    /// Go by the gates alone, and not by the route or by any earlier run. The saved run is replaced
    #[arg(long, conflicts_with = "from")]
    pub from_scratch: bool,
    /// The seed of the search's random choices
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Leave out one method, to see what it is worth
    #[arg(long, value_name = "METHOD")]
    pub without: Vec<Method>,
    #[command(flatten)]
    pub game: InGame,
}

fn minutes(text: &str) -> Result<f64, &'static str> {
    /// A year.
    const MOST: f64 = 525_600.0;
    text.parse()
        .ok()
        .filter(|&it| it > 0.0 && it <= MOST)
        .ok_or("give a number of minutes above zero, such as 0.5")
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|it: &f64| it.is_finite() && *it > 0.0)
        .ok_or("give a number of seconds above zero")
}
