//! Records a run in an export for another platform, and plays it again.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::addon::{export_for, unzipped};
use super::machine::Machine;
use super::{Shipment, add_probe};
use crate::engine::last_json;
use crate::paths::root;
use crate::platform;
use crate::process::quietly;
use crate::{archive, build, editor, package, proving};

/// The run has to hold its inputs. Godot does not promise that Linux replays it, so that is only told.
pub fn check(shipment: &Shipment, machine: &Machine) -> Result<usize> {
    let project = unzipped(shipment)?;
    editor::copy_example("car", project.path())?;
    add_probe(project.path(), "proving.gd")?;
    let (mut work, mut main) = export_for(shipment, project.path(), machine)?;
    let mut result = last_json(&machine.run(&main, &[], None)?)?;
    if result["outcome"] == "no_physics" {
        println!("        its template has no physics engine, so the car only glides");
        let gliding = root().join("xtask/probes/gliding_car.gd");
        build::copy_file(&gliding, &project.path().join("gliding_car.gd"))?;
        (work, main) = export_for(shipment, project.path(), machine)?;
        result = last_json(&machine.run(&main, &[], None)?)?;
    }
    let run = work.path().join("run.ghost");
    fs::write(&run, bytes_of(result["run"].as_str().context("the result has no run")?)?)?;

    let mut command = Command::new(proving::program("dev")?);
    command.arg("verify").args([project.path(), &run]).env("GODOT", shipment.godot.path());
    let verdict = last_json(&String::from_utf8_lossy(&command.output()?.stdout))?;
    match verdict["outcome"].as_str() {
        Some("finished") => {
            println!("        a run from {} verifies on Linux", machine.platform.name)
        }
        Some("diverged") => println!(
            "        a run from {} differs on Linux from tick {}",
            machine.platform.name, verdict["tick"]
        ),
        _ => bail!("its run cannot be replayed: {verdict}"),
    }
    Ok(1 + verify_in_export(shipment, machine, &main, &run)?)
}

/// Has Windows' `gatelap` program prove the run in the export, if one was packaged. Returns 1 if it
/// did. Under qemu one program cannot start another.
fn verify_in_export(
    shipment: &Shipment,
    machine: &Machine,
    game: &Path,
    run: &Path,
) -> Result<usize> {
    let zip = package::program_zip(&shipment.dist, machine.platform);
    if machine.platform != platform::WINDOWS || !zip.exists() {
        return Ok(0);
    }
    let work = tempfile::tempdir()?;
    archive::unzip(&zip, work.path())?;
    let program = work.path().join("gatelap").join(machine.platform.program_name("gatelap"));
    let mut command = machine.command(&program, work.path())?;
    quietly(command.arg("verify").args([game, run].map(|path| machine.path_for_program(path))))?;
    Ok(1)
}

fn bytes_of(hex: &str) -> Result<Vec<u8>> {
    let byte = |pair: &[u8]| Ok(u8::from_str_radix(str::from_utf8(pair)?, 16)?);
    hex.as_bytes().chunks(2).map(byte).collect()
}
