//! Gets Godot, then plays, tests, measures and packages the project. Run it as `cargo xtask`.

mod addon_zip;
mod archive;
mod autopilot;
mod bench;
mod build;
mod crate_packages;
mod cross;
mod editor;
mod editor_courses;
mod engine;
mod export;
mod fuzz;
mod godot;
mod help;
mod learning_bench;
mod lint;
mod mods;
mod mutants;
mod node;
mod package;
mod paths;
mod platform;
mod platforms;
mod play;
mod process;
mod promises;
mod proving;
mod python;
mod quitting;
mod restarts;
mod screen;
mod screenshots;
mod serve;
mod sound;
mod tally;
mod test;
mod workarounds;

use std::process::ExitCode;

use clap::Parser;

/// Gatelap's development tasks. Each gets Godot if it needs it.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build and start the game (also `cargo play`)
    Play(play::Options),
    /// Build, and open the game or an example in the Godot editor
    Edit {
        /// A folder under `examples`
        example: Option<String>,
    },
    /// Run the checks: format, lints, Rust tests, in-engine tests and rendered tests
    Test(test::Options),
    /// Check that Rust programs written for the release still compile and work
    Promises,
    /// Write dist/gatelap-addon.zip and the exported game, for this platform or for all
    Package(package::Options),
    /// Run the exported game and the addon in Chromium, under Wine and under qemu
    Platforms(platforms::Options),
    /// Measure every speed, size and draw-call figure beside its baseline
    Bench(bench::Options),
    /// Make the pictures in the docs again
    Screenshots,
    /// Check that the tests catch faults: mutants of the core, and faults planted in the game
    Mutants {
        /// Only the planted faults
        #[arg(long)]
        planted: bool,
    },
    /// Fuzz each reader of outside bytes under a memory cap
    Fuzz(fuzz::Options),
    /// Print the path of the Godot that the other tasks use
    Godot,
}

fn main() -> ExitCode {
    let succeeded = match Task::parse() {
        Task::Play(options) => play::play(&options),
        Task::Edit { example } => play::edit(example.as_deref()),
        Task::Test(options) => test::run(&options),
        Task::Promises => promises::run(),
        Task::Package(options) => package::run(&options).map(|()| true),
        Task::Platforms(options) => platforms::run(&options),
        Task::Bench(options) => bench::run(&options).map(|()| true),
        Task::Screenshots => screenshots::run().map(|()| true),
        Task::Mutants { planted } => mutants::run(planted),
        Task::Fuzz(options) => fuzz::run(&options),
        Task::Godot => {
            godot::Godot::get().map(|godot| println!("{}", godot.path().display())).map(|()| true)
        }
    };
    match succeeded {
        Ok(succeeded) => ExitCode::from(u8::from(!succeeded)),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
