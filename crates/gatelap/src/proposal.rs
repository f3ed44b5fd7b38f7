//! Proposes medal times.

use crate::{Course, Medal, Medals, RaceTime};

/// Gold, silver and bronze, in percent of one good time. It is a rule of thumb.
const PERCENT_OF_BEST: [i64; 3] = [100, 115, 140];
const MILLIS_IN_A_TENTH: i64 = 100;

/// Medal times from one good time: gold at that time, silver 15 % slower and bronze 40 % slower,
/// each rounded up to a tenth of a second.
pub fn from_best(best: RaceTime) -> Medals {
    let times = PERCENT_OF_BEST.map(|percent| {
        let millis = divide_up(best.millis().saturating_mul(percent), 100);
        RaceTime::from_millis(millis)
    });
    from_times(times, best, None)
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
