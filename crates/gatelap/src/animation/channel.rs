//! Names one number of a racer's, and says how closely it is kept.

/// The range of the power of two that is a channel's grid.
pub(super) const GRID_EXPONENTS: std::ops::RangeInclusive<i8> = -40..=40;
const LEAST_IMPORTANCE: f64 = 0.01;

/// A whole number that stands for a name, such as that of a clip. It is never 0.
pub fn number_for_name(name: &str) -> f64 {
    // 27 bits keep the difference between two such numbers within four bytes.
    f64::from((crc32fast::hash(name.as_bytes()) >> 5).max(1))
}

/// One number over time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Channel {
    pub(super) id: u32,
    /// Keys lie on a grid of 2 to this power.
    pub(super) grid_exponent: i8,
    /// It is 0 for a channel of steps.
    pub(super) tolerance: f64,
    pub(super) importance: f64,
}

impl Channel {
    /// A number that changes smoothly. It is kept to within `tolerance`, and while it moves it may
    /// also be a fiftieth of a second early or late. Both grow if the budget runs short.
    pub fn curve(name: &str, tolerance: f64) -> Self {
        let (least, most) = GRID_EXPONENTS.into_inner();
        let grid_exponent = (libm::log2(tolerance / 2.0).floor() as i8).clamp(least, most);
        let tolerance = tolerance.max(2.0 * grid_of(grid_exponent));
        Self { id: crc32fast::hash(name.as_bytes()), grid_exponent, tolerance, importance: 1.0 }
    }

    /// A whole number that changes in steps, such as a sprite's frame. It is kept exactly.
    pub fn steps(name: &str) -> Self {
        Self {
            id: crc32fast::hash(name.as_bytes()),
            grid_exponent: 0,
            tolerance: 0.0,
            importance: 1.0,
        }
    }

    /// Says how much an error in it shows, from 1, which is the default, down to a hundredth. When
    /// the budget runs short, less important channels are loosened sooner.
    #[must_use]
    pub fn with_importance(self, importance: f64) -> Self {
        let importance = if importance.is_nan() { 1.0 } else { importance };
        Self { importance: importance.clamp(LEAST_IMPORTANCE, 1.0), ..self }
    }

    pub(super) fn has_steps(self) -> bool {
        self.tolerance == 0.0
    }
}

pub(super) fn grid_of(exponent: i8) -> f64 {
    libm::ldexp(1.0, exponent.into())
}

/// A channel's value at one instant. A plain number converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub(super) value: f64,
    pub(super) rest: Option<f64>,
    pub(super) is_jump: bool,
}

impl Reading {
    /// Gives the value that playback assumes without a track. Nothing is stored until the channel
    /// first leaves it.
    #[must_use]
    pub fn resting_at(self, rest: f64) -> Self {
        Self { rest: Some(rest), ..self }
    }

    /// Says whether the value jumped here, so that playback must not show the values on the way.
    #[must_use]
    pub fn jumped(self, is_jump: bool) -> Self {
        Self { is_jump, ..self }
    }

    /// The value.
    pub fn value(self) -> f64 {
        self.value
    }
}

impl From<f64> for Reading {
    fn from(value: f64) -> Self {
        Self { value, rest: None, is_jump: false }
    }
}
