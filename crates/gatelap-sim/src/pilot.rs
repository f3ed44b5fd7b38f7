//! Pilots: they see the mover and the course, and make the same controls as a player.

use gatelap::{Course, Gate, Phase, Shape};
use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::{Controls, Mover, MoverKind, TICK_RATE};

/// What the screen tells a player about the attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Where it has got to.
    pub phase: Phase,
    /// The gate to make for, counted from 0 on each lap.
    pub due: usize,
}

impl Progress {
    /// The attempt is in that phase, with that gate due.
    pub fn new(phase: Phase, due: usize) -> Self {
        Self { phase, due }
    }
}

/// Anything that can take the controls.
pub trait Pilot {
    /// The controls for the next tick.
    fn controls(&mut self, mover: &Mover, progress: Progress) -> Controls;
}

/// How to take one gate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// Where to aim, right and up from the centre: 1 is the edge of the opening.
    pub aim: DVec2,
    /// Start to turn toward the next gate this many metres early.
    pub lead: f64,
}

impl Mark {
    /// A mark with that aim and that lead.
    pub fn new(aim: DVec2, lead: f64) -> Self {
        Self { aim, lead }
    }
}

/// Heads for a mark at each gate, turns back for one that it has missed, and backs away when stuck.
#[derive(Clone, Debug)]
pub struct Autopilot {
    course: Course,
    /// The point to aim at, and the lead, for each gate.
    marks: Vec<(DVec3, f64)>,
    /// The gate that it is going back behind.
    returning: Option<usize>,
    stalled: u32,
}

impl Autopilot {
    /// Heads straight for the centre of each gate.
    pub fn plain(course: &Course) -> Self {
        Self::on_line(course, &[])
    }

    /// Follows `line`, which has a mark for each gate. Gates past its end are taken plainly.
    pub fn on_line(course: &Course, line: &[Mark]) -> Self {
        let mark = |(index, gate): (usize, &Gate)| {
            let Mark { aim, lead } = line.get(index).copied().unwrap_or_default();
            let half = DVec2::new(gate.shape().width(), gate.shape().height().unwrap_or(0.0)) / 2.0;
            (gate.centre() + gate.right() * aim.x * half.x + gate.up() * aim.y * half.y, lead)
        };
        let marks = course.gates().iter().enumerate().map(mark).collect();
        Self { course: course.clone(), marks, returning: None, stalled: 0 }
    }

    /// The way that it wants to go from `position`.
    #[inline]
    pub(crate) fn way(&mut self, kind: MoverKind, position: DVec3, due: usize) -> DVec3 {
        let (gate, (mark, lead)) = (&self.course.gates()[due], self.marks[due]);
        let (past, room) = (gate.distance_past(position), kind.turn_radius().max(2.0));
        let has_gone_by = match gate.shape() {
            Shape::Sphere { .. } => false,
            _ => past > 0.0 && !self.course.rules().any_order,
        };
        if has_gone_by || (self.returning == Some(due) && past > -1.5 * room) {
            // The second try is a careful one.
            (self.returning, self.marks[due]) = (Some(due), (gate.centre(), 0.0));
            return gate.centre() - gate.forward() * 3.0 * room - position;
        }
        self.returning = None;
        let way = mark - position;
        if way.length_squared() >= lead * lead {
            return way;
        }
        let (distance, onward) = (way.length(), self.marks[(due + 1) % self.marks.len()].0 - mark);
        way + onward.normalize_or_zero() * 0.5 * (lead - distance)
    }

    /// Replaces `controls` for a moment after the mover has stood still against something.
    #[inline]
    pub(crate) fn unstick(&mut self, mover: &Mover, controls: Controls) -> Controls {
        const PATIENCE: u32 = 2 * TICK_RATE;
        const ESCAPE: u32 = 2 * TICK_RATE;
        self.stalled = match self.stalled {
            stalled if stalled >= PATIENCE => (stalled + 1) % (PATIENCE + ESCAPE),
            stalled if mover.is_stalled() && controls.stick != [0, 0] => stalled + 1,
            _ => 0,
        };
        if self.stalled < PATIENCE {
            return controls;
        }
        let back = if mover.kind() == MoverKind::Rower { -1.0 } else { -0.3 };
        Controls::new(DVec2::new(0.7, back), controls.aim()).with(Controls::JUMP, true)
    }
}

impl Pilot for Autopilot {
    #[inline]
    fn controls(&mut self, mover: &Mover, progress: Progress) -> Controls {
        let way = self.way(mover.kind(), mover.position(), progress.due);
        if progress.phase == Phase::Countdown {
            return Controls::new(DVec2::ZERO, way.normalize_or(mover.heading()));
        }
        let controls = head(mover, way).with(Controls::DRINK, mover.has_flask());
        self.unstick(mover, controls)
    }
}

/// The controls that send a mover along `way` at full effort.
#[inline]
pub fn head(mover: &Mover, way: DVec3) -> Controls {
    match mover.kind() {
        MoverKind::Rower => Controls::new(oars(mover, way.xz()), mover.heading()),
        kind => Controls::new(throttle(mover, way), way.normalize_or(mover.heading()))
            .with(Controls::JUMP, kind == MoverKind::Flyer && mover.is_grounded()),
    }
}

/// Full, unless the end of `way` lies inside the tightest turn at full speed.
#[inline]
pub(crate) fn throttle(mover: &Mover, way: DVec3) -> DVec2 {
    let reach = 3.0 * mover.kind().turn_radius();
    let is_fast = || mover.velocity().length() > 0.45 * mover.kind().cruise();
    let is_tight = way.length_squared() < reach * reach && is_fast() && {
        let along = way.dot(mover.heading());
        along < 0.0
            || (way - mover.heading() * along).length() * reach > 1.5 * way.length_squared() + reach
    };
    DVec2::Y * if is_tight { 0.4 } else { 1.0 }
}

#[inline]
pub(crate) fn oars(boat: &Mover, way: DVec2) -> DVec2 {
    let (ahead, way) = (boat.heading().xz(), way.normalize_or_zero());
    let (along, aside) = (ahead.dot(way), ahead.perp_dot(way));
    let rudder = if along > 0.0 { 4.0 * aside - 0.9 * boat.turn() } else { aside.signum() };
    DVec2::new(rudder, (0.45 + 1.2 * along).clamp(0.0, 1.0))
}
