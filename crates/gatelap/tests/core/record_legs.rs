//! Best segments belong to the leg that was driven.

use std::collections::BTreeMap;

use gatelap::Respawn;
use gatelap::records::{Board, MAX_LEGS_FROM_A_GATE, Records};
use gatelap::splits;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::record_runs::*;
use crate::track::*;

/// The gap in milliseconds at each gate, against the board's best run.
fn gaps(board: &Board, run: &Run) -> Vec<Option<i64>> {
    let best = board.best.as_ref().unwrap();
    let rows = board.split_table(&run.attempt, &best.splits, &best.passes);
    rows.iter().map(|row| row.gap.map(RaceTime::millis)).collect()
}

/// The places of the rows that are best segments.
fn flagged(board: &Board, run: &Run) -> Vec<usize> {
    let rows = board.split_table(&run.attempt, &[], &[]);
    (0..rows.len()).filter(|&place| rows[place].is_best_segment).collect()
}

#[test]
fn gates_in_any_order_join_only_into_a_run_that_takes_each_once() {
    let course = beacons(4);
    let one_way = visit(&course, &[(1, 1.0), (2, 9.0), (3, 10.0)]);
    let other_way = visit(&course, &[(2, 11.0), (1, 9.0), (3, 1.0)]);
    let board = board_after(&[&one_way, &other_way]);
    assert_eq!(board.best_segments, times(&[0, 1000, 9000, 10_000]));

    let again = visit(&course, &[(2, 5.0), (1, 12.0), (3, 4.0)]);
    assert_eq!(flagged(&board, &again), [1]);
    assert_eq!(gaps(&board, &again), [Some(0), None, None, Some(1000)]);
    let board = board_after(&[&one_way, &other_way, &again]);
    assert_eq!(board.best_segments, times(&[0, 5000, 9000, 1000]));
    assert_eq!(board.best_time(), Some(ms(20_000)));
}

#[test]
fn a_gap_needs_the_same_gates_behind_both_racers() {
    let course = beacons(7);
    let order = |gates: [usize; 6]| visit(&course, &gates.map(|gate| (gate, 1.0)));
    let board = board_after(&[&order([1, 2, 3, 4, 5, 6])]);
    let level = Some(0);
    let rejoined = gaps(&board, &order([2, 1, 3, 4, 5, 6]));
    assert_eq!(rejoined, [level, None, None, level, level, level, level]);
    let only_crossing = gaps(&board, &order([4, 2, 3, 1, 5, 6]));
    assert_eq!(only_crossing, [level, None, None, None, None, level, level]);
}

#[test]
fn each_lap_has_its_own_legs_and_may_take_its_own_order() {
    let mut rules = free_rules();
    rules.laps = 2;
    let course = beacons(3).rules(rules);
    let first = visit(&course, &[(1, 1.0), (2, 1.0), (0, 1.0), (1, 1.0), (2, 9.0), (0, 9.0)]);
    let second = visit(&course, &[(2, 9.0), (1, 9.0), (0, 0.5), (2, 2.0), (1, 2.0), (0, 2.0)]);
    let board = board_after(&[&first, &second]);
    assert_eq!(board.best_segments, times(&[0, 1000, 1000, 1000, 2000, 2000, 2000]));
}

/// Beacon 1 has beacon 4 as its alternative.
fn fork() -> CourseBuilder {
    let mut forked = beacon(1);
    forked.alternatives.push(beacon(4));
    Course::builder("fork").gates([beacon(0), forked, beacon(2), beacon(3)]).rules(long_steps())
}

#[test]
fn a_leg_by_one_way_is_not_a_leg_by_another() {
    let near = visit(&fork(), &[(1, 1.0), (2, 9.0), (3, 5.0)]);
    let far = visit(&fork(), &[(4, 10.0), (2, 1.0), (3, 4.5)]);
    let board = board_after(&[&near]);
    assert_eq!(flagged(&board, &far), [3]);
    assert_eq!(gaps(&board, &far), [Some(0), None, Some(1000), Some(500)]);
    assert_eq!(board_after(&[&near, &far]).best_segments, times(&[0, 1000, 9000, 4500]));
}

fn with_penalty(millis: i64) -> CourseBuilder {
    rings(&[0.0, 100.0, 200.0, 300.0]).rules(rules(|it| it.miss_penalty = Some(ms(millis))))
}

/// Goes by the gate at 100 m, and takes `seconds` from the start to the gate at 200 m.
fn skipping(course: CourseBuilder, seconds: f64) -> Run {
    let mut run = Run::new(course, x(-1.0));
    let beside = at(100.0, 0.0, 8.0);
    let speed = 2.0 * beside.length() / seconds;
    run.drive(x(0.0), 10.0).drive(beside, speed).drive(x(200.0), speed).drive(x(301.0), 10.0);
    assert!(run.attempt.passes()[1].is_skipped);
    run
}

#[test]
fn a_leg_spans_a_skipped_gate_and_includes_the_penalty() {
    let mut clean = Run::new(with_penalty(5000), x(-1.0));
    clean.drive(x(301.0), 20.0);
    let board = board_after(&[&clean]);
    let slow_skip = skipping(with_penalty(5000), 6.0);
    assert!(flagged(&board, &slow_skip).is_empty());
    assert_eq!(gaps(&board, &slow_skip), [Some(0), None, Some(1000), Some(6000)]);
    assert_eq!(board_after(&[&clean, &slow_skip]).best_segments, times(&[0, 5000, 5000, 5000]));

    let fast_skip = skipping(with_penalty(5000), 3.0);
    let board = board_after(&[&clean, &slow_skip, &fast_skip]);
    assert_eq!(board.best_segments, times(&[0, 5000, 3000, 5000]));
    assert_eq!(board.best_time(), Some(ms(15_000)));
}

#[test]
fn a_start_past_the_line_does_not_borrow_the_run_up_of_a_start_behind_it() {
    let from = |grid: f64, speeds: [f64; 2]| {
        let course = rings(&[0.0, 101.0, 201.0]).rules(rules(|it| it.countdown = Some(ms(1000))));
        let mut run = Run::new(course, x(grid));
        run.step(1.0, x(grid)).drive(x(101.0), speeds[0]).drive(x(202.0), speeds[1]);
        run
    };
    let behind = from(-101.0, [20.2, 10.0]);
    let past = from(1.0, [10.0 / 1.1, 20.0]);
    assert_eq!(behind.splits(), [5000, 10_000, 20_000]);
    assert_eq!(past.splits(), [0, 11_000, 16_000]);
    assert_eq!(board_after(&[&behind, &past]).best_segments, times(&[5000, 5000, 5000]));
}

#[test]
fn a_counted_respawn_and_its_penalty_belong_to_the_leg_that_it_was_on() {
    let mut rules = long_steps();
    rules.respawn = Respawn::Moving;
    rules.respawn_penalty = Some(ms(2000));
    let course = beacons(4).rules(rules);
    let clean = visit(&course, &[(1, 5.0), (2, 5.0), (3, 5.0)]);
    let mut fallen = visit(&course, &[(1, 4.0)]);
    fallen.step(1.0, x(-50.0)).attempt.respawn();
    fallen.step(0.5, beacon_at(1)).step(2.0, beacon_at(2)).step(3.0, beacon_at(3));
    assert_eq!(board_after(&[&fallen]).best_segments, times(&[0, 4000, 5500, 3000]));
    assert_eq!(board_after(&[&clean, &fallen]).best_segments, times(&[0, 4000, 5000, 3000]));
}

#[test]
fn a_course_can_keep_the_legs_of_abandoned_runs_that_were_fair() {
    for any_order in [false, true] {
        let sum_after = |keeps: bool, mark: fn(&mut Attempt)| {
            let mut rules = long_steps();
            rules.any_order = any_order;
            rules.keep_abandoned_segments = keeps;
            let course = beacons(4).rules(rules);
            let mut abandoned = visit(&course, &[(1, 2.0)]);
            mark(&mut abandoned.attempt);
            abandoned.attempt.end(EndReason::Cancelled);
            assert_eq!(board_after(&[&abandoned]).sum_of_best(), None);
            let whole = visit(&course, &[(1, 5.0), (2, 5.0), (3, 5.0)]);
            board_after(&[&abandoned, &whole]).sum_of_best().unwrap().millis()
        };
        assert_eq!(sum_after(true, |_| ()), 12_000);
        assert_eq!(sum_after(false, |_| ()), 15_000);
        assert_eq!(sum_after(true, Attempt::mark_practice), 15_000);
        assert_eq!(sum_after(true, Attempt::mark_time_scaled), 15_000);
    }
}

#[test]
fn an_abandoned_leg_can_be_beaten_before_any_run_has_finished() {
    let mut rules = long_steps();
    rules.keep_abandoned_segments = true;
    let course = beacons(4).rules(rules);
    let mut abandoned = visit(&course, &[(1, 2.0), (2, 2.0)]);
    abandoned.attempt.end(EndReason::Restarted);
    let next = visit(&course, &[(1, 3.0), (2, 1.0), (3, 1.0)]);
    assert_eq!(flagged(&board_after(&[&abandoned]), &next), [2]);
}

/// The records as the first release wrote them: the shortest segment at each place, and no legs.
fn as_first_released(runs: &[&Run]) -> Records {
    let mut shortest = vec![f64::MAX; runs[0].splits().len()];
    for run in runs {
        for (place, segment) in splits::segments(run.attempt.splits()).enumerate() {
            shortest[place] = shortest[place].min(segment.seconds());
        }
    }
    edited(&records_after(runs), |board| {
        board["best_segments"] = json!(shortest);
        board.as_object_mut().unwrap().retain(|key, _| key != "legs" && key != "passes");
    })
}

#[test]
fn segments_of_the_first_release_are_kept_but_give_no_impossible_sum() {
    let near = visit(&fork(), &[(1, 1.0), (2, 9.0), (3, 5.0)]);
    let far = visit(&fork(), &[(4, 10.0), (2, 1.0), (3, 5.0)]);
    let course = near.attempt.course();
    let mut records = as_first_released(&[&near, &far]);
    assert_eq!(records.board(course, "").sum_of_best(), Some(ms(15_000)));

    // Without its ghost, nothing says which way the best run took.
    let mut ghostless = edited(&records, |board| board["ghost"] = json!(null));
    let slower = visit(&fork(), &[(1, 0.5), (2, 12.0), (3, 5.0)]);
    assert_eq!(gaps(&ghostless.board(course, ""), &slower)[1..3], [None, Some(2500)]);
    ghostless.enter(&slower.attempt, "", None, 0);
    assert_eq!(ghostless.board(course, "").sum_of_best(), Some(ms(15_000)));

    records.enter(&slower.attempt, "", None, 0);
    assert_eq!(records.board(course, "").sum_of_best(), Some(ms(14_500)));
    records.enter(&visit(&fork(), &[(4, 9.0), (2, 2.0), (3, 3.0)]).attempt, "", None, 0);
    assert_eq!(records.board(course, "").best_segments, times(&[0, 500, 9000, 3000]));
    let stored = &as_json(&records)["courses"]["fork"]["boards"][0]["best_segments"];
    assert_eq!(*stored, json!([0.0, 1.0, 1.0, 5.0]));
}

#[test]
fn edited_legs_and_passes_that_break_the_rules_are_not_used() {
    let run = visit(&beacons(4), &[(1, 5.0), (2, 5.0), (3, 5.0)]);
    let records = edited(&records_after(&[&run]), |board| {
        board["ghost"] = json!(null);
        board["passes"] = json!(["0/0", "1/0", "1/0", "3/0"]);
        board["legs"]["start"]["0/1/0"] = json!(0);
        for stop in ["0/1/0", "0/3/0", "0/2/1", "0/9/0", "1/2/0", "18446744073709551615/2/0"] {
            board["legs"]["0/1/0"][stop] = json!(0);
            board["legs"][stop]["0/3/0"] = json!(0);
        }
    });
    let board = records.board(run.attempt.course(), "");
    assert_eq!(board.sum_of_best(), Some(ms(15_000)));
    assert_eq!(board.best.unwrap().passes, []);
}

#[test]
fn the_sum_is_held_at_a_lowered_limit_with_the_best_time() {
    let limited = rings(&[0.0, 50.0, 100.0]).rules(rules(|it| it.time_limit = Some(ms(8000))));
    let board = records_after(&[&sprint(10.0)]).board(&limited.build().unwrap(), "");
    assert_eq!(board.sum_of_best(), Some(ms(8000)));
}

#[test]
fn a_large_course_keeps_a_bounded_number_of_legs_and_still_improves_on_the_best_run() {
    // The counts of gates in any order are primes, so that every stride visits them all.
    for free in [41, 131] {
        let course = beacons(free + 2);
        let in_strides = |stride: usize, seconds: f64| {
            let mut legs: Vec<_> = (0..free).map(|n| (1 + n * stride % free, seconds)).collect();
            legs.push((free + 1, seconds));
            legs
        };
        let mut records = Records::default();
        let mut best = in_strides(1, 2.0);
        best[0].1 = 3.0;
        best[20].1 = 30.0;
        let best = visit(&course, &best);
        records.enter(&best.attempt, "", None, 0);
        for stride in 2..40 {
            let mut legs = in_strides(stride, 2.5);
            legs[free].1 = 500.0;
            records.enter(&visit(&course, &legs).attempt, "", None, 0);
        }

        let save = as_json(&records);
        let stored = save["courses"]["free"]["boards"][0]["legs"].as_object().unwrap();
        let most = stored.values().map(|onward| onward.as_object().unwrap().len()).max();
        assert_eq!(most, Some(MAX_LEGS_FROM_A_GATE));
        let board = records.board(best.attempt.course(), "");
        assert_eq!(board.best_segments.len(), free + 2);
        assert!(board.sum_of_best().unwrap() <= best.attempt.clock() - ms(500));
        assert!(board.sum_of_best().unwrap() >= ms(2000 * (free as i64 + 1)));
    }
}

/// The best time of each leg, by the beacons at its ends.
type Driven = BTreeMap<(usize, usize), i64>;

/// Tries every order of the beacons that are left.
fn fastest_from(from: usize, left: &[usize], finish: usize, driven: &Driven) -> Option<i64> {
    if left.is_empty() {
        return driven.get(&(from, finish)).copied();
    }
    let mut totals = Vec::new();
    for &next in left {
        let Some(leg) = driven.get(&(from, next)) else { continue };
        let rest: Vec<usize> = left.iter().copied().filter(|&other| other != next).collect();
        if let Some(onward) = fastest_from(next, &rest, finish, driven) {
            totals.push(leg + onward);
        }
    }
    totals.into_iter().min()
}

const FREE: usize = 8;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_sum_of_best_is_the_fastest_of_all_orders(
        runs in prop::collection::vec(
            (Just(Vec::from_iter(1..=FREE)).prop_shuffle(), prop::collection::vec(1..20_i64, FREE + 1)),
            1..25,
        ),
    ) {
        let course = beacons(FREE + 2);
        let mut records = Records::default();
        let mut driven = Driven::new();
        for (order, seconds) in runs {
            let mut from = 0;
            let mut legs = Vec::new();
            for (to, seconds) in order.into_iter().chain([FREE + 1]).zip(seconds) {
                let best = driven.entry((from, to)).or_insert(seconds);
                *best = seconds.min(*best);
                legs.push((to, seconds as f64));
                from = to;
            }
            records.enter(&visit(&course, &legs).attempt, "", None, 0);
        }
        let fastest = fastest_from(0, &Vec::from_iter(1..=FREE), FREE + 1, &driven).unwrap();
        let board = records.board(&course.build().unwrap(), "");
        prop_assert_eq!(board.sum_of_best(), Some(ms(1000 * fastest)));
    }
}
