//! A grid may be behind the line, on it or past it.

use gatelap::{Edition, Grid};

use crate::track::*;

fn standing(course: CourseBuilder, is_circuit: bool) -> CourseBuilder {
    course.rules(rules(|it| {
        it.circuit = is_circuit;
        it.countdown = Some(ms(1000));
    }))
}

/// The first leg is 100 m long.
fn oblong() -> CourseBuilder {
    let far_side = GatePlan::ring(at(0.0, 0.0, 40.0), 5.0).facing(DVec3::NEG_X);
    standing(rings(&[0.0, 100.0]).gate(far_side), true)
}

fn lap_from(course: CourseBuilder, grid: DVec3) -> Run {
    let mut run = Run::new(course, grid);
    run.step(1.0, grid);
    run.tour(&[x(110.0), at(110.0, 0.0, 40.0), at(-20.0, 0.0, 40.0), x(-20.0), x(1.0)]);
    run
}

#[test]
fn one_lap_finishes_from_behind_the_line_on_it_and_just_past_it() {
    for (along, first_split) in [(-4.0, 400), (0.0, 0), (0.3, 0), (9.0, 0)] {
        let run = lap_from(oblong(), x(along));
        let finish = run.attempt.finish().unwrap();
        assert_eq!(finish.splits[0], ms(first_split), "from {along} m");
        assert_eq!(finish.time, ms(34_000 - (along * 100.0) as i64));
        assert!(finish.counts && run.missed().is_empty());
        assert_eq!(run.ghost().judge(run.attempt.course()), Ok(finish));
    }
}

#[test]
fn a_racer_who_creeps_over_the_line_in_the_countdown_is_past_it() {
    let mut run = Run::new(oblong(), x(-1.0));
    assert_eq!(run.step(0.5, x(1.0)).step(0.6, x(1.0)).splits(), [0]);
}

#[test]
fn a_grid_well_past_the_line_is_practice_unless_it_is_the_courses_own() {
    for grid in [x(30.0), at(30.0, 0.0, -12.0)] {
        let run = lap_from(oblong(), grid);
        let finish = run.attempt.finish().unwrap();
        assert_eq!((finish.outcome(), run.missed()), ("practice", vec![]));
        assert_eq!(run.ghost().judge(run.attempt.course()), Ok(finish));

        let own = oblong().start(StartLine { position: grid, facing: DVec3::X });
        assert!(lap_from(own, grid).attempt.finish().unwrap().counts);
    }
}

#[test]
fn a_grid_on_the_way_round_to_the_line_still_has_to_cross_it() {
    let grid = at(20.0, 0.0, -15.0);
    let mut run = Run::new(oblong(), grid);
    run.step(1.0, grid).tour(&[at(-10.0, 0.0, -15.0), x(-10.0), x(5.0)]);
    assert_eq!(run.splits(), [5500]);
    assert!(run.attempt.counts());
}

#[test]
fn the_line_of_a_stage_counts_from_just_past_it_and_its_finish_never_does() {
    let grid_at = |places: &[f64], along: f64| {
        Grid::at(&standing(rings(places), false).build().unwrap(), x(along))
    };
    assert_eq!(grid_at(&[0.0, 100.0], 2.0), Grid::JustPast);
    assert_eq!(grid_at(&[0.0, 100.0], 30.0), Grid::Behind);
    assert_eq!(grid_at(&[0.0], 2.0), Grid::Behind);
}

#[test]
fn a_first_edition_run_that_went_back_for_the_line_still_stands() {
    let mut run = Run::new(oblong(), x(1.0));
    run.attempt = Attempt::with_edition(run.attempt.course().clone(), Edition::First);
    run.attempt.arm(x(1.0));
    run.step(1.0, x(1.0)).tour(&[x(-2.0), x(110.0), at(110.0, 0.0, 40.0)]);
    run.tour(&[at(-20.0, 0.0, 40.0), x(-20.0), x(1.0)]);
    let judged = run.ghost().judge_with_edition(run.attempt.course());
    assert_eq!(judged, Ok((run.attempt.finish().unwrap(), Edition::First)));
}

#[test]
fn a_flying_start_counts_from_on_the_line_to_within_its_rounding() {
    let starts =
        |along: f64| Run::new(rings(&[0.0, 50.0]), x(along)).tour(&[x(5.0)]).attempt.has_started();
    assert!(starts(0.0004));
    assert!(!starts(0.3));
}
