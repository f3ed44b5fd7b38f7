//! The clock, the rival and the record of a tour.

use gatelap::timekeeper::Pause;
use gatelap::tour::{Tour, TourError};

use super::touring::*;
use super::*;

#[test]
fn one_clock_runs_over_the_stages_and_counts_the_way_to_each_later_first_gate() {
    let mut game = Game::new();
    game.load(0);
    game.wait(300);
    game.go(25.0, 10.0);
    game.wait(300);
    assert_eq!(game.clock(), 2000);
    game.load(1);
    game.wait(60);
    assert_eq!(game.clock(), 3000);
    game.go(25.0, 10.0);
    assert_eq!(game.tour.next_stage(), Some(2));
    game.play(2, 10.0);

    let result = game.tour.result().unwrap();
    assert_eq!(result.finish.splits, times(&[2000, 5500, 8000]));
    assert_eq!(result.finish.medal, Some(Medal::Silver));
    assert!(result.entry.is_record && result.entry.is_new_medal);
    assert_eq!(game.summary().best_time(), Some(ms(8000)));
    assert_eq!(game.summary().top_ten[0].id, result.entry.top_run.unwrap());
    assert_eq!(summary_of(&game.records.borrow(), "coast", "").best_time(), Some(ms(2000)));
}

#[test]
fn a_countdown_and_a_pause_are_left_out() {
    let mut game = Game::new();
    let counted = rules(|it| it.countdown = Some(ms(3000)));
    game.courses[1] = game.courses[1].clone().rules(counted);
    game.play(0, 10.0);
    game.load(1);
    game.wait(180);
    assert_eq!(game.clock(), 2000);
    game.go(25.0, 10.0);
    game.load(2);
    game.keeper.pause(Pause::Game);
    game.wait(100);
    game.keeper.resume(Pause::Game, None);
    game.go(25.0, 10.0);
    assert_eq!(game.clock(), 7000);
}

#[test]
fn a_restart_or_a_reload_on_a_later_stage_keeps_the_time_that_was_lost() {
    let retries: [fn(&mut Game); 2] = [Game::restart, |game| game.load(1)];
    for retry in retries {
        let mut game = Game::new();
        game.play(0, 10.0);
        game.load(1);
        game.go(-2.0, 10.0);
        retry(&mut game);
        assert_eq!(game.clock(), 2300);
        game.go(15.0, 10.0);
        retry(&mut game);
        assert_eq!(game.clock(), 4300);
        game.go(25.0, 10.0);
        game.play(2, 10.0);
        assert_eq!(game.summary().best_time(), Some(ms(9300)));
    }
}

#[test]
fn a_restart_or_a_reload_on_the_first_stage_begins_the_run_again() {
    let retries: [fn(&mut Game); 2] = [Game::restart, |game| game.load(0)];
    for retry in retries {
        let mut game = Game::new();
        game.load(0);
        game.go(15.0, 10.0);
        retry(&mut game);
        assert_eq!(game.clock(), 0);
        game.go(25.0, 10.0);
        retry(&mut game);
        game.go(25.0, 20.0);
        assert_eq!(game.progress().unwrap().splits, times(&[1000]));
    }
}

#[test]
fn time_taken_off_an_attempt_that_is_given_up_is_not_kept() {
    let mut game = Game::new();
    game.play(0, 10.0);
    game.load(1);
    game.go(10.0, 10.0);
    game.keeper.add_time(GameTime::from_seconds(-0.5));
    game.go(15.0, 10.0);
    assert_eq!(game.clock(), 3500);
    game.restart();
    assert_eq!(game.clock(), 4000);
    game.go(10.0, 10.0);
    game.keeper.add_time(GameTime::from_seconds(1.0));
    game.go(25.0, 10.0);
    game.play(2, 10.0);
    assert_eq!(game.clock(), 10_000);
    assert!(game.summary().top_ten[0].is_scripted);
}

#[test]
fn each_stage_is_raced_against_the_best_whole_run() {
    let mut game = Game::new();
    game.play_all([10.0; 3]);
    // This sets a better record on the second course, outside any run.
    game.play(1, 50.0);
    let saved = reloaded(&game.records.borrow());
    game.records.replace(saved);

    game.play(0, 20.0);
    assert_eq!(game.progress().unwrap().gap, Some(ms(-1000)));
    game.load(1);
    assert_eq!(game.ghost_times(), [2000]);
    assert_eq!(game.progress().unwrap().gap, Some(ms(-1000)));
    game.go(15.0, 5.0);
    let gap = game.progress().unwrap().gap.unwrap();
    assert!((gap - ms(1000)).millis().abs() < 20, "{gap}");
    assert_eq!(game.keeper.split_table()[1].gap, Some(ms(1000)));
    game.go(25.0, 5.0);
    game.play(2, 10.0);

    let result = game.tour.result().unwrap();
    assert_eq!(result.split_gaps, [-1000, 1500, 1500].map(|gap| Some(ms(gap))));
    assert!(!result.entry.is_record);
    assert_eq!(result.entry.previous_best, Some(ms(7000)));
    game.play(1, 10.0);
    assert_eq!(game.ghost_times(), [400]);
}

#[test]
fn one_practice_stage_makes_the_whole_run_practice() {
    let mut game = Game::new();
    game.play(0, 20.0);
    game.load(1);
    game.go(5.0, 20.0);
    game.keeper.respawn();
    game.go(25.0, 20.0);
    game.load(2);
    assert!(!game.progress().unwrap().counts);
    game.go(25.0, 20.0);
    assert_eq!(game.tour.result().unwrap().finish.medal, None);
    assert_eq!(game.summary().best_time(), None);
    assert_eq!(game.summary().top_ten, []);
}

#[test]
fn editing_any_stage_starts_the_record_anew() {
    for edited in 0..3 {
        let mut game = Game::new();
        game.play_all([20.0; 3]);
        game.courses[edited] = game.courses[edited].clone().gate(ring(24.0));
        for stage in 0..3 {
            game.play(stage, 10.0);
            assert_eq!(game.progress().unwrap().gap.is_some(), stage < edited);
        }
        assert!(game.tour.result().unwrap().entry.is_record);
        assert_eq!(game.summary().best_time(), Some(ms(7400)));
    }
}

#[test]
fn a_run_in_several_categories_has_a_board_of_its_own() {
    for (categories, board) in [(["car", "", "car"], "car"), (["car", "jet", "car"], "car+jet+car")]
    {
        let mut game = Game::new();
        for (stage, category) in categories.into_iter().enumerate() {
            game.load(stage);
            let mut options = game.keeper.options().clone();
            options.category = category.to_owned();
            game.keeper.set_options(options);
            game.go(25.0, 10.0);
        }
        assert_eq!(game.records.borrow().categories("cup"), [board]);
    }
}

#[test]
fn a_cleared_run_is_no_longer_raced() {
    let mut game = Game::new();
    game.play_all([10.0; 3]);
    game.load(0);
    game.records.borrow_mut().clear_all(0);
    game.tour.refresh_rival();
    game.wait(1);
    assert_eq!(game.ghost_times(), [0; 0]);
}

#[test]
fn a_tour_that_cannot_be_run_says_why() {
    let error = |id, stages, medals| Tour::new(id, stages, medals).unwrap_err();
    assert_eq!(error("", 2, Medals::default()), TourError::NoId);
    assert_eq!(error("cup", 1, Medals::default()), TourError::TooShort);
    assert_eq!(error("cup", 2, medals(-1, 5)), TourError::MedalTime(Medal::Gold));
    let text = error("cup", 2, medals(9, 5)).to_string();
    assert_eq!(text, "the time for silver is faster than the time for gold");
}
