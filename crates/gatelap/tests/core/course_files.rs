//! Course files, clean and as people really save them.

use gatelap::course_file::{self, CourseFile, MAX_BYTES};

use crate::track::*;

const EVERY_KEY: &str = include_str!("../fixtures/course-v1.toml");
const TWO_GATES: &str =
    "id = 'a'\n[[gates]]\nposition = [0, 0, 0]\n[[gates]]\nposition = [9, 0, 0]\n";

fn read(text: &str) -> CourseFile {
    course_file::read(text.as_bytes()).unwrap()
}

#[test]
fn every_key_of_format_1_is_read() {
    let file = read(EVERY_KEY);
    let (course, gates) = (&file.course, file.course.gates());
    let expected = rules(|it| {
        (it.laps, it.circuit, it.airborne, it.allow_time_scale) = (2, true, true, true);
        (it.countdown, it.miss_penalty) = (Some(ms(3000)), Some(ms(2000)));
        (it.false_start_distance, it.max_step, it.max_height) = (1.5, 20.0, Some(2.5));
        (it.time_limit, it.mount) = (Some(ms(90_500)), MountRule::named("kart"));
    });
    assert_eq!(
        (course.id(), file.name.as_str(), course.rules()),
        ("every_key", "Every key", &expected)
    );
    assert_eq!(*course.medals(), medals(40_000, 50_250).with(Medal::Bronze, ms(70_000)));
    assert_eq!(course.start(), Some(StartLine { position: x(-10.0), facing: DVec3::X }));
    let shapes: Vec<Shape> =
        gates.iter().flat_map(|gate| gate.ways()).map(|way| way.shape()).collect();
    let frame = Shape::Rectangle { width: 8.0, height: 4.0 };
    let (hoop, ball) = (Shape::Ring { radius: 3.0 }, Shape::Sphere { radius: 2.0 });
    assert_eq!(shapes, [frame, hoop, ball, Shape::Line { width: 12.0 }]);
    let first = gates[0].plan();
    assert_eq!(
        (first.label.as_str(), first.up, first.facing),
        ("SALIDA", Some(at(0.0, 1.0, 1.0)), Some(DVec3::X))
    );
    assert_eq!(gates[1].plan().extension, Some(ms(5000)));
    assert_eq!((file.world.origin, file.soundness.corridor), (Some([-100.0; 2]), Some(6.0)));
    assert_eq!((file.line_of_gate(1), file.line_of("world.cell_size")), (Some(42), Some(60)));
    assert_eq!(course.fingerprint().to_string(), "298bae1a428a4aee");
}

#[test]
fn what_is_left_out_has_a_default() {
    let file = read(&format!("{TWO_GATES}[start]\nposition = [0, 0, 4]"));
    assert_eq!((file.name.as_str(), file.course.rules()), ("a", &Rules::default()));
    assert_eq!(file.course.gates()[0].shape(), Shape::Ring { radius: 5.0 });
    assert_eq!(file.course.start().unwrap().facing, DVec3::NEG_Z);
}

#[test]
fn writing_keeps_every_key_and_leaves_out_the_defaults() {
    let course = read(EVERY_KEY).course;
    assert_eq!(read(&course_file::write(&course)).course, course);
    let limited = read(&format!("{TWO_GATES}[rules]\ntime_limit = 9\n[medals]\ngold = 9")).course;
    let text = course_file::write(&limited);
    assert!(
        text.contains("[rules]\ntime_limit = 9.0\n\n[medals]\ngold = 9.0\n\n[[gates]]"),
        "{text}"
    );
}

#[test]
fn encodings_line_ends_and_letter_case_make_no_difference() {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let marked = format!("\u{feff}{EVERY_KEY}");
    let shouted = EVERY_KEY.replace("position", "Position").replace("[rules]", "[RULES]");
    let saves: [Vec<u8>; 8] = [
        EVERY_KEY.replace('\n', "\r\n").into(),
        EVERY_KEY.replace('\n', "\r").into(),
        shouted.replace("\"ring\"", "\"Ring\"").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(EVERY_KEY, u16::to_le_bytes),
        utf16(EVERY_KEY, u16::to_be_bytes),
        marked.into(),
    ];
    for bytes in saves {
        let file = course_file::read(&bytes).unwrap();
        assert_eq!((file.line_of_gate(1), file.course), (Some(42), read(EVERY_KEY).course));
    }
    let latin = [b"name = 'L\xeda'\n", TWO_GATES.as_bytes()].concat();
    assert_eq!(course_file::read(&latin).unwrap().name, "Lía");
}

#[test]
fn a_reversed_gate_is_still_found_on_its_own_line() {
    let third = "[[gates]]\nposition = [9, 0, 9]\n[rules]\nreverse = true\n";
    for (rules, lines) in [("", [6, 4, 2]), ("laps = 2", [2, 6, 4])] {
        let file = read(&format!("{TWO_GATES}{third}{rules}"));
        assert_eq!([0, 1, 2].map(|gate| file.line_of_gate(gate).unwrap()), lines);
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let cases = [
        ("raduis = 4", "c.toml:6: unknown key `raduis`, expected one of"),
        ("radius = nan", "c.toml:6: gate 1: radius is NaN"),
        ("radius = 'big'", "c.toml:6: invalid type: string \"big\", expected a number"),
        ("width = 4", "c.toml:6: gate 1: a ring has no width; give its radius"),
        ("shape = 'star'", "c.toml:6: gate 1: shape is \"star\""),
        ("facing = [1,5, 0, 0]", "c.toml:6: expected three numbers, [x, y, z], and found 4"),
        ("Position = [1, 0, 0]", "is given twice, in different letter case"),
        ("radius = = 4", "c.toml:6: "),
        ("[[gates]]\nradius = 4", "c.toml:6: missing key `position`"),
        ("[gate_defaults]\nradius = -1", "c.toml:7: gate 0: radius is -1"),
        ("[medals]\ngold = 9\nsilver = 8", "c.toml:8: silver (8.000) is faster than gold (9.000)"),
        ("[medals]\ngold = 'soon'", "c.toml:7: medals.gold must be a number of seconds"),
        ("[medals]\ngold = inf", "c.toml:7: medals.gold must be a number of seconds"),
        ("[rules]\nlaps = 1.5", "expected a whole number"),
        ("[soundness]\ncorridor = -1", "c.toml:7: soundness.corridor must not be negative"),
        ("[world]\norigin = [1, nan]", "c.toml:7: world.origin must be a number"),
        ("[world]\norigin = [6e6, -6e6]", "c.toml:7: world.origin must be a number"),
    ];
    for (tail, message) in cases {
        let error = course_file::read(format!("{TWO_GATES}{tail}").as_bytes()).unwrap_err();
        assert!(error.in_file("c.toml").contains(message), "{tail}: {error}");
    }
    let error = course_file::read(b"id = 'a'").unwrap_err();
    assert_eq!(error.in_file("c.toml"), "c.toml: the course has no gates");
}

#[test]
fn a_newer_or_huge_file_is_refused() {
    let error = course_file::read(b"\nformat = 2\nwarp = 9").unwrap_err().to_string();
    assert_eq!(
        error,
        "line 2: the file is in format 2 and this Gatelap reads up to 1; update Gatelap"
    );
    let mut padded = TWO_GATES.as_bytes().to_vec();
    padded.resize(MAX_BYTES, b' ');
    assert!(course_file::read(&padded).is_ok());
    padded.push(b' ');
    assert_eq!(
        course_file::read(&padded).unwrap_err().cause,
        "a course file may hold at most 4 MiB"
    );
}

#[test]
fn a_byte_order_mark_is_no_part_of_the_text() {
    assert_eq!(gatelap::text::decode("\u{feff}Lía".as_bytes()), "Lía");
}

#[test]
#[cfg(feature = "schema")]
fn the_schema_needs_an_id_and_allows_no_unknown_key() {
    let schema = gatelap::course_file::schema();
    assert!(schema["required"][0] == "id" && schema["additionalProperties"] == false);
}

#[test]
fn a_start_looks_at_the_first_gate_and_an_origin_has_a_limit() {
    let read = |more: &str| {
        let gates = "gates = [{ position = [3, 2, 9] }, { position = [9, 2, 9] }]";
        gatelap::course_file::read(format!("id = 'a'\n{gates}\n{more}").as_bytes())
    };
    let start = read("start.position = [3, 2, 1]").unwrap().course.start();
    assert_eq!(start.unwrap().facing, DVec3::Z);
    assert_eq!(read("world.origin = [2e7, 0]").unwrap_err().line, Some(3));
}

#[test]
fn a_fault_at_the_end_of_a_line_belongs_to_that_line() {
    assert_eq!(gatelap::course_file::read(b"id =\nname = 'a'").unwrap_err().line, Some(1));
}
