//! Tells an edit from the rounding that a value suffers in an engine's nodes.

use glam::DVec3;

/// Gate nodes give their places and sizes to the nearest millimetre.
const HALF_A_MILLIMETRE: f64 = 0.0005;
/// Gate nodes give each part of a direction to six decimals, from single precision.
pub(super) const GATE_DIRECTION: f64 = 1e-5;
/// A start line gives each part of its direction to three decimals.
pub(super) const START_DIRECTION: f64 = 1e-3;

pub(super) fn same_length(old: f64, new: f64) -> bool {
    if !old.is_finite() || !new.is_finite() {
        return old == new;
    }
    let single_precision = old.abs() * f64::from(f32::EPSILON);
    (old - new).abs() <= HALF_A_MILLIMETRE + single_precision
}

/// For a period, a phase or an angle, which a saved scene may hold in single precision.
pub(super) fn same_figure(old: f64, new: f64) -> bool {
    (old - new).abs() <= old.abs() * f64::from(f32::EPSILON)
}

pub(super) fn same_place(old: DVec3, new: DVec3) -> bool {
    (0..3).all(|axis| same_length(old[axis], new[axis]))
}

pub(super) fn same_direction(old: DVec3, new: DVec3, tolerance: f64) -> bool {
    old.normalize_or_zero().distance(new.normalize_or_zero()) <= tolerance
}
