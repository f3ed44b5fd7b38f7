//! Keeps a command from writing over a file that it reads.

use std::path::Path;

use gatelap_workshop::{InputError, Project};

/// Whether both paths lead to one file that exists, by whatever links or spelling.
///
/// Two hard links count as two files. An output replaces only its own name, so the other is safe.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    match (one.canonicalize(), other.canonicalize()) {
        (Ok(one), Ok(other)) => one == other,
        _ => false,
    }
}

/// A file that a command is about to write.
pub struct Destination<'a> {
    pub path: &'a Path,
    /// What it will hold, such as "the page".
    pub content: &'a str,
    /// The option that chooses it.
    pub option: &'a str,
}

impl Destination<'_> {
    /// Fails if it is `input`, which is described as `role`.
    pub fn must_not_be(&self, input: &Path, role: &str) -> Result<(), InputError> {
        if !is_same_file(self.path, input) {
            return Ok(());
        }
        let cause = format!("{} would replace {role}; give another {}", self.content, self.option);
        Err(InputError::new(self.path, cause))
    }

    /// Fails if it is one of the project's own files.
    pub fn must_not_be_part_of(&self, project: &Project) -> Result<(), InputError> {
        self.must_not_be(project.path(), "the course")?;
        match project.heightmap_path() {
            Some(heightmap) => self.must_not_be(&heightmap, "the course's heightmap"),
            None => Ok(()),
        }
    }
}
