//! Ghosts for scripts.

mod playback;

use std::cell::RefCell;

use gatelap::ghost::{Ghost, MAX_BYTES};
use glam::{DAffine3, DVec3};
use godot::global::Error;
use godot::prelude::*;

use self::playback::Playback;
use crate::files;
use crate::info::TimeTrialAttachment;
use crate::space::{Embedded, transform_of};
use crate::times::packed_seconds;

/// A velocity is measured from this long before a time to this long after it.
const VELOCITY_SECONDS: f64 = 0.1;

thread_local! {
    static LOAD_ERROR: RefCell<String> = RefCell::default();
}

/// A finished run, as poses in time.
///
/// A ghost file is plain data and is never loaded as a resource, so one from a stranger cannot run a script.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialGhost {
    run: Ghost,
    playback: RefCell<Playback>,
}

#[godot_api]
impl TimeTrialGhost {
    /// Reads a ghost file. If it cannot, it returns null and [method get_load_error] says why.
    #[func]
    fn load_file(path: GString) -> Option<Gd<Self>> {
        let decode = |bytes: PackedByteArray| {
            Ghost::from_bytes(bytes.as_slice()).map_err(|error| format!("{path}: {error}"))
        };
        Self::from_loaded(files::read(&path, MAX_BYTES).and_then(decode))
    }

    /// Reads what [method to_bytes] gave. If it cannot, it returns null and [method get_load_error] says why.
    #[func]
    fn from_bytes(bytes: PackedByteArray) -> Option<Gd<Self>> {
        Self::from_loaded(Ghost::from_bytes(bytes.as_slice()).map_err(|error| error.to_string()))
    }

    /// Why the latest [method load_file] or [method from_bytes] on this thread failed, or an empty string.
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
        files::write_in_place(&path, &self.run.to_bytes())
    }

    /// The run's time.
    #[func]
    fn get_time(&self) -> f64 {
        self.run.time().seconds()
    }

    /// The clock at each gate.
    #[func]
    fn get_splits(&self) -> PackedFloat64Array {
        packed_seconds(self.run.splits())
    }

    /// How long its poses last, which is about its time without penalties.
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
    /// If a trial's own racer is moved along these poses, its run becomes practice.
    #[func]
    fn get_transform_3d(&self, seconds: f64) -> Transform3D {
        Transform3D::extract(self.pose(seconds))
    }

    /// The pose `seconds` after the start, within a 2D trial's `get_course_transform()`.
    #[func]
    fn get_transform_2d(&self, seconds: f64) -> Transform2D {
        Transform2D::extract(self.pose(seconds))
    }

    /// Puts a node where the ghost was `seconds` after the start. `course_transform` is the trial's
    /// `get_course_transform()`, and the node's own transform is set, without scale.
    #[func]
    fn place_3d(&self, mut node: Gd<Node3D>, course_transform: Transform3D, seconds: f64) {
        Playback::note_node(&node.clone().upcast());
        let pose = Transform3D::extract(transform_of(self.run.pose_at(seconds)));
        node.set_transform((course_transform * pose).orthonormalized());
    }

    /// As [method place_3d], in 2D.
    #[func]
    fn place_2d(&self, mut node: Gd<Node2D>, course_transform: Transform2D, seconds: f64) {
        Playback::note_node(&node.clone().upcast());
        let pose = Transform2D::extract(transform_of(self.run.pose_at(seconds)));
        node.set_transform((course_transform * pose).orthonormalized());
    }

    /// The velocity `seconds` after the start, within a 3D trial's `get_course_transform()`. It is
    /// measured over a fifth of a second.
    #[func]
    fn get_velocity_3d(&self, seconds: f64) -> Vector3 {
        Vector3::extract(self.velocity(seconds))
    }

    /// As [method get_velocity_3d], in pixels a second.
    #[func]
    fn get_velocity_2d(&self, seconds: f64) -> Vector2 {
        Vector2::extract(self.velocity(seconds))
    }

    /// Whether a script passed a gate or changed the clock in this run.
    #[func]
    fn is_scripted(&self) -> bool {
        self.run.is_scripted()
    }

    /// What the racer's `get_ghost_channels()` returned `seconds` after the start, each to within 0.02.
    #[func]
    fn get_channels(&self, seconds: f64) -> PackedFloat64Array {
        self.run.channels_at(seconds).collect()
    }

    /// What the racer's `get_run_attachment()` returned, or null.
    #[func]
    fn get_attachment_info(&self) -> Option<Gd<TimeTrialAttachment>> {
        Some(Gd::from_object(TimeTrialAttachment::of(self.run.attachment()?)))
    }

    /// Whether it holds the input actions that made it, which `gatelap verify` can play again. See
    /// [member TimeTrial3D.record_inputs].
    #[func]
    fn has_inputs(&self) -> bool {
        self.run.has_inputs()
    }

    /// As [method get_attachment_info], with the keys `kind`, `version` and `bytes`. It may be empty.
    #[func]
    fn get_attachment(&self) -> VarDictionary {
        match self.run.attachment() {
            Some(attachment) => TimeTrialAttachment::of(attachment).to_dictionary(),
            None => VarDictionary::new(),
        }
    }

    fn pose(&self, seconds: f64) -> DAffine3 {
        let pose = self.run.pose_at(seconds);
        // A ghost may be read on any thread, and trials run only on the main one.
        if godot::init::is_main_thread() {
            self.playback.borrow_mut().note_place(pose.position);
        }
        transform_of(pose)
    }

    fn velocity(&self, seconds: f64) -> DVec3 {
        let before = self.run.pose_at(seconds - VELOCITY_SECONDS).position;
        let after = self.run.pose_at(seconds + VELOCITY_SECONDS).position;
        (after - before) / (2.0 * VELOCITY_SECONDS)
    }

    fn from_loaded(result: Result<Ghost, String>) -> Option<Gd<Self>> {
        match result {
            Ok(run) => {
                LOAD_ERROR.take();
                Some(Self::of(run))
            }
            Err(error) => {
                LOAD_ERROR.set(error);
                None
            }
        }
    }

    pub fn of(run: Ghost) -> Gd<Self> {
        Gd::from_object(Self { run, playback: RefCell::default() })
    }

    pub fn run(&self) -> &Ghost {
        &self.run
    }
}
