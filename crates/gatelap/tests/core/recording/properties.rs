//! What holds for any road, at any scale.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// How far the road reaches to each side of its middle, in racer lengths.
const HALF_ROAD: f64 = 1.5;

/// A road in racer lengths, as a function of the share of its lap.
#[derive(Clone, Debug)]
struct Road {
    /// The size and the phase of each wave in its radius.
    waves: Vec<(f64, f64)>,
    racer_length: f64,
    lengths_a_second: f64,
    is_measured: bool,
}

impl Road {
    fn middle(&self, share: f64) -> DVec3 {
        let mut radius = 1.0;
        for (index, (size, phase)) in self.waves.iter().enumerate() {
            radius += size * ((index + 2) as f64 * share * TAU + phase).sin();
        }
        let height = (2.0 * share * TAU).sin();
        DQuat::from_rotation_y(share * TAU) * DVec3::new(30.0 * radius, height, 0.0)
    }

    /// A run that weaves from edge to edge in its own way.
    fn drive(&self, laps: f64, weave: f64) -> Player {
        let aside = |share: f64| 0.9 * HALF_ROAD * (share * weave).sin();
        let point = |share: f64| {
            let right =
                (self.middle(share + 1e-4) - self.middle(share)).cross(DVec3::Y).normalize();
            (self.middle(share) + right * aside(share)) * self.racer_length
        };
        let size = DVec3::new(0.5, 0.4, 1.0) * self.racer_length;
        let mut player = Player::new(size, self.lengths_a_second * self.racer_length, point(0.0));
        player.wait(0.5);
        for piece in 0..(laps * 100.0) as u32 {
            let share = f64::from(piece) / 100.0;
            if self.is_measured {
                let edges = [HALF_ROAD + aside(share), HALF_ROAD - aside(share)];
                player.edges = Some(edges.map(|edge| edge * self.racer_length));
            }
            player.go(&curve(share, share + 0.01, point));
        }
        player
    }
}

fn road() -> impl Strategy<Value = Road> {
    let waves = prop::collection::vec((0.0..0.12, 0.0..TAU), 1..4);
    let parts = (waves, -1.0..1.0f64, 4.0..14.0, any::<bool>());
    parts.prop_map(|(waves, power, lengths_a_second, is_measured)| Road {
        waves,
        racer_length: 10.0f64.powf(power),
        lengths_a_second,
        is_measured,
    })
}

fn any_sample() -> impl Strategy<Value = (DVec3, u8, bool)> {
    let point = prop::array::uniform3(-30.0..30.0).prop_map(DVec3::from_array);
    (point, 0..8u8, any::<bool>())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(12),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn another_line_on_the_same_road_passes_every_gate(
        road in road(),
        is_circuit in any::<bool>(),
        weaves in prop::array::uniform2(-40.0..40.0),
    ) {
        let laps = if is_circuit { 1.25 } else { 0.7 };
        let draft = road.drive(laps, weaves[0]).draft();
        prop_assert_eq!(draft.layout == Layout::Circuit, is_circuit);
        prop_assert!(author_seconds(&draft) > 0.0);
        prop_assert!(draft.gates.len() >= 4);
        prop_assert!(road.drive(laps, weaves[1]).finishes(&sound_course(&draft)));
    }

    #[test]
    fn any_take_gives_a_reason_or_a_course_that_its_run_finishes(
        stops in prop::collection::vec(any_sample(), 1..12),
        is_flat in any::<bool>(),
    ) {
        let mut player = Player::new(DVec3::ONE, 10.0, DVec3::ZERO);
        player.take.is_flat = is_flat;
        for (point, deed, is_grounded) in stops {
            let point = if is_flat { point.with_y(0.0) } else { point };
            player.sample.is_grounded = is_grounded;
            match deed {
                0 => player.step_to(point),
                1 => _ = player.wait(0.5),
                _ => _ = player.go(&[point]),
            }
        }
        player.take.has_closed_laps(Wishes::default());
        if let Ok(draft) = player.take.draft(Wishes::default()) {
            let course = draft.builder("tangle").build().unwrap();
            prop_assert!(draft.author_ghost(&course, "").unwrap().judge(&course).is_ok());
        }
    }
}
