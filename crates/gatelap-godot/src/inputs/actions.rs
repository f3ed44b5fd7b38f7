//! Reads the actions that a game lists.

use gatelap::inputs::{ActionState, Input as Recorded, MAX_ACTIONS, MouseMotion, Recorder};
use godot::classes::input::MouseMode;
use godot::classes::{Input, InputEvent, InputEventMouseMotion, InputMap, Window};
use godot::prelude::*;

/// Godot's actions for editing text, which are never recorded.
const FOR_TEXT: [&str; 8] = [
    "ui_text_",
    "ui_cut",
    "ui_copy",
    "ui_paste",
    "ui_undo",
    "ui_redo",
    "ui_unicode_start",
    "ui_swap_input_direction",
];
/// Godot's actions for menus, which are recorded only if a trial names them.
const FOR_MENUS: [&str; 11] = [
    "ui_accessibility_",
    "ui_cancel",
    "ui_close_dialog",
    "ui_colorpicker_",
    "ui_end",
    "ui_filedialog_",
    "ui_focus_",
    "ui_graph_",
    "ui_home",
    "ui_menu",
    "ui_page_",
];
/// It begins another level, and so another recording.
const RESTART: &str = "time_trial_restart";
const RESPAWN: &str = "time_trial_respawn";

/// The actions to record: the `chosen` ones, or all of the game's if there are none.
pub fn listed_actions(chosen: &PackedStringArray) -> Vec<String> {
    let is_among = |name: &str, stems: &[&str]| stems.iter().any(|stem| name.starts_with(stem));
    let is_wanted = |name: &String| {
        if chosen.is_empty() {
            !is_among(name, &FOR_MENUS)
        } else {
            chosen.contains(name.as_str()) || name == RESPAWN
        }
    };
    let known = InputMap::singleton().get_actions();
    known
        .iter_shared()
        .map(|name| name.to_string())
        .filter(|name| is_wanted(name) && !is_among(name, &FOR_TEXT) && name != RESTART)
        .take(MAX_ACTIONS)
        .collect()
}

/// The movement as the game's scripts get it, after the window's stretch.
fn motion_of(event: &Gd<InputEventMouseMotion>, window: &Gd<Window>) -> MouseMotion {
    // The engine does the arithmetic, since the bindings' own would differ in the last bit.
    let to_game = window.get_final_transform().to_variant().call("affine_inverse", &[]);
    let relative: Vector2 = to_game.call("basis_xform", vslice![event.get_relative()]).to();
    MouseMotion {
        relative: relative.to_array(),
        screen_relative: event.get_screen_relative().to_array(),
        buttons: event.get_button_mask().ord() as u8,
        is_captured: Input::singleton().get_mouse_mode() == MouseMode::CAPTURED,
    }
}

/// What the window has heard since the last tick.
#[derive(Default)]
pub struct Heard {
    motions: Vec<MouseMotion>,
    /// The actions of the key and button presses, by name, since a level may not have listed them yet.
    presses: Vec<StringName>,
}

impl Heard {
    pub fn note(&mut self, event: Gd<InputEvent>, window: &Gd<Window>) {
        match event.try_cast::<InputEventMouseMotion>() {
            Ok(motion) => self.motions.push(motion_of(&motion, window)),
            Err(event)
                if !event.is_pressed()
                    || event.is_class("InputEventJoypadMotion")
                    || is_typing(window) => {}
            Err(event) => {
                let actions = InputMap::singleton().get_actions();
                self.presses.extend(actions.iter_shared().filter(|it| event.is_action_pressed(it)));
            }
        }
    }
}

fn is_typing(window: &Gd<Window>) -> bool {
    window
        .gui_get_focus_owner()
        .is_some_and(|it| it.is_class("LineEdit") || it.is_class("TextEdit"))
}

pub struct ActionReader {
    names: Vec<StringName>,
}

impl ActionReader {
    pub fn new(names: &[String]) -> Self {
        Self { names: names.iter().map(StringName::from).collect() }
    }

    /// While the player types, every action is recorded as let go, so that no letter can be told.
    pub fn read_into(&self, recorder: &mut Recorder, heard: Heard, window: &Gd<Window>) {
        heard.motions.into_iter().for_each(|motion| recorder.record(Recorded::Mouse(motion)));
        let is_typing = is_typing(window);
        let (input, map) = (Input::singleton(), InputMap::singleton());
        for (index, name) in (0..=u8::MAX).zip(&self.names) {
            let is_read = !is_typing && map.has_action(name);
            let state = if is_read { state_of(&input, name) } else { ActionState::default() };
            let presses = heard.presses.iter().filter(|pressed| *pressed == name);
            for _ in presses.skip(state.is_just_pressed.into()) {
                recorder.record(Recorded::Press(index));
            }
            recorder.record(Recorded::Action(index, state));
        }
    }
}

fn state_of(input: &Gd<Input>, name: &StringName) -> ActionState {
    let raw_strength = input.get_action_raw_strength(name).clamp(0.0, 1.0);
    let strength = if raw_strength > 0.0 { input.get_action_strength(name) } else { 0.0 };
    ActionState {
        is_pressed: input.is_action_pressed(name),
        is_just_pressed: input.is_action_just_pressed(name),
        is_just_released: input.is_action_just_released(name),
        strength: strength.clamp(0.0, 1.0),
        raw_strength,
    }
}
