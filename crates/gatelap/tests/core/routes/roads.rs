//! Tying an authored road to the gates.

use gatelap::layout::{self, Rule};
use gatelap::route::RoadProblem;
use gatelap::{Beat, Motion};

use super::*;

fn route_with(course: &Course, road: Vec<DVec3>) -> Route {
    Route::of_course(&course.to_builder().road(road).build().unwrap())
}

fn stretch(road: &Road, from: f64, to: f64) -> Vec<DVec3> {
    road.drive(from, to, 60.0, |_| 0.0)
}

fn faults(course: &Course) -> Vec<(Rule, usize)> {
    let findings = layout::survey(course).into_iter().filter(|finding| finding.is_fault());
    findings.map(|finding| (finding.rule, finding.gate)).collect()
}

#[test]
fn the_road_comes_first_then_a_run_and_then_the_legs() {
    let road = hairpin();
    let run = ghost_of(&plain(&road, 2), &whole(&road)).unwrap();
    let stranger = ghost_of(&plain(&road, 3), &whole(&road)).unwrap();
    let chosen = |course: Course, runs: &[&gatelap::ghost::Ghost]| {
        let route = Route::choose(&course, runs.iter().copied());
        (route.source(), route.length().round())
    };
    assert_eq!(chosen(with_road(&road, 2), &[&run]), (Source::Road, 220.0));
    assert_eq!(chosen(plain(&road, 2), &[&stranger]), (Source::Legs, 20.0));
    let (source, length) = chosen(plain(&road, 2), &[&stranger, &run]);
    assert_eq!(source, Source::Run);
    assert_near(length, 220.0, 1.0);
}

#[test]
fn a_road_changes_no_time_and_no_fingerprint() {
    let road = figure_of_eight();
    let [without, with] = [plain(&road, 4), with_road(&road, 4)];
    assert_eq!(without.fingerprint(), with.fingerprint());
    assert_eq!(ghost_of(&without, &whole(&road)).unwrap(), ghost_of(&with, &whole(&road)).unwrap());
}

#[test]
fn a_circuit_may_be_drawn_from_anywhere_either_way_closed_or_not() {
    for road in [circle(), figure_of_eight()] {
        let lap = road.length();
        for gates in [1, 2, 3, 8] {
            let course = plain(&road, gates);
            for began in [0.0, 37.0, lap / 2.0, -20.0] {
                for overlap in [0.0, -6.0, 30.0] {
                    let mut points = stretch(&road, began, began + lap + overlap);
                    for _ in 0..2 {
                        let route = route_with(&course, points.clone());
                        assert_eq!(route.source(), Source::Road);
                        assert_near(route.length(), lap, 1.0);
                        let second = Road::new(route.points(), false).at(20.0);
                        assert!(second.distance(road.at(20.0)) < 0.5, "it runs the wrong way");
                        points.reverse();
                    }
                }
            }
        }
    }
}

#[test]
fn spheres_show_the_direction_of_a_circuit_by_their_order() {
    let road = circle();
    let spheres = [0.0, 100.0, 200.0].map(|distance| sphere(road.at(distance), 5.0));
    let course = Course::builder("test").gates(spheres).rules(rules(|it| it.laps = 2));
    let route = route_with(&course.build().unwrap(), stretch(&road, road.length(), 0.0));
    assert_near(route.distance_at_pass(1), 100.0, 1.0);
    assert_near(route.length(), 2.0 * road.length(), 2.0);
}

#[test]
fn a_road_may_run_beyond_the_gates_or_stop_just_short_of_them() {
    let road = hairpin();
    let course = plain(&road, 3);
    for (from, to) in [(-80.0, 300.0), (300.0, -80.0)] {
        let route = route_with(&course, stretch(&road, from, to));
        assert_near(route.length(), 220.0, 0.01);
        assert!(route.points()[0].distance(DVec3::ZERO) < 1e-6);
    }
    assert_near(route_with(&course, stretch(&road, 2.0, 218.0)).length(), 216.0, 0.01);
}

#[test]
fn a_road_that_begins_in_its_first_gate_begins_there_even_if_it_comes_through_again() {
    let road = open(&[[0, 0], [60, 0], [60, 30], [-30, 30], [-30, 0], [30, 0], [30, -50]]);
    for began in [0.0, 2.0] {
        let route = route_with(&plain(&road, 2), stretch(&road, began, road.length()));
        assert_near(route.length(), road.length() - began, 0.01);
    }
}

#[test]
fn a_road_that_clips_a_gate_on_its_way_is_tied_where_it_goes_through_the_middle() {
    let road = open(&[[0, 9], [70, 9], [70, 40], [20, 40], [20, 0], [100, 0]]);
    let wide = GatePlan::new(x(50.0), Shape::Line { width: 20.0 }).facing(DVec3::X);
    let gates = [line_gate(flat(0.0, 9.0), DVec3::X), wide, line_gate(x(100.0), DVec3::X)];
    let route = route_with(&Course::builder("test").gates(gates).build().unwrap(), road.points);
    assert_near(route.distance_at_pass(1), 221.0, 1e-6);
}

#[test]
fn laps_that_are_written_out_as_gates_go_round_one_road() {
    let road = circle();
    let lap = plain(&road, 3);
    let gates = lap.gates().iter().cycle().take(10).map(|gate| gate.plan().clone());
    let course = Course::builder("test").gates(gates).build().unwrap();
    assert_near(route_with(&course, road.points.clone()).length(), 3.0 * road.length(), 1.0);
}

#[test]
fn a_sprint_on_part_of_a_closed_road_may_cross_its_first_point() {
    let road = circle();
    let gates =
        [-60.0, 10.0, 70.0].map(|it| line_gate(road.at(it), road.at(it + 1.0) - road.at(it)));
    let course = Course::builder("test").gates(gates).build().unwrap();
    assert_near(route_with(&course, road.points.clone()).length(), 130.0, 0.5);
}

#[test]
fn a_gate_on_a_road_that_is_driven_twice_belongs_to_its_turn_and_its_direction() {
    let road = open(&[[0, 0], [100, 0], [0, 0]]);
    let gates = [(0.0, 1.0), (80.0, 1.0), (60.0, -1.0), (10.0, -1.0)];
    let gates = gates.map(|(along, facing)| line_gate(x(along), x(facing)));
    let route = route_with(&Course::builder("test").gates(gates).build().unwrap(), road.points);
    let distances = [0, 1, 2, 3].map(|pass| route.distance_at_pass(pass).round());
    assert_eq!(distances, [0.0, 80.0, 140.0, 190.0]);
    assert_eq!(route.place_of(2, 0).unwrap().direction, DVec3::NEG_X);
}

#[test]
fn a_road_that_cannot_be_used_says_why_and_gives_way_to_the_next_source() {
    let road = hairpin();
    let course = plain(&road, 3);
    let problem = |points: Vec<DVec3>| route_with(&course, points).road_problem().unwrap();
    assert_eq!(problem(stretch(&road, 0.0, 60.0)), RoadProblem::FarFromGate(1));
    assert_eq!(problem(vec![DVec3::ZERO; 3]), RoadProblem::NoLength);
    let muddled = open(&[[100, 10], [50, -40], [0, 0], [-40, 10], [0, 20]]);
    assert_eq!(problem(muddled.points), RoadProblem::OutOfOrder(2));

    let astray = course.to_builder().road(straight(60).points).build().unwrap();
    let run = ghost_of(&astray, &whole(&road)).unwrap();
    let route = Route::choose(&astray, [&run]);
    assert_eq!(route.source(), Source::Run);
    let reason = "the route is not used, because it does not come near gate 1";
    assert_eq!(route.road_problem().unwrap().to_string(), reason);
    assert_eq!(faults(&astray), [(Rule::OffRoute, 1)]);
}

#[test]
fn a_gate_that_slides_onto_the_road_is_on_it() {
    let slide = Motion::Slide { reach: flat(0.0, 40.0), beat: Beat { period: 4.0, phase: 0.0 } };
    let gate = line_gate(flat(50.0, 35.0), DVec3::X).moving(slide);
    let course = rings(&[0.0]).gates([gate, ring(100.0)]).road(straight(100).points);
    let course = course.build().unwrap();
    assert_near(Route::of_course(&course).distance_at_pass(1), 50.0, 1e-6);
    assert_eq!(faults(&course), []);
}

#[test]
fn with_a_countdown_the_race_begins_on_the_grid() {
    let road = hairpin();
    let start = StartLine { position: road.at(10.0), facing: DVec3::X };
    let course = Course::builder("test")
        .gate(line_gate(road.at(200.0), DVec3::NEG_X))
        .rules(rules(|it| it.countdown = Some(ms(1_000))))
        .start(start);
    assert_near(route_with(&course.build().unwrap(), road.points).length(), 190.0, 1e-6);
}

#[test]
fn a_gate_is_backwards_if_it_faces_against_the_road_and_only_then() {
    let road = open(&[[0, 0], [110, 0], [110, 20], [70, 20], [70, 40], [250, 40]]);
    let with_facing = |facing: DVec3, points: &[DVec3]| {
        let middle = line_gate(flat(90.0, 20.0), facing);
        let gates = [line_gate(x(0.0), DVec3::X), middle, line_gate(flat(250.0, 40.0), DVec3::X)];
        faults(&Course::builder("test").gates(gates).road(points.to_vec()).build().unwrap())
    };
    assert_eq!(with_facing(DVec3::NEG_X, &[]), [(Rule::Backwards, 1)]);
    assert_eq!(with_facing(DVec3::NEG_X, &road.points), []);
    assert_eq!(with_facing(DVec3::X, &road.points), [(Rule::Backwards, 1)]);
}

#[test]
fn a_gate_beside_the_road_is_a_fault_and_one_above_it_is_not() {
    let with_middle = |centre: DVec3| {
        let course = rings(&[0.0]).gates([GatePlan::ring(centre, 5.0), ring(100.0)]);
        faults(&course.road(straight(100).points).build().unwrap())
    };
    assert_eq!(with_middle(at(50.0, 0.0, 7.0)), [(Rule::OffRoute, 1)]);
    assert_eq!(with_middle(at(50.0, 7.0, 0.0)), []);
}

#[test]
fn gates_with_no_sure_facing_and_gates_that_collide_as_they_move_are_faults() {
    let pair = [x(0.0), x(100.0)].map(|centre| GatePlan::ring(centre, 5.0));
    let circuit = Course::builder("test").gates(pair).rules(rules(|it| it.circuit = true));
    assert_eq!(
        faults(&circuit.build().unwrap()),
        [(Rule::UnsureFacing, 0), (Rule::UnsureFacing, 1)]
    );

    let sliding_by = |reach: f64, other: GatePlan| {
        let slide = Motion::Slide { reach: x(reach), beat: Beat { period: 4.0, phase: 0.0 } };
        let course = rings(&[0.0]).gates([ring(50.0).moving(slide), other]);
        faults(&course.build().unwrap())
    };
    for other in [sphere(x(80.0), 5.0), ring(77.0)] {
        assert_eq!(sliding_by(20.0, other.clone()), []);
        assert_eq!(sliding_by(30.0, other), [(Rule::Overlap, 2)]);
    }
}

#[test]
fn a_leg_follows_the_road_unless_it_leads_to_an_opening_that_is_off_it() {
    let road = hairpin();
    let mut finish = line_gate(flat(0.0, 20.0), DVec3::NEG_X);
    finish.alternatives.push(line_gate(flat(0.0, 90.0), DVec3::NEG_X));
    let course = Course::builder("test").gates([line_gate(x(0.0), DVec3::X), finish]);
    let course = course.road(road.points.clone()).build().unwrap();
    let legs = layout::legs(&course);
    assert_eq!(layout::leg_points(&course, &legs[0]), road.points);
    assert_eq!(layout::leg_points(&course, &legs[1]), [x(0.0), flat(0.0, 90.0)]);
    assert_eq!(Route::of_course(&course).place_of(1, 1), None);
}
