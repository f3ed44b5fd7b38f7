//! What a trial says about how it is set up: beside the node in the editor, and in the log of a game.

use gatelap::Gate;
use godot::prelude::*;

use super::Bridge;

const UNSURE_FACING: &str = "can be passed from any side, since the other gates do not show which \
    way the road runs there; turn off face_along_course and aim each one, or add gates";

impl Bridge {
    /// Gives each warning once, and none in the editor, which shows them beside the node.
    pub fn warn(&self, message: &str) {
        if let Some(line) = self.line_to_log(message) {
            godot_warn!("{line}");
        }
    }

    /// Prints a plain line once. It is for scenes that have always run without a warning, since a
    /// game's tests may fail on any.
    pub fn mention(&self, message: &str) {
        if let Some(line) = self.line_to_log(message) {
            godot_print!("{line}");
        }
    }

    fn line_to_log(&self, message: &str) -> Option<String> {
        let is_new = !self.state.borrow().warnings_given.iter().any(|old| old == message);
        if !is_new || godot::init::is_editor_hint() {
            return None;
        }
        self.state.borrow_mut().warnings_given.push(message.to_owned());
        let name = self.owner().node().map(|owner| owner.get_name()).unwrap_or_default();
        Some(format!("Time trial {name}: {message}."))
    }

    /// Says what is wrong with a course that has just been read, and that can be raced all the same.
    pub(super) fn warn_of_course(&self) {
        let mut state = self.state.borrow_mut();
        if state.warned_revision == state.revision {
            return;
        }
        state.warned_revision = state.revision;
        drop(state);
        if let Some(warning) = self.route_warning() {
            self.warn(&warning);
        }
        self.read_author_ghost();
        if let Some(warning) = self.author_warning() {
            self.warn(&warning);
        }
        for warning in [self.facing_warning(), self.inputs_warning()].into_iter().flatten() {
            self.mention(&warning);
        }
    }

    fn route_warning(&self) -> Option<String> {
        let error = &self.state.borrow().route_error;
        if error.is_empty() { None } else { Some(error.clone()) }
    }

    /// A shared course's gates are its source's to report.
    fn facing_warning(&self) -> Option<String> {
        let state = self.state.borrow();
        if state.course_source.is_some() {
            return None;
        }
        let mut unsure = Vec::new();
        for (index, gate) in state.keeper.course()?.gates().iter().enumerate() {
            if gate.ways().any(Gate::has_unsure_facing) {
                unsure.push(index.to_string());
            }
        }
        match unsure.as_slice() {
            [] => None,
            [index] => Some(format!("gate {index} {UNSURE_FACING}")),
            _ => Some(format!("gates {} {UNSURE_FACING}", unsure.join(", "))),
        }
    }

    /// The editor does not ask again by itself when a property changes.
    pub(super) fn refresh_configuration_warnings(&self) {
        if !godot::init::is_editor_hint() || !self.is_in_tree.get() {
            return;
        }
        if let Some(mut trial) = self.owner().node() {
            trial.call_deferred("update_configuration_warnings", &[]);
        }
    }

    /// What the editor shows beside the node.
    pub fn configuration_warnings(&self) -> PackedStringArray {
        let mut warnings = PackedStringArray::new();
        let error = self.course_error();
        if !error.is_empty() {
            warnings.push(&format!("There is no course: {error}."));
        }
        for warning in [
            self.route_warning(),
            self.facing_warning(),
            self.author_warning(),
            self.inputs_warning(),
        ]
        .into_iter()
        .flatten()
        {
            warnings.push(&as_sentence(&warning));
        }
        let misfit = self.misfit_at_racer_path();
        let faults =
            [self.tour_warning(), misfit, self.fault_of_racer_scene(), self.fault_of_scene()];
        for fault in faults.into_iter().flatten() {
            warnings.push(&as_sentence(&fault));
        }
        match (self.racer(), self.owner().node()) {
            (None, _) if !self.has_way_to_racer() => warnings.push(
                "Set Racer to the node that is timed. If that is made at run time, set Racer Group, \
                 Racer Path or Racer Scene.",
            ),
            (Some(_), Some(owner)) if self.is_carried_by_racer(&owner) => {
                warnings.push("The trial moves with its racer. Move it out from under that node.");
            }
            _ => {}
        }
        warnings
    }
}

fn as_sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    let first = letters.next().unwrap_or_default().to_ascii_uppercase();
    format!("{first}{}.", letters.as_str())
}
