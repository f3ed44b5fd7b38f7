//! A run over several courses, one after another, with one clock and one record.
//!
//! Each stage is an ordinary trial with a [`Timekeeper`](crate::timekeeper::Timekeeper) of its own.
//! A [`TourKeeper`] outlives them, and looks at the current one after each step.
//!
//! The clock starts with the first stage's. On a later stage it runs whenever an attempt is armed
//! or racing, so the way to the first gate counts, and so does an attempt that is given up.
//! Countdowns, pauses and the time between stages do not.
//!
//! ```
//! use std::{cell::RefCell, rc::Rc};
//!
//! use gatelap::records::Records;
//! use gatelap::timekeeper::Timekeeper;
//! use gatelap::tour::{Tour, TourKeeper};
//! use gatelap::{Course, DVec3, GameTime, GatePlan, Medals};
//!
//! let records = Rc::new(RefCell::new(Records::default()));
//! let mut tour = TourKeeper::new(Tour::new("cup", 2, Medals::default())?);
//! for (stage, id) in ["hill", "coast"].into_iter().enumerate() {
//!     let course = Course::builder(id)
//!         .gate(GatePlan::ring(DVec3::ZERO, 5.0))
//!         .gate(GatePlan::ring(DVec3::new(100.0, 0.0, 0.0), 5.0))
//!         .build()?;
//!     let mut keeper = Timekeeper::new(Rc::clone(&records));
//!     keeper.set_course(Some(course.into()));
//!     let mut visit = tour.visit(vec![stage]);
//!
//!     let mut position = DVec3::new(-10.0, 0.0, 0.0);
//!     while keeper.last_run().is_none() {
//!         keeper.step(GameTime::tick(60), position);
//!         tour.follow(&mut visit, &mut keeper);
//!         position.x += 10.0 / 60.0;
//!     }
//!     tour.leave(&visit);
//! }
//! // Ten seconds on each course, and one on the way to the second course's first gate.
//! assert_eq!(tour.result().unwrap().finish.time.to_string(), "21.000");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod finish;
mod keeper;
mod run;
mod visit;

pub use self::finish::{TourFinish, TourResult};
pub use self::keeper::TourKeeper;
pub use self::run::TourProgress;
pub use self::visit::Visit;
use crate::{Medal, Medals, RaceTime};

/// What a tour is, apart from its courses. Those are known only as each is played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tour {
    id: String,
    stage_count: usize,
    medals: Medals,
}

/// Why a tour cannot be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TourError {
    /// Its id is empty.
    #[error("it has no id to keep its records under")]
    NoId,
    /// It has fewer than two stages.
    #[error("it needs at least two stages")]
    TooShort,
    /// A medal's time is zero or less.
    #[error("the time for {0} must be above zero")]
    MedalTime(Medal),
    /// The first medal has a faster time than the second, which is the better one.
    #[error("the time for {0} is faster than the time for {1}")]
    MedalOrder(Medal, Medal),
}

impl Tour {
    /// Records are kept under `id`, so no course may have the same one.
    pub fn new(id: &str, stage_count: usize, medals: Medals) -> Result<Self, TourError> {
        if id.is_empty() {
            return Err(TourError::NoId);
        }
        if stage_count < 2 {
            return Err(TourError::TooShort);
        }
        let mut better = None;
        for (medal, time) in medals.on_offer() {
            if time <= RaceTime::ZERO {
                return Err(TourError::MedalTime(medal));
            }
            if let Some((better_medal, better_time)) = better
                && time < better_time
            {
                return Err(TourError::MedalOrder(medal, better_medal));
            }
            better = Some((medal, time));
        }
        Ok(Self { id: id.to_owned(), stage_count, medals })
    }

    /// The name that its records are kept under.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// How many stages it has.
    pub fn stage_count(&self) -> usize {
        self.stage_count
    }

    /// The medal times for the whole run.
    pub fn medals(&self) -> &Medals {
        &self.medals
    }
}
