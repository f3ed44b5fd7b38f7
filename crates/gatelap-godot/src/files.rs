//! Files through Godot, which can also read those packed into an exported game.

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::error_string;
use godot::prelude::*;

/// Reads one byte more than `limit` at most, so that a huge file can be refused quickly.
pub fn read(path: &GString, limit: usize) -> Result<PackedByteArray, String> {
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or_else(|| {
        let cause = error_string(FileAccess::get_open_error().ord().into());
        format!("{path}: cannot be read ({})", cause.to_lower())
    })?;
    let length = file.get_length().min(limit as u64 + 1);
    Ok(file.get_buffer(length as i64))
}
