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

pub fn unzip(archive: &Path, folder: &Path) -> Result<()> {
    let file = File::open(archive).with_context(|| format!("cannot read {}", archive.display()))?;
    Ok(zip::ZipArchive::new(file)?.extract(folder)?)
}
