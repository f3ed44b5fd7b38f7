//! Gates, and the swept tests that say when a step crossed one.

mod plan;
mod room;
mod volume;

use glam::{DMat3, DQuat, DVec3};

pub use self::plan::{GatePlan, Shape};
use self::volume::ball_span;
pub use self::volume::{Form, MAX_SOLID_POINTS, MAX_SOLIDS, Solid, Volume, hull_triangles};
use crate::Displacement;

/// Where a step met a gate's plane.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// How far through the step, from 0 to 1.
    pub fraction: f64,
    /// Whether the step went the way the gate faces.
    pub forwards: bool,
    /// Metres from the edge of the opening: negative inside it.
    pub outside_by: f64,
}

impl Crossing {
    /// Whether the step went through the opening. The edge itself is outside.
    pub fn is_inside(&self) -> bool {
        self.outside_by < 0.0
    }
}

/// A gate of a course, with its directions worked out.
#[derive(Clone, Debug, PartialEq)]
pub struct Gate {
    plan: GatePlan,
    forward: DVec3,
    right: DVec3,
    up: DVec3,
    /// How a motion has turned it from the way it rests. Its volume turns with it.
    turn: DQuat,
    alternatives: Vec<Gate>,
    has_unsure_facing: bool,
}

impl Gate {
    /// Past this many metres outside even a large gate, the racer is somewhere else on the track.
    const WIDEST_MISS: f64 = 10.0;

    /// `forward` is a unit vector.
    pub(crate) fn new(plan: GatePlan, forward: DVec3, alternatives: Vec<Gate>) -> Self {
        let is_line = matches!(plan.shape, Shape::Line { .. });
        let wanted_up = plan.up.filter(|_| !is_line).and_then(DVec3::try_normalize);
        let right = [wanted_up.unwrap_or(DVec3::Y), DVec3::Y]
            .into_iter()
            .map(|up| forward.cross(up))
            .find(|right| right.length() > 1e-6)
            .unwrap_or_else(|| forward.cross(DVec3::Z))
            .normalize();
        Self {
            plan,
            forward,
            right,
            up: right.cross(forward),
            turn: DQuat::IDENTITY,
            alternatives,
            has_unsure_facing: false,
        }
    }

    pub(crate) fn with_unsure_facing(self, has_unsure_facing: bool) -> Self {
        Self { has_unsure_facing, ..self }
    }

    /// Whether the gate has no facing of its own, and its neighbours on a circuit cannot show one
    /// because they lie in the same direction. Such a gate counts from any side.
    pub fn has_unsure_facing(&self) -> bool {
        self.has_unsure_facing
    }

    /// The gate as it stands at that race time, as a fixed gate without alternatives.
    /// One that the game moves is taken to be at rest.
    #[must_use]
    pub fn at_time(&self, seconds: f64) -> Self {
        match &self.plan.motion {
            Some(motion) => self.displaced(motion.at(seconds)),
            None => self.displaced(Displacement::NONE),
        }
    }

    pub(crate) fn displaced(&self, by: Displacement) -> Self {
        let mut plan = GatePlan::new(self.plan.centre + by.shift, self.plan.shape);
        plan.label = self.plan.label.clone();
        plan.is_scripted = self.plan.is_scripted;
        plan.volume = self.plan.volume.clone();
        Self {
            plan,
            forward: by.turn * self.forward,
            right: by.turn * self.right,
            up: by.turn * self.up,
            turn: by.turn * self.turn,
            alternatives: Vec::new(),
            has_unsure_facing: self.has_unsure_facing,
        }
    }

    /// This gate, then its alternatives.
    pub fn ways(&self) -> impl Iterator<Item = &Gate> {
        std::iter::once(self).chain(&self.alternatives)
    }

    /// The gate as it was authored.
    pub fn plan(&self) -> &GatePlan {
        &self.plan
    }

    /// The middle of the opening.
    pub fn centre(&self) -> DVec3 {
        self.plan.centre
    }

    /// The opening.
    pub fn shape(&self) -> Shape {
        self.plan.shape
    }

    /// Whether only the game can pass it. No movement passes or misses such a gate.
    pub fn is_scripted(&self) -> bool {
        self.plan.is_scripted
    }

    /// The space that it fills, if it is a volume.
    pub fn volume(&self) -> Option<&Volume> {
        self.plan.volume.as_ref()
    }

    /// The ends of the lines that show its volume, in the course's space. Other gates have none.
    pub fn volume_lines(&self) -> Vec<[DVec3; 2]> {
        let lines = self.volume().map(Volume::lines).unwrap_or_default();
        lines.into_iter().map(|line| line.map(|end| self.out_of_volume(end))).collect()
    }

    /// The [nearest](Volume::nearest) point of its volume, if it has one.
    pub fn nearest_in_volume(&self, point: DVec3) -> Option<DVec3> {
        let own = self.in_volume(point);
        let nearest = self.volume()?.nearest(own);
        Some(if nearest == own { point } else { self.out_of_volume(nearest) })
    }

    fn in_volume(&self, point: DVec3) -> DVec3 {
        self.turn.inverse() * (point - self.plan.centre)
    }

    fn out_of_volume(&self, point: DVec3) -> DVec3 {
        self.plan.centre + self.turn * point
    }

    /// The unit direction in which to cross.
    pub fn forward(&self) -> DVec3 {
        self.forward
    }

    /// The unit direction to the right of a racer who crosses.
    pub fn right(&self) -> DVec3 {
        self.right
    }

    /// The unit direction to the top of the gate.
    pub fn up(&self) -> DVec3 {
        self.up
    }

    /// Turns -Z to [`forward`](Self::forward) and +Y to [`up`](Self::up).
    pub fn rotation(&self) -> DQuat {
        DQuat::from_mat3(&DMat3::from_cols(self.right, self.up, -self.forward))
    }

    /// Metres past the gate's plane: negative before it.
    #[inline]
    pub fn distance_past(&self, point: DVec3) -> f64 {
        (point - self.plan.centre).dot(self.forward)
    }

    /// Metres from the point to the opening. It is zero or less inside a sphere or a volume.
    pub fn distance_to(&self, point: DVec3) -> f64 {
        if let Some(nearest) = self.nearest_in_volume(point) {
            return nearest.distance(point);
        }
        let offset = point - self.plan.centre;
        match self.plan.shape {
            Shape::Sphere { radius } => offset.length() - radius,
            _ => self.distance_past(point).hypot(self.outside_by(offset).max(0.0)),
        }
    }

    /// How far outside the opening a forward crossing still counts as a miss.
    pub fn miss_margin(&self) -> f64 {
        self.plan.shape.half_of_narrowest().min(Self::WIDEST_MISS)
    }

    /// Where the step meets the gate's plane, either way.
    ///
    /// The plane itself belongs to the far side, so of two steps that meet on it exactly one crosses.
    /// A scripted gate has no plane.
    #[inline]
    pub fn crossing(&self, from: DVec3, to: DVec3) -> Option<Crossing> {
        let (before, after) = (self.distance_past(from), self.distance_past(to));
        if (before < 0.0) == (after < 0.0) || self.is_scripted() {
            return None;
        }
        let fraction = before / (before - after);
        let offset = (from - self.plan.centre) + (to - from) * fraction;
        Some(Crossing { fraction, forwards: before < 0.0, outside_by: self.outside_by(offset) })
    }

    /// When the step passes the gate, as a fraction of the step from 0 to 1.
    pub fn pass(&self, from: DVec3, to: DVec3) -> Option<f64> {
        self.window(from, to).map(|(opens, _)| opens)
    }

    /// The part of the step during which the gate counts: an instant, except inside a sphere.
    #[inline]
    pub(crate) fn window(&self, from: DVec3, to: DVec3) -> Option<(f64, f64)> {
        self.window_after(from, to, 0.0)
    }

    /// As [`window`](Self::window). A step can go into a volume more than once, and then this is the
    /// first time that is not over by the fraction `after`.
    #[inline]
    pub(crate) fn window_after(&self, from: DVec3, to: DVec3, after: f64) -> Option<(f64, f64)> {
        if self.is_scripted() {
            return None;
        }
        self.window_of_shape(from, to, after)
    }

    /// Whether the step would pass the gate if it were not scripted.
    pub fn is_reached_by(&self, from: DVec3, to: DVec3) -> bool {
        self.window_of_shape(from, to, 0.0).is_some()
    }

    #[inline]
    fn window_of_shape(&self, from: DVec3, to: DVec3, after: f64) -> Option<(f64, f64)> {
        if let Some(volume) = self.volume() {
            return volume.window(self.in_volume(from), self.in_volume(to), after);
        }
        if let Shape::Sphere { radius } = self.plan.shape {
            return ball_span(from - self.plan.centre, to - from, radius);
        }
        let crossing = self.crossing(from, to)?;
        (crossing.forwards && crossing.is_inside())
            .then_some((crossing.fraction, crossing.fraction))
    }

    /// When the step goes through the gate, or through the gate turned by quarters about its upright.
    pub(crate) fn pass_from_any_side(&self, from: DVec3, to: DVec3) -> Option<f64> {
        // The cosine of 60 degrees. A step that only grazes a side is making for another.
        const HEAD_ON: f64 = 0.5;
        let direction = (to - from).try_normalize()?;
        let mut side = self.displaced(Displacement::NONE);
        for _ in 0..4 {
            if direction.dot(side.forward) > HEAD_ON
                && let Some(fraction) = side.pass(from, to)
            {
                return Some(fraction);
            }
            let forward = side.forward;
            side.forward = side.right;
            side.right = -forward;
        }
        None
    }

    /// Whether the step crosses the gate's plane anywhere, or comes near the opening.
    pub(crate) fn is_met_by(&self, from: DVec3, to: DVec3) -> bool {
        self.crossing(from, to).is_some() || self.room(from) <= from.distance(to)
    }

    /// Whether it counts from any side, as a volume and a scripted gate do too.
    pub(crate) fn is_sphere(&self) -> bool {
        matches!(self.plan.shape, Shape::Sphere { .. })
    }

    /// Whether the step sets off forwards from within the opening, or up to `slack` metres past it.
    pub(crate) fn is_left_by(&self, from: DVec3, to: DVec3, slack: f64) -> bool {
        let is_on_it = (0.0..=slack).contains(&self.distance_past(from));
        let sets_off = is_on_it && self.distance_past(to) > slack;
        sets_off && self.outside_by(from - self.plan.centre) < 0.0
    }

    /// Whether the point is inside a sphere or a volume. Other gates have no inside.
    pub(crate) fn holds(&self, point: DVec3) -> bool {
        if self.is_scripted() {
            return false;
        }
        if let Some(volume) = self.volume() {
            return volume.holds(self.in_volume(point));
        }
        matches!(self.plan.shape, Shape::Sphere { radius }
            if (point - self.plan.centre).length_squared() <= radius * radius)
    }

    /// Whether the two are one gate standing twice in the order, to the millimetre.
    pub fn coincides_with(&self, other: &Self) -> bool {
        self.plan.shape.name() == other.plan.shape.name()
            && self.plan.motion == other.plan.motion
            && self.is_scripted() == other.is_scripted()
            && self.volume() == other.volume()
            && self.plan.centre.distance(other.plan.centre) < 1e-3
            && (self.is_sphere() || self.forward.dot(other.forward) > 0.999)
    }

    /// For a point in the gate's plane, given as an offset from the centre.
    pub(crate) fn outside_by(&self, offset: DVec3) -> f64 {
        let (across, above) = (offset.dot(self.right).abs(), offset.dot(self.up).abs());
        match self.plan.shape {
            Shape::Ring { radius } | Shape::Sphere { radius } => {
                (across * across + above * above).sqrt() - radius
            }
            Shape::Rectangle { width, height } => (across - width / 2.0).max(above - height / 2.0),
            Shape::Line { width } => across - width / 2.0,
        }
    }
}
