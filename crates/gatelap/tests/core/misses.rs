//! Gates that are missed, one or several in a row, and when a penalty is booked for them.

use gatelap::progress::{Turn, turns};
use gatelap::{Edition, MAX_MISSES_IN_A_ROW};
use proptest::prelude::*;

use crate::track::*;

fn with_penalty(course: CourseBuilder, laps: u32) -> CourseBuilder {
    course.rules(rules(|it| {
        it.miss_penalty = Some(ms(5000));
        it.laps = laps;
    }))
}

fn in_a_row(count: usize) -> CourseBuilder {
    let places: Vec<f64> = (0..count).map(|gate| gate as f64 * 100.0).collect();
    rings(&places)
}

/// Goes `aside` of the gates from 1 to `last`, and then through the rest up to `end`.
fn go_wide(course: CourseBuilder, aside: f64, last: usize, end: f64) -> Run {
    let mut run = Run::new(course, x(-1.0));
    let past_them = last as f64 * 100.0 + 10.0;
    for point in
        [x(5.0), at(90.0, 0.0, aside), at(past_them, 0.0, aside), x(past_them + 80.0), x(end)]
    {
        run.drive(point, 100.0);
    }
    run
}

fn penalised(run: &Run) -> Vec<usize> {
    run.pick(|event| if let Event::Penalty { index, .. } = event { Some(index) } else { None })
}

#[track_caller]
fn assert_ghost_stands(run: &Run) {
    let ghost = gatelap::ghost::Ghost::from_bytes(&run.ghost().to_bytes()).unwrap();
    let judged = ghost.judge_with_edition(run.attempt.course());
    assert_eq!(judged, Ok((run.attempt.finish().unwrap(), Edition::Current)));
}

#[test]
fn each_gate_in_a_row_of_misses_is_reported_and_paid_for() {
    for aside in [7.0, 15.0, 60.0] {
        for last in [2, 3, 9] {
            let run = go_wide(with_penalty(in_a_row(12), 1), aside, last, 1105.0);
            let skipped: Vec<usize> = (1..=last).collect();
            assert_eq!(run.missed(), skipped, "{aside} m aside");
            assert_eq!(penalised(&run), skipped);
            assert_eq!(run.attempt.finish().unwrap().penalty, ms(5000 * last as i64));
            assert_ghost_stands(&run);
        }
    }
}

#[test]
fn without_a_penalty_each_is_reported_and_the_first_stays_due() {
    for aside in [7.0, 15.0] {
        let run = go_wide(in_a_row(7), aside, 3, 605.0);
        assert_eq!(run.missed(), [1, 2, 3]);
        assert_eq!(run.attempt.due_gates(), [1]);
    }
}

#[test]
fn near_misses_are_reported_at_once_and_cost_nothing_yet() {
    let mut run = Run::new(with_penalty(in_a_row(5), 1), x(-1.0));
    run.tour(&[x(5.0), at(90.0, 0.0, 7.0), at(210.0, 0.0, 7.0)]);
    assert_eq!(run.missed(), [1, 2]);
    assert_eq!(run.attempt.penalty(), ms(0));
    assert_eq!(run.attempt.gates_gone_by(), 2);
    assert_eq!(turns(&run.attempt)[1..4], [Turn::Next, Turn::After, Turn::Next]);

    run.tour(&[at(90.0, 0.0, 7.0), x(90.0), x(405.0)]);
    assert_eq!(run.attempt.finish().unwrap().penalty, ms(0));
    assert_ghost_stands(&run);
}

#[test]
fn gates_missed_just_before_the_finish_are_paid_for() {
    let run = go_wide(with_penalty(in_a_row(4), 1), 15.0, 2, 305.0);
    assert_eq!(run.attempt.finish().unwrap().penalty, ms(10_000));
}

#[test]
fn there_is_a_limit_to_the_misses_in_a_row() {
    let course = || with_penalty(in_a_row(70), 1);
    let most = MAX_MISSES_IN_A_ROW;
    assert_eq!(go_wide(course(), 15.0, most, 6905.0).phase(), Phase::Finished);
    assert_eq!(go_wide(course(), 15.0, most + 1, 6905.0).phase(), Phase::Racing);
}

fn over_the_bridge(edition: Edition) -> Run {
    let course =
        Course::builder("test").gate(GatePlan::ring(at(-60.0, 8.0, 0.0), 5.0).facing(DVec3::X));
    let course = with_penalty(course.gates([ring(0.0), ring(100.0)]), 1);
    let mut run = Run::new(course, at(-65.0, 8.0, 0.0));
    run.attempt = Attempt::with_edition(run.attempt.course().clone(), edition);
    run.attempt.arm(at(-65.0, 8.0, 0.0));
    run.tour(&[at(20.0, 8.0, 0.0), at(20.0, 6.0, 40.0), at(-20.0, 2.0, 40.0), x(-20.0), x(105.0)]);
    run
}

#[test]
fn a_bridge_over_the_due_gate_costs_nothing() {
    let run = over_the_bridge(Edition::Current);
    assert_eq!(run.attempt.finish().unwrap().penalty, ms(0));
    assert_ghost_stands(&run);
}

#[test]
fn a_run_that_the_first_edition_penalised_still_stands() {
    let run = over_the_bridge(Edition::First);
    let finish = run.attempt.finish().unwrap();
    assert_eq!(finish.penalty, ms(5000));
    assert_eq!(run.ghost().judge(run.attempt.course()), Ok(finish));
}

#[test]
fn later_gates_on_a_road_that_is_driven_twice_are_no_miss() {
    let facing = |centre, way| GatePlan::ring(centre, 5.0).facing(way);
    let course = rings(&[0.0])
        .gate(facing(at(200.0, 0.0, 50.0), DVec3::Z))
        .gate(facing(at(100.0, 0.0, 100.0), DVec3::NEG_X))
        .gates([ring(60.0), ring(120.0), ring(170.0)]);
    let mut run = Run::new(with_penalty(course, 1), x(-1.0));
    run.tour(&[x(200.0), at(200.0, 0.0, 100.0), at(30.0, 0.0, 100.0), x(30.0), x(175.0)]);
    assert!(run.missed().is_empty());
    assert_eq!(run.attempt.finish().unwrap().penalty, ms(0));
}

#[test]
fn the_next_gate_on_the_way_into_a_loop_costs_nothing_unless_the_loop_is_left_out() {
    let in_the_loop = GatePlan::ring(at(80.0, 0.0, 40.0), 5.0).facing(DVec3::NEG_X);
    let course = rings(&[0.0]).gates([in_the_loop, ring(60.0), ring(150.0), ring(200.0)]);
    let course = with_penalty(course, 1);
    let mut looped = Run::new(course.clone(), x(-10.0));
    looped.tour(&[x(100.0), at(100.0, 0.0, 40.0), at(40.0, 0.0, 40.0), x(40.0), x(205.0)]);
    assert_eq!(looped.attempt.finish().unwrap().penalty, ms(0));

    let mut straight_on = Run::new(course, x(-10.0));
    assert_eq!(straight_on.tour(&[x(205.0)]).splits(), [0, 11_000, 11_000, 20_000, 25_000]);
    assert_ghost_stands(&straight_on);
}

/// Gates 1 and 2 stand at the end of a long spur.
fn with_a_spur(after: &[f64]) -> CourseBuilder {
    let facing = |centre, way| GatePlan::ring(centre, 5.0).facing(way);
    rings(&[0.0])
        .gate(facing(at(20.0, 0.0, 200.0), DVec3::Z))
        .gate(facing(at(60.0, 0.0, 200.0), DVec3::NEG_Z))
        .gates(after.iter().copied().map(ring))
}

#[test]
fn a_short_cut_that_goes_by_no_gate_shows_at_the_second_gate_after_it() {
    let mut run = Run::new(with_penalty(with_a_spur(&[100.0, 200.0, 300.0]), 1), x(-10.0));
    run.tour(&[x(305.0)]);
    assert_eq!(run.missed(), [1, 2]);
    assert_eq!(run.splits(), [0, 15_000, 20_000, 20_000, 30_000, 40_000]);
    assert_ghost_stands(&run);
}

#[test]
fn a_short_cut_to_the_finish_is_reported() {
    let mut run = Run::new(with_penalty(with_a_spur(&[300.0]), 1), x(-10.0));
    assert_eq!(run.tour(&[x(305.0)]).missed(), [1, 2]);
}

#[test]
fn a_cut_across_the_infield_is_paid_for_by_the_end_of_the_lap() {
    let on_track =
        |eighths: f64| DQuat::from_rotation_y(eighths * std::f64::consts::FRAC_PI_4) * x(50.0);
    let gates = (0..8).map(|gate| GatePlan::ring(on_track(f64::from(gate)), 5.0));
    let mut run = Run::new(with_penalty(Course::builder("test").gates(gates), 2), on_track(-0.2));
    run.tour(&[on_track(0.1), DVec3::ZERO]);
    for tenths in 48..=81 {
        run.tour(&[on_track(f64::from(tenths) / 10.0)]);
    }
    assert_eq!((penalised(&run), run.attempt.lap()), (vec![1, 2, 3, 4], 1));
}

#[test]
fn the_finish_forgives_one_missed_gate_that_was_never_gone_by() {
    let far_off = GatePlan::ring(at(150.0, 0.0, 90.0), 5.0).facing(DVec3::Z);
    let course = rings(&[0.0, 100.0]).gates([far_off, ring(300.0)]);
    assert_eq!(penalised(&go_wide(with_penalty(course, 1), 15.0, 1, 305.0)), [1, 2]);
}

#[test]
fn driving_two_gates_of_a_circuit_again_does_not_gain_a_lap() {
    let facing_back = |along| GatePlan::ring(at(along, 0.0, 40.0), 5.0).facing(DVec3::NEG_X);
    let course = rings(&[0.0, 20.0, 40.0, 60.0]).gates([facing_back(60.0), facing_back(0.0)]);
    let mut run = Run::new(with_penalty(course, 3), x(-2.0));
    run.tour(&[x(70.0), at(70.0, 0.0, 40.0), at(50.0, 0.0, 40.0), x(30.0), x(70.0)]);
    assert_eq!((run.passed(), run.attempt.penalty()), (vec![0, 1, 2, 3, 4], ms(0)));
}

#[test]
fn turning_back_over_the_line_is_no_lap_even_with_a_penalty() {
    let mut run = Run::new(with_penalty(square(2), 2), x(-2.0));
    run.tour(&[x(10.0), at(0.0, 0.0, 20.0), x(-10.0), x(5.0), x(-5.0), x(5.0)]);
    assert_eq!(run.splits(), [0]);
}

#[test]
fn the_far_gate_of_two_is_paid_for_at_the_line() {
    let far = GatePlan::ring(at(0.0, 0.0, 40.0), 5.0).facing(DVec3::NEG_X);
    let mut run = Run::new(with_penalty(rings(&[0.0]).gate(far), 2), x(-2.0));
    run.tour(&[x(20.0), at(20.0, 0.0, 47.0), at(-20.0, 0.0, 47.0), x(-20.0), x(1.0)]);
    assert_eq!((penalised(&run), run.attempt.lap()), (vec![1], 1));
}

#[test]
fn a_gate_with_a_choice_of_ways_is_missed_with_its_neighbour() {
    let mut fork = ring(100.0);
    fork.alternatives.push(GatePlan::ring(at(100.0, 0.0, -30.0), 5.0).facing(DVec3::X));
    let course = rings(&[0.0]).gates([fork, ring(200.0), ring(300.0), ring(400.0)]);
    assert_eq!(penalised(&go_wide(with_penalty(course, 1), 15.0, 2, 405.0)), [1, 2]);
}

#[test]
fn a_round_track_of_two_gates_finishes_in_any_lane_and_either_way() {
    for (radius, turn) in [(50.0, 1.0), (47.0, -1.0), (53.0, 1.0)] {
        let gates = [GatePlan::ring(x(50.0), 5.0), GatePlan::ring(x(-50.0), 5.0)];
        let course = Course::builder("test").gates(gates).rules(rules(|it| it.laps = 2));
        let on_track = |degrees: i32| {
            DQuat::from_rotation_y(turn * f64::from(degrees).to_radians()) * x(radius)
        };
        let mut run = Run::new(course, on_track(-11));
        for degrees in (-10..730).step_by(3) {
            run.step(0.1, on_track(degrees));
        }
        assert_eq!(run.attempt.lap_times(), times(&[12_000, 12_000]));
        assert!(run.missed().is_empty());
        assert_ghost_stands(&run);
    }
}

#[test]
fn a_line_of_unsure_facing_ends_each_lap_in_the_direction_that_it_began() {
    let gates = [GatePlan::ring(x(0.0), 5.0), GatePlan::ring(x(50.0), 5.0)];
    let course = Course::builder("test").gates(gates).rules(rules(|it| it.circuit = true));
    let mut run = Run::new(course, x(-5.0));
    assert_eq!(run.tour(&[x(55.0), x(-5.0)]).passed(), [0, 1]);
    assert_eq!(run.tour(&[x(1.0)]).splits(), [0, 5000, 12_000]);
}

proptest! {
    #![proptest_config(crate::properties::seeded(150))]

    #[test]
    fn a_ghost_stands_however_its_racer_wandered(
        detours in prop::collection::vec((-1.0..3.0, -25.0..25.0), 0..14),
        stride in 0.3..6.0,
    ) {
        let places: Vec<f64> = (0..9).map(|gate| f64::from(gate) * 20.0).collect();
        let mut run = Run::new(with_penalty(rings(&places), 1), x(-1.0));
        run.drive(x(2.0), stride * 60.0);
        let mut along = 2.0;
        for (gates, aside) in detours {
            along += gates * 15.0;
            run.drive(at(along, 0.0, aside), stride * 60.0);
        }
        run.drive(x(5.0), 300.0).drive(x(170.0), 300.0);
        prop_assert_eq!(run.phase(), Phase::Finished);
        prop_assert!(run.attempt.splits().is_sorted());
        prop_assert!(penalised(&run).iter().all(|gate| run.missed().contains(gate)));
        assert_ghost_stands(&run);
    }
}
