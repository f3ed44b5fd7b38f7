//! Follows one racer on one course over many attempts, with no engine.
//!
//! An [`Attempt`] times one try. A [`Timekeeper`] adds everything around it: arming, restarts,
//! respawns, pauses, ghosts, rivals, records, and what a change of course does. A game shows it the
//! racer after each tick, and acts on its [`Notice`]s.
//!
//! ```
//! use gatelap::records::Records;
//! use gatelap::timekeeper::{Notice, Timekeeper};
//! use gatelap::{Course, DVec3, GameTime, GatePlan};
//!
//! let course = Course::builder("sprint")
//!     .gate(GatePlan::ring(DVec3::ZERO, 5.0))
//!     .gate(GatePlan::ring(DVec3::new(100.0, 0.0, 0.0), 5.0))
//!     .build()?;
//! let mut keeper = Timekeeper::new(Records::default());
//! keeper.set_course(Some(course.into()));
//!
//! let mut position = DVec3::new(-1.0, 0.0, 0.0);
//! while keeper.last_run().is_none() {
//!     position.x += 7.0 / 60.0;
//!     keeper.step(GameTime::tick(60), position);
//!     while let Some(notice) = keeper.next_notice() {
//!         if let Notice::Finished(run) = notice {
//!             assert!(run.entry.is_record);
//!         }
//!     }
//! }
//! assert_eq!(keeper.board().best_time().unwrap().to_string(), "14.286");
//! # Ok::<(), gatelap::CourseError>(())
//! ```

mod book;
mod commands;
mod laps;
mod notice;
mod places;
mod queries;
mod rivals;
mod route_choice;
mod script;
mod sighting;
mod step;
mod tracker;
mod watch;

use std::collections::VecDeque;
use std::sync::Arc;

use glam::DQuat;

pub use self::book::RecordBook;
pub use self::commands::AddGhostError;
use self::laps::NextTry;
pub use self::notice::{Ending, FinishedRun, Notice};
use self::rivals::Rivals;
pub use self::rivals::{Against, Gap};
pub use self::sighting::Sighting;
use self::tracker::Tracker;
use crate::ghost::{Ghost, Pose, Recorder};
use crate::records::Best;
use crate::setup::Setup;
use crate::splits::SplitRow;
use crate::{Attempt, Finish, GameTime, Phase, PracticeReason, animation, inputs};

/// How a timekeeper works, whatever the course.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Records are kept apart for each category, such as the vehicle.
    pub category: String,
    /// The name that goes into ghosts.
    pub racer_name: String,
    /// Arm at the first step and, unless there is a countdown, again after each attempt. It is on by default.
    pub auto_arm: bool,
    /// Record each run as a ghost. It is on by default.
    pub record_ghost: bool,
    /// Hold back each finish that has a ghost until the game calls [`Timekeeper::attach`].
    pub wait_for_attachment: bool,
    /// On a circuit with a flying start, the crossing that finishes an attempt also starts the next,
    /// so that no lap is lost. It needs `auto_arm`, and is on by default.
    pub hot_laps: bool,
    /// With a flying start, crossing the first gate when it is not due restarts the clock there.
    pub restart_at_start: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            category: String::new(),
            racer_name: String::new(),
            auto_arm: true,
            record_ghost: true,
            wait_for_attachment: false,
            hot_laps: true,
            restart_at_start: false,
        }
    }
}

/// Why the clock is held. It runs only while nothing holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pause {
    /// This trial alone is paused.
    Trial,
    /// The whole game is paused.
    Game,
}

/// A finish that is not in the records yet.
#[derive(Debug)]
struct PendingFinish {
    attempt: Attempt,
    finish: Finish,
    category: String,
    has_best_lap: bool,
    split_table: Vec<SplitRow>,
    gap_chart: Vec<(f64, f64)>,
    ghost: Option<Ghost>,
}

/// Times one racer on one course, over many attempts, and keeps the records in `Book`.
#[derive(Debug)]
pub struct Timekeeper<Book> {
    book: Book,
    options: Options,
    /// The course of the next attempt. One that is under way may still have older labels or medals.
    setup: Option<Setup>,
    /// There is one whenever there is a course.
    attempt: Option<Attempt>,
    recorder: Recorder,
    tracker: Tracker,
    is_trial_paused: bool,
    is_game_paused: bool,
    /// Where the racer first stood.
    home: Option<Pose>,
    /// How the racer was turned at the last gate, or at GO.
    checkpoint_rotation: DQuat,
    /// The attempt's clock at its latest respawn to that gate.
    respawned_at: Option<GameTime>,
    /// The attempt's clock when the game heard of the start. Until it moves on, the category may change.
    start_heard_at: GameTime,
    /// A lap of this attempt is the best so far.
    has_best_lap: bool,
    next_try: Option<Box<NextTry>>,
    rivals: Rivals,
    /// The run to race in place of the best one.
    rival: Option<Best>,
    pending_finish: Option<PendingFinish>,
    animation: animation::Recorder,
    inputs: Option<Box<inputs::Recorder>>,
    last_run: Option<Arc<FinishedRun>>,
    notices: VecDeque<Notice>,
}

impl<Book: RecordBook> Timekeeper<Book> {
    /// A timekeeper with the default [`Options`], and no course yet.
    pub fn new(book: Book) -> Self {
        Self {
            book,
            options: Options::default(),
            setup: None,
            attempt: None,
            recorder: Recorder::default(),
            tracker: Tracker::default(),
            is_trial_paused: false,
            is_game_paused: false,
            home: None,
            checkpoint_rotation: DQuat::IDENTITY,
            respawned_at: None,
            start_heard_at: GameTime::ZERO,
            has_best_lap: false,
            next_try: None,
            rivals: Rivals::default(),
            rival: None,
            pending_finish: None,
            animation: animation::Recorder::default(),
            inputs: None,
            last_run: None,
            notices: VecDeque::new(),
        }
    }

    /// Where the records are kept.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// The same, to change or to replace.
    pub fn book_mut(&mut self) -> &mut Book {
        &mut self.book
    }

    /// Takes the racer's animation, on the clock of [`Attempt::elapsed`]. It is cleared for each
    /// attempt, and goes into the ghosts of the run and of its laps.
    pub fn animation_mut(&mut self) -> &mut animation::Recorder {
        &mut self.animation
    }

    /// Starts or stops keeping inputs. Each finish puts all of them so far into its ghost.
    pub fn set_input_recorder(&mut self, recorder: Option<inputs::Recorder>) {
        self.inputs = recorder.map(Box::new);
    }

    /// Takes each tick's inputs. End the tick before the [`step`](Self::step) that it leads to.
    pub fn inputs_mut(&mut self) -> Option<&mut inputs::Recorder> {
        self.inputs.as_deref_mut()
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Replaces the options. A run has a ghost only if it was recorded from start to finish.
    /// A run during which the category changes belongs to neither, and becomes practice.
    pub fn set_options(&mut self, options: Options) {
        if let Some(attempt) = &mut self.attempt {
            let is_on_its_way =
                attempt.phase() == Phase::Racing && attempt.elapsed() > self.start_heard_at;
            if is_on_its_way && options.category != self.options.category {
                attempt.make_practice(PracticeReason::Category);
            }
            attempt.set_restarts_at_start(options.restart_at_start);
        }
        if !options.record_ghost {
            self.recorder = Recorder::default();
        }
        self.options = options;
    }

    /// Takes the oldest notice. The game may call any other method between one notice and the next.
    pub fn next_notice(&mut self) -> Option<Notice> {
        self.notices.pop_front()
    }

    /// How many notices are waiting.
    #[inline]
    pub fn notice_count(&self) -> usize {
        self.notices.len()
    }
}
