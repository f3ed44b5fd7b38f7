//! Watches the gates that are due, and decides whether a step passed one.

use glam::DVec3;

use super::Edition;
use super::nearby::Nearby;
use super::stage::{Piece, Scene, Way, ways_of};
use crate::{Course, Gate};

/// Gates are placed to the millimetre, so a racer put on one may stand this far past it.
const ON_THE_LINE: f64 = 0.001;

/// A gate that a step passed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub fraction: f64,
    pub way: Way,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Marshal {
    edition: Edition,
    /// Gates passed so far, over all laps.
    passed: usize,
    /// The gates that count now: one, unless they may be taken in any order.
    due: Vec<usize>,
    nearby: Nearby,
    /// The due gates may be taken in any order, and so from either side.
    free: bool,
    /// The due gate is the one just passed, standing again in the order.
    repeated: bool,
    /// The racer is inside a due sphere without having travelled into it.
    must_leave: bool,
    /// Forward crossings owed for getting behind a repeated gate without going round.
    owed: u32,
    /// Nothing has been passed or skipped yet, so setting off from the gate's own plane counts.
    fresh: bool,
    /// The next jump puts the racer back at the last gate.
    is_respawning: bool,
    /// How the racer first went through a line of unsure facing. Each lap has to end the same way.
    line_direction: Option<DVec3>,
}

impl Marshal {
    pub fn new(course: &Course, edition: Edition) -> Self {
        let mut marshal = Self { edition, fresh: true, ..Self::default() };
        marshal.open_next(course);
        marshal
    }

    pub fn edition(&self) -> Edition {
        self.edition
    }

    pub fn due(&self) -> &[usize] {
        &self.due
    }

    /// The due gate that is nearest to `point`, by the `distance` from there to its centre.
    pub fn nearest_due(&self, point: DVec3, distance: impl Fn(usize) -> f64) -> Option<usize> {
        self.nearby.nearest(&self.due, point, distance)
    }

    pub fn passed(&self) -> usize {
        self.passed
    }

    pub fn is_free(&self) -> bool {
        self.free
    }

    pub fn is_repeated(&self) -> bool {
        self.repeated
    }

    fn open_next(&mut self, course: &Course) {
        if self.due.is_empty() {
            self.nearby.clear();
            let next = self.passed % course.gates().len();
            let free = course.free_gates();
            self.free = free.contains(&next);
            self.due.extend(if self.free { free } else { next..next + 1 });
        }
    }

    /// The due openings that the step may meet.
    fn openings<'a>(&'a self, scene: Scene<'a>) -> impl Iterator<Item = (Way, &'a Gate)> {
        let (gates, _) = self.nearby.around(scene, &self.due);
        gates.iter().flat_map(move |&index| ways_of(scene.course, index))
    }

    /// Whether the racer is inside a due sphere at that fraction of the step.
    pub fn is_held(&self, scene: Scene<'_>, fraction: f64) -> bool {
        self.openings(scene).any(|(way, gate)| {
            gate.is_sphere() && gate.holds(scene.racer_seen_by(way, gate, fraction))
        })
    }

    /// How far the racer can move from the end of the step, in any direction, and pass no due gate.
    pub fn room(&self, scene: Scene<'_>) -> f64 {
        if self.must_leave {
            return 0.0;
        }
        let (_, room_to_others) = self.nearby.around(scene, &self.due);
        let mut room = room_to_others.min(1e9);
        for (way, gate) in self.openings(scene) {
            room = room.min(scene.stage.room(way, gate, scene.sweep.to));
        }
        room
    }

    /// The first due gate that the step passes, no earlier than the fraction `after`.
    pub fn pass(&mut self, scene: Scene<'_>, after: f64) -> Option<Hit> {
        self.nearby.follow(scene, &self.due);
        let mut first: Option<Hit> = None;
        let mut owed = self.owed;
        for (way, gate) in self.openings(scene) {
            for piece in scene.pieces(way, gate) {
                let Some(mut window) = self.window(way, gate, &piece, &mut owed) else { continue };
                // A step can leave a volume before it counts, and come into it again.
                let counts_from = piece.in_piece(after.max(scene.sweep.low_enough.0));
                if window.1 < counts_from && gate.volume().is_some() {
                    window = gate.window_after(piece.from, piece.to, counts_from).unwrap_or(window);
                }
                let Some(fraction) = scene.sweep.first_in(piece.window_in_step(window), after)
                else {
                    continue;
                };
                if first.is_none_or(|first| fraction < first.fraction) {
                    first = Some(Hit { fraction, way });
                }
                break;
            }
        }
        self.owed = owed;
        self.must_leave = self.must_leave && self.is_held(scene, 1.0);
        first
    }

    /// The part of the piece during which a due gate counts.
    fn window(&self, way: Way, gate: &Gate, piece: &Piece, owed: &mut u32) -> Option<(f64, f64)> {
        if self.must_leave && gate.holds(piece.from) {
            return None;
        }
        if let Some(window) = self.entry(way, gate, piece) {
            if *owed == 0 {
                return Some(window);
            }
            *owed -= 1;
            return None;
        }
        if gate.is_sphere() {
            return None;
        }
        let slack = if self.edition == Edition::First { 0.0 } else { ON_THE_LINE };
        if self.fresh && gate.is_left_by(piece.from, piece.to, slack) {
            return Some((0.0, 0.0));
        }
        let crossing = gate.crossing(piece.from, piece.to)?;
        if crossing.forwards || !crossing.is_inside() {
            return None;
        }
        *owed += u32::from(self.repeated);
        self.free.then_some((crossing.fraction, crossing.fraction))
    }

    /// The part of the piece that goes through the gate in a direction that counts, due or not.
    pub fn entry(&self, way: Way, gate: &Gate, piece: &Piece) -> Option<(f64, f64)> {
        if !self.counts_from_any_side(gate) {
            return gate.window(piece.from, piece.to);
        }
        let travel = piece.to - piece.from;
        if way.index == 0 && self.line_direction.is_some_and(|line| line.dot(travel) <= 0.0) {
            return None;
        }
        let fraction = gate.pass_from_any_side(piece.from, piece.to)?;
        Some((fraction, fraction))
    }

    pub fn counts_from_any_side(&self, gate: &Gate) -> bool {
        gate.has_unsure_facing() && self.edition == Edition::Current
    }

    /// Notes the direction in which the racer has passed the first gate.
    pub fn note_line_direction(&mut self, direction: DVec3) {
        if self.line_direction.is_none() && direction != DVec3::ZERO {
            self.line_direction = Some(direction);
        }
    }

    /// Carries the direction of the line over to the attempt that follows.
    pub fn keep_line_of(&mut self, earlier: &Self) {
        self.line_direction = earlier.line_direction;
    }

    /// Moves on from gate `index`. Returns whether the rest of the same step may pass the next too.
    pub fn advance(&mut self, scene: Scene<'_>, index: usize) -> bool {
        let gates = scene.course.gates();
        self.passed += 1;
        if let Ok(place) = self.due.binary_search(&index) {
            self.due.remove(place);
        }
        self.nearby.remove(index);
        self.open_next(scene.course);
        self.repeated = gates[self.due[0]].coincides_with(&gates[index]);
        self.must_leave = self.repeated && self.is_held(scene, 1.0);
        self.owed = 0;
        self.fresh = false;
        !self.repeated
    }

    /// The racer got from one end of the step to the other without travelling.
    pub fn jump(&mut self, scene: Scene<'_>) {
        let has_moved = scene.sweep.from != scene.sweep.to;
        let is_respawn = has_moved && std::mem::take(&mut self.is_respawning);
        self.must_leave = self.is_held(scene, 1.0)
            && (self.must_leave || is_respawn || !self.is_held(scene, 0.0));
        self.fresh &= !has_moved;

        let way = Way { index: self.due[0], via: 0 };
        let gate = &scene.course.gates()[way.index];
        if !self.repeated || gate.is_sphere() {
            return;
        }
        let reach = gate.shape().width().max(scene.course.rules().max_step.min(100.0));
        let is_just_behind = |fraction: f64| {
            let point = scene.racer_seen_by(way, gate, fraction);
            gate.distance_past(point) < 0.0 && point.distance(gate.centre()) < reach
        };
        if is_respawn {
            self.owed = u32::from(is_just_behind(1.0));
        } else if is_just_behind(1.0) && !is_just_behind(0.0) {
            self.owed = 1;
        }
    }

    pub fn expect_respawn(&mut self) {
        self.is_respawning = true;
    }

    /// A racer who is armed inside the first sphere has to leave it and come back.
    pub fn wait_outside(&mut self, is_inside: bool) {
        self.must_leave = is_inside;
    }

    /// Forgets how the racer got here, for a replay that holds only the steps across gates.
    pub fn forget_approach(&mut self) {
        self.must_leave = false;
        self.owed = 0;
    }
}
