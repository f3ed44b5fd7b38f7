//! The bytes of an animation. They are plain data from a stranger.
//!
//! They are the version, as one byte, and then a list of [`StoredTrack`] in postcard's encoding.

use serde::{Deserialize, Serialize};

use super::channel::{Channel, GRID_EXPONENTS};
use super::track::{Approach, Key, MAX_TICK, Track, tick_at};

/// More bytes are refused. A recording reaches this after seven hours at the soonest, and stops.
pub const MAX_BYTES: usize = 4 << 20;
/// The most channels in an animation.
pub const MAX_TRACKS: usize = 1024;

const VERSION: u8 = 1;
/// A track's id, its grid, and the lengths of its two lists.
pub(super) const BYTES_PER_TRACK: usize = 7;
/// The low bits of a key's head are its place in this list.
const APPROACHES: [Approach; 3] = [Approach::Line, Approach::Jump, Approach::End];
const APPROACH_BITS: u32 = 2;

/// Why bytes cannot be read as an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnimationError {
    /// A later release wrote it.
    #[error("the animation is in format {0} and this Gatelap reads {VERSION}; update Gatelap")]
    Newer(u8),
    /// It is over [`MAX_BYTES`] or [`MAX_TRACKS`].
    #[error("an animation may hold at most {} MiB and {MAX_TRACKS} tracks", MAX_BYTES >> 20)]
    TooLarge,
    /// Its contents make no sense.
    #[error("the animation is damaged: {0}")]
    Damaged(&'static str),
}

/// The heads and the rises lie apart, which deflates better.
#[derive(Serialize, Deserialize)]
struct StoredTrack {
    id: [u8; 4],
    grid_exponent: i8,
    /// For each key, the ticks since the key before, and below them how it is approached.
    heads: Vec<u32>,
    /// For each key, how far it lies from the key before, in units of the grid.
    rises: Vec<i64>,
}

fn head_of(before: Option<&Key>, key: &Key) -> u32 {
    let approach = match key.approach {
        Approach::Line => 0,
        Approach::Jump => 1,
        Approach::End => 2,
    };
    (key.tick - before.map_or(0, |before| before.tick)) << APPROACH_BITS | approach
}

fn rise_of(before: Option<&Key>, key: &Key) -> i64 {
    key.units.wrapping_sub(before.map_or(0, |before| before.units))
}

/// What a key takes in the bytes. Each byte of a number holds seven bits.
pub(super) fn bytes_of_key(before: Option<&Key>, key: &Key) -> usize {
    let head_bits = u32::BITS - head_of(before, key).leading_zeros();
    let rise_bits = u64::BITS - rise_of(before, key).unsigned_abs().leading_zeros() + 1;
    (head_bits.max(1).div_ceil(7) + rise_bits.div_ceil(7)) as usize
}

impl StoredTrack {
    fn of(track: &Track) -> Self {
        let mut heads = Vec::with_capacity(track.keys.len());
        let mut rises = Vec::with_capacity(track.keys.len());
        let mut before = None;
        for key in &track.keys {
            heads.push(head_of(before, key));
            rises.push(rise_of(before, key));
            before = Some(key);
        }
        Self { id: track.id.to_le_bytes(), grid_exponent: track.grid_exponent, heads, rises }
    }

    /// Checks everything that playing the track relies on.
    fn to_track(&self) -> Result<Track, &'static str> {
        if self.heads.is_empty() || self.heads.len() != self.rises.len() {
            return Err("a track's times do not match its values");
        }
        if !GRID_EXPONENTS.contains(&self.grid_exponent) {
            return Err("a track's grid is out of range");
        }
        let mut keys = Vec::with_capacity(self.heads.len());
        let mut latest = Key { tick: 0, approach: Approach::End, units: 0 };
        for (&head, &rise) in self.heads.iter().zip(&self.rises) {
            let ticks = head >> APPROACH_BITS;
            let Some(&approach) = APPROACHES.get((head % (1 << APPROACH_BITS)) as usize) else {
                return Err("a key is of an unknown kind");
            };
            if (ticks == 0 && !keys.is_empty()) || latest.tick + ticks > MAX_TICK {
                return Err("a track's keys are out of order");
            }
            if latest.approach == Approach::End && approach != Approach::Jump {
                return Err("a track goes on from no value");
            }
            let units = latest.units.wrapping_add(rise);
            latest = Key { tick: latest.tick + ticks, approach, units };
            keys.push(latest);
        }
        Ok(Track { id: u32::from_le_bytes(self.id), grid_exponent: self.grid_exponent, keys })
    }
}

/// The bytes for a stretch of those tracks. They are empty if no track has a value in it.
pub(super) fn encode<'a>(
    tracks: impl Iterator<Item = &'a Track>,
    from_seconds: f64,
    to_seconds: f64,
) -> Vec<u8> {
    let from = tick_at(from_seconds);
    let to = tick_at(to_seconds).max(from);
    let mut stored = Vec::new();
    for track in tracks {
        if let Some(part) = track.cut(from, to) {
            stored.push(StoredTrack::of(&part));
        }
    }
    if stored.is_empty() {
        return Vec::new();
    }
    postcard::to_extend(&stored, vec![VERSION]).expect("plain data always serialises")
}

/// The part of an animation between two times, moved to begin at 0. It is empty if the bytes
/// cannot be read.
pub fn cut(bytes: &[u8], from_seconds: f64, to_seconds: f64) -> Vec<u8> {
    let Ok(animation) = Animation::from_bytes(bytes) else {
        return Vec::new();
    };
    encode(animation.tracks.iter(), from_seconds, to_seconds)
}

/// A recorded animation, ready to play. The default has no tracks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation {
    /// In the order of their ids.
    tracks: Vec<Track>,
}

impl Animation {
    /// Reads what [`Recorder::cut`](super::Recorder::cut) gave. No bytes give an animation with no tracks.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, AnimationError> {
        let Some((&version, body)) = bytes.split_first() else {
            return Ok(Self::default());
        };
        if version > VERSION {
            return Err(AnimationError::Newer(version));
        }
        let undecodable = |_| AnimationError::Damaged("it cannot be decoded");
        let (count, mut rest): (usize, _) = postcard::take_from_bytes(body).map_err(undecodable)?;
        if bytes.len() > MAX_BYTES || count > MAX_TRACKS {
            return Err(AnimationError::TooLarge);
        }

        let mut tracks = Vec::with_capacity(count);
        for _ in 0..count {
            let (stored, after): (StoredTrack, _) =
                postcard::take_from_bytes(rest).map_err(undecodable)?;
            tracks.push(stored.to_track().map_err(AnimationError::Damaged)?);
            rest = after;
        }
        tracks.sort_by_key(|track| track.id);
        Ok(Self { tracks })
    }

    /// The track of a channel, if it was recorded.
    pub fn track(&self, channel: Channel) -> Option<&Track> {
        let index = self.tracks.binary_search_by_key(&channel.id, |track| track.id).ok()?;
        Some(&self.tracks[index])
    }

    /// How many channels were recorded.
    pub fn track_count(&self) -> usize {
        self.tracks.len()
    }
}
