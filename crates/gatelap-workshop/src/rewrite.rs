//! Changes the medal times in a course file, and nothing else in it.

use std::path::Path;

use gatelap::{Medals, course_file};

use crate::files::read_up_to;
use crate::{InputError, write_file};

/// Writes `medals` into the file. Its comments, layout, line ends and encoding stay.
pub fn write_medals(path: &Path, medals: &Medals) -> Result<(), InputError> {
    let original = read_up_to(path, course_file::MAX_BYTES)?;
    let rewritten = course_file::rewrite_medals(&original, medals)
        .map_err(|error| InputError::new(path, format!("left as it was, since {}", error.cause)))?;
    write_file(path, &rewritten)
}
