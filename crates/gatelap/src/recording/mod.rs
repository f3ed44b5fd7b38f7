//! Makes a course from one run.
//!
//! A game fills a [`Take`] while its author plays. [`Take::draft`] then finds the part that counts,
//! tells a circuit from a stage, and lays a route and gates. [`Draft::author_ghost`] times the run on
//! the finished course, and [`retime`] does so again after an edit.
//!
//! ```
//! use gatelap::recording::{Layout, Sample, Take, Wishes};
//! use gatelap::{DQuat, DVec3};
//!
//! let mut take = Take::default();
//! for tick in 0..1200 {
//!     let seconds = f64::from(tick) / 60.0;
//!     let position = DQuat::from_rotation_y(seconds * 0.4) * DVec3::new(30.0, 0.0, 0.0);
//!     take.push(Sample::new(seconds, position, DQuat::IDENTITY));
//! }
//! let draft = take.draft(Wishes::default())?;
//! assert_eq!(draft.layout, Layout::Circuit);
//!
//! let course = draft.builder("ring_road").build()?;
//! let ghost = draft.author_ghost(&course, "")?;
//! assert!((ghost.time().seconds() - 15.7).abs() < 0.1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempts;
mod author;
mod circuit;
mod curve;
mod draft;
mod evidence;
mod gates;
mod manner;
mod run;
mod take;

pub use self::author::{RetimeError, retime};
pub use self::curve::Knot;
pub use self::draft::{Draft, Layout, TakeError, Wishes};
pub use self::evidence::{Evidence, Glimpse, Traits};
pub use self::manner::Gait;
pub use self::take::{Arrival, MAX_SAMPLES, RoadEdges, Sample, Take};
