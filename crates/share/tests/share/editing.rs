use gatelap::{Medal, course_file};
use gatelap_lab::check::Rule;
use gatelap_sim::v2::MoverKind;
use glam::DVec3;
use share::{Design, Editor, Layout, LayoutError, MAX_GATES};

use crate::{curve, finished, run_on};

type Change = fn(&mut Editor) -> Result<(), LayoutError>;

#[test]
fn every_change_is_undone_and_made_again() {
    let mut editor = curve(MoverKind::Runner, 3);
    let mut versions = vec![editor.design.clone()];
    let changes: [Change; 5] = [
        |it| it.add_after(1, DVec3::new(-150.0, 0.0, 20.0)),
        |it| it.move_to(3, DVec3::new(-160.0, 0.0, 30.0)),
        |it| it.move_to(0, DVec3::new(-120.0, 0.0, 30.0)),
        |it| it.widen(2, -3),
        |it| it.remove(1),
    ];
    for change in changes {
        change(&mut editor).unwrap();
        assert!(versions.iter().all(|it| it.layout().id() != editor.design.layout().id()));
        versions.push(editor.design.clone());
    }
    assert_eq!(editor.design.layout().widths().collect::<Vec<_>>(), [5, 8, 8]);
    for version in versions.iter().rev().skip(1) {
        editor.undo();
        assert_eq!(&editor.design, version);
    }
    for version in &versions[1..] {
        editor.redo();
        assert_eq!(&editor.design, version);
    }
    editor.undo();
    editor.widen(1, 1).unwrap();
    assert!(!editor.can_redo());
}

#[test]
fn a_change_that_is_not_allowed_says_why_and_changes_nothing() {
    let mut editor = curve(MoverKind::Runner, 2);
    let before = editor.design.clone();
    let last = before.layout().points()[2];
    assert_eq!(editor.add_after(2, last + DVec3::X), Err(LayoutError::TooClose));
    assert_eq!(editor.add_after(2, DVec3::X * 9e9), Err(LayoutError::TooFar));
    assert_eq!(editor.move_to(1, DVec3::NAN), Err(LayoutError::TooFar));
    assert_eq!(editor.move_to(0, DVec3::new(128.0, 0.0, 28.0)), Err(LayoutError::BadStart));
    assert_eq!(editor.widen(1, 17), Err(LayoutError::Width));
    assert_eq!([editor.remove(0), editor.remove(9), editor.widen(0, 1)], [Ok(()); 3]);
    assert_eq!(editor.design, before);

    let mut full = curve(MoverKind::Flyer, MAX_GATES as u32);
    assert_eq!(full.add_after(0, DVec3::Y * 50.0), Err(LayoutError::TooManyGates));
}

#[test]
fn the_workshops_faults_are_found_where_they_are() {
    let lagoon = Layout::new(MoverKind::Rower, DVec3::new(128.0, 0.0, 28.0)).unwrap();
    let mut editor = Editor::new(Design::new(lagoon));
    for z in [45.0, 110.0] {
        editor.add_after(usize::MAX, DVec3::new(128.0, 0.0, z)).unwrap();
    }
    let faults = editor.design.layout().faults();
    let shallow = faults.iter().find(|fault| fault.rule == Rule::Depth).unwrap();
    assert!(shallow.gate == 1 && shallow.place.z > 70.0, "{shallow}");
    editor.move_to(2, DVec3::new(128.0, 0.0, 60.0)).unwrap();
    assert_eq!(editor.design.layout().faults(), []);
}

#[test]
fn the_makers_best_run_sets_the_medals_until_the_course_changes() {
    let mut editor = curve(MoverKind::Runner, 3);
    let (slow, fast) = (run_on(&editor.design, 0.6), run_on(&editor.design, 1.0));
    assert_eq!([&slow, &fast, &slow].map(|run| editor.design.offer_run(run)), [true, true, false]);
    let course = course_file::read(editor.design.text().as_bytes()).unwrap().course;
    assert_eq!(fast.judge(&course).unwrap().medal, Some(Medal::Author));

    editor.widen(1, 1).unwrap();
    assert!(editor.design.author().is_none() && !editor.design.offer_run(&fast));
    editor.undo();
    assert_eq!(editor.design.author().unwrap().time, fast.time());
}

#[test]
fn names_are_one_short_line_and_stay_out_of_the_course_file() {
    let mut design = finished(MoverKind::Runner, 2);
    let text = design.text();
    design.set_name(" \"]\n[rules]\u{202E}\u{1b} laps = 9 and a great deal more");
    design.set_maker(&"🐐".repeat(99));
    assert_eq!(design.name(), "\"][rules] laps = 9 and a gre");
    assert_eq!(design.maker(), "🐐".repeat(10));
    assert_eq!(design.text(), text);
}
