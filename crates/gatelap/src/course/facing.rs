//! Works out which way a gate faces.

use glam::DVec3;

use super::{CourseBuilder, CourseError};
use crate::{GatePlan, Shape};

/// The way in and the way out cancel each other if their sum is shorter than this.
const CANCELLED: f64 = 1e-3;
/// On a circuit, a sum shorter than this is too short to trust: the two are within 6 degrees of opposite.
const NEARLY_CANCELLED: f64 = 0.1;

pub(super) struct Facing {
    pub forward: DVec3,
    pub is_unsure: bool,
}

impl CourseBuilder {
    pub(super) fn facing_of(&self, index: usize, plan: &GatePlan) -> Result<Facing, CourseError> {
        let Some(facing) = plan.facing else {
            return self.facing_along_course(index, plan);
        };
        if let Some(forward) = direction_for(plan.shape, facing) {
            return Ok(Facing { forward, is_unsure: false });
        }
        let cause = match plan.shape {
            Shape::Line { .. } => "facing must be a direction that shows from above",
            _ => "facing must be a direction with some length",
        };
        Err(CourseError::at("facing", cause))
    }

    fn facing_along_course(&self, index: usize, plan: &GatePlan) -> Result<Facing, CourseError> {
        let count = self.gates.len();
        let is_circuit = self.rules.is_circuit();
        let is_sphere = matches!(plan.shape, Shape::Sphere { .. });
        let unit = |way: DVec3| direction_for(plan.shape, way);

        let mut way_in = None;
        if index > 0 || is_circuit {
            way_in = unit(plan.centre - self.gates[(index + count - 1) % count].centre);
        }
        let mut way_out = None;
        if index + 1 < count || is_circuit {
            way_out = unit(self.gates[(index + 1) % count].centre - plan.centre);
        }
        if let (Some(way_in), Some(way_out)) = (way_in, way_out) {
            let sum = way_in + way_out;
            // At a hairpin the two cancel out, and the way in is the one that can be driven.
            let forward = if sum.length() > CANCELLED { sum.normalize() } else { way_in };
            let is_unsure = is_circuit && !is_sphere && sum.length() < NEARLY_CANCELLED;
            return Ok(Facing { forward, is_unsure });
        }

        let from_start = self.start.and_then(|start| unit(plan.centre - start.position));
        let any_way = is_sphere.then_some(DVec3::NEG_Z);
        match way_in.or(way_out).or(from_start).or(any_way) {
            Some(forward) => Ok(Facing { forward, is_unsure: false }),
            None => Err(CourseError::at(
                "facing",
                "no other gate shows which way the course runs here; give this one its own facing",
            )),
        }
    }
}

/// The unit direction, which for a line is level.
fn direction_for(shape: Shape, way: DVec3) -> Option<DVec3> {
    let way = if matches!(shape, Shape::Line { .. }) { way.with_y(0.0) } else { way };
    if way.length() > 1e-6 { way.try_normalize() } else { None }
}
