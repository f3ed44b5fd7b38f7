//! Faults that players have reported in racing games, each cut down to a small case.

use gatelap::records::Records;
use gatelap::splits;

use crate::track::*;

#[test]
fn a_step_that_tunnels_passes_once_at_its_middle() {
    let mut run = Run::new(rings(&[0.0, 10.0]), x(0.0));
    run.step(1.0, x(6.0)).step(1.0, x(14.0));
    assert_eq!(run.splits(), [0, 1500]);
    assert_eq!(run.events.last(), Some(&Event::Finished));
}

#[test]
fn several_gates_in_a_step_count_in_order_each_at_its_own_time() {
    let mut run = Run::new(rings(&[0.0, 6.0, 10.0]), x(0.0));
    run.step(1.0, x(4.0)).step(1.0, x(12.0));
    assert_eq!((run.passed(), run.splits()), (vec![0, 1, 2], vec![0, 1250, 1750]));
}

#[test]
fn gates_met_out_of_order_within_a_step_do_not_both_count() {
    let mut run = Run::new(rings(&[0.0, 10.0, 6.0]), x(0.0));
    run.step(1.0, x(4.0)).step(1.0, x(12.0));
    assert_eq!(run.passed(), [0, 1]);
}

#[test]
fn crossing_the_line_again_is_no_lap_until_every_other_gate_is_passed() {
    let mut run = Run::new(square(2), x(-2.0));
    run.tour(&[x(2.0), x(-2.0), x(2.0)]);
    assert_eq!(run.passed(), [0]);
    run.tour(&CORNERS);
    assert_eq!((run.passed(), run.attempt.lap()), (vec![0, 1, 2, 3, 0], 1));
}

#[test]
fn one_crossing_never_passes_a_repeated_gate_twice() {
    let mut run = Run::new(rings(&[0.0, 0.0, 0.0]), x(-2.0));
    run.tour(&[x(2.0)]);
    assert_eq!(run.passed(), [0]);
    run.tour(&CORNERS);
    assert_eq!(run.passed(), [0, 1]);
    run.tour(&CORNERS);
    assert_eq!((run.phase(), run.missed()), (Phase::Finished, vec![]));
}

#[test]
fn backing_up_through_a_one_gate_circuit_is_no_lap() {
    let mut run = Run::new(rings(&[0.0]).rules(rules(|it| it.laps = 2)), x(-2.0));
    run.tour(&[x(2.0), x(-2.0), x(2.0)]);
    assert_eq!((run.passed(), run.missed()), (vec![0], vec![]));
    run.tour(&CORNERS);
    assert_eq!(run.passed(), [0, 0]);
}

#[test]
fn a_step_that_ends_on_the_plane_passes_once() {
    let mut run = Run::new(rings(&[0.0, 8.0, 8.0]), x(-4.0));
    run.step(1.0, x(0.0)).step(1.0, x(8.0)).step(1.0, x(8.0)).step(1.0, x(9.0));
    assert_eq!(run.splits(), [0, 1000]);
}

#[test]
fn the_tick_rate_does_not_change_the_time() {
    for rate in [30, 60, 144] {
        let mut attempt = Attempt::new(rings(&[0.0, 100.0]).build().unwrap());
        attempt.arm(x(-0.3));
        for tick in 1..15 * rate {
            attempt.step(GameTime::tick(rate), x(-0.3 + 7.0 * f64::from(tick) / f64::from(rate)));
        }
        assert_eq!(attempt.finish().unwrap().time.to_string(), "14.286", "{rate} Hz");
    }
}

#[test]
fn the_clock_does_not_drift() {
    let mut attempt = Attempt::new(rings(&[0.0, 100.0]).build().unwrap());
    attempt.arm(x(0.0));
    for _ in 0..18_000 {
        attempt.step(GameTime::tick(60), x(1.0));
    }
    assert_eq!(attempt.clock().to_string(), "5:00.000");
    assert_eq!(attempt.elapsed(), ms(300_000).exact());
}

#[test]
fn rounding_carries_into_the_minutes() {
    assert_eq!(GameTime::from_seconds(59.9996).rounded().to_string(), "1:00.000");
}

#[test]
fn the_medal_goes_by_the_time_shown() {
    for (seconds, shown, medal) in
        [(38.0004, "38.000", Medal::Gold), (38.001, "38.001", Medal::Silver)]
    {
        let mut run = Run::new(rings(&[0.0, 10.0]).medals(medals(38_000, 49_000)), x(0.0));
        let finish = run.step(seconds, x(10.0)).attempt.finish().unwrap();
        assert_eq!((finish.time.to_string().as_str(), finish.medal), (shown, Some(medal)));
    }
}

#[test]
fn the_limit_falls_inside_the_step() {
    let late = Phase::Ended(EndReason::TimeLimit);
    for (finish, phase, clock) in
        [(9.997, Phase::Finished, 9997), (10.0004, Phase::Finished, 10_000), (10.003, late, 10_000)]
    {
        let course = rings(&[0.0, finish]).rules(rules(|it| it.time_limit = Some(ms(10_000))));
        let mut run = Run::new(course, x(0.0));
        run.step(9.99, x(9.99)).step(0.02, x(10.01));
        assert_eq!((run.phase(), run.attempt.clock()), (phase, ms(clock)));
        let medal = run.attempt.finish().map(|finish| finish.medal);
        assert_eq!(medal, (phase != late).then_some(Some(Medal::Bronze)));
    }
}

#[test]
fn the_laps_add_up_to_the_total() {
    let mut run = Run::new(square(3), x(-2.0));
    for speed in [7.013, 9.377, 11.119] {
        CORNERS.iter().for_each(|&corner| _ = run.drive(corner, speed));
    }
    let finish = run.attempt.finish().unwrap();
    assert_eq!(finish.laps.iter().copied().sum::<RaceTime>(), finish.time);
    let announced = run.pick(|event| match event {
        Event::LapCompleted { lap, time, .. } => Some((lap, time)),
        _ => None,
    });
    assert_eq!(announced, finish.laps.iter().copied().enumerate().collect::<Vec<_>>());
    assert_eq!((finish.laps.len(), finish.laps[0], run.attempt.lap()), (3, ms(22_815), 2));
}

#[test]
fn being_moved_while_paused_passes_no_gate() {
    for steps_while_paused in [true, false] {
        let mut run = Run::new(rings(&[0.0, 10.0]), x(0.0));
        run.step(1.0, x(8.0)).attempt.pause();
        if steps_while_paused {
            run.step(5.0, x(8.5)).step(5.0, x(12.0));
        }
        assert!(run.attempt.is_paused());
        run.attempt.resume(x(12.0));
        run.step(1.0, x(13.0));
        assert_eq!((run.passed(), run.attempt.clock()), (vec![0], ms(2000)));
    }
}

#[test]
fn a_pause_holds_the_countdown() {
    let counted = |run: &Run| {
        run.pick(|event| match event {
            Event::Countdown { seconds_left, .. } => Some(seconds_left),
            _ => None,
        })
    };
    let mut run = Run::new(rings(&[10.0]).rules(rules(|it| it.countdown = Some(ms(3000)))), x(0.0));
    run.step(0.5, x(0.0)).step(0.6, x(0.0)).attempt.pause();
    run.step(30.0, x(0.0)).attempt.resume(x(0.0));
    assert_eq!((counted(&run), run.phase()), (vec![3, 2], Phase::Countdown));
    run.step(1.0, x(0.0)).step(1.0, x(0.0));
    assert_eq!((counted(&run), run.attempt.clock()), (vec![3, 2, 1], ms(100)));
}

#[test]
fn slow_motion_gives_the_same_time_and_no_record_unless_allowed() {
    for allowed in [false, true] {
        let course = rings(&[0.0, 10.0]).medals(medals(5000, 6000));
        let mut run = Run::new(course.rules(rules(|it| it.allow_time_scale = allowed)), x(0.0));
        run.step(1.0, x(5.0)).attempt.mark_time_scaled();
        let finish = run.step(0.5, x(7.5)).step(0.5, x(10.0)).attempt.finish().unwrap();
        assert_eq!((finish.time, finish.marks.time_scaled()), (ms(2000), true));
        assert_eq!((finish.medal.is_some(), finish.marks.practice()), (allowed, false));
        assert_eq!(Records::default().enter(&run.attempt, "", None, 0).is_record, allowed);
    }
}

#[test]
fn a_short_declared_teleport_does_not_start_the_clock() {
    let mut run = Run::new(rings(&[0.0, 10.0]), x(-1.5));
    run.step(0.1, x(-1.5)).attempt.notify_teleport();
    assert_eq!(run.step(0.1, x(1.5)).phase(), Phase::Armed);
    assert_eq!(run.step(0.1, x(-1.0)).step(0.1, x(1.0)).phase(), Phase::Racing);
}

#[test]
fn respawning_behind_the_line_gives_no_second_lap() {
    let one_gate = rings(&[0.0]).rules(rules(|it| it.laps = 3));
    for course in [square(3), one_gate] {
        let mut run = Run::new(course, x(-2.0));
        run.tour(&[x(1.0)]).tour(&CORNERS);
        assert!(run.attempt.respawn());
        run.step(0.1, x(-3.0)).tour(&[x(3.0)]);
        assert_eq!(run.attempt.lap(), 1);
        assert_eq!(run.tour(&CORNERS).attempt.lap(), 2);
    }
}

#[test]
fn a_miss_is_told_at_once_and_the_gate_can_still_be_taken() {
    let mut run = Run::new(rings(&[0.0, 20.0, 40.0, 60.0, 80.0]), x(-1.0));
    run.tour(&[x(45.0), at(59.9, 5.2, 0.0)]).step(0.02, at(60.1, 5.2, 0.0));
    assert_eq!((run.missed(), run.attempt.due_gate()), (vec![3], Some(3)));
    run.tour(&[at(55.0, 5.2, 0.0), x(55.0), x(81.0)]);
    assert_eq!((run.phase(), run.missed()), (Phase::Finished, vec![3]));
}

#[test]
fn crossing_the_plane_far_to_the_side_is_no_miss_but_the_following_gate_is() {
    let mut run = Run::new(rings(&[0.0, 20.0, 40.0]), x(-1.0));
    run.tour(&[x(1.0), at(10.0, 0.0, 30.0), at(30.0, 0.0, 30.0)]);
    assert_eq!(run.missed(), [0; 0]);
    run.tour(&[x(35.0), x(45.0), x(35.0), x(45.0)]);
    assert_eq!((run.missed(), run.passed()), (vec![1], vec![0]));
}

#[test]
fn a_hairpin_gives_a_usable_direction_or_a_clear_error() {
    let through = |places: [f64; 3]| {
        Course::builder("hairpin").gates(places.map(|along| GatePlan::ring(x(along), 5.0))).build()
    };
    assert_eq!(through([0.0, 20.0, 0.0]).unwrap().gates()[1].forward(), DVec3::X);
    let error = through([3.0, 3.0, 3.0]).unwrap_err();
    assert!(error.to_string().starts_with("gate 0: no other gate shows which way"), "{error}");
}

#[test]
fn an_edited_course_keeps_its_old_record_apart() {
    let (run, mut records) = (sprint(10.0), Records::default());
    records.enter(&run.attempt, "", None, 0);
    let moved = rings(&[0.0, 51.0, 100.0]).build().unwrap();
    let mut labelled = ring(50.0);
    labelled.label = "HALF WAY".into();
    let relabelled = rings(&[0.0]).gates([labelled, ring(100.0)]).build().unwrap();
    assert_eq!(records.board(&moved, "").best, None);
    assert_eq!(records.board(&relabelled, "").best.unwrap().time, ms(10_000));
    assert_eq!(records.medal("test"), Some(Medal::Silver));
}

#[test]
fn a_try_given_up_leaves_nothing_and_the_next_starts_clean() {
    let (mut run, mut records) =
        (Run::new(rings(&[0.0, 10.0, 20.0, 30.0]), x(-1.0)), Records::default());
    run.tour(&[x(21.0)]).attempt.respawn();
    assert_eq!(run.attempt.end(EndReason::Cancelled), [Event::Ended(EndReason::Cancelled)]);
    assert!(run.recorder.ghost(&run.attempt, Default::default()).is_none());
    records.enter(&run.attempt, "", None, 0);
    assert_eq!(records.board(run.attempt.course(), "").best, None);
    assert_eq!(run.attempt.arm(x(-1.0)), []);
    assert_eq!(run.tour(&[x(31.0)]).splits(), [0, 1000, 2000, 3000]);
    assert!(run.attempt.finish().unwrap().counts);
}

#[test]
fn after_restarts_the_ghost_holds_only_the_last_attempt() {
    let mut run = Run::new(rings(&[0.0, 20.0]), x(-1.0));
    for _ in 0..3 {
        run.tour(&[at(9.0, 3.0, 0.0)]);
        assert_eq!(run.attempt.arm(x(-1.0)), [Event::Ended(EndReason::Restarted)]);
    }
    let ghost = run.tour(&[x(21.0)]).ghost();
    assert!((120..=121).contains(&ghost.steps()));
    assert!(ghost.pose_at(0.0).position.length() < 0.02);
    assert!(ghost.pose_at(0.9).position.distance(x(9.0)) < 0.02);
}

#[test]
fn a_saved_ghost_judged_again_gives_the_record() {
    let (run, mut records) = (sprint(7.013), Records::default());
    records.enter(&run.attempt, "", Some(&run.ghost()), 0);
    let loaded = Records::from_json(records.to_json().as_bytes()).unwrap().records;
    let best = loaded.board(run.attempt.course(), "").best.unwrap();
    let judged = best.ghost().unwrap().unwrap().judge(run.attempt.course()).unwrap();
    assert_eq!((judged.time, best.time), (ms(14_259), ms(14_259)));
}

#[test]
fn a_tied_split_differs_from_nothing_to_compare() {
    let rows = splits::table(&times(&[4000, 9000]), &times(&[4000]), &[]);
    assert_eq!(rows[0].gap.map(RaceTime::as_gap).as_deref(), Some("0.000"));
    assert_eq!(rows[1].gap, None);
}

#[test]
fn records_on_two_courses_both_survive() {
    let other = Course::builder("other").gates([ring(0.0), ring(30.0)]);
    let (runs, mut records) = ([sprint(10.0), sprint_on(other, 10.0)], Records::default());
    runs.iter().for_each(|run| _ = records.enter(&run.attempt, "", None, 0));
    let loaded = Records::from_json(records.to_json().as_bytes()).unwrap().records;
    let best = runs.map(|run| loaded.board(run.attempt.course(), "").best.unwrap().time);
    assert_eq!(best, [ms(10_000), ms(3000)]);
    assert_eq!(loaded.course_ids().collect::<Vec<_>>(), ["other", "test"]);
}
