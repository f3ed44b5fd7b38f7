//! Share codes, for scripts.

use gatelap::ghost::{Ghost, GhostError};
use godot::prelude::*;
use share::code::{self, CodeError, Shared};

use crate::built_course::BuiltCourse;

/// What a pasted text or a file holds: a course, a ghost or a refusal.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
struct ShareCode {
    /// Empty, or `no_code`, `too_long`, `newer`, `cut_short`, `damaged`, `bad_course` or `false_run`.
    #[var]
    refusal: StringName,
    #[var]
    course: Option<Gd<BuiltCourse>>,
    /// The bytes of a ghost file.
    #[var]
    ghost: PackedByteArray,
}

fn name_of(error: CodeError) -> &'static str {
    match error {
        CodeError::NoCode => "no_code",
        CodeError::TooLong => "too_long",
        CodeError::Newer | CodeError::Ghost(GhostError::Newer(_)) => "newer",
        CodeError::CutShort => "cut_short",
        CodeError::Damaged | CodeError::Ghost(_) => "damaged",
        CodeError::Layout(_) => "bad_course",
        CodeError::FalseRun => "false_run",
    }
}

#[godot_api]
impl ShareCode {
    /// A longer text is refused unread.
    #[constant]
    const MAX_TEXT: u32 = code::MAX_TEXT as u32;

    /// Reads the first code in a text, which may be UTF-8 or UTF-16.
    #[func]
    fn read(bytes: PackedByteArray) -> Gd<Self> {
        let mut this =
            Self { refusal: StringName::default(), course: None, ghost: Default::default() };
        match code::read(&gatelap::text::decode(bytes.as_slice())) {
            Ok(Shared::Course(design)) => this.course = Some(BuiltCourse::of(design)),
            Ok(Shared::Ghost(ghost)) => this.ghost = ghost.to_bytes().into(),
            Err(error) => this.refusal = name_of(error).into(),
        }
        Gd::from_object(this)
    }

    /// The code of the run in that ghost file, under that name. It is empty if the bytes are no ghost.
    #[func]
    fn of_ghost(bytes: PackedByteArray, name: String) -> String {
        let ghost = Ghost::from_bytes(bytes.as_slice());
        ghost.map(|ghost| code::of_ghost(&ghost.with_name(&name))).unwrap_or_default()
    }
}
