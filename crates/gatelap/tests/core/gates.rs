//! What each shape of gate lets through.

use gatelap::Gate;

use crate::track::*;

fn gate(plan: GatePlan) -> Gate {
    Course::builder("test").gates([plan, ring(500.0)]).build().unwrap().gates()[0].clone()
}

fn passes(shape: Shape, y: f64, z: f64) -> bool {
    let gate = gate(GatePlan::new(x(7.0), shape));
    gate.pass(at(6.0, y, z), at(10.0, y, z)).inspect(|&at| assert_eq!(at, 0.25)).is_some()
}

#[test]
fn a_ring_is_round_and_its_hoop_is_outside() {
    let ring = Shape::Ring { radius: 5.0 };
    assert!(passes(ring, 2.9, -4.0) && passes(ring, -4.99, 0.0));
    assert!(!passes(ring, 3.0, 4.0) && !passes(ring, 4.0, -4.0));
}

#[test]
fn a_rectangle_has_corners() {
    let frame = Shape::Rectangle { width: 10.0, height: 6.0 };
    assert!(passes(frame, 2.9, 4.9) && passes(frame, -2.9, -4.9));
    assert!(!passes(frame, 3.0, 0.0) && !passes(frame, 0.0, -5.0));
}

#[test]
fn a_line_has_no_top_and_faces_level() {
    let line = Shape::Line { width: 12.0 };
    assert!(passes(line, 900.0, 5.9) && !passes(line, 0.0, -6.0));
    let mut plan = GatePlan::new(x(0.0), line).facing(at(1.0, 5.0, 0.0));
    plan.up = Some(DVec3::Z);
    assert_eq!((gate(plan.clone()).forward(), gate(plan).up()), (DVec3::X, DVec3::Y));
}

#[test]
fn a_rectangle_can_lean() {
    let mut plan = GatePlan::new(x(0.0), Shape::Rectangle { width: 10.0, height: 2.0 });
    plan.up = Some(DVec3::Z * 3.0);
    let gate = gate(plan);
    assert!(gate.pass(at(-1.0, 4.0, 0.0), at(1.0, 4.0, 0.0)).is_some());
    assert!(gate.pass(at(-1.0, 0.0, 4.0), at(1.0, 0.0, 4.0)).is_none());
}

#[test]
fn nothing_is_credited_backwards_or_for_turning_short() {
    let gate = gate(ring(0.0));
    assert_eq!([gate.pass(x(1.0), x(-1.0)), gate.pass(x(-2.0), x(-0.001))], [None, None]);
    let crossing = gate.crossing(at(1.0, 7.0, 0.0), at(-3.0, 7.0, 0.0)).unwrap();
    assert_eq!((crossing.forwards, crossing.fraction, crossing.outside_by), (false, 0.25, 2.0));
}

#[test]
fn a_sphere_is_timed_on_first_coming_near_from_any_side() {
    let gate = gate(sphere(x(1.0), 5.0));
    assert_eq!(gate.pass(at(-7.0, 3.0, 0.0), at(9.0, 3.0, 0.0)), Some(0.25));
    assert_eq!([gate.pass(x(8.0), x(6.0)), gate.pass(x(6.0), x(8.0))], [Some(1.0), Some(0.0)]);
    assert_eq!([gate.pass(x(2.0), x(9.0)), gate.pass(x(6.0), x(6.0))], [Some(0.0); 2]);
    assert_eq!(gate.pass(at(-3.0, 5.0, 0.0), at(5.0, 5.0, 0.0)), Some(0.5));
    let strangers = [(x(9.0), x(7.0)), (x(7.0), x(9.0)), (x(7.0), x(7.0))];
    assert!(strangers.iter().all(|&(from, to)| gate.pass(from, to).is_none()));
    assert_eq!(gate.pass(at(-7.0, 5.1, 0.0), at(9.0, 5.1, 0.0)), None);
}

#[test]
fn a_gate_that_faces_straight_up_still_has_a_frame() {
    for facing in [DVec3::Y, DVec3::NEG_Y, at(1.0, 2.0, 3.0)] {
        let gate = gate(ring(0.0).facing(facing));
        assert!((gate.rotation() * DVec3::NEG_Z).distance(facing.normalize()) < 1e-12);
        assert!((gate.rotation() * DVec3::X).distance(gate.right()) < 1e-12);
    }
    assert_eq!(gate(ring(0.0)).right(), DVec3::Z);
}

#[test]
fn the_miss_margin_is_half_the_narrowest_side_and_at_most_ten_metres() {
    let margin = |shape| gate(GatePlan::new(x(0.0), shape)).miss_margin();
    assert_eq!(margin(Shape::Rectangle { width: 10.0, height: 3.0 }), 1.5);
    assert_eq!(margin(Shape::Line { width: 12.0 }), 6.0);
    assert_eq!(margin(Shape::Ring { radius: 40.0 }), 10.0);
    for (aside, missed) in [(10.0, vec![1]), (10.1, vec![])] {
        let mut run = Run::new(rings(&[0.0, 20.0]), x(0.0));
        let (before, past) = (at(15.0, aside, 0.0), at(25.0, aside, 0.0));
        assert_eq!(run.tour(&[x(1.0), before, past, before]).missed(), missed);
    }
}

#[test]
fn gates_coincide_only_in_place_shape_and_direction() {
    let one = gate(ring(0.0));
    assert!(one.coincides_with(&gate(ring(0.0005))));
    let others = [ring(0.002), ring(0.0).facing(DVec3::NEG_X), sphere(x(0.0), 5.0)];
    assert!(others.into_iter().all(|other| !one.coincides_with(&gate(other))));
    assert!(gate(sphere(x(0.0), 5.0)).coincides_with(&gate(sphere(x(0.0), 5.0).facing(DVec3::Z))));
}

#[test]
fn the_distance_to_a_gate_is_to_its_opening() {
    let points = [at(-2.0, 1.0, 0.0), at(4.0, 0.0, 8.0)];
    assert_eq!(points.map(|point| gate(ring(0.0)).distance_to(point)), [2.0, 5.0]);
    assert_eq!(
        [x(2.0), x(9.0)].map(|point| gate(sphere(x(1.0), 5.0)).distance_to(point)),
        [-4.0, 3.0]
    );
}
