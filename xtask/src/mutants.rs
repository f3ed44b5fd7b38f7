//! `cargo xtask mutants`: shows that the tests catch faults.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::build::{self, ADDON};
use crate::engine;
use crate::godot::Godot;
use crate::paths::root;
use crate::process::{cargo, quietly};

/// A file under `crates`, and what is replaced there, by what.
type Edit = (&'static str, &'static str, &'static str);

const STEP: &str = "gatelap/src/attempt/step.rs";
/// Each check, and the edits that take it out.
const FAULTS: [(&str, &[Edit]); 4] = [
    ("the mount check at a gate", &[(STEP, "travelled && breach.is_none()", "travelled")]),
    ("the cancellation on dismounting", &[(STEP, "return self.stop(reason);", "let _ = reason;")]),
    (
        // Either of the two holds the clock by itself.
        "the pause of the clock",
        &[
            ("gatelap-godot/src/timer/commands.rs", ".held = held;", ".held = held && false;"),
            ("gatelap-godot/src/ticker.rs", "is_paused && timer", "is_paused && false && timer"),
        ],
    ),
    (
        "the test of the route against the gates",
        &[("gatelap/src/gate.rs", "self.outside_by < 0.0", "true")],
    ),
];

pub fn run(planted_only: bool) -> Result<bool> {
    let caught_all = plant_faults()?;
    Ok(caught_all && (planted_only || mutate_core()?))
}

/// Works on a copy of the sources, so that an interruption leaves no fault in the real ones.
fn plant_faults() -> Result<bool> {
    let (godot, copy) = (Godot::get()?, root().join("target/planted"));
    for folder in ["crates", "fuzz", "xtask", "game"] {
        build::copy_folder(&root().join(folder), &copy.join(folder))?;
    }
    for file in ["Cargo.toml", "Cargo.lock"] {
        build::copy_file(&root().join(file), &copy.join(file))?;
    }
    let run_suite = || -> Result<Result<String>> {
        let built = build::artifacts(
            "build --quiet --manifest-path target/planted/Cargo.toml --target-dir target -p gatelap-godot -p brumacosta",
        )?;
        build::install(&built, "gatelap_godot", &copy.join("game").join(ADDON), "editor")?;
        build::install(&built, "brumacosta", &copy.join("game"), "editor")?;
        build::import(&godot, &copy.join("game"))?;
        Ok(engine::tests(&godot, &copy.join("game"), "--mods-only"))
    };
    run_suite()?.context("the mods' tests fail with no fault planted")?;
    let mut caught_all = true;
    for (name, edits) in FAULTS {
        for (file, old, new) in edits {
            let source = fs::read_to_string(root().join("crates").join(file))?;
            ensure!(source.contains(old), "{file} no longer holds `{old}`; update the faults");
            fs::write(copy.join("crates").join(file), source.replacen(old, new, 1))?;
        }
        let failure = run_suite()?.err().map(|error| error.to_string());
        build::copy_folder(&root().join("crates"), &copy.join("crates"))?;
        let failed: Vec<&str> = failure
            .iter()
            .flat_map(|log| log.lines())
            .filter_map(|line| line.strip_prefix("FAILED "))
            .collect();
        println!(
            "Without {name}: {}",
            if failed.is_empty() { "NOT CAUGHT".to_owned() } else { failed.join("; ") }
        );
        caught_all &= !failed.is_empty();
    }
    // The copy shares the build folder, so the real libraries are linked again.
    build::libraries("dev")?;
    Ok(caught_all)
}

fn mutate_core() -> Result<bool> {
    quietly(&mut cargo("mutants --version"))
        .context("install it with `cargo install cargo-mutants`")?;
    // It exits with a failure whenever any mutant survives, so its lists decide.
    cargo("mutants --package gatelap --jobs 2 --output target").status()?;
    let count = |list: &str| -> Result<usize> {
        Ok(fs::read_to_string(root().join(Path::new("target/mutants.out").join(list)))?
            .lines()
            .count())
    };
    let (caught, missed) = (count("caught.txt")? + count("timeout.txt")?, count("missed.txt")?);
    println!("{caught} of {} viable mutants caught", caught + missed);
    Ok(caught > 0 && caught * 100 >= (caught + missed) * 95)
}
