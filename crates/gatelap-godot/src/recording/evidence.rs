//! The evidence that something is the racer, as scripts see it.

use gatelap::recording::{Evidence, Glimpse};
use godot::prelude::*;

use super::embedded_point;

/// Weighs whether something that moves is the player's racer.
///
/// [TimeTrialCourseRecorder] keeps one for each thing that moves, so most scripts have no use for
/// this class.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct TimeTrialRacerEvidence {
    evidence: Evidence,
}

#[godot_api]
impl TimeTrialRacerEvidence {
    /// Gives its size, whether it is a character or a rigid body, and whether it can be seen.
    #[func]
    fn set_build(&mut self, size: Variant, is_body: bool, is_visible: bool) {
        let traits = &mut self.evidence.traits;
        traits.length = embedded_point(&size).abs().max_element();
        traits.is_body = is_body;
        traits.is_visible = is_visible;
    }

    /// Says whether the camera is a part of it, its code reads input, and it is named as a player.
    #[func]
    fn set_hints(&mut self, holds_camera: bool, reads_input: bool, is_named_player: bool) {
        let traits = &mut self.evidence.traits;
        traits.holds_camera = holds_camera;
        traits.reads_input = reads_input;
        traits.is_named_player = is_named_player;
    }

    /// Notes where it and the camera are. Call it about 20 times a second. `off_centre` is 0 in the
    /// middle of the picture and 1 at its edge, and `input_changes` counts presses and releases so far.
    #[func]
    fn note(&mut self, position: Variant, camera: Variant, off_centre: f64, input_changes: u32) {
        let mut glimpse = Glimpse::default();
        glimpse.position = embedded_point(&position);
        glimpse.camera = embedded_point(&camera);
        glimpse.off_centre = off_centre;
        glimpse.input_changes = input_changes;
        self.evidence.note(glimpse);
    }

    /// How likely it is to be the racer. It only means something beside another's score.
    #[func]
    fn get_score(&self) -> f64 {
        self.evidence.score()
    }

    /// Whether the camera or the input ties it to the player at all.
    #[func]
    fn is_tied_to_player(&self) -> bool {
        self.evidence.is_tied_to_player()
    }
}
