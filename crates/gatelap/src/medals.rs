//! Medals and the times that earn them.

use std::fmt;

use crate::RaceTime;

/// A better medal compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Medal {
    /// Third.
    Bronze,
    /// Second.
    Silver,
    /// First.
    Gold,
    /// Better than gold: the time that the course's author set.
    Author,
}

impl Medal {
    /// Every medal, best first.
    pub const LADDER: &[Self] = &[Self::Author, Self::Gold, Self::Silver, Self::Bronze];
    /// Gold, silver and bronze. [`LADDER`](Self::LADDER) also has the author medal.
    pub const ALL: &[Self] = &[Self::Gold, Self::Silver, Self::Bronze];

    /// `author`, `gold`, `silver` or `bronze`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Author => "author",
            Self::Gold => "gold",
            Self::Silver => "silver",
            Self::Bronze => "bronze",
        }
    }

    /// The medal with that [name](Self::name), in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::LADDER.iter().copied().find(|medal| medal.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Medal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// The slowest time that earns each medal. A medal without a time is not on offer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Medals {
    /// The time for the author medal.
    pub author: Option<RaceTime>,
    /// The time for gold.
    pub gold: Option<RaceTime>,
    /// The time for silver.
    pub silver: Option<RaceTime>,
    /// The time for bronze. A course that has none uses its time limit.
    pub bronze: Option<RaceTime>,
}

impl Medals {
    /// The same medals with that time for one of them, or with it off offer.
    #[must_use]
    pub fn with(mut self, medal: Medal, time: impl Into<Option<RaceTime>>) -> Self {
        *match medal {
            Medal::Author => &mut self.author,
            Medal::Gold => &mut self.gold,
            Medal::Silver => &mut self.silver,
            Medal::Bronze => &mut self.bronze,
        } = time.into();
        self
    }

    /// The slowest time that earns `medal`.
    pub fn time_for(&self, medal: Medal) -> Option<RaceTime> {
        match medal {
            Medal::Author => self.author,
            Medal::Gold => self.gold,
            Medal::Silver => self.silver,
            Medal::Bronze => self.bronze,
        }
    }

    /// The medals on offer with their times, best first.
    pub fn on_offer(&self) -> impl DoubleEndedIterator<Item = (Medal, RaceTime)> + '_ {
        Medal::LADDER.iter().filter_map(|&medal| Some((medal, self.time_for(medal)?)))
    }

    /// The best medal that `time` earns. Given a running clock, it is the best one still in reach.
    pub fn earned_by(&self, time: RaceTime) -> Option<Medal> {
        self.on_offer().find(|&(_, limit)| time <= limit).map(|(medal, _)| medal)
    }

    /// The next medal to go for, for someone whose best time is `best`.
    pub fn next_after(&self, best: Option<RaceTime>) -> Option<Medal> {
        let unearned = |&(_, limit): &(Medal, RaceTime)| best.is_none_or(|best| best > limit);
        self.on_offer().rev().find(unearned).map(|(medal, _)| medal)
    }
}
