//! The boat's techniques.

use super::rig::*;

fn afloat(props: &[PropKeys]) -> Rig {
    Rig::new(MoverKind::Rower, world(|_| -5.0, &[]).with_props(props), 0.0)
}

/// Presses that many seconds before each beat.
fn stroke(early: f64) -> impl FnMut(&Rig) -> Controls {
    move |rig| jump_if((early - 0.03..early).contains(&rig.cue()))
}

#[test]
fn strokes_on_the_beat_are_faster_and_a_botched_one_stalls() {
    let metres = |rig: &Rig| rig.x() + 190.0;
    let plain = metres(&afloat(&[]).hold(20.0, ahead()));
    for early in [0.13, 0.0, -0.09] {
        let timed = afloat(&[]).play(20.0, stroke(early));
        assert!(metres(&timed) > 1.25 * plain, "{early}");
        assert_eq!((timed.count("botch"), timed.charge()), (0, 1.0), "{early}");
    }
    let botched = afloat(&[]).play(20.0, stroke(0.3));
    assert!(metres(&botched) < 0.8 * plain && botched.count("rhythm") == 0);
    assert_eq!(metres(&afloat(&[]).without("rhythm").play(20.0, stroke(0.0))), plain);
}

#[test]
fn the_streak_fades_when_beats_are_let_go_by() {
    let timed = afloat(&[]).play(8.0, stroke(0.0));
    assert_eq!([timed.charge(), timed.hold(3.0, ahead()).charge()], [1.0, 0.0]);
}

#[test]
fn a_current_carries_the_boat_its_own_way() {
    let gain = |facing: DVec3, rig: fn(Rig) -> Rig| {
        let current = PropKeys::new("current", [-150.0, 0.0, 0.0], [6.0, 1.0, 90.0], facing.into());
        let carried = rig(afloat(&[current])).hold(10.0, ahead());
        ((carried.x() - afloat(&[]).hold(10.0, ahead()).x()).round(), carried.count("current"))
    };
    assert_eq!(gain(EAST, |rig| rig), (25.0, 1));
    assert_eq!(gain(-EAST, |rig| rig).1, 0);
    assert!(gain(-EAST, |rig| rig).0 < -20.0);
    assert_eq!(gain(EAST, |rig| rig.without("current")), (0.0, 0));
}

#[test]
fn only_a_fast_boat_that_points_with_the_waves_surfs_them() {
    let among = |facing: DVec3| {
        afloat(&[PropKeys::new("waves", [-90.0, 0.0, 0.0], [150.0, 1.0, 150.0], facing.into())])
    };
    let surfing = among(EAST).play(14.0, stroke(0.0));
    assert!((surfing.speed() - 8.5).abs() < 0.2 && surfing.count("surf") == 1);
    assert!(surfing.mover.gauges(&surfing.world).is_gliding);
    assert_eq!(among(EAST).hold(14.0, ahead()).count("surf"), 0);
    assert_eq!(among(DVec3::Z).play(14.0, stroke(0.0)).count("surf"), 0);
    assert_eq!(among(EAST).without("surf").play(14.0, stroke(0.0)).count("surf"), 0);
}
