//! Gives gestures to Godot's input.

use gatelap::inputs::MouseMotion;
use gatelap_drive::Gesture;
use godot::classes::{
    Input, InputEvent, InputEventAction, InputEventJoypadMotion, InputEventMouseMotion, InputMap,
    SceneTree,
};
use godot::global::MouseButtonMask;
use godot::prelude::*;

/// An axis that Godot allows and no gamepad has, so that no other action is bound to it.
const SPARE_AXIS: i32 = 9;
/// Each action's stick is a device of its own, numbered from here.
const FIRST_DEVICE: i32 = 1000;

pub fn release_everything() {
    let mut input = Input::singleton();
    input.flush_buffered_events();
    for action in InputMap::singleton().get_actions().iter_shared() {
        if input.is_action_pressed(&action) || input.get_action_raw_strength(&action) > 0.0 {
            input.action_release(&action);
        }
    }
}

pub struct Fingers {
    actions: Vec<StringName>,
    tree: Gd<SceneTree>,
}

impl Fingers {
    pub fn new(actions: &[String], tree: &Gd<SceneTree>) -> Self {
        Self { actions: actions.iter().map(StringName::from).collect(), tree: tree.clone() }
    }

    pub fn make(&self, gestures: &[Gesture]) {
        let name = |action: u8| &self.actions[usize::from(action)];
        for &gesture in gestures {
            match gesture {
                Gesture::KeyDown(action, strength) => send(key(name(action), Some(strength))),
                Gesture::KeyUp(action) => send(key(name(action), None)),
                Gesture::Tilt(action, value) => send(tilt(name(action), action, value)),
                Gesture::Hold(action, strength) => {
                    Input::singleton().action_press_ex(name(action)).strength(strength).done();
                }
                Gesture::Release(action) => Input::singleton().action_release(name(action)),
                Gesture::Echo(action) => self.push(&key(name(action), Some(1.0))),
                Gesture::Mouse(motion) => self.move_mouse(motion),
            }
        }
    }

    /// Has the game's scripts hear the events now, and not when the next frame begins.
    pub fn deliver(&self) {
        Input::singleton().flush_buffered_events();
    }

    /// It goes straight to the viewport, since it was recorded after the window's stretch.
    fn move_mouse(&self, motion: MouseMotion) {
        let Some(root) = self.tree.get_root() else { return };
        let mut event = InputEventMouseMotion::new_gd();
        let middle = root.get_visible_rect().center();
        event.set_position(middle);
        event.set_global_position(middle);
        event.set_relative(Vector2::from_array(motion.relative));
        event.set_screen_relative(Vector2::from_array(motion.screen_relative));
        event.set_button_mask(
            MouseButtonMask::try_from_ord(motion.buttons.into()).unwrap_or_default(),
        );
        self.push(&event.upcast());
    }

    fn push(&self, event: &Gd<InputEvent>) {
        if let Some(mut root) = self.tree.get_root() {
            root.push_input_ex(event).in_local_coords(true).done();
        }
    }
}

/// The event waits until the next frame begins, as a real one does.
fn send(event: Gd<InputEvent>) {
    let mut input = Input::singleton();
    input.set_use_accumulated_input(true);
    input.parse_input_event(&event);
}

fn key(action: &StringName, strength: Option<f32>) -> Gd<InputEvent> {
    let mut event = InputEventAction::new_gd();
    event.set_action(action);
    // By default it comes after the bindings, and would move when a stick is added to them.
    event.set_event_index(0);
    event.set_pressed(strength.is_some());
    event.set_strength(strength.unwrap_or_default());
    event.upcast()
}

fn tilt(action: &StringName, index: u8, value: f32) -> Gd<InputEvent> {
    let stick = |value: f32| {
        let mut event = InputEventJoypadMotion::new_gd();
        event.set_device(FIRST_DEVICE + i32::from(index));
        event.set("axis", &SPARE_AXIS.to_variant());
        event.set_axis_value(value);
        event.upcast::<InputEvent>()
    };
    let mut map = InputMap::singleton();
    if map.has_action(action) {
        // Godot leaves out a binding that the action has already.
        map.action_add_event(action, &stick(1.0));
    }
    stick(value)
}
