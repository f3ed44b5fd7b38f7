//! Reads and writes course files: TOML that holds a course, and what the workshop needs to check it.
//!
//! ```
//! let text = "id = 'sprint'\n[[gates]]\nposition = [0, 0, 0]\n[[gates]]\nposition = [50, 0, 0]";
//! let file = gatelap::course_file::read(text.as_bytes())?;
//! assert_eq!(file.course.length(), 50.0);
//! assert_eq!(file.line_of_gate(1), Some(4));
//! # Ok::<(), gatelap::course_file::CourseFileError>(())
//! ```

mod document;
mod gate_keys;
mod lines;
mod motion_keys;
mod prop_keys;
mod rewrite;
mod solid_keys;
mod values;
mod workshop_keys;
mod write;

use serde::Deserialize;
use toml::de::{DeTable, Deserializer};

use self::document::{Document, index_when_reversed};
use self::lines::Lines;
pub use self::prop_keys::{MAX_PROPS, PropKeys};
pub use self::rewrite::{rewrite, rewrite_medals};
pub use self::workshop_keys::{Soundness, WorldSettings};
pub use self::write::write;
use crate::{Course, CourseError, text};

/// The newest version of the format that this release reads.
pub const VERSION: u32 = 1;
/// A larger file is refused.
pub const MAX_BYTES: usize = 4 << 20;

/// Why a course file cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct CourseFileError {
    /// The line at fault, counted from 1.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl CourseFileError {
    /// The error as `FILE:LINE: CAUSE`.
    pub fn in_file(&self, file: &str) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        format!("{file}{line}: {}", self.cause)
    }
}

/// Everything in a course file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CourseFile {
    /// The course.
    pub course: Course,
    /// The name to show; the id if the file gives none.
    pub name: String,
    /// The terrain and the mover.
    pub world: WorldSettings,
    /// The rules that the route must keep to on that terrain.
    pub soundness: Soundness,
    lines: Lines,
    reversed: bool,
}

impl CourseFile {
    /// Whether the file says `reverse = true`, so that the course runs against the order of its entries.
    pub fn is_reversed(&self) -> bool {
        self.reversed
    }

    /// The line where a gate's entry begins.
    pub fn line_of_gate(&self, index: usize) -> Option<usize> {
        let written = if self.reversed { index_when_reversed(&self.course, index)? } else { index };
        self.line_of(&format!("gates.{written}"))
    }

    /// The line of a key such as `world.heightmap`, or failing that of the table around it.
    pub fn line_of(&self, key: &str) -> Option<usize> {
        self.lines.nearest(key)
    }
}

/// Reads a course file in any usual encoding. Keys may be in any letter case.
pub fn read(bytes: &[u8]) -> Result<CourseFile, CourseFileError> {
    if bytes.len() > MAX_BYTES {
        let cause = format!("a course file may hold at most {} MiB", MAX_BYTES >> 20);
        return Err(CourseFileError { line: None, cause });
    }
    let text = text::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = Lines::of(&text);
    let mut table = DeTable::parse(&text).map_err(|error| lines.blame_syntax(&error))?;
    lines.index(table.get_mut(), "")?;
    check_version(table.get_ref(), &lines)?;
    let document = Document::deserialize(Deserializer::from(table))
        .map_err(|error| lines.blame_syntax(&error))?;
    let course = document.course().map_err(|fault| lines.blame_way(&fault.error, fault.via))?;
    workshop_keys::check(&document.world, &document.soundness)
        .map_err(|error| lines.blame(&error))?;
    if let Some((key, cause)) = prop_keys::first_fault(&document.world.props) {
        return Err(CourseFileError { line: lines.nearest(&key), cause });
    }
    let reversed = document.is_reversed();
    let Document { name, world, soundness, .. } = document;
    let name = name.unwrap_or_else(|| course.id().to_owned());
    Ok(CourseFile { course, name, world, soundness, lines, reversed })
}

/// Comes before the other keys are read, since a newer file may hold keys that we do not know.
fn check_version(table: &DeTable<'_>, lines: &Lines) -> Result<(), CourseFileError> {
    let version = table.get("format").and_then(|value| value.get_ref().as_integer());
    match version.and_then(|version| version.as_str().parse::<u64>().ok()) {
        Some(version) if version > u64::from(VERSION) => Err(lines.blame(&CourseError::at(
            "format",
            format!("the file is in format {version} and this Gatelap reads up to {VERSION}; update Gatelap"),
        ))),
        _ => Ok(()),
    }
}

/// The JSON Schema of a course file.
#[cfg(feature = "schema")]
pub fn schema() -> serde_json::Value {
    schemars::schema_for!(Document).to_value()
}
