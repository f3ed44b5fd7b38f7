//! Works out what to do to the engine's input, so that scripts see each action as it was recorded.
//!
//! Godot marks an action as just pressed in the tick after the press. An event between two ticks
//! therefore shows at once with its mark, and a script's press within a tick shows a tick before it.

use gatelap::inputs::{ActionState, Input, MouseMotion};

/// One thing to do to the engine's input. An action is given by its index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// Send an event that presses the action with that strength, as a key would.
    KeyDown(u8, f32),
    /// Send an event that lets go of that key, and of what a script holds.
    KeyUp(u8),
    /// Send an event from a stick that is bound to the action, so that its dead zone applies.
    Tilt(u8, f32),
    /// Press the action with that strength, as a script would.
    Hold(u8, f32),
    /// Let go of the action in every way, as a script would.
    Release(u8),
    /// Have scripts hear a press, and leave the action as it is.
    Echo(u8),
    /// Send a movement of the mouse.
    Mouse(MouseMotion),
}

/// What the engine holds for one action.
#[derive(Clone, Copy, Debug, Default)]
struct Finger {
    /// What scripts should see in the coming tick.
    wanted: ActionState,
    /// What they would see in it as things are.
    shown: ActionState,
    has_key: bool,
    has_stick: bool,
    has_hold: bool,
}

/// Presses a game's actions. For each tick call [`before_tick`](Self::before_tick), and then
/// [`within_tick`](Self::within_tick) ahead of the game's scripts.
#[derive(Clone, Debug)]
pub struct Hands {
    fingers: Vec<Finger>,
}

impl Hands {
    /// Hands for that many actions, none of which is pressed.
    pub fn new(actions: usize) -> Self {
        Self { fingers: vec![Finger::default(); actions] }
    }

    /// The actions that changed while the level was not running, before its load or in a pause.
    /// Do these at least one tick early, so that their marks have gone by.
    pub fn unseen(&mut self, inputs: &[Input], following: &[Input]) -> Vec<Gesture> {
        let mut gestures = Vec::new();
        // A press that comes after a second pause is a press of its own.
        let following = if following.contains(&Input::Resumed) { &[] } else { following };
        for (action, finger) in (0..=u8::MAX).zip(&mut self.fingers) {
            let state = state_in(inputs, action).unwrap_or(finger.wanted);
            let is_marked_late =
                state.is_pressed && state_in(following, action).is_some_and(is_new_press);
            let is_pressed_anew = is_new_press(state) || is_marked_late;
            // A key would not outweigh what a script holds.
            if is_pressed_anew || finger.has_hold {
                finger.send(action, ActionState::default(), &mut gestures);
            }
            if !is_pressed_anew && state == state.settled() && state != finger.shown.settled() {
                finger.send(action, state, &mut gestures);
            }
            finger.shown = finger.shown.settled();
        }
        gestures
    }

    /// What to do between the last tick and the one that has these inputs.
    pub fn before_tick(&mut self, inputs: &[Input]) -> Vec<Gesture> {
        let mut gestures = Vec::new();
        for input in inputs {
            match *input {
                Input::Action(action, state) => {
                    if let Some(finger) = self.fingers.get_mut(usize::from(action)) {
                        finger.wanted = state;
                        finger.give_marks(action, &mut gestures);
                    }
                }
                Input::Mouse(motion) => gestures.push(Gesture::Mouse(motion)),
                Input::Press(action) if usize::from(action) < self.fingers.len() => {
                    gestures.push(Gesture::Echo(action))
                }
                Input::Press(_) | Input::Resumed => {}
            }
        }
        gestures
    }

    /// What to do at the beginning of the tick.
    pub fn within_tick(&mut self) -> Vec<Gesture> {
        let mut gestures = Vec::new();
        for (action, finger) in (0..=u8::MAX).zip(&mut self.fingers) {
            finger.put_off_marks(action, &mut gestures);
            if finger.shown.settled() != finger.wanted {
                finger.act_as_script(action, &mut gestures);
            }
        }
        gestures
    }
}

fn state_in(inputs: &[Input], action: u8) -> Option<ActionState> {
    inputs.iter().find_map(|input| match *input {
        Input::Action(other, state) if other == action => Some(state),
        _ => None,
    })
}

fn is_new_press(state: ActionState) -> bool {
    state.is_just_pressed && !state.is_just_released
}

impl Finger {
    /// Sends the events that give the wanted marks, and the wanted state if that adds no other.
    fn give_marks(&mut self, action: u8, gestures: &mut Vec<Gesture>) {
        let wanted = self.wanted;
        let released = ActionState::default();
        if wanted.is_just_pressed && !self.shown.is_just_pressed {
            if self.shown.is_pressed {
                self.send(action, released, gestures);
            }
            let tap = if wanted.is_pressed { wanted } else { released.moved_to(1.0) };
            self.send(action, tap, gestures);
        }
        if wanted.is_just_released && !self.shown.is_just_released {
            if self.shown.is_pressed {
                self.send(action, if wanted.is_pressed { released } else { wanted }, gestures);
            } else {
                self.release(action, gestures);
            }
        }
        let is_marked =
            if wanted.is_pressed { wanted.is_just_pressed } else { wanted.is_just_released };
        let keeps_state = wanted.is_pressed == self.shown.is_pressed;
        let is_for_script = keeps_state && self.has_hold && !is_from_stick(wanted);
        if (keeps_state || is_marked) && !is_for_script && self.shown.settled() != wanted.settled()
        {
            self.send(action, wanted, gestures);
        }
    }

    /// Sends the events that bring the action to that state.
    fn send(&mut self, action: u8, state: ActionState, gestures: &mut Vec<Gesture>) {
        let has_stick = is_from_stick(state);
        let has_key = state.is_pressed && !has_stick;
        if has_stick {
            gestures.push(Gesture::Tilt(action, state.raw_strength));
        }
        if has_key {
            gestures.push(Gesture::KeyDown(action, state.strength));
        } else if self.has_key || self.has_hold {
            gestures.push(Gesture::KeyUp(action));
            self.has_hold = false;
        }
        if self.has_stick && !has_stick {
            gestures.push(Gesture::Tilt(action, 0.0));
        }
        self.has_key = has_key;
        self.has_stick = has_stick;
        self.show(state);
    }

    /// Leaves this tick's marks behind. One that is not wanted yet is put off to the next tick, as it
    /// is by a script that lets go and presses again in every tick.
    fn put_off_marks(&mut self, action: u8, gestures: &mut Vec<Gesture>) {
        let hides_press = self.shown.is_just_pressed && !self.wanted.is_just_pressed;
        let hides_release = self.shown.is_just_released && !self.wanted.is_just_released;
        self.wanted = self.wanted.settled();
        self.shown = self.shown.settled();
        if hides_release || hides_press && self.shown.is_pressed {
            self.release(action, gestures);
        }
        if hides_press && !self.wanted.is_pressed {
            gestures.push(Gesture::Hold(action, 1.0));
            self.show(self.wanted.moved_to(1.0));
        }
    }

    fn act_as_script(&mut self, action: u8, gestures: &mut Vec<Gesture>) {
        if self.wanted.is_pressed {
            gestures.push(Gesture::Hold(action, self.wanted.strength));
            self.has_hold = true;
            self.show(self.wanted);
        } else {
            self.release(action, gestures);
        }
    }

    fn release(&mut self, action: u8, gestures: &mut Vec<Gesture>) {
        gestures.push(Gesture::Release(action));
        self.show(ActionState::default());
        self.shown.is_just_released = true;
        self.has_key = false;
        self.has_stick = false;
        self.has_hold = false;
    }

    fn show(&mut self, state: ActionState) {
        let was_pressed = self.shown.is_pressed;
        self.shown = ActionState {
            is_just_pressed: self.shown.is_just_pressed || state.is_pressed && !was_pressed,
            is_just_released: self.shown.is_just_released || was_pressed && !state.is_pressed,
            ..state
        };
    }
}

fn is_from_stick(state: ActionState) -> bool {
    state.raw_strength != state.strength
}
