//! Starts the editor tools, which are GDScript, so that there is no plugin to switch on.

use godot::classes::{Control, EditorPlugin, IEditorPlugin, InputEvent};
use godot::prelude::*;

use crate::files;

const TOOLS: &str = "res://addons/gatelap/editor/tools.gd";

/// Hosts the time trial editor tools.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct TimeTrialEditorPlugin {
    base: Base<EditorPlugin>,
}

impl TimeTrialEditorPlugin {
    fn forward(this: &Gd<Self>, method: &str, argument: Variant) -> bool {
        let Some(mut tools) = this.get_children().front() else { return false };
        tools.call(method, &[argument]).booleanize()
    }
}

#[godot_api]
impl IEditorPlugin for TimeTrialEditorPlugin {
    #[func(gd_self)]
    fn ready(mut this: Gd<Self>) {
        if let Some(tools) = files::instantiate_script(TOOLS) {
            this.add_child(&tools);
            this.set_force_draw_over_forwarding_enabled();
        }
    }

    fn handles(&self, object: Gd<Object>) -> bool {
        object.is_class("TimeTrialGate2D")
    }

    #[func(gd_self)]
    fn forward_canvas_gui_input(this: Gd<Self>, event: Option<Gd<InputEvent>>) -> bool {
        Self::forward(&this, "canvas_input", event.to_variant())
    }

    #[func(gd_self)]
    fn forward_canvas_force_draw_over_viewport(this: Gd<Self>, overlay: Option<Gd<Control>>) {
        Self::forward(&this, "canvas_draw", overlay.to_variant());
    }
}
