//! Changing a course file keeps everything in it that the change does not concern.

use gatelap::course_file::{read, rewrite, rewrite_medals, write};
use gatelap::{
    Course, DVec3, GatePlan, Medal, Medals, MountRule, RaceTime, Rules, Shape, StartLine,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const EVERY_KEY: &str = include_str!("../fixtures/course-v1.toml");

const HILL: &str = r#"# Round the hill.
ID = 'hill'
name = "Round the hill"

[Rules]
time_limit = "1:30"  # generous

[start]
position = [-20, 0, 3]

[medals]
gold   = 38  # hard

[gate_defaults]
shape = "line"
width = 12

# By the barn.
[[gates]]
position = [0, 0, 0]

# On the bridge.
[[gates]]
Position = [ 5e1, 0.0,  10.0004 ]  # measured
facing = [2, 0, 1]

# The ford.
[[gates.alternatives]]
position = [50, 0, 40]

# At the church.
[[gates]]
position = [100, 0, 0]
label = 'META'

# For the workshop.
[world]
mover = "runner"

[soundness]
on_land = true
"#;

const BARN: &str = "\n# By the barn.\n[[gates]]\nposition = [0, 0, 0]\n";
const CHURCH: &str = "\n# At the church.\n[[gates]]\nposition = [100, 0, 0]\nlabel = 'META'\n";

const INLINE: &str = r#"id = "inline"
rules.laps = 2
medals = { gold = 30 }
gates = [  # in order
    { position = [0, 0, 0] },  # barn
    # The narrow one.
    { position = [50, 0, 0], radius = 2 },  # bridge
    { position = [50, 0, 50] }  # church
]
"#;

/// A course taken apart, to be edited.
struct Parts {
    id: String,
    gates: Vec<GatePlan>,
    rules: Rules,
    medals: Medals,
    start: Option<StartLine>,
}

impl Parts {
    fn of(file: &[u8]) -> Self {
        let course = read(file).unwrap().course;
        Self {
            id: course.id().to_owned(),
            gates: course.gates().iter().map(|gate| gate.plan().clone()).collect(),
            rules: course.rules().clone(),
            medals: course.authored_medals(),
            start: course.start(),
        }
    }

    fn build(self) -> Result<Course, gatelap::CourseError> {
        let builder = Course::builder(self.id).gates(self.gates).rules(self.rules);
        let builder = builder.medals(self.medals);
        match self.start {
            Some(start) => builder.start(start).build(),
            None => builder.build(),
        }
    }
}

fn edited_bytes(file: &[u8], edit: impl FnOnce(&mut Parts)) -> Vec<u8> {
    let mut parts = Parts::of(file);
    edit(&mut parts);
    rewrite(file, &parts.build().unwrap()).unwrap()
}

fn edited(file: &str, edit: impl FnOnce(&mut Parts)) -> String {
    String::from_utf8(edited_bytes(file.as_bytes(), edit)).unwrap()
}

/// The edit changes `old` into `new`, and no other byte.
#[track_caller]
fn assert_changes(file: &str, old: &str, new: &str, edit: impl FnOnce(&mut Parts)) {
    assert_eq!(file.matches(old).count(), 1, "{old:?} must be in the file once");
    assert_eq!(edited(file, edit), file.replace(old, new));
}

fn seconds(seconds: f64) -> Option<RaceTime> {
    Some(RaceTime::from_seconds(seconds))
}

fn line(x: f64, z: f64) -> GatePlan {
    GatePlan::new(DVec3::new(x, 0.0, z), Shape::Line { width: 12.0 })
}

fn reversed_hill() -> String {
    HILL.replace("[Rules]\n", "[Rules]\nreverse = true\n")
}

/// Does to a course what an engine's nodes do.
fn round_as_nodes(parts: &mut Parts) {
    let rounded = |point: DVec3, steps: f64| (point.as_vec3().as_dvec3() * steps).round() / steps;
    let course = Course::builder("nodes").gates(parts.gates.clone()).rules(parts.rules.clone());
    for (plan, gate) in parts.gates.iter_mut().zip(course.build().unwrap().gates()) {
        plan.centre = rounded(plan.centre, 1e3);
        plan.facing = plan.facing.map(|_| rounded(gate.forward(), 1e6));
        plan.up = plan.up.map(|_| rounded(gate.up(), 1e6));
    }
    if let Some(start) = &mut parts.start {
        start.facing = rounded(start.facing.normalize(), 1e3);
    }
    parts.rules.circuit = parts.rules.is_circuit();
}

#[test]
fn a_course_that_nodes_have_only_rounded_gives_the_same_bytes() {
    let far = HILL.replace("[100, 0, 0]", "[123456.789, 0, 0.0005]");
    let interleaved =
        INLINE.replace("medals = { gold = 30 }", "medals.gold = 30\nrules.countdown=3");
    let bronze_at_limit = HILL.replace("# hard", "\nbronze = 90");
    let reversed = reversed_hill();
    for file in [HILL, INLINE, EVERY_KEY, &reversed, &far, &interleaved, &bronze_at_limit] {
        assert_eq!(edited(file, round_as_nodes), file);
    }
}

#[test]
fn a_moved_gate_changes_one_number() {
    assert_changes(HILL, "0.0,  10", "2.5,  10", |it| it.gates[1].centre.y = 2.5);
    assert_changes(HILL, "[100, 0", "[100.001, 0", |it| it.gates[2].centre.x = 100.001);
    assert_changes(HILL, "0, 40]", "0, 45]", |it| it.gates[1].alternatives[0].centre.z = 45.0);
    assert_changes(&reversed_hill(), "[100, 0", "[90, 0", |it| it.gates[0].centre.x = 90.0);
}

#[test]
fn a_gate_gets_only_the_keys_that_the_defaults_do_not_give() {
    let shape = |shape| move |it: &mut Parts| it.gates[2].shape = shape;
    assert_changes(HILL, "'META'", "'META'\nwidth = 8", shape(Shape::Line { width: 8.0 }));
    let ring = shape(Shape::Ring { radius: 5.0 });
    assert_changes(HILL, "'META'", "'META'\nshape = \"ring\"", ring);
    assert_changes(INLINE, "radius = 2 }", "shape = \"line\", width = 7 }", |it| {
        it.gates[1].shape = Shape::Line { width: 7.0 };
    });
}

#[test]
fn labels_facings_and_extensions_are_set_and_removed() {
    assert_changes(HILL, "'META'", r#""a \"b\"\n""#, |it| it.gates[2].label = "a \"b\"\n".into());
    assert_changes(HILL, "label = 'META'\n", "", |it| it.gates[2].label.clear());
    assert_changes(HILL, "facing = [2, 0, 1]\n", "", |it| it.gates[1].facing = None);
    assert_changes(&reversed_hill(), "[2, 0, 1]", "[1, 0, 0]", |it| {
        it.gates[1].facing = Some(DVec3::NEG_X);
    });
    assert_changes(EVERY_KEY, "up = [0, 1, 1]\n", "", |it| it.gates[0].up = None);
    assert_changes(EVERY_KEY, "extension = 5", "extension = 6.5", |it| {
        it.gates[1].extension = seconds(6.5);
    });
}

#[test]
fn rules_and_medals_keep_their_spelling_and_comments() {
    assert_changes(HILL, "'hill'", "\"dale\"", |it| it.id = "dale".into());
    assert_changes(HILL, "\"1:30\"", "80.0", |it| it.rules.time_limit = seconds(80.0));
    assert_changes(HILL, "generous\n", "generous\nlaps = 3\n", |it| it.rules.laps = 3);
    assert_changes(HILL, "= 38", "= 37.5", |it| it.medals.gold = seconds(37.5));
    assert_changes(HILL, "gold   = 38  # hard\n", "", |it| it.medals.gold = None);
    assert_changes(INLINE, "laps = 2", "laps = 1\nrules.circuit = true", |it| {
        it.rules.laps = 1;
        it.rules.circuit = true;
    });
    assert_changes(INLINE, "30 }", "30, silver = 40.0 }", |it| it.medals.silver = seconds(40.0));
}

#[test]
fn a_bronze_that_was_written_at_the_time_limit_follows_a_new_limit_only_if_the_course_says_so() {
    let file = HILL.replace("# hard", "\nbronze = 90");
    let bronze = |bronze| {
        let text = edited(&file, |it| {
            it.rules.time_limit = seconds(100.0);
            it.medals.bronze = bronze;
        });
        read(text.as_bytes()).unwrap().course.medals().bronze
    };
    assert_eq!([bronze(None), bronze(seconds(90.0))], [seconds(100.0), seconds(90.0)]);
}

#[test]
fn the_start_is_moved_turned_removed_and_added() {
    fn start(parts: &mut Parts) -> &mut StartLine {
        parts.start.as_mut().unwrap()
    }
    assert_changes(HILL, "-20", "-25", |it| start(it).position.x = -25.0);
    assert_changes(HILL, "0, 3]", "0, 3]\nfacing = [1, 0, 0]", |it| start(it).facing = DVec3::X);
    assert_changes(HILL, "\n[start]\nposition = [-20, 0, 3]\n", "", |it| it.start = None);
    let added = "church\n]\n\n[start]\nposition = [0, 1, 0]\nfacing = [1, 0, 0]\n";
    assert_changes(INLINE, "church\n]\n", added, |it| {
        it.start = Some(StartLine { position: DVec3::Y, facing: DVec3::X });
    });
}

#[test]
fn added_and_removed_gates_leave_the_others_their_comments() {
    let added = "\n[[gates]]\nposition = [7, 0, 70]\n";
    let insert = |index| move |it: &mut Parts| it.gates.insert(index, line(7.0, 70.0));
    assert_changes(HILL, BARN, &format!("{added}{BARN}"), insert(0));
    assert_changes(HILL, CHURCH, &format!("{added}{CHURCH}"), insert(2));
    assert_changes(HILL, CHURCH, &format!("{CHURCH}{added}"), insert(3));
    assert_changes(&reversed_hill(), CHURCH, &format!("{CHURCH}{added}"), insert(0));
    assert_changes(HILL, BARN, "", |it| drop(it.gates.remove(0)));
    let beside_moved = format!("{added}{}", BARN.replace("[0, 0, 0]", "[1, 0, 0]"));
    assert_changes(HILL, BARN, &beside_moved, |it| {
        it.gates[0].centre.x = 1.0;
        it.gates.insert(0, line(7.0, 70.0));
    });
}

#[test]
fn alternatives_are_added_and_removed() {
    let add = |it: &mut Parts| it.gates[0].alternatives.push(line(0.0, 30.0));
    let added = format!("{BARN}\n[[gates.alternatives]]\nposition = [0, 0, 30]\n");
    assert_changes(HILL, BARN, &added, add);
    let inline = "0], alternatives = [{ position = [0, 0, 30], shape = \"line\", width = 12 }] },";
    assert_changes(INLINE, "0] },", inline, add);
    let ford = "\n# The ford.\n[[gates.alternatives]]\nposition = [50, 0, 40]\n";
    assert_changes(HILL, ford, "", |it| it.gates[1].alternatives.clear());
}

#[test]
fn reordered_gates_take_their_comments_and_alternatives_along() {
    let expected = HILL.replace(BARN, "").replace(CHURCH, &format!("{BARN}{CHURCH}"));
    assert_eq!(edited(HILL, |it| it.gates.swap(0, 1)), expected);
}

#[test]
fn gates_in_an_array_keep_their_comments() {
    let barn = "    { position = [0, 0, 0] },  # barn\n";
    let added = "    { position = [9, 9, 9] }";
    let ring = || GatePlan::ring(DVec3::splat(9.0), 5.0);
    assert_changes(INLINE, barn, "", |it| drop(it.gates.remove(0)));
    assert_changes(INLINE, barn, &format!("{barn}{added},\n"), |it| it.gates.insert(1, ring()));
    let last = format!("}},  # church\n{added}\n");
    assert_changes(INLINE, "}  # church\n", &last, |it| it.gates.push(ring()));
}

#[test]
fn running_the_course_the_other_way_changes_only_the_reverse_key() {
    let forwards = read(HILL.as_bytes()).unwrap().course;
    let backwards = forwards.to_builder().reversed().build().unwrap();
    let expected = HILL.replace("generous\n", "generous\nreverse = true\n");
    assert_eq!(rewrite(HILL.as_bytes(), &backwards).unwrap(), expected.as_bytes());
    let again = String::from_utf8(rewrite(expected.as_bytes(), &forwards).unwrap()).unwrap();
    assert!(
        again.contains("reverse = false") && again.ends_with(&HILL[HILL.find("[med").unwrap()..])
    );
    assert_eq!(read(again.as_bytes()).unwrap().course, forwards);
}

#[test]
fn the_encoding_and_every_line_end_stay() {
    fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(unit).collect()
    }
    let ways_to_save: [fn(&str) -> Vec<u8>; 9] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replace(".\n", ".\r\n").replace("'\n", "'\r\n").replacen("\r", "", 1).into(),
        |text| text.trim_end().into(),
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        |text| utf16(text, u16::to_le_bytes),
        |text| text.chars().map(|letter| letter as u8).collect(),
    ];
    let before = HILL.replace("the barn", "Lía's barn");
    let after = before.replace("# hard\n", "# hard\nsilver = 44.0\n").replace("-20", "-21");
    for (index, save) in ways_to_save.iter().enumerate() {
        assert_eq!(edited_bytes(&save(&before), round_as_nodes), save(&before), "way {index}");
        let rewritten = edited_bytes(&save(&before), |it| {
            it.medals.silver = seconds(44.0);
            it.start.as_mut().unwrap().position.x = -21.0;
        });
        assert_eq!(rewritten, save(&after), "way {index}");
        let labelled = edited_bytes(&save(&before), |it| it.gates[0].label = "ñ 终点 🏁".into());
        assert_eq!(Parts::of(&labelled).gates[0].label, "ñ 终点 🏁", "way {index}");
    }
}

#[test]
fn an_empty_file_is_written_afresh_and_an_invalid_one_is_refused() {
    let course = read(HILL.as_bytes()).unwrap().course;
    assert_eq!(rewrite(b"", &course).unwrap(), write(&course).as_bytes());
    let error = rewrite(b"id = 'a'\n[package]\n", &course).unwrap_err();
    assert!(error.line == Some(2) && error.cause.contains("package"), "{error}");
}

#[test]
fn medals_alone_are_written_only_if_the_result_is_valid() {
    let gold = |time| Medals::default().with(Medal::Gold, seconds(time));
    let too_slow = HILL.replace("= 38", "= 500");
    let mended = rewrite_medals(too_slow.as_bytes(), &gold(40.5)).unwrap();
    assert_eq!(mended, HILL.replace("= 38", "= 40.5").as_bytes());
    let error = rewrite_medals(HILL.as_bytes(), &gold(500.0)).unwrap_err();
    assert!(error.cause.contains("faster than gold"), "{error}");
    assert_eq!(rewrite_medals(b"id = 'a'\n= 3", &gold(1.0)).unwrap_err().line, Some(2));
}

/// Makes the edit numbered `kind`, at the gate and by the amount that `number` picks.
fn apply(parts: &mut Parts, kind: u8, number: u8) {
    let amount = f64::from(number) + 1.25;
    let index = usize::from(number) % parts.gates.len();
    let is_odd = number % 2 == 1;
    let gate = &mut parts.gates[index];
    match kind {
        0 => gate.centre.z += amount,
        1 => gate.shape = Shape::Rectangle { width: amount, height: 6.0 },
        2 => gate.shape = Shape::Sphere { radius: amount },
        3 => gate.facing = is_odd.then_some(DVec3::new(amount, 0.0, 9.0)),
        4 => gate.label = "#".repeat(index),
        5 => gate.alternatives.insert(0, line(amount, -70.0)),
        6 => drop(gate.alternatives.pop()),
        7 => parts.gates.insert(index, line(amount, 300.0)),
        8 if parts.gates.len() > 2 => drop(parts.gates.remove(index)),
        9 => parts.gates.swap(0, index),
        10 => parts.gates.reverse(),
        11 => parts.rules.laps = u32::from(number % 3) + 1,
        12 => parts.rules.circuit = is_odd,
        13 => parts.rules.countdown = seconds(amount).filter(|_| is_odd),
        14 => parts.rules.max_height = is_odd.then_some(amount),
        15 => parts.rules.max_step = amount,
        16 => parts.rules.false_start_distance = amount,
        17 => parts.rules.mount = MountRule::named(if is_odd { "none" } else { "" }),
        18 => parts.rules.airborne = is_odd,
        19 => parts.rules.allow_time_scale = is_odd,
        20 => parts.rules.any_order = is_odd,
        21 => parts.rules.miss_penalty = seconds(amount).filter(|_| is_odd),
        22 => parts.rules.time_limit = seconds(100.0 + amount),
        23 => parts.medals.bronze = seconds(80.0).filter(|_| is_odd),
        24 => parts.start = None,
        _ => parts.start = Some(StartLine { position: DVec3::splat(-amount), facing: DVec3::Z }),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn after_any_edits_the_file_holds_the_course_and_its_other_parts(
        file in prop::sample::select(vec![HILL.into(), INLINE.into(), EVERY_KEY.into(), reversed_hill()]),
        edits in prop::collection::vec((0..26u8, any::<u8>()), 1..8),
    ) {
        let mut parts = Parts::of(file.as_bytes());
        for (kind, number) in edits {
            apply(&mut parts, kind, number);
        }
        let course = parts.build();
        prop_assume!(course.is_ok());
        let course = course.unwrap();

        let before = read(file.as_bytes()).unwrap();
        let after = read(&rewrite(file.as_bytes(), &course).unwrap()).unwrap();
        let labels = |course: &Course| -> Vec<String> {
            course.gates().iter().map(|gate| gate.plan().label.clone()).collect()
        };
        let start = |course: &Course| course.start().map(|start| start.position);
        prop_assert_eq!(after.course.fingerprint(), course.fingerprint());
        prop_assert_eq!(after.course.medals(), course.medals());
        prop_assert_eq!(after.course.longest_time(), course.longest_time());
        prop_assert_eq!(start(&after.course), start(&course));
        prop_assert_eq!(labels(&after.course), labels(&course));
        prop_assert_eq!(after.name, before.name);
        prop_assert_eq!(after.world, before.world);
        prop_assert_eq!(after.soundness, before.soundness);
    }
}
