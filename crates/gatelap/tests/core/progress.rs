use gatelap::progress::Turn::{After, Later, Next, Passed};
use gatelap::progress::{counts, turns};

use crate::track::*;

fn counted(run: &Run) -> [usize; 4] {
    let counts = counts(&run.attempt);
    [counts.gates_passed, counts.gates, counts.lap, counts.laps]
}

#[test]
fn on_a_stage_every_gate_counts_and_passed_gates_stay_passed() {
    let mut run = Run::new(rings(&[0.0, 10.0, 20.0, 30.0]), x(-1.0));
    assert_eq!(turns(&run.attempt), [Next, After, Later, Later]);
    assert_eq!(counted(&run), [0, 4, 0, 1]);
    run.drive(x(25.0), 10.0);
    assert_eq!(turns(&run.attempt), [Passed, Passed, Passed, Next]);
    assert_eq!(counted(&run), [3, 4, 0, 1]);
    run.drive(x(35.0), 10.0);
    assert_eq!(turns(&run.attempt), [Later; 4]);
    assert_eq!(counted(&run), [4, 4, 0, 1]);
}

#[test]
fn on_a_circuit_gates_come_round_again_until_the_last_lap() {
    let mut run = Run::new(square(2), x(-1.0));
    run.tour(&[x(1.0)]);
    assert_eq!(counted(&run), [0, 4, 0, 2]);
    assert_eq!(turns(&run.attempt), [Later, Next, After, Later]);
    run.tour(&CORNERS).tour(&CORNERS[..1]).tour(&[at(20.0, 0.0, 20.0)]);
    assert_eq!(counted(&run), [1, 4, 1, 2]);
    assert_eq!(turns(&run.attempt), [Later, Passed, Next, After]);
}

#[test]
fn in_any_order_every_open_gate_is_next_and_the_finish_waits() {
    let stage = rings(&[0.0, 20.0, 10.0, 30.0, 40.0]).rules(rules(|it| it.any_order = true));
    let mut run = Run::new(stage, x(-1.0));
    assert_eq!(turns(&run.attempt), [Next, Later, Later, Later, Later]);
    run.drive(x(15.0), 10.0);
    assert_eq!(turns(&run.attempt), [Passed, Next, Passed, Next, Later]);

    let free_circuit = rules(|it| {
        it.any_order = true;
        it.circuit = true;
    });
    let mut run = Run::new(rings(&[0.0, 20.0, 10.0]).rules(free_circuit), x(-1.0));
    run.drive(x(15.0), 10.0);
    assert_eq!(turns(&run.attempt), [Later, Next, Passed]);
}
