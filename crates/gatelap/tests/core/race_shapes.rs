//! Reverse, any order, alternatives, penalties, extensions, standings and the wrong way.

use gatelap::{WrongWay, standings};

use crate::track::*;

fn any_order(course: CourseBuilder) -> CourseBuilder {
    course.rules(rules(|it| it.any_order = true))
}

fn slalom(limit: i64) -> CourseBuilder {
    let rules = rules(|it| (it.miss_penalty, it.time_limit) = (Some(ms(5000)), Some(ms(limit))));
    rings(&[0.0, 20.0, 40.0, 60.0]).rules(rules)
}

fn fork() -> CourseBuilder {
    let mut gate = ring(20.0);
    gate.alternatives.push(GatePlan::ring(at(20.0, 0.0, 8.0), 2.0).facing(DVec3::X));
    rings(&[0.0]).gates([gate, ring(40.0)])
}

#[test]
fn a_reversed_course_is_run_the_other_way() {
    let start = StartLine { position: x(-5.0), facing: DVec3::X };
    let mut run = Run::new(fork().start(start).reversed(), x(41.0));
    run.tour(&[x(39.0), at(22.0, 0.0, 8.0), at(18.0, 0.0, 8.0), x(1.0), x(-1.0)]);
    assert_eq!((run.phase(), run.attempt.course().start()), (Phase::Finished, None));
    let circuit = square(2).reversed().build().unwrap();
    assert_eq!(circuit.route().take(3).collect::<Vec<_>>(), [x(0.0), CORNERS[2], CORNERS[1]]);
}

#[test]
fn free_gates_count_in_any_order_from_either_side_and_the_finish_waits() {
    let mut run = Run::new(any_order(rings(&[0.0, 10.0, 20.0, 30.0, 40.0])), x(-1.0));
    run.tour(&[x(1.0), at(5.0, 7.0, 0.0), at(35.0, 7.0, 0.0), x(35.0), x(45.0)]);
    assert_eq!((run.attempt.due_gates(), run.attempt.due_gate()), (&[1, 2, 3][..], Some(3)));
    run.tour(&[x(21.0)]).step(1.0, x(9.0));
    assert_eq!((run.passed(), run.missed()), (vec![0, 3, 2, 1], vec![]));
    assert_eq!(run.tour(&[x(41.0)]).phase(), Phase::Finished);
    assert_eq!(run.ghost().judge(run.attempt.course()).ok(), run.attempt.finish());
}

#[test]
fn with_a_countdown_or_laps_the_free_gates_differ() {
    let counted = rules(|it| (it.any_order, it.countdown) = (true, Some(ms(1))));
    let mut run = Run::new(rings(&[0.0, 10.0, 20.0]).rules(counted), x(5.0));
    run.step(1.0, x(5.0)).tour(&[x(11.0), x(-1.0)]);
    assert_eq!((run.passed(), run.attempt.lap()), (vec![1, 0], 0));
    assert!(!run.events.iter().any(|event| matches!(event, Event::LapCompleted { .. })));
    let lapped = rules(|it| (it.any_order, it.laps) = (true, 2));
    let mut run = Run::new(rings(&[0.0, 10.0, 20.0]).rules(lapped), x(-1.0));
    assert_eq!(run.tour(&[x(21.0), x(-1.0), x(1.0)]).attempt.due_gates(), [1, 2]);
}

#[test]
fn an_alternative_counts_in_place_of_its_gate() {
    for (aside, way) in [(0.0, 0), (8.0, 1)] {
        let mut run = Run::new(fork(), x(-1.0));
        run.tour(&[x(1.0), at(18.0, 0.0, aside), at(22.0, 0.0, aside)]);
        assert!(
            matches!(run.events.last(), Some(&Event::GatePassed { index: 1, via, .. }) if via == way)
        );
        assert_eq!((run.attempt.last_gate().unwrap().centre().z, run.missed()), (aside, vec![]));
    }
    let mut run = Run::new(fork(), x(-1.0));
    assert_eq!(run.tour(&[x(1.0), at(20.0, 7.0, 0.0), at(25.0, 7.0, 0.0)]).missed(), [0; 0]);
    assert_eq!(run.tour(&[x(41.0)]).missed(), [1]);
}

#[test]
fn a_missed_gate_costs_its_penalty_and_is_skipped() {
    for aside in [6.0, 30.0] {
        let mut run = Run::new(slalom(60_000), x(0.0));
        run.step(1.0, x(10.0)).step(0.0, at(10.0, aside, 0.0)).drive(at(30.0, aside, 0.0), 10.0);
        run.step(0.0, x(30.0)).drive(x(45.0), 10.0);
        assert_eq!((run.attempt.clock(), run.attempt.time_left()), (ms(9500), Some(ms(50_500))));
        let skipped_at = if aside < 10.0 { 7000 } else { 9000 };
        assert_eq!(run.drive(x(61.0), 10.0).splits(), [0, skipped_at, 9000, 11_000]);
        assert_eq!((run.passed(), run.missed()), (vec![0, 2, 3], vec![1]));
        let (finish, ghost) = (run.attempt.finish().unwrap(), run.ghost());
        assert_eq!((finish.penalty, ghost.arrivals().last()), (ms(5000), Some(ms(6000))));
        assert_eq!(ghost.judge(run.attempt.course()), Ok(finish));
    }
}

#[test]
fn a_penalty_can_pass_the_limit_and_never_stands_in_for_the_finish() {
    let by = |along: f64| [at(along - 5.0, 6.0, 0.0), at(along + 1.0, 6.0, 0.0)];
    let mut run = Run::new(slalom(6500), x(0.0));
    assert_eq!(run.tour(&[x(1.0)]).tour(&by(20.0)).phase(), Phase::Racing);
    assert_eq!(run.tour(&[x(41.0)]).phase(), Phase::Ended(EndReason::TimeLimit));
    let mut run = Run::new(slalom(60_000), x(0.0));
    run.tour(&[x(45.0)]).tour(&by(60.0));
    assert_eq!((run.missed(), run.attempt.penalty(), run.phase()), (vec![3], ms(0), Phase::Racing));
}

#[test]
fn a_gate_can_extend_the_limit() {
    let mut bonus = ring(20.0);
    bonus.extension = Some(ms(2000));
    let course = rings(&[0.0]).gates([bonus, ring(45.0)]);
    let course = course.rules(rules(|it| it.time_limit = Some(ms(3000))));
    let run = sprint_on(course.clone(), 10.0);
    assert_eq!(run.attempt.finish().unwrap().medal, Some(Medal::Bronze));
    assert!(
        run.events.iter().any(
            |it| matches!(it, &Event::TimeExtended { index: 1, time, .. } if time == ms(2000))
        )
    );
    assert_eq!(
        [8.0, 6.0].map(|speed| sprint_on(course.clone(), speed).attempt.clock()),
        [ms(5000), ms(3000)]
    );
    let lapped = course.rules(rules(|it| (it.laps, it.time_limit) = (3, Some(ms(3000)))));
    assert_eq!(lapped.build().unwrap().longest_time(), Some(ms(9000)));
}

#[test]
fn standings_go_by_finish_then_gates_then_distance() {
    let to = |along: f64| {
        let mut run = Run::new(rings(&[0.0, 50.0, 100.0]), x(-5.0));
        run.tour(&[x(along)]);
        run.attempt
    };
    let mut out = to(90.0);
    out.end(EndReason::Cancelled);
    let field =
        [out, to(-1.0), to(49.0), to(60.2), to(60.7), sprint(9.0).attempt, sprint(11.0).attempt];
    assert_eq!(standings::rank(&field), [6, 5, 4, 3, 2, 1, 0]);
}

/// The places along X at which the warning goes on or off.
fn wrong_way_turns(course: CourseBuilder, stops: &[i32]) -> Vec<(i32, bool)> {
    let (mut run, mut watch, mut turns, mut here) =
        (Run::new(course, x(-0.5)), WrongWay::default(), vec![], -1);
    for &stop in stops {
        while here != stop {
            here += (stop - here).signum();
            run.step(0.1, x(f64::from(here) + 0.5));
            turns.extend(watch.update(&run.attempt).map(|on| (here, on)));
            assert_eq!(watch.is_on(), turns.last().is_some_and(|turn| turn.1));
        }
    }
    turns
}

#[test]
fn falling_far_back_or_reversing_through_a_gate_is_the_wrong_way() {
    let course = || rings(&[0.0, 100.0, 130.0]);
    assert_eq!(wrong_way_turns(course(), &[90, 45, 131]), []);
    assert_eq!(wrong_way_turns(course(), &[90, 20, 131]), [(39, true), (23, false)]);
    assert_eq!(wrong_way_turns(course(), &[125, 101, 131]), [(104, true), (104, false)]);
    assert_eq!(wrong_way_turns(course(), &[102, 99, 131]), [(99, true), (100, false)]);
    assert_eq!(wrong_way_turns(any_order(course()), &[90, 20]), []);
    let wide = rings(&[0.0]).gate(GatePlan::ring(x(100.0), 10.0));
    assert_eq!(wrong_way_turns(wide, &[90, 20, 40]), [(39, true), (26, false)]);
    let one_gate = rings(&[0.0]).rules(rules(|it| it.laps = 2));
    assert_eq!(wrong_way_turns(one_gate, &[90, -5, 5]), [(-1, true), (0, false)]);
}

#[test]
fn a_racer_who_has_started_leads_one_who_still_waits_nearer_the_gate() {
    let after = |seconds: f64, along: f64| {
        let course = rings(&[50.0]).rules(rules(|it| it.countdown = Some(ms(3000))));
        Run::new(course, x(along)).step(seconds, x(along)).attempt.clone()
    };
    assert_eq!(standings::rank(&[after(1.0, 40.0), after(4.0, 0.0)]), [1, 0]);
}
