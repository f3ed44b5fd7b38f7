//! A racer's animation, as a ghost keeps it: numbers in time, within a budget of bytes.
//!
//! A game shows a [`Recorder`] the numbers that describe its racer, such as the angle of a wheel or
//! the position in a clip. Each has a [`Channel`]. The recorder fits them as they come, and
//! [`Recorder::cut`] gives bytes for a ghost to carry. An [`Animation`] reads those bytes back.
//!
//! The bytes hold no text. A channel is known by a hash of its name, so a reader finds only the
//! channels that it asks for, whoever made the ghost.
//!
//! ```
//! use gatelap::animation::{Animation, Channel, Recorder};
//!
//! let steering = Channel::curve("wheel:steering", 0.02);
//! let mut recorder = Recorder::default();
//! for tick in 0..=120 {
//!     let seconds = f64::from(tick) / 60.0;
//!     if let Some(mut sample) = recorder.sample(seconds) {
//!         sample.note(steering, 0.25 * seconds);
//!     }
//! }
//!
//! let animation = Animation::from_bytes(&recorder.cut(0.0, 2.0))?;
//! let angle = animation.track(steering).and_then(|track| track.at(1.0));
//! assert!(angle.is_some_and(|angle| (angle - 0.25).abs() < 0.03));
//! # Ok::<(), gatelap::animation::AnimationError>(())
//! ```

pub mod blend_space;
mod budget;
mod channel;
mod fitting;
mod format;
mod recorder;
mod track;
mod unwrapping;

pub use self::budget::BYTES_PER_SECOND;
pub use self::channel::{Channel, Reading, number_for_name};
pub use self::format::{Animation, AnimationError, MAX_BYTES, MAX_TRACKS, cut};
pub use self::recorder::{Recorder, SAMPLE_SECONDS, Sample};
pub use self::track::{Held, Track};
pub use self::unwrapping::{Angles, Playhead};
