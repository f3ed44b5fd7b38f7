//! In the standard format a run carries its inputs from the start line, and cannot choose its start.

use gatelap::Phase;
use gatelap::ghost::Ghost;
use gatelap_lab::pilot::{Autopilot, Pilot, Progress};
use gatelap_lab::{Doubt, Log, Placement, Vehicle};
use glam::DVec3;

use crate::bench::{Bench, COUNTDOWN, FLYING_START};
use crate::sled::{Push, SecondSled, Sled, SledState};
use crate::stored::with_fingerprint_of;

const REFUSED: Option<Doubt> = Some(Doubt::ImpossibleStart);

/// Pushes forward by that many hundredths all through the countdown.
struct Creeper(i8, Autopilot);

impl Pilot<Sled> for Creeper {
    fn input(&mut self, sled: &Sled, state: &SledState, progress: Progress) -> Push {
        let Self(push, autopilot) = self;
        if progress.phase == Phase::Countdown {
            [*push, 0]
        } else {
            autopilot.input(sled, state, progress)
        }
    }
}

#[test]
fn a_countdown_of_any_length_is_proved_with_a_run_up_in_it() {
    for seconds in [0.001, 0.016, 0.017, 0.05, 0.999, 1.0, 1.005, 1.25] {
        let bench = Bench::new(Sled, &format!("countdown = {seconds}"));
        let mut creeper = Creeper(45, Autopilot::plain(&bench.course));
        let ghost = bench.run_by(bench.placed(&bench.line()), &mut creeper);
        assert_eq!(bench.doubt(&ghost), None, "{seconds}");
    }
}

#[test]
fn a_run_that_is_placed_anywhere_but_on_the_line_is_refused() {
    for rules in [COUNTDOWN, FLYING_START] {
        let bench = Bench::new(Sled, rules);
        let line = bench.line();
        let doubt = |offset: DVec3, facing: DVec3| {
            let placement = Placement::new(line.position + offset, facing);
            bench.doubt(&bench.run_from(bench.placed(&placement)))
        };
        assert_eq!(doubt(DVec3::X * 0.001, DVec3::X), None, "an engine rounds the start");
        assert_eq!(doubt(DVec3::X * 0.05, DVec3::X), REFUSED);
        assert_eq!(doubt(DVec3::ZERO, DVec3::new(1.0, 0.0, 0.1)), REFUSED);
    }
}

#[test]
fn a_state_that_does_not_follow_from_the_lead_in_is_refused() {
    for rules in [COUNTDOWN, FLYING_START] {
        let bench = Bench::new(Sled, rules);
        let honest = bench.honest_run();
        let mut forged = Sled.place(&bench.line(), &bench.world);
        forged.velocity.x = 1.0;
        let faster = bench.run_from(Log::new(&Sled, forged));
        assert_eq!(bench.doubt(&faster), REFUSED, "it has no lead-in");

        let read = |ghost: &Ghost| Sled.format().read(ghost.attachment().unwrap());
        let mut inputs = read(&faster).unwrap();
        inputs.lead_in = read(&honest).unwrap().lead_in;
        let borrowed = faster.with_attachment(Some(Sled.format().write(&inputs)));
        assert_eq!(bench.doubt(&borrowed), REFUSED, "it has another run's lead-in");
    }
}

#[test]
fn a_lead_in_that_is_longer_than_the_countdown_is_refused() {
    let bench = Bench::new(Sled, COUNTDOWN);
    let mut log = bench.placed(&bench.line());
    let mut sled = log.state().clone();
    Sled.step(&mut sled, [100, 0], &bench.world);
    log.push([100, 0], &sled);
    assert_eq!(bench.doubt(&bench.run_from(log)), REFUSED);
}

#[test]
fn a_false_start_in_the_lead_in_is_refused() {
    let lenient = Bench::new(Sled, "countdown = 1\nfalse_start_distance = 7");
    let mut creeper = Creeper(100, Autopilot::plain(&lenient.course));
    let jumped = lenient.run_by(lenient.placed(&lenient.line()), &mut creeper);
    let doubt = |limit: f64| {
        let bench = Bench::new(Sled, &format!("countdown = 1\nfalse_start_distance = {limit}"));
        let jumped = with_fingerprint_of(&jumped, &bench.course);
        assert!(jumped.judge(&bench.course).is_ok());
        bench.doubt(&jumped)
    };
    // It covers 5.799 m. A game that has restarted it leaves out the 6 mm of its first tick.
    assert_eq!([doubt(5.8), doubt(5.795)], [None, None]);
    assert_eq!([doubt(5.79), doubt(4.0)], [REFUSED, REFUSED]);
}

#[test]
fn a_vehicle_may_vouch_for_a_flying_start_but_not_for_a_countdown() {
    let doubt = |rules: &str, speed: f64| {
        let bench = Bench::new(SecondSled, rules);
        let mut sled = SecondSled.place(&bench.line(), &bench.world);
        sled.velocity.x = speed;
        bench.doubt(&bench.run_from(Log::new(&SecondSled, sled)))
    };
    assert_eq!(doubt(FLYING_START, 12.0), None);
    assert_eq!(doubt(FLYING_START, 40.0), REFUSED);
    assert_eq!(doubt(COUNTDOWN, 1.0), REFUSED);
}
