//! Each form against an oracle that knows only which points are inside.

use gatelap::Gate;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const SAMPLES: u32 = 2000;

/// How far a point is outside one of `every_form`: zero on its surface, and less inside it.
fn excess(form: &Form, point: DVec3) -> f64 {
    let size = point.abs();
    let from_axis = point.x.hypot(point.z);
    match form.name() {
        "box" => (size - at(1.0, 2.0, 3.0)).max_element(),
        "sphere" => point.length() - 2.5,
        "capsule" => from_axis.hypot((size.y - 2.0).max(0.0)) - 1.5,
        "cylinder" => (from_axis - 2.0).max(size.y - 2.5),
        "hull" => size.element_sum() - 3.0,
        "polygon" => {
            let in_gap = (1.0 - size.x).min(point.z + 1.0);
            (size - at(3.0, 2.0, 3.0)).max_element().max(in_gap)
        }
        _ => point.y,
    }
}

fn point(reach: f64) -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(-reach..reach).prop_map(DVec3::from)
}

fn form() -> impl Strategy<Value = Form> {
    prop::sample::select(every_form())
}

fn rigid() -> impl Strategy<Value = DAffine3> {
    (point(3.0), point(2.0)).prop_map(|(turn, offset)| {
        DAffine3::from_rotation_translation(DQuat::from_scaled_axis(turn), offset)
    })
}

/// It stretches between two turns, so it shears too, and half of them mirror.
fn any_placement() -> impl Strategy<Value = DAffine3> {
    (rigid(), point(0.5), any::<bool>(), rigid()).prop_map(|(outer, stretch, mirrors, inner)| {
        let mirror = if mirrors { -1.0 } else { 1.0 };
        outer * DAffine3::from_scale((stretch + 1.0) * mirror) * inner
    })
}

fn placed(form: &Form, placement: DAffine3) -> Solid {
    let mut solid = Solid::new(form.clone());
    solid.offset = placement.translation;
    solid.axes = placement.matrix3;
    solid
}

fn gate_of(solid: Solid) -> Gate {
    let course = rings(&[-50.0]).gate(volume(DVec3::ZERO, [solid])).build().unwrap();
    course.gates()[1].clone()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(12), cases: 700, ..Default::default() })]

    #[test]
    fn a_step_enters_on_the_surface_and_no_earlier_point_is_inside(
        form in form(), placement in any_placement(), from in point(9.0), to in point(4.0),
    ) {
        let own = placement.inverse();
        let excess_at = |fraction: f64| excess(&form, own.transform_point3(from.lerp(to, fraction)));
        let entry = gate_of(placed(&form, placement)).pass(from, to);
        for sample in 0..=SAMPLES {
            let fraction = f64::from(sample) / f64::from(SAMPLES);
            if entry.is_none_or(|entry| fraction < entry) {
                prop_assert!(excess_at(fraction) > -1e-9, "it is inside at {fraction}");
            }
        }
        if let Some(entry) = entry {
            prop_assert!(excess_at(entry) < 1e-9);
            prop_assert!(entry == 0.0 || excess_at(entry) > -1e-9);
        }
    }

    #[test]
    fn transforming_a_solid_moves_every_point_of_it(
        form in form(), placement in any_placement(), probe in point(4.0),
    ) {
        // A hull's corners are rounded to the millimetre once they are moved.
        prop_assume!(excess(&form, probe).abs() > 0.01);
        let volume = Volume::new([Solid::new(form.clone()).transformed(placement)]).unwrap();
        let is_inside = volume.holds(placement.transform_point3(probe));
        prop_assert_eq!(is_inside, excess(&form, probe) < 0.0);
        if is_inside && !volume.is_endless() {
            prop_assert!(placement.transform_point3(probe).length() < volume.radius() + 0.001);
        }
    }

    #[test]
    fn no_point_of_a_solid_is_nearer_than_its_nearest(
        form in form(), placement in rigid(), probe in point(8.0),
        others in prop::collection::vec(point(3.5), 60),
    ) {
        let volume = Volume::new([placed(&form, placement)]).unwrap();
        let nearest = volume.nearest(probe);
        prop_assert!(excess(&form, placement.inverse().transform_point3(nearest)) < 1e-9);
        let inside = others.into_iter().filter(|&other| excess(&form, other) <= 0.0);
        let corners = volume.lines().into_iter().flatten();
        for other in inside.map(|other| placement.transform_point3(other)).chain(corners) {
            prop_assert!(nearest.distance(probe) <= other.distance(probe) + 1e-9);
        }
    }

    #[test]
    fn a_race_in_small_steps_is_timed_where_one_long_step_enters(
        form in form(), placement in any_placement(), aim in point(3.0), speed in 5.0..600.0,
    ) {
        let solid = placed(&form, placement);
        let from = x(-50.0);
        let to = aim + (aim - from) * 0.3;
        let entry = gate_of(solid.clone()).pass(from, to);
        let mut run = Run::new(rings(&[-50.0]).gate(volume(DVec3::ZERO, [solid])), from);
        run.drive(to, speed);
        prop_assert_eq!(run.splits().len(), 1 + usize::from(entry.is_some()));
        if let Some(entry) = entry {
            let millis = 1000.0 * entry * from.distance(to) / speed;
            prop_assert!((run.splits()[1] as f64 - millis).abs() < 0.501);
            prop_assert!(run.ghost().judge(run.attempt.course()).is_ok());
        }
    }

    #[test]
    fn a_hull_holds_its_points_and_nothing_beyond_them(
        cells in prop::collection::vec(prop::array::uniform3(-2..=2), 8..40), way in point(1.0),
    ) {
        // On so coarse a grid, many points repeat or share a line or a plane.
        let points: Vec<_> = cells.iter().map(|cell| DVec3::from(cell.map(f64::from))).collect();
        let volume = Volume::new([Solid::new(Form::Hull { points: points.clone() })]).unwrap();
        for &point in &points {
            prop_assert!(volume.nearest(point).distance(point) < 1e-9);
        }
        let furthest = points.iter().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).unwrap();
        prop_assert!(!volume.holds(furthest + way.normalize() * 1e-6));
    }
}

#[test]
fn the_lines_lie_on_the_surface() {
    for form in every_form() {
        let lines = Volume::new([Solid::new(form.clone())]).unwrap().lines();
        assert!(lines.len() >= 6, "{}", form.name());
        assert!(lines.iter().flatten().all(|&end| excess(&form, end).abs() < 1e-9), "{form:?}");
    }
}

#[test]
fn a_sheet_is_passed_by_a_step_of_any_length() {
    let sheet = gate_of(block(0.0, 4.0, 4.0));
    assert_eq!(sheet.pass(x(-1e6), x(3e6)), Some(0.25));
    assert_eq!(sheet.pass(x(1e-9), x(-1e-9)), Some(0.5));
    assert_eq!(sheet.pass(at(-1.0, 0.0, 2.1), at(1.0, 0.0, 2.1)), None);
}

#[test]
fn a_step_along_a_polygons_side_or_through_its_corner_touches_it() {
    let gate = gate_of(Solid::new(horseshoe()));
    assert_eq!(gate.pass(at(-5.0, 0.0, 3.0), at(-1.0, 0.0, 3.0)), Some(0.5));
    assert_eq!(gate.pass(at(-5.0, 0.0, -5.0), at(-1.0, 0.0, -1.0)), Some(0.5));
    assert_eq!(gate.pass(at(0.0, 0.0, 9.0), at(0.0, 0.0, -0.9)), None);
}

#[test]
fn a_solid_that_fills_no_space_is_refused_by_name() {
    let flat = vec![x(0.0), x(1.0), at(0.0, 1.0, 0.0), at(1.0, 1.0, 0.0)];
    let squashed = block(1.0, 1.0, 1.0).transformed(DAffine3::from_scale(at(1.0, 0.0, 1.0)));
    let cases = [
        (Solid::new(Form::Hull { points: flat }), "must not all lie in one plane"),
        (Solid::new(Form::Sphere { radius: f64::NAN }), "must be numbers"),
        (Solid::new(Form::Capsule { radius: 2.0, height: 3.0 }), "at least twice"),
        (block(0.0, 0.0, 1.0), "one side may be zero"),
        (moved(block(1.0, 1.0, 1.0), x(f64::NAN)), "its offset"),
        (squashed, "its axes"),
    ];
    for (solid, words) in cases {
        let error = Volume::new([block(1.0, 1.0, 1.0), solid]).unwrap_err().to_string();
        assert!(error.starts_with("solid 1: ") && error.contains(words), "{error}");
    }
    assert!(Volume::new([]).is_err());
}
