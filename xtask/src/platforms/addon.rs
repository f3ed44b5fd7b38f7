//! Checks the addon's zip in other projects.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::machine::Machine;
use super::{Shipment, add_probe};
use crate::engine::{self, last_json};
use crate::paths::root;
use crate::tally::{Skipped, count_passed};
use crate::{archive, build, editor, export, package};

/// A project that holds the addon's zip and nothing else.
pub fn unzipped(shipment: &Shipment) -> Result<TempDir> {
    let project = tempfile::tempdir()?;
    archive::unzip(&package::addon_zip(&shipment.dist), project.path())?;
    Ok(project)
}

pub fn export_for(
    shipment: &Shipment,
    project: &Path,
    machine: &Machine,
) -> Result<(TempDir, PathBuf)> {
    let parent = tempfile::tempdir()?;
    let folder = parent.path().join("race");
    let main = export::run(&shipment.godot, project, machine.platform, &machine.template, &folder)?;
    Ok((parent, main))
}

/// A first run in the editor leaves a ghost, which the export has to carry and race.
pub fn check_empty_project(shipment: &Shipment, machine: &Machine) -> Result<usize> {
    let project = unzipped(shipment)?;
    build::copy_folder(&root().join("xtask/empty_project"), project.path())?;
    build::import(&shipment.godot, project.path())?;
    engine::headless(&shipment.godot, project.path(), "")?;
    let (_export, main) = export_for(shipment, project.path(), machine)?;
    let result = last_json(&machine.run(&main, &[], None)?)?;
    let time = result["time"].as_f64().context("the result has no time")?;
    ensure!(
        time == 2.0 && result["ghosts"] == 1 && result["parts"] == 1,
        "the export lacks something: {result}"
    );
    Ok(1)
}

pub fn check_car(shipment: &Shipment, machine: &Machine) -> Result<usize> {
    let project = unzipped(shipment)?;
    editor::copy_example("car", project.path())?;
    add_probe(project.path(), "car.gd")?;
    let (_export, main) = export_for(shipment, project.path(), machine)?;
    let result = last_json(&machine.run(&main, &[], None)?)?;
    ensure!(result["outcome"] != "no_physics", Skipped("its template has no physics engine"));
    ensure!(result["medal"].is_string(), "the pilot earned no medal: {result}");
    println!("        the car took {} s on {}", result["time"], machine.platform.name);
    Ok(1)
}

/// Records across reloads, tabs and blocked storage, and calls that would panic.
pub fn check_in_page(shipment: &Shipment, machine: &Machine) -> Result<usize> {
    let project = unzipped(shipment)?;
    build::copy_folder(&root().join("xtask/page_project"), project.path())?;
    let (_export, page) = export_for(shipment, project.path(), machine)?;
    let folder = page.parent().context("a page needs a folder")?;
    count_passed(&machine.browser()?.run_script("addon", folder, &[])?)
}
