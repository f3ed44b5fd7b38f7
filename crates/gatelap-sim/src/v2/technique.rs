//! The techniques, each of which can be forbidden to measure what it is worth.

/// A way to go faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Technique {
    /// A steep descent banks speed.
    Dive,
    /// Flying low charges a boost.
    Skim,
    /// A star gives a kick to a broom that is already fast.
    Kick,
    /// A tighter turn, which costs speed.
    Drift,
    /// Sliding gains speed downhill.
    Slide,
    /// A jump at the moment of landing keeps the speed.
    Hop,
    /// Jumping a hurdle gains speed.
    Vault,
    /// Jumping onto a spring gains height and speed.
    Bounce,
    /// A flask on the course is a short infusion.
    Flask,
    /// Strokes on the beat are stronger.
    Rhythm,
    /// A current carries the boat.
    Current,
    /// A fast boat can ride a wave.
    Surf,
}

impl Technique {
    /// The name of each, in the order of their declaration.
    pub const NAMES: [&str; 12] = [
        "dive", "skim", "kick", "drift", "slide", "hop", "vault", "bounce", "flask", "rhythm",
        "current", "surf",
    ];

    /// Such as `dive`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// The techniques that work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Allowed(u16);

impl Allowed {
    pub const ALL: Self = Self(u16::MAX);

    #[inline]
    pub fn has(self, technique: Technique) -> bool {
        self.0 >> technique as u16 & 1 == 1
    }

    pub fn without(self, name: &str) -> Self {
        let index = Technique::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        index.map_or(self, |index| Self(self.0 & !(1 << index)))
    }
}
