//! The runner's techniques.

use super::rig::*;

const RUN: f64 = 6.4;

fn running(props: &[PropKeys]) -> Rig {
    Rig::new(MoverKind::Runner, world(|_| 1.0, &[]).with_props(props), 1.0).hold(1.0, ahead())
}

fn on_a_slope(rise: f64) -> Rig {
    Rig::new(MoverKind::Runner, world(|place| 100.0 + rise * place.x, &[]), 0.0).hold(1.0, ahead())
}

/// Jumps once, 2 m before that place.
fn jump_before(x: f64) -> impl FnMut(&Rig) -> Controls {
    move |rig| jump_if((x - 2.0..x - 1.7).contains(&rig.x()))
}

#[test]
fn slopes_change_the_pace() {
    let [down, level, up] = [-0.3, 0.0, 0.3].map(|rise| on_a_slope(rise).speed());
    assert!(down > 1.1 * RUN && (level - RUN).abs() < 1e-9 && up < 0.9 * RUN);
}

#[test]
fn a_slide_gains_downhill_and_loses_on_the_level() {
    let slide = ahead().with(Controls::EASE, true);
    let slid = on_a_slope(-0.3).hold(2.0, slide);
    assert!(slid.speed() > 12.0 && slid.count("slide") == 1);
    assert!(on_a_slope(-0.3).without("slide").hold(2.0, slide).speed() < RUN);
    let level = on_a_slope(0.0).hold(4.0, slide);
    assert!(level.speed() < 2.5 && level.count("slide") == 0);
}

#[test]
fn a_jump_on_the_cue_gains_speed_and_an_early_one_stumbles() {
    let hop = |rig: Rig, early: f64| {
        let is_due = move |rig: &Rig| (early - 0.03..early + 0.01).contains(&rig.cue());
        rig.hold(0.1, jump_if(true)).play(4.0, |rig| jump_if(is_due(rig)))
    };
    let timed = hop(running(&[]), 0.03);
    assert!(timed.speed() > 1.1 * RUN && timed.count("hop") >= 4, "{:?}", timed.feats);
    assert!(hop(running(&[]).without("hop"), 0.03).speed() <= RUN + 1e-9);
    let early = hop(running(&[]), 0.3);
    assert_eq!(early.feats, ["stumble"]);
    assert!(early.x() < running(&[]).hold(4.1, ahead()).x());
}

#[test]
fn a_hurdle_is_vaulted_for_speed_or_run_into_for_a_stumble() {
    let rig = running(&[prop("hurdle", [-175.0, 1.0, 0.0], [4.0, 0.8, 0.3])]);
    let free = running(&[]).hold(4.0, ahead()).x();
    let vaulted = rig.clone().play(4.0, jump_before(-175.0));
    assert!(vaulted.x() > free + 0.5 && vaulted.feats == ["vault"]);
    assert!(rig.without("vault").play(4.0, jump_before(-175.0)).x() <= free + 1e-6);
    let tripped = rig.hold(4.0, ahead());
    assert!((-174.0..free - 1.0).contains(&tripped.x()) && tripped.feats[0] == "stumble");
}

#[test]
fn a_spring_throws_only_a_runner_who_jumps_onto_it() {
    let rig = running(&[prop("spring", [-175.0, 1.0, 0.0], [3.0, 0.5, 3.0])]);
    let thrown = rig.clone().play(1.8, jump_before(-176.5));
    assert!(thrown.motion().height > 2.0 && thrown.speed() > RUN + 1.0);
    assert_eq!(thrown.feats, ["bounce"]);
    assert_eq!(rig.without("bounce").play(1.8, jump_before(-176.5)).count("bounce"), 0);
    assert_eq!(rig.hold(3.0, ahead()).count("bounce"), 0);
}

#[test]
fn a_flask_on_the_course_works_for_four_seconds() {
    let rig = running(&[prop("flask", [-180.0, 1.0, 1.0], [2.6, 3.0, 2.6])]);
    assert_eq!(rig.without("flask").hold(2.0, ahead()).count("flask"), 0);
    let infused = rig.hold(4.0, ahead());
    assert!((infused.speed() - 8.0).abs() < 1e-9 && infused.feats == ["flask"]);
    assert!((infused.hold(2.0, ahead()).speed() - RUN).abs() < 1e-9);
}

#[test]
fn props_turn_a_runner_into_a_rower_and_then_a_flyer() {
    let shore = world(|place| (-0.4 * (place.x + 178.0)).clamp(-5.0, 1.0), &[]);
    let props = [
        prop("boat", [-172.0, 0.0, 0.0], [10.0, 2.0, 10.0]),
        prop("broom", [-150.0, 0.0, 0.0], [10.0, 4.0, 4.0]),
    ];
    let rowing = Rig::new(MoverKind::Runner, shore.with_props(&props), 1.0).hold(5.0, ahead());
    assert_eq!((rowing.mover.kind(), rowing.motion().position.y), (MoverKind::Rower, 0.0));
    let flying = rowing.hold(8.0, ahead());
    assert!(flying.mover.kind() == MoverKind::Flyer && flying.speed() > 14.0);
    let stranded = Rig::new(MoverKind::Runner, shore, 1.0).hold(13.0, ahead());
    assert!(stranded.mover.kind() == MoverKind::Runner && stranded.x() < -174.0);
}
