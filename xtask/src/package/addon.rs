//! The addon's zip, which has `addons/gatelap` at its top.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::notices;
use crate::archive;
use crate::build::{self, ADDON, game};
use crate::platform::{Platform, Variant};

const LIBRARY: &str = "gatelap_godot";
const EXTENSION: &str = "gatelap.gdextension";

pub fn check_built(platform: Platform) -> Result<()> {
    let library = game().join(ADDON).join(platform.library_path(LIBRARY, Variant::Export));
    ensure!(library.exists(), "{} has not been built", library.display());
    Ok(())
}

/// Zips the addon, with the libraries that have been built for these platforms.
pub fn zip(platforms: &[Platform], notices: &str, archive: &Path) -> Result<()> {
    let original = game().join(ADDON);
    let mut files = build::files_under(&original);
    files.retain(|file| !file.starts_with("bin"));
    for platform in platforms {
        for variant in [Variant::Editor, Variant::Export] {
            let library = platform.library_path(LIBRARY, variant);
            if original.join(&library).exists() {
                files.push(library);
            }
        }
    }
    let copy = tempfile::tempdir()?;
    for file in files {
        build::copy_file(&original.join(&file), &copy.path().join(&file))?;
    }
    let extension = fs::read_to_string(original.join(EXTENSION))?;
    let is_held = |library: &str| copy.path().join(library).exists();
    fs::write(copy.path().join(EXTENSION), listing_only(&extension, is_held))?;
    notices::write_with_licences(notices, copy.path())?;
    archive::zip(copy.path(), ADDON, archive)
}

/// Takes out of a `.gdextension` file the libraries that are not held.
fn listing_only(extension: &str, is_held: impl Fn(&str) -> bool) -> String {
    let is_kept = |line: &&str| library_of(line).is_none_or(&is_held);
    extension.split_inclusive('\n').filter(is_kept).collect()
}

fn library_of(line: &str) -> Option<&str> {
    line.split('"').nth(1).filter(|value| value.starts_with("bin/"))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::platform;

    fn extension() -> String {
        fs::read_to_string(game().join(ADDON).join(EXTENSION)).unwrap()
    }

    #[test]
    fn the_extension_lists_every_library_that_can_be_built_under_godots_tags() {
        let mut expected = BTreeSet::new();
        for platform in platform::ALL {
            expected.insert(platform.library_path(LIBRARY, Variant::Export));
            if platform.is_desktop() {
                expected.insert(platform.library_path(LIBRARY, Variant::Editor));
            }
            let folder = format!("bin/{}/", platform.name);
            for line in extension().lines().filter(|line| line.contains(&folder)) {
                assert!(line.starts_with(platform.godot_system()), "{line}");
                let is_for_any_processor = line.contains(".dylib");
                let processor = format!(".{} =", platform.godot_processor());
                assert!(is_for_any_processor || line.contains(&processor), "{line}");
            }
        }
        let listed = extension().lines().filter_map(library_of).map(Into::into).collect();
        assert_eq!(expected, listed);
    }

    #[test]
    fn a_library_that_is_not_held_is_not_listed() {
        let listing = listing_only(&extension(), |library| library.starts_with("bin/web/"));
        let libraries: Vec<&str> = listing.lines().filter_map(library_of).collect();
        assert_eq!(libraries, ["bin/web/export/gatelap_godot.wasm"]);
        assert!(listing.contains("entry_symbol") && listing.contains("icons/trial_3d.svg"));
    }
}
