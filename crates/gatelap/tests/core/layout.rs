//! The checks that hold the gates against each other.

use gatelap::layout::{self, Finding, Rule};
use gatelap::{Course, CourseBuilder, DVec3, GatePlan, Rules, Shape, StartLine};

fn ring(x: f64, z: f64) -> GatePlan {
    GatePlan::ring(DVec3::new(x, 0.0, z), 5.0)
}

fn or(mut gate: GatePlan, alternative: GatePlan) -> GatePlan {
    gate.alternatives.push(alternative);
    gate
}

fn through<const N: usize>(gates: [GatePlan; N]) -> CourseBuilder {
    Course::builder("test").gates(gates)
}

fn rules(set: impl FnOnce(&mut Rules)) -> Rules {
    let mut rules = Rules::default();
    set(&mut rules);
    rules
}

fn start_at(x: f64) -> StartLine {
    StartLine { position: DVec3::new(x, 0.0, 0.0), facing: DVec3::X }
}

fn faults(builder: CourseBuilder) -> Vec<Finding> {
    let findings = layout::survey(&builder.build().unwrap());
    findings.into_iter().filter(Finding::is_fault).collect()
}

fn messages(builder: CourseBuilder) -> Vec<String> {
    faults(builder).iter().map(Finding::to_string).collect()
}

#[test]
fn a_sound_course_has_a_margin_at_every_gate_and_alternative() {
    let course = through([ring(0.0, 0.0), or(ring(50.0, 0.0), ring(50.0, 30.0)), ring(100.0, 0.0)]);
    let findings = layout::survey(&course.build().unwrap());
    let subjects: Vec<_> = findings.iter().map(|it| (it.gate, it.via)).collect();
    assert_eq!(subjects, [(0, 0), (1, 0), (1, 1), (2, 0)]);
    assert!(findings.iter().all(|it| it.rule == Rule::Backwards && it.margin > 59.0));
}

#[test]
fn a_backwards_gate_has_its_margin_in_degrees() {
    let turned = ring(60.0, 0.0).facing(DVec3::new(-1.0, 0.0, 1.0));
    let found = faults(through([ring(0.0, 0.0), turned]));
    assert_eq!(found.len(), 1);
    assert_eq!(found[0].place, DVec3::new(60.0, 0.0, 0.0));
    assert!((found[0].margin + 45.0).abs() < 1e-9);
    let message = "gate 1: it faces 135 degrees away from the way the course runs";
    assert_eq!(found[0].to_string(), message);
}

#[test]
fn a_gate_at_a_hairpin_may_face_the_way_in_or_the_way_out() {
    for facing in [DVec3::X, DVec3::NEG_X] {
        let hairpin = through([ring(0.0, 0.0), ring(90.0, 0.0).facing(facing), ring(0.0, 30.0)]);
        assert_eq!(faults(hairpin), []);
    }
}

#[test]
fn spheres_and_gates_in_any_order_cannot_be_backwards() {
    let sphere = GatePlan::new(DVec3::new(60.0, 0.0, 0.0), Shape::Sphere { radius: 5.0 });
    assert_eq!(faults(through([ring(0.0, 0.0), sphere.facing(DVec3::NEG_X)])), []);
    let turned = through([ring(0.0, 0.0), ring(50.0, 0.0).facing(DVec3::NEG_X), ring(99.0, 0.0)]);
    assert_eq!(faults(turned.clone()).len(), 1);
    assert_eq!(faults(turned.rules(rules(|it| it.any_order = true))), []);
}

#[test]
fn the_start_and_the_end_of_a_lap_lead_into_the_first_gate() {
    let gates = [ring(0.0, 0.0).facing(DVec3::NEG_X), ring(50.0, 0.0), ring(50.0, 50.0)];
    let open = through(gates);
    assert_eq!(faults(open.clone())[0].gate, 0);
    assert_eq!(faults(open.clone().start(start_at(20.0))), []);
    assert_eq!(faults(open.rules(rules(|it| it.circuit = true))), []);
}

#[test]
fn an_alternative_can_be_backwards_and_overlap_another_gate() {
    let stray = ring(200.0, 1.0).facing(DVec3::NEG_X);
    assert_eq!(
        messages(through([ring(0.0, 0.0), or(ring(80.0, 0.0), stray), ring(200.0, 0.0)])),
        [
            "alternative 1 of gate 1: it faces 90 degrees away from the way the course runs",
            "gate 2: it cuts through alternative 1 of gate 1",
            "gate 2: it faces 90 degrees away from the way the course runs",
        ]
    );
}

#[test]
fn a_gate_is_backwards_if_it_is_so_from_one_alternative_before_or_after_it() {
    let beyond_finish = or(ring(50.0, 0.0), ring(150.0, 0.0).facing(DVec3::X));
    assert_eq!(
        messages(through([ring(0.0, 0.0), beyond_finish, ring(100.0, 0.0)])),
        ["gate 2: it faces 180 degrees away from the way the course runs"]
    );
    let behind_start = or(ring(50.0, 0.0), ring(-50.0, 0.0).facing(DVec3::X));
    assert_eq!(
        messages(through([ring(0.0, 0.0), behind_start, ring(100.0, 0.0)])),
        ["gate 0: it faces 180 degrees away from the way the course runs"]
    );
}

#[test]
fn an_alternative_can_overlap_its_own_gate() {
    let pair = or(ring(50.0, 0.0), ring(50.0, 4.0));
    assert_eq!(
        messages(through([ring(0.0, 0.0), pair, ring(100.0, 0.0)])),
        ["alternative 1 of gate 1: it cuts through gate 1"]
    );
}

#[test]
fn an_overlap_has_its_depth_as_its_margin() {
    let sphere = GatePlan::new(DVec3::new(2.0, 0.0, 0.0), Shape::Sphere { radius: 3.0 });
    let found = faults(through([ring(0.0, 0.0), sphere]));
    assert_eq!(found.len(), 1);
    assert_eq!((found[0].rule, found[0].gate, found[0].margin), (Rule::Overlap, 1, -1.0));
}

#[test]
fn parallel_gates_and_a_gate_that_stands_twice_do_not_overlap() {
    assert_eq!(faults(through([ring(0.0, 0.0), ring(1.0, 0.0)])), []);
    let twice = ring(0.0, 0.0).facing(DVec3::X);
    assert_eq!(faults(through([twice.clone(), twice])), []);
}

#[test]
fn height_does_not_keep_a_ring_apart_from_an_alternative_that_is_a_line() {
    let overlaps = |shape: Shape| {
        let low = GatePlan::new(DVec3::ZERO, shape).facing(DVec3::X);
        let high = GatePlan::ring(DVec3::new(0.0, 90.0, 1.0), 5.0).facing(DVec3::Z);
        let found = faults(through([or(ring(-40.0, 0.0), low), high]));
        found.iter().any(|it| it.rule == Rule::Overlap)
    };
    assert!(overlaps(Shape::Line { width: 10.0 }));
    assert!(!overlaps(Shape::Ring { radius: 5.0 }));
}

#[test]
fn legs_join_every_way_of_a_gate_to_every_way_of_the_next() {
    let open = through([ring(0.0, 0.0), or(ring(50.0, 0.0), ring(60.0, 30.0)), ring(99.0, 70.0)]);
    let legs = |builder: CourseBuilder| -> Vec<_> {
        let legs = layout::legs(&builder.build().unwrap());
        legs.iter().map(|leg| (leg.gate, leg.via, leg.from.x, leg.to.x, leg.is_run_up)).collect()
    };
    let between_gates = [
        (1, 0, 0.0, 50.0, false),
        (1, 1, 0.0, 60.0, false),
        (2, 0, 50.0, 99.0, false),
        (2, 0, 60.0, 99.0, false),
    ];
    assert_eq!(legs(open.clone()), between_gates);
    let circuit = legs(open.rules(rules(|it| it.laps = 2)).start(start_at(-9.0)));
    assert_eq!(circuit[..2], [(0, 0, 99.0, 0.0, false), (0, 0, -9.0, 0.0, true)]);
    assert_eq!(circuit[2..], between_gates);
}

#[test]
fn an_outline_is_closed_and_just_encloses_the_opening() {
    let frame = Shape::Rectangle { width: 8.0, height: 4.0 };
    let gates = [ring(0.0, 0.0), GatePlan::new(DVec3::new(50.0, 0.0, 0.0), frame)];
    let course = through(gates).build().unwrap();

    let round = layout::outline(&course.gates()[0]);
    assert_eq!(round.len(), 65);
    assert_eq!(round[0], round[64]);
    assert!(round.windows(2).all(|side| (side[0].midpoint(side[1]).length() - 5.0).abs() < 1e-9));

    let corners = [[2.0, 4.0], [2.0, -4.0], [-2.0, -4.0], [-2.0, 4.0], [2.0, 4.0]];
    assert_eq!(layout::outline(&course.gates()[1]), corners.map(|[y, z]| DVec3::new(50.0, y, z)));
}
