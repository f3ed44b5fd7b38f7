//! Gates that are a piece of space, such as a game's trigger area, and count from any side.

mod form;
mod hull;
mod lines;
mod polygon;
mod solid;
mod span;

use std::sync::Arc;

use glam::DVec3;

pub use self::form::Form;
pub use self::hull::hull_triangles;
use self::solid::Body;
pub use self::solid::Solid;
pub(super) use self::span::ball_span;
use crate::CourseError;
use crate::course::require;

/// The most solids in one volume.
pub const MAX_SOLIDS: usize = 1024;
/// The most points in one hull or polygon.
pub const MAX_SOLID_POINTS: usize = 512;

/// The space that some solids fill, surface included. Clones share the same data.
///
/// Its points are offsets from its gate's centre, in the course's axes.
///
/// ```
/// use gatelap::{Course, DVec3, Form, GatePlan, Solid, Volume};
///
/// let wall = Volume::new([Solid::new(Form::Box { size: DVec3::new(2.0, 4.0, 10.0) })])?;
/// let course = Course::builder("sprint")
///     .gate(GatePlan::ring(DVec3::ZERO, 5.0))
///     .gate(GatePlan::of_volume(DVec3::new(51.0, 0.0, 0.0), wall))
///     .build()?;
/// assert_eq!(course.gates()[1].pass(DVec3::ZERO, DVec3::new(100.0, 0.0, 0.0)), Some(0.5));
/// # Ok::<(), gatelap::CourseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Volume(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    bodies: Vec<Body>,
    reach: f64,
}

impl PartialEq for Volume {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.solids().eq(other.solids())
    }
}

impl Volume {
    /// Checks the solids. They may overlap, or lie apart.
    pub fn new(solids: impl IntoIterator<Item = Solid>) -> Result<Self, CourseError> {
        let solids = Vec::from_iter(solids);
        require(!solids.is_empty(), "solids", "a volume needs at least one solid")?;
        let cause = format!("a volume may have at most {MAX_SOLIDS} solids");
        require(solids.len() <= MAX_SOLIDS, "solids", &cause)?;
        let mut bodies = Vec::with_capacity(solids.len());
        let mut reach = 0.0_f64;
        for (index, solid) in solids.into_iter().enumerate() {
            let body = Body::new(solid)
                .map_err(|cause| CourseError::at("solids", format!("solid {index}: {cause}")))?;
            reach = reach.max(body.reach());
            bodies.push(body);
        }
        Ok(Self(Arc::new(Parts { bodies, reach })))
    }

    /// The solids, as they were given.
    pub fn solids(&self) -> impl Iterator<Item = &Solid> {
        self.0.bodies.iter().map(Body::solid)
    }

    /// The radius, to the millimetre, of a ball about the gate's centre that holds the volume. A
    /// half-space has no end, and counts as the square that [`lines`](Self::lines) draws for it.
    pub fn radius(&self) -> f64 {
        (self.0.reach * 1000.0).round().max(1.0) / 1000.0
    }

    /// Whether any of its solids is a half-space.
    pub fn is_endless(&self) -> bool {
        self.solids().any(|solid| solid.form == Form::HalfSpace)
    }

    /// Whether the point is inside, or on the surface.
    pub fn holds(&self, point: DVec3) -> bool {
        self.window(point, point, 0.0).is_some()
    }

    /// A point of the volume that is nearest to `point`. It may not be the very nearest in a solid
    /// that is sheared, or in a round one that is stretched.
    pub fn nearest(&self, point: DVec3) -> DVec3 {
        let candidates = self.0.bodies.iter().map(|body| body.nearest(point));
        nearest_of(candidates, point)
    }

    /// The ends of straight lines that show its edges and curves.
    pub fn lines(&self) -> Vec<[DVec3; 2]> {
        self.0.bodies.iter().flat_map(Body::lines).collect()
    }

    /// The first part of the step that lies in one solid and does not end before the fraction `after`.
    pub(crate) fn window(&self, from: DVec3, to: DVec3, after: f64) -> Option<(f64, f64)> {
        let spans = self.0.bodies.iter().filter_map(|body| body.span(from, to, after));
        spans.min_by(|span, other| span.0.total_cmp(&other.0))
    }

    /// The volume is at least this far from the point.
    pub(crate) fn room(&self, point: DVec3) -> f64 {
        self.0.bodies.iter().map(|body| body.room(point)).fold(f64::INFINITY, f64::min)
    }
}

fn nearest_of(candidates: impl Iterator<Item = DVec3>, point: DVec3) -> DVec3 {
    let distance = |candidate: &DVec3| candidate.distance_squared(point);
    candidates.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(point)
}

fn nearest_on_line([from, to]: [DVec3; 2], point: DVec3) -> DVec3 {
    let direction = (to - from).normalize_or_zero();
    from + direction * (point - from).dot(direction).clamp(0.0, from.distance(to))
}
