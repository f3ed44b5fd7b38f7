//! Volumes and scripted gates in a course.

use gatelap::layout::{self, Rule};
use gatelap::{Beat, Displacement, Hinge, Motion};

use super::*;

fn faults(course: CourseBuilder) -> Vec<(Rule, usize)> {
    let findings = layout::survey(&course.build().unwrap());
    findings.iter().filter(|it| it.is_fault()).map(|it| (it.rule, it.gate)).collect()
}

#[test]
fn crossing_a_volumes_plane_beside_it_is_no_miss() {
    let post = volume(at(50.0, 0.0, 1.5), [block(1.0, 1.0, 1.0)]);
    let mut run = Run::new(rings(&[0.0]).gate(post).gate(ring(100.0)), x(-1.0));
    run.tour(&[x(55.0), at(49.0, 0.0, 1.8)]);
    assert_eq!((run.passed(), run.missed()), (vec![0, 1], vec![]));
}

#[test]
fn going_on_through_the_next_gate_misses_a_volume() {
    let post = volume(at(50.0, 0.0, 4.0), [block(1.0, 1.0, 1.0)]);
    let mut run = Run::new(rings(&[0.0]).gate(post).gates([ring(100.0), ring(150.0)]), x(-1.0));
    run.drive(x(160.0), 10.0);
    assert_eq!((run.passed(), run.missed()), (vec![0], vec![1]));
}

#[test]
fn a_step_that_leaves_a_volume_before_it_is_due_can_enter_it_again() {
    let two_posts = [-2.0, 2.0].map(|along| moved(block(2.0, 4.0, 4.0), x(along)));
    for solids in [two_posts.to_vec(), vec![Solid::new(horseshoe())]] {
        let mut run = Run::new(rings(&[0.0]).gate(volume(DVec3::ZERO, solids)), x(-5.0));
        run.step(1.0, x(5.0));
        assert_eq!(run.splits(), [0, 100]);
        assert!(run.ghost().judge(run.attempt.course()).is_ok());
    }
}

#[test]
fn a_stated_motion_turns_the_volume_with_it() {
    // The arm lies along Z at rest, and along X a quarter of a turn later.
    let hinge = Hinge { pivot: DVec3::ZERO, axis: DVec3::Y, keeps_facing: false };
    let orbit = Motion::Orbit { hinge, beat: Beat { period: 4000.0, phase: 0.25 } };
    let arm = volume(x(50.0), [block(2.0, 2.0, 20.0)]).moving(orbit);
    let run = sprint_on(rings(&[0.0]).gate(arm), 10.0);
    assert_eq!(run.splits(), [0, 4000]);
    let course = run.attempt.course();
    assert!(run.ghost().judge(course).is_ok());
    assert_eq!(course.gates()[1].distance_to(x(30.0)), 19.0);
    assert!((course.gates()[1].at_time(0.0).distance_to(x(30.0)) - 10.0).abs() < 1e-9);
}

#[test]
fn a_volume_that_the_game_moves_is_met_where_it_is() {
    let coin = volume(at(50.0, 0.0, 30.0), [block(2.0, 2.0, 2.0)]).moving(Motion::Free);
    let mut run = Run::new(rings(&[0.0]).gate(coin), x(-1.0));
    run.attempt.move_gate(
        1,
        0,
        Displacement { shift: at(-20.0, 0.0, -30.0), ..Displacement::NONE },
    );
    run.drive(x(60.0), 10.0);
    assert_eq!(run.splits(), [0, 2900]);
    assert!(run.ghost().judge(run.attempt.course()).is_ok());
}

#[test]
fn a_half_space_is_met_far_from_its_centre_even_while_it_slides() {
    let slide = Motion::Slide { reach: DVec3::Z, beat: Beat { period: 2.0, phase: 0.0 } };
    let floor = volume(at(900.0, -10.0, 0.0), [Solid::new(Form::HalfSpace)]);
    for floor in [floor.clone(), floor.moving(slide)] {
        let mut run = Run::new(rings(&[0.0]).gate(floor), x(-1.0));
        run.tour(&[x(10.0), at(10.0, -20.0, 0.0)]);
        assert_eq!(run.splits(), [0, 2000]);
    }
}

#[test]
fn every_part_of_a_volume_is_in_the_fingerprint() {
    let turned = DAffine3::from_rotation_y(0.5);
    let variants = [
        volume(x(50.0), [block(2.0, 4.0, 6.0)]),
        volume(x(50.0), [block(6.0, 4.0, 2.0)]),
        volume(x(50.0), [block(2.0, 4.0, 6.0).transformed(turned)]),
        volume(x(50.0), [moved(block(2.0, 4.0, 6.0), x(0.5))]),
        volume(x(50.0), [moved(block(2.0, 4.0, 6.0), x(-0.5))]),
        volume(x(50.0), [block(2.0, 4.0, 6.0), block(1.0, 1.0, 1.0)]),
        volume(x(50.0), [Solid::new(Form::Capsule { radius: 1.0, height: 4.0 })]),
        volume(x(50.0), [Solid::new(Form::Cylinder { radius: 1.0, height: 4.0 })]),
        sphere(x(50.0), 2.0),
        GatePlan::scripted(x(50.0), 2.0),
    ];
    let mut seen = Vec::new();
    for gate in variants {
        let fingerprint = rings(&[0.0]).gate(gate.clone()).build().unwrap().fingerprint();
        assert!(!seen.contains(&fingerprint), "{gate:?}");
        seen.push(fingerprint);
    }
}

#[test]
fn the_layout_is_checked_against_the_solids_and_not_the_ball_round_them() {
    let wall = |along: f64| volume(x(along), [block(2.0, 40.0, 40.0)]);
    assert_eq!(faults(rings(&[0.0]).gates([wall(3.0), wall(5.0)])), []);
    assert_eq!(faults(rings(&[0.0]).gates([wall(3.0), wall(4.5)])), [(Rule::Overlap, 2)]);
    assert_eq!(faults(rings(&[0.0]).gate(wall(0.5))), [(Rule::Overlap, 1)]);
    assert_eq!(
        faults(rings(&[0.0]).gates([wall(9.0), sphere(x(11.0), 2.0)])),
        [(Rule::Overlap, 2)]
    );
    assert_eq!(faults(rings(&[0.0]).gate(GatePlan::scripted(x(1.0), 5.0))), []);

    let beside = |aside: f64| {
        let rail = volume(at(50.0, 0.0, aside), [block(30.0, 2.0, 2.0)]);
        rings(&[0.0]).gate(rail).gate(ring(100.0)).road(vec![x(-5.0), x(105.0)])
    };
    assert_eq!(faults(beside(0.9)), []);
    assert_eq!(faults(beside(4.0)), [(Rule::OffRoute, 1)]);
}

#[test]
fn no_movement_passes_a_scripted_gate() {
    let run = sprint_on(rings(&[0.0]).gate(GatePlan::scripted(x(50.0), 5.0)), 10.0);
    assert_eq!(run.passed(), [0]);
    assert!(run.missed().is_empty());
    let course = run.attempt.course();
    assert_eq!(course.first_scripted_gate(), Some(1));
    assert!(course.gates()[1].is_reached_by(x(40.0), x(45.0)));
    assert!(!course.gates()[1].is_reached_by(x(40.0), x(44.0)));
}

#[test]
fn a_scripted_gate_can_have_an_alternative_that_is_driven() {
    let mut either = GatePlan::scripted(at(50.0, 0.0, 30.0), 5.0);
    either.alternatives.push(ring(50.0));
    let run = sprint_on(rings(&[0.0]).gate(either), 10.0);
    assert_eq!(run.splits(), [0, 5000]);
    assert!(!run.attempt.finish().unwrap().is_scripted);
}

#[test]
fn a_shape_that_contradicts_the_kind_of_gate_is_refused() {
    let mut scripted_ring = ring(50.0);
    scripted_ring.is_scripted = true;
    let mut shrunk = volume(x(50.0), [block(9.0, 9.0, 9.0)]);
    shrunk.shape = Shape::Sphere { radius: 1.0 };
    for gate in [scripted_ring, shrunk] {
        let error = rings(&[0.0]).gate(gate).build().unwrap_err();
        assert_eq!((error.gate, error.key), (Some(1), "shape"));
    }
}
