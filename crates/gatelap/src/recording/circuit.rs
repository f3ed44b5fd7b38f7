//! Tells whether a run went round a circuit, and where its laps begin.
//!
//! A run closes a loop where it comes back to its own way, going in the same direction and on the
//! same floor. That rules out the crossing of a figure of eight. The loop is a lap if it is long,
//! is not just a way out and back, and the run then keeps to it.

use glam::DVec3;

use super::manner::Gait;
use super::run::{Run, SAME_WAY};

/// A lap is at least this many racer lengths long, and takes at least this many seconds.
const SHORTEST_LAP_LENGTHS: f64 = 15.0;
const SHORTEST_LAP_SECONDS: f64 = 4.0;
/// A loop that begins within this many racer lengths of the first gate begins at the spawn.
const AT_SPAWN: f64 = 4.0;
/// Such a loop is a lap once the run has kept to it for this many seconds.
const SECONDS_FROM_SPAWN: f64 = 1.0;
/// After a run-up, the run has to keep to this share of the loop. If the run-up is longer than the
/// loop, or the racer jumps and may only have missed a jump, it has to keep to most of it.
const SHARE_AFTER_RUN_UP: f64 = 0.25;
const SHARE_WHEN_IN_DOUBT: f64 = 0.75;
/// A run that stops within this share of its length from the spawn was meant as a lap. If the
/// author asked for a circuit, it may stop further away.
const LONGEST_GAP: f64 = 0.05;
const LONGEST_GAP_IF_ASKED: f64 = 0.25;
/// The cosine of the widest angle between the two ends of such a run.
const ENDS_ALIKE: f64 = 0.3;
/// A loop is a way out and back if this share of it has an oncoming stretch on the same road.
const THIN_SHARE: f64 = 0.7;
/// The cosine of the narrowest angle at which a stretch is oncoming. Both may weave.
const ONCOMING: f64 = -0.4;
const PLACES_COMPARED: usize = 16;
/// The way is looked at in at most this many places.
const MOST_PLACES: f64 = 4000.0;

/// The laps of a run.
#[derive(Clone, Debug)]
pub(super) struct Laps {
    /// The distances along the run's way at which it crosses the line. There are at least two.
    pub crossings: Vec<f64>,
    /// The run has gone on far enough past the last of them to leave no doubt.
    pub is_certain: bool,
}

/// The laps that the run drove. `is_asked_for` says that its author called it a circuit.
pub(super) fn laps_of(run: &Run<'_>, is_asked_for: bool) -> Option<Laps> {
    // In a side view, a loop is nearly always the way back from a missed jump.
    if run.manner.is_side_view() && !is_asked_for {
        return None;
    }
    let finder = Finder::new(run, is_asked_for);
    (0..finder.places.len()).find_map(|later| finder.laps_closed_at(later))
}

/// Completes a lap that stops just short of the line. It also returns the metres that it added.
pub(super) fn complete_lap(run: &mut Run<'_>, is_asked_for: bool) -> Option<(Laps, f64)> {
    let finder = Finder::new(run, is_asked_for);
    if !finder.stops_near_spawn() {
        return None;
    }
    let spawn = finder.places[0];
    let end = finder.places[finder.places.len() - 1];
    let line = run.lead();
    let mut rest = Vec::new();
    if (spawn.position - end.position).dot(spawn.heading) > run.manner.length {
        rest.push(spawn.position);
    }
    let facing = run.way.direction_at(line, line);
    rest.push(run.way.point_at(line) + facing * run.manner.length);

    let driven = run.way.length();
    run.extend(&rest);
    let crossings = Finder::new(run, is_asked_for).crossings(line, driven / 2.0);
    let added = (*crossings.get(1)? - driven).max(0.0);
    Some((Laps { crossings, is_certain: false }, added))
}

#[derive(Clone, Copy)]
struct Place {
    position: DVec3,
    heading: DVec3,
    distance: f64,
}

struct Finder<'a> {
    run: &'a Run<'a>,
    is_asked_for: bool,
    /// The way at even steps.
    places: Vec<Place>,
    spacing: f64,
    /// Two places that are further apart are never on the same road.
    widest_road: f64,
    shortest_lap: f64,
}

impl<'a> Finder<'a> {
    fn new(run: &'a Run<'a>, is_asked_for: bool) -> Self {
        let manner = &run.manner;
        let length = run.way.length();
        let steps = (2.0 * length / manner.length).ceil().clamp(1.0, MOST_PLACES);
        let spacing = length / steps;
        let mut places = Vec::new();
        for step in 0..=steps as usize {
            let distance = spacing * step as f64;
            let mut heading = run.way.direction_at(distance, 2.0 * spacing);
            if manner.gait == Gait::Jumps {
                heading = manner.level(heading).normalize_or(heading);
            }
            places.push(Place { position: run.way.point_at(distance), heading, distance });
        }
        let shortest_lap = (SHORTEST_LAP_LENGTHS * manner.length)
            .max(SHORTEST_LAP_SECONDS * manner.cruising_speed);
        let widest_road = 4.0 * manner.room_aside() + spacing;
        Self { run, is_asked_for, places, spacing, widest_road, shortest_lap }
    }

    fn laps_closed_at(&self, later: usize) -> Option<Laps> {
        let earlier = self.first_visit(later)?;
        let run_up = self.places[earlier].distance;
        let lap = self.places[later].distance - run_up;
        let manner = &self.run.manner;
        let is_from_spawn = run_up < self.run.lead() + AT_SPAWN * manner.length;
        let needed = if is_from_spawn || self.is_asked_for {
            self.run.lead() + (SECONDS_FROM_SPAWN * manner.cruising_speed).max(manner.length)
        } else if run_up > lap || manner.gait == Gait::Jumps {
            SHARE_WHEN_IN_DOUBT * lap
        } else {
            SHARE_AFTER_RUN_UP * lap
        };

        let offsets = self.offsets_while_together(earlier, later, needed);
        let is_kept_to = offsets.len() as f64 * self.spacing >= needed;
        let stops_on_it = later + offsets.len() == self.places.len() && run_up <= lap;
        if !(is_kept_to || stops_on_it) || self.is_out_and_back(earlier, later) {
            return None;
        }
        let line = if is_from_spawn {
            run_up.max(self.run.lead())
        } else {
            run_up + self.metres_to_join(&offsets)
        };
        let crossings = self.crossings(line, lap / 2.0);
        let run_out = self.run.way.length() - *crossings.get(1..)?.last()?;
        Some(Laps { crossings, is_certain: is_kept_to && run_out > manner.length })
    }

    /// The first place, a lap or more before, that this one is level with on the same road.
    fn first_visit(&self, later: usize) -> Option<usize> {
        let here = self.places[later];
        let mut index = 0;
        while index < later && here.distance - self.places[index].distance >= self.shortest_lap {
            let there = self.places[index];
            let offset = here.position - there.position;
            let is_level = offset.dot(there.heading).abs() <= self.spacing;
            if is_level && self.runs_with(there, here) {
                return Some(index);
            }
            // The way cannot come nearer by more than a metre for each metre along it.
            let clear = (offset.length() - self.widest_road).max(0.0);
            index += 1 + (clear / self.spacing) as usize;
        }
        None
    }

    fn runs_with(&self, there: Place, here: Place) -> bool {
        there.heading.dot(here.heading) > SAME_WAY && self.is_on_road(there, here.position, 2.0)
    }

    /// Where the road has no known edge, it reaches `rooms` times the racer's room to that side.
    fn is_on_road(&self, there: Place, position: DVec3, rooms: f64) -> bool {
        const STEEPEST_BANK: f64 = 0.3;
        let manner = &self.run.manner;
        let offset = (position - there.position).reject_from_normalized(there.heading);
        if position.distance(there.position) > self.widest_road {
            return false;
        }
        if manner.gait == Gait::Flies {
            return offset.length() < rooms * manner.room_aside();
        }
        let aside = offset.dot(there.heading.cross(DVec3::Y).normalize_or_zero());
        if offset.y.abs() > manner.height + manner.jump + STEEPEST_BANK * aside.abs() {
            return false;
        }
        let edges = self.run.edges_at(there.position, there.heading);
        let edge = if aside < 0.0 { edges.left } else { edges.right };
        if edge.is_finite() && manner.gait == Gait::Drives {
            return aside.abs() < edge + manner.length / 2.0;
        }
        aside.abs() < rooms * manner.room_aside()
    }

    /// How far the later visit is from the earlier at each place, until they part or have been
    /// together for that many metres.
    fn offsets_while_together(&self, mut earlier: usize, later: usize, metres: f64) -> Vec<f64> {
        let mut offsets = Vec::new();
        for here in &self.places[later..] {
            let distance_to = |index: usize| self.places[index].position.distance(here.position);
            while earlier + 1 < later && distance_to(earlier + 1) <= distance_to(earlier) {
                earlier += 1;
            }
            let is_long_enough = offsets.len() as f64 * self.spacing >= metres;
            if is_long_enough || !self.runs_with(self.places[earlier], *here) {
                break;
            }
            offsets.push(distance_to(earlier));
        }
        offsets
    }

    /// A run-up comes in from one side, and the line belongs where it has joined the loop.
    fn metres_to_join(&self, offsets: &[f64]) -> f64 {
        let least = offsets.iter().copied().fold(f64::INFINITY, f64::min);
        let near_enough = least + self.run.manner.length / 2.0;
        let joined = offsets.iter().position(|&offset| offset <= near_enough).unwrap_or(0);
        joined as f64 * self.spacing
    }

    fn is_out_and_back(&self, earlier: usize, later: usize) -> bool {
        if self.is_asked_for {
            return false;
        }
        let lap = &self.places[earlier..=later];
        let mut with_oncoming = 0;
        for count in 0..PLACES_COMPARED {
            let there = lap[lap.len() * count / PLACES_COMPARED];
            let is_oncoming = |other: &Place| {
                let ahead = (other.position - there.position).dot(there.heading);
                other.heading.dot(there.heading) < ONCOMING
                    && ahead.abs() <= self.spacing
                    && self.is_on_road(there, other.position, 1.0)
            };
            with_oncoming += usize::from(lap.iter().any(is_oncoming));
        }
        with_oncoming as f64 >= THIN_SHARE * PLACES_COMPARED as f64
    }

    /// The distances at which the way crosses a line that stands at `line`, beginning with that.
    fn crossings(&self, line: f64, least_apart: f64) -> Vec<f64> {
        let way = &self.run.way;
        let heading =
            self.places[((line / self.spacing) as usize).min(self.places.len() - 1)].heading;
        let gate = Place { position: way.point_at(line), heading, distance: line };
        let mut crossings = vec![line];
        for pair in self.places.windows(2) {
            let before = (pair[0].position - gate.position).dot(heading);
            let after = (pair[1].position - gate.position).dot(heading);
            let is_due = pair[0].distance > crossings[crossings.len() - 1] + least_apart;
            if is_due
                && before < 0.0
                && after >= 0.0
                && self.is_on_road(gate, pair[1].position, 2.0)
            {
                crossings.push(pair[0].distance + self.spacing * before / (before - after));
            }
        }
        crossings
    }

    fn stops_near_spawn(&self) -> bool {
        let spawn = self.places[0];
        let end = self.places[self.places.len() - 1];
        let gap = spawn.position - end.position;
        if end.distance < self.shortest_lap {
            return false;
        }
        if self.is_asked_for {
            return gap.length() < (LONGEST_GAP_IF_ASKED * end.distance).max(self.widest_road);
        }
        let manner = &self.run.manner;
        let short_by = gap.dot(spawn.heading);
        let longest_gap = (LONGEST_GAP * end.distance).max(manner.room_aside());
        !manner.is_side_view()
            && (-self.run.lead() - manner.length..longest_gap).contains(&short_by)
            && spawn.heading.dot(end.heading) > ENDS_ALIKE
            && self.is_on_road(spawn, end.position + spawn.heading * short_by, 2.0)
            && !self.is_out_and_back(0, self.places.len() - 1)
    }
}
