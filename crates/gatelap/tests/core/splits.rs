//! Gaps at gates and between them.

use gatelap::splits::{self, Pacer};

use crate::track::*;

fn under_way(along: f64, speed: f64) -> Attempt {
    let course = sprint(10.0).attempt.course().to_builder();
    let mut run = Run::new(course.rules(rules(|it| it.time_limit = Some(ms(30_000)))), x(0.0));
    run.drive(x(along), speed);
    run.attempt
}

#[test]
fn the_table_gives_gaps_segments_and_new_bests() {
    let rows = splits::table(&times(&[3, 7, 12]), &times(&[4, 6, 12]), &times(&[3, 2, 6]));
    let told: Vec<_> = rows
        .iter()
        .map(|it| (it.gap.unwrap().millis(), it.segment.millis(), it.is_best_segment))
        .collect();
    assert_eq!(told, [(-1, 3, false), (1, 4, false), (0, 5, true)]);
}

#[test]
fn the_live_gap_is_the_time_since_the_rival_was_here() {
    let mut rival = Run::new(rings(&[0.0, 50.0, 100.0]), x(0.0));
    rival.drive(x(70.0), 20.0).drive(x(101.0), 5.0);
    let pacer = Pacer::of_ghost(&rival.ghost());
    for (along, millis) in [(20.0, 1000), (60.0, 3000), (90.0, 1500), (101.0, 500)] {
        let gap = pacer.live_gap(&under_way(along, 10.0)).unwrap();
        assert!((gap.millis() - millis).abs() < 10, "{gap} at {along} m");
    }
    assert_eq!(pacer.live_gap(&under_way(-1.0, 10.0)), None);
}

#[test]
fn where_a_leg_crosses_itself_the_likelier_time_is_taken() {
    let round =
        [x(30.0), at(30.0, 0.0, 10.0), at(20.0, 0.0, 10.0), at(20.0, 0.0, -10.0), x(45.0), x(51.0)];
    let course = || rings(&[-200.0, 0.0, 50.0]);
    let pacer = Pacer::of_ghost(&Run::new(course(), x(-200.0)).tour(&round).ghost());
    let (mut early, mut late) = (Run::new(course(), x(-200.0)), Run::new(course(), x(-200.0)));
    early.tour(&[x(20.0)]);
    late.tour(&round[..3]).tour(&[x(20.0)]);
    assert!(
        [early, late].iter().all(|run| pacer.live_gap(&run.attempt).unwrap().millis().abs() < 10)
    );
}

#[test]
fn splits_alone_give_a_live_gap() {
    let attempt = under_way(75.0, 10.0);
    let pacer = Pacer::of_splits(attempt.course(), &times(&[0, 4000, 12_000]));
    assert_eq!(pacer.live_gap(&attempt), Some(ms(-500)));
}

#[test]
fn the_pace_is_toward_the_next_medal_still_in_reach() {
    let pace = |along, speed, best: Option<i64>| {
        let attempt = under_way(along, speed);
        let pace = Pacer::steady(attempt.course()).pace(&attempt, best.map(ms))?;
        Some((pace.medal, pace.gap.millis()))
    };
    assert_eq!(pace(25.0, 10.0, None), Some((Medal::Gold, 500)));
    assert_eq!(pace(25.0, 10.0, Some(20_000)), Some((Medal::Silver, -500)));
    assert_eq!(pace(25.0, 10.0, Some(1000)), Some((Medal::Gold, 500)));
    assert_eq!(pace(90.0, 10.0, Some(9000)), Some((Medal::Silver, -1800)));
    assert_eq!(pace(-1.0, 10.0, None), None);
}

#[test]
fn the_chart_follows_the_gap_along_the_course() {
    let chart = Pacer::of_ghost(&sprint(20.0).ghost()).chart(&sprint(10.0).ghost(), 4);
    assert_eq!(chart.len(), 5);
    for (index, (share, gap)) in chart.into_iter().enumerate() {
        assert!((share - index as f64 / 4.0).abs() < 0.01 && (gap - 5.0 * share).abs() < 0.02);
    }
}

#[test]
fn a_penalty_shows_in_the_gap_from_the_gate_that_was_missed() {
    let course = || rings(&[0.0, 50.0, 100.0]).rules(rules(|it| it.miss_penalty = Some(ms(5000))));
    let mut sloppy = Run::new(course(), x(0.0));
    sloppy.drive(x(45.0), 10.0).step(0.0, at(45.0, 6.0, 0.0)).drive(at(55.0, 6.0, 0.0), 10.0);
    let sloppy = sloppy.step(0.0, x(55.0)).drive(x(101.0), 10.0).ghost();
    let clean = sprint_on(course(), 10.0).ghost();
    let gaps = |rival, run| {
        Pacer::of_ghost(rival).chart(run, 3).iter().map(|it| it.1.round()).collect::<Vec<_>>()
    };
    assert_eq!(gaps(&clean, &sloppy), [0.0, 0.0, 5.0, 5.0]);
    assert_eq!(gaps(&sloppy, &clean), [0.0, 0.0, -5.0, -5.0]);
}

#[test]
fn the_live_gap_follows_a_rival_who_surges_and_holds_far_behind() {
    let mut rival = Run::new(rings(&[0.0, 50.0, 100.0]), x(0.0));
    rival.drive(x(23.0), 10.0).drive(x(23.3), 1.0).drive(x(50.3), 10.0).drive(x(101.0), 10.0);
    let pacer = Pacer::of_ghost(&rival.ghost());
    for (along, speed, millis) in [(22.8, 10.0, 0), (23.5, 10.0, -270), (45.5, 2.0, 17_930)] {
        let gap = pacer.live_gap(&under_way(along, speed)).unwrap();
        assert!((gap.millis() - millis).abs() < 30, "{gap} at {along} m");
    }
}

#[test]
fn a_steady_pacer_just_earns_the_best_medal() {
    let attempt = under_way(75.0, 10.0);
    assert_eq!(Pacer::steady(attempt.course()).live_gap(&attempt), Some(ms(1500)));
}
