//! The entry point.

#![allow(unsafe_code, reason = "the bindings need it for the entry point")]

use godot::init::InitStage;
use godot::prelude::*;

struct Gatelap;

#[gdextension(entry_symbol = gatelap_init_bindings)]
unsafe impl ExtensionLibrary for Gatelap {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            crate::info::register_enums();
            crate::hosting::take_over_if_asked();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            crate::records::shut_down();
        }
    }
}

godot_entry::entry_point!(gatelap_init, gatelap_init_bindings);
