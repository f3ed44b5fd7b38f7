//! Time trials without an engine: gates that never miss, a fair clock, medals, records and ghosts.
//!
//! You hand an [`Attempt`] time and positions, and it hands back [`Event`]s. Nothing here reads a
//! clock or a file. For a whole game's worth of attempts, with restarts, rivals and records, use a
//! [`Timekeeper`](timekeeper::Timekeeper).
//!
//! ```
//! use gatelap::{Attempt, Course, DVec3, Event, GameTime, GatePlan, Medal, Medals, RaceTime};
//!
//! let course = Course::builder("sprint")
//!     .gate(GatePlan::ring(DVec3::ZERO, 5.0))
//!     .gate(GatePlan::ring(DVec3::new(100.0, 0.0, 0.0), 5.0))
//!     .medals(Medals::default().with(Medal::Gold, RaceTime::from_seconds(15.0)))
//!     .build()?;
//!
//! let mut position = DVec3::new(-1.0, 0.0, 0.0);
//! let mut attempt = Attempt::new(course);
//! attempt.arm(position);
//! while attempt.phase().is_live() {
//!     position.x += 7.0 / 60.0;
//!     for event in attempt.step(GameTime::tick(60), position) {
//!         if let Event::GatePassed { index, split, .. } = event {
//!             println!("gate {index} at {split}");
//!         }
//!     }
//! }
//!
//! let finish = attempt.finish().expect("the racer passed both gates");
//! assert_eq!(finish.time.to_string(), "14.286");
//! assert_eq!(finish.medal, Some(Medal::Gold));
//! # Ok::<(), gatelap::CourseError>(())
//! ```

pub mod animation;
mod attempt;
mod course;
pub mod course_file;
mod fingerprint;
mod gate;
pub mod ghost;
pub mod inputs;
pub mod layout;
mod medals;
mod motion;
mod pacer;
pub mod progress;
pub mod proposal;
pub mod recording;
pub mod records;
mod rotation;
pub mod route;
mod rules;
pub mod setup;
pub mod splits;
pub mod standings;
pub mod text;
mod time;
pub mod timekeeper;
pub mod tour;
mod wrong_way;

pub use attempt::{
    Attempt, Edition, EndReason, Event, Finish, Grid, MAX_MISSES_IN_A_ROW, Marks, Pass, Phase,
    PracticeReason, Racer,
};
pub use course::{
    Course, CourseBuilder, CourseError, MAX_ALTERNATIVES, MAX_PASSES, MAX_ROAD_POINTS, StartLine,
};
pub use fingerprint::Fingerprint;
pub use gate::*;
pub use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3};
pub use medals::{Medal, Medals};
pub use motion::{Beat, Displacement, Hinge, Motion};
pub use rotation::rotation_facing;
pub use rules::{MountRule, Respawn, Rules};
pub use time::{GameTime, RaceTime};
pub use wrong_way::WrongWay;
