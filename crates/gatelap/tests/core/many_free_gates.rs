//! Among many gates in any order, a step tests only those that are near. No pass may be lost by that.

use crate::track::*;

/// Seeded numbers from 0 to 1.
fn numbers(mut state: u64) -> impl FnMut() -> f64 {
    move || {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 11) as f64 / (1u64 << 53) as f64
    }
}

#[test]
fn a_wandering_racer_passes_exactly_the_spheres_that_it_touches() {
    const RADIUS: f64 = 1.5;
    for seed in 0..6 {
        let mut random = numbers(seed);
        let mut centres = Vec::new();
        for _ in 0..700 {
            centres.push(at((random() * 200.0).round() + 20.0, 0.0, (random() * 200.0).round()));
        }
        let course = Course::builder("field")
            .gate(ring(0.0))
            .gates(centres.iter().map(|&centre| sphere(centre, RADIUS)))
            .gate(ring(900.0))
            .rules(rules(|it| it.any_order = true));
        let mut run = Run::new(course, x(-1.0));
        run.step(0.1, x(1.0));

        let mut untouched = Vec::from_iter(1..=centres.len());
        let mut goal = x(1.0);
        for _ in 0..1500 {
            let from = run.attempt.position();
            if from == goal {
                goal = at(random() * 200.0 + 20.0, 0.0, random() * 200.0);
            }
            let to = from.move_towards(goal, random() * 11.0);
            run.step(0.1, to);
            untouched.retain(|&index| distance_to_step(centres[index - 1], from, to) > RADIUS);
            assert_eq!(run.attempt.due_gates(), untouched, "seed {seed}");
            let distance = |index: &&usize| centres[**index - 1].distance(to);
            let nearest = untouched.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            assert_eq!(run.attempt.due_gate(), nearest.copied(), "seed {seed}");
        }
        assert!(untouched.len() < 550);
    }
}

fn distance_to_step(point: DVec3, from: DVec3, to: DVec3) -> f64 {
    let along = (point - from).dot(to - from) / from.distance_squared(to);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}
