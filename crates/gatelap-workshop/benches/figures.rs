//! The speed and size of everything that needs no engine. `cargo xtask bench` runs it.

use std::alloc::System;
use std::hint::black_box;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::Instant;

use gatelap::ghost::{Ghost, Labels, Recorder};
use gatelap::records::Records;
use gatelap::timekeeper::{Sighting, Timekeeper};
use gatelap::{Attempt, Course, DQuat, DVec3, GameTime, GatePlan, standings};
use gatelap_lab::check::{self, Subject};
use gatelap_lab::pilot::Autopilot;
use gatelap_lab::player::{Device, ModelledPlayer, Skill};
use gatelap_lab::{Log, Placement, Terrain, Vehicle, World, lap};
use gatelap_sim::v2::{MoverKind, Travel};
use gatelap_workshop::{Project, Registry, calibrate, trace};

#[global_allocator]
static HEAP: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

/// The least seconds that some work takes.
fn least<T>(rounds: u32, mut work: impl FnMut() -> T) -> f64 {
    let once = |_| {
        let began = Instant::now();
        black_box(work());
        began.elapsed().as_secs_f64()
    };
    (0..rounds).map(once).fold(f64::MAX, f64::min)
}

fn straight(gates: usize, gap: f64) -> Course {
    Course::builder("bench")
        .gates((0..gates).map(|gate| GatePlan::ring(DVec3::new(gate as f64 * gap, 9.0, 0.0), 5.0)))
        .build()
        .unwrap()
}

fn main() {
    // First, while the heap's high-water mark is still its own.
    judge();
    core_step();
    for project in shipped_projects() {
        trial(&project);
    }
    growth();
}

fn judge() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    let mut rows = BufWriter::new(&mut file);
    writeln!(rows, "t,x,y,z").unwrap();
    for row in 0..10_000_000 {
        let time = f64::from(row) / 100.0;
        writeln!(
            rows,
            "{time:.2},{:.3},{:.3},{:.3}",
            time * 10.0 - 1.0,
            9.0 + time.sin(),
            time.cos()
        )
        .unwrap();
    }
    drop(rows);
    let course = straight(1000, 1000.0);
    let seconds = least(2, || {
        trace::judge(&course, file.path(), Default::default()).unwrap().attempt.finish().unwrap()
    });
    println!(
        "judge, 10 million rows: {seconds:.2} s, {:.1} MB of heap",
        HEAP.max_allocated() as f64 / 1e6
    );
}

/// A three-minute run with the timekeeper's defaults, which weaves and passes a gate every four seconds.
fn core_step() {
    const GATES: usize = 46;
    const GATE_SPACING: f64 = 60.0;
    const METRES_A_STEP: f64 = 0.25;
    let sighting = |step: usize| {
        let along = step as f64 * METRES_A_STEP - 0.1;
        let mut sighting = Sighting::from(DVec3::new(along, 9.0, (along / 5.0).sin()));
        sighting.rotation = DQuat::from_rotation_y(0.2 * (along / 5.0).cos());
        sighting
    };
    let steps = ((GATES - 1) as f64 * GATE_SPACING / METRES_A_STEP) as usize;
    let run: Vec<Sighting<'_>> = (0..=steps + 1).map(sighting).collect();
    let course = straight(GATES, GATE_SPACING);
    let race = |sightings: &[Sighting<'_>]| {
        let mut keeper = Timekeeper::new(Records::default());
        keeper.set_course(Some(course.clone().into()));
        for &sighting in sightings {
            keeper.step(GameTime::tick(60), sighting);
            while let Some(notice) = keeper.next_notice() {
                black_box(notice);
            }
        }
        keeper
    };
    assert!(race(&run).last_run().is_some(), "the run has to finish");

    let racing = least(200, || race(&run[..run.len() - 1]));
    let whole = least(200, || race(&run));
    println!(
        "A timekeeper's step: {:.0} ns, or {:.0} ns with the finish shared among the steps",
        racing * 1e9 / steps as f64,
        whole * 1e9 / steps as f64
    );
}

/// The three trials that are always in the game's open world.
fn shipped_projects() -> Vec<Project> {
    let mut registry = Registry::new();
    for &kind in MoverKind::ALL {
        registry.add_vehicle(Travel::new(kind));
    }
    registry.add_terrain(island::NAME, 1, island::ground_v1);
    let mods = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../game/mods");
    let courses = ["sky_rings", "footrace", "regatta"].map(|name| mods.join(name));
    let present = courses.iter().filter(|course| course.exists());
    present.map(|course| Project::open_with(course, &registry).unwrap()).collect()
}

fn bytes_a_second(ghost: &Ghost) -> f64 {
    ghost.to_bytes().len() as f64 / ghost.time().seconds()
}

fn trial(project: &Project) {
    let course = project.course();
    let world = project.world().unwrap();
    let kind = Travel::new(MoverKind::named(project.vehicle_name().unwrap()).unwrap());
    let log = Log::placed(&kind, &Placement::on_the_line(course, &kind.handling()), world);
    let start = *log.state();
    let (_, plain) = lap::record(course, world, log.clone(), &mut Autopilot::plain(course), "");
    let plain = plain.unwrap();

    let lap = least(100, || lap::run(course, world, &kind, start, &mut Autopilot::plain(course)));
    let speed = plain.time().seconds() / lap;
    println!("{}: a lap runs at {speed:.0} times real time", project.name());
    println!("  check: {:.1} ms", 1e3 * least(20, || project.survey()));
    let calibrate = || calibrate::run(course, world, &kind, &Default::default(), &|_, _| ());
    println!("  calibrate: {:.1} s", least(1, calibrate));

    let mut runs = Vec::new();
    for &skill in Skill::ALL {
        for &device in Device::ALL {
            let mut player = ModelledPlayer::new(course, &[], skill, device, 1);
            let (_, run) = lap::record(course, world, log.clone(), &mut player, "");
            runs.extend(run);
        }
    }
    let without_inputs = |run: &Ghost| bytes_a_second(&run.with_attachment(None));
    runs.sort_by(|a, b| without_inputs(a).total_cmp(&without_inputs(b)));
    let largest = &runs[runs.len() - 1];
    println!(
        "  ghost, bytes a second: autopilot {:.0}, modelled players {:.0} to {:.0}, \
         the largest with its inputs {:.0}",
        without_inputs(&plain),
        without_inputs(&runs[0]),
        without_inputs(largest),
        bytes_a_second(largest),
    );
}

/// Ten times the job, against the usual: the ratio of the times, and of the bytes allocated.
fn growth() {
    let compare = |what: &str, job: &dyn Fn(usize)| {
        let cost = |times: usize| {
            let before = HEAP.total_allocated();
            (least(7, || job(times)), (HEAP.total_allocated() - before) as f64)
        };
        let usual = cost(1);
        let tenfold = cost(10);
        println!(
            "Ten times the {what}: {:.1} times the time, {:.1} times the memory",
            tenfold.0 / usual.0,
            tenfold.1 / usual.1
        );
    };
    let race = |course: &Course, steps: usize| {
        let mut attempt = Attempt::new(course.clone());
        let mut recorder = Recorder::default();
        attempt.arm(DVec3::Y * 9.0);
        for step in 1..=steps {
            let along = (course.length() + 0.01) * step as f64 / steps as f64;
            attempt.step(GameTime::tick(60), DVec3::new(along, 9.0, (along / 9.0).sin()));
            recorder.record(&attempt, DQuat::IDENTITY, &[]);
        }
        let bytes = recorder.ghost(&attempt, Labels::default()).unwrap().to_bytes();
        Ghost::from_bytes(&bytes).unwrap().judge(course).unwrap();
        attempt
    };
    let world = |side: usize| {
        World::new(
            Terrain::square(side, 2.0, |place| place.x.sin()).unwrap(),
            Some(0.0),
            Vec::new(),
        )
    };
    let ground = world(2049);
    let mut rules = gatelap::course_file::Soundness::default();
    rules.clearance = Some(0.0);
    compare("gates", &|times| {
        let course = straight(10 * times, 20.0);
        black_box((
            race(&course, 600 * times),
            check::survey(&course, &rules, Some(&ground), Some(Subject::of(&MoverKind::Flyer))),
        ));
    });
    compare("gates of a tower, with its laps written out", &|times| {
        let ring = |gate: usize| GatePlan::ring(DVec3::Y * (gate % (50 * times) * 20) as f64, 5.0);
        let tower = Course::builder("bench").gates((0..200 * times).map(ring)).build().unwrap();
        black_box(check::survey(&tower, &rules, None, None));
    });
    compare("racers", &|times| {
        let field: Vec<Attempt> =
            (0..4 * times).map(|racer| race(&straight(10, 20.0), 600 + racer)).collect();
        black_box(standings::rank(&field));
    });
    compare("run length", &|times| _ = race(&straight(10, 100.0 * times as f64), 3600 * times));
    compare("terrain", &|times| _ = black_box(world((385 * 385 * times).isqrt()).hash()));
}
