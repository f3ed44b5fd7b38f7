//! Times, medals and names as they are shown and read.

use crate::track::*;

#[test]
fn times_are_shown_and_read_back() {
    for (millis, text) in [
        (0, "0.000"),
        (38_000, "38.000"),
        (64_612, "1:04.612"),
        (3_723_456, "1:02:03.456"),
        (-1004, "-1.004"),
    ] {
        assert_eq!(
            (ms(millis).to_string().as_str(), RaceTime::parse(text)),
            (text, Some(ms(millis)))
        );
    }
    assert_eq!([ms(250).as_gap(), ms(-250).as_gap()], ["+0.250", "-0.250"]);
    assert_eq!(RaceTime::parse(" 41,5 "), Some(ms(41_500)));
    for text in ["", "fast", "1:60", "1:-5", "-1:05", "1:61:00", "1:1:1:1", "inf", "2e9"] {
        assert_eq!(RaceTime::parse(text), None, "{text}");
    }
}

#[test]
fn a_half_rounds_up_and_odd_rates_round_to_the_nearest_flick() {
    assert_eq!([0.0005, -0.0005, -0.0006].map(RaceTime::from_seconds), [ms(1), ms(0), ms(-1)]);
    assert!(
        [11, 13, 61]
            .into_iter()
            .all(|rate| GameTime::tick(rate) == GameTime::from_seconds(1.0 / f64::from(rate)))
    );
}

#[test]
fn the_next_medal_is_the_easiest_not_yet_earned() {
    let ladder = medals(10, 20).with(Medal::Bronze, ms(30));
    let next =
        [None, Some(31), Some(30), Some(20), Some(10)].map(|best| ladder.next_after(best.map(ms)));
    let (gold, silver, bronze) = (Some(Medal::Gold), Some(Medal::Silver), Some(Medal::Bronze));
    assert_eq!(next, [bronze, bronze, silver, gold, None]);
    assert_eq!(
        [10, 11, 30, 31].map(|time| ladder.earned_by(ms(time))),
        [gold, silver, bronze, None]
    );
}

#[test]
fn names_are_fixed_since_scripts_and_saves_hold_them() {
    assert_eq!(
        Medal::ALL.iter().map(Medal::to_string).collect::<Vec<_>>(),
        ["gold", "silver", "bronze"]
    );
    assert_eq!([Medal::named("Gold"), Medal::named("tin")], [Some(Medal::Gold), None]);
    assert_eq!(
        ["", "Any", "NONE", "Kart"].map(|it| MountRule::named(it).name().to_owned()),
        ["any", "any", "none", "Kart"]
    );
    let phases = [
        Phase::Idle,
        Phase::Armed,
        Phase::Countdown,
        Phase::Racing,
        Phase::Finished,
        Phase::Ended(EndReason::Landed),
    ];
    assert_eq!(phases.map(Phase::name).join(" "), "idle armed countdown racing finished ended");
    use EndReason::*;
    let reasons = [
        Cancelled,
        Restarted,
        TimeLimit,
        FalseStart,
        Dismounted,
        Mounted,
        Landed,
        InvalidPosition,
        RacerLost,
        CourseChanged,
    ];
    assert_eq!(
        reasons.map(|reason| reason.to_string()).join(" "),
        "cancelled restarted time_limit false_start dismounted mounted landed invalid_position racer_lost course_changed"
    );
}

#[test]
fn the_author_medal_is_above_gold() {
    let ladder = medals(8_000, 12_000).with(Medal::Author, ms(7_000));
    assert_eq!(ladder.earned_by(ms(7_000)), Some(Medal::Author));
    assert_eq!(ladder.earned_by(ms(7_001)), Some(Medal::Gold));
    assert_eq!(ladder.next_after(Some(ms(7_500))), Medal::named("Author"));
    assert!(Medal::Author > Medal::Gold);
    let too_slow = rings(&[0.0, 9.0]).medals(ladder.with(Medal::Author, ms(9_000)));
    let error = too_slow.build().unwrap_err().to_string();
    assert_eq!(error, "gold (8.000) is faster than the author time (9.000)");
}
