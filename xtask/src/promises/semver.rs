//! Gets and runs cargo-semver-checks.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::cargo_tool;

const VERSION: &str = "0.51.0";
/// These lints also fire for an item that has moved to another crate and is re-exported. Whether it
/// is really gone is left to the compiler, which is given a use of every released path.
const LEFT_TO_THE_COMPILER: [&str; 7] = [
    "enum_missing",
    "function_missing",
    "module_missing",
    "pub_module_level_const_missing",
    "pub_static_missing",
    "struct_missing",
    "trait_missing",
];

/// Returns the program, and compiles it into the cache if it is not there.
pub fn install() -> Result<PathBuf> {
    cargo_tool("cargo-semver-checks", VERSION, &[])
}

/// Compares two descriptions of a crate. Additions are allowed, whatever the version numbers say.
pub fn check(program: &Path, released: &Path, current: &Path) -> Result<usize> {
    let mut command = Command::new(program);
    command.args(["semver-checks", "--release-type", "minor", "--color", "never"]);
    command.arg("--baseline-rustdoc").arg(released).arg("--current-rustdoc").arg(current);
    let output = command.output().context("cannot start cargo-semver-checks")?;
    if output.status.success() {
        return Ok(1);
    }
    let report = String::from_utf8_lossy(&output.stdout);
    let failures = failures_in(&report);
    ensure!(
        !failures.is_empty(),
        "cargo-semver-checks did not run to its end:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let breaks: Vec<&str> = failures.into_iter().filter(|failure| is_break(failure)).collect();
    ensure!(breaks.is_empty(), "{}", breaks.concat());
    Ok(1)
}

/// The part of the report for each lint that failed. It begins with the lint's name and a colon.
fn failures_in(report: &str) -> Vec<&str> {
    report.split("\n--- failure ").skip(1).collect()
}

fn is_break(failure: &str) -> bool {
    let lint = failure.split(':').next().unwrap_or(failure);
    !LEFT_TO_THE_COMPILER.contains(&lint)
}

#[cfg(test)]
mod tests {
    use super::{failures_in, is_break};

    #[test]
    fn a_missing_path_is_left_to_the_compiler_and_any_other_failure_is_a_break() {
        let report = "\n--- failure struct_missing: pub struct removed or renamed ---\n\
            \n--- failure struct_pub_field_missing: pub struct's pub field removed ---\n";
        let verdicts: Vec<bool> = failures_in(report).into_iter().map(is_break).collect();
        assert_eq!(verdicts, [false, true]);
    }
}
