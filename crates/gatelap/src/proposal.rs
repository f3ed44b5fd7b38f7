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
