//! Runs whose every leg takes a stated time, and edits of a save.

use gatelap::records::{Board, Records};
use serde_json::{Value, json};

use crate::track::*;

/// The place of a tiny sphere. No three are in a line, so a step to one passes no other.
pub fn beacon_at(number: usize) -> DVec3 {
    let number = number as f64;
    at(100.0 * number, 0.0, 10.0 * number * number)
}

pub fn beacon(number: usize) -> GatePlan {
    sphere(beacon_at(number), 1e-3)
}

/// Any step is short enough.
pub fn long_steps() -> Rules {
    rules(|it| it.max_step = 1e9)
}

pub fn free_rules() -> Rules {
    let mut rules = long_steps();
    rules.any_order = true;
    rules
}

/// That many beacons. Those between the first and the last count in any order.
pub fn beacons(count: usize) -> CourseBuilder {
    Course::builder("free").gates((0..count).map(beacon)).rules(free_rules())
}

/// Sets off from beacon 0, and takes that many seconds to each of the others.
pub fn visit(course: &CourseBuilder, legs: &[(usize, f64)]) -> Run {
    let mut run = Run::new(course.clone(), x(-1000.0));
    run.step(0.01, beacon_at(0));
    for &(number, seconds) in legs {
        run.step(seconds, beacon_at(number));
    }
    run
}

/// The records after those runs, each with its ghost if it finished.
pub fn records_after(runs: &[&Run]) -> Records {
    let mut records = Records::default();
    for run in runs {
        let ghost = (run.phase() == Phase::Finished).then(|| run.ghost());
        records.enter(&run.attempt, "", ghost.as_ref(), 0);
    }
    records
}

pub fn board_after(runs: &[&Run]) -> Board {
    records_after(runs).board(runs[0].attempt.course(), "")
}

pub fn as_json(records: &Records) -> Value {
    serde_json::from_str(&records.to_json()).unwrap()
}

/// The records after an edit by hand of the first board of the first course.
pub fn edited(records: &Records, edit: impl FnOnce(&mut Value)) -> Records {
    let mut save = as_json(records);
    let id = records.course_ids().next().unwrap();
    edit(&mut save["courses"][id]["boards"][0]);
    Records::from_json(save.to_string().as_bytes()).unwrap().records
}

pub fn with_damaged_ghost(run: &Run, category: &str) -> Records {
    let mut records = Records::default();
    records.enter(&run.attempt, category, None, 0);
    edited(&records, |board| board["ghost"] = json!("AAAA"))
}
