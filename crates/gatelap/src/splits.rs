//! How a run compares: at each gate, between gates, and against the next medal.

use glam::DVec3;

use crate::ghost::Ghost;
use crate::{Attempt, Course, Medal, Phase, RaceTime};

/// The time to each gate from the one before. The first is from the start of the clock.
pub fn segments(splits: &[RaceTime]) -> impl Iterator<Item = RaceTime> + '_ {
    let before = [RaceTime::ZERO].into_iter().chain(splits.iter().copied());
    splits.iter().zip(before).map(|(&split, before)| split - before)
}

/// One line of a split table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SplitRow {
    /// The clock at the gate.
    pub split: RaceTime,
    /// Behind the rival by this much: negative when ahead, and none with nothing to compare.
    pub gap: Option<RaceTime>,
    /// The time from the gate before.
    pub segment: RaceTime,
    /// The segment beats the best one so far.
    pub is_best_segment: bool,
}

/// Compares `splits` with a rival's and with the best segments. Either may be empty.
pub fn table(splits: &[RaceTime], rival: &[RaceTime], best_segments: &[RaceTime]) -> Vec<SplitRow> {
    let row = |(index, (&split, segment)): (usize, (&RaceTime, RaceTime))| SplitRow {
        split,
        gap: rival.get(index).map(|&rival| split - rival),
        segment,
        is_best_segment: best_segments.get(index).is_some_and(|&best| segment < best),
    };
    splits.iter().zip(segments(splits)).enumerate().map(row).collect()
}

/// How a run stands against a medal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pace {
    /// The medal.
    pub medal: Medal,
    /// Behind a run that would just earn it by this much: negative when ahead.
    pub gap: RaceTime,
}

/// A rival's way round the course, which says when the rival was where the racer is now.
#[derive(Clone, Debug)]
pub struct Pacer {
    /// The way to each gate from the one before, as seconds and position.
    legs: Vec<Vec<(f64, DVec3)>>,
    seconds: f64,
}

impl Pacer {
    /// Follows a ghost's own line.
    pub fn of_ghost(ghost: &Ghost) -> Self {
        let most_points = (100_000 / ghost.splits().len()).clamp(1, 400);
        let arrivals: Vec<RaceTime> = ghost.arrivals().collect();
        let leg = |(place, length): (usize, RaceTime)| {
            let (began, length) = ((arrivals[place] - length).seconds(), length.seconds());
            let clock = place.checked_sub(1).map_or(0.0, |last| ghost.splits()[last].seconds());
            let points = ((length * 10.0) as usize).clamp(1, most_points);
            let times = (0..=points).map(|point| length * point as f64 / points as f64);
            times.map(|time| (clock + time, ghost.pose_at(began + time).position)).collect()
        };
        let legs = segments(&arrivals).enumerate().map(leg).collect();
        Self { legs, seconds: ghost.time().seconds() }
    }

    /// Goes straight from gate to gate, reaching each at its split.
    pub fn of_splits(course: &Course, splits: &[RaceTime]) -> Self {
        Self::straight(course, splits.iter().map(|split| split.seconds()))
    }

    /// Goes straight from gate to gate at one speed, for pacing a medal before there is a record.
    pub fn steady(course: &Course) -> Self {
        let length = course.length().max(1e-9);
        let shares = straight_legs(course).scan(0.0, |share, (from, to)| {
            *share += from.distance(to) / length;
            Some(*share)
        });
        let seconds = course.medals().on_offer().next().map_or(60.0, |(_, time)| time.seconds());
        Self::straight(course, shares.map(|share| share * seconds))
    }

    fn straight(course: &Course, times: impl Iterator<Item = f64>) -> Self {
        let mut seconds = 0.0;
        let leg =
            |((from, to), time)| vec![(std::mem::replace(&mut seconds, time), from), (time, to)];
        let legs = straight_legs(course).zip(times).map(leg).collect();
        Self { legs, seconds }
    }

    /// When the rival was nearest to `position`, on the way to the gate after `splits`.
    fn seconds_at(&self, splits: &[RaceTime], clock: f64, position: DVec3) -> Option<f64> {
        // Where a leg crosses itself, this many metres a second tips the choice to the likelier time.
        const DRIFT: f64 = 0.3;
        let leg = self.legs.get(splits.len())?;
        let likely = leg[0].0 + clock - splits.last().map_or(0.0, |split| split.seconds());
        let nearest = |pair: &[(f64, DVec3)]| {
            let ((began, from), (ended, to)) = (pair[0], pair[1]);
            let along = (position - from).dot(to - from) / from.distance_squared(to).max(1e-12);
            let along = along.clamp(0.0, 1.0);
            let (time, place) = (began + (ended - began) * along, from.lerp(to, along));
            (place.distance_squared(position) + (DRIFT * (time - likely)).powi(2), time)
        };
        leg.windows(2).map(nearest).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, time)| time)
    }

    fn seconds_for(&self, attempt: &Attempt) -> Option<f64> {
        match attempt.phase() {
            Phase::Finished => Some(self.seconds),
            Phase::Racing => {
                self.seconds_at(attempt.splits(), attempt.clock().seconds(), attempt.position())
            }
            _ => None,
        }
    }

    /// How far behind the rival the racer is right now: negative when ahead.
    pub fn live_gap(&self, attempt: &Attempt) -> Option<RaceTime> {
        Some(attempt.clock() - RaceTime::from_seconds(self.seconds_for(attempt)?))
    }

    /// The pace toward the next medal after `best`, or else toward the best one still in reach.
    pub fn pace(&self, attempt: &Attempt, best: Option<RaceTime>) -> Option<Pace> {
        let medals = attempt.course().medals();
        let in_reach = medals.earned_by(attempt.clock())?;
        let share = self.seconds_for(attempt)? / self.seconds.max(1e-9);
        let next = best.and_then(|best| medals.next_after(Some(best)));
        let medal = next.map_or(in_reach, |next| next.min(in_reach));
        let due = medals.time_for(medal)?.seconds() * share;
        Some(Pace { medal, gap: attempt.clock() - RaceTime::from_seconds(due) })
    }

    /// A finished run's gap along the course: the share of the way from 0 to 1, and seconds behind.
    pub fn chart(&self, run: &Ghost, points: usize) -> Vec<(f64, f64)> {
        let arrivals: Vec<f64> = run.arrivals().map(RaceTime::seconds).collect();
        let point = |index: usize| {
            let time = arrivals[arrivals.len() - 1] * (index as f64 / points.max(1) as f64);
            let passed = arrivals.partition_point(|&arrival| arrival <= time);
            let penalty = |last: usize| run.splits()[last].seconds() - arrivals[last];
            let clock = time + passed.checked_sub(1).map_or(0.0, penalty);
            let position = run.pose_at(time).position;
            let rival = self.seconds_at(&run.splits()[..passed], clock, position);
            let rival = rival.unwrap_or(self.seconds);
            (rival / self.seconds.max(1e-9), clock - rival)
        };
        (0..=points).map(point).collect()
    }
}

/// One for each gate passed. With a flying start the first has no length.
fn straight_legs(course: &Course) -> impl Iterator<Item = (DVec3, DVec3)> + '_ {
    let centres = || (0..).map_while(|passed| course.gate_after(passed)).map(|gate| gate.centre());
    course.route().take(1).chain(centres()).zip(centres())
}
