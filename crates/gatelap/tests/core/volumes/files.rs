//! Volumes and scripted gates in course files.

use gatelap::course_file;

use super::*;

const FILE: &str = include_str!("cave.toml");

fn read(text: &str) -> Course {
    course_file::read(text.as_bytes()).unwrap().course
}

fn with_gate(course: &Course, index: usize, plan: GatePlan) -> Course {
    let mut plans: Vec<_> = course.gates().iter().map(|gate| gate.plan().clone()).collect();
    plans[index] = plan;
    Course::builder(course.id()).gates(plans).build().unwrap()
}

fn rewritten(course: &Course) -> String {
    String::from_utf8(course_file::rewrite(FILE.as_bytes(), course).unwrap()).unwrap()
}

#[test]
fn the_keys_give_the_gates_that_they_describe() {
    let course = read(FILE);
    let arch = [block(2.0, 4.0, 10.0), moved(Solid::new(Form::Sphere { radius: 1.5 }), DVec3::Y)];
    assert_eq!(*course.gates()[1].plan(), volume(x(30.0), arch));
    assert_eq!(*course.gates()[2].plan(), GatePlan::scripted(x(60.0), 2.0));
    assert_eq!(course.gates()[3].pass(x(80.0), x(90.0)), Some(0.7));
}

#[test]
fn every_form_is_written_and_read_back() {
    let placement = DAffine3::from_rotation_translation(DQuat::from_rotation_x(0.3), x(1.5));
    let solids = every_form().into_iter().map(|form| Solid::new(form).transformed(placement));
    let course = with_gate(&read(FILE), 1, volume(x(30.0), solids));
    assert_eq!(read(&course_file::write(&course)), course);
}

#[test]
fn a_rewrite_turns_any_kind_of_gate_into_any_other_and_keeps_the_comments() {
    let old = read(FILE);
    assert_eq!(rewritten(&old), FILE);
    for index in 0..old.gates().len() {
        let centre = old.gates()[index].centre();
        let kinds = [
            GatePlan::ring(centre, 3.0),
            sphere(centre, 3.0),
            GatePlan::scripted(centre, 3.0),
            volume(centre, [Solid::new(diamond())]),
        ];
        for plan in kinds {
            let new = with_gate(&old, index, plan);
            let text = rewritten(&new);
            assert_eq!(read(&text), new, "{text}");
            assert!(text.contains("# The boss."), "{text}");
        }
    }
}

#[test]
fn a_fault_names_its_line_and_its_cause() {
    let cases = [
        ("solids = []", "a volume needs at least one solid"),
        ("solids = [{ shape = 'cone' }]", "solid 0: shape is \"cone\"; use box"),
        ("solids = [{ shape = 'box' }]", "a box needs its size"),
        ("solids = [{ shape = 'half_space', radius = 1 }]", "a half_space has no radius"),
        ("solids = [{ shape = 'hull', points = [[1, 2]] }]", "must be [x, y, z]"),
        ("solids = [{ shape = 'half_space', axes = [[1, 0, 0]] }]", "three directions"),
        ("solids = [{ shape = 'sphere', radius = nan }]", "must be numbers"),
        ("radius = 2\nsolids = [{ shape = 'half_space' }]", "a volume has no radius"),
        ("solids = [{ shape = 'half_space' }]\nshape = 'ring'", "a ring has no solids"),
        ("shape = 'ring'\nscripted = true", "must be a sphere"),
    ];
    for (keys, cause) in cases {
        let text = format!("{FILE}[[gates]]\nposition = [200, 0, 0]\n{keys}");
        let error = course_file::read(text.as_bytes()).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
        assert_eq!(error.line, Some(FILE.lines().count() + 3), "{error}");
    }
}
