//! Checks the exported game.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::machine::Machine;
use super::{Shipment, add_probe};
use crate::engine::last_json;
use crate::process::quietly;
use crate::tally::count_passed;
use crate::{archive, autopilot, export, mods, package};

/// Each is a script in `xtask/browser`.
pub const SCENARIOS: [&str; 4] = ["loading", "keyboard", "touch", "building"];

/// Unzips the game for a machine, and returns its main file. A game that `package` had no template
/// for is exported now.
pub fn unpack(shipment: &Shipment, machine: &Machine) -> Result<(TempDir, PathBuf)> {
    let platform = machine.platform;
    let work = tempfile::tempdir()?;
    let folder = work.path().join("brumacosta");
    let zip = package::game_zip(&shipment.dist, platform);
    if zip.exists() {
        archive::unzip(&zip, if platform.is_web() { &folder } else { work.path() })?;
    } else {
        let copy = package::game::scratch_copy(platform)?;
        export::run(&shipment.godot, copy.path(), platform, &machine.template, &folder)?;
    }
    Ok((work, folder.join(export::main_file(platform, "brumacosta"))))
}

/// The autopilot has to finish each trial, with the same run file as on Linux.
pub fn check_trials(shipment: &Shipment, linux: &Machine, other: &Machine) -> Result<usize> {
    let (work, on_linux) = unpack(shipment, linux)?;
    let (_other_work, on_other) = unpack(shipment, other)?;
    let mut passed = 0;
    for trial in mods::trials() {
        let expected = work.path().join(format!("{trial}-linux.ghost"));
        let found = work.path().join(format!("{trial}-other.ghost"));
        let time = race(linux, &on_linux, &trial, &expected)?;
        let other_time = race(other, &on_other, &trial, &found)?;
        ensure!(
            fs::read(&expected)? == fs::read(&found)?,
            "the run files of {trial} differ; it took {other_time} s, and {time} s on Linux"
        );
        passed += 1 + verify(shipment, other, &trial, &expected)?;
    }
    Ok(passed)
}

fn race(machine: &Machine, game: &Path, trial: &str, run_file: &Path) -> Result<f64> {
    let result = last_json(&machine.run(game, &autopilot::arguments(trial), Some(run_file))?)?;
    ensure!(result["outcome"] == "finished", "{trial} was not finished: {result}");
    result["time"].as_f64().context("the result has no time")
}

/// Has that platform's `gatelap` program prove the run, if one was packaged. Returns 1 if it did.
fn verify(shipment: &Shipment, machine: &Machine, trial: &str, run: &Path) -> Result<usize> {
    let zip = package::program_zip(&shipment.dist, machine.platform);
    if !zip.exists() {
        return Ok(0);
    }
    let work = tempfile::tempdir()?;
    archive::unzip(&zip, work.path())?;
    let program = work.path().join("gatelap").join(machine.platform.program_name("gatelap"));
    let mut course = mods::folder(trial);
    if trial == mods::DAILY {
        course = work.path().join("course");
        let mut command = machine.command(&program, work.path())?;
        quietly(command.args(autopilot::WRITE_DAILY).arg(machine.path_for_program(&course)))?;
    }
    let mut command = machine.command(&program, work.path())?;
    command.args(["verify", "--require-inputs"]).arg(machine.path_for_program(&course));
    quietly(command.arg(machine.path_for_program(run)))?;
    Ok(1)
}

/// Plays the page with real input. Only the scenarios that have to see the game's state get a probe.
pub fn check_in_page(shipment: &Shipment, web: &Machine, scenario: &str) -> Result<usize> {
    let (_work, page) = unpack(shipment, web)?;
    let folder = page.parent().context("a page needs a folder")?;
    if scenario != "loading" {
        let copy = package::game::scratch_copy(web.platform)?;
        add_probe(copy.path(), "game.gd")?;
        export::run(&shipment.godot, copy.path(), web.platform, &web.template, folder)?;
    }
    count_passed(&web.browser()?.run_script(scenario, folder, &[])?)
}
