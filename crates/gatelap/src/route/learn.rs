//! Learns a route from a run.

use glam::DVec3;

use super::line::{Line, simplify};
use super::plan::{Mark, Plan, road_width};
use super::replay::{Detail, Sample, samples};
use super::search::Search;
use super::sight::way_of;
use super::tidy::tidy;
use super::{Source, opening};
use crate::ghost::Ghost;
use crate::{Course, Gate, Pass};

/// Points that add less than this share of the road's width to the line's shape are left out.
/// It is a little more than the error of a ghost on a road of 10 m.
const TOLERANCE_IN_WIDTHS: f64 = 0.004;

/// The gate of each of the ghost's splits. There are none if it has not one split for each gate.
pub(crate) fn passes_of(ghost: &Ghost, course: &Course) -> Option<Vec<Pass>> {
    if ghost.splits().len() != course.passes() {
        return None;
    }
    if let Some(passes) = ghost.passes_on(course) {
        return Some(passes.to_vec());
    }
    let in_order = |pass| Pass { index: pass % course.gates().len(), via: 0, is_skipped: false };
    Some((0..course.passes()).map(in_order).collect())
}

/// Every lap keeps its own line, since a run may take another branch on each.
pub(super) fn learn(course: &Course, ghost: &Ghost) -> Option<Plan> {
    let passes = passes_of(ghost, course)?;
    let width = road_width(course);
    let mut samples = samples(ghost, Detail::Fine);
    let mut line = Line::default();
    let mut marks: Vec<Mark> = Vec::with_capacity(passes.len());
    let mut heading = DVec3::ZERO;
    let mut leg_began = 0;
    for (count, pass) in passes.iter().enumerate() {
        if pass.is_skipped && count > 0 {
            continue;
        }
        let leg_ended = samples.partition_point(|sample| sample.passed <= count);
        move_into_opening(&mut samples[leg_ended], way_of(course, pass.index, pass.via));
        // The way from the grid to the line is no part of a circuit.
        if count == 0 && course.rules().is_circuit() {
            leg_began = leg_ended;
        }

        let leg = tidy(&samples[leg_began..=leg_ended], heading, width);
        heading = if leg.length() > width / 10.0 {
            leg.direction_at(leg.length(), width / 10.0)
        } else {
            way_of(course, pass.index, pass.via).forward()
        };
        for point in simplify(&Vec::from_iter(leg.points()), width * TOLERANCE_IN_WIDTHS) {
            line.push(point);
        }
        for skipped in &passes[marks.len()..count] {
            marks.push(mark_beside(&line, course, skipped, marks[marks.len() - 1].distance));
        }
        marks.push(Mark { distance: line.length(), index: pass.index, via: pass.via });
        leg_began = leg_ended;
    }
    let is_usable = marks.len() == passes.len() && line.length() > width / 10.0;
    if !is_usable || !line.length().is_finite() {
        return None;
    }
    Some(Plan::of_line(course, Source::Run, line, marks))
}

/// A split is rounded, and a grid may be past the line, so the ghost is not exactly in the gate.
fn move_into_opening(sample: &mut Sample, gate: &Gate) {
    if gate.plan().motion.is_none() {
        sample.position = opening::nearest_in(gate, sample.position);
    }
}

/// The mark of a gate that the run skipped, somewhere on the line after `earliest`.
fn mark_beside(line: &Line, course: &Course, pass: &Pass, earliest: f64) -> Mark {
    let centre = way_of(course, pass.index, pass.via).centre();
    let search = Search::between(centre, earliest, line.length());
    let foot = if line.has_length() { line.nearest(&search) } else { None };
    let distance = foot.map_or(earliest, |foot| foot.distance);
    Mark { distance, index: pass.index, via: pass.via }
}
