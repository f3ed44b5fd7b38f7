//! Narrows many due gates to the few near the racer, so that a step does not test them all.

use glam::DVec3;

use super::stage::{Scene, ways_of};

/// With no more gates than this, testing them all is as quick.
const FEW: usize = 24;
/// Each ball holds one in this many of the gates of the ball around it.
const NARROWING: usize = 8;
/// Covers rounding, and the millimetre by which a racer may stand past a line.
const MARGIN: f64 = 0.01;

/// Inside this ball, no due gate but these can be met or has its centre.
#[derive(Clone, Debug)]
struct Ball {
    centre: DVec3,
    radius: f64,
    /// In rising order, as the due gates are, so that a tie between two is settled alike.
    gates: Vec<usize>,
}

impl Ball {
    fn room_at(&self, point: DVec3) -> f64 {
        self.radius - self.centre.distance(point)
    }

    fn holds_step(&self, scene: Scene<'_>) -> bool {
        self.room_at(scene.sweep.from) > 0.0 && self.room_at(scene.sweep.to) > 0.0
    }
}

/// Balls within balls. A racer who leaves one gets a new one from the gates of the one around it.
#[derive(Clone, Debug, Default)]
pub(super) struct Nearby {
    balls: Vec<Ball>,
}

impl Nearby {
    /// Makes the innermost ball hold the step, with as few gates as it can.
    pub fn follow(&mut self, scene: Scene<'_>, due: &[usize]) {
        let holding = self.balls.iter().take_while(|ball| ball.holds_step(scene)).count();
        self.balls.truncate(holding);
        loop {
            let gates = self.balls.last().map_or(due, |ball| &ball.gates);
            if gates.len() <= FEW {
                return;
            }
            let mut ball = ball_of_nearest(scene, gates);
            if let Some(outer) = self.balls.last() {
                ball.radius = ball.radius.min(outer.room_at(ball.centre));
            }
            if !ball.holds_step(scene) {
                return;
            }
            self.balls.push(ball);
        }
    }

    /// The due gates that the step may meet, and how far from its end all the others are.
    pub fn around<'a>(&'a self, scene: Scene<'_>, due: &'a [usize]) -> (&'a [usize], f64) {
        match self.balls.iter().rfind(|ball| ball.holds_step(scene)) {
            Some(ball) => (&ball.gates, ball.room_at(scene.sweep.to)),
            None => (due, f64::INFINITY),
        }
    }

    /// The due gate whose centre is nearest to `point`. `distance` measures from there to a gate's centre.
    pub fn nearest(
        &self,
        due: &[usize],
        point: DVec3,
        distance: impl Fn(usize) -> f64,
    ) -> Option<usize> {
        let nearest_of = |gates: &[usize]| {
            gates.iter().copied().min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
        };
        for ball in self.balls.iter().rev() {
            if let Some(gate) = nearest_of(&ball.gates)
                && distance(gate) < ball.room_at(point)
            {
                return Some(gate);
            }
        }
        nearest_of(due)
    }

    pub fn remove(&mut self, index: usize) {
        for ball in &mut self.balls {
            if let Ok(place) = ball.gates.binary_search(&index) {
                ball.gates.remove(place);
            }
        }
    }

    pub fn clear(&mut self) {
        self.balls.clear();
    }
}

fn ball_of_nearest(scene: Scene<'_>, gates: &[usize]) -> Ball {
    let centre = scene.sweep.to;
    let mut rooms = Vec::with_capacity(gates.len());
    for &index in gates {
        rooms.push((room_to(scene, index), index));
    }
    let kept = (gates.len() / NARROWING).max(FEW / 2);
    let (nearest, first_left_out, _) =
        rooms.select_nth_unstable_by(kept, |a, b| a.0.total_cmp(&b.0));
    let mut gates: Vec<usize> = nearest.iter().map(|&(_, index)| index).collect();
    gates.sort_unstable();
    let rounding = centre.abs().max_element() * 1e-12;
    Ball { centre, radius: first_left_out.0 - MARGIN - rounding, gates }
}

/// A gate that moves is always near.
fn room_to(scene: Scene<'_>, index: usize) -> f64 {
    let mut room = scene.course.gates()[index].centre().distance(scene.sweep.to);
    for (way, gate) in ways_of(scene.course, index) {
        if gate.plan().motion.is_some() {
            return 0.0;
        }
        room = room.min(scene.stage.room(way, gate, scene.sweep.to));
    }
    room
}
