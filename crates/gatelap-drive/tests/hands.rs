//! Whatever a script saw of an action, the hands make it see again.

use gatelap::inputs::{ActionState, Input, Opening, Recorder};
use gatelap_drive::{Gesture, Hands};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

const DEAD_ZONE: f32 = 0.2;
const TICKS: u32 = 60;

/// One action as Godot's `Input` keeps it.
#[derive(Default)]
struct Engine {
    tick: u32,
    key: f32,
    stick: f32,
    script: Option<f32>,
    pressed_for: Option<u32>,
    released_for: Option<u32>,
}

impl Engine {
    fn is_pressed(&self) -> bool {
        self.key > 0.0 || self.stick >= DEAD_ZONE || self.script.is_some()
    }

    fn seen(&self) -> ActionState {
        let others = self.key.max(self.script.unwrap_or_default());
        ActionState {
            is_pressed: self.is_pressed(),
            is_just_pressed: self.pressed_for == Some(self.tick),
            is_just_released: self.released_for == Some(self.tick),
            strength: others.max((self.stick - DEAD_ZONE) / (1.0 - DEAD_ZONE)),
            raw_strength: others.max(self.stick),
        }
    }

    fn take(&mut self, gesture: Gesture) {
        let was_pressed = self.is_pressed();
        match gesture {
            Gesture::KeyDown(_, strength) => self.key = strength,
            Gesture::KeyUp(_) => (self.key, self.script) = (0.0, None),
            Gesture::Tilt(_, value) => {
                self.stick = value;
                self.script = self.script.filter(|_| value >= DEAD_ZONE);
            }
            Gesture::Hold(_, strength) => self.script = Some(strength),
            Gesture::Release(_) => {
                (self.key, self.stick, self.script) = (0.0, 0.0, None);
                self.released_for = Some(self.tick + 1);
            }
            Gesture::Echo(_) | Gesture::Mouse(_) => {}
        }
        match (was_pressed, self.is_pressed()) {
            (false, true) => self.pressed_for = Some(self.tick + 1),
            (true, false) => self.released_for = Some(self.tick + 1),
            _ => {}
        }
    }

    fn take_all(&mut self, gestures: Vec<Gesture>) {
        gestures.into_iter().for_each(|gesture| self.take(gesture));
    }
}

/// Up to two gestures. A player has keys and a stick, and a script presses within a tick.
fn any_gestures(random: &mut Pcg32, is_script: bool) -> Vec<Gesture> {
    let count = [0, 0, 1, 1, 2][random.random_range(0..5)];
    let gesture = |_| match (is_script, random.random_range(0..4)) {
        (true, 0 | 1) => Gesture::Hold(0, random.random_range(0.1..1.0)),
        (true, _) => Gesture::Release(0),
        (false, 0) => Gesture::KeyDown(0, 1.0),
        (false, 1) => Gesture::KeyUp(0),
        (false, 2) => Gesture::Tilt(0, random.random_range(0.0..1.0)),
        (false, _) => Gesture::Tilt(0, 0.0),
    };
    (0..count).map(gesture).collect()
}

fn replays_as_recorded(seed: u64, is_script: bool) {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut engine = Engine::default();
    engine.take_all(any_gestures(&mut random, false).into_iter().filter(|_| !is_script).collect());
    engine.tick += 1;
    let mut recorder =
        Recorder::new(Opening { actions: vec!["go".to_owned()], ..Opening::default() });
    let mut states = Vec::new();
    for _ in 0..TICKS {
        if random.random_bool(0.1) {
            // In a pause the ticks go by, and nothing is recorded.
            engine.take_all(any_gestures(&mut random, is_script));
            engine.tick += 2;
            recorder.record(Input::Resumed);
        }
        let gestures = any_gestures(&mut random, is_script);
        engine.tick += u32::from(is_script);
        engine.take_all(gestures);
        engine.tick += u32::from(!is_script);
        states.push(engine.seen());
        recorder.record(Input::Action(0, engine.seen()));
        recorder.end_tick(None);
    }

    let entries = recorder.tape().unwrap().entries;
    let inputs_of = |tick: u32| -> Vec<Input> {
        entries.iter().filter(|it| it.tick == tick).map(|it| it.input).collect()
    };
    let (mut engine, mut hands) = (Engine::default(), Hands::new(1));
    engine.take_all(hands.unseen(&inputs_of(0), &inputs_of(1)));
    engine.tick += 1;
    for (tick, state) in (0..).zip(&states) {
        if inputs_of(tick).contains(&Input::Resumed) {
            engine.take_all(hands.unseen(&inputs_of(tick), &inputs_of(tick + 1)));
            engine.tick += 1;
        }
        engine.take_all(hands.before_tick(&inputs_of(tick)));
        engine.tick += 1;
        engine.take_all(hands.within_tick());
        assert_eq!(
            engine.seen(),
            *state,
            "seed {seed}, tick {tick}, after {:?}",
            &states[(tick as usize).saturating_sub(2)..tick as usize]
        );
    }
}

#[test]
fn keys_and_sticks_are_seen_as_they_were() {
    (0..500).for_each(|seed| replays_as_recorded(seed, false));
}

#[test]
fn a_scripts_presses_within_a_tick_are_seen_as_they_were() {
    (0..500).for_each(|seed| replays_as_recorded(seed, true));
}
