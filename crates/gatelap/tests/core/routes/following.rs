//! Following a racer along a known road.

use gatelap::{Beat, Motion};

use super::*;

/// The distance is that of the road at every tick.
#[track_caller]
fn assert_follows(course: &Course, road: &Road, laps: f64) {
    let mut driver = Driver::new(course, None, road.at(-5.0));
    for tick in 0..(road.length() * laps * 3.0) as usize {
        let distance = (tick as f64 - 3.0) / 3.0;
        driver.step(road.at(distance));
        assert_near(driver.keeper.distance(), distance.max(0.0), 0.1);
    }
    assert_near(driver.keeper.race_length(), road.length() * laps, 0.1);
    assert_eq!(driver.alarms, 0);
}

#[test]
fn hairpins_crossings_laps_and_roads_driven_twice_are_followed_exactly() {
    let narrow = open(&[[0, 0], [100, 0], [100, 3], [0, 3], [0, 6], [100, 6]]);
    let twice_round = open(&[[0, 0], [60, 0], [60, 30], [20, 30], [20, 0], [120, 0]]);
    let there_and_back = open(&[[0, 0], [100, 0], [20, 0], [20, 50]]);
    for road in [hairpin(), narrow, twice_round, there_and_back] {
        assert_follows(&with_road(&road, 2), &road, 1.0);
    }
    for gates in [1, 2, 5] {
        let road = figure_of_eight();
        assert_follows(&changed(&with_road(&road, gates), |it| it.laps = 3), &road, 3.0);
    }
}

#[test]
fn a_wide_lane_is_led_round_a_corner_without_a_jump() {
    let road = open(&[[0, 0], [100, 0], [100, 100]]);
    let course = road.course(2, 30.0, 1).road(road.points.clone()).build().unwrap();
    for aside in [-12, 12] {
        let lane = open(&[[0, aside], [100 - aside, aside], [100 - aside, 100]]);
        assert_smooth(duel(&course, [None; 2], &whole(&lane), 2), 0.2);
        assert_near(driven_to(&course, &lane, 40.0).keeper.distance(), 40.0, 0.01);
    }
}

#[test]
fn a_wide_racer_stays_on_its_own_side_of_a_hairpin() {
    let road = hairpin();
    let course = road.course(2, 26.0, 1).road(road.points.clone()).build().unwrap();
    let lane = open(&[[0, 12], [60, 12]]);
    assert_near(driven_to(&course, &lane, 50.0).keeper.distance(), 50.0, 0.01);
}

#[test]
fn a_racer_who_cuts_across_is_found_on_the_other_side() {
    let early_turn = open(&[[0, 0], [100, 0], [0, 0], [0, 50]]);
    let cases = [
        (hairpin(), open(&[[0, 0], [70, 0], [70, 20], [5, 20]]), 215.0),
        (early_turn, open(&[[0, 0], [70, 0], [5, 0]]), 195.0),
    ];
    for (road, cut, distance) in cases {
        let driver = driven_to(&with_road(&road, 2), &cut, cut.length());
        assert_near(driver.keeper.distance(), distance, 0.5);
        assert_eq!(driver.alarms, 0);
    }
}

#[test]
fn a_branch_that_parts_and_rejoins_is_followed_without_an_alarm() {
    let road = straight(300);
    let branch = open(&[[0, 0], [60, 0], [100, 60], [160, 70], [220, 0], [300, 0]]);
    assert_smooth(duel(&with_road(&road, 2), [None; 2], &whole(&branch), 30), 1.0);
}

/// The road goes left round an island. The other way has gates of its own, and sets off backwards.
fn island() -> (Course, Road) {
    let road = open(&[[0, 0], [50, 0], [50, -60], [250, -60], [250, 0], [300, 0]]);
    let branch = open(&[[0, 0], [50, 0], [30, 90], [250, 90], [250, 0], [300, 0]]);
    let either = |along: f64| {
        let mut gate = line_gate(flat(along, -60.0), DVec3::X);
        gate.alternatives.push(line_gate(flat(along, 90.0), DVec3::X));
        gate
    };
    let gates =
        [line_gate(x(0.0), DVec3::X), either(100.0), either(200.0), line_gate(x(300.0), DVec3::X)];
    (Course::builder("test").gates(gates).road(road.points).build().unwrap(), branch)
}

#[test]
fn a_branch_through_alternatives_is_followed_from_gate_to_gate() {
    let (course, branch) = island();
    let seen = duel(&course, [None; 2], &whole(&branch), 60);
    assert!(seen.has_finished && seen.alarms == 0 && seen.largest_jump < 1.0, "{seen:?}");
    assert!(seen.ticks_ahead * 100 >= seen.ticks * 95, "{seen:?}");
    let halfway = branch.length() - 240.0;
    assert_near(driven_to(&course, &branch, halfway).keeper.distance(), 210.0, 0.5);
}

#[test]
fn gates_in_any_order_are_followed_along_the_road_or_in_the_order_taken() {
    let road = open(&[[0, 0], [100, 0], [100, 30], [0, 30], [0, 60], [100, 60]]);
    let places = [0.0, 180.0, 50.0, 360.0].map(|distance| sphere(road.at(distance), 5.0));
    let course = Course::builder("test").gates(places).rules(rules(|it| it.any_order = true));
    let course = course.road(road.points.clone()).build().unwrap();
    assert_near(Route::of_course(&course).distance_at_pass(1), 50.0, 0.01);
    assert_smooth(duel(&course, [None; 2], &along(&road, -10.0, 370.0), 30), 1.0);

    let other_order = open(&[[0, 0], [20, 30], [50, 30], [50, 0], [100, 60]]);
    let seen = duel(&course, [None; 2], &along(&other_order, -10.0, other_order.length()), 60);
    assert!(seen.has_finished && seen.ticks_ahead * 100 >= seen.ticks * 90, "{seen:?}");
}

#[test]
fn a_respawn_goes_back_to_the_gate_even_where_a_lap_ends_there_too() {
    let road = circle();
    let mut driver = driven_to(&changed(&with_road(&road, 1), |it| it.laps = 2), &road, 300.0);
    let place = driver.keeper.respawn().unwrap().position;
    driver.step(place);
    assert_near(driver.keeper.distance(), 0.0, 0.5);
    driver.follow(&along(&road, 0.5, 100.5));
    assert_near(driver.keeper.distance(), 100.5, 0.5);
    assert_eq!(driver.alarms, 0);
}

#[test]
fn a_teleport_is_followed_at_once_in_either_direction() {
    let road = hairpin();
    let mut driver = driven_to(&with_road(&road, 3), &road, 180.0);
    for distance in [130.0, 210.0, 30.0, 200.0] {
        driver.step(road.at(distance));
        assert_near(driver.keeper.distance(), distance, 0.01);
    }
    for far in [1e9, 1e300, 40.0] {
        driver.follow(&[flat(far, 20.0), flat(far - 0.1, 20.0)]);
    }
    assert_near(driver.keeper.distance(), 180.1, 0.01);
    assert_eq!(driver.alarms, 0);
}

#[test]
fn a_gate_that_slides_along_the_road_does_not_disturb_progress() {
    let slide = Motion::Slide { reach: x(30.0), beat: Beat { period: 20.0, phase: 0.0 } };
    let course = rings(&[0.0]).gates([ring(100.0).moving(slide), ring(200.0)]);
    let road = straight(200);
    assert_follows(&course.road(road.points.clone()).build().unwrap(), &road, 1.0);
}

#[test]
fn without_a_road_progress_is_continuous_through_every_shape_of_gate() {
    let road = open(&[[0, 0], [80, 0], [140, 60], [220, 60]]);
    let rectangle = Shape::Rectangle { width: 20.0, height: 6.0 };
    let shapes = [Shape::Ring { radius: 8.0 }, Shape::Sphere { radius: 8.0 }, rectangle];
    for shape in shapes {
        let gates = road.points.iter().map(|&centre| GatePlan::new(centre, shape));
        let course = Course::builder("test").gates(gates).build().unwrap();
        let lane = road.drive(-20.0, road.length() + 10.0, 20.0, |_| 3.0);
        assert_smooth(duel(&course, [None; 2], &lane, 30), 0.7);
    }
}
