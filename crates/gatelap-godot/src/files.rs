//! Files through Godot, which can also read those packed into an exported game.

use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess, GDScript, Os, ResourceLoader};
use godot::global::{Error, error_string};
use godot::prelude::*;

/// Reads one byte more than `limit` at most, so that a huge file can be refused quickly.
pub fn read(path: &GString, limit: usize) -> Result<PackedByteArray, String> {
    let Some(mut file) = FileAccess::open(path, ModeFlags::READ) else {
        let cause = describe(FileAccess::get_open_error());
        return Err(format!("{path}: cannot be read ({cause})"));
    };
    let length = file.get_length().min(limit as u64 + 1);
    Ok(file.get_buffer(length as i64))
}

/// Replaces the file whole, so that a failure leaves the old one as it was.
pub fn write(path: &GString, bytes: &[u8]) -> Result<(), String> {
    let draft = GString::from(&format!("{path}.{}.tmp", Os::singleton().get_process_id()));
    let mut result = write_in_place(&draft, bytes);
    if result == Error::OK {
        result = DirAccess::rename_absolute(&draft, path);
    }
    if result == Error::OK {
        return Ok(());
    }
    if FileAccess::file_exists(&draft) {
        DirAccess::remove_absolute(&draft);
    }
    Err(format!("{path}: cannot be written ({})", describe(result)))
}

pub fn write_in_place(path: &GString, bytes: &[u8]) -> Error {
    let Some(mut file) = FileAccess::open(path, ModeFlags::WRITE) else {
        return FileAccess::get_open_error();
    };
    let is_stored = file.store_buffer(&PackedByteArray::from(bytes));
    file.close();
    // Godot does not report a write that fails only when the buffer is flushed, as on a full disk.
    let stored = FileAccess::open(path, ModeFlags::READ).map(|file| file.get_length());
    if is_stored && stored == Some(bytes.len() as u64) {
        Error::OK
    } else {
        Error::ERR_FILE_CANT_WRITE
    }
}

/// A new node of the script at `path`, unless that is missing or broken.
pub fn instantiate_script(path: &str) -> Option<Gd<Node>> {
    if !ResourceLoader::singleton().exists(path) {
        return None;
    }
    let mut script = try_load::<GDScript>(path).ok()?;
    script.instantiate(&[]).try_to().ok()
}

fn describe(error: Error) -> GString {
    error_string(error.ord().into()).to_lower()
}
