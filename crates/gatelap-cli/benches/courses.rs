//! Calibrates each of the game's courses, and holds its medals and techniques to their targets.
//!
//! No figure here is a time on this machine, but the searches take minutes.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use gatelap::course_file;
use gatelap_sim::v2::Technique;
use serde_json::Value;

const LEAST_BRONZE_FOR_NOVICES: f64 = 0.8;
const MOST_GOLD_FOR_CASUALS: f64 = 0.1;
const LEAST_GOLD_FOR_EXPERTS: f64 = 0.5;
/// The best time without a technique is at least this many times the best with it.
const LEAST_WORTH: f64 = 1.03;

fn courses() -> Vec<PathBuf> {
    let mods = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../game/mods");
    let folders = mods.read_dir().expect("the game's mods").flatten().map(|entry| entry.path());
    let mut courses: Vec<PathBuf> = folders.filter(|it| it.join("course.toml").exists()).collect();
    courses.sort();
    courses
}

fn calibrate(course: &Path, flags: &[&str]) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gatelap"));
    command.args(["calibrate", "--json", "--no-ghost"]).arg(course).args(flags);
    let output = command.output().expect("the program runs");
    serde_json::from_slice(&output.stdout).expect("a result line")
}

fn number(value: &Value) -> f64 {
    value.as_f64().expect("a number")
}

/// The least and the greatest share of that skill's tries that earn the medal, over the devices.
fn shares(result: &Value, skill: &str, medal: &str) -> [f64; 2] {
    let groups = result["groups"].as_array().expect("the groups").iter();
    let of_skill = groups.filter(|group| group["skill"] == skill);
    let shares: Vec<f64> = of_skill.map(|group| number(&group["shares"][medal])).collect();
    [f64::min, f64::max].map(|pick| shares.iter().copied().reduce(pick).expect("a device"))
}

/// Returns whether the medals meet their targets.
fn show_ladder(name: &str, result: &Value) -> bool {
    let [plain, author] = ["plain_time", "author_time"].map(|key| number(&result[key]));
    let [novices, _] = shares(result, "novice", "bronze");
    let [_, casuals] = shares(result, "casual", "gold");
    let [experts, _] = shares(result, "expert", "gold");
    println!(
        "{name}: plain {plain} s, author {author} s, {:.2} of it. Bronze for {:.0} % of novices; \
         gold for {:.0} % of casuals and {:.0} % of experts",
        author / plain,
        100.0 * novices,
        100.0 * casuals,
        100.0 * experts
    );
    novices >= LEAST_BRONZE_FOR_NOVICES
        && casuals < MOST_GOLD_FOR_CASUALS
        && experts > LEAST_GOLD_FOR_EXPERTS
}

struct Measured {
    folder: PathBuf,
    name: String,
    best_time: f64,
}

impl Measured {
    fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.folder.join(file)).expect("a file of the mod")
    }

    fn teaches(&self, technique: &str) -> bool {
        self.read("mod.tscn").contains(&format!("&\"{technique}\""))
    }

    fn mover(&self) -> Option<String> {
        course_file::read(self.read("course.toml").as_bytes()).ok()?.world.mover
    }

    fn is_worth_enough(&self, technique: &str) -> bool {
        let without = calibrate(&self.folder, &["--laps", "12", "--forbid", technique]);
        let worth = number(&without["author_time"]) / self.best_time;
        println!("Without {technique}, the best time on {} is {worth:.3} times as long", self.name);
        worth >= LEAST_WORTH
    }
}

fn main() -> ExitCode {
    let mut missed = Vec::new();
    let mut new_courses = Vec::new();
    for folder in courses() {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut course = Measured { folder, name, best_time: f64::NAN };
        // An original trial keeps the medal times that it was released with, and allows an infusion.
        if course.read("tests/figures.json").contains("\"medals\"") {
            show_ladder(&course.name, &calibrate(&course.folder, &["--infusion"]));
            continue;
        }
        let result = calibrate(&course.folder, &[]);
        if !show_ladder(&course.name, &result) {
            missed.push(format!("the medals of {}", course.name));
        }
        course.best_time = number(&result["author_time"]);
        new_courses.push(course);
    }
    for technique in Technique::NAMES {
        let Some(school) = new_courses.iter().find(|it| it.teaches(technique)) else { continue };
        // The course that teaches it comes first, and then the others of its vehicle.
        let is_other = |it: &&Measured| it.name != school.name && it.mover() == school.mover();
        let mut candidates = [school].into_iter().chain(new_courses.iter().rev().filter(is_other));
        if !candidates.any(|course| course.is_worth_enough(technique)) {
            missed.push(format!("the worth of {technique}"));
        }
    }
    if missed.is_empty() {
        return ExitCode::SUCCESS;
    }
    println!("These miss their targets: {}", missed.join(", "));
    ExitCode::FAILURE
}
