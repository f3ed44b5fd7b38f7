//! Which sequences of levels make a run of a tour.

use super::touring::*;
use super::*;

fn time_after(stages: &[usize]) -> Option<i64> {
    let mut game = Game::new();
    for &stage in stages {
        game.play(stage, 10.0);
    }
    Some(game.summary().best_time()?.millis())
}

#[test]
fn stages_that_are_out_of_order_or_alone_make_no_run() {
    for stages in [&[2][..], &[1, 2], &[0, 2], &[0, 2, 1], &[0, 2, 1, 2], &[0, 1, 0, 2]] {
        assert_eq!(time_after(stages), None, "{stages:?}");
    }
    for stages in [&[0, 1, 2][..], &[2, 0, 1, 2], &[0, 1, 0, 1, 2], &[0, 0, 1, 2]] {
        assert_eq!(time_after(stages), Some(7000), "{stages:?}");
    }
}

#[test]
fn a_later_stage_that_is_played_again_keeps_its_first_time() {
    let mut game = Game::new();
    game.play(0, 10.0);
    game.play(1, 10.0);
    game.restart();
    game.go(25.0, 50.0);
    assert_eq!(game.progress(), None);
    game.play(2, 10.0);
    assert_eq!(game.clock(), 7000);
}

#[test]
fn a_fall_after_the_finish_does_not_lose_the_stage() {
    let mut game = Game::new();
    for stage in 0..2 {
        game.play(stage, 10.0);
        game.load(stage);
        game.wait(30);
        assert_eq!(game.tour.next_stage(), Some(stage + 1));
    }
    game.play(2, 10.0);
    assert_eq!(game.clock(), 7000);
}

#[test]
fn rolling_on_into_a_hot_lap_does_not_begin_a_new_run() {
    let mut game = Game::new();
    let both_ways = [sphere(x(0.0), 1.0), sphere(x(20.0), 1.0)];
    game.courses[0] = Course::builder("loop").gates(both_ways).rules(rules(|it| it.circuit = true));
    game.load(0);
    game.go(25.0, 10.0);
    game.go(-3.0, 10.0);
    assert!(game.keeper.attempt().unwrap().follows_a_finish());
    assert!(game.progress().unwrap().is_stage_finished);
    assert_eq!(game.tour.next_stage(), Some(1));
}

#[test]
fn a_run_that_is_abandoned_cannot_be_taken_up_again() {
    let mut game = Game::new();
    game.play(0, 10.0);
    game.tour.abandon();
    game.play(1, 10.0);
    assert_eq!(game.progress(), None);
    assert_eq!(game.tour.next_stage(), None);
}

#[test]
fn a_tour_may_go_through_one_level_twice() {
    let mut game = Game::new();
    for course in [0, 1, 0] {
        game.load_as(course, if course == 0 { vec![0, 2] } else { vec![1] });
        game.go(25.0, 10.0);
    }
    assert_eq!(game.summary().best_time(), Some(ms(7000)));
}
