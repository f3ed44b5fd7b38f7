//! The Gatelap addon's classes. They convert and emit; the rules are in the `gatelap` crate, and
//! whatever is seen or heard is GDScript under `addons/gatelap`.

mod editor;
mod files;
mod gate;
mod ghost;
mod layout;
mod records;
mod result;
mod space;
mod standings;
mod synth;
mod ticker;
mod timer;
mod trial;

#[allow(unsafe_code, reason = "the bindings need it for the entry point")]
mod entry {
    use godot::init::InitStage;
    use godot::prelude::*;

    struct Gatelap;

    #[gdextension(entry_symbol = gatelap_init)]
    unsafe impl ExtensionLibrary for Gatelap {
        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::records::release_default();
            }
        }
    }
}
