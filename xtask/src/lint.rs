//! Gets the linters for GDScript and JavaScript.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::paths::root;
use crate::process::quietly;
use crate::{build, node, python};

const VERSION: &str = "4.5.0";
const BIOME_VERSION: &str = "2.6.11";

/// The folder that holds the two programs, which is empty if they are on the path.
pub fn gdtoolkit() -> Result<PathBuf> {
    let on_path = quietly(Command::new("gdformat").arg("--version"));
    if on_path.is_ok_and(|printed| printed.contains(VERSION)) {
        return Ok(PathBuf::new());
    }
    python::environment(&format!("gdtoolkit-{VERSION}"), &[&format!("gdtoolkit=={VERSION}")])
}

/// The script that starts Biome.
pub fn biome() -> Result<PathBuf> {
    Ok(node::package("@biomejs/biome", BIOME_VERSION)?.join("bin/biome"))
}

/// Checks the format and the lints of the files that `biome.json` lists.
pub fn javascript(biome: &Path) -> Result<usize> {
    let mut command = Command::new("node");
    quietly(command.arg(biome).args(["ci", "--error-on-warnings"]).current_dir(root()))?;
    Ok(1)
}

/// Every script, from the top of the repository, without the examples' copies of the addon.
pub fn scripts() -> Vec<PathBuf> {
    let under = |folder: &'static str| {
        build::files_under(&root().join(folder))
            .into_iter()
            .map(move |file| PathBuf::from(folder).join(file))
    };
    let examples = under("examples").filter(|file| !file.iter().any(|part| part == "gatelap"));
    under("game")
        .chain(examples)
        .chain(under("xtask"))
        .filter(|file| file.extension().is_some_and(|it| it == "gd"))
        .collect()
}
