//! Rotations from directions.

use glam::{DMat3, DQuat, DVec3};

/// Turns -Z to `forward`, with +Y as near to `up` as it can be. The two need not be unit vectors,
/// and if they are zero, parallel or not numbers, the result is still a rotation.
#[inline]
pub fn rotation_facing(forward: DVec3, up: DVec3) -> DQuat {
    let forward = forward.normalize_or(DVec3::NEG_Z);
    let right = match forward.cross(up).try_normalize() {
        Some(right) => right,
        None => forward.any_orthonormal_vector(),
    };
    DQuat::from_mat3(&DMat3::from_cols(right, right.cross(forward), -forward))
}
