use gatelap::proposal::{from_author, from_best, from_times, time_limit_for, with_author};

use crate::track::*;

fn millis(medals: Medals) -> Vec<i64> {
    medals.on_offer().map(|(_, time)| time.millis()).collect()
}

#[test]
fn medals_from_one_time_are_rounded_up_to_a_tenth_and_never_further() {
    assert_eq!(millis(from_best(ms(40_000))), [40_000, 46_000, 56_000]);
    assert_eq!(millis(from_best(ms(40_001))), [40_100, 46_100, 56_100]);
    assert_eq!(millis(from_best(ms(87))), [100, 200, 200]);
}

#[test]
fn no_medal_is_faster_than_the_fastest_run_or_slower_than_the_limit() {
    let wanted = [ms(9_000), ms(12_340), ms(30_000)];
    assert_eq!(millis(from_times(wanted, ms(10_050), Some(ms(20_050)))), [10_100, 12_400, 20_050]);
}

#[test]
fn the_limit_is_raised_only_by_what_the_extensions_do_not_cover() {
    let limited = || rules(|it| it.time_limit = Some(ms(10_000)));
    let plain = rings(&[0.0, 10.0]).rules(limited()).build().unwrap();
    assert_eq!(time_limit_for(&plain, &medals(5_000, 9_000)), Some(ms(10_000)));
    assert_eq!(time_limit_for(&plain, &medals(5_000, 14_000)), Some(ms(14_000)));

    let mut bonus = ring(20.0);
    bonus.extension = Some(ms(3_000));
    let extended = rings(&[0.0]).gate(bonus).rules(limited()).build().unwrap();
    assert_eq!(time_limit_for(&extended, &medals(5_000, 14_000)), Some(ms(11_000)));

    let unlimited = rings(&[0.0, 10.0]).build().unwrap();
    assert_eq!(time_limit_for(&unlimited, &medals(5_000, 14_000)), None);
}

#[test]
fn the_author_medal_is_the_exact_time_and_is_offered_only_above_gold() {
    assert_eq!(millis(from_author(ms(40_001))), [40_001, 42_500, 48_100, 60_100]);
    assert_eq!(millis(with_author(medals(9_000, 12_000), ms(8_999))), [8_999, 9_000, 12_000]);
    assert_eq!(millis(with_author(medals(9_000, 12_000), ms(9_000))), [9_000, 12_000]);
}
