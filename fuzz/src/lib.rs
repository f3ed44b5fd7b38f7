//! Each reader of outside bytes, and what is done with whatever it accepts. A panic is a fault.

use std::hint::black_box;
use std::sync::LazyLock;

use gatelap::animation::{self, Animation, Channel};
use gatelap::course_file::{self, Soundness, WorldSettings};
use gatelap::ghost::{self, Ghost, Labels, Recorder};
use gatelap::records::Records;
use gatelap::splits::{self, Pacer};
use gatelap::{Attempt, Course, DQuat, DVec3, GameTime, GatePlan, Racer};
use gatelap_lab::check::{self, Subject};
use gatelap_lab::format::{Format, Standard};
use gatelap_lab::{AllowedItems, DVec2, Placement, Terrain, Vehicle, World, proof};
use gatelap_sim::v1::{Controls, Mover, MoverKind};
use gatelap_sim::v2::Travel;
use gatelap_workshop::{Project, heightmap, report, trace};
use share::code::{self, Shared};

/// Returns something if the bytes were accepted.
pub type Reader = fn(&[u8]) -> Option<()>;

/// Every reader, by the name of its folder under `inputs`.
pub const READERS: [(&str, Reader); 8] = [
    ("animation", animation),
    ("code", share_code),
    ("course", course),
    ("gates", gates),
    ("ghost", ghost),
    ("save", save),
    ("terrain", terrain),
    ("trace", trace),
];

static HILLS: LazyLock<World> = LazyLock::new(|| {
    let terrain = Terrain::square(9, 30.0, |place| place.x.sin()).expect("a grid");
    World::new(terrain, Some(0.0), Vec::new())
});

/// The course that the first inputs for ghosts, saves and traces were made on.
pub fn sprint() -> &'static Course {
    static SPRINT: LazyLock<Course> = LazyLock::new(|| {
        let ring = |x: f64| GatePlan::ring(DVec3::new(x, 9.0, 0.0), 5.0);
        Course::builder("sprint").gates([0.0, 5.0, 10.0].map(ring)).build().expect("a course")
    });
    &SPRINT
}

/// Goes straight through the first gates of a course.
fn race(course: &Course) -> (Attempt, Option<Ghost>) {
    let mut attempt = Attempt::new(course.clone());
    let mut recorder = Recorder::default();
    let racer = |position: DVec3| Racer::from(position).riding(course.rules().mount.mount());
    attempt.arm(racer(course.gates()[0].centre() - course.gates()[0].forward()));
    for gate in (0..30).map_while(|passed| course.gate_after(passed)) {
        for side in [-1.0, -1.0, 1.0] {
            attempt.step(GameTime::from_seconds(1.5), racer(gate.centre() + gate.forward() * side));
            recorder.record(&attempt, DQuat::IDENTITY, &[]);
        }
    }
    let ghost = recorder.ghost(&attempt, Labels::default());
    (attempt, ghost)
}

fn on_disk(bytes: &[u8]) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, bytes).expect("room on the disk");
    file
}

/// The bytes are read as a text, and as the body of a code whose checksum is right.
fn share_code(bytes: &[u8]) -> Option<()> {
    let as_text = code::read(&gatelap::text::decode(bytes));
    match as_text.or_else(|_| code::read(&code::of_body(bytes))).ok()? {
        Shared::Ghost(ghost) => drop(black_box(code::of_ghost(&ghost))),
        Shared::Course(design) => {
            black_box(design.layout().faults());
            let is_a_course = course_file::read(design.text().as_bytes()).is_ok();
            assert!(is_a_course || design.author().is_none(), "a finished course can be raced");
            assert_eq!(code::read(&code::of_course(&design, true)), Ok(Shared::Course(design)));
        }
    }
    Some(())
}

/// A track is found by its channel, so these are the channels of the first input.
fn animation(bytes: &[u8]) -> Option<()> {
    let part = animation::cut(bytes, 0.25, 1.5);
    let whole = Animation::from_bytes(bytes).ok()?;
    let part = Animation::from_bytes(&part).expect("what is cut can be read");
    let channels = [Channel::curve("steering", 0.01), Channel::steps("clip")];
    for animation in [whole, part] {
        for track in channels.iter().filter_map(|&channel| animation.track(channel)) {
            for seconds in [-1.0, 0.0, 0.7, 1e9] {
                assert!(track.at(seconds).is_none_or(f64::is_finite));
                assert!(track.nearest(seconds).is_finite() && track.continued(seconds).is_finite());
                black_box((track.held(seconds), track.next_key_after(seconds)));
            }
        }
    }
    Some(())
}

fn course(bytes: &[u8]) -> Option<()> {
    let file = course_file::read(bytes).ok()?;
    let course = &file.course;
    let again = course_file::read(course_file::write(course).as_bytes());
    assert_eq!(again.expect("what is written can be read").course, *course);
    let rewritten = course_file::rewrite(bytes, course).expect("a file can hold its own course");
    let again = course_file::read(&rewritten).expect("what is rewritten can be read").course;
    assert_eq!((again.fingerprint(), again.road()), (course.fingerprint(), course.road()));
    if let (attempt, Some(ghost)) = race(course) {
        assert_eq!(ghost.judge(course).ok(), attempt.finish(), "a ghost gives its run's result");
    }
    let among_props = HILLS.with_props(&file.world.props);
    for &kind in MoverKind::ALL {
        let vehicle = Travel::new(kind);
        let line = Placement::on_the_line(course, &vehicle.handling());
        let mut mover = vehicle.place(&line, &among_props);
        for _ in 0..30 {
            vehicle.step(&mut mover, Controls::new(DVec2::Y, DVec3::X), &among_props);
        }
        assert!(mover.motion().position.is_finite(), "no prop throws a vehicle out of the world");
    }
    let flyer = Subject::of(&MoverKind::Flyer);
    for finding in check::survey(course, &file.soundness, Some(&HILLS), Some(flyer)) {
        assert!(file.line_of_gate(finding.gate).is_some(), "every finding has a line");
    }
    Some(())
}

fn gates(bytes: &[u8]) -> Option<()> {
    let project = Project::read(on_disk(bytes).path()).ok()?;
    black_box((race(project.course()), report::page(&project, None, &Default::default())));
    Some(())
}

/// Bytes that are no ghost file are taken as the inflated body of one, to get past the checksum.
fn ghost(bytes: &[u8]) -> Option<()> {
    let ghost = Ghost::from_bytes(bytes).or_else(|_| {
        let body = miniz_oxide::deflate::compress_to_vec(bytes, 0);
        let version = ghost::VERSION.to_le_bytes();
        let length = (body.len() as u32).to_le_bytes();
        let checksum = crc32fast::hash(&body).to_le_bytes();
        let file = [&b"GATELAPG"[..], &version, &length, &checksum, &body].concat();
        Ghost::from_bytes(&file)
    });
    let ghost = ghost.ok()?;
    for seconds in [-1.0, 0.0, ghost.time().seconds() / 2.0, 1e9] {
        let pose = ghost.pose_at(seconds);
        assert!(pose.position.is_finite() && pose.rotation.is_normalized());
        assert!(ghost.channels_at(seconds).all(f64::is_finite));
    }
    black_box(animation(ghost.animation()));
    black_box(ghost.inputs().map(|tape| tape.first_difference(&tape)).ok());
    black_box(Pacer::of_ghost(&ghost).chart(&ghost, 4));
    black_box(ghost.judge_lap(sprint()).ok());
    black_box(proof::verify(&ghost, sprint(), &HILLS, &MoverKind::Flyer, &AllowedItems::All).ok());
    let second_flyer = Travel::new(MoverKind::Flyer);
    black_box(proof::verify(&ghost, sprint(), &HILLS, &second_flyer, &AllowedItems::All).ok());
    if let Some(attachment) = ghost.attachment() {
        // The same bytes are also read in the standard format, whatever kind they claim to be.
        let mut attachment = attachment.clone();
        attachment.kind = Standard::KIND.to_owned();
        attachment.version = Standard::VERSION;
        black_box(Format::<Mover, Controls>::read(&Standard, &attachment).ok());
    }
    Some(())
}

fn save(bytes: &[u8]) -> Option<()> {
    let mut records = Records::from_json(bytes).ok()?.records;
    let again = Records::from_json(records.to_json().as_bytes());
    assert_eq!(again.expect("what is written can be read").records, records);
    let board = records.board(sprint(), "");
    let (attempt, _) = race(sprint());
    if let Some(best) = &board.best {
        black_box((best.ghost(), Pacer::of_splits(sprint(), &best.splits).live_gap(&attempt)));
        black_box(splits::table(attempt.splits(), &best.splits, &board.best_segments));
    }
    black_box(board.sum_of_best());
    records.enter(&attempt, "", None, 0);
    let best = records.board(sprint(), "").best.expect("a finish leaves a record");
    assert!(best.time <= attempt.clock());
    Some(())
}

/// The last byte gives the columns of a RAW file, or leaves it square.
fn terrain(bytes: &[u8]) -> Option<()> {
    let (&columns, file) = bytes.split_last()?;
    let mut settings = WorldSettings::default();
    settings.highest = Some(50.0);
    settings.columns = columns.checked_sub(1).map(u32::from);
    let mut rules = Soundness::default();
    rules.clearance = Some(0.0);
    rules.max_slope = Some(1.0);
    let world = World::new(heightmap::read(file, &settings).ok()?, None, Vec::new());
    black_box(check::survey(sprint(), &rules, Some(&world), None));
    let line = Placement::on_the_line(sprint(), &MoverKind::Runner.handling());
    assert!(MoverKind::Runner.place(&line, &world).position().is_finite());
    Some(())
}

fn trace(bytes: &[u8]) -> Option<()> {
    let mut options = trace::Options::default();
    options.standing_start = bytes.len() % 2 == 1;
    let verdict = trace::judge(sprint(), on_disk(bytes).path(), options).ok()?;
    assert!(verdict.attempt.splits().is_sorted());
    assert_ne!(
        verdict.attempt.finish().is_some(),
        verdict.stuck.is_some(),
        "it finishes or sticks"
    );
    Some(())
}
