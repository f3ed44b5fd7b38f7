//! Routes: where they come from, and how a racer is followed along them.

mod driving;
mod following;
mod laying;
mod learning;
mod properties;
mod ranking;
mod roads;
mod warnings;

use std::f64::consts::TAU;

use gatelap::route::{Route, Source};

use self::driving::*;
use crate::track::*;

/// A point on the ground.
fn flat(x: f64, z: f64) -> DVec3 {
    at(x, 0.0, z)
}

fn open(corners: &[[i32; 2]]) -> Road {
    Road::new(corners.iter().map(|&[x, z]| flat(f64::from(x), f64::from(z))).collect(), false)
}

/// Out for 100 m and back, 20 m to the side. It is 220 m long.
fn hairpin() -> Road {
    open(&[[0, 0], [100, 0], [100, 20], [0, 20]])
}

fn straight(length: i32) -> Road {
    open(&[[0, 0], [length, 0]])
}

fn closed_curve(point_at: impl Fn(f64) -> DVec3) -> Road {
    Road::new((0..180).map(|step| point_at(TAU * f64::from(step) / 180.0)).collect(), true)
}

/// It has a radius of 50 m, and is 314 m long.
fn circle() -> Road {
    closed_curve(|angle| flat(50.0 * angle.cos(), 50.0 * angle.sin()))
}

/// It begins at the far end of one loop, and crosses itself on the level.
fn figure_of_eight() -> Road {
    closed_curve(|angle| flat(100.0 * angle.cos(), 40.0 * (2.0 * angle).sin()))
}

/// Gates 10 m wide, on a course that has no road.
fn plain(road: &Road, gates: usize) -> Course {
    road.course(gates, 10.0, 1).build().unwrap()
}

fn with_road(road: &Road, gates: usize) -> Course {
    road.course(gates, 10.0, 1).road(road.points.clone()).build().unwrap()
}

fn changed(course: &Course, change: impl FnOnce(&mut Rules)) -> Course {
    let mut rules = course.rules().clone();
    change(&mut rules);
    course.to_builder().rules(rules).build().unwrap()
}

fn line_gate(centre: DVec3, facing: DVec3) -> GatePlan {
    GatePlan::new(centre, Shape::Line { width: 10.0 }).facing(facing)
}

/// Along the middle at 20 m/s.
fn along(road: &Road, from: f64, to: f64) -> Vec<DVec3> {
    road.drive(from, to, 20.0, |_| 0.0)
}

/// From just before the start to just past the end of one lap.
fn whole(road: &Road) -> Vec<DVec3> {
    along(road, -4.9, road.length() + 5.0)
}

fn driven(course: &Course, positions: &[DVec3]) -> Driver {
    let mut driver = Driver::new(course, None, positions[0]);
    driver.follow(positions);
    driver
}

/// A racer who has driven along the middle to that distance.
fn driven_to(course: &Course, road: &Road, distance: f64) -> Driver {
    driven(course, &along(road, -5.0, distance))
}

#[track_caller]
fn assert_near(found: f64, expected: f64, margin: f64) {
    assert!((found - expected).abs() <= margin, "{found} is not within {margin} of {expected}");
}

/// The run finishes with no alarm, always ranks ahead of its copy, and never jumps by more than
/// that.
#[track_caller]
fn assert_smooth(seen: Duel, largest_jump: f64) {
    assert!(seen.has_finished && seen.ticks > 0, "{seen:?}");
    assert_eq!((seen.alarms, seen.ticks_ahead), (0, seen.ticks), "{seen:?}");
    assert!(seen.largest_jump <= largest_jump, "{seen:?}");
}
