//! Where a grid stands, compared with the line.

use glam::DVec3;

use crate::{Course, Gate};

/// A grid is just past the line within this share of the first leg, and within the line's width.
const JUST_PAST: f64 = 0.25;
/// Beyond this share of the first leg, a racer is somewhere else on the track.
const WELL_PAST: f64 = 0.5;

/// Where a racer stands at GO.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grid {
    /// The first gate is still to be passed.
    #[default]
    Behind,
    /// The racer is just past the first gate, which counts at GO.
    JustPast,
    /// The racer is well past the line of a circuit. The line counts, but the first lap is short, so
    /// the run is practice unless the course's own start is there.
    WellPast,
}

impl Grid {
    /// Where `position` stands on a course with a countdown. On any other course it is behind.
    pub fn at(course: &Course, position: DVec3) -> Self {
        Footing::of(course, &course.gates()[0], position).grid
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Footing {
    pub grid: Grid,
    /// The racer is straight ahead of the opening. One who is off to a side may be on the way to the
    /// line, and is only believed on reaching the next gate.
    pub is_certain: bool,
}

impl Footing {
    /// `position` is in the space where `line` rests.
    pub fn of(course: &Course, line: &Gate, position: DVec3) -> Self {
        let rules = course.rules();
        let is_a_line = course.passes() > 1 && !course.free_gates().contains(&0);
        let is_past = line.distance_past(position) > 0.0 || line.has_unsure_facing();
        if rules.countdown.is_none() || !is_a_line || !is_past || line.is_scripted() {
            return Self::default();
        }
        let distance = line.distance_to(position);
        let aside = line.outside_by(position - line.centre());
        let leg = first_leg(course);
        if distance <= line.shape().width().min(leg * JUST_PAST) {
            let is_certain = aside <= line.miss_margin() && !line.has_unsure_facing();
            return Self { grid: Grid::JustPast, is_certain };
        }
        if rules.is_circuit() && distance <= leg * WELL_PAST && !line.has_unsure_facing() {
            return Self { grid: Grid::WellPast, is_certain: aside < 0.0 };
        }
        Self::default()
    }
}

/// Round a circuit of one gate, the leg is taken to be just long enough for the line's width to decide.
fn first_leg(course: &Course) -> f64 {
    let line = &course.gates()[0];
    match course.gate_after(1) {
        Some(next) if !next.coincides_with(line) => line.centre().distance(next.centre()),
        _ => line.shape().width() / JUST_PAST,
    }
}
