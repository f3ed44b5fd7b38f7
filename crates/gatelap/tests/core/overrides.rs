use gatelap::course_file::{self, CourseFile};
use gatelap::setup::{Overrides, optional_time};

use crate::track::*;

const GATES: &str = "[[gates]]\nposition = [0, 0, 0]\n[[gates]]\nposition = [50, 0, 0]\n";
const EVERY_RULE: &str = "
[rules]
laps = 2
circuit = true
countdown = 3
false_start_distance = 2
time_limit = 60
miss_penalty = 5
max_step = 20
mount = 'kart'
airborne = true
max_height = 9
allow_time_scale = true
[start]
position = [-5, 0, 0]
facing = [1, 0, 0]
[medals]
gold = 10
silver = 20
";

fn file(middle: &str) -> CourseFile {
    course_file::read(format!("id = 'dash'\nname = 'The dash'\n{middle}\n{GATES}").as_bytes())
        .unwrap()
}

fn overrides(change: impl FnOnce(&mut Overrides)) -> Overrides {
    let mut overrides = Overrides::default();
    change(&mut overrides);
    overrides
}

#[test]
fn settings_at_their_defaults_leave_the_file_as_it_is() {
    for file in [file(EVERY_RULE), file("[rules]\nany_order = true")] {
        let setup = Overrides::default().apply_to_file(&file).unwrap();
        assert_eq!(setup.course, file.course);
        assert_eq!(setup.name, "The dash");
    }
}

#[test]
fn every_other_setting_replaces_the_files() {
    let own = rules(|it| {
        it.laps = 3;
        it.circuit = true;
        it.countdown = Some(ms(1_000));
        it.false_start_distance = 1.0;
        it.time_limit = Some(ms(90_000));
        it.miss_penalty = Some(ms(2_000));
        it.max_step = 30.0;
        it.mount = MountRule::OnFoot;
        it.airborne = true;
        it.max_height = Some(4.0);
        it.allow_time_scale = true;
    });
    let start = StartLine { position: x(-9.0), facing: DVec3::X };
    let settings = overrides(|it| {
        it.id = "mine".to_owned();
        it.rules = own.clone();
        it.medals = Medals::default().with(Medal::Silver, ms(30_000));
        it.start = Some(start);
    });
    let course = settings.apply_to_file(&file(EVERY_RULE)).unwrap().course;
    assert_eq!((course.id(), course.rules(), course.start()), ("mine", &own, Some(start)));
    assert_eq!(course.authored_medals(), medals(10_000, 30_000));
    assert_eq!(settings.apply_to_file(&file("")).unwrap().course.rules(), &own);
}

#[test]
fn a_mount_rule_can_be_lifted() {
    let settings = overrides(|it| it.mount = Some(MountRule::Any));
    let course = settings.apply_to_file(&file(EVERY_RULE)).unwrap().course;
    assert_eq!(course.rules().mount, MountRule::Any);
}

#[test]
fn reverse_turns_a_file_round_and_leaves_a_reversed_one_reversed() {
    let settings = overrides(|it| it.reverse = true);
    let reversed = file("[rules]\nreverse = true");
    assert_eq!(reversed.course.gates()[0].centre(), x(50.0));
    assert_eq!(settings.apply_to_file(&file("")).unwrap().course, reversed.course);
    assert_eq!(settings.apply_to_file(&reversed).unwrap().course, reversed.course);
}

#[test]
fn gates_take_the_default_id_and_a_bad_setting_is_named() {
    let gates = || vec![ring(0.0), ring(9.0)];
    let any_order = overrides(|it| it.rules.any_order = true);
    let course = any_order.apply_to_gates("level/trial", gates()).unwrap().course;
    assert_eq!((course.id(), course.rules().any_order), ("level/trial", true));

    assert_eq!([0.0, 1.5].map(optional_time), [None, Some(ms(1_500))]);
    let settings = overrides(|it| it.rules.countdown = optional_time(f64::NAN));
    assert_eq!(settings.apply_to_gates("a", gates()).unwrap_err().key, "rules.countdown");
}
