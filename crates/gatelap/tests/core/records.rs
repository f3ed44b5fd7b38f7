//! Entering, merging and loading records.

use gatelap::records::{RECENT_ATTEMPTS, Records, RecordsError};
use serde_json::{Value, json};

use crate::track::*;

fn records_of(runs: &[(&Run, u64)]) -> Records {
    let mut records = Records::default();
    runs.iter().for_each(|(run, at)| _ = records.enter(&run.attempt, "", Some(&run.ghost()), *at));
    records
}

fn limited() -> Run {
    sprint_on(rings(&[0.0, 100.0]).rules(rules(|it| it.time_limit = Some(ms(65_000)))), 10.0)
}

fn load_with(key: &str, value: Value) -> gatelap::records::Loaded {
    let mut save: Value = serde_json::from_str(&records_of(&[(&limited(), 5)]).to_json()).unwrap();
    *save.pointer_mut(&format!("/courses/test{key}")).unwrap() = value;
    Records::from_json(save.to_string().as_bytes()).unwrap()
}

#[test]
fn only_a_faster_time_is_a_record_and_only_a_better_medal_is_new() {
    let mut records = Records::default();
    let entries = [10.0, 10.0, 9.0, 11.0, 20.0].map(|speed| {
        let entry = records.enter(&sprint(speed).attempt, "", None, 0);
        (entry.is_record, entry.is_new_medal, entry.previous_best.map(RaceTime::millis))
    });
    let (held, then) = ((false, false, Some(10_000)), Some(10_000));
    assert_eq!(
        entries,
        [(true, true, None), held, held, (true, false, then), (true, true, Some(9091))]
    );
    assert_eq!((records.medal("test"), records.medal("other")), (Some(Medal::Gold), None));
}

#[test]
fn a_time_of_nothing_is_no_record() {
    let mut run = Run::new(rings(&[0.0, 1.0]), x(0.0));
    assert!(!Records::default().enter(&run.step(0.0, x(2.0)).attempt, "", None, 0).is_record);
}

#[test]
fn categories_are_kept_apart() {
    let (run, mut records) = (sprint(10.0), Records::default());
    records.enter(&run.attempt, "kart", None, 0);
    assert_eq!(records.board(run.attempt.course(), "bike").best, None);
    assert!(records.enter(&sprint(5.0).attempt, "bike", None, 0).is_record);
}

#[test]
fn best_segments_come_from_different_runs() {
    let mut fading = Run::new(rings(&[0.0, 50.0, 100.0]), x(0.0));
    fading.drive(x(50.0), 25.0).drive(x(101.0), 5.0);
    let board = records_of(&[(&sprint(10.0), 0), (&fading, 1)]).board(fading.attempt.course(), "");
    assert_eq!(
        (board.sum_of_best(), &board.best_segments),
        (Some(ms(7000)), &times(&[0, 2000, 5000]))
    );
    assert_eq!(board.best.unwrap().time, ms(10_000));
    assert_eq!(Records::default().board(fading.attempt.course(), "").sum_of_best(), None);
}

#[test]
fn recent_attempts_say_how_each_ended() {
    let (mut records, course) = (Records::default(), sprint(10.0).attempt.course().clone());
    let mut enter = |upto: f64, mark: fn(&mut Attempt), then: f64| {
        let mut run = Run::new(course.to_builder(), x(-5.0));
        mark(&mut run.tour(&[x(upto)]).attempt);
        run.tour(&[x(then)]).attempt.end(EndReason::Cancelled);
        records.enter(&run.attempt, "", None, 77);
    };
    (0..RECENT_ATTEMPTS).for_each(|_| enter(1.0, |_| (), 101.0));
    enter(-3.0, |_| (), -2.0);
    enter(1.0, |_| (), 60.0);
    enter(1.0, |attempt| _ = attempt.respawn(), 101.0);
    enter(1.0, Attempt::mark_time_scaled, 101.0);
    let recent = records.board(&course, "").recent;
    let told: Vec<_> = recent.iter().map(|it| (it.outcome.as_str(), it.gates, it.at)).collect();
    assert_eq!(
        told[6..],
        [("finished", 3, 86), ("cancelled", 2, 87), ("practice", 3, 88), ("time_scaled", 3, 89)]
    );
    assert_eq!(recent[7].time, ms(6000));
}

#[test]
fn merging_loses_nothing_in_either_order() {
    let mut ours = records_of(&[(&sprint(20.0), 1), (&limited(), 2)]);
    let mut theirs = records_of(&[(&sprint(10.0), 3)]);
    theirs.enter(&limited().attempt, "", None, 4);
    assert!(theirs.grant("test", "pennant") && !theirs.grant("test", "pennant"));
    let before = ours.clone();
    ours.merge(&theirs);
    theirs.merge(&before);
    theirs.merge(&before);
    assert_eq!(ours, theirs);
    let board = ours.board(sprint(10.0).attempt.course(), "");
    assert_eq!((board.best.unwrap().time, board.recent.len()), (ms(5000), 2));
    assert!(ours.board(limited().attempt.course(), "").best.unwrap().ghost().is_some());
    assert_eq!(
        (ours.medal("test"), ours.rewards("test").collect()),
        (Some(Medal::Gold), vec!["pennant"])
    );
}

#[test]
fn a_save_of_format_1_opens_whole() {
    let text = include_str!("../fixtures/records-v1.json");
    let loaded = Records::from_json(text.as_bytes()).unwrap();
    let board = loaded.records.board(sprint(7.0).attempt.course(), "kart");
    assert_eq!(board.best.unwrap().ghost().unwrap().unwrap().time(), ms(14_286));
    let parsed = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    assert_eq!((parsed(&loaded.records.to_json()), loaded.notices), (parsed(text), vec![]));
}

#[test]
fn a_loaded_record_is_held_between_zero_and_the_limit() {
    let cases = [
        (
            json!("41.5"),
            Some(41_500),
            "test: the record is \"41.5\", which is text; it is read as 41.500",
        ),
        (
            json!("fast"),
            None,
            "test: the record is \"fast\", which is no time, so there is no record",
        ),
        (json!("NaN"), None, "no record"),
        (json!(0), None, "no record"),
        (json!(-3), None, "no record"),
        (json!([1]), None, "no record"),
        (json!(900), Some(65_000), ""),
        (json!(null), None, ""),
    ];
    for (stored, millis, notice) in cases {
        let loaded = load_with("/boards/0/time", stored);
        let best = loaded.records.board(limited().attempt.course(), "").best;
        assert_eq!(best.as_ref().map(|best| best.time), millis.map(ms));
        assert!(best.is_none_or(|best| best.splits.is_empty() && best.ghost().is_none()));
        assert!(
            loaded.notices.concat().contains(notice)
                && loaded.notices.is_empty() == notice.is_empty()
        );
    }
}

#[test]
fn one_odd_value_costs_only_itself() {
    let keys = [
        "/medal",
        "/rewards",
        "/boards/0/splits",
        "/boards/0/ghost",
        "/boards/0/recent",
        "/boards/0/category",
    ];
    for key in keys {
        let loaded = load_with(key, json!(7));
        assert_eq!(
            loaded.records.board(limited().attempt.course(), "").best.unwrap().time,
            ms(10_000)
        );
        assert!(loaded.notices[0].contains("is 7, which cannot be used"), "{key}");
    }
    for key in ["", "/boards", "/boards/0/fingerprint"] {
        assert_eq!(load_with(key, json!(7)).notices.len(), 1, "{key}");
    }
    assert_eq!(load_with("/boards", json!(vec![0; 99])).notices.len(), 20);
    let board = |key, value| load_with(key, value).records.board(limited().attempt.course(), "");
    assert_eq!(board("/boards/0/best_segments", json!([1])).best_segments, []);
    assert_eq!(board("/boards/0/splits", json!([10])).best.unwrap().splits, []);
    assert_eq!(board("/boards/0/splits", json!([11, 10])).best.unwrap().splits, []);
    assert_eq!(board("/boards/0/recent/0/at", json!(12.0)).recent[0].at, 12);
}

#[test]
fn what_is_no_save_or_is_newer_is_refused() {
    let error = |text: &str| Records::from_json(text.as_bytes()).unwrap_err();
    assert_eq!(error(r#"{"format": "gatelap-records", "version": 2}"#), RecordsError::Newer(2));
    let damaged = [
        "",
        "[]",
        r#"{"version": 9, "courses": {}}"#,
        r#"{"format": "gatelap-records", "version": 1}"#,
    ];
    assert!(damaged.into_iter().all(|text| matches!(error(text), RecordsError::Damaged(_))));
}

#[test]
fn a_save_over_the_limit_is_refused_unread() {
    let zeros = vec![0; gatelap::records::MAX_BYTES + 1];
    let error = |bytes| Records::from_json(bytes).unwrap_err().to_string();
    assert_eq!(error(&zeros), "the save is damaged: it is over 256 MiB");
    assert!(error(&zeros[1..]).contains("line 1"));
}
