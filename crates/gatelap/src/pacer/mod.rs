//! How a run compares between the gates: with a rival, and with the next medal.

mod schedule;

use glam::DVec3;

use self::schedule::{Place, Schedule};
use crate::ghost::Ghost;
use crate::route::{self, Detail, Route, Sample, Spot, View};
use crate::{Attempt, Course, GatePlan, Medal, Pass, Phase, RaceTime, Rules, Shape};

/// A steady pacer takes this many seconds on a course that has no medals.
const SECONDS_WITHOUT_MEDALS: f64 = 60.0;
/// A ghost does not say how large its gates were, so each is taken to be a sphere of this radius.
const STAND_IN_RADIUS: f64 = 5.0;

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
///
/// It looks for the racer afresh at each call. A [`Timekeeper`](crate::timekeeper::Timekeeper)
/// follows its racer, which is surer where one leg of the road crosses itself.
#[derive(Clone, Debug)]
pub struct Pacer {
    /// There is none for a ghost that no course could have given.
    timetable: Option<Timetable>,
    seconds: f64,
}

#[derive(Clone, Debug)]
struct Timetable {
    route: Route,
    schedule: Schedule,
    /// The route's course is made up from a ghost, and has its laps written out.
    is_stand_in: bool,
}

impl Pacer {
    /// Follows a ghost's own line.
    pub fn of_ghost(ghost: &Ghost) -> Self {
        let timetable = stand_in_course(ghost).map(|course| {
            let route = Route::of_run(&course, ghost).unwrap_or_else(|| Route::of_course(&course));
            let schedule = Schedule::of_run(&route, ghost, &passes_in_order(course.passes()));
            Timetable { route, schedule, is_stand_in: true }
        });
        Self { timetable, seconds: ghost.time().seconds() }
    }

    /// Goes along the course's road, or else straight from gate to gate, reaching each at its
    /// split.
    pub fn of_splits(course: &Course, splits: &[RaceTime]) -> Self {
        Self::of_splits_on(Route::of_course(course), splits)
    }

    /// Goes along the course's road, or else straight from gate to gate, at one speed. It is for
    /// pacing a medal before there is a record.
    pub fn steady(course: &Course) -> Self {
        Self::steady_on(Route::of_course(course))
    }

    /// The run has to have made those passes, one for each gate of the route's course.
    pub(crate) fn of_run_on(route: Route, run: &Ghost, passes: &[Pass]) -> Self {
        let schedule = Schedule::of_run(&route, run, passes);
        Self::new(route, schedule)
    }

    pub(crate) fn of_splits_on(route: Route, splits: &[RaceTime]) -> Self {
        let seconds = splits.iter().take(route.course().passes()).map(|split| split.seconds());
        let schedule = Schedule::of_splits(&route, seconds.collect());
        Self::new(route, schedule)
    }

    pub(crate) fn steady_on(route: Route) -> Self {
        let best_medal = route.course().medals().on_offer().next();
        let seconds = best_medal.map_or(SECONDS_WITHOUT_MEDALS, |(_, time)| time.seconds());
        let passes = route.course().passes();
        let share_at = |pass: usize| {
            if route.length() > 0.0 {
                route.distance_at_pass(pass) / route.length()
            } else if passes > 1 {
                pass as f64 / (passes - 1) as f64
            } else {
                1.0
            }
        };
        let splits = (0..passes).map(|pass| share_at(pass) * seconds).collect();
        let schedule = Schedule::of_splits(&route, splits);
        Self::new(route, schedule)
    }

    fn new(route: Route, schedule: Schedule) -> Self {
        let seconds = schedule.total();
        Self { timetable: Some(Timetable { route, schedule, is_stand_in: false }), seconds }
    }

    /// How far behind the rival the racer is right now: negative when ahead.
    pub fn live_gap(&self, attempt: &Attempt) -> Option<RaceTime> {
        self.live_gap_at(attempt, self.find(attempt).as_ref())
    }

    /// The pace toward the next medal after `best`, or else toward the best one still in reach.
    pub fn pace(&self, attempt: &Attempt, best: Option<RaceTime>) -> Option<Pace> {
        self.pace_at(attempt, self.find(attempt).as_ref(), best)
    }

    /// `spot` is where a racer whose clock is running is on this pacer's route.
    pub(crate) fn live_gap_at(&self, attempt: &Attempt, spot: Option<&Spot>) -> Option<RaceTime> {
        Some(attempt.clock() - RaceTime::from_seconds(self.seconds_for(attempt, spot)?))
    }

    pub(crate) fn pace_at(
        &self,
        attempt: &Attempt,
        spot: Option<&Spot>,
        best: Option<RaceTime>,
    ) -> Option<Pace> {
        let medals = attempt.course().medals();
        let in_reach = medals.earned_by(attempt.clock())?;
        let share = self.seconds_for(attempt, spot)? / self.seconds.max(1e-9);
        let next = best.and_then(|best| medals.next_after(Some(best)));
        let medal = next.map_or(in_reach, |next| next.min(in_reach));
        let due = medals.time_for(medal)?.seconds() * share;
        Some(Pace { medal, gap: attempt.clock() - RaceTime::from_seconds(due) })
    }

    fn seconds_for(&self, attempt: &Attempt, spot: Option<&Spot>) -> Option<f64> {
        match attempt.phase() {
            Phase::Finished => Some(self.seconds),
            Phase::Racing => {
                let Timetable { route, schedule, .. } = self.timetable.as_ref()?;
                schedule.clock_at(route, spot?.into(), seconds_in_leg(attempt))
            }
            _ => None,
        }
    }

    /// Where the leg crosses itself, the place that the rival had reached after as long is taken.
    fn find(&self, attempt: &Attempt) -> Option<Spot> {
        let Timetable { route, schedule, is_stand_in } = self.timetable.as_ref()?;
        if attempt.phase() != Phase::Racing {
            return None;
        }
        let passed = attempt.splits().len();
        let likely = schedule.time_in_leg(passed, seconds_in_leg(attempt))?;
        let expected = Some(schedule.distance_at(likely));
        if !is_stand_in && attempt.course().fingerprint() == route.course().fingerprint() {
            return Some(Spot::found(route, &View::of(attempt), expected));
        }
        let view = View::in_order(route.course(), attempt.position(), passed);
        Some(Spot::found(route, &view, expected))
    }

    /// A finished run's gap along the course: the share of the way from 0 to 1, and seconds behind.
    pub fn chart(&self, run: &Ghost, points: usize) -> Vec<(f64, f64)> {
        let spots = self.timetable.as_ref().map(|timetable| timetable.follow(run));
        let spots = spots.unwrap_or_default();
        let arrivals: Vec<f64> = run.arrivals().map(RaceTime::seconds).collect();
        let mut chart = Vec::with_capacity(points + 1);
        for point in 0..=points {
            let time = arrivals[arrivals.len() - 1] * (point as f64 / points.max(1) as f64);
            let passed = arrivals.partition_point(|&arrival| arrival <= time);
            let mut clock = time;
            let mut seconds_in_leg = time;
            if passed > 0 {
                seconds_in_leg = time - arrivals[passed - 1];
                clock = run.splits()[passed - 1].seconds() + seconds_in_leg;
            }
            let rival = self.clock_beside(&spots, time, passed, seconds_in_leg);
            let rival = rival.unwrap_or(self.seconds);
            chart.push((rival / self.seconds.max(1e-9), clock - rival));
        }
        chart
    }

    /// The rival's clock at the place that a followed run had reached at that time.
    fn clock_beside(
        &self,
        followed: &[(Sample, f64)],
        time: f64,
        passed: usize,
        seconds_in_leg: f64,
    ) -> Option<f64> {
        let Timetable { route, schedule, .. } = self.timetable.as_ref()?;
        let after = followed.partition_point(|(sample, _)| sample.seconds <= time);
        let (earlier, from) = followed.get(after.checked_sub(1)?)?;
        let (later, to) = followed.get(after)?;
        let share = (time - earlier.seconds) / (later.seconds - earlier.seconds);
        let place = Place {
            distance: from + (to - from) * share,
            passed,
            is_on_line: route.source() != route::Source::Legs,
        };
        schedule.clock_at(route, place, seconds_in_leg)
    }
}

impl Timetable {
    /// It is empty for a run with another number of gates.
    fn follow(&self, run: &Ghost) -> Vec<(Sample, f64)> {
        match route::passes_of(run, self.route.course()) {
            Some(passes) => self.route.follow_run(run, &passes, Detail::Coarse),
            None => Vec::new(),
        }
    }
}

fn seconds_in_leg(attempt: &Attempt) -> f64 {
    let last_split = attempt.splits().last().copied().unwrap_or_default();
    (attempt.clock() - last_split).seconds()
}

fn passes_in_order(count: usize) -> Vec<Pass> {
    (0..count).map(|index| Pass { index, via: 0, is_skipped: false }).collect()
}

/// A course with a gate wherever the ghost passed one.
fn stand_in_course(ghost: &Ghost) -> Option<Course> {
    let places = ghost.arrivals().map(|arrival| ghost.pose_at(arrival.seconds()).position);
    let sphere = |centre: DVec3| GatePlan::new(centre, Shape::Sphere { radius: STAND_IN_RADIUS });
    let rules = Rules { countdown: Some(RaceTime::from_seconds(1.0)), ..Rules::default() };
    Course::builder("ghost").gates(places.map(sphere)).rules(rules).build().ok()
}
