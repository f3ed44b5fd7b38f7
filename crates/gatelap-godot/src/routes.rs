//! Lays gates along a road, for tools.

use gatelap::route::{self, LaidGate};
use glam::DVec3;
use godot::prelude::*;

use crate::space::{Dimension, embedded_points};

/// Works out where gates go along a road.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
struct TimeTrialRoutes;

#[godot_api]
impl TimeTrialRoutes {
    /// Spreads `count` gates evenly along `points`, which is a [PackedVector3Array] or a
    /// [PackedVector2Array]. A gate that would stand on a sharp corner or on a crossing is moved along.
    /// If it cannot, the list is empty and [method get_lay_error] says why.
    #[func]
    fn lay_gates(points: Variant, count: i64, is_closed: bool) -> Array<Gd<TimeTrialRoutePlace>> {
        let Ok((gates, dimension)) = lay(&points, count, is_closed) else { return Array::new() };
        gates.iter().map(|gate| TimeTrialRoutePlace::of(gate, dimension)).collect()
    }

    /// Why [method lay_gates] gives no gates for these arguments, or an empty string.
    #[func]
    fn get_lay_error(points: Variant, count: i64, is_closed: bool) -> String {
        lay(&points, count, is_closed).err().unwrap_or_default()
    }
}

fn lay(
    points: &Variant,
    count: i64,
    is_closed: bool,
) -> Result<(Vec<LaidGate>, Dimension), String> {
    let (road, dimension) = read_points(points)?;
    let gates = route::lay_gates(&road, count.max(0) as usize, is_closed);
    Ok((gates.map_err(|error| error.to_string())?, dimension))
}

/// Godot would convert either kind of array to the other, so the type is looked at first.
fn read_points(points: &Variant) -> Result<(Vec<DVec3>, Dimension), String> {
    match points.get_type() {
        VariantType::PACKED_VECTOR3_ARRAY => {
            Ok((embedded_points::<Vector3>(&points.to()), Dimension::Solid))
        }
        VariantType::PACKED_VECTOR2_ARRAY => {
            Ok((embedded_points::<Vector2>(&points.to()), Dimension::Flat))
        }
        _ => Err("the points have to be a PackedVector3Array or a PackedVector2Array".to_owned()),
    }
}

/// A place for a gate on a road, in the space and the units of the road's points.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
struct TimeTrialRoutePlace {
    /// How far along the road it is.
    #[var(no_set)]
    distance: f64,
    /// Where it is, as a [Vector3] or a [Vector2].
    #[var(no_set)]
    position: Variant,
    /// The way that the road runs there, as a [Vector3] or a [Vector2] of length 1.
    #[var(no_set)]
    direction: Variant,
}

impl TimeTrialRoutePlace {
    fn of(gate: &LaidGate, dimension: Dimension) -> Gd<Self> {
        Gd::from_object(Self {
            distance: gate.distance * dimension.units_per_metre(),
            position: dimension.point_variant(gate.centre),
            direction: dimension.direction_variant(gate.facing),
        })
    }
}
