//! Measures what following a route costs, on a road and on one ten times as long. See docs/routes.md.

#[allow(dead_code)]
#[path = "../tests/core/routes/driving.rs"]
mod driving;

use std::hint::black_box;
use std::time::Instant;

use gatelap::route::Route;
use gatelap::{Course, DVec3, standings};

use self::driving::{Driver, Road, ghost_of};

const SHORT_ROAD: f64 = 5_000.0;
const SPEED: f64 = 30.0;
const GATES: usize = 8;
const ROUNDS: usize = 15;
const FIELD: usize = 20;

/// The nanoseconds that each job takes on one road.
#[derive(Clone, Copy)]
struct Costs {
    step: f64,
    live_gap: f64,
    ranking: f64,
}

fn main() {
    println!("Nanoseconds on a road of 5 km, on one of 50 km, and the ratio");
    for source in ["legs", "road", "run"] {
        let short = costs(SHORT_ROAD, source);
        let long = costs(10.0 * SHORT_ROAD, source);
        let show = |job: &str, short: f64, long: f64| {
            println!("  {source:4} {job:24} {short:6.0} {long:6.0} {:5.2}", long / short);
        };
        show("a step", short.step, long.step);
        show("a live gap or pace", short.live_gap, long.live_gap);
        show("ranking, for each racer", short.ranking, long.ranking);
    }

    let road = winding(SHORT_ROAD);
    let course = road.course(GATES, 12.0, 1).build().unwrap();
    let run = ghost_of(&course, &drive(&road)).unwrap();
    let learning = least(|| _ = black_box(Route::choose(&course, [&run])));
    let tying = least(|| {
        let course = course.to_builder().road(road.points.clone()).build().unwrap();
        black_box(Route::of_course(&course));
    });
    println!("Learning the 5 km from a run of {} takes {:.2} ms", run.time(), learning / 1e6);
    println!("Tying its road of {} points takes {:.2} ms", road.points.len(), tying / 1e6);
}

/// A road with a point every metre, which swings 120 degrees to each side.
fn winding(length: f64) -> Road {
    let mut position = DVec3::ZERO;
    let mut points = Vec::new();
    for metre in 0..=length as usize {
        points.push(position);
        let heading = 120f64.to_radians() * (metre as f64 / 80.0).sin();
        position += DVec3::new(heading.cos(), 0.0, heading.sin());
    }
    Road::new(points, false)
}

fn drive(road: &Road) -> Vec<DVec3> {
    road.drive(-5.0, road.length() + 5.0, SPEED, |distance| 3.0 * (distance / 50.0).sin())
}

fn costs(length: f64, source: &str) -> Costs {
    let road = winding(length);
    let positions = drive(&road);
    let mut builder = road.course(GATES, 12.0, 1);
    if source == "road" {
        builder = builder.road(road.points.clone());
    }
    let course: Course = builder.medals(gold_for(length)).build().unwrap();
    let run = (source == "run").then(|| ghost_of(&course, &positions).unwrap());
    let started = || {
        let mut driver = Driver::new(&course, run.as_ref(), positions[0]);
        driver.follow(&positions[..60]);
        assert_eq!(driver.keeper.route_source().unwrap().name(), source);
        driver
    };

    // The same stretch of each road is timed, so that the ghost's recording is as long on both.
    let stretch = &positions[60..(SHORT_ROAD / SPEED * 59.0) as usize];
    let mut step = f64::INFINITY;
    for _ in 0..ROUNDS {
        let mut driver = started();
        step = step.min(nanoseconds(|| driver.follow(stretch)) / stretch.len() as f64);
    }

    let mut field = Vec::new();
    for place in 1..=FIELD {
        let mut driver = started();
        driver.follow(&stretch[..stretch.len() * place / FIELD]);
        field.push(driver);
    }
    let live_gap = least(|| field.iter().for_each(|driver| _ = black_box(driver.keeper.gap())));
    let ranking = least(|| {
        let standings: Vec<_> = field.iter().map(Driver::standing).collect();
        black_box(standings::order(&standings));
    });
    Costs { step, live_gap: live_gap / FIELD as f64, ranking: ranking / FIELD as f64 }
}

fn gold_for(length: f64) -> gatelap::Medals {
    gatelap::proposal::from_best(gatelap::RaceTime::from_seconds(length / SPEED))
}

fn nanoseconds(job: impl FnOnce()) -> f64 {
    let began = Instant::now();
    job();
    began.elapsed().as_secs_f64() * 1e9
}

fn least(mut job: impl FnMut()) -> f64 {
    (0..ROUNDS).map(|_| nanoseconds(&mut job)).fold(f64::INFINITY, f64::min)
}
