//! A channel's keys, and its value at any time.

use super::channel::grid_of;

/// Keys lie on sixtieths of a second, whatever the game's own tick rate.
const TICKS_PER_SECOND: f64 = 60.0;
/// The latest tick, which is after about 50 days.
pub(super) const MAX_TICK: u32 = 1 << 28;

pub(super) fn tick_at(seconds: f64) -> u32 {
    ((seconds * TICKS_PER_SECOND).round() as u32).min(MAX_TICK)
}

pub(super) fn seconds_at(tick: u32) -> f64 {
    f64::from(tick) / TICKS_PER_SECOND
}

/// How a track comes to a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Approach {
    /// In a straight line from the key before.
    Line,
    /// At once. A track begins with one, and so does each stretch that follows an end.
    Jump,
    /// The channel has no value from here on.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key {
    pub tick: u32,
    pub approach: Approach,
    /// The value, in units of the grid. An end repeats the value before it.
    pub units: i64,
}

impl Key {
    fn seconds(&self) -> f64 {
        seconds_at(self.tick)
    }
}

/// The step that a channel of steps is on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Held {
    /// The value.
    pub value: f64,
    /// The value that it took over from, if there was one.
    pub previous: Option<f64>,
    /// When it began, in seconds.
    pub since: f64,
    /// When it ends, in seconds. That is infinity for the last step.
    pub until: f64,
}

/// One channel of an animation.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub(super) id: u32,
    pub(super) grid_exponent: i8,
    pub(super) keys: Vec<Key>,
}

impl Track {
    /// The value at that time. There is none while the channel was not being recorded.
    pub fn at(&self, seconds: f64) -> Option<f64> {
        let index = self.key_before(seconds)?;
        if self.keys[index].approach == Approach::End {
            return None;
        }
        Some(self.nearest(seconds))
    }

    /// As [`at`](Self::at), but a gap holds the value before it.
    pub fn latest(&self, seconds: f64) -> Option<f64> {
        self.key_before(seconds)?;
        Some(self.nearest(seconds))
    }

    /// As [`latest`](Self::latest), and the first value also holds before the track begins.
    pub fn nearest(&self, seconds: f64) -> f64 {
        self.units_at(seconds) * self.grid()
    }

    /// As [`nearest`](Self::nearest), but the value runs on at its latest rate until the next jump.
    /// That suits the position in a clip, which goes on playing while it fades out.
    pub fn continued(&self, seconds: f64) -> f64 {
        let Some(mut index) = self.key_before(seconds) else {
            return self.nearest(seconds);
        };
        if self.line_after(index).is_some() {
            return self.nearest(seconds);
        }
        if self.keys[index].approach == Approach::End {
            index -= 1;
        }
        let key = &self.keys[index];
        let slope = match key.approach {
            Approach::Line => slope_between(&self.keys[index - 1], key),
            _ => 0.0,
        };
        (key.units as f64 + slope * (seconds - key.seconds())) * self.grid()
    }

    /// For a channel of steps, the step at that time.
    pub fn held(&self, seconds: f64) -> Option<Held> {
        let index = self.key_before(seconds)?;
        Some(Held {
            value: self.value_of(index)?,
            previous: index.checked_sub(1).and_then(|before| self.value_of(before)),
            since: self.keys[index].seconds(),
            until: self.keys.get(index + 1).map_or(f64::INFINITY, Key::seconds),
        })
    }

    /// When the first key after that time comes, in seconds.
    pub fn next_key_after(&self, seconds: f64) -> Option<f64> {
        self.keys.get(self.keys_until(seconds)).map(Key::seconds)
    }

    /// The part between two ticks, moved to begin at tick 0. There is none if it has no value then.
    pub(super) fn cut(&self, from: u32, to: u32) -> Option<Self> {
        let key_at = |tick: u32, approach: Approach| Key {
            tick: tick - from,
            approach,
            units: self.units_at(seconds_at(tick)).round() as i64,
        };
        let first_inside = self.keys.partition_point(|key| key.tick <= from);
        let first_beyond = self.keys.partition_point(|key| key.tick <= to);

        let mut keys = Vec::with_capacity(first_beyond - first_inside + 2);
        if self.at(seconds_at(from)).is_some() {
            keys.push(key_at(from, Approach::Jump));
        }
        for key in &self.keys[first_inside..first_beyond] {
            keys.push(Key { tick: key.tick - from, ..*key });
        }
        let reaches_the_end = keys.last()?.tick == to - from;
        if !reaches_the_end && self.line_after(first_beyond - 1).is_some() {
            keys.push(key_at(to, Approach::Line));
        }
        Some(Self { id: self.id, grid_exponent: self.grid_exponent, keys })
    }

    fn grid(&self) -> f64 {
        grid_of(self.grid_exponent)
    }

    fn keys_until(&self, seconds: f64) -> usize {
        self.keys.partition_point(|key| key.seconds() <= seconds)
    }

    fn key_before(&self, seconds: f64) -> Option<usize> {
        self.keys_until(seconds).checked_sub(1)
    }

    fn line_after(&self, index: usize) -> Option<&Key> {
        self.keys.get(index + 1).filter(|next| next.approach == Approach::Line)
    }

    fn value_of(&self, index: usize) -> Option<f64> {
        let key = &self.keys[index];
        (key.approach != Approach::End).then(|| key.units as f64 * self.grid())
    }

    fn units_at(&self, seconds: f64) -> f64 {
        let Some(index) = self.key_before(seconds) else {
            return self.keys[0].units as f64;
        };
        let key = &self.keys[index];
        let Some(next) = self.line_after(index) else {
            return key.units as f64;
        };
        key.units as f64 + slope_between(key, next) * (seconds - key.seconds())
    }
}

/// In units of the grid a second.
fn slope_between(from: &Key, to: &Key) -> f64 {
    (to.units as f64 - from.units as f64) / (to.seconds() - from.seconds())
}
