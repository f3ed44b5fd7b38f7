//! `cargo xtask mutants`: shows that the tests catch faults.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::build::{self, ADDON};
use crate::engine;
use crate::godot::Godot;
use crate::paths::root;
use crate::process::{cargo, quietly};

/// A check in the product, and the edits that take it out.
struct Fault {
    check: &'static str,
    edits: &'static [Edit],
}

struct Edit {
    /// A file under `crates`.
    file: &'static str,
    old: &'static str,
    new: &'static str,
}

const FAULTS: [Fault; 4] = [
    Fault {
        check: "the mount check at a gate",
        edits: &[Edit {
            file: "gatelap/src/attempt/step.rs",
            old: "travelled && breach.is_none()",
            new: "travelled",
        }],
    },
    Fault {
        check: "the cancellation on dismounting",
        edits: &[Edit {
            file: "gatelap/src/attempt/step.rs",
            old: "return self.stop(reason);",
            new: "let _ = reason;",
        }],
    },
    Fault {
        check: "the pause of the clock",
        // Either of the two holds the clock by itself.
        edits: &[
            Edit {
                file: "gatelap-godot/src/trial/node.rs",
                old: "set_paused(Pause::Game, true)",
                new: "set_paused(Pause::Game, false)",
            },
            Edit {
                file: "gatelap-godot/src/bridge/step.rs",
                old: "tick.is_tree_paused &&",
                new: "false && tick.is_tree_paused &&",
            },
        ],
    },
    Fault {
        check: "the test of a crossing against the opening",
        edits: &[Edit {
            file: "gatelap/src/gate/mod.rs",
            old: "self.outside_by < 0.0",
            new: "true",
        }],
    },
];

/// The copy of the sources that the faults are planted in. It has a build folder of its own: in a
/// shared one, cargo would take a library with a fault for an up-to-date build of the real sources.
const COPY: &str = "target/planted";

impl Edit {
    /// The real file's text with the edit made.
    fn apply(&self) -> Result<String> {
        let Self { file, old, new } = self;
        let source = fs::read_to_string(root().join("crates").join(file))
            .with_context(|| format!("cannot read {file}; update the faults"))?;
        let count = source.matches(old).count();
        ensure!(count == 1, "{file} holds `{old}` {count} times, not once; update the faults");
        Ok(source.replace(old, new))
    }
}

pub fn run(planted_only: bool) -> Result<bool> {
    let caught_all = plant_faults()?;
    Ok(caught_all && (planted_only || mutate_core()?))
}

fn plant_faults() -> Result<bool> {
    let godot = Godot::get()?;
    let copy = root().join(COPY);
    for folder in ["crates", "fuzz", "xtask", "game"] {
        fs::remove_dir_all(copy.join(folder)).ok();
        build::copy_folder(&root().join(folder), &copy.join(folder))?;
    }
    for file in ["Cargo.toml", "Cargo.lock"] {
        build::copy_file(&root().join(file), &copy.join(file))?;
    }
    let failed = failing_tests(&godot, &copy)?;
    ensure!(failed.is_empty(), "these tests fail with no fault planted: {}", failed.join("; "));

    let mut caught_all = true;
    for fault in FAULTS {
        let mut originals = Vec::new();
        for edit in fault.edits {
            let path = copy.join("crates").join(edit.file);
            originals.push((path.clone(), fs::read(&path)?));
            fs::write(path, edit.apply()?)?;
        }
        let failed = failing_tests(&godot, &copy)?;
        for (path, original) in originals {
            fs::write(path, original)?;
        }
        if failed.is_empty() {
            println!("Without {}: NOT CAUGHT", fault.check);
            caught_all = false;
        } else {
            println!("Without {}: {}", fault.check, failed.join("; "));
        }
    }
    Ok(caught_all)
}

/// Builds the copy, and returns the names of the mods' tests that fail there.
fn failing_tests(godot: &Godot, copy: &Path) -> Result<Vec<String>> {
    let built = build::artifacts(&format!(
        "build --quiet --manifest-path {COPY}/Cargo.toml --target-dir {COPY}/target \
         -p gatelap-godot -p brumacosta"
    ))?;
    let game = copy.join("game");
    build::install(&built, "gatelap_godot", &game.join(ADDON))?;
    build::install(&built, "brumacosta", &game)?;
    build::import(godot, &game)?;
    let Err(error) = engine::tests(godot, &game, "--mods-only") else {
        return Ok(Vec::new());
    };
    let log = error.to_string();
    let names = log.lines().filter_map(|line| line.strip_prefix("FAILED "));
    let names: Vec<String> = names.map(str::to_owned).collect();
    ensure!(!names.is_empty(), "the run broke down, and no test failed:\n{log}");
    Ok(names)
}

fn mutate_core() -> Result<bool> {
    quietly(&mut cargo("mutants --version"))
        .context("install it with `cargo install cargo-mutants`")?;
    // It exits with a failure whenever any mutant survives, so its lists decide.
    cargo("mutants --package gatelap --jobs 2 --output target").status()?;
    let count = |list: &str| -> Result<usize> {
        Ok(fs::read_to_string(root().join("target/mutants.out").join(list))?.lines().count())
    };
    let caught = count("caught.txt")? + count("timeout.txt")?;
    let viable = caught + count("missed.txt")?;
    println!("{caught} of {viable} viable mutants caught");
    Ok(caught > 0 && caught * 100 >= viable * 95)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_fault_can_still_be_planted() {
        for edit in super::FAULTS.iter().flat_map(|fault| fault.edits) {
            assert!(edit.apply().unwrap().contains(edit.new));
        }
    }
}
