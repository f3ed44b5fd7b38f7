//! Reads the trial's route from its path, and notices when that changes.

use gatelap::Phase;
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::{Bridge, Link};
use crate::path::PathCurve;
use crate::space::Spatial;

/// Godot reports no moves of another node, so the path is looked at once in this many steps.
const LOOK_EVERY: u32 = 16;
/// A path that has moved by fewer metres than this has only been rounded differently.
const SAME_PLACE: f64 = 0.005;
/// The same for the lengths and the directions of its axes.
const SAME_AXES: f64 = 1e-5;

const FREED: &str = "its path has been freed";
const NOT_IN_TREE: &str = "its path is not in the tree";
const TOO_FEW_POINTS: &str = "its path needs a curve with at least two different points";
const HAS_SOURCE: &str = "a trial with a course_source shares that trial's route; set it there";

/// What a route was read from. Edits of the curve itself arrive by its signal.
#[derive(Clone, Copy)]
pub(super) struct PathState {
    curve: InstanceId,
    /// From the path's space to the course's.
    frame: DAffine3,
}

impl PathState {
    fn matches(&self, other: &Self) -> bool {
        let is_same_place = self.frame.translation.abs_diff_eq(other.frame.translation, SAME_PLACE);
        let has_same_axes = self.frame.matrix3.abs_diff_eq(other.frame.matrix3, SAME_AXES);
        let are_both_invalid = !self.frame.is_finite() && !other.frame.is_finite();
        self.curve == other.curve && (is_same_place && has_same_axes || are_both_invalid)
    }
}

impl Bridge {
    /// The path's line in the course's space, or why there is none. It is empty if no path is set.
    pub(super) fn read_route(&self) -> Result<Vec<DVec3>, String> {
        self.stop_watching_curve();
        if self.route.get().is_none() {
            return Ok(Vec::new());
        }
        let found = self.find_curve();
        self.state.borrow_mut().path = Some(state_of(&found));
        let (curve, frame) = found?;
        if let Some(reload) = self.reload_callable() {
            curve.resource().connect("changed", &reload);
        }
        let points = curve.points(frame);
        if points.len() < 2 {
            return Err(TOO_FEW_POINTS.to_owned());
        }
        Ok(points)
    }

    /// The curve, and what leads from its space to the course's.
    fn find_curve(&self) -> Result<(PathCurve, DAffine3), &'static str> {
        if self.state.borrow().course_source.is_some() {
            return Err(HAS_SOURCE);
        }
        let node = self.link(Link::Route).ok_or(FREED)?;
        let path = Spatial::of(node.clone()).ok_or(FREED)?;
        if !path.is_in_tree() || !self.owner().is_in_tree() {
            return Err(NOT_IN_TREE);
        }
        let curve = PathCurve::of(node).ok_or(TOO_FEW_POINTS)?;
        Ok((curve, self.current_frame().inverse() * path.frame()))
    }

    /// A method of the node, unlike a closure, may outlive a reload of the library in the editor.
    fn reload_callable(&self) -> Option<Callable> {
        Some(Callable::from_object_method(&self.owner().node()?, "reload_course"))
    }

    fn stop_watching_curve(&self) {
        let Some(Ok(path)) = self.state.borrow_mut().path.take() else { return };
        let Ok(mut curve) = Gd::<Resource>::try_from_instance_id(path.curve) else { return };
        if let Some(reload) = self.reload_callable()
            && curve.is_connected("changed", &reload)
        {
            curve.disconnect("changed", &reload);
        }
    }

    /// Call it at each step.
    #[inline]
    pub(super) fn look_at_path_if_due(&self) {
        if self.route.get().is_none() {
            return;
        }
        let steps = self.steps_with_route.get().wrapping_add(1);
        self.steps_with_route.set(steps);
        if steps.is_multiple_of(LOOK_EVERY) {
            self.look_at_path();
        }
    }

    /// Has the course read again if the path has moved, come, gone or been given another curve.
    pub fn look_at_path(&self) {
        if let Some(source) = self.source() {
            source.look_at_path();
        }
        let Some(known) = self.state.borrow().path else { return };
        let is_same = match (known, state_of(&self.find_curve())) {
            (Ok(known), Ok(now)) => known.matches(&now),
            (Err(known), Err(now)) => known == now,
            _ => false,
        };
        if !is_same {
            self.mark_stale();
        }
    }

    /// Lets a trial that shares a course follow the line that its source has learned.
    pub(super) fn borrow_route(&self) {
        let Some(source) = self.source() else { return };
        if self.state.borrow().keeper.phase() != Phase::Racing {
            let route = source.state.borrow().keeper.learned_route();
            self.keeper_mut().lend_route(route);
        }
    }

    /// Why the route that was given is not used. It is empty if all is well.
    pub fn route_error(&self) -> String {
        self.look_at_path();
        self.refresh_course();
        self.state.borrow().route_error.clone()
    }
}

fn state_of(
    found: &Result<(PathCurve, DAffine3), &'static str>,
) -> Result<PathState, &'static str> {
    match found {
        Ok((curve, frame)) => {
            Ok(PathState { curve: curve.resource().instance_id(), frame: *frame })
        }
        Err(error) => Err(error),
    }
}
