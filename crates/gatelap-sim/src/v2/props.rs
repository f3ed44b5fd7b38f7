//! The kinds of prop that these vehicles react to.

use gatelap_lab::PropKind;

/// Gives a kick to a fast broom that comes within half its width of its position.
pub const STAR: PropKind = PropKind::named("star");
/// Four turning sails about its position, as wide as it is, which stop a broom.
pub const SAILS: PropKind = PropKind::named("sails");
/// A bar across its width, which a runner vaults or stumbles over.
pub const HURDLE: PropKind = PropKind::named("hurdle");
/// Throws a runner who jumps onto it. It is round.
pub const SPRING: PropKind = PropKind::named("spring");
/// Gives a short infusion to a runner who comes within half its width.
pub const FLASK: PropKind = PropKind::named("flask");
/// Water that flows the way it faces.
pub const CURRENT: PropKind = PropKind::named("current");
/// Water over which waves roll the way it faces.
pub const WAVES: PropKind = PropKind::named("waves");
/// A runner who drops into the water here becomes a rower.
pub const BOAT: PropKind = PropKind::named("boat");
/// A runner or a rower who comes here becomes a flyer.
pub const BROOM: PropKind = PropKind::named("broom");

pub(super) const NAMES: [&str; 9] =
    ["star", "sails", "hurdle", "spring", "flask", "current", "waves", "boat", "broom"];

pub use super::flyer::KICK_SPEED;
pub use super::rower::{CURRENT_SPEED, WAVE_LENGTH, WAVE_SPEED};
