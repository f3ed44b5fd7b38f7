//! The route, moving gates, respawn rules and the author medal in a course file.

use gatelap::course_file::{read, rewrite, write};
use gatelap::{
    Beat, Course, DVec3, GatePlan, Hinge, Medal, Medals, Motion, RaceTime, Respawn, Rules, Shape,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ROADS: &str = include_str!("../fixtures/course-v1-roads.toml");
/// It runs along +X, so the racer's right is +Z. More keys for the second gate may follow.
const SPRINT: &str =
    "id = 'a'\n[[gates]]\nposition = [0, 0, 0]\n[[gates]]\nposition = [50, 0, 0]\n";
const INLINE: &str = r#"id = "inline"
route = { points = [[0, 0, 0], [50, 0, 0], [50, 0, 50]] }
gates = [
    { position = [0, 0, 0] },
    { position = [50, 0, 0], Motion = "Slide", reach = 3 },
    { position = [50, 0, 50], motion = "swing" },
]
"#;
const USUAL_BEAT: Beat = Beat { period: 4.0, phase: 0.0 };

fn course(text: &str) -> Course {
    read(text.as_bytes()).unwrap().course
}

fn at(x: f64, y: f64, z: f64) -> DVec3 {
    DVec3::new(x, y, z)
}

fn motion_with(keys: &str) -> Option<Motion> {
    course(&format!("{SPRINT}{keys}")).gates()[1].plan().motion
}

fn reversed(file: &str) -> String {
    match file.contains("[rules]") {
        true => file.replace("[rules]", "[rules]\nreverse = true"),
        false => format!("{file}\n[rules]\nreverse = true\n"),
    }
}

/// A course taken apart, to be edited.
struct Parts {
    gates: Vec<GatePlan>,
    rules: Rules,
    medals: Medals,
    road: Vec<DVec3>,
}

impl Parts {
    fn of(course: &Course) -> Self {
        Self {
            gates: course.gates().iter().map(|gate| gate.plan().clone()).collect(),
            rules: course.rules().clone(),
            medals: course.authored_medals(),
            road: course.road().to_vec(),
        }
    }

    fn build(self, id: &str) -> Result<Course, gatelap::CourseError> {
        let builder = Course::builder(id).gates(self.gates).rules(self.rules);
        builder.medals(self.medals).road(self.road).build()
    }
}

fn edited(file: &str, edit: impl FnOnce(&mut Parts)) -> String {
    let before = course(file);
    let mut parts = Parts::of(&before);
    edit(&mut parts);
    let after = parts.build(before.id()).unwrap();
    String::from_utf8(rewrite(file.as_bytes(), &after).unwrap()).unwrap()
}

/// The edit changes `old` into `new`, and no other byte.
#[track_caller]
fn assert_changes(file: &str, old: &str, new: &str, edit: impl FnOnce(&mut Parts)) {
    assert_eq!(file.matches(old).count(), 1, "{old:?} must be in the file once");
    assert_eq!(edited(file, edit), file.replace(old, new));
}

#[test]
fn every_later_key_of_format_1_is_read() {
    let course = course(ROADS);
    assert_eq!(course.rules().respawn, Respawn::Moving);
    assert_eq!(course.rules().respawn_penalty, Some(RaceTime::from_millis(1500)));
    assert!(course.rules().keep_abandoned_segments);
    assert_eq!(course.medals().author, Some(RaceTime::from_millis(31_250)));
    assert_eq!(course.road().len(), 5);
    assert_eq!(course.road()[2], at(70.0, 0.0, 60.0));

    let ways = course.gates().iter().flat_map(|gate| gate.ways());
    let motions: Vec<Option<Motion>> = ways.map(|way| way.plan().motion).collect();
    let written = Hinge { pivot: at(0.0, 12.0, 0.0), axis: at(2.0, 0.0, 0.0), keeps_facing: true };
    let usual = Hinge { pivot: at(0.0, 10.0, 0.0), axis: DVec3::Z, keeps_facing: true };
    let expected = [
        None,
        Some(Motion::Slide { reach: at(0.0, 1.0, 4.0), beat: Beat { period: 3.0, phase: 0.25 } }),
        Some(Motion::Swing { hinge: written, degrees: 20.0, beat: USUAL_BEAT }),
        Some(Motion::Orbit { hinge: usual, beat: USUAL_BEAT }),
        Some(Motion::Free),
    ];
    assert_eq!(motions, expected);
}

#[test]
fn the_name_of_a_motion_is_enough() {
    let beat = USUAL_BEAT;
    let slide = |reach| Some(Motion::Slide { reach, beat });
    assert_eq!(motion_with("motion = 'none'"), None);
    assert_eq!(motion_with("motion = 'SLIDE'"), slide(at(0.0, 0.0, 5.0)));
    assert_eq!(motion_with("motion = 'slide'\nreach = -2"), slide(at(0.0, 0.0, -2.0)));

    let swing = |pivot, axis| {
        let hinge = Hinge { pivot, axis, keeps_facing: false };
        Some(Motion::Swing { hinge, degrees: 30.0, beat })
    };
    let pendulum = swing(at(0.0, 6.0, 0.0), DVec3::X);
    assert_eq!(motion_with("motion = 'swing'\nshape = 'rectangle'"), pendulum);
    let door = swing(at(0.0, 0.0, -5.0), DVec3::Y);
    assert_eq!(motion_with("motion = 'swing'\nshape = 'line'"), door);
    let hinge = Hinge { pivot: at(0.0, 0.0, -10.0), axis: DVec3::Y, keeps_facing: true };
    assert_eq!(
        motion_with("motion = 'orbit'\nshape = 'sphere'"),
        Some(Motion::Orbit { hinge, beat })
    );
}

#[test]
fn a_written_course_reads_back_the_same() {
    for file in [ROADS, INLINE, &reversed(ROADS)] {
        assert_eq!(course(&write(&course(file))), course(file));
    }
    let plain = write(&course(SPRINT));
    assert!(!plain.contains("route") && !plain.contains("motion") && !plain.contains("respawn"));
}

#[test]
fn reversing_turns_the_route_round_and_leaves_each_gate_its_motion() {
    let forwards = course(ROADS);
    let backwards = course(&reversed(ROADS));
    assert_eq!(backwards, forwards.to_builder().reversed().build().unwrap());
    assert_eq!(backwards.road()[0], at(-20.0, 0.0, 0.0));
    assert_eq!(backwards.gates()[2].plan().motion, forwards.gates()[2].plan().motion);
}

#[test]
fn it_is_the_gate_that_starts_the_clock_that_cannot_move_whichever_way_the_file_runs() {
    let last_moves = format!("{SPRINT}motion = 'slide'\n");
    let error = read(reversed(&last_moves).as_bytes()).unwrap_err();
    assert_eq!(error.line, Some(6));
    assert!(error.cause.starts_with("gate 1: the gate that starts the clock"), "{error}");

    let first_moves = reversed(&SPRINT.replace("[0, 0, 0]", "[0, 0, 0]\nmotion = 'slide'"));
    for file in [last_moves, first_moves] {
        assert_eq!(edited(&file, |_| ()), file);
        assert!(course(&file).gates()[1].plan().motion.is_some());
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let alternative = "[[gates.alternatives]]\nposition = [50, 0, 30]\n";
    let second = format!("motion = 'slide'\nperiod = 2\n{alternative}{alternative}");
    let cases = [
        ("motion = 'spin'".into(), "6: gate 1: motion is \"spin\"; use slide, swing, orbit, free"),
        ("period = 2".into(), "6: gate 1: period needs a motion of slide, swing or orbit"),
        ("motion = 'orbit'\ndegrees = 9".into(), "7: gate 1: degrees needs a motion of swing"),
        ("motion = 'free'\nreach = 9".into(), "7: gate 1: reach needs a motion of slide"),
        ("motion = 'slide'\nperiod = 0".into(), "7: gate 1: the motion's period must be"),
        ("motion = 'slide'\nreach = nan".into(), "7: gate 1: the motion's reach must be"),
        ("motion = 'slide'\nreach = [1, 2]".into(), "7: expected metres to the side, or three"),
        ("motion = 'swing'\naxis = [0, 0, 0]".into(), "7: gate 1: the motion's axis must be"),
        (format!("{second}motion = 'slide'\nperiod = 0"), "13: gate 1: the motion's period"),
        (format!("{second}radius = -1\n{alternative}"), "12: gate 1: radius is -1"),
        (format!("{second}degrees = 5"), "12: gate 1: degrees needs a motion of swing"),
        ("[route]\npoints = [[0, 0, 0]]".into(), "6: a route needs at least two points"),
        ("[route]\npoints = [\n[0, 0, 0],\n[1, 2],\n]".into(), "9: expected three numbers"),
        ("[route]\npoints = [\n[0, 0, 0],\n[1, nan, 2],\n]".into(), "9: expected three finite"),
        ("[rules]\nrespawn = 'yes'".into(), "7: respawn is \"yes\"; use practice, standing or"),
        ("[rules]\nrespawn_penalty = 2".into(), "7: a respawn"),
        ("[medals]\nauthor = 9\ngold = 8".into(), "8: gold (8.000) is faster than the author time"),
    ];
    for (tail, message) in cases {
        let error = read(format!("{SPRINT}{tail}").as_bytes()).unwrap_err();
        assert!(error.in_file("c").starts_with(&format!("c:{message}")), "{tail}: {error}");
    }
}

#[test]
fn a_course_that_nodes_have_only_rounded_gives_the_same_bytes() {
    let round = |point: DVec3, steps: f64| (point.as_vec3().as_dvec3() * steps).round() / steps;
    let round_as_nodes = |parts: &mut Parts| {
        for point in &mut parts.road {
            *point = round(*point, 1e3);
        }
        for gate in &mut parts.gates {
            match &mut gate.motion {
                Some(Motion::Slide { reach, beat }) => {
                    *reach = round(*reach, 1e3);
                    beat.period = f64::from(beat.period as f32);
                }
                Some(Motion::Swing { hinge, .. } | Motion::Orbit { hinge, .. }) => {
                    hinge.pivot = round(hinge.pivot, 1e3);
                    hinge.axis = round(hinge.axis.normalize(), 1e6);
                }
                _ => {}
            }
        }
    };
    let fine = ROADS.replace("[70, 0, 60]", "[70.0004, 0, 6e1]").replace("= 3\n", "= 3.1\n");
    for file in [ROADS, INLINE, &fine, &reversed(ROADS)] {
        assert_eq!(edited(file, round_as_nodes), file);
    }
}

#[test]
fn the_points_of_a_route_keep_their_comments() {
    let barn = "    [70, 0, 0],  # the barn\n";
    assert_changes(ROADS, "[70, 0, 0]", "[70, 2.5, 0]", |it| it.road[1].y = 2.5);
    assert_changes(&reversed(ROADS), "[70, 0, 0]", "[70, 2.5, 0]", |it| it.road[3].y = 2.5);
    assert_changes(ROADS, barn, "", |it| _ = it.road.remove(1));
    let added = format!("{barn}    [75, 0, 30],\n");
    assert_changes(ROADS, barn, &added, |it| it.road.insert(2, at(75.0, 0.0, 30.0)));
    assert_changes(INLINE, "50]] }", "50], [9, 0, 9]] }", |it| it.road.push(at(9.0, 0.0, 9.0)));
}

#[test]
fn a_route_is_added_and_removed() {
    let route = "\n[route]\npoints = [\n    [0, 0, 0],\n    [50, 0, 0.5],\n]\n";
    let with_route = edited(SPRINT, |it| it.road = vec![DVec3::ZERO, at(50.0, 0.0, 0.5)]);
    assert_eq!(with_route, format!("{SPRINT}{route}"));
    assert_changes(&with_route, route, "", |it| it.road.clear());
}

#[test]
fn a_motion_gets_only_the_keys_that_its_defaults_do_not_give() {
    let slide = |reach| Some(Motion::Slide { reach, beat: USUAL_BEAT });
    assert_changes(SPRINT, "50, 0, 0]\n", "50, 0, 0]\nmotion = \"slide\"\n", |it| {
        it.gates[1].motion = slide(at(0.0, 0.0, 5.0));
    });
    assert_changes(INLINE, "reach = 3", "reach = [0, 2, 0]", |it| {
        it.gates[1].motion = slide(at(0.0, 2.0, 0.0));
    });
    let keys = "motion = \"slide\"\nperiod = 3\nphase = 0.25\nreach = [0, 1, 4]\n";
    assert_changes(ROADS, keys, "", |it| it.gates[1].motion = None);
    assert_changes(ROADS, keys, "motion = \"free\"\n", |it| {
        it.gates[1].motion = Some(Motion::Free)
    });
    // The usual pivot would go up with the gate's size, and this edit leaves it where it was.
    assert_changes(ROADS, "\"orbit\"\n", "\"orbit\"\nradius = 6\npivot = [0, 10, 0]\n", |it| {
        it.gates[2].shape = Shape::Ring { radius: 6.0 };
    });
}

#[test]
fn the_new_rules_and_the_author_medal_are_rewritten() {
    assert_changes(ROADS, "\"moving\"", "\"standing\"", |it| it.rules.respawn = Respawn::Standing);
    assert_changes(ROADS, "respawn_penalty = 1.5\n", "", |it| it.rules.respawn_penalty = None);
    assert_changes(ROADS, "segments = true", "segments = false", |it| {
        it.rules.keep_abandoned_segments = false;
    });
    assert_changes(ROADS, "31.25", "30.0", |it| {
        it.medals = it.medals.with(Medal::Author, RaceTime::from_seconds(30.0));
    });
    assert_changes(ROADS, "author = 31.25\n", "", |it| it.medals.author = None);
}

/// Makes the edit numbered `kind`, at the gate or point and by the amount that `number` picks.
fn apply(parts: &mut Parts, kind: u8, number: u8) {
    let amount = f64::from(number % 40) + 1.25;
    let index = usize::from(number) % parts.gates.len();
    let point = usize::from(number) % parts.road.len().max(1);
    let beat = Beat { period: amount, phase: f64::from(number % 4) / 4.0 };
    let hinge = Hinge { pivot: at(0.0, amount, 1.0), axis: DVec3::X, keeps_facing: number > 127 };
    let gate = &mut parts.gates[index];
    match kind {
        0 => gate.centre.z += amount,
        1 => gate.shape = Shape::Sphere { radius: amount },
        2 => gate.motion = None,
        3 => gate.motion = Some(Motion::Free),
        4 => gate.motion = Some(Motion::Slide { reach: at(0.0, 1.0, amount), beat }),
        5 => gate.motion = Some(Motion::Swing { hinge, degrees: amount, beat }),
        6 => gate.motion = Some(Motion::Orbit { hinge, beat }),
        7 => {
            let other = GatePlan::ring(at(amount, 0.0, -90.0), 3.0);
            gate.alternatives.insert(0, other.moving(Motion::Orbit { hinge, beat }));
        }
        8 => parts.gates.swap(1, index),
        9 => parts.gates.reverse(),
        10 => parts.road.reverse(),
        11 => parts.road.insert(point, at(amount, 0.0, 7.0)),
        12 if parts.road.len() > 2 => _ = parts.road.remove(point),
        13 => parts.road.clear(),
        _ => parts.rules.countdown = Some(RaceTime::from_seconds(amount)),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn after_any_edits_the_file_has_the_fingerprint_and_the_route_of_the_course(
        file in prop::sample::select(vec![ROADS.into(), INLINE.into(), reversed(ROADS)]),
        edits in prop::collection::vec((0..15u8, any::<u8>()), 1..6),
    ) {
        let mut parts = Parts::of(&course(&file));
        for (kind, number) in edits {
            apply(&mut parts, kind, number);
        }
        let edited = parts.build("edited");
        prop_assume!(edited.is_ok());
        let edited = edited.unwrap();

        let after = read(&rewrite(file.as_bytes(), &edited).unwrap()).unwrap().course;
        prop_assert_eq!(after.fingerprint(), edited.fingerprint());
        prop_assert_eq!(after.road(), edited.road());
    }
}

#[test]
#[cfg(feature = "schema")]
fn the_schema_describes_the_later_keys() {
    let schema = gatelap::course_file::schema();
    let later_keys = [
        ("RuleKeys", "respawn respawn_penalty keep_abandoned_segments"),
        ("MedalKeys", "author"),
        ("RouteKeys", "points"),
        ("GateKeys", "motion period phase reach pivot axis degrees keeps_facing"),
    ];
    for (table, keys) in later_keys {
        for key in keys.split(' ') {
            assert!(schema["$defs"][table]["properties"][key]["description"].is_string(), "{key}");
        }
    }
}
