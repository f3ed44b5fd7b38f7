//! Checks what `cargo package` would put into each public crate.

use anyhow::{Context, Result, ensure};

use crate::process::{cargo, metadata, quietly};

const NEEDED: [&str; 3] = ["README.md", "LICENSE-MIT", "LICENSE-APACHE"];
/// These read files from the rest of the repository.
const LEFT_OUT: [&str; 2] = ["tests", "benches"];

pub fn check() -> Result<usize> {
    let metadata = metadata()?;
    let mut count = 0;
    for package in metadata["packages"].as_array().context("cargo listed no packages")? {
        let is_ours_and_public = package["source"].is_null() && package["publish"].is_null();
        let Some(name) = package["name"].as_str().filter(|_| is_ours_and_public) else { continue };
        let listing = quietly(&mut cargo(&format!("package --list --allow-dirty -p {name}")))?;
        for file in NEEDED {
            ensure!(listing.lines().any(|line| line == file), "{name} would have no {file}");
        }
        for folder in LEFT_OUT {
            let is_held = listing.lines().any(|line| line.starts_with(folder));
            ensure!(!is_held, "{name} would hold its {folder}");
        }
        count += 1;
    }
    Ok(count)
}
