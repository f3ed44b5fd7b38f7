//! Writes a tape as a game is played.

use glam::DVec3;

use super::{ActionState, Entry, Input, MAX_ACTIONS, MAX_ENTRIES, MAX_TICKS, Opening, Tape};

/// The constants of the SplitMix64 generator, whose mixing spreads each bit over the whole word.
const MIXERS: [u64; 3] = [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb];

/// Records inputs. Give it each tick's inputs, and then call [`end_tick`](Self::end_tick).
#[derive(Clone, Debug)]
pub struct Recorder {
    tape: Tape,
    states: Vec<ActionState>,
    is_full: bool,
}

impl Recorder {
    /// Begins a tape. Actions beyond [`MAX_ACTIONS`] are left out.
    pub fn new(mut opening: Opening) -> Self {
        opening.actions.truncate(MAX_ACTIONS);
        let states = vec![ActionState::default(); opening.actions.len()];
        let mut recorder =
            Self { tape: Tape { opening, ..Tape::default() }, states, is_full: false };
        let seeds = recorder.tape.opening.seeds;
        recorder.mix(u64::from(seeds.load) << 32 | u64::from(seeds.ticks));
        recorder
    }

    /// How many ticks have ended.
    pub fn ticks(&self) -> u32 {
        self.tape.ticks()
    }

    /// Notes an input of the tick that has not ended yet. An action that is as it was costs nothing.
    pub fn record(&mut self, input: Input) {
        if let Input::Action(action, state) = input {
            let Some(known) = self.states.get_mut(usize::from(action)) else { return };
            if *known == state {
                return;
            }
            *known = state.settled();
        }
        self.is_full |= self.tape.entries.len() == MAX_ENTRIES;
        if !self.is_full {
            self.mix_input(input);
            self.tape.entries.push(Entry { tick: self.ticks(), input });
        }
    }

    /// Ends a tick, with the racer where it now is, if there is a racer.
    pub fn end_tick(&mut self, position: Option<DVec3>) {
        self.is_full |= self.ticks() == MAX_TICKS;
        if self.is_full {
            return;
        }
        for part in position.unwrap_or_default().to_array() {
            // Adding zero turns -0.0 into 0.0.
            self.mix((part + 0.0).to_bits());
        }
        self.tape.checks.push(self.tape.digest as u8);
    }

    /// The tape of the ticks that have ended. There is none once it has outgrown its limits.
    pub fn tape(&self) -> Option<Tape> {
        if self.is_full {
            return None;
        }
        let mut tape = self.tape.clone();
        tape.entries.truncate(self.tape.entries_before(self.ticks()).len());
        Some(tape)
    }

    fn mix_input(&mut self, input: Input) {
        let pair = |[a, b]: [f32; 2]| u64::from(a.to_bits()) << 32 | u64::from(b.to_bits());
        match input {
            Input::Action(action, state) => {
                let flags = u64::from(state.is_pressed)
                    | u64::from(state.is_just_pressed) << 1
                    | u64::from(state.is_just_released) << 2;
                self.mix(u64::from(action) << 8 | flags);
                self.mix(pair([state.strength, state.raw_strength]));
            }
            Input::Mouse(motion) => {
                self.mix(pair(motion.relative));
                self.mix(pair(motion.screen_relative));
                self.mix(u64::from(motion.buttons) << 1 | u64::from(motion.is_captured));
            }
            Input::Resumed => self.mix(u64::MAX),
            Input::Press(action) => self.mix(!u64::from(action) << 8),
        }
    }

    fn mix(&mut self, word: u64) {
        self.tape.digest = mixed(self.tape.digest, word);
    }
}

/// One step of the hash that a tape's checks come from. It is part of the format.
pub(super) fn mixed(hash: u64, word: u64) -> u64 {
    let mut hash = (hash ^ word).wrapping_add(MIXERS[0]);
    hash = (hash ^ hash >> 30).wrapping_mul(MIXERS[1]);
    hash = (hash ^ hash >> 27).wrapping_mul(MIXERS[2]);
    hash ^ hash >> 31
}
