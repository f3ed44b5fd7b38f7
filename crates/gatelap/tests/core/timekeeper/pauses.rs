use gatelap::timekeeper::Pause;

use super::*;

#[test]
fn either_pause_holds_the_clock_and_a_move_during_it_passes_no_gate() {
    for cause in [Pause::Trial, Pause::Game] {
        let mut trial = Trial::short();
        trial.start_and_go(9.0, 10.0);
        trial.keeper.pause(cause);
        assert!(trial.keeper.is_paused(cause));
        trial.go(11.0, 10.0);
        assert_eq!(trial.clock(), 900);
        trial.keeper.resume(cause, Some(x(11.0)));
        trial.wait(6);
        assert_eq!(trial.clock(), 1_000);
        assert_eq!(trial.keeper.attempt().unwrap().due_gate(), Some(1));
    }
}

#[test]
fn the_clock_runs_only_when_both_pauses_are_lifted() {
    let mut trial = Trial::short();
    trial.start_and_go(9.0, 10.0);
    trial.keeper.pause(Pause::Trial);
    trial.keeper.pause(Pause::Game);
    trial.keeper.resume(Pause::Game, None);
    assert!(!trial.keeper.is_paused(Pause::Game));
    assert!(trial.keeper.attempt().unwrap().is_paused());
    trial.keeper.resume(Pause::Trial, None);
    trial.wait(6);
    assert_eq!(trial.clock(), 1_000);
}

#[test]
fn nothing_arms_by_itself_in_a_pause_and_an_attempt_armed_in_one_is_held() {
    let mut trial = Trial::short();
    trial.keeper.pause(Pause::Game);
    trial.wait(3);
    assert_eq!(trial.keeper.phase(), Phase::Idle);
    trial.start_and_go(1.0, 10.0);
    trial.keeper.resume(Pause::Game, Some(x(1.0)));
    trial.wait(1);
    assert_eq!(trial.keeper.phase(), Phase::Armed);
}

#[test]
fn a_time_scale_of_zero_is_a_pause() {
    let mut trial = Trial::short();
    trial.start_and_go(5.0, 10.0);
    for along in [5.0, 11.0, 5.0] {
        let mut sighting = gatelap::timekeeper::Sighting::from(x(along));
        sighting.is_time_scaled = true;
        trial.keeper.step(GameTime::ZERO, sighting);
    }
    trial.go(21.0, 10.0);
    assert_eq!(trial.keeper.board().best.unwrap().splits, times(&[0, 1000, 2000]));
}
