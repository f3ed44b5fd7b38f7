//! Checks, pilots and the search on a course that has a route.

use std::f64::consts::TAU;

use gatelap::{Course, GatePlan, Phase, RaceTime, Rules, Shape, StartLine, route};
use gatelap_lab::check::Rule;
use gatelap_lab::pilot::Autopilot;
use gatelap_lab::player::{Device, ModelledPlayer, Skill};
use gatelap_lab::search::Search;
use gatelap_lab::{Placement, Vehicle, road};
use gatelap_sim::v1::MoverKind;
use glam::{DVec3, Vec3Swizzles, dvec3};

use crate::bench::{drive, faults, home_of, tower};

const HEIGHT: f64 = 12.0;
const GATE: Shape = Shape::Line { width: 12.0 };

/// Two gates side by side, joined by a road that goes 60 m out and back round a tower.
fn round_the_tower(has_route: bool) -> Course {
    let mut road = vec![dvec3(0.0, HEIGHT, -30.0)];
    for step in 0..=16 {
        let angle = TAU / 2.0 * f64::from(step) / 16.0;
        road.push(dvec3(60.0 + 30.0 * angle.sin(), HEIGHT, -30.0 * angle.cos()));
    }
    road.push(dvec3(0.0, HEIGHT, 30.0));
    let first = GatePlan::new(road[0], GATE).facing(DVec3::X);
    let last = GatePlan::new(road[18], GATE).facing(DVec3::NEG_X);
    let builder = Course::builder("tower").gates([first, last]);
    builder.road(if has_route { road } else { Vec::new() }).build().unwrap()
}

/// A figure of eight, with that many gates laid along it.
fn figure_of_eight(gates: usize, rules: Rules) -> Course {
    let point = |step: u32| {
        let angle = TAU * (f64::from(step) / 120.0 + 0.25);
        dvec3(120.0 * angle.sin(), HEIGHT, 50.0 * (2.0 * angle).sin())
    };
    let road: Vec<DVec3> = (0..120).map(point).collect();
    let laid = route::lay_gates(&road, gates, true).unwrap();
    let plans = laid.iter().map(|gate| GatePlan::new(gate.centre, GATE).facing(gate.facing));
    Course::builder("eight").gates(plans).rules(rules).road(road).build().unwrap()
}

fn two_laps() -> Rules {
    let mut rules = Rules::default();
    rules.laps = 2;
    rules
}

/// How far the path strays from the course's route, seen from above.
fn widest_stray(course: &Course, path: &[DVec3]) -> f64 {
    let legs = road::legs(course);
    let stray = |place: &DVec3| {
        let pieces = legs.iter().flat_map(|leg| leg.windows(2));
        let distances = pieces.map(|ends| {
            let piece = (ends[1] - ends[0]).xz();
            let offset = (*place - ends[0]).xz();
            let share = (offset.dot(piece) / piece.length_squared().max(1e-9)).clamp(0.0, 1.0);
            offset.distance(piece * share)
        });
        distances.fold(f64::INFINITY, f64::min)
    };
    path.iter().step_by(5).map(stray).fold(0.0, f64::max)
}

#[test]
fn the_checks_follow_the_route_and_not_the_straight_line() {
    for &kind in MoverKind::ALL {
        let rule = if kind == MoverKind::Flyer { Rule::Clearance } else { Rule::Obstacle };
        let between_the_gates = home_of(kind, &[tower(0.0, 0.0, 10.0)]);
        let is_blocked = |course: &Course, world| {
            faults(course, kind, world).iter().any(|fault| fault.rule == rule && fault.gate == 1)
        };
        assert!(is_blocked(&round_the_tower(false), &between_the_gates), "{kind}");
        assert_eq!(faults(&round_the_tower(true), kind, &between_the_gates), [], "{kind}");

        let on_the_road = home_of(kind, &[tower(90.0, 0.0, 2.0)]);
        assert!(!is_blocked(&round_the_tower(false), &on_the_road), "{kind}");
        let found = faults(&round_the_tower(true), kind, &on_the_road);
        assert_eq!(found.len(), 1, "{kind}");
        assert!(found[0].rule == rule && (found[0].place.x - 90.0).abs() < 2.0, "{}", found[0]);
    }
}

#[test]
fn a_route_that_is_drawn_on_the_ground_is_flown_at_the_height_of_its_rings() {
    let kind = MoverKind::Flyer;
    let aloft = round_the_tower(true);
    let rings =
        aloft.gates().iter().map(|gate| GatePlan::ring(gate.centre(), 5.0).facing(gate.forward()));
    let on_the_ground = aloft.road().iter().map(|point| point.with_y(1.0)).collect();
    let course = Course::builder("low").gates(rings).road(on_the_ground).build().unwrap();
    let world = home_of(kind, &[]);
    assert_eq!(faults(&course, kind, &world), []);
    let (lap, path) = drive(&course, kind, &world, &mut Autopilot::plain(&course));
    assert_eq!((lap.attempt.phase(), lap.misses), (Phase::Finished, 0));
    assert!(path.iter().all(|place| (place.y - HEIGHT).abs() < 1.0));
}

#[test]
fn a_road_that_swings_wide_gives_room_for_a_turn() {
    let gates = [(-60.0, 0.0), (0.0, 0.0), (0.0, 5.0)];
    let gates =
        gates.map(|(x, z)| GatePlan::new(dvec3(x, HEIGHT, z), Shape::Sphere { radius: 1.0 }));
    let wide = [(-60.0, 0.0), (0.0, 0.0), (30.0, -15.0), (50.0, 0.0), (30.0, 20.0), (0.0, 5.0)];
    let builder = Course::builder("loop").gates(gates);
    let world = home_of(MoverKind::Flyer, &[]);
    let straight = faults(&builder.clone().build().unwrap(), MoverKind::Flyer, &world);
    assert_eq!(straight[0].rule, Rule::Turn);
    let course = builder.road(wide.map(|(x, z)| dvec3(x, HEIGHT, z)).into()).build().unwrap();
    assert_eq!(faults(&course, MoverKind::Flyer, &world), []);
}

#[test]
fn the_autopilot_keeps_to_the_route_however_few_gates_there_are() {
    let mut courses = vec![round_the_tower(true)];
    courses.extend([1, 2, 3, 8].map(|gates| figure_of_eight(gates, two_laps())));
    courses.push(courses[3].to_builder().reversed().build().unwrap());
    for &kind in MoverKind::ALL {
        for course in &courses {
            let what = format!("{kind}, {} gates on {}", course.gates().len(), course.id());
            let (lap, path) =
                drive(course, kind, &home_of(kind, &[]), &mut Autopilot::plain(course));
            assert_eq!((lap.attempt.phase(), lap.misses), (Phase::Finished, 0), "{what}");
            let stray = widest_stray(course, &path);
            assert!(stray < 2.0, "{what}: {stray:.2} m off the route");
            let share = road::length_of(&path) / road::length(course);
            assert!((0.95..1.05).contains(&share), "{what}: it drove {share:.2} of the route");
        }
    }
}

#[test]
fn the_autopilot_drives_to_the_end_of_a_road_that_doubles_back() {
    let road = [0.0, 30.0, 80.0, 10.0].map(|x| dvec3(x, HEIGHT, 0.0));
    let first = GatePlan::new(road[0], GATE).facing(DVec3::X);
    let last = GatePlan::new(road[3], GATE).facing(DVec3::NEG_X);
    let course = Course::builder("back").gates([first, last]).road(road.into()).build().unwrap();
    for &kind in MoverKind::ALL {
        let (lap, path) = drive(&course, kind, &home_of(kind, &[]), &mut Autopilot::plain(&course));
        let farthest = path.iter().map(|place| place.x).fold(0.0, f64::max);
        assert!(lap.attempt.phase() == Phase::Finished && farthest > 75.0, "{kind}: {farthest}");
    }
}

#[test]
fn the_autopilot_sets_off_from_a_grid_that_is_past_the_line() {
    let mut rules = two_laps();
    rules.countdown = Some(RaceTime::from_seconds(1.0));
    let eight = figure_of_eight(4, rules);
    for ahead in [1, 6] {
        let road = eight.road();
        let start = StartLine { position: road[ahead], facing: road[ahead + 1] - road[ahead] };
        let course = eight.to_builder().start(start).build().unwrap();
        let kind = MoverKind::Runner;
        let (lap, path) = drive(&course, kind, &home_of(kind, &[]), &mut Autopilot::plain(&course));
        assert_eq!(lap.attempt.finish().unwrap().splits[0], RaceTime::ZERO, "{ahead}");
        assert!(widest_stray(&course, &path) < 1.0, "{ahead}");
    }
}

#[test]
fn the_grid_of_a_sprint_is_a_fault_only_if_the_racer_has_to_go_back() {
    let mut rules = Rules::default();
    rules.countdown = Some(RaceTime::from_seconds(1.0));
    let gates = [0.0, 10.0, 60.0].map(|x| GatePlan::new(dvec3(x, HEIGHT, 0.0), GATE));
    let broken_rules = |x: f64| -> Vec<Rule> {
        let start = StartLine { position: dvec3(x, HEIGHT, 0.0), facing: DVec3::X };
        let builder = Course::builder("sprint").gates(gates.clone()).rules(rules.clone());
        let course = builder.start(start).build().unwrap();
        let found = faults(&course, MoverKind::Flyer, &home_of(MoverKind::Flyer, &[]));
        found.iter().map(|fault| fault.rule).collect()
    };
    for x in [-30.0, 0.0, 1.0] {
        assert_eq!(broken_rules(x), [], "{x}");
    }
    assert!(broken_rules(8.0).contains(&Rule::Grid));
}

#[test]
fn modelled_players_and_the_search_go_round_by_the_route() {
    let course = round_the_tower(true);
    for &kind in MoverKind::ALL {
        let world = home_of(kind, &[]);
        for seed in 0..5 {
            let mut player =
                ModelledPlayer::new(&course, &[], Skill::Skilled, Device::Gamepad, seed);
            let (lap, path) = drive(&course, kind, &world, &mut player);
            let stray = widest_stray(&course, &path);
            assert!(lap.attempt.finish().is_some() && stray < 6.0, "{kind}, {seed}: {stray}");
        }
    }

    let kind = MoverKind::Flyer;
    let world = home_of(kind, &[]);
    let start = kind.place(&Placement::on_the_line(&course, &kind.handling()), &world);
    let line = Search::new(&course, &world, &kind, &start, 1).best_line(&|| ());
    let (plain, _) = drive(&course, kind, &world, &mut Autopilot::plain(&course));
    let (best, path) = drive(&course, kind, &world, &mut Autopilot::on_line(&course, &line));
    assert!(best.attempt.finish().unwrap().time < plain.attempt.finish().unwrap().time);
    let stray = widest_stray(&course, &path);
    assert!(stray < 12.0, "{stray}");
}
