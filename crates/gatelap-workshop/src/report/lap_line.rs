//! The line of one lap, which the map and the profile both draw.

use gatelap::Course;
use gatelap_lab::road;
use glam::DVec3;

/// The course's route if it has one, and otherwise the straight lines between its gates.
pub struct LapLine {
    pub points: Vec<DVec3>,
    /// The index in `points` of each gate.
    pub gates: Vec<usize>,
}

impl LapLine {
    pub fn of(course: &Course) -> Self {
        let mut points = Vec::new();
        // After a countdown, the race begins at the start line.
        if let Some(start) = course.start()
            && course.rules().countdown.is_some()
        {
            points.push(start.position);
        }
        let legs = road::legs(course);
        let first_gate = legs.get(1).or(legs.first()).and_then(|leg| leg.first());
        let mut gates = vec![points.len()];
        points.push(first_gate.copied().unwrap_or(course.gates()[0].centre()));
        for leg in &legs[1..] {
            points.extend(leg.iter().skip(1));
            gates.push(points.len() - 1);
        }
        // On a circuit, the leg to the first gate closes the lap.
        points.extend(legs[0].iter().skip(1));
        Self { points, gates }
    }
}

/// What the page calls that line.
pub fn line_name(course: &Course) -> &'static str {
    if road::is_authored(course) { "route" } else { "centre line" }
}
