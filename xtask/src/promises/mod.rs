//! `cargo xtask promises`: checks that Rust programs written for the release still work.
//!
//! cargo-semver-checks reads one crate at a time, so it takes an item that is now re-exported from
//! another crate for a missing one, and checks nothing more about it. The compiler therefore has
//! the last word on those: it builds a generated program that uses every released item.

mod api;
mod packages;
mod semver;
mod types;
mod uses;

use std::path::Path;

use anyhow::{Context, Result};

use self::api::Api;
use self::packages::{CRATES, Package};
use crate::paths::root;
use crate::process::announce;
use crate::tally::{Checks, Tally};

/// Release 0.1.0.
const RELEASED_COMMIT: &str = "44aacd9";

/// Tests of the release that expect a wrong result. Today's test of the same name has the right one.
const CORRECTED: &[&str] = &[
    // It has a penalty booked beside a gate, while the racer can still turn back for it.
    "race_shapes::a_penalty_can_pass_the_limit_and_never_stands_in_for_the_finish",
];

pub fn run() -> Result<bool> {
    let tool = Ok(semver::install()?);
    let release = packages::unpack(RELEASED_COMMIT)?;
    let before = Package::new(&release, "before", &release, "")?;
    let after = Package::new(&release, "after", &root(), "")?;
    announce("Reading the released API", || before.document())?;
    announce("Reading today's API", || after.document())?;

    let mut tally = Tally::new("");
    let mut checks = Checks::default();
    for library in CRATES {
        let released = before.rustdoc_of(&library);
        let current = after.rustdoc_of(&library);
        checks.add(&format!("cargo-semver-checks on {}", library.name), &tool, move |tool| {
            semver::check(tool, &released, &current)
        });
    }
    checks.add("every released item", &tool, |_| compile_every_use(&before, &after));
    checks.add("the release's tests and program", &tool, |_| run_released_tests(&release));
    tally.run(checks);
    Ok(tally.conclude())
}

fn compile_every_use(before: &Package, after: &Package) -> Result<usize> {
    let api = Api::read(CRATES.map(|library| before.rustdoc_of(&library)))?;
    let uses = uses::of(&api)?;
    before.compile(&uses).context("the generated program is wrong even for the release")?;
    after.compile(&uses).context("these uses compiled with the release, and no longer do")?;
    Ok(uses.len())
}

/// The release's own tests, and the source of its `gatelap` program, on today's crates.
fn run_released_tests(release: &Path) -> Result<usize> {
    Package::new(release, "programs", &root(), include_str!("programs.toml"))?.test(CORRECTED)
}
