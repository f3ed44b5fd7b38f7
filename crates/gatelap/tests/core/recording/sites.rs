//! Where along the route a gate is stood.

use super::*;

/// Drives 400 m along a road of 8 m, which is 40 m wide from `from` to `to`.
fn past_a_junction(from: f64, to: f64) -> Draft {
    let mut player = Player::car(DVec3::ZERO);
    for (end, edge) in [(from, 4.0), (to, 20.0), (400.0, 4.0)] {
        player.edges = Some([edge, edge]);
        player.go(&[flat(end, 0.0)]);
    }
    player.draft()
}

#[test]
fn a_gate_is_moved_out_of_a_junction() {
    let plain = sound_course(&past_a_junction(200.0, 200.0));
    let even = plain.gates()[4].centre().x;
    let course = sound_course(&past_a_junction(even - 6.0, even + 6.0));
    assert!((course.gates()[4].centre().x - even).abs() > 6.0);
    assert_eq!(course.gates()[4].shape().width(), plain.gates()[4].shape().width());
}

#[test]
fn a_gate_in_a_wide_yard_is_capped() {
    let course = sound_course(&past_a_junction(150.0, 250.0));
    for gate in course.gates() {
        assert!(gate.shape().width() <= 24.0, "{:?}", gate.shape());
    }
}

#[test]
fn a_jumpers_gates_stand_on_its_platforms() {
    for is_flat in [false, true] {
        let up = if is_flat { DVec3::NEG_Z } else { DVec3::Y };
        let mut player = Player::new(DVec3::ONE, 4.0, DVec3::ZERO);
        player.take.is_flat = is_flat;
        player.edges = Some([1.0, 1.0]);
        for platform in 0..12 {
            let begins = 5.0 * f64::from(platform);
            player.go(&[flat(begins + 2.0, 0.0)]).jump(flat(begins + 5.0, 0.0), up, 1.0);
        }
        player.go(&[flat(63.0, 0.0)]);
        let draft = player.draft();
        assert_eq!((draft.gait, draft.has_road), (Gait::Jumps, false));
        let course = sound_course(&draft);
        assert!(course.gates().len() > 3);
        for gate in course.gates() {
            assert!((gate.centre().x + 0.2) % 5.0 < 2.4, "{} is over a gap", gate.centre());
        }
    }
}
