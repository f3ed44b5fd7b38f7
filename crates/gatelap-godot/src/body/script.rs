//! Switches off the script that moves a held racer, which would otherwise gather speed in its variables.

use godot::prelude::*;

/// The callbacks of one node that have been switched off.
pub struct StoppedScript {
    node: InstanceId,
    physics_process: bool,
    process: bool,
}

impl StoppedScript {
    pub fn of(node: &Gd<Node>) -> Self {
        Self { node: node.instance_id(), physics_process: false, process: false }
    }

    /// `_process()` is left on beside `_physics_process()`, unless it is known to move the racer.
    pub fn stop(&mut self, moves_in_frames: bool) {
        let Ok(mut node) = Gd::<Node>::try_from_instance_id(self.node) else { return };
        if node.is_physics_processing() {
            node.set_physics_process(false);
            self.physics_process = true;
        }
        if node.is_processing() && (moves_in_frames || !self.physics_process) {
            node.set_process(false);
            self.process = true;
        }
    }

    pub fn release(self) {
        let Ok(mut node) = Gd::<Node>::try_from_instance_id(self.node) else { return };
        if self.physics_process {
            node.set_physics_process(true);
        }
        if self.process {
            node.set_process(true);
        }
    }
}
