//! Records a level's inputs, from the trial's entry into the tree.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gatelap::inputs::{Arrival, Input, Opening, Recorder};
use godot::classes::{Engine, InputEvent, Window};
use godot::prelude::*;

use super::Bridge;
use crate::hosting;
use crate::inputs::{ActionReader, Dice, Heard, Role, TimeTrialInputTap, listed_actions};
use crate::ticker;

#[derive(Default)]
pub(super) struct Inputs {
    /// The engine's tick when the trial entered the tree, and whether it was within that tick.
    entry: Cell<(u64, bool)>,
    has_had_deferred_calls: Cell<bool>,
    /// There are some only while inputs are recorded.
    dice: RefCell<Option<Rc<Dice>>>,
    /// There is none if a search gives the inputs.
    reader: RefCell<Option<ActionReader>>,
    taps: RefCell<Vec<InstanceId>>,
    /// The racer that has a tap.
    tapped_racer: Cell<Option<InstanceId>>,
    heard: RefCell<Heard>,
    is_in_tick: Cell<bool>,
    is_read: Cell<bool>,
    is_paused: Cell<bool>,
    /// It shows a pause that began and ended between two ticks.
    has_heard_in_pause: Cell<bool>,
}

impl Bridge {
    pub(super) fn note_entry_for_inputs(self: &Rc<Self>) {
        let engine = Engine::singleton();
        self.inputs.entry.set((engine.get_physics_frames(), engine.is_in_physics_frame()));
        self.state.borrow_mut().keeper.set_input_recorder(None);
        self.inputs.heard.take();
        if !hosting::welcome(self) {
            self.follow_input_settings();
        }
    }

    pub fn records_inputs(&self) -> bool {
        self.reloads_level() && self.state.borrow().settings.record_inputs
    }

    pub(super) fn inputs_warning(&self) -> Option<String> {
        let warning =
            "no inputs are recorded, since record_inputs needs restart_mode to reload the level";
        let is_asked = self.state.borrow().settings.record_inputs;
        (is_asked && !self.is_set_to_reload()).then(|| warning.to_owned())
    }

    /// Begins or ends the recording. It can only begin before the trial's first tick.
    pub fn follow_input_settings(self: &Rc<Self>) {
        if hosting::is_active() {
            return;
        }
        let is_new = self.inputs.entry.get().0 == Engine::singleton().get_physics_frames();
        if !self.records_inputs() {
            self.stop_inputs();
            self.state.borrow_mut().keeper.set_input_recorder(None);
        } else if is_new && self.inputs.dice.borrow().is_none() {
            self.start_inputs(Dice::of_level(None));
            self.listen_to_window();
        }
    }

    pub fn start_inputs(self: &Rc<Self>, dice: Rc<Dice>) {
        let Some(mut owner) = self.owner().node() else { return };
        self.inputs.dice.replace(Some(dice));
        self.inputs.has_had_deferred_calls.set(false);
        let taps = [Role::First, Role::Last].map(|it| TimeTrialInputTap::add(&mut owner, self, it));
        self.inputs.taps.replace(taps.iter().map(Gd::instance_id).collect());
        let bridge = Rc::downgrade(self);
        let note = Callable::from_linked_fn("note_deferred_calls", &taps[0], move |_| {
            if let Some(bridge) = bridge.upgrade() {
                bridge.inputs.has_had_deferred_calls.set(true);
            }
        });
        note.call_deferred(&[]);
    }

    pub(super) fn stop_inputs(&self) {
        self.inputs.dice.take();
        self.inputs.tapped_racer.take();
        self.inputs.is_in_tick.set(false);
        for tap in self.inputs.taps.take() {
            if let Ok(mut tap) = Gd::<Node>::try_from_instance_id(tap) {
                tap.set_physics_process(false);
                tap.queue_free();
            }
        }
    }

    /// The window tells of each event before any script can take it.
    fn listen_to_window(self: &Rc<Self>) {
        let tap = self.inputs.taps.borrow().first().copied().map(Gd::<Node>::from_instance_id);
        let (Some(tap), Some(mut window)) = (tap, ticker::root()) else { return };
        let bridge = Rc::downgrade(self);
        let listener = Callable::from_linked_fn("note_event", &tap, move |arguments| {
            let event = arguments.first().and_then(|it| it.try_to::<Gd<InputEvent>>().ok());
            if let (Some(event), Some(bridge), Some(window)) =
                (event, bridge.upgrade(), ticker::root())
            {
                bridge.hear(event, &window);
            }
        });
        window.connect("window_input", &listener);
    }

    fn hear(&self, event: Gd<InputEvent>, window: &Gd<Window>) {
        if window.get_tree().is_paused() {
            self.inputs.has_heard_in_pause.set(true);
        } else {
            self.inputs.heard.borrow_mut().note(event, window);
        }
    }

    pub fn begin_input_tick(self: &Rc<Self>, is_tree_paused: bool) {
        let Some(dice) = self.inputs.dice.borrow().clone() else { return };
        let is_paused = is_tree_paused && (self.racer().is_none() || self.is_racer_paused());
        let was_paused = self.inputs.is_paused.replace(is_paused);
        if is_paused {
            // Whatever runs in a pause gets new numbers, as it does in a frame.
            dice.begin_frame();
            return;
        }
        dice.begin_tick();
        if self.state.borrow_mut().keeper.inputs_mut().is_none() {
            self.open_tape(&dice);
        }
        self.inputs.is_in_tick.set(true);
        self.inputs.is_read.set(false);
        if hosting::is_active() {
            self.record(hosting::begin_tick(self));
            return;
        }
        let has_heard_in_pause = self.inputs.has_heard_in_pause.take() && !is_tree_paused;
        if was_paused || has_heard_in_pause {
            self.record([Input::Resumed]);
        }
        self.tap_racer();
    }

    fn open_tape(&self, dice: &Dice) {
        let (_, has_entered_in_tick) = self.inputs.entry.get();
        let arrival = match (self.inputs.has_had_deferred_calls.get(), has_entered_in_tick) {
            (false, _) => Arrival::BeforeTick,
            (true, true) => Arrival::BeforePhysics,
            (true, false) => Arrival::AfterPhysics,
        };
        let engine = Engine::singleton();
        let version = engine.get_version_info().get_or_nil("string");
        let (system, processor) = (std::env::consts::OS, std::env::consts::ARCH);
        let actions = hosting::imposed_actions()
            .unwrap_or_else(|| listed_actions(&self.state.borrow().settings.input_actions));
        if !hosting::is_active() {
            self.inputs.reader.replace(Some(ActionReader::new(&actions)));
        }
        let opening = Opening {
            actions,
            tick_rate: engine.get_physics_ticks_per_second() as u32,
            seeds: dice.seeds(),
            arrival,
            platform: format!("{system} {processor}, Godot {version}"),
        };
        self.state.borrow_mut().keeper.set_input_recorder(Some(Recorder::new(opening)));
    }

    fn record(&self, inputs: impl IntoIterator<Item = Input>) {
        if let Some(recorder) = self.state.borrow_mut().keeper.inputs_mut() {
            inputs.into_iter().for_each(|input| recorder.record(input));
        }
    }

    fn tap_racer(self: &Rc<Self>) {
        let Some(mut root) = self.rig().and_then(|rig| rig.root().node()) else { return };
        let id = Some(root.instance_id());
        if self.inputs.tapped_racer.replace(id) != id {
            let tap = TimeTrialInputTap::add(&mut root, self, Role::AtRacer);
            self.inputs.taps.borrow_mut().push(tap.instance_id());
        }
    }

    /// Only the first call of a tick counts.
    pub fn read_actions(&self) {
        if !self.inputs.is_in_tick.get() || self.inputs.is_read.replace(true) {
            return;
        }
        let reader = self.inputs.reader.borrow();
        let Some((reader, window)) = reader.as_ref().zip(ticker::root()) else { return };
        if let Some(recorder) = self.state.borrow_mut().keeper.inputs_mut() {
            reader.read_into(recorder, self.inputs.heard.take(), &window);
        }
    }

    pub fn end_input_tick(&self) {
        if !hosting::is_active() {
            self.read_actions();
        }
        if !self.inputs.is_in_tick.take() {
            // A timer may yet end the pause in this tick, and the next may follow with no frame.
            self.end_input_frame();
            return;
        }
        let position = self.racer_position();
        if let Some(recorder) = self.state.borrow_mut().keeper.inputs_mut() {
            recorder.end_tick(position);
        }
        hosting::end_tick(self);
        self.end_input_frame();
    }

    pub fn begin_input_frame(&self) {
        self.with_dice(Dice::begin_frame);
    }

    /// A pause is no exception, since any frame may be its last.
    pub fn end_input_frame(&self) {
        self.with_dice(Dice::prepare_callbacks);
    }

    fn with_dice(&self, act: fn(&Dice)) {
        if let Some(dice) = self.inputs.dice.borrow().as_ref() {
            act(dice);
        }
    }
}
