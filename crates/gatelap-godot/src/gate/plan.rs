//! Turns a gate node's pose and properties into a plan.

use gatelap::{GatePlan, Motion, RaceTime, Shape};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use crate::space::to_millimetre;

/// An axis that tilts by less than this is level.
const LEVEL: f64 = 1e-4;

/// The properties that gates have in both dimensions.
pub struct Properties<'a> {
    pub shape: Shape,
    pub is_scripted: bool,
    pub face_along_course: bool,
    pub label: &'a GString,
    pub extension: f64,
    pub motion: Option<Motion>,
}

impl Properties<'_> {
    pub fn plan(&self, pose: &DAffine3) -> GatePlan {
        let mut plan = GatePlan::new(pose.translation.map(to_millimetre), self.shape);
        plan.label = self.label.to_string();
        plan.motion = self.motion;
        plan.is_scripted = self.is_scripted;
        if self.extension > 0.0 {
            plan.extension = Some(RaceTime::from_seconds(self.extension));
        }
        if self.face_along_course {
            return plan;
        }
        plan.facing = Some(direction(-pose.z_axis));
        let is_rolled = pose.x_axis.normalize_or_zero().y.abs() > LEVEL;
        let is_tipped_over = pose.y_axis.y < LEVEL;
        if matches!(self.shape, Shape::Rectangle { .. }) && (is_rolled || is_tipped_over) {
            plan.up = Some(direction(pose.y_axis));
        }
        plan
    }
}

/// A unit vector to six decimals.
pub fn direction(axis: DVec3) -> DVec3 {
    axis.normalize_or_zero().map(|part| to_millimetre(part * 1000.0) / 1000.0)
}
