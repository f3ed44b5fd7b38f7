//! The broom's techniques.

use super::rig::*;

const CRUISE: f64 = 15.25;

fn cruising(y: f64, props: &[PropKeys]) -> Rig {
    Rig::new(MoverKind::Flyer, world(|_| -5.0, &[]).with_props(props), y).hold(3.0, ahead())
}

#[test]
fn a_dive_banks_speed_up_to_28_which_bleeds_off_over_seconds() {
    let (high, dive) = (cruising(110.0, &[]), toward(dvec3(1.0, -1.4, 0.0)));
    let unbanked = high.without("dive").hold(3.5, dive);
    let banked = high.hold(3.5, dive);
    assert!((27.0..=28.01).contains(&banked.motion().velocity.length()));
    assert!(unbanked.motion().velocity.length() <= CRUISE);
    assert_eq!((banked.count("dive"), unbanked.count("dive")), (1, 0));

    let level = banked.clone().hold(2.0, ahead());
    let climbed = banked.hold(2.0, toward(dvec3(1.0, 0.6, 0.0)));
    assert!(level.speed() > 20.0 && climbed.motion().velocity.length() < level.speed() - 3.0);
    assert!(level.hold(10.0, ahead()).speed() < CRUISE + 0.5);
}

#[test]
fn holding_the_climb_button_while_looking_down_gains_nothing() {
    let plain = cruising(60.0, &[]).hold(10.0, ahead()).x();
    for degrees in 5..40 {
        let aim = dvec3(1.0, -f64::from(degrees).to_radians().tan(), 0.0);
        let trick = cruising(60.0, &[]).hold(10.0, toward(aim).with(Controls::JUMP, true));
        assert!(trick.x() < plain || trick.motion().position.y < 45.0, "{degrees}");
    }
}

#[test]
fn skimming_fills_a_boost_that_is_lost_if_it_is_fired_too_soon() {
    let low = cruising(1.5, &[]);
    assert_eq!((low.charge(), low.count("skim")), (1.0, 1));
    assert_eq!(cruising(4.0, &[]).charge(), 0.0);
    let boosted = low.hold(0.2, jump_if(true)).hold(0.7, ahead());
    assert!(boosted.speed() > CRUISE + 4.0 && boosted.motion().position.y < 2.0);

    assert!((0.01..1.0).contains(&boosted.charge()));
    let hasty = boosted.hold(1.0 / 60.0, jump_if(true));
    assert!(hasty.mover.feats().has(Feat::Sputter) && hasty.charge() < 0.02);
    assert_eq!(hasty.without("skim").hold(4.0, ahead()).count("skim"), 1);
}

#[test]
fn a_star_kicks_once_and_only_a_fast_broom_that_goes_through_it() {
    let kicks = |aside: f64, boosts: bool| {
        let rig = cruising(1.5, &[prop("star", [-130.0, 2.2, aside], [3.6; 3])]);
        rig.hold(0.1, jump_if(boosts)).hold(3.0, ahead()).count("kick")
    };
    assert_eq!([kicks(0.0, true), kicks(0.0, false), kicks(2.0, true)], [1, 0, 0]);
}

#[test]
fn a_kick_adds_speed() {
    let rig = cruising(1.5, &[prop("star", [-130.0, 2.2, 0.0], [3.6; 3])]);
    let reached = |rig: Rig| rig.hold(0.1, jump_if(true)).hold(3.0, ahead()).speed();
    assert!(reached(rig.clone()) > reached(rig.without("kick")) + 1.0);
}

#[test]
fn a_drift_turns_tighter_and_costs_speed() {
    let (south, rig) = (toward(DVec3::Z), cruising(40.0, &[]));
    let turned = |rig: &Rig| rig.motion().heading.xz().to_angle();
    let plain = rig.clone().hold(0.4, south);
    let drifted = rig.clone().hold(0.4, south.with(Controls::EASE, true));
    assert!(turned(&drifted) > 1.7 * turned(&plain) && drifted.count("drift") == 1);
    let forbidden = rig.without("drift").hold(0.4, south.with(Controls::EASE, true));
    assert!(turned(&forbidden) < 1.01 * turned(&plain));
    assert!(rig.hold(1.0, ahead().with(Controls::EASE, true)).speed() < CRUISE - 1.0);
}

#[test]
fn the_sails_stop_a_broom_at_some_moments_and_not_at_others() {
    let sails = [prop("sails", [-130.0, 20.0, 4.5], [14.4, 14.4, 0.4])];
    let is_stopped = |tenths: u32| {
        let rig = Rig::new(MoverKind::Flyer, world(|_| -5.0, &[]).with_props(&sails), 19.0);
        rig.hold(f64::from(tenths) / 10.0, Controls::new(DVec2::ZERO, EAST))
            .hold(6.0, ahead())
            .count("bump")
    };
    // A sail comes by every 3.1 s.
    let stopped: usize = (0..31).map(is_stopped).sum();
    assert!((8..16).contains(&stopped), "{stopped}");
}

#[test]
fn it_takes_off_by_going_forward_and_lands_by_the_held_button() {
    let landed = Rig::new(MoverKind::Flyer, world(|_| 1.0, &[]), 1.0);
    let flying = landed.hold(2.0, ahead());
    assert!(!flying.motion().is_grounded && flying.speed() > 14.0);
    assert!(flying.hold(5.0, ahead().with(Controls::EASE, true)).motion().is_grounded);
}
