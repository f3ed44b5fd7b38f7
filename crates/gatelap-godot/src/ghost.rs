//! Ghosts for scripts.

use std::cell::RefCell;

use gatelap::ghost::{Ghost, MAX_BYTES};
use glam::DAffine3;
use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::Error;
use godot::prelude::*;

use crate::files;
use crate::result::seconds;
use crate::space::Embedded;

thread_local! {
    static LOAD_ERROR: RefCell<String> = RefCell::default();
}

/// A finished run, as poses in time.
///
/// Its files are plain data, never a resource, so one from a stranger cannot run a script.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialGhost {
    run: Ghost,
}

#[godot_api]
impl TimeTrialGhost {
    /// Reads a ghost file. If it cannot, it returns null and `get_load_error()` says why.
    #[func]
    fn load_file(path: GString) -> Option<Gd<Self>> {
        let decode = |bytes: PackedByteArray| {
            Ghost::from_bytes(bytes.as_slice()).map_err(|error| format!("{path}: {error}"))
        };
        Self::loaded(files::read(&path, MAX_BYTES).and_then(decode))
    }

    /// Reads what `to_bytes()` gave. If it cannot, it returns null and `get_load_error()` says why.
    #[func]
    fn from_bytes(bytes: PackedByteArray) -> Option<Gd<Self>> {
        Self::loaded(Ghost::from_bytes(bytes.as_slice()).map_err(|error| error.to_string()))
    }

    /// Why the latest `load_file()` or `from_bytes()` failed, or an empty string.
    #[func]
    fn get_load_error() -> String {
        LOAD_ERROR.with_borrow(String::clone)
    }

    /// The ghost as the contents of a file.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        self.run.to_bytes().into()
    }

    /// Writes a ghost file. Name it `.ghost`.
    #[func]
    fn save_file(&self, path: GString) -> Error {
        match FileAccess::open(&path, ModeFlags::WRITE)
            .map(|mut file| file.store_buffer(&self.to_bytes()))
        {
            Some(true) => Error::OK,
            Some(false) => Error::ERR_FILE_CANT_WRITE,
            None => FileAccess::get_open_error(),
        }
    }

    /// The run's time.
    #[func]
    fn get_time(&self) -> f64 {
        self.run.time().seconds()
    }

    /// The clock at each gate.
    #[func]
    fn get_splits(&self) -> PackedFloat64Array {
        seconds(self.run.splits())
    }

    /// How long its poses last: its time without penalties.
    #[func]
    fn get_duration(&self) -> f64 {
        self.run.clock_after(self.run.steps()).seconds()
    }

    /// The racer's name. It may come from a stranger: show it as plain text, never as BBCode or in a path.
    #[func]
    fn get_racer_name(&self) -> GString {
        self.run.name().into()
    }

    /// The category that it was run in.
    #[func]
    fn get_category(&self) -> GString {
        self.run.category().into()
    }

    /// The fingerprint of the course that it was run on.
    #[func]
    fn get_fingerprint(&self) -> String {
        self.run.fingerprint().to_string()
    }

    /// The pose `seconds` after the start, within a 3D trial's `get_course_transform()`.
    #[func]
    fn get_transform_3d(&self, seconds: f64) -> Transform3D {
        Transform3D::extract(self.pose(seconds))
    }

    /// The pose `seconds` after the start, within a 2D trial's `get_course_transform()`.
    #[func]
    fn get_transform_2d(&self, seconds: f64) -> Transform2D {
        Transform2D::extract(self.pose(seconds))
    }

    /// What the racer's `get_ghost_channels()` returned `seconds` after the start, each to within 0.02.
    #[func]
    fn get_channels(&self, seconds: f64) -> PackedFloat64Array {
        self.run.channels_at(seconds).collect()
    }

    /// What the racer's `get_run_attachment()` returned: `kind`, `version` and `bytes`. It may be empty.
    #[func]
    fn get_attachment(&self) -> VarDictionary {
        let Some(data) = self.run.attachment() else { return VarDictionary::new() };
        vdict! { "kind" => data.kind.as_str(), "version" => data.version, "bytes" => &PackedByteArray::from(data.bytes.as_slice()) }
    }

    fn pose(&self, seconds: f64) -> DAffine3 {
        let pose = self.run.pose_at(seconds);
        DAffine3::from_rotation_translation(pose.rotation, pose.position)
    }

    fn loaded(result: Result<Ghost, String>) -> Option<Gd<Self>> {
        LOAD_ERROR.set(result.as_ref().err().cloned().unwrap_or_default());
        result.ok().map(Self::of)
    }

    pub fn of(run: Ghost) -> Gd<Self> {
        Gd::from_object(Self { run })
    }

    pub fn run(&self) -> &Ghost {
        &self.run
    }
}
