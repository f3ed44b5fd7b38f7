//! Laying gates along a road.

use gatelap::route::{LayError, lay_gates};

use super::*;

#[test]
fn gates_are_spread_evenly_and_face_along_the_road() {
    let laid = lay_gates(&hairpin().points, 5, false).unwrap();
    let distances: Vec<f64> = laid.iter().map(|gate| gate.distance).collect();
    assert_eq!(distances, [0.0, 55.0, 110.0, 165.0, 220.0]);
    let facings: Vec<DVec3> = laid.iter().map(|gate| gate.facing.round()).collect();
    assert_eq!(facings, [DVec3::X, DVec3::X, DVec3::Z, DVec3::NEG_X, DVec3::NEG_X]);
}

#[test]
fn a_gate_on_a_square_corner_stays_there_and_halves_it() {
    let square = open(&[[0, 0], [40, 0], [40, 40], [0, 40]]);
    let laid = lay_gates(&square.points, 4, true).unwrap();
    assert_eq!(Vec::from_iter(laid.iter().map(|gate| gate.centre)), square.points);
    assert!(laid[0].facing.abs_diff_eq(flat(1.0, -1.0).normalize(), 1e-9));
}

#[test]
fn a_gate_is_moved_off_a_turning_point_and_off_a_crossing() {
    let there_and_back = open(&[[0, 0], [100, 0], [0, 1]]);
    let middle = lay_gates(&there_and_back.points, 3, false).unwrap()[1];
    assert!(middle.facing.x.abs() > 0.99 && middle.centre.x < 99.0, "{middle:?}");
    assert!(ghost_of(&plain(&there_and_back, 3), &whole(&there_and_back)).is_some());

    let laid = lay_gates(&figure_of_eight().points, 4, true).unwrap();
    assert!(laid.iter().all(|gate| gate.centre.length() > 8.0), "{laid:?}");
}

#[test]
fn a_road_that_cannot_take_gates_says_why() {
    let road = straight(10).points;
    assert_eq!(lay_gates(&road, 1, false), Err(LayError::TooFewGates(2)));
    assert_eq!(lay_gates(&road, 0, true), Err(LayError::TooFewGates(1)));
    assert_eq!(lay_gates(&road, usize::MAX, true), Err(LayError::TooManyGates));
    assert_eq!(lay_gates(&[], 2, false), Err(LayError::NoLength));
    assert_eq!(lay_gates(&[x(1.0); 2], 2, true), Err(LayError::NoLength));
    assert_eq!(lay_gates(&[x(0.0), x(f64::NAN)], 2, false), Err(LayError::NotFinite));
    assert_eq!(lay_gates(&vec![x(0.0); 100_001], 2, false), Err(LayError::TooManyPoints));
}
