//! Gates that are volumes, and gates that only a script passes.

mod files;
mod forms;
mod races;

use gatelap::{Form, Solid, Volume};
use glam::{DAffine3, DVec2};

use crate::track::*;

fn block(x: f64, y: f64, z: f64) -> Solid {
    Solid::new(Form::Box { size: at(x, y, z) })
}

fn moved(solid: Solid, offset: DVec3) -> Solid {
    solid.transformed(DAffine3::from_translation(offset))
}

fn volume(centre: DVec3, solids: impl IntoIterator<Item = Solid>) -> GatePlan {
    GatePlan::of_volume(centre, Volume::new(solids).unwrap())
}

/// A U seen from above, 6 m by 6 m, whose gap is 2 m wide and opens toward +Z.
fn horseshoe() -> Form {
    let corners = [(-3, -3), (3, -3), (3, 3), (1, 3), (1, -1), (-1, -1), (-1, 3), (-3, 3)];
    let points = corners.map(|(x, z)| DVec2::new(x.into(), z.into())).to_vec();
    Form::Polygon { points, height: 4.0 }
}

/// Everything whose coordinates add up to at most 3 m. Some points are inside it or on its faces.
fn diamond() -> Form {
    let mut points = vec![DVec3::ZERO, at(1.0, 1.0, 1.0), at(1.5, 1.5, 0.0), at(-1.0, 2.0, 0.0)];
    for axis in [DVec3::X, DVec3::Y, DVec3::Z, DVec3::X] {
        points.extend([axis * 3.0, axis * -3.0]);
    }
    Form::Hull { points }
}

fn every_form() -> Vec<Form> {
    vec![
        Form::Box { size: at(2.0, 4.0, 6.0) },
        Form::Sphere { radius: 2.5 },
        Form::Capsule { radius: 1.5, height: 7.0 },
        Form::Cylinder { radius: 2.0, height: 5.0 },
        diamond(),
        horseshoe(),
        Form::HalfSpace,
    ]
}
