//! What happened in one tick, for a game to show and to sound. It has no effect on the next.

/// A technique that has just succeeded or failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feat {
    /// A dive has banked speed.
    Dive,
    /// Skimming has filled the boost.
    Skim,
    /// The boost was fired.
    Boost,
    /// The boost was fired before it was full, and is lost.
    Sputter,
    /// A star gave its kick.
    Kick,
    /// A drift has begun.
    Drift,
    /// A slide has gained speed.
    Slide,
    /// A jump came at the moment of landing.
    Hop,
    /// A hurdle was vaulted.
    Vault,
    /// A spring was bounced on.
    Bounce,
    /// A flask was picked up.
    Flask,
    /// A jump came too early, or a hurdle was run into.
    Stumble,
    /// A stroke was on the beat.
    Rhythm,
    /// A stroke was off the beat.
    Botch,
    /// The boat has entered a current that goes its way.
    Current,
    /// A wave was caught.
    Surf,
    /// Something was hit at speed.
    Bump,
}

/// The name of each feat, in the order of their declaration.
const NAMES: [&str; 17] = [
    "dive", "skim", "boost", "sputter", "kick", "drift", "slide", "hop", "vault", "bounce",
    "flask", "stumble", "rhythm", "botch", "current", "surf", "bump",
];

/// The feats of one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Feats(u32);

impl Feats {
    #[inline]
    pub(super) fn add(&mut self, feat: Feat) {
        self.0 |= 1 << feat as u32;
    }

    /// Whether that happened.
    pub fn has(self, feat: Feat) -> bool {
        self.0 >> feat as u32 & 1 == 1
    }

    /// The name of each that happened, such as `dive`.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let numbered = NAMES.into_iter().enumerate();
        numbered.filter(move |(index, _)| self.0 >> index & 1 == 1).map(|(_, name)| name)
    }
}
