//! Every course that the game's mods hold, against the figures in the mod's own `tests/figures.json`.

use std::path::Path;

use gatelap::ghost::Ghost;
use gatelap_sim::pilot::Autopilot;
use gatelap_sim::{MoverKind, lap, proof};
use gatelap_workshop::{Project, read_ghost};

use crate::desk::*;

/// Any mod may be deleted, so they are looked for. Finding none would make every test here pass.
fn courses() -> Vec<(Project, Value)> {
    let mods = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../game/mods");
    let mut courses = Vec::new();
    for entry in mods.read_dir().unwrap() {
        let folder = entry.unwrap().path();
        let figures = folder.join("tests/figures.json");
        // A mod that has either file needs the other, so that a renamed one cannot go unchecked.
        if folder.join("course.toml").exists() || figures.exists() {
            let figures = serde_json::from_slice(&std::fs::read(figures).unwrap()).unwrap();
            courses.push((Project::open(&folder).unwrap(), figures));
        }
    }
    assert!(!courses.is_empty(), "no mod under {} holds a course", mods.display());
    courses
}

#[test]
fn each_course_has_its_figures_and_is_sound() {
    for (project, figures) in courses() {
        let (course, survey) = (project.course(), project.survey());
        assert_eq!(json!(course.gates().len()), figures["gates"]);
        assert!(
            course
                .gates()
                .iter()
                .all(|gate| json!([gate.shape().name(), gate.shape().width()]) == figures["gate"])
        );
        assert_eq!(
            course.medals().on_offer().map(|it| it.1.seconds()).collect::<Value>(),
            figures["medals"]
        );
        assert_eq!(
            (course.medals().bronze, course.rules().max_step),
            (course.rules().time_limit, 12.0)
        );
        assert!(
            figures["length"]
                .as_f64()
                .is_none_or(|length| (course.length() / length - 1.0).abs() < 0.02)
        );
        assert_eq!(survey.iter().find(|finding| finding.is_fault()), None);
        let rules = project.soundness();
        let mut rules = json!({
            "clearance": rules.clearance, "forest_height": rules.forest_height, "on_land": rules.on_land,
            "max_slope": rules.max_slope, "min_depth": rules.min_depth, "corridor": rules.corridor,
        });
        rules.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        assert_eq!(rules, figures["soundness"], "{}", project.name());
    }
}

#[test]
fn the_plain_autopilot_makes_its_time_and_the_author_beats_it() {
    for (project, figures) in courses() {
        let (course, (kind, world)) = (project.course(), project.simulation().unwrap());
        let lap = lap::run(
            course,
            world,
            lap::on_the_line(kind, course, world),
            &mut Autopilot::plain(course),
        );
        let finish = lap.attempt.finish().unwrap();
        assert!(
            (finish.time.seconds() / figures["autopilot"].as_f64().unwrap() - 1.0).abs() < 0.03,
            "{}",
            finish.time
        );
        assert_eq!(
            (json!(finish.medal.unwrap().name()), lap.misses),
            (figures["autopilot_medal"].clone(), 0)
        );
        assert!(kind == MoverKind::Runner || lap.grounded_ticks == 0);
        let author = read_ghost(&project.path().with_file_name("author.ghost")).unwrap();
        assert!(proof::verify(&author, course, kind, world).unwrap().time < finish.time);
    }
}

#[test]
fn a_ghost_of_each_course_is_small_and_true_at_every_tick() {
    for (project, _) in courses() {
        let (course, (kind, world)) = (project.course(), project.simulation().unwrap());
        let (mover, mut poses) = (lap::on_the_line(kind, course, world), Vec::new());
        lap::watch(course, world, mover, &mut Autopilot::plain(course), |mover, _, attempt| {
            poses.extend(
                attempt
                    .has_started()
                    .then(|| (attempt.elapsed().seconds(), mover.position(), mover.rotation())),
            );
        });
        let bytes = lap::record(course, world, mover, &mut Autopilot::plain(course), "")
            .1
            .unwrap()
            .with_attachment(None)
            .to_bytes();
        let ghost = Ghost::from_bytes(&bytes).unwrap();
        assert!(
            bytes.len() as f64 <= 100.0 * ghost.time().seconds() && poses.len() == ghost.steps()
        );
        for (seconds, position, rotation) in poses {
            let pose = ghost.pose_at(seconds);
            assert!(
                pose.position.distance(position) <= 0.02
                    && pose.rotation.angle_between(rotation).to_degrees() <= 2.0
            );
        }
    }
}
