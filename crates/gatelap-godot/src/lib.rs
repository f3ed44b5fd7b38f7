//! The Gatelap addon's classes. They convert values and emit signals. The rules are in the `gatelap`
//! crate, and whatever is seen or heard is GDScript under `addons/gatelap`.
//!
//! The doc comments of classes and their members become the editor's help, so they link in Godot's way.

#![allow(rustdoc::broken_intra_doc_links, reason = "the links are for Godot's help")]

mod animation;
mod body;
mod bridge;
mod editor;
mod enums;
mod files;
mod gate;
mod ghost;
mod info;
mod path;
mod recording;
mod records;
mod result;
mod rig;
mod routes;
mod space;
mod standings;
mod synth;
mod ticker;
mod times;
mod tour;
mod trial;

#[allow(unsafe_code, reason = "the bindings need it for the entry point")]
mod entry {
    use godot::init::InitStage;
    use godot::prelude::*;

    struct Gatelap;

    #[gdextension(entry_symbol = gatelap_init)]
    unsafe impl ExtensionLibrary for Gatelap {
        fn on_stage_init(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::info::register_enums();
            }
        }

        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::records::shut_down();
            }
        }
    }
}
