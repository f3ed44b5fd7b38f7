//! Measures what a browser has to download.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::machine::Machine;
use super::{Shipment, addon, game};
use crate::build;

const MEGABYTE: f64 = 1e6;
/// With a template that is cut down for testing. The official one is larger.
const GAME_TARGET: f64 = 12.0;
const ADDON_TARGET: f64 = 0.8;
/// The addon misses its target, as `docs/performance.md` explains. This keeps it from growing unseen.
const ADDON_CEILING: f64 = 1.25;
/// The game, without its template.
const GAME_CEILING: f64 = 2.75;

/// The megabytes of each file in the page's folder, gzipped one by one as a server would send them.
fn gzipped(page: &Path, counts: impl Fn(&str) -> bool) -> Result<f64> {
    let folder = page.parent().context("a page needs a folder")?;
    let mut bytes = 0;
    for file in build::files_under(folder).iter().filter(|file| counts(&build::slashed(file))) {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(&fs::read(folder.join(file))?)?;
        bytes += encoder.finish()?.len();
    }
    Ok(bytes as f64 / MEGABYTE)
}

/// The pack and our libraries.
fn is_own(name: &str) -> bool {
    name == "index.pck" || name.ends_with(".wasm") && !name.starts_with("index.")
}

fn verdict(megabytes: f64, target: f64) -> String {
    let side = if megabytes <= target { "within" } else { "OVER" };
    format!("{megabytes:.2} MB gzipped, {side} the target of {target} MB")
}

pub fn check(shipment: &Shipment, web: &Machine) -> Result<usize> {
    let (_work, page) = game::unpack(shipment, web)?;
    let whole_game = gzipped(&page, |_| true)?;
    let own_part = gzipped(&page, is_own)?;
    println!("        the game: {}; {own_part:.2} MB is its own", verdict(whole_game, GAME_TARGET));

    let mut sizes = Vec::new();
    for project in [addon::unzipped(shipment)?, tempfile::tempdir()?] {
        fs::write(project.path().join("project.godot"), "config_version=5\n")?;
        // Godot exports no project that is quite empty.
        fs::write(project.path().join("main.gd"), "extends Node\n")?;
        let (_export, page) = addon::export_for(shipment, project.path(), web)?;
        sizes.push(gzipped(&page, is_own)?);
    }
    let added = sizes[0] - sizes[1];
    println!("        the addon: {}", verdict(added, ADDON_TARGET));
    ensure!(own_part <= GAME_CEILING, "the game's own part has grown past {GAME_CEILING} MB");
    ensure!(added <= ADDON_CEILING, "the addon has grown past {ADDON_CEILING} MB");
    Ok(2)
}
