//! What holds for any course and any way of driving it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::track::*;

fn point(reach: f64) -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(-reach..reach).prop_map(DVec3::from)
}

fn shape() -> impl Strategy<Value = Shape> {
    (0..4, 2.0..6.0).prop_map(|(kind, size)| match kind {
        0 => Shape::Ring { radius: size },
        1 => Shape::Sphere { radius: size },
        2 => Shape::Line { width: 2.0 * size },
        _ => Shape::Rectangle { width: 2.0 * size, height: size + 2.0 },
    })
}

#[derive(Clone, Debug)]
struct Race {
    gates: Vec<GatePlan>,
    /// Corners that the racer reaches a second apart. Some go by their gate.
    path: Vec<DVec3>,
}

fn race() -> impl Strategy<Value = Race> {
    prop::collection::vec((point(8.0), shape(), point(2.5)), 2..7).prop_map(|parts| {
        let (mut gates, mut path) = (Vec::new(), vec![x(-30.0)]);
        for (index, (offset, shape, aim)) in parts.into_iter().enumerate() {
            let centre = x(40.0 * index as f64) + offset;
            gates.push(GatePlan::new(centre, shape));
            path.extend([centre + aim - x(7.3), centre + aim + x(9.1)]);
        }
        Race { gates, path }
    })
}

impl Race {
    fn moved(&self, turn: DQuat, shift: DVec3) -> Self {
        let mut moved = self.clone();
        let centres = moved.gates.iter_mut().map(|gate| &mut gate.centre);
        centres.chain(&mut moved.path).for_each(|point| *point = turn * *point + shift);
        moved
    }

    fn run(&self, steps_a_second: u32) -> Run {
        let course = Course::builder("any").gates(self.gates.clone());
        let mut run = Run::new(course.rules(rules(|it| it.max_step = 1e3)), self.path[0]);
        let rate = f64::from(steps_a_second);
        for leg in self.path.windows(2) {
            for step in 1..=steps_a_second {
                run.step(1.0 / rate, leg[0].lerp(leg[1], f64::from(step) / rate));
            }
        }
        run
    }
}

/// A split that lies on the half millisecond may round either way.
fn agree(one: &Run, other: &Run) -> bool {
    let near = one.splits().iter().zip(other.splits()).all(|(a, b)| (a - b).abs() <= 1);
    near && one.passed() == other.passed() && one.missed().is_empty() == other.missed().is_empty()
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn subdividing_the_steps_changes_nothing(race in race(), rate in 2..300u32) {
        prop_assert!(agree(&race.run(1), &race.run(rate)));
    }

    #[test]
    fn turning_about_the_vertical_and_moving_far_away_changes_nothing(
        race in race(), angle in 0.0..6.3, shift in point(1e7)
    ) {
        prop_assert!(agree(&race.run(30), &race.moved(DQuat::from_rotation_y(angle), shift).run(30)));
    }

    #[test]
    fn rings_can_be_turned_any_way(mut race in race(), turn in point(3.0), shift in point(1e3)) {
        race.gates.iter_mut().for_each(|gate| gate.shape = Shape::Ring { radius: gate.shape.width() / 2.0 });
        prop_assert!(agree(&race.run(30), &race.moved(DQuat::from_scaled_axis(turn), shift).run(30)));
    }

    #[test]
    fn a_very_slow_crossing_counts_once_and_on_time(shape in shape(), lead in 0.1..0.9f64, speed in -6..-2) {
        let gate = GatePlan::new(x(100.0), shape);
        let edge = if let Shape::Sphere { radius } = shape { 100.0 - radius } else { 100.0 };
        let place = |seconds: f64| x(edge + (seconds - lead) * 10f64.powi(speed));
        let course = Course::builder("any").gates([gate, ring(200.0)]);
        let mut run = Run::new(course.rules(rules(|it| it.countdown = Some(ms(1)))), place(0.0));
        run.step(0.001, place(0.0));
        (1..=60).for_each(|tick| _ = run.step(1.0 / 60.0, place(f64::from(tick) / 60.0)));
        prop_assert_eq!(run.passed(), [0]);
        prop_assert!((run.splits()[0] as f64 - lead * 1000.0).abs() <= 0.501);
    }

    #[test]
    fn a_ghost_is_judged_as_its_run_was(race in race(), rate in 1..100u32) {
        let run = race.run(rate);
        prop_assume!(run.phase() == Phase::Finished);
        let ghost = gatelap::ghost::Ghost::from_bytes(&run.ghost().to_bytes()).unwrap();
        prop_assert_eq!(ghost.judge(run.attempt.course()).ok(), run.attempt.finish());
    }

    #[test]
    fn a_written_course_reads_back_the_same(race in race(), label in "\\PC*|[\\x00-\\x7f]{9}") {
        let mut gates = race.gates;
        gates[0].label = label;
        let course = Course::builder("any").gates(gates).build().unwrap();
        let text = gatelap::course_file::write(&course);
        prop_assert_eq!(gatelap::course_file::read(text.as_bytes()).unwrap().course, course);
    }
}
