//! Checks that quitting on the frame of a finish keeps the record, whatever still holds the records.

use std::fs::{self, File};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::build::game;
use crate::engine::last_json;
use crate::godot::Godot;
use crate::process::{Running, quietly};

const SCRIPT: &str = "--headless --fixed-fps 60 -s res://tests/quit_run.gd --";
pub const THOROUGH_TRIES: usize = 50;
/// Each holder once with a slow disk, and once without.
pub const QUICK_TRIES: usize = 2 * HOLDERS.len();
/// Each is a function of `quit_run.gd`.
const HOLDERS: [&str; 6] = ["nothing", "default", "coroutine", "orphan", "cycle", "static"];
/// Longer than Godot takes to stop, so that a game which does not wait for its save loses it.
const SLOW_DISK: Duration = Duration::from_millis(250);

pub fn check(godot: &Godot, tries: usize) -> Result<usize> {
    let home = tempfile::tempdir()?;
    let save = home.path().join("records.json");
    fs::write(&save, large_save().to_string())?;
    let script = || {
        let mut command = godot.apart(&game(), home.path(), SCRIPT);
        command.arg(&save);
        command
    };
    let mut expected = Vec::new();
    for (number, holder) in HOLDERS.iter().cycle().take(tries).enumerate() {
        let mut command = script();
        command.arg((number + 1).to_string()).arg(holder);

        // The first round of holders finds the save locked, which delays it as a slow disk would.
        let lock = File::create(save.with_added_extension("lock"))?;
        let is_slow = number < HOLDERS.len();
        if is_slow {
            lock.lock()?;
        }
        let mut running = Running::start(&mut command)?;
        expected.push(running.wait_for("finished:", 60)?.parse::<f64>()?);
        if is_slow {
            thread::sleep(SLOW_DISK);
        }
        drop(lock);
        // What is held for ever leaks, and Godot says so, so the log cannot be required to be clean.
        let log = running.finish(60).with_context(|| format!("the holder was {holder}"))?;
        ensure!(!log.contains("SCRIPT ERROR") && !log.contains("panic"), "{log}");
    }
    let kept = best_times(&last_json(&quietly(&mut script())?)?)?;
    ensure!(kept == expected, "{} of {tries} records were kept: {kept:?}", kept.len());
    Ok(1)
}

/// About 10 MB.
fn large_save() -> Value {
    let rewards: Vec<String> = (0..1000).map(|number| format!("{number:010000}")).collect();
    json!({ "format": "gatelap-records", "version": 1, "courses": { "other": { "rewards": rewards } } })
}

/// The best time of each board, fastest first.
fn best_times(course: &Value) -> Result<Vec<f64>> {
    let boards = course["boards"].as_array().context("no record was kept")?;
    let mut times: Vec<f64> = boards.iter().filter_map(|board| board["time"].as_f64()).collect();
    times.sort_by(f64::total_cmp);
    Ok(times)
}
