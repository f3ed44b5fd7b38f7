//! Measures what entering a finish costs the game's own thread. Each figure is the fastest of 30.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use gatelap::ghost::{Ghost, Labels, Recorder};
use gatelap::records::Records;
use gatelap::timekeeper::RecordBook;
use gatelap::{Attempt, Course, DQuat, DVec3, GameTime, GatePlan, Rules, Shape};
use gatelap_save::{SaveFile, Store};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const TRIES: usize = 30;
const METRES: f64 = 5000.0;
const SECONDS: f64 = 180.0;

fn main() -> Result<(), Box<dyn Error>> {
    for (gates, any_order) in [(10, false), (1000, false), (12, true), (100, true), (1000, true)] {
        let course = course_of(gates, any_order)?;
        let slow = run_on(&course, SECONDS + 1.0);
        let fast = run_on(&course, SECONDS);
        let record = cost_of_entering(&slow, &fast, Store::open)?;
        let slower = cost_of_entering(&fast, &slow, Store::open)?;
        let unthreaded = cost_of_entering(&slow, &fast, Store::open_without_thread)?;
        let order = if any_order { "in any order" } else { "in order" };
        println!(
            "{gates} gates {order}: a record {record:.0?}, a slower run {slower:.0?}, \
             a record with no thread {unthreaded:.0?}"
        );
    }
    for pickups in [10, 20, 50] {
        let cost = cost_after_many_orders(pickups)?;
        println!(
            "{pickups} pickups, after {TRIES} runs in different orders: the sum of best {cost:.0?}"
        );
    }
    Ok(())
}

/// Each new leg has the sum of best searched for again. The racer goes to one of the two nearest
/// pickups by chance, and each leg takes up to a fifth longer than it need.
fn cost_after_many_orders(pickups: usize) -> Result<Duration, Box<dyn Error>> {
    let mut random = Pcg64::seed_from_u64(1);
    let mut places = Vec::new();
    for _ in 0..pickups + 2 {
        places.push(DVec3::new(random.random(), random.random(), random.random()) * 100.0);
    }
    let mut rules = Rules::default();
    rules.any_order = true;
    rules.max_step = METRES;
    let gates = places.iter().map(|&place| GatePlan::new(place, Shape::Sphere { radius: 0.01 }));
    let course = Course::builder("test").gates(gates).rules(rules).build()?;

    let mut records = Records::default();
    for _ in 0..TRIES {
        let mut attempt = Attempt::new(course.clone());
        attempt.arm(DVec3::NEG_ONE);
        attempt.step(GameTime::tick(60), places[0]);
        while attempt.phase().is_live() {
            let distance = |gate: &usize| places[*gate].distance(attempt.position());
            let mut due = attempt.due_gates().to_vec();
            due.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            let next = due[random.random_range(0..due.len().min(2))];
            let seconds = distance(&next) / 10.0 * random.random_range(1.0..1.2);
            attempt.step(GameTime::from_seconds(seconds), places[next]);
        }
        records.enter(&attempt, "", None, 0);
    }

    // Records that have just been read have not been searched yet.
    let save = records.to_json();
    let mut fastest = Duration::MAX;
    for _ in 0..TRIES {
        let records = Records::from_json(save.as_bytes())?.records;
        let began = Instant::now();
        black_box(records.board(&course, ""));
        fastest = fastest.min(began.elapsed());
    }
    Ok(fastest)
}

struct Run {
    attempt: Attempt,
    ghost: Ghost,
}

/// The time to enter `second`, and to read the board and its ghost as the next attempt does.
fn cost_of_entering(
    first: &Run,
    second: &Run,
    open: fn(SaveFile) -> Store,
) -> Result<Duration, Box<dyn Error>> {
    let mut fastest = Duration::MAX;
    for _ in 0..TRIES {
        let folder = tempfile::tempdir()?;
        let mut store = open(SaveFile::new(folder.path().join("records.json")));
        let course = first.attempt.course();
        store.enter(&first.attempt, "", Some(&first.ghost));
        store.flush();
        black_box(store.records().board_without_sum(course, "").best_ghost());

        let began = Instant::now();
        store.enter(&second.attempt, "", Some(&second.ghost));
        black_box(store.records().board_without_sum(course, "").best_ghost());
        fastest = fastest.min(began.elapsed());
    }
    Ok(fastest)
}

fn course_of(gates: usize, any_order: bool) -> Result<Course, Box<dyn Error>> {
    let mut rules = Rules::default();
    rules.any_order = any_order;
    let spacing = METRES / (gates - 1) as f64;
    let ring = |gate: usize| GatePlan::ring(DVec3::X * spacing * gate as f64, 5.0).facing(DVec3::X);
    Ok(Course::builder("test").gates((0..gates).map(ring)).rules(rules).build()?)
}

/// The racer weaves and turns all the way, so that its ghost has many keys.
fn run_on(course: &Course, seconds: f64) -> Run {
    let mut attempt = Attempt::new(course.clone());
    let mut recorder = Recorder::default();
    attempt.arm(DVec3::NEG_X);
    let mut clock = 0.0;
    while attempt.phase().is_live() {
        clock += 1.0 / 60.0;
        let weave = f64::sin(3.0 * clock);
        let position = DVec3::new(METRES * clock / seconds - 1.0, f64::sin(clock), 2.0 * weave);
        attempt.step(GameTime::tick(60), position);
        recorder.record(&attempt, DQuat::from_rotation_y(weave), &[]);
    }
    let ghost = recorder.ghost(&attempt, Labels::new("", "")).expect("the run finished");
    Run { attempt, ghost }
}
