//! Follows the route from one gate to the next, by heading for a point a little further along it.

use gatelap::Course;
use glam::DVec3;

use crate::handling::Handling;
use crate::road;

/// A pilot looks along the route by its turn radius, and by at least these seconds and metres.
const LEAST_LOOK_SECONDS: f64 = 0.3;
const LEAST_LOOK: f64 = 2.0;
/// It leaves the route for its mark over this many metres for each metre between the two.
const RUN_PER_OFFSET: f64 = 3.0;
/// Where the route doubles back on itself, the two points that a pilot goes by come together.
/// They are moved on once they are nearer than this share of the look.
const FOLDED: f64 = 0.25;

/// The route of one leg.
#[derive(Clone, Debug)]
struct Lane {
    points: Vec<DVec3>,
    /// The metres to each point.
    distances: Vec<f64>,
}

/// Where a pilot stands on a lane.
pub(super) struct Sighting {
    /// The point of the route to head for.
    point: DVec3,
    /// The metres from there to the end of the lane.
    metres_left: f64,
    end: DVec3,
    /// The unit direction of the route where the pilot is.
    direction: DVec3,
    look: f64,
}

impl Sighting {
    /// From `position` to the route ahead, which is bent near its end so that it ends at `mark`.
    /// Returns nothing if the mark has come so far to meet the pilot that the route is no help.
    pub fn way(&self, position: DVec3, mark: DVec3) -> Option<DVec3> {
        let offset = mark - self.end;
        // Only a bend to the side is wanted. One against the route would turn the pilot round.
        let onward = offset.dot(self.direction);
        let aside = offset - self.direction * onward;
        let metres_left = self.metres_left + onward.min(0.0);
        if metres_left <= 0.0 {
            return None;
        }
        let run = self.look + RUN_PER_OFFSET * aside.length();
        let share = (1.0 - metres_left / run).max(0.0);
        Some(self.point + aside * share - position)
    }

    /// How many metres longer the rest of the lane is than the straight line from `position`.
    pub fn detour(&self, position: DVec3) -> f64 {
        position.distance(self.point) + self.metres_left - position.distance(self.end)
    }
}

/// How far along the route a pilot looks. A mark's lead lets it cut corners, by up to twice as much.
pub(super) fn look(handling: &Handling, lead: f64) -> f64 {
    let plain = handling.turn_radius.max(LEAST_LOOK_SECONDS * handling.cruise).max(LEAST_LOOK);
    plain + lead.clamp(0.0, plain)
}

/// A course's route, and how far a pilot has got on it.
#[derive(Clone, Debug)]
pub(super) struct Lanes {
    /// The lane to each gate, unless the way to it is straight.
    lanes: Vec<Option<Lane>>,
    /// The gate that the pilot is making for.
    due: usize,
    /// The metres that it has come along the lane to that gate, if it is following one.
    along: Option<f64>,
}

impl Lanes {
    /// There are none without a route, or if the gates may be taken in any order.
    pub fn of(course: &Course) -> Option<Self> {
        if !road::is_authored(course) || course.rules().any_order {
            return None;
        }
        let lanes = road::legs(course).into_iter().map(Lane::new).collect();
        // The run-up to the first gate is straight, so the pilot begins on no lane.
        Some(Self { lanes, due: 0, along: None })
    }

    /// Returns the part of the route to head for, unless the way to the gate is now straight.
    /// `gate_width` is that of the gate before.
    pub fn follow(
        &mut self,
        due: usize,
        position: DVec3,
        look: f64,
        gate_width: f64,
        flies: bool,
    ) -> Option<Sighting> {
        let lane = self.lanes[due].as_ref();
        if due != self.due {
            self.due = due;
            self.along = lane.map(|lane| lane.join(position, gate_width + look));
        }
        let sighting = lane?.advance(self.along.as_mut()?, position, look, flies);
        if sighting.is_none() {
            self.along = None;
        }
        sighting
    }

    /// Sets off along the lane to the same gate again, unless the pilot is still on it.
    pub fn begin_again(&mut self) {
        self.along.get_or_insert(0.0);
    }

    /// From the beginning of the lane to `gate` to the point that many metres along it.
    pub fn way_out(&self, gate: usize, metres: f64) -> Option<DVec3> {
        let lane = self.lanes[gate].as_ref()?;
        Some(lane.point_at(metres) - lane.points[0])
    }
}

impl Lane {
    /// A straight leg needs no lane.
    fn new(points: Vec<DVec3>) -> Option<Self> {
        if points.len() <= 2 {
            return None;
        }
        let mut metres = 0.0;
        let mut distances = vec![metres];
        for piece in points.windows(2) {
            metres += piece[0].distance(piece[1]);
            distances.push(metres);
        }
        Some(Self { points, distances })
    }

    fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    fn point_at(&self, metres: f64) -> DVec3 {
        let next = self.distances.partition_point(|&distance| distance <= metres).max(1);
        if next == self.points.len() {
            return self.points[next - 1];
        }
        let piece_length = self.distances[next] - self.distances[next - 1];
        let share = (metres - self.distances[next - 1]) / piece_length;
        self.points[next - 1].lerp(self.points[next], share)
    }

    /// The metres along the lane at which a pilot joins it. One who is within `reach` of its
    /// beginning joins it there, even if a later part comes nearer.
    fn join(&self, position: DVec3, reach: f64) -> f64 {
        if position.distance(self.points[0]) <= reach {
            return 0.0;
        }
        let mut nearest = f64::INFINITY;
        let mut metres = 0.0;
        for (index, piece) in self.points.windows(2).enumerate() {
            let direction = (piece[1] - piece[0]).normalize_or_zero();
            let along =
                (position - piece[0]).dot(direction).clamp(0.0, piece[0].distance(piece[1]));
            let distance = position.distance(piece[0] + direction * along);
            if distance < nearest {
                nearest = distance;
                metres = self.distances[index] + along;
            }
        }
        metres
    }

    /// Moves `along` on to where the pilot has got. Returns nothing once it can see the lane's end.
    fn advance(
        &self,
        along: &mut f64,
        position: DVec3,
        look: f64,
        flies: bool,
    ) -> Option<Sighting> {
        // A vehicle on the surface cannot get any nearer to a route that is drawn above it.
        let as_driven = |way: DVec3| if flies { way } else { way.with_y(0.0) };
        let here = self.point_at(*along);
        let chord = as_driven(self.point_at(*along + look) - here);
        if chord.length() < FOLDED * look {
            *along += FOLDED * look;
        } else {
            *along += (position - here).dot(chord.normalize()).clamp(0.0, look);
        }
        let metres_left = self.length() - *along - look;
        if metres_left <= 0.0 {
            return None;
        }
        let end = self.points[self.points.len() - 1];
        let direction = chord.normalize_or_zero();
        Some(Sighting { point: self.point_at(*along + look), metres_left, end, direction, look })
    }
}
