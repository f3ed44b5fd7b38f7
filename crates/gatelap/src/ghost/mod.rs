//! Ghosts: a finished run as poses in time, small enough to keep and to share.
//!
//! Poses are kept to within 2 cm and 2 degrees. The steps across gates are kept exactly, so
//! [`Ghost::judge`] gives the run's own time.

mod file;
mod judge;
mod recorder;
mod timeline;
mod track;

use std::sync::Arc;

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

pub use self::file::{GhostError, MAX_BYTES, MAX_INFLATED_BYTES, VERSION};
pub use self::judge::Objection;
pub use self::recorder::{Labels, Recorder};
use self::timeline::Timeline;
use self::track::{Curve, Track};
use crate::{Fingerprint, GameTime, MAX_PASSES, Marks, RaceTime};

/// The most steps in a ghost: over nine hours at 60 Hz.
pub const MAX_STEPS: usize = 2_000_000;
/// The most extra channels in a ghost.
pub const MAX_CHANNELS: usize = 16;
/// The most characters in a racer's name.
pub const MAX_NAME: usize = 40;
/// A ghost is never further from where its racer was: 2 cm, and a little for rounding.
pub const POSITION_ERROR: f64 = 0.021;

/// Three for the position and four for the rotation come before the channels.
const POSE_TRACKS: usize = 7;

/// The grid that a track's keys lie on, and how far the track may stray from what was recorded.
fn precision(track: usize) -> (f64, f64) {
    match track {
        // 1.15 cm on each of three axes is just under 2 cm.
        0..3 => (0.01, 0.0115),
        // 0.0085 on each of four parts is just under 2 degrees.
        3..POSE_TRACKS => (0.005, 0.0085),
        _ => (0.01, 0.02),
    }
}

/// Where a racer is, and how it is turned, in the course's space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// The position.
    pub position: DVec3,
    /// The rotation.
    pub rotation: DQuat,
}

/// The game's own data about a run, such as its inputs. Gatelap only carries it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attachment {
    /// Names the format, so that a game can tell its own from another's.
    pub kind: String,
    /// The version of that format.
    pub version: u32,
    /// The data.
    pub bytes: Vec<u8>,
}

/// One step, exactly as it was judged.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Pin {
    step: u32,
    from: DVec3,
    to: DVec3,
    heights: [f64; 2],
}

/// What a ghost file holds. The order of the fields is part of the format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Stored {
    course_id: String,
    fingerprint: Fingerprint,
    category: String,
    name: String,
    splits: Vec<RaceTime>,
    /// The places in `splits` of the gates that were skipped, each for `miss_penalty`.
    skipped: Vec<u32>,
    miss_penalty: RaceTime,
    marks: Marks,
    /// The clock at the first sample: zero or less.
    origin: GameTime,
    /// Runs of steps: how many, and how long each is.
    durations: Vec<(u32, GameTime)>,
    teleports: Vec<u32>,
    pins: Vec<Pin>,
    tracks: Vec<Track>,
    attachment: Option<Attachment>,
}

impl Stored {
    fn arrivals(&self) -> impl Iterator<Item = RaceTime> + '_ {
        self.splits.iter().enumerate().map(|(place, &split)| {
            let misses = self.skipped.partition_point(|&skipped| skipped as usize <= place);
            split - self.miss_penalty.times(misses)
        })
    }
}

#[derive(Debug)]
struct Playback {
    timeline: Timeline,
    curves: Vec<Curve>,
}

/// A finished run. Clones share the same data.
#[derive(Clone, Debug)]
pub struct Ghost {
    stored: Arc<Stored>,
    playback: Arc<Playback>,
}

impl PartialEq for Ghost {
    fn eq(&self, other: &Self) -> bool {
        self.stored == other.stored
    }
}

impl Ghost {
    /// Checks everything that playback and judging rely on.
    fn from_stored(stored: Stored) -> Result<Self, &'static str> {
        let timeline = Timeline::new(stored.origin, &stored.durations)?;
        let are_steps = |steps: &[u32]| {
            steps.is_sorted_by(|a, b| a < b)
                && steps.iter().all(|&step| (1..=timeline.steps()).contains(&step))
        };
        let pinned: Vec<u32> = stored.pins.iter().map(|pin| pin.step).collect();
        if pinned.is_empty() || !are_steps(&pinned) || !are_steps(&stored.teleports) {
            return Err("its steps are out of order");
        }
        let end = timeline.time_of(timeline.steps()).rounded();
        let within_run = |time: RaceTime| (RaceTime::ZERO..=end).contains(&time);
        let (splits, count) = (&stored.splits, stored.splits.len());
        let is_ordered = splits.is_sorted() && stored.skipped.is_sorted();
        if !(1..=MAX_PASSES).contains(&count) || !is_ordered || !stored.arrivals().all(within_run) {
            return Err("its splits do not fit its length");
        }
        if !(POSE_TRACKS..=POSE_TRACKS + MAX_CHANNELS).contains(&stored.tracks.len()) {
            return Err("it has the wrong number of tracks");
        }
        let curve = |(index, track): (usize, &Track)| track.curve(&timeline, precision(index).0);
        let curves = stored.tracks.iter().enumerate().map(curve).collect::<Result<_, _>>()?;
        Ok(Self { stored: Arc::new(stored), playback: Arc::new(Playback { timeline, curves }) })
    }

    /// The id of the course that it was run on.
    pub fn course_id(&self) -> &str {
        &self.stored.course_id
    }

    /// The fingerprint of that course at the time.
    pub fn fingerprint(&self) -> Fingerprint {
        self.stored.fingerprint
    }

    /// The category that the game chose.
    pub fn category(&self) -> &str {
        &self.stored.category
    }

    /// The racer's name: one line of plain text, from a stranger. Never use it as markup or a path.
    pub fn name(&self) -> &str {
        &self.stored.name
    }

    /// The time that the ghost claims. [`judge`](Self::judge) checks it.
    pub fn time(&self) -> RaceTime {
        self.stored.splits[self.stored.splits.len() - 1]
    }

    /// The clock that it claims at each gate.
    pub fn splits(&self) -> &[RaceTime] {
        &self.stored.splits
    }

    /// When it reached each gate: the splits without penalties, which is the time that poses go by.
    pub fn arrivals(&self) -> impl Iterator<Item = RaceTime> + '_ {
        self.stored.arrivals()
    }

    /// What set the run apart.
    pub fn marks(&self) -> Marks {
        self.stored.marks
    }

    /// The game's own data, if it gave any.
    pub fn attachment(&self) -> Option<&Attachment> {
        self.stored.attachment.as_ref()
    }

    /// The same run with other data attached, or none.
    #[must_use]
    pub fn with_attachment(&self, attachment: Option<Attachment>) -> Self {
        let stored = Arc::new(Stored { attachment, ..Stored::clone(&self.stored) });
        Self { stored, playback: Arc::clone(&self.playback) }
    }

    /// How many steps it holds, from the one in which the clock started to the one that finished.
    pub fn steps(&self) -> usize {
        self.playback.timeline.steps() as usize
    }

    /// The clock after that many steps. After none it is zero or just under.
    pub fn clock_after(&self, steps: usize) -> GameTime {
        self.playback.timeline.time_of(steps.min(self.steps()) as u32)
    }

    /// How many of its steps were teleports.
    pub fn teleports(&self) -> usize {
        self.stored.teleports.len()
    }

    /// The pose `seconds` after the start. Before the start and after the finish it stands still.
    pub fn pose_at(&self, seconds: f64) -> Pose {
        let seconds = self.outside_teleports(seconds);
        let value = |track: usize| self.playback.curves[track].at(seconds);
        let parts = glam::DVec4::new(value(3), value(4), value(5), value(6));
        Pose {
            position: DVec3::new(value(0), value(1), value(2)),
            rotation: parts.try_normalize().map_or(DQuat::IDENTITY, DQuat::from_vec4),
        }
    }

    /// The extra channels `seconds` after the start, each to within 0.02.
    pub fn channels_at(&self, seconds: f64) -> impl Iterator<Item = f64> + '_ {
        let seconds = self.outside_teleports(seconds);
        self.playback.curves[POSE_TRACKS..].iter().map(move |curve| curve.at(seconds))
    }

    /// A ghost waits out the step of a teleport, so that it is never drawn on the way.
    fn outside_teleports(&self, seconds: f64) -> f64 {
        let (teleports, timeline) = (&self.stored.teleports, &self.playback.timeline);
        let next = teleports.partition_point(|&step| timeline.time_of(step).seconds() <= seconds);
        teleports
            .get(next)
            .map_or(seconds, |&step| seconds.min(timeline.time_of(step - 1).seconds()))
    }
}
