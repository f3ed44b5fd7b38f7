//! Proposes medal times.

use crate::{Course, Medal, Medals, RaceTime};

/// Gold, silver and bronze, in percent of one good time. It is a rule of thumb.
const PERCENT_OF_BEST: [i64; 3] = [100, 115, 140];
/// The same, in percent of the author's time, so that gold leaves a little room.
const PERCENT_OF_AUTHOR: [i64; 3] = [106, 120, 150];
const MILLIS_IN_A_TENTH: i64 = 100;

/// Medal times from one good time: gold at that time, silver 15 % slower and bronze 40 % slower,
/// each rounded up to a tenth of a second.
pub fn from_best(best: RaceTime) -> Medals {
    from_percents(best, PERCENT_OF_BEST)
}

/// Medal times from the author's own: the author medal at exactly that time, and gold, silver and
/// bronze 6, 20 and 50 % slower, each rounded up to a tenth of a second.
pub fn from_author(time: RaceTime) -> Medals {
    with_author(from_percents(time, PERCENT_OF_AUTHOR), time)
}

/// The same medals, with the author medal at exactly `best` if that beats all the others. Otherwise
/// the author medal is not on offer, since the medal below it could never be earned.
pub fn with_author(medals: Medals, best: RaceTime) -> Medals {
    let others = medals.with(Medal::Author, None);
    let beats_them = others.on_offer().all(|(_, time)| best < time);
    others.with(Medal::Author, beats_them.then_some(best))
}

fn from_percents(good: RaceTime, percents: [i64; 3]) -> Medals {
    let times = percents.map(|percent| {
        let millis = divide_up(good.millis().saturating_mul(percent), 100);
        RaceTime::from_millis(millis)
    });
    from_times(times, good, None)
}

/// Makes medals of three times, gold first. Each is rounded up to a tenth of a second. None is
/// faster than `fastest`, the best run that is known to be possible, and none is slower than `limit`.
pub fn from_times(times: [RaceTime; 3], fastest: RaceTime, limit: Option<RaceTime>) -> Medals {
    let mut medals = Medals::default();
    for (&medal, time) in Medal::ALL.iter().zip(times) {
        let tenths = divide_up(time.max(fastest).millis(), MILLIS_IN_A_TENTH);
        let mut time = RaceTime::from_millis(tenths.saturating_mul(MILLIS_IN_A_TENTH));
        if let Some(limit) = limit {
            time = time.min(limit);
        }
        medals = medals.with(medal, time);
    }
    medals
}

/// The time limit that the course needs for every one of `medals` to be possible: its own, raised
/// if that is too short even with the gates' extensions. A course without a limit needs none.
pub fn time_limit_for(course: &Course, medals: &Medals) -> Option<RaceTime> {
    let limit = course.rules().time_limit?;
    let extensions = course.longest_time()? - limit;
    let slowest = medals.on_offer().map(|(_, time)| time).max().unwrap_or_default();
    Some(limit.max(slowest - extensions))
}

fn divide_up(number: i64, divisor: i64) -> i64 {
    number.saturating_add(divisor - 1) / divisor
}

/// The shares of the finishes that gold, silver and bronze usually go to.
pub const USUAL_SHARES: [f64; 3] = [0.15, 0.5, 0.9];
/// All the modelled players together weigh as much as this many real runs.
const MODEL_WEIGHT: f64 = 10.0;
/// The rule of thumb weighs as much as this many, until there are enough finishes to do without it.
const THUMB_WEIGHT: f64 = 3.0;
const ENOUGH_FINISHES: f64 = 20.0;

/// The finishes that medal times can be drawn from.
///
/// Each real run counts once, and the model as ten runs, so real players soon outweigh it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Evidence {
    /// The times of modelled players, each with a weight among them.
    pub modelled: Vec<(RaceTime, f64)>,
    /// The times of real players.
    pub real: Vec<RaceTime>,
    /// The best time that is known to be possible, apart from those. It becomes the author's.
    pub fastest: Option<RaceTime>,
    /// No medal is slower than this.
    pub limit: Option<RaceTime>,
}

impl Evidence {
    /// A modelled player who had the luck to beat the fastest run has left nothing to show for it.
    fn best(&self) -> Option<RaceTime> {
        let shown = self.fastest.or_else(|| self.modelled.iter().map(|&(time, _)| time).min());
        self.real.iter().copied().chain(shown).min()
    }

    /// Every time with its weight in real runs, fastest first.
    fn weighted(&self) -> Vec<(RaceTime, f64)> {
        let total: f64 = self.modelled.iter().map(|(_, weight)| weight).sum();
        let modelled =
            self.modelled.iter().map(|&(time, weight)| (time, MODEL_WEIGHT * weight / total));
        let mut times: Vec<_> = modelled.chain(self.real.iter().map(|&time| (time, 1.0))).collect();
        let lack = 1.0 - times.len() as f64 / ENOUGH_FINISHES;
        if let Some(best) = self.best().filter(|_| lack > 0.0) {
            let thumb = from_percents(best, PERCENT_OF_AUTHOR);
            times.extend(thumb.on_offer().map(|(_, time)| (time, lack * THUMB_WEIGHT / 3.0)));
        }
        times.sort_by_key(|&(time, _)| time);
        times
    }

    /// The share of the weight, from 0 to 1, that real runs have.
    pub fn real_share(&self) -> f64 {
        let total: f64 = self.weighted().iter().map(|(_, weight)| weight).sum();
        if total > 0.0 { self.real.len() as f64 / total } else { 0.0 }
    }

    /// The share of the weight that finishes in `time` or less.
    pub fn share_within(&self, time: RaceTime) -> f64 {
        let times = self.weighted();
        let within: f64 =
            times.iter().filter(|(other, _)| *other <= time).map(|(_, weight)| weight).sum();
        within / times.iter().map(|(_, weight)| weight).sum::<f64>().max(f64::MIN_POSITIVE) + 0.0
    }

    /// Medal times that these shares of the finishes earn, gold first, and at least a tenth of a
    /// second apart. There are none without any time to go by.
    pub fn propose(&self, shares: [f64; 3]) -> Option<Medals> {
        let best = self.best()?;
        let times = self.weighted();
        let total: f64 = times.iter().map(|(_, weight)| weight).sum();
        let mut least = best;
        let picked = shares.map(|share| {
            let mut reached = 0.0;
            let is_enough = |(_, weight): &&(RaceTime, f64)| {
                reached += weight;
                reached >= share * total - 1e-9
            };
            let time = times.iter().find(is_enough).map_or(best, |&(time, _)| time).max(least);
            least = RaceTime::from_millis(time.millis().saturating_add(MILLIS_IN_A_TENTH));
            time
        });
        let medals = from_times(picked, best, self.limit);
        Some(if self.fastest.is_some() { with_author(medals, best) } else { medals })
    }
}
