//! The soundness rules.

use gatelap::course_file::Soundness;
use gatelap_sim::check::{Finding, Rule, survey};

use crate::ground::*;

fn through(points: &[DVec3]) -> Course {
    Course::builder("test")
        .gates(points.iter().map(|&point| GatePlan::ring(point, 5.0)))
        .build()
        .unwrap()
}

fn straight(from_y: f64, to_y: f64) -> Course {
    through(&[dvec3(-100.0, from_y, 0.25), dvec3(100.0, to_y, 0.25)])
}

fn faults(course: &Course, world: &World, set: impl FnOnce(&mut Soundness)) -> Vec<Finding> {
    let mut rules = Soundness::default();
    set(&mut rules);
    survey(course, &rules, Some(world), Some(MoverKind::Flyer))
        .into_iter()
        .filter(Finding::is_fault)
        .collect()
}

#[track_caller]
fn assert_only(faults: &[Finding], rule: Rule, gate: usize, margin: f64) {
    let matches =
        |it: &Finding| (it.rule, it.gate) == (rule, gate) && (it.margin - margin).abs() < 0.011;
    assert!(faults.len() == 1 && matches(&faults[0]), "{faults:#?}");
}

#[test]
fn an_inlet_one_metre_wide_that_samples_would_miss_is_caught() {
    let world = world(|place| if place.x == 4.0 { -1.0 } else { 1.0 }, &[]);
    assert!(
        (0..21).all(|sample| world.depth(dvec2(-100.0 + 10.0 * f64::from(sample), 0.25)) < 0.0)
    );
    let found = faults(&straight(1.0, 1.0), &world, |it| it.on_land = Some(true));
    assert_only(&found, Rule::OnLand, 1, -1.0);
    assert_eq!(
        found[0].to_string(),
        "gate 1: the way to it is 1.00 m under water, at (4.0, -1.0, 0.2); margin -1.00"
    );
}

#[test]
fn one_steep_triangle_is_caught_only_inside_the_corridor() {
    let world = world(|place| if place == dvec2(30.0, 4.0) { 1.3 } else { 1.0 }, &[]);
    let with_width = |width| {
        faults(&straight(1.0, 1.0), &world, |it| {
            (it.max_slope, it.corridor) = (Some(0.25), Some(width))
        })
    };
    assert_eq!(with_width(5.4), []);
    assert_only(&with_width(5.6), Rule::Slope, 1, 0.25 - 0.3 * 2f64.sqrt());
}

#[test]
fn depth_is_measured_to_the_edge_of_the_corridor_and_round_its_ends() {
    let deep_enough = |world: &World| {
        faults(&straight(0.0, 0.0), world, |it| {
            (it.min_depth, it.corridor) = (Some(1.0), Some(6.0))
        })
    };
    assert_eq!(deep_enough(&world(|place| -4.3 + place.y, &[])), []);
    assert_only(&deep_enough(&world(|place| -4.0 + place.y, &[])), Rule::Depth, 1, -0.25);
    assert_only(&deep_enough(&world(|place| -103.5 + place.x, &[])), Rule::Depth, 1, -0.5);
}

#[test]
fn the_line_clears_ground_water_and_what_stands_there() {
    let clear = |world: &World, needed| {
        faults(&straight(20.0, 10.0), world, |it| it.clearance = Some(needed))
    };
    let ridge = world(|place| if place.x == 0.0 { 16.0 } else { 1.0 }, &[]);
    assert_only(&clear(&ridge, 0.0), Rule::Clearance, 1, -1.0);
    assert_only(&clear(&world(|_| -9.0, &[]), 6.0), Rule::GateClearance, 1, -1.0);
    let house = block(ObstacleKind::Building, dvec2(0.0, 3.0), dvec2(10.0, 2.8), 15.0);
    assert_only(&clear(&world(|_| 1.0, &[house]), 0.0), Rule::Clearance, 1, -0.5);
    let beside = post(ObstacleKind::Tree, dvec2(100.0, 5.0), 1.0, 12.0);
    let found = clear(&world(|_| 1.0, &[beside]), 0.0);
    assert!(
        found.len() == 1
            && found[0].rule == Rule::GateClearance
            && found[0].account.ends_with("a tree")
    );
}

#[test]
fn the_line_keeps_high_only_over_forest() {
    let high = |kind, x| {
        faults(
            &straight(20.0, 10.0),
            &world(|_| 1.0, &[post(kind, dvec2(x, 0.25), 2.0, 6.0)]),
            |it| it.forest_height = Some(14.0),
        )
    };
    assert_only(&high(ObstacleKind::Tree, 32.0), Rule::ForestHeight, 1, -1.0);
    assert_eq!([high(ObstacleKind::Tree, 10.0), high(ObstacleKind::Rock, 32.0)], [[], []]);
}

#[test]
fn a_rock_in_the_corridor_and_the_edge_of_the_map_are_faults() {
    let world = world(|_| 1.0, &[post(ObstacleKind::Rock, dvec2(7.0, 3.25), 1.0, 3.0)]);
    let found = faults(&straight(1.0, 1.0), &world, |it| {
        (it.on_land, it.corridor) = (Some(true), Some(6.0))
    });
    assert_only(&found, Rule::Obstacle, 1, -1.0);
    assert_only(
        &faults(&through(&[DVec3::ZERO, dvec3(230.0, 0.0, 0.0)]), &world, |_| ()),
        Rule::OnMap,
        1,
        -30.0,
    );
}

#[test]
fn gates_that_overlap_face_backwards_or_turn_too_tightly_are_found() {
    let world = world(|_| -1.0, &[]);
    let (origin, east) = (DVec3::ZERO, dvec3(60.0, 0.0, 0.0));
    let pair = |second: GatePlan| {
        let gates = [GatePlan::ring(origin, 5.0).facing(DVec3::X), second];
        faults(&Course::builder("test").gates(gates).build().unwrap(), &world, |_| ())
    };
    assert_only(
        &pair(GatePlan::ring(east, 5.0).facing(dvec3(-1.0, 0.0, 1.0))),
        Rule::Backwards,
        1,
        -45.0,
    );
    assert_only(
        &pair(GatePlan::new(dvec3(2.0, 0.0, 0.0), Shape::Sphere { radius: 3.0 })),
        Rule::Overlap,
        1,
        -1.0,
    );
    assert_eq!(
        pair(GatePlan::ring(dvec3(1.0, 0.0, 0.0), 5.0).facing(dvec3(1.0, 0.0, 1.0)))[0].rule,
        Rule::Overlap
    );
    assert_eq!(
        [
            pair(GatePlan::ring(dvec3(1.0, 0.0, 0.0), 5.0)),
            pair(GatePlan::ring(origin, 5.0).facing(DVec3::X))
        ],
        [[], []]
    );
    let elbow = faults(&through(&[origin, east, east + DVec3::Z * 11.0]), &world, |_| ());
    assert_only(&elbow, Rule::Turn, 1, 16.0 - 2.0 * MoverKind::Flyer.turn_radius());
}

#[test]
fn a_circuit_is_checked_on_its_way_back_to_the_first_gate() {
    let mut rules = Rules::default();
    rules.circuit = true;
    let corners = [dvec3(0.0, 1.0, 0.0), dvec3(90.0, 1.0, 0.0), dvec3(90.0, 1.0, 90.0)];
    let pond = world(|place| if place.distance(dvec2(40.0, 40.0)) < 5.0 { -2.0 } else { 1.0 }, &[]);
    assert_eq!(faults(&through(&corners), &pond, |it| it.on_land = Some(true)), []);
    let circuit = through(&corners).to_builder().rules(rules).build().unwrap();
    assert_only(&faults(&circuit, &pond, |it| it.on_land = Some(true)), Rule::OnLand, 0, -2.0);
}

#[test]
fn height_keeps_two_rings_apart_but_not_a_ring_and_a_line() {
    let overlaps = |low: Shape| {
        let high = GatePlan::ring(dvec3(0.0, 90.0, 1.0), 5.0).facing(DVec3::Z);
        let gates = [GatePlan::new(DVec3::ZERO, low).facing(DVec3::X), high];
        let course = Course::builder("test").gates(gates).build().unwrap();
        survey(&course, &Soundness::default(), None, None).iter().any(|it| it.rule == Rule::Overlap)
    };
    assert!(overlaps(Shape::Line { width: 10.0 }) && !overlaps(Shape::Ring { radius: 5.0 }));
}
