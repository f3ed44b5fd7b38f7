//! Ghosts: a finished run as poses in time, small enough to keep and to share.
//!
//! Poses are kept to within 2 cm and 2 degrees. The steps across gates are kept exactly, so
//! [`Ghost::judge`] gives the run's own time.

mod evening;
mod extras;
mod file;
mod fitter;
mod fitting;
mod judge;
mod padding;
mod recorder;
mod script;
mod stored;
mod timeline;
mod track;

use std::sync::{Arc, OnceLock};

use glam::{DQuat, DVec3};

pub use self::file::{GhostError, MAX_BYTES, MAX_INFLATED_BYTES, VERSION};
pub use self::judge::Objection;
pub use self::recorder::{Labels, Recorder};
pub use self::stored::{Attachment, MAX_CHANNELS};
use self::stored::{POSE_TRACKS, Stored};
pub use self::timeline::MAX_STEPS;
use self::timeline::Timeline;
use self::track::Curve;
use crate::inputs::{Tape, TapeError};
use crate::{Course, Fingerprint, GameTime, Marks, Pass, RaceTime};

/// The most characters in a racer's name.
pub const MAX_NAME: usize = 40;
/// A ghost is never further from where its racer was: 2 cm, and a little for rounding.
pub const POSITION_ERROR: f64 = 0.021;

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

#[derive(Debug)]
struct Playback {
    timeline: Timeline,
    curves: Vec<Curve>,
    /// The gate of each split, if the run stands on its own course. Judging it again is slow.
    passes: OnceLock<Option<Vec<Pass>>>,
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
    /// Checks everything that playing and judging rely on, before anything large is built from it.
    fn from_stored(mut stored: Stored) -> Result<Self, GhostError> {
        let timeline = stored.check().map_err(GhostError::Damaged)?;
        padding::check_steps(&stored, &timeline).map_err(GhostError::Padded)?;
        if timeline.ever_stands_still() {
            for track in &mut stored.tracks {
                *track = track.without_repeated_keys(&timeline);
            }
        }
        padding::check_keys(&stored).map_err(GhostError::Padded)?;
        padding::check_animation(&stored).map_err(GhostError::Padded)?;

        let mut curves = Vec::new();
        for (index, track) in stored.tracks.iter().enumerate() {
            let (grid, _) = precision(index);
            curves.push(track.curve(&timeline, grid));
        }
        let playback = Playback { timeline, curves, passes: OnceLock::new() };
        Ok(Self { stored: Arc::new(stored), playback: Arc::new(playback) })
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

    /// The same run under another name, which is cut to [`MAX_NAME`] characters of one line.
    #[must_use]
    pub fn with_name(&self, name: &str) -> Self {
        let name = crate::text::plain(name, MAX_NAME);
        let stored = Arc::new(Stored { name, ..Stored::clone(&self.stored) });
        Self { stored, playback: Arc::clone(&self.playback) }
    }

    /// The time that the ghost claims. [`judge`](Self::judge) checks it.
    pub fn time(&self) -> RaceTime {
        self.stored.splits[self.stored.splits.len() - 1]
    }

    /// The clock that it claims at each gate.
    pub fn splits(&self) -> &[RaceTime] {
        &self.stored.splits
    }

    /// When it reached each gate: the splits without anything added, which is the time that poses go by.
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

    /// The racer's [animation](crate::animation), or nothing. It comes from a stranger.
    pub fn animation(&self) -> &[u8] {
        &self.stored.animation
    }

    /// The same run with that animation. One that is too large for the run to be read again is left out.
    #[must_use]
    pub fn with_animation(&self, animation: Vec<u8>) -> Self {
        if animation == self.stored.animation {
            return self.clone();
        }
        let mut stored = Stored { animation, ..Stored::clone(&self.stored) };
        if padding::check_animation(&stored).is_err() {
            stored.animation = Vec::new();
        }
        Self { stored: Arc::new(stored), playback: Arc::clone(&self.playback) }
    }

    /// Whether it holds the input actions that made it.
    pub fn has_inputs(&self) -> bool {
        !self.stored.inputs.is_empty()
    }

    /// The input actions that made it, from the load of its level.
    pub fn inputs(&self) -> Result<Tape, TapeError> {
        Tape::from_bytes(&self.stored.inputs)
    }

    /// The same run with those inputs, or with none.
    #[must_use]
    pub fn with_inputs(&self, tape: Option<&Tape>) -> Self {
        let inputs = tape.map(Tape::to_bytes).unwrap_or_default();
        let stored = Arc::new(Stored { inputs, ..Stored::clone(&self.stored) });
        Self { stored, playback: Arc::clone(&self.playback) }
    }

    /// Whether the game passed a gate or changed the clock, so that the poses alone do not give its time.
    pub fn is_scripted(&self) -> bool {
        !self.stored.script.is_empty()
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

    /// When each teleport began and ended, in seconds.
    pub fn teleport_times(&self) -> impl Iterator<Item = (f64, f64)> + '_ {
        let seconds = |steps: u32| self.playback.timeline.time_of(steps).seconds();
        self.stored.teleports.iter().map(move |&step| (seconds(step - 1), seconds(step)))
    }

    /// How many times its racer respawned.
    pub fn respawns(&self) -> usize {
        self.stored.extras.respawns.len()
    }

    /// If it is one lap out of a longer race, which lap that was, counted from 0.
    /// [`judge_lap`](Self::judge_lap) checks such a ghost.
    pub fn lap(&self) -> Option<usize> {
        Some(self.stored.extras.lap?.index as usize)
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

    /// Gives positions as [`pose_at`](Self::pose_at) does, and faster, for times that never fall.
    pub(crate) fn position_reader(&self) -> impl FnMut(f64) -> DVec3 + '_ {
        let [mut x, mut y, mut z] = [0, 1, 2].map(|track| self.playback.curves[track].reader());
        move |seconds| {
            let seconds = self.outside_teleports(seconds);
            DVec3::new(x(seconds), y(seconds), z(seconds))
        }
    }

    /// The gate of each split, if the run stands on that course.
    pub(crate) fn passes_on(&self, course: &Course) -> Option<&[Pass]> {
        if course.fingerprint() != self.fingerprint() {
            return None;
        }
        self.playback.passes.get_or_init(|| Some(self.judge(course).ok()?.passes)).as_deref()
    }

    /// The extra channels `seconds` after the start, each to within 0.02.
    pub fn channels_at(&self, seconds: f64) -> impl Iterator<Item = f64> + '_ {
        let seconds = self.outside_teleports(seconds);
        self.playback.curves[POSE_TRACKS..].iter().map(move |curve| curve.at(seconds))
    }

    /// A ghost waits out the step of a teleport, so that it is never drawn on the way.
    fn outside_teleports(&self, seconds: f64) -> f64 {
        let timeline = &self.playback.timeline;
        let teleports = &self.stored.teleports;
        let next = teleports.partition_point(|&step| timeline.time_of(step).seconds() <= seconds);
        let Some(&step) = teleports.get(next) else {
            return seconds;
        };
        seconds.min(timeline.time_of(step - 1).seconds())
    }
}
