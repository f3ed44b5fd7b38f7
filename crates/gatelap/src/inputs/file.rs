//! A tape as bytes inside a ghost. They come from a stranger.

use super::{
    Entry, Input, MAX_ACTIONS, MAX_ENTRIES, MAX_TICK_RATE, MAX_TICKS, MouseMotion, Opening, Tape,
};
use crate::text;

/// The newest version of the format that this release reads, and the one it writes.
pub const VERSION: u8 = 1;

/// The most characters kept of an action's name or of the platform.
const MAX_LABEL: usize = 200;
/// No mouse moves this many pixels in one event.
const MAX_MOTION: f32 = 1e6;

/// Why bytes cannot be read as a tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TapeError {
    /// There are no bytes.
    #[error("the run holds no recorded input actions")]
    Missing,
    /// A later release wrote it.
    #[error("its inputs are in format {0} and this Gatelap reads up to {VERSION}; update Gatelap")]
    Newer(u8),
    /// Its contents make no sense.
    #[error("its inputs are damaged: {0}")]
    Damaged(&'static str),
}

impl Tape {
    /// The tape as [a ghost holds it](crate::ghost::Ghost::with_inputs).
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_extend(self, vec![VERSION]).expect("plain data always serialises")
    }

    /// Reads a tape, and checks everything that playing it relies on.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TapeError> {
        let (&version, body) = bytes.split_first().ok_or(TapeError::Missing)?;
        if version > VERSION {
            return Err(TapeError::Newer(version));
        }
        // An empty name is one byte here and 24 in memory, so the count is looked at first.
        if postcard::from_bytes::<usize>(body).is_ok_and(|actions| actions > MAX_ACTIONS) {
            return Err(TapeError::Damaged("they name more than 255 actions"));
        }
        let Ok((mut tape, [])) = postcard::take_from_bytes::<Self>(body) else {
            return Err(TapeError::Damaged("they cannot be decoded"));
        };
        make_plain(&mut tape.opening);
        tape.check().map_err(TapeError::Damaged)?;
        Ok(tape)
    }

    fn check(&self) -> Result<(), &'static str> {
        if !(1..=MAX_TICK_RATE).contains(&self.opening.tick_rate) {
            return Err("their tick rate is not from 1 to 1,000");
        }
        if self.checks.len() > MAX_TICKS as usize || self.entries.len() > MAX_ENTRIES {
            return Err("they have more than 432,000 ticks or 500,000 entries");
        }
        let is_in_order = self.entries.is_sorted_by_key(|entry| entry.tick);
        if !is_in_order || self.entries.last().is_some_and(|last| last.tick >= self.ticks()) {
            return Err("their ticks are out of order");
        }
        if !self.entries.iter().all(|entry| self.is_possible(entry)) {
            return Err("they hold an input that no device gives");
        }
        Ok(())
    }

    fn is_possible(&self, entry: &Entry) -> bool {
        match entry.input {
            Input::Action(action, state) => {
                usize::from(action) < self.opening.actions.len()
                    && (0.0..=1.0).contains(&state.strength)
                    && (0.0..=1.0).contains(&state.raw_strength)
            }
            Input::Mouse(MouseMotion { relative, screen_relative, .. }) => {
                relative.iter().chain(&screen_relative).all(|part| part.abs() <= MAX_MOTION)
            }
            Input::Resumed => true,
            Input::Press(action) => usize::from(action) < self.opening.actions.len(),
        }
    }
}

fn make_plain(opening: &mut Opening) {
    opening.platform = text::plain(&opening.platform, MAX_LABEL);
    for action in &mut opening.actions {
        *action = text::plain(action, MAX_LABEL);
    }
}
