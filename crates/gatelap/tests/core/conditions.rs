//! Mounts, heights, countdowns, teleports and the ways that an attempt ends.

use crate::track::*;

fn on_broom(along: f64) -> Racer<'static> {
    Racer::from(x(along)).riding(Some("broom"))
}

fn flown() -> CourseBuilder {
    rings(&[0.0, 100.0])
        .rules(rules(|it| (it.mount, it.airborne) = (MountRule::named("broom"), true)))
}

fn counted_down() -> CourseBuilder {
    rings(&[10.0]).rules(rules(|it| it.countdown = Some(ms(3000))))
}

#[test]
fn no_gate_counts_on_the_wrong_mount_or_on_the_ground() {
    for racer in [x(1.0).into(), on_broom(1.0).riding(Some("boat")), on_broom(1.0).on_ground(true)]
    {
        assert_eq!(Run::new(flown(), x(-1.0)).step(1.0, racer).phase(), Phase::Armed);
    }
    assert_eq!(Run::new(flown(), x(-1.0)).step(1.0, on_broom(1.0)).phase(), Phase::Racing);
}

#[test]
fn dismounting_or_landing_ends_the_attempt() {
    let ways = [
        (x(2.0).into(), EndReason::Dismounted),
        (on_broom(2.0).on_ground(true), EndReason::Landed),
    ];
    for (racer, reason) in ways {
        let mut run = Run::new(flown(), x(-1.0));
        run.step(1.0, on_broom(1.0)).step(1.0, racer).step(1.0, on_broom(3.0));
        assert_eq!(run.events.last(), Some(&Event::Ended(reason)));
        assert_eq!((run.attempt.clock(), run.attempt.due_gate()), (ms(1500), None));
    }
}

#[test]
fn riding_anything_ends_a_race_on_foot_even_in_the_countdown() {
    let on_foot = rules(|it| (it.mount, it.countdown) = (MountRule::OnFoot, Some(ms(3000))));
    let mut run = Run::new(rings(&[10.0]).rules(on_foot), x(0.0));
    assert_eq!(run.step(1.0, on_broom(0.0)).phase(), Phase::Ended(EndReason::Mounted));
    assert_eq!(run.attempt.clock(), RaceTime::ZERO);
}

#[test]
fn a_flyer_may_wait_out_the_countdown_on_the_ground() {
    let flown = rules(|it| (it.airborne, it.countdown) = (true, Some(ms(3000))));
    let mut run = Run::new(rings(&[10.0]).rules(flown), x(0.0));
    assert_eq!(run.step(1.0, Racer::from(x(0.0)).on_ground(true)).phase(), Phase::Countdown);
}

#[test]
fn moving_more_than_four_metres_in_the_countdown_is_a_false_start() {
    assert_eq!(Run::new(counted_down(), x(0.0)).step(1.0, x(4.0)).phase(), Phase::Countdown);
    let jumped = Phase::Ended(EndReason::FalseStart);
    assert_eq!(
        Run::new(counted_down(), x(0.0)).step(1.0, x(2.0)).step(1.0, x(4.1)).phase(),
        jumped
    );
}

#[test]
fn only_the_part_of_a_step_before_the_start_can_be_a_false_start() {
    let mut run = Run::new(counted_down(), x(0.0));
    run.step(2.75, x(0.0)).step(1.0, x(12.0));
    assert_eq!(run.splits(), [583]);
    let mut run = Run::new(counted_down(), x(0.0));
    assert!(!run.step(2.75, x(0.0)).step(0.5, x(12.0)).attempt.has_started());
    let mut run = Run::new(counted_down(), x(0.0));
    assert_eq!(
        run.step(2.5, x(0.0)).step(1.0, x(9.0)).phase(),
        Phase::Ended(EndReason::FalseStart)
    );
}

#[test]
fn a_gate_crossed_before_the_start_does_not_count() {
    let mut run = Run::new(counted_down(), x(9.0));
    assert_eq!(run.step(2.5, x(9.0)).step(1.0, x(13.0)).splits(), [0; 0]);
}

#[test]
fn being_placed_on_the_grid_is_no_false_start() {
    let mut run = Run::new(counted_down(), x(-50.0));
    run.attempt.notify_teleport();
    assert_eq!(run.step(1.0, x(0.0)).step(1.0, x(1.0)).phase(), Phase::Countdown);
    assert_eq!(run.attempt.elapsed(), ms(-1000).exact());
    assert_eq!(run.step(1.0, x(1.0)).events.last(), Some(&Event::Started));
}

#[test]
fn a_step_over_twelve_metres_passes_no_gate_and_ends_nothing() {
    for (length, passed) in [(12.0, vec![0, 1]), (12.01, vec![0])] {
        let mut run = Run::new(rings(&[0.0, 10.0, 50.0]), x(0.0));
        run.step(1.0, x(4.0)).step(1.0, x(4.0 + length));
        assert_eq!((run.passed(), run.phase()), (passed, Phase::Racing));
    }
}

#[test]
fn a_gate_with_a_ceiling_is_timed_when_the_racer_is_both_near_and_low() {
    let splits = |first: f64, last: f64| {
        let low = rules(|it| it.max_height = Some(2.0));
        let mut run = Run::new(rings(&[0.0]).gate(sphere(x(10.0), 3.0)).rules(low), x(0.0));
        run.step(1.0, x(4.0)).step(1.0, Racer::from(x(5.0)).at_height(first));
        run.step(1.0, Racer::from(x(15.0)).at_height(last)).splits()[1..].to_vec()
    };
    assert_eq!(splits(1.9, 1.9), [2200]);
    assert_eq!(splits(3.5, 1.0), [2600]);
    assert_eq!(splits(1.0, 4.5), [2200]);
    for (first, last) in [(2.0, 2.0), (1.5, 5.0), (11.0, 1.0)] {
        assert_eq!(splits(first, last), [0; 0], "from {first} m to {last} m");
    }
}

#[test]
fn a_racer_put_inside_a_sphere_has_to_come_in_again() {
    let course = || Course::builder("test").gates([sphere(x(0.0), 3.0), sphere(x(30.0), 3.0)]);
    let mut run = Run::new(course(), x(1.0));
    assert_eq!(run.tour(&[x(2.0), x(5.0)]).phase(), Phase::Armed);
    run.tour(&[x(0.0)]).step(1.0, x(30.0)).tour(&[x(31.0), x(35.0)]);
    assert_eq!(run.passed(), [0]);
    assert_eq!(run.tour(&[x(30.0)]).phase(), Phase::Finished);
}

#[test]
fn a_circuit_of_one_sphere_needs_the_racer_to_leave_it() {
    let course = Course::builder("test").gate(sphere(x(0.0), 3.0)).rules(rules(|it| it.laps = 2));
    let mut run = Run::new(course, x(-5.0));
    assert_eq!(run.tour(&[x(2.0), x(5.0)]).passed(), [0]);
    assert_eq!(run.tour(&[x(0.0)]).splits(), [0, 1000]);
}

#[test]
fn setting_off_from_the_first_gate_starts_the_clock_only_if_armed_there() {
    let start = |from: DVec3, to: DVec3| Run::new(rings(&[0.0, 10.0]), from).step(1.0, to).phase();
    assert_eq!(start(x(0.0), x(1.0)), Phase::Racing);
    assert_eq!([start(x(0.0), x(0.0)), start(x(0.0), x(-1.0))], [Phase::Armed; 2]);
    assert_eq!(start(at(0.0, 5.0, 0.0), x(1.0)), Phase::Armed);
    let high = [0.0, 10.0].map(|along| GatePlan::ring(at(along, 30.0, 0.0), 5.0));
    let mut run = Run::new(Course::builder("test").gates(high), at(0.0, 30.0, 0.0));
    assert_eq!(run.step(1.0, at(1.0, 30.0, 0.0)).phase(), Phase::Racing);
    let mut run = Run::new(rings(&[0.0, 10.0]), x(-50.0));
    assert_eq!(run.step(1.0, x(0.0)).step(1.0, x(1.0)).phase(), Phase::Armed);
}

#[test]
fn the_games_own_condition_holds_gates_back_without_ending_the_attempt() {
    let mut run = Run::new(rings(&[0.0, 10.0]), x(0.0));
    run.step(1.0, x(8.0)).step(1.0, Racer::from(x(12.0)).eligible(false));
    assert_eq!((run.passed(), run.phase()), (vec![0], Phase::Racing));
}

#[test]
fn a_position_that_is_no_number_ends_the_attempt() {
    let invalid = Phase::Ended(EndReason::InvalidPosition);
    assert_eq!(Run::new(rings(&[0.0, 10.0]), DVec3::NAN).phase(), invalid);
    let mut run = Run::new(rings(&[0.0, 100.0]), x(0.0));
    assert_eq!(run.step(1.0, x(1.0)).step(1.0, x(f64::INFINITY)).phase(), invalid);
    assert_eq!(run.attempt.position(), x(1.0));
}

#[test]
fn standing_still_runs_into_the_limit() {
    let course = rings(&[0.0, 100.0]).rules(rules(|it| it.time_limit = Some(ms(3000))));
    let mut run = Run::new(course, x(0.0));
    run.step(1.0, x(1.0)).step(-5.0, x(1.0)).step(2.0, x(1.0));
    assert_eq!((run.phase(), run.attempt.time_left()), (Phase::Racing, Some(ms(0))));
    let mut later = run.attempt.clone();
    assert_eq!(later.step(GameTime::tick(1), x(1.0)), [Event::Ended(EndReason::TimeLimit)]);
    assert_eq!(run.step(0.0005, x(1.0)).phase(), Phase::Ended(EndReason::TimeLimit));
}

#[test]
fn an_attempt_that_is_not_live_ignores_everything() {
    let mut attempt = Attempt::new(rings(&[0.0, 10.0]).build().unwrap());
    assert_eq!(attempt.step(GameTime::tick(60), x(1.0)), []);
    assert_eq!(attempt.end(EndReason::Cancelled), []);
    attempt.mark_time_scaled();
    assert!(!attempt.respawn());
    assert_eq!((attempt.phase(), attempt.marks()), (Phase::Idle, Default::default()));
}

#[test]
fn a_pause_outlasts_arming_and_resuming_twice_moves_nothing() {
    let mut run = Run::new(rings(&[0.0, 10.0]), x(-1.0));
    run.attempt.pause();
    run.attempt.arm(x(-1.0));
    assert_eq!(run.step(1.0, x(1.0)).phase(), Phase::Armed);
    run.attempt.resume(x(-2.0));
    run.attempt.resume(x(5.0));
    assert_eq!((run.attempt.position(), run.attempt.is_paused()), (x(-2.0), false));
}

#[test]
fn a_respawn_makes_the_run_practice() {
    let mut run = Run::new(rings(&[0.0, 10.0, 20.0]).medals(medals(9000, 9500)), x(-1.0));
    run.tour(&[x(15.0)]).attempt.respawn();
    assert_eq!(run.attempt.last_gate().unwrap().centre(), x(10.0));
    assert!(run.attempt.marks().practice());
    let finish = run.step(0.1, x(10.0)).tour(&[x(21.0)]).attempt.finish().unwrap();
    assert_eq!((finish.counts, finish.medal, finish.time), (false, None, ms(2600)));
    assert!(finish.marks.practice() && !finish.marks.time_scaled());
}
