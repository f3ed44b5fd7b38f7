//! Close calls: what counts as a pass or a miss when gates crowd, repeat or are jumped to.

use crate::track::*;

fn one_gate_circuit() -> CourseBuilder {
    rings(&[0.0]).rules(rules(|it| it.laps = 3))
}

fn high(along: f64) -> Racer<'static> {
    Racer::from(x(along)).at_height(5.0)
}

#[test]
fn a_gate_comes_before_an_alternative_that_is_crossed_at_the_same_instant() {
    let mut gate = ring(10.0);
    gate.alternatives.push(GatePlan::ring(at(10.0, 1.0, 0.0), 5.0).facing(DVec3::X));
    let mut run = Run::new(rings(&[0.0]).gate(gate), x(0.0));
    assert_eq!(run.step(1.0, x(11.0)).attempt.last_gate().unwrap().centre(), x(10.0));
}

#[test]
fn a_sphere_around_the_gate_before_it_counts_at_the_same_instant() {
    let mut run = Run::new(rings(&[0.0, 10.0]).gate(sphere(x(11.0), 3.0)), x(0.0));
    assert_eq!(run.tour(&[x(10.5)]).splits(), [0, 1000, 1000]);
}

#[test]
fn one_step_misses_the_next_gate_only_if_it_goes_by_it_after_the_pass() {
    for (along, missed) in [(9.0, vec![]), (10.0, vec![]), (11.0, vec![2])] {
        let beside = GatePlan::ring(at(along, 0.0, 7.0), 5.0).facing(DVec3::X);
        let mut run = Run::new(rings(&[0.0, 10.0]).gate(beside), x(0.0));
        assert_eq!(run.step(1.0, x(8.0)).step(1.0, x(12.0)).missed(), missed, "at {along} m");
    }
}

#[test]
fn the_gate_of_a_one_gate_circuit_can_be_missed() {
    let mut run = Run::new(one_gate_circuit(), x(-2.0));
    run.tour(&CORNERS[..4]).tour(&[at(-3.0, 6.0, 0.0), at(3.0, 6.0, 0.0)]);
    assert_eq!((run.passed(), run.missed()), (vec![0], vec![0]));
}

#[test]
fn respawning_in_the_gate_of_a_one_gate_circuit_costs_no_lap() {
    let mut run = Run::new(one_gate_circuit(), x(-2.0));
    run.tour(&CORNERS[..2]).attempt.respawn();
    assert_eq!(run.step(0.1, x(0.0)).tour(&CORNERS).attempt.lap(), 1);
}

#[test]
fn a_racer_who_jumps_to_just_behind_a_new_gate_can_pass_it() {
    let mut run = Run::new(rings(&[0.0, 100.0]), x(0.0));
    assert_eq!(run.step(1.0, x(5.0)).step(1.0, x(98.0)).step(1.0, x(102.0)).splits(), [0, 2500]);
}

#[test]
fn a_pause_high_inside_a_sphere_does_not_undo_having_come_in() {
    let course = rings(&[0.0]).gate(sphere(x(10.0), 3.0));
    let mut run = Run::new(course.rules(rules(|it| it.max_height = Some(2.0))), x(0.0));
    run.step(1.0, x(1.0)).step(1.0, high(2.0)).step(1.0, high(9.0)).attempt.pause();
    run.attempt.resume(x(9.0));
    assert_eq!(run.step(1.0, x(10.0)).splits(), [0, 3600]);
}

#[test]
fn a_ghost_that_drops_into_a_repeated_sphere_is_judged_again() {
    let rules = rules(|it| (it.circuit, it.max_height) = (true, Some(2.0)));
    let mut run = Run::new(Course::builder("test").gate(sphere(x(0.0), 3.0)).rules(rules), x(-4.0));
    run.step(1.0, x(0.0)).step(1.0, high(9.0)).step(1.0, high(1.0)).step(1.0, x(0.0));
    assert_eq!(run.ghost().judge(run.attempt.course()).unwrap().time, ms(3350));
}

#[test]
fn one_crossing_of_a_gate_inside_the_starting_sphere_is_one_lap() {
    let course = Course::builder("test").gates([sphere(x(0.0), 9.0), ring(5.0)]);
    let mut run = Run::new(course.rules(rules(|it| it.laps = 3)), x(-10.0));
    assert_eq!(run.tour(&[x(6.05)]).passed(), [0, 1, 0]);
}

#[test]
fn a_ghost_that_starts_inside_a_sphere_and_takes_the_other_way_is_judged_again() {
    let mut gate = ring(0.0);
    gate.alternatives.push(sphere(x(-3.0), 2.0));
    let mut run = Run::new(Course::builder("test").gates([gate, ring(9.0)]), x(-3.0));
    run.step(1.0, x(3.0)).step(1.0, x(9.0));
    assert_eq!(run.ghost().judge(run.attempt.course()).unwrap().time, ms(1500));
}
