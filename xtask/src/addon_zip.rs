//! Tries the addon's zip in an empty project, on this machine.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::build::{self, ADDON};
use crate::godot::{self, Godot};
use crate::package::addon;
use crate::paths::root;
use crate::platform::{self, Platform, Variant};
use crate::process::Running;
use crate::{archive, engine, export};

/// Races a ghost on a course file in the project and in its export.
pub fn check(godot: &Godot) -> Result<usize> {
    let here = Platform::here()?;
    let work = tempfile::tempdir()?;
    let archive = work.path().join("addon.zip");
    let project = work.path().join("project");
    addon::zip(&[here], "", &archive)?;
    archive::unzip(&archive, &project)?;
    build::copy_folder(&root().join("xtask/empty_project"), &project)?;
    build::import(godot, &project)?;
    let first = engine::last_json(&engine::headless(godot, &project, "")?)?;
    ensure!(
        first["time"] == 2.0 && first["ghosts"] == 0 && first["parts"] == 1,
        "the trial did not run: {first}"
    );
    check_refused_export(godot, &project, work.path())?;
    let Some(template) = godot.own_template() else {
        println!("        the export was not tried: this Godot has no template beside it");
        return Ok(2);
    };

    use_editor_library_in_exports(&project, here)?;
    let program = export::run(godot, &project, here, &template, &work.path().join("race"))?;
    let mut command = Command::new(program);
    godot::give_home(&mut command, work.path()).args(["--headless", "--fixed-fps", "60"]);
    // The editor's library warns in an export that it holds the help.
    command.env("GDRUST_SUPPRESSED_WARNINGS", "RegisterDocsInExport");
    let exported = engine::last_json(&godot::clean(Running::start(&mut command)?.finish(60)?)?)?;
    ensure!(
        exported["time"] == 2.0 && exported["ghosts"] == 1 && exported["parts"] == 1,
        "the export lacks something: {exported}"
    );
    Ok(3)
}

/// The zip has no library for the web. The export stops before it opens its template.
fn check_refused_export(godot: &Godot, project: &Path, work: &Path) -> Result<()> {
    let template = work.join("template.zip");
    fs::write(&template, "")?;
    let page = work.join("page");
    let Err(refusal) = export::run(godot, project, platform::WEB, &template, &page) else {
        anyhow::bail!("an export for a platform that the zip lacks went through");
    };
    let log = format!("{refusal:#}");
    ensure!(log.contains("Gatelap has no library for web without threads"), "{log}");
    ensure!(log.contains("Could not write file: \"Gatelap has no"), "it did not stop:\n{log}");
    Ok(())
}

/// The library under test is the editor's, since the tests build no other.
fn use_editor_library_in_exports(project: &Path, here: Platform) -> Result<()> {
    let addon = project.join(ADDON);
    let library = |variant| addon.join(here.library_path("gatelap_godot", variant));
    build::copy_file(&library(Variant::Editor), &library(Variant::Export))?;
    let extension = "gatelap.gdextension";
    build::copy_file(&build::game().join(ADDON).join(extension), &addon.join(extension))
}
