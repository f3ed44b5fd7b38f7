//! A course may forbid the items that its vehicle can carry.

use gatelap_lab::{Doubt, Vehicle};
use gatelap_sim::v1::MoverKind;
use gatelap_workshop::{Registry, Simulator};

use crate::bench::{Bench, COUNTDOWN, FLYING_START, author_run, field, open};
use crate::sled::{Sled, WAX};

fn registry() -> Registry {
    let mut registry = Registry::new();
    registry.add_vehicle(Sled).add_terrain("field", 1, field);
    registry
}

#[test]
fn a_run_with_an_item_is_proved_only_where_the_item_is_allowed() {
    let usual = open(&registry(), COUNTDOWN, "").unwrap();
    let plain = author_run(&usual, &[]).unwrap();
    let waxed = author_run(&usual, &[WAX]).unwrap();
    assert!(waxed.time() < plain.time());

    let forbidden = Some(Doubt::ForbiddenItem(WAX.into()));
    for (key, doubt) in [("", None), ("items = ['Wax']", None), ("items = []", forbidden)] {
        let project = open(&registry(), COUNTDOWN, key).unwrap();
        let simulator = Simulator::new(&project).unwrap();
        assert_eq!(project.course().fingerprint(), usual.course().fingerprint());
        assert_eq!(simulator.verify(&plain).err(), None, "{key}");
        assert_eq!(simulator.verify(&waxed).err(), doubt, "{key}");
    }
}

#[test]
fn an_item_that_is_unknown_or_forbidden_is_refused_before_any_lap() {
    let error = open(&registry(), COUNTDOWN, "items = ['oil']").unwrap_err();
    assert_eq!(error.cause, "a sled has no item \"oil\"; use wax");
    assert_eq!(error.line, Some(5));

    let project = open(&registry(), COUNTDOWN, "items = []").unwrap();
    let cause = |item| author_run(&project, &[item]).unwrap_err().cause;
    assert_eq!(cause("oil"), "a sled has no item \"oil\"; use wax");
    assert_eq!(cause(WAX), "the course does not allow the item \"wax\"");
}

#[test]
fn the_autopilot_keeps_its_item_until_the_clock_has_started() {
    let bench = Bench::new(MoverKind::Runner, FLYING_START);
    let mut line = bench.line();
    line.items.push("infusion".to_owned());
    let run = bench.run_from(bench.placed(&line));
    let inputs = bench.vehicle.format().read(run.attachment().unwrap()).unwrap();
    assert!(inputs.first.has_flask());
    assert!(run.time() < bench.honest_run().time());
}
