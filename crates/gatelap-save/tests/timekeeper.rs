//! A store as a timekeeper's record book.

use gatelap::timekeeper::Timekeeper;
use gatelap::{Course, DVec3, GameTime, GatePlan, RaceTime};
use gatelap_save::{SaveFile, Store};

/// The start of 2025.
const A_PAST_DATE: u64 = 1_735_689_600_000;

#[test]
fn a_timekeepers_finish_is_saved_with_its_date() {
    let folder = tempfile::tempdir().unwrap();
    let file = SaveFile::new(folder.path().join("records.json"));
    let gates = [0.0, 10.0].map(|along| GatePlan::ring(DVec3::X * along, 5.0));
    let course = Course::builder("dash").gates(gates).build().unwrap();
    let mut keeper = Timekeeper::new(Store::open(file.clone()));
    keeper.set_course(Some(course.clone().into()));
    for along in -1..=11 {
        keeper.step(GameTime::tick(10), DVec3::X * f64::from(along));
    }
    assert_eq!(keeper.board().best_time(), Some(RaceTime::from_millis(1_000)));
    drop(keeper);

    let board = file.load().unwrap().records.board(&course, "");
    assert_eq!(board.best_ghost().unwrap().time(), RaceTime::from_millis(1_000));
    assert!(board.recent[0].at > A_PAST_DATE);
}
