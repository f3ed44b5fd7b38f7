//! Measures standings and the wrong way on real races and circuits. See docs/routes.md.
//!
//! Give it the full paths of folders. A race is a course file `NAME.toml` beside `NAME.csv`, which
//! has the columns t, x, y and z from GO. Any other CSV file is a circuit's centre line, with the
//! columns x, y and the width to each side.

#[allow(dead_code)]
#[path = "../tests/core/routes/driving.rs"]
mod driving;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use gatelap::ghost::Ghost;
use gatelap::{Course, DVec3, course_file};

use self::driving::{Duel, RATE, Road, duel, ghost_of, turn_round};

const GATE_COUNTS: [usize; 3] = [4, 8, 16];
const SPEED: f64 = 40.0;
/// A racer turns round at these shares of a lap, and drives a whole lap back.
const TURNS: [f64; 3] = [0.01, 0.4, 0.83];

fn main() -> ExitCode {
    let folders: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    if folders.is_empty() {
        println!("Name the folders of races and centre lines after `--`.");
        return ExitCode::SUCCESS;
    }
    let mut circuits = Vec::new();
    for folder in folders {
        let Ok(entries) = Path::new(&folder).read_dir() else {
            eprintln!("{folder} is not a folder that can be read; give its full path");
            return ExitCode::from(2);
        };
        let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        files.retain(|file| file.extension().is_some_and(|it| it == "csv"));
        files.sort();
        for file in files {
            if file.with_extension("toml").exists() {
                measure_race(&file);
            } else {
                circuits.push(file);
            }
        }
    }
    if !circuits.is_empty() {
        measure_circuits(&circuits);
    }
    ExitCode::SUCCESS
}

fn rows(file: &Path) -> Vec<[f64; 4]> {
    let text = std::fs::read_to_string(file).expect("the file can be read");
    let row = |line: &str| {
        let numbers: Result<Vec<f64>, _> = line.split(',').map(|it| it.trim().parse()).collect();
        numbers.ok()?.try_into().ok()
    };
    text.lines().filter_map(row).collect()
}

fn measure_race(trace: &Path) {
    let text = std::fs::read(trace.with_extension("toml")).expect("the course can be read");
    let course = course_file::read(&text).expect("the course is valid").course;
    let positions = ticks_of(&course, &rows(trace));
    let own = ghost_of(&course, &positions).expect("the race finishes");
    let other = ghost_of(&course, &weaving(&positions)).expect("the other line finishes");
    let cases: [(&str, [Option<&Ghost>; 2]); 6] = [
        ("the same run known", [Some(&own); 2]),
        ("another line known", [Some(&other); 2]),
        ("each knows its own", [Some(&own), Some(&other)]),
        ("only the leader knows", [Some(&own), None]),
        ("only the copy knows", [None, Some(&own)]),
        ("no run known", [None; 2]),
    ];
    println!("{}", course.id());
    for (name, known) in cases {
        let seen = duel(&course, known, &positions, RATE);
        println!("  {name:22} {}", describe(&seen));
    }
}

/// The position at each tick, with a wait on the grid for the countdown.
fn ticks_of(course: &Course, rows: &[[f64; 4]]) -> Vec<DVec3> {
    let countdown = course.rules().countdown.unwrap_or_default().seconds();
    let end = rows[rows.len() - 1][0] + countdown;
    let position_at = |tick: usize| {
        let time = (tick as f64 / RATE as f64 - countdown).max(0.0);
        let after = rows.partition_point(|row| row[0] <= time).clamp(1, rows.len() - 1);
        let [began, from @ ..] = rows[after - 1];
        let [ended, to @ ..] = rows[after];
        DVec3::from(from).lerp(DVec3::from(to), (time - began) / (ended - began))
    };
    (0..=(end * RATE as f64) as usize + 1).map(position_at).collect()
}

/// Another line round the same track: up to 2 m to either side, and with the corners cut.
fn weaving(positions: &[DVec3]) -> Vec<DVec3> {
    let last = positions.len() - 1;
    let mut travelled = 0.0;
    let mut line = Vec::with_capacity(positions.len());
    for tick in 0..=last {
        let reach = (RATE / 4).min(tick).min(last - tick);
        let before = positions[tick - reach];
        let after = positions[tick + reach];
        travelled += positions[tick].distance(positions[tick.saturating_sub(1)]);
        let right = (after - before).cross(DVec3::Y).normalize_or_zero();
        let aside = 2.0 * (travelled / 23.0).sin();
        line.push(positions[tick].midpoint(before.midpoint(after)) + right * aside);
    }
    line
}

fn describe(seen: &Duel) -> String {
    let percent = |ticks: usize| 100.0 * ticks as f64 / seen.ticks as f64;
    format!(
        "{} alarms, ahead {:.2} %, gap right {:.1} %, largest jump {:.2} m, live gap up to {:.2} s",
        seen.alarms,
        percent(seen.ticks_ahead),
        percent(seen.ticks_with_right_gap),
        seen.largest_jump,
        seen.largest_live_gap,
    )
}

#[derive(Default)]
struct Total {
    finishes: usize,
    forwards: Duel,
    turns: usize,
    warnings: usize,
    slowest_warning: f64,
    lapses: usize,
}

fn measure_circuits(files: &[PathBuf]) {
    let names = ["the road known", "only a run known", "neither known"];
    let mut totals = names.map(|_| Total::default());
    for file in files {
        let rows = rows(file);
        let road =
            Road::new(rows.iter().map(|row| DVec3::new(row[0], 0.0, -row[1])).collect(), true);
        let width = rows.iter().map(|row| row[2] + row[3]).sum::<f64>() / rows.len() as f64;
        for gates in GATE_COUNTS {
            let plain = road.course(gates, width, 1).build().expect("the course is valid");
            let with_road = plain.to_builder().road(road.points.clone()).build().unwrap();
            let racing_line = |distance: f64| 0.35 * width * (distance / 60.0).sin();
            let lap = road.drive(-10.0, road.length() + 50.0, SPEED, racing_line);
            let run = ghost_of(&plain, &lap);
            totals[0].add(&road, &with_road, None);
            totals[1].add(&road, &plain, run.as_ref());
            totals[2].add(&road, &plain, None);
        }
    }
    let courses = files.len() * GATE_COUNTS.len();
    println!("{} circuits with {GATE_COUNTS:?} gates, at {SPEED} m/s", files.len());
    for (name, total) in names.iter().zip(&totals) {
        println!("  {name}: {} of {courses} finish", total.finishes);
        println!("    forwards: {}", describe(&total.forwards));
        println!(
            "    backwards: {} of {} warn, the slowest after {:.2} s, and {} ticks then lack it",
            total.warnings, total.turns, total.slowest_warning, total.lapses
        );
    }
}

impl Total {
    fn add(&mut self, road: &Road, course: &Course, known: Option<&Ghost>) {
        let lap = road.drive(-10.0, road.length() + 50.0, SPEED, |_| 0.0);
        let seen = duel(course, [known; 2], &lap, RATE);
        self.finishes += usize::from(seen.has_finished);
        let all = &mut self.forwards;
        all.alarms += seen.alarms;
        all.ticks += seen.ticks;
        all.ticks_ahead += seen.ticks_ahead;
        all.ticks_with_right_gap += seen.ticks_with_right_gap;
        all.largest_jump = all.largest_jump.max(seen.largest_jump);
        all.largest_live_gap = all.largest_live_gap.max(seen.largest_live_gap);

        for share in TURNS {
            let turn = road.length() * share;
            let out = road.drive(-10.0, turn, SPEED, |_| 0.0);
            let back = road.drive(turn, turn - road.length(), SPEED, |_| 0.0);
            let warning = turn_round(course, known, &out, &back);
            self.turns += 1;
            if warning.seconds.is_finite() {
                self.warnings += 1;
                self.slowest_warning = self.slowest_warning.max(warning.seconds);
                self.lapses += warning.lapses;
            }
        }
    }
}
