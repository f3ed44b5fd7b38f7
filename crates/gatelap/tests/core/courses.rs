//! Building a course: directions, refusals and the fingerprint.

use std::collections::HashSet;

use gatelap::{Fingerprint, MAX_ALTERNATIVES, MAX_PASSES};

use crate::track::*;

fn through(points: &[DVec3]) -> CourseBuilder {
    Course::builder("test").gates(points.iter().map(|&point| GatePlan::ring(point, 5.0)))
}

fn start(position: DVec3) -> StartLine {
    StartLine { position, facing: DVec3::X }
}

#[test]
fn a_gate_faces_the_average_of_the_unit_ways_in_and_out() {
    let corner = [x(0.0), x(100.0), at(100.0, 0.0, 10.0)];
    let forwards = |course: CourseBuilder| -> Vec<DVec3> {
        course.build().unwrap().gates().iter().map(|gate| gate.forward()).collect()
    };
    let open = forwards(through(&corner));
    assert_eq!((open[0], open[2]), (DVec3::X, DVec3::Z));
    assert!(open[1].distance(at(1.0, 0.0, 1.0).normalize()) < 1e-12);
    let square = [x(0.0), x(10.0), at(10.0, 0.0, 10.0), at(0.0, 0.0, 10.0)];
    let closed = forwards(through(&square).rules(rules(|it| it.circuit = true)));
    assert!(closed[0].distance(at(1.0, 0.0, -1.0).normalize()) < 1e-12);
    assert!(closed[3].distance(at(-1.0, 0.0, -1.0).normalize()) < 1e-12);
    let dash =
        through(&[x(3.0)]).rules(rules(|it| it.countdown = Some(ms(1)))).start(start(x(9.0)));
    assert_eq!(forwards(dash), [DVec3::NEG_X]);
}

#[test]
fn the_route_holds_every_lap_and_a_standing_start() {
    let course = rings(&[0.0, 10.0]).start(start(x(-5.0)));
    assert_eq!(course.clone().build().unwrap().length(), 10.0);
    let raced =
        course.rules(rules(|it| (it.laps, it.countdown) = (2, Some(ms(1))))).build().unwrap();
    assert_eq!((raced.length(), raced.passes()), (45.0, 5));
    assert_eq!(raced.gate_after(3).map(|gate| gate.centre()), Some(x(10.0)));
    assert_eq!(raced.gate_after(5), None);
}

#[test]
fn a_bad_course_is_refused_with_the_key_at_fault() {
    let ruled = |change: fn(&mut Rules)| rings(&[0.0, 10.0]).rules(rules(change));
    let gated = |change: fn(&mut GatePlan)| {
        let mut gate = ring(10.0);
        change(&mut gate);
        rings(&[0.0]).gate(gate)
    };
    let cases = [
        (Course::builder(" ").gates([ring(0.0), ring(1.0)]), "id"),
        (rings(&[]), "gates"),
        (rings(&[0.0]), "gates"),
        (ruled(|it| it.laps = 0), "rules.laps"),
        (ruled(|it| it.laps = MAX_PASSES as u32 / 2), "rules.laps"),
        (ruled(|it| it.countdown = Some(ms(0))), "rules.countdown"),
        (ruled(|it| it.time_limit = Some(ms(-1))), "rules.time_limit"),
        (ruled(|it| it.max_step = f64::NAN), "rules.max_step"),
        (ruled(|it| it.false_start_distance = 0.0), "rules.false_start_distance"),
        (ruled(|it| it.max_height = Some(2e12)), "rules.max_height"),
        (ruled(|it| it.miss_penalty = Some(ms(0))), "rules.miss_penalty"),
        (ruled(|it| (it.miss_penalty, it.any_order) = (Some(ms(1)), true)), "rules.miss_penalty"),
        (ruled(|_| ()).medals(medals(9000, 8000)), "medals.silver"),
        (ruled(|_| ()).medals(medals(0, 8000)), "medals.gold"),
        (ruled(|it| it.time_limit = Some(ms(5))).medals(medals(5, 6)), "rules.time_limit"),
        (ruled(|_| ()).start(start(DVec3::NAN)), "start.position"),
        (ruled(|_| ()).start(StartLine { position: x(0.0), facing: x(0.0) }), "start.facing"),
        (gated(|it| it.centre.y = 2e12), "position"),
        (gated(|it| it.facing = Some(DVec3::ZERO)), "facing"),
        (gated(|it| it.up = Some(DVec3::ZERO)), "up"),
        (gated(|it| it.shape = Shape::Sphere { radius: -1.0 }), "radius"),
        (gated(|it| it.shape = Shape::Line { width: 0.0 }), "width"),
        (gated(|it| it.shape = Shape::Rectangle { width: 1.0, height: 0.0 }), "height"),
        (gated(|it| it.extension = Some(ms(5))), "rules.time_limit"),
        (
            gated(|it| it.extension = Some(ms(0))).rules(rules(|it| it.time_limit = Some(ms(1)))),
            "extension",
        ),
        (gated(|it| it.alternatives = vec![ring(f64::NAN)]), "position"),
        (gated(|it| (0..2).for_each(|_| it.alternatives = vec![it.clone()])), "alternatives"),
        (gated(|it| it.alternatives = vec![ring(10.0); MAX_ALTERNATIVES + 1]), "alternatives"),
    ];
    assert!(gated(|it| it.alternatives = vec![ring(10.0); MAX_ALTERNATIVES]).build().is_ok());
    for (course, key) in cases {
        assert_eq!(course.build().unwrap_err().key, key);
    }
    assert_eq!(gated(|it| it.centre = DVec3::NAN).build().unwrap_err().gate, Some(1));
    assert!(ruled(|it| it.max_step = f64::INFINITY).medals(medals(5, 5)).build().is_ok());
}

#[test]
fn bronze_follows_the_limit_through_a_rebuild() {
    let limited = |millis| rules(|it| it.time_limit = Some(ms(millis)));
    let course = rings(&[0.0, 10.0]).rules(limited(9000)).build().unwrap();
    assert_eq!(course.to_builder().build().unwrap(), course);
    assert_eq!(
        course.to_builder().rules(limited(20)).build().unwrap().medals().bronze,
        Some(ms(20))
    );
    let own = course.to_builder().medals(Medals::default().with(Medal::Bronze, ms(7)));
    assert_eq!(own.build().unwrap().to_builder().build().unwrap().medals().bronze, Some(ms(7)));
}

#[test]
fn whatever_changes_the_race_changes_the_fingerprint() {
    let ruled = |change: fn(&mut Rules)| rings(&[0.0, 10.0]).rules(rules(change));
    let shaped = |shape, facing, up| {
        let mut gate = GatePlan::new(x(10.0), shape).facing(facing);
        gate.up = up;
        rings(&[0.0]).gate(gate)
    };
    let frame = |height| Shape::Rectangle { width: 10.0, height };
    let mut forked = ring(0.0);
    forked.alternatives.push(ring(10.0));
    let variants = [
        ruled(|_| ()),
        rings(&[0.0, 10.001]),
        rings(&[0.0, 10.0, 20.0]),
        Course::builder("test").gates([forked, ring(20.0)]),
        ruled(|it| it.circuit = true),
        ruled(|it| it.laps = 2),
        ruled(|it| it.max_step = 13.0),
        ruled(|it| it.countdown = Some(ms(3000))),
        ruled(|it| it.countdown = Some(ms(3000))).start(start(x(-5.0))),
        ruled(|it| (it.countdown, it.false_start_distance) = (Some(ms(3000)), 5.0)),
        ruled(|it| it.mount = MountRule::OnFoot),
        ruled(|it| it.mount = MountRule::named("boat")),
        ruled(|it| it.airborne = true),
        ruled(|it| it.any_order = true),
        ruled(|it| it.miss_penalty = Some(ms(2000))),
        ruled(|it| it.max_height = Some(2.0)),
        ruled(|it| it.allow_time_scale = true),
        shaped(Shape::Ring { radius: 5.0 }, DVec3::Z, None),
        shaped(Shape::Ring { radius: 4.0 }, DVec3::X, None),
        shaped(Shape::Sphere { radius: 5.0 }, DVec3::X, None),
        shaped(Shape::Line { width: 10.0 }, DVec3::X, None),
        shaped(Shape::Line { width: 10.0 }, DVec3::Z, None),
        shaped(frame(10.0), DVec3::X, None),
        shaped(frame(9.0), DVec3::X, None),
        shaped(frame(9.0), DVec3::X, Some(DVec3::Z)),
    ];
    let count = variants.len();
    let prints: HashSet<_> = variants.map(|it| it.build().unwrap().fingerprint()).into();
    assert_eq!(prints.len(), count);
}

#[test]
fn medals_limits_run_ups_and_rounding_leave_the_fingerprint_alone() {
    let plain = rings(&[0.0, 10.0]).build().unwrap().fingerprint();
    let dressed = rings(&[0.0004, 10.0]).medals(medals(1, 2)).start(start(x(-9.0)));
    let dressed = dressed.rules(rules(|it| it.time_limit = Some(ms(99))));
    assert_eq!(dressed.build().unwrap().fingerprint(), plain);
    // Players' records are stored under this value.
    assert_eq!(plain.to_string(), "8e4b53818830dc9b");
    assert_eq!(Fingerprint::parse("8e4b53818830dc9b"), Some(plain));
    assert_eq!([Fingerprint::parse("abc"), Fingerprint::parse(&"z".repeat(16))], [None, None]);
}
