//! Gate shapes, and the swept tests that say when a step crossed one.

mod room;

use glam::{DMat3, DQuat, DVec3};

use crate::{Displacement, Motion, RaceTime};

/// The opening of a gate. Sizes are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A hoop, crossed forwards less than `radius` from its centre.
    Ring {
        /// From the centre to the hoop.
        radius: f64,
    },
    /// A frame, crossed forwards inside its edges.
    Rectangle {
        /// From side to side.
        width: f64,
        /// From bottom to top.
        height: f64,
    },
    /// A line seen from above, crossed forwards at any height.
    Line {
        /// From end to end.
        width: f64,
    },
    /// Passed on first coming within `radius` of the centre, from any side.
    Sphere {
        /// How near is near enough.
        radius: f64,
    },
}

impl Shape {
    /// `ring`, `rectangle`, `line` or `sphere`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ring { .. } => "ring",
            Self::Rectangle { .. } => "rectangle",
            Self::Line { .. } => "line",
            Self::Sphere { .. } => "sphere",
        }
    }

    /// The full width of the opening.
    pub fn width(self) -> f64 {
        match self {
            Self::Ring { radius } | Self::Sphere { radius } => 2.0 * radius,
            Self::Rectangle { width, .. } | Self::Line { width } => width,
        }
    }

    /// The full height of the opening; a line has no limit.
    pub fn height(self) -> Option<f64> {
        match self {
            Self::Ring { .. } | Self::Sphere { .. } => Some(self.width()),
            Self::Rectangle { height, .. } => Some(height),
            Self::Line { .. } => None,
        }
    }

    fn half_of_narrowest(self) -> f64 {
        self.width().min(self.height().unwrap_or(f64::INFINITY)) / 2.0
    }
}

/// A gate as its author placed it. A [`Course`](crate::Course) turns it into a [`Gate`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GatePlan {
    /// The middle of the opening.
    pub centre: DVec3,
    /// The opening.
    pub shape: Shape,
    /// The way to cross it. Without one it faces along the course.
    pub facing: Option<DVec3>,
    /// The way the top of a rectangle points. Without one it stands upright.
    pub up: Option<DVec3>,
    /// A name to show, such as `START`. It has no effect on timing.
    pub label: String,
    /// Passing the gate, or one of its alternatives, adds this to the time limit.
    pub extension: Option<RaceTime>,
    /// Other gates, any of which counts in place of this one. They have no alternatives themselves.
    pub alternatives: Vec<GatePlan>,
    /// How it moves. Its centre and facing are then those that it has at rest.
    pub motion: Option<Motion>,
    /// No movement passes it; only the game can say that it is passed. Its shape is a sphere,
    /// which gives it a place for markers and the route.
    pub is_scripted: bool,
}

impl GatePlan {
    /// A gate of any shape that faces along the course.
    pub fn new(centre: DVec3, shape: Shape) -> Self {
        Self {
            centre,
            shape,
            facing: None,
            up: None,
            label: String::new(),
            extension: None,
            alternatives: Vec::new(),
            motion: None,
            is_scripted: false,
        }
    }

    /// A ring that faces along the course.
    pub fn ring(centre: DVec3, radius: f64) -> Self {
        Self::new(centre, Shape::Ring { radius })
    }

    /// A gate that only the game can pass, such as a pickup or a boss. It is shown within `radius`.
    pub fn scripted(centre: DVec3, radius: f64) -> Self {
        Self { is_scripted: true, ..Self::new(centre, Shape::Sphere { radius }) }
    }

    /// The same gate, to be crossed along `direction`.
    #[must_use]
    pub fn facing(self, direction: DVec3) -> Self {
        Self { facing: Some(direction), ..self }
    }

    /// The same gate, in motion.
    #[must_use]
    pub fn moving(self, motion: Motion) -> Self {
        Self { motion: Some(motion), ..self }
    }
}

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
        Self {
            plan,
            forward: by.turn * self.forward,
            right: by.turn * self.right,
            up: by.turn * self.up,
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

    /// Metres from the point to the opening. It is zero or less inside a sphere.
    pub fn distance_to(&self, point: DVec3) -> f64 {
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
        if self.is_scripted() {
            return None;
        }
        if let Shape::Sphere { radius } = self.plan.shape {
            return sphere_window(from - self.plan.centre, to - from, radius);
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

    pub(crate) fn is_sphere(&self) -> bool {
        matches!(self.plan.shape, Shape::Sphere { .. })
    }

    /// Whether the step sets off forwards from within the opening, or up to `slack` metres past it.
    pub(crate) fn is_left_by(&self, from: DVec3, to: DVec3, slack: f64) -> bool {
        let is_on_it = (0.0..=slack).contains(&self.distance_past(from));
        let sets_off = is_on_it && self.distance_past(to) > slack;
        sets_off && self.outside_by(from - self.plan.centre) < 0.0
    }

    /// Whether the point is inside a sphere. Other gates have no inside.
    pub(crate) fn holds(&self, point: DVec3) -> bool {
        if self.is_scripted() {
            return false;
        }
        matches!(self.plan.shape, Shape::Sphere { radius }
            if (point - self.plan.centre).length_squared() <= radius * radius)
    }

    /// Whether the two are one gate standing twice in the order, to the millimetre.
    pub fn coincides_with(&self, other: &Self) -> bool {
        self.plan.shape.name() == other.plan.shape.name()
            && self.plan.motion == other.plan.motion
            && self.is_scripted() == other.is_scripted()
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

/// The part of the step `start + t * travel` that lies within `radius` of the origin.
#[inline]
fn sphere_window(start: DVec3, travel: DVec3, radius: f64) -> Option<(f64, f64)> {
    let excess = start.length_squared() - radius * radius;
    let (length_squared, closing) = (travel.length_squared(), -start.dot(travel));
    if length_squared == 0.0 {
        return (excess <= 0.0).then_some((0.0, 1.0));
    }
    let discriminant = closing * closing - length_squared * excess;
    if discriminant < 0.0 || (excess > 0.0 && closing <= 0.0) {
        return None;
    }
    let far_root = closing + discriminant.sqrt();
    // This form of the near root keeps its precision when the step is tiny.
    let enters = if excess <= 0.0 { 0.0 } else { excess / far_root };
    (enters <= 1.0).then(|| (enters, (far_root / length_squared).clamp(enters, 1.0)))
}
