//! Gives a trial its author's ghost, timed on the course as it now is.

use std::cell::{Cell, RefCell};

use gatelap::ghost::{Ghost, MAX_BYTES};
use gatelap::recording::retime;
use gatelap::{Course, Fingerprint};
use godot::prelude::*;

use super::Bridge;
use crate::{files, recording};

#[derive(Default)]
pub(super) struct Author {
    has_offered_recording: Cell<bool>,
    /// The course's revision when the ghost was last looked at. Any property that is set changes it.
    revision: Cell<Option<u64>>,
    ghost: RefCell<AuthorGhost>,
}

#[derive(Default)]
struct AuthorGhost {
    /// The file as it was read, or why it could not be.
    file: Option<(GString, Result<Ghost, String>)>,
    /// What the file's ghost was last timed for.
    timed_for: Option<(Fingerprint, String)>,
    /// The ghost on that course, or why there is none.
    timed: Option<Result<Ghost, String>>,
    /// The ghost that the timekeeper was given.
    raced: Option<Ghost>,
}

impl AuthorGhost {
    fn read_file(&mut self, path: &GString) {
        let is_read = matches!(&self.file, Some((read, Ok(_))) if read == path);
        if is_read {
            return;
        }
        self.timed_for = None;
        self.timed = None;
        self.file = None;
        if !path.is_empty() {
            self.file = Some((path.clone(), load(path)));
        }
    }

    fn time_on(&mut self, course: &Course, category: &str) {
        let Some((_, file)) = &self.file else { return };
        let wanted = Some((course.fingerprint(), category.to_owned()));
        if self.timed_for == wanted {
            return;
        }
        self.timed_for = wanted;
        self.timed = Some(match file {
            Ok(ghost) => retime(ghost, course, category).map_err(|error| {
                format!(
                    "the author ghost is not raced, because {error}; undo the edit, record the \
                     course again, or clear author_ghost"
                )
            }),
            Err(error) => Err(format!("the author ghost is not raced: {error}")),
        });
    }
}

/// The inspector may store a file as its UID, which `FileAccess` also opens.
fn load(path: &GString) -> Result<Ghost, String> {
    let bytes = files::read(path, MAX_BYTES)?;
    Ghost::from_bytes(bytes.as_slice()).map_err(|error| format!("{path}: {error}"))
}

impl Bridge {
    /// Each full step and each arming begins with this, once the course has been read.
    pub(super) fn read_author_ghost(&self) {
        self.offer_recording();
        let revision = Some(self.state.borrow().revision);
        if self.author.revision.replace(revision) == revision {
            return;
        }
        let ghost = self.author_run();
        let mut author = self.author.ghost.borrow_mut();
        let keeper = &mut self.state.borrow_mut().keeper;
        if let Some(earlier) = &author.raced
            && author.raced != ghost
        {
            keeper.remove_ghost(earlier);
        }
        author.raced = ghost.clone();
        if let Some(ghost) = ghost
            && let Err(error) = keeper.add_ghost(ghost)
        {
            author.timed = Some(Err(format!("the author ghost is not raced: {error}")));
        }
    }

    /// The author's ghost on the course as it was last read, if it finishes that.
    pub fn author_run(&self) -> Option<Ghost> {
        self.timed_author_ghost()?.ok()
    }

    pub(super) fn author_warning(&self) -> Option<String> {
        self.timed_author_ghost()?.err()
    }

    fn timed_author_ghost(&self) -> Option<Result<Ghost, String>> {
        let state = self.state.borrow();
        let mut author = self.author.ghost.borrow_mut();
        author.read_file(&state.settings.author_ghost);
        author.time_on(state.keeper.course()?, &state.keeper.options().category);
        author.timed.clone()
    }

    fn offer_recording(&self) {
        if !self.is_in_tree.get() || self.author.has_offered_recording.replace(true) {
            return;
        }
        if let Some(owner) = self.owner().node() {
            recording::offer(&owner);
        }
    }
}
