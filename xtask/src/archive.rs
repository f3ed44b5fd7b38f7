//! Writes and unpacks zip files.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use zip::write::SimpleFileOptions;

use crate::build;

/// How a program begins: ELF, Mach-O, and universal Mach-O.
const PROGRAM_SIGNS: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];

/// Zips what is in the folder, under `top` unless that is empty.
pub fn zip(folder: &Path, top: &str, archive: &Path) -> Result<()> {
    fs::create_dir_all(archive.parent().context("a file needs a folder")?)?;
    let mut writer = zip::ZipWriter::new(File::create(archive)?);
    for file in build::files_under(folder) {
        let bytes = fs::read(folder.join(&file))?;
        // Windows keeps no such permission, so the contents have to tell.
        let is_program = PROGRAM_SIGNS.iter().any(|sign| bytes.starts_with(sign));
        let mode = if is_program { 0o755 } else { 0o644 };
        let options = SimpleFileOptions::default().unix_permissions(mode);
        writer.start_file(build::slashed(&Path::new(top).join(file)), options)?;
        writer.write_all(&bytes)?;
    }
    writer.finish()?;
    Ok(())
}

/// Writes a second archive that has everything of the first inside the folder `top`.
pub fn copy_under(original: &Path, top: &str, archive: &Path) -> Result<()> {
    let mut reader = zip::ZipArchive::new(File::open(original)?)?;
    let mut writer = zip::ZipWriter::new(File::create(archive)?);
    for index in 0..reader.len() {
        let entry = reader.by_index_raw(index)?;
        let name = format!("{top}/{}", entry.name()?);
        writer.raw_copy_file_rename(entry, name)?;
    }
    writer.finish()?;
    Ok(())
}

pub fn unzip(archive: &Path, folder: &Path) -> Result<()> {
    let file = File::open(archive).with_context(|| format!("cannot read {}", archive.display()))?;
    Ok(zip::ZipArchive::new(file)?.extract(folder)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_holds_the_same_files_one_folder_down() {
        let work = tempfile::tempdir().unwrap();
        let path = |name: &str| work.path().join(name);
        build::write_if_changed(&path("source/parts/hud.gd"), b"a script").unwrap();
        zip(&path("source"), "addons/gatelap", &path("first.zip")).unwrap();
        copy_under(&path("first.zip"), "root", &path("second.zip")).unwrap();
        unzip(&path("second.zip"), &path("unzipped")).unwrap();
        let script = path("unzipped/root/addons/gatelap/parts/hud.gd");
        assert_eq!(fs::read(script).unwrap(), b"a script");
    }
}
