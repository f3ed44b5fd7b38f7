//! Medal times from real and modelled finishes.

use gatelap::RaceTime;
use gatelap::proposal::{Evidence, USUAL_SHARES};

/// That many times, evenly from one to another.
fn spread(count: usize, least: f64, most: f64) -> Vec<RaceTime> {
    let time = |index: usize| least + (most - least) * (index + 1) as f64 / count as f64;
    (0..count).map(|index| RaceTime::from_seconds(time(index))).collect()
}

fn evidence(modelled: Vec<RaceTime>, real: Vec<RaceTime>) -> Evidence {
    let mut evidence = Evidence::default();
    evidence.modelled = modelled.into_iter().map(|time| (time, 1.0)).collect();
    evidence.real = real;
    evidence
}

fn times(evidence: &Evidence) -> Vec<f64> {
    evidence.propose(USUAL_SHARES).unwrap().on_offer().map(|(_, time)| time.seconds()).collect()
}

#[test]
fn either_kind_of_finish_is_enough() {
    assert_eq!(times(&evidence(spread(100, 20.0, 30.0), Vec::new())), [21.5, 25.0, 29.0]);
    assert_eq!(times(&evidence(Vec::new(), spread(100, 40.0, 50.0))), [41.5, 45.0, 49.0]);
    assert_eq!(Evidence::default().propose(USUAL_SHARES), None);
}

#[test]
fn real_runs_outweigh_any_number_of_modelled_ones_as_they_accumulate() {
    let with = |real: usize| evidence(spread(5000, 20.0, 30.0), spread(real, 40.0, 50.0));
    assert!(times(&with(2))[1] < 30.0 && times(&with(12))[1] > 40.0);
    assert!((with(10).real_share() - 0.5).abs() < 1e-9);
    assert_eq!(times(&with(1000)), [41.5, 45.0, 49.0]);
}

#[test]
fn one_run_gives_three_medals_that_are_apart() {
    assert_eq!(times(&evidence(Vec::new(), spread(1, 0.0, 10.0))), [10.0, 10.6, 15.0]);
    assert_eq!(times(&evidence(Vec::new(), spread(50, 10.0, 10.0))), [10.0, 10.1, 10.2]);
}

#[test]
fn the_author_time_is_the_fastest_known_and_the_limit_the_slowest_medal() {
    let mut evidence = evidence(spread(100, 20.0, 30.0), Vec::new());
    evidence.fastest = Some(RaceTime::from_millis(19_123));
    evidence.limit = Some(RaceTime::from_seconds(27.0));
    assert_eq!(times(&evidence), [19.123, 21.5, 25.0, 27.0]);
    evidence.real = vec![RaceTime::from_seconds(18.0)];
    assert_eq!(times(&evidence)[0], 18.0);
}
