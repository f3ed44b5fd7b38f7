//! Quick tests of the island by sampling, which steer the dice. The exact checks come afterwards.

use gatelap_lab::{World, larger};
use gatelap_sim::v2::MoverKind;
use glam::{DVec2, DVec3, Vec3Swizzles};

/// Metres between two samples.
const STEP: f64 = 1.0;
/// A runner's way is this far above the sea, less steep than that, and that far from anything solid.
const DRY: f64 = 0.3;
const STEEPEST: f64 = 0.7;
const ELBOW_ROOM: f64 = 0.9;
/// A boat's way has this much water. Where there is more than that, the island is too far to see.
const DEPTHS: std::ops::Range<f64> = 1.4..8.5;
/// A broom's way is this high above everything, and this near to the middle of the island.
const CLEARANCE: f64 = 3.0;
const FARTHEST_FLIGHT: f64 = 270.0;

fn world() -> &'static World {
    &island::get().world
}

/// The height of the ground or the sea.
pub fn surface(place: DVec2) -> f64 {
    larger(world().water(), world().terrain().height(place))
}

/// The height of whatever is highest at a place.
fn top(place: DVec2) -> f64 {
    let over = world().near(place).filter(|obstacle| obstacle.distance(place).0 < STEP);
    over.map(|obstacle| obstacle.top).fold(surface(place), larger)
}

/// The height of whatever is highest within `radius` of a place, along x or z.
pub fn top_around(place: DVec2, radius: i32) -> f64 {
    let offsets = (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |z| (x, z)));
    offsets.map(|(x, z)| top(place + DVec2::new(x.into(), z.into()))).fold(0.0, larger)
}

/// Whether that vehicle has room at a point.
pub fn suits(kind: MoverKind, point: DVec3) -> bool {
    let place = point.xz();
    match kind {
        MoverKind::Flyer => place.length() < FARTHEST_FLIGHT && point.y > top(place) + CLEARANCE,
        MoverKind::Rower => DEPTHS.contains(&world().depth(place)) && top(place) == surface(place),
        _ => {
            let (height, rise) = world().terrain().surface(place);
            let mut body = point.with_y(height);
            height > DRY
                && rise.length() < STEEPEST
                && world().push_out(&mut body, ELBOW_ROOM, 2.0).is_none()
        }
    }
}

/// Whether it has room all the way from one point to another.
pub fn is_clear(kind: MoverKind, from: DVec3, to: DVec3) -> bool {
    let steps = (from.distance(to) / STEP) as u32 + 1;
    (0..=steps).all(|step| suits(kind, from.lerp(to, f64::from(step) / f64::from(steps))))
}
