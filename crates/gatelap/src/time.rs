//! The two kinds of time: the exact clock, and the millisecond value that players see.

use std::fmt;
use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

/// Divides evenly by 1,000 and by every usual tick rate (24, 30, 50, 60, 90, 120, 144, 240).
const FLICKS_PER_SECOND: i64 = 705_600_000;
const FLICKS_PER_MILLISECOND: i64 = FLICKS_PER_SECOND / 1000;

/// A span on the exact clock, counted in flicks (1/705,600,000 s), so that ticks add up without drift.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct GameTime(i64);

impl GameTime {
    /// No time at all.
    pub const ZERO: Self = Self(0);
    pub(crate) const NEVER: Self = Self(i64::MAX);

    /// One tick at `rate` ticks a second.
    ///
    /// # Panics
    /// If `rate` is zero.
    pub const fn tick(rate: u32) -> Self {
        Self((FLICKS_PER_SECOND + rate as i64 / 2) / rate as i64)
    }

    /// The nearest span. NaN gives zero.
    #[inline]
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds * FLICKS_PER_SECOND as f64).round() as i64)
    }

    /// The span in seconds.
    #[inline]
    pub fn seconds(self) -> f64 {
        self.0 as f64 / FLICKS_PER_SECOND as f64
    }

    /// The nearest millisecond; a half rounds up.
    pub fn rounded(self) -> RaceTime {
        let shifted = self.0.saturating_add(FLICKS_PER_MILLISECOND / 2);
        RaceTime(shifted.div_euclid(FLICKS_PER_MILLISECOND))
    }

    pub(crate) fn part(self, fraction: f64) -> Self {
        Self((self.0 as f64 * fraction).round() as i64)
    }

    pub(crate) fn times(self, count: u32) -> Self {
        Self(self.0.saturating_mul(i64::from(count)))
    }
}

impl Add for GameTime {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for GameTime {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for GameTime {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// Whole milliseconds: the one value that is shown, compared, stored and given a medal.
/// A difference of two is negative when the first is the faster.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct RaceTime(i64);

impl RaceTime {
    /// 0.000.
    pub const ZERO: Self = Self(0);

    /// Exactly that many milliseconds.
    pub const fn from_millis(millis: i64) -> Self {
        Self(millis)
    }

    /// The nearest millisecond. NaN gives zero.
    pub fn from_seconds(seconds: f64) -> Self {
        GameTime::from_seconds(seconds).rounded()
    }

    /// The nearest millisecond, unless `seconds` is NaN or more than any race lasts.
    pub fn checked(seconds: f64) -> Option<Self> {
        (seconds.abs() <= 1e9).then(|| Self::from_seconds(seconds))
    }

    /// Reads `41.5`, `41,5`, `1:04.612` or `1:02:03`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().replace(',', ".");
        let mut parts = text.rsplitn(3, ':');
        let mut seconds: f64 = parts.next()?.parse().ok()?;
        for (part, worth) in parts.zip([60.0, 3600.0]) {
            let count: u32 = part.parse().ok().filter(|_| (0.0..worth).contains(&seconds))?;
            seconds += f64::from(count) * worth;
        }
        Self::checked(seconds)
    }

    /// The time in milliseconds.
    pub const fn millis(self) -> i64 {
        self.0
    }

    /// The time in seconds.
    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1000.0
    }

    /// The same time on the exact clock.
    pub fn exact(self) -> GameTime {
        GameTime(self.0.saturating_mul(FLICKS_PER_MILLISECOND))
    }

    pub(crate) fn times(self, count: usize) -> Self {
        Self(self.0.saturating_mul(count as i64))
    }

    /// The first instant that rounds to a later time than this one.
    pub(crate) fn expiry(self) -> GameTime {
        self.exact() + GameTime(FLICKS_PER_MILLISECOND / 2)
    }

    /// Written as a gap: `+0.250`, `-1.004`, or `0.000` for a tie.
    pub fn as_gap(self) -> String {
        if self.0 > 0 { format!("+{self}") } else { self.to_string() }
    }
}

/// `38.000`, `1:04.612` or `1:02:03.456`.
impl fmt::Display for RaceTime {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let all = self.0.unsigned_abs();
        let (hours, minutes) = (all / 3_600_000, all / 60_000 % 60);
        let (seconds, millis) = (all / 1000 % 60, all % 1000);
        out.pad(&match (hours, minutes) {
            (0, 0) => format!("{sign}{seconds}.{millis:03}"),
            (0, _) => format!("{sign}{minutes}:{seconds:02}.{millis:03}"),
            _ => format!("{sign}{hours}:{minutes:02}:{seconds:02}.{millis:03}"),
        })
    }
}

impl Add for RaceTime {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for RaceTime {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl std::iter::Sum for RaceTime {
    fn sum<I: Iterator<Item = Self>>(times: I) -> Self {
        times.fold(Self::ZERO, Add::add)
    }
}
