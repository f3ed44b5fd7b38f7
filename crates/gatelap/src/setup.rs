//! Makes the course that is raced out of gates or a course file, and the game's own settings.

use glam::DVec3;

use crate::course_file::CourseFile;
use crate::{
    Course, CourseBuilder, CourseError, GatePlan, Medals, MountRule, RaceTime, Rules, StartLine,
};

/// A course that is ready to be raced.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// The course.
    pub course: Course,
    /// The name in the course file, or empty.
    pub name: String,
    /// [`Overrides::reverse`] turned the course round, so the level's racer stands at its finish.
    pub is_turned_round: bool,
    /// The same, but it also holds for further racers, whose grid is on the wrong side too.
    pub(crate) is_reversed_by_game: bool,
}

impl Setup {
    /// The same course for a further racer, whom the game places itself.
    #[must_use]
    pub fn for_another_racer(&self) -> Self {
        Self { is_turned_round: false, ..self.clone() }
    }

    /// The index in the race of the gate that is written at that place. They differ once
    /// [`Overrides::reverse`] has turned the course round.
    pub fn raced_index(&self, written: usize) -> usize {
        let count = self.course.gates().len();
        if !self.is_reversed_by_game || written >= count {
            written
        } else if self.course.rules().is_circuit() {
            (count - written) % count
        } else {
            count - 1 - written
        }
    }
}

impl From<Course> for Setup {
    fn from(course: Course) -> Self {
        Self { course, name: String::new(), is_turned_round: false, is_reversed_by_game: false }
    }
}

/// Settings that a game lays over a course. Each one that is not at its default replaces the course's own.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Overrides {
    /// The name that records are kept under.
    pub id: String,
    /// Run the gates the other way from how they are written.
    pub reverse: bool,
    /// The rules.
    pub rules: Rules,
    /// The mount rule. Unlike the one in `rules`, it can replace a course's with [`MountRule::Any`].
    pub mount: Option<MountRule>,
    /// The medal times.
    pub medals: Medals,
    /// Where a restart puts the racer.
    pub start: Option<StartLine>,
    /// The line of the road, in the direction that the gates are written.
    pub road: Vec<DVec3>,
}

impl Overrides {
    /// A course of these gates. `default_id` is used if the overrides have no id.
    pub fn apply_to_gates(
        &self,
        default_id: &str,
        gates: Vec<GatePlan>,
    ) -> Result<Setup, CourseError> {
        let builder = Course::builder(self.id_or(default_id))
            .gates(gates)
            .rules(self.rules_over(&Rules::default()))
            .medals(self.medals)
            .road(self.road.clone());
        build(builder, self.start, self.reverse)
    }

    /// The file's course, with these overrides.
    pub fn apply_to_file(&self, file: &CourseFile) -> Result<Setup, CourseError> {
        let course = &file.course;
        let builder = Course::builder(self.id_or(course.id()))
            .gates(course.gates().iter().map(|gate| gate.plan().clone()))
            .rules(self.rules_over(course.rules()))
            .medals(self.medals_over(course.authored_medals()))
            .road(self.road_over(file));
        // The gates of a reversed file have been turned round already.
        let turns_round = self.reverse && !file.is_reversed();
        let mut setup = build(builder, self.start.or(course.start()), turns_round)?;
        setup.name = file.name.clone();
        Ok(setup)
    }

    fn id_or<'a>(&'a self, default_id: &'a str) -> &'a str {
        if self.id.is_empty() { default_id } else { &self.id }
    }

    fn road_over(&self, file: &CourseFile) -> Vec<DVec3> {
        if self.road.is_empty() {
            return file.course.road().to_vec();
        }
        let mut road = self.road.clone();
        if file.is_reversed() {
            road.reverse();
        }
        road
    }

    fn medals_over(&self, mut medals: Medals) -> Medals {
        for (medal, time) in self.medals.on_offer() {
            medals = medals.with(medal, time);
        }
        medals
    }

    fn rules_over(&self, base: &Rules) -> Rules {
        let own = &self.rules;
        let default = Rules::default();
        let mount = choose(&own.mount, &default.mount, &base.mount).clone();
        Rules {
            laps: choose(own.laps, default.laps, base.laps),
            circuit: own.circuit || base.circuit,
            any_order: own.any_order || base.any_order,
            miss_penalty: own.miss_penalty.or(base.miss_penalty),
            countdown: own.countdown.or(base.countdown),
            false_start_distance: choose(
                own.false_start_distance,
                default.false_start_distance,
                base.false_start_distance,
            ),
            time_limit: own.time_limit.or(base.time_limit),
            max_step: choose(own.max_step, default.max_step, base.max_step),
            mount: self.mount.clone().unwrap_or(mount),
            airborne: own.airborne || base.airborne,
            max_height: own.max_height.or(base.max_height),
            allow_time_scale: own.allow_time_scale || base.allow_time_scale,
            respawn: choose(own.respawn, default.respawn, base.respawn),
            respawn_penalty: own.respawn_penalty.or(base.respawn_penalty),
            keep_abandoned_segments: own.keep_abandoned_segments || base.keep_abandoned_segments,
        }
    }
}

/// Reads a setting in which 0 seconds means "none". A value that is no time gives zero, which the
/// course then refuses by the setting's name.
pub fn optional_time(seconds: f64) -> Option<RaceTime> {
    if seconds == 0.0 {
        return None;
    }
    Some(RaceTime::checked(seconds).unwrap_or_default())
}

fn choose<T: PartialEq>(own: T, default: T, base: T) -> T {
    if own == default { base } else { own }
}

fn build(
    mut builder: CourseBuilder,
    start: Option<StartLine>,
    turns_round: bool,
) -> Result<Setup, CourseError> {
    if let Some(start) = start {
        builder = builder.start(start);
    }
    if turns_round {
        builder = builder.reversed();
    }
    Ok(Setup {
        course: builder.build()?,
        name: String::new(),
        is_turned_round: turns_round,
        is_reversed_by_game: turns_round,
    })
}
