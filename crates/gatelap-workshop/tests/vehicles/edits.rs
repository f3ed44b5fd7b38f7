//! Edits each field of a proved run in turn. No edit that lowers the time may be accepted.

use std::collections::BTreeSet;

use gatelap::RaceTime;
use gatelap::ghost::Ghost;
use gatelap_lab::Vehicle;
use gatelap_lab::pilot::{Autopilot, Mark};
use gatelap_lab::player::{Device, ModelledPlayer, Skill};
use gatelap_sim::v1::MoverKind;
use glam::DVec2;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

use crate::bench::{Bench, COUNTDOWN, FLYING_START, course_with, flat};
use crate::sled::Sled;
use crate::stored::{put_together, take_apart};

/// A list up to this long has every element edited. A longer one has its ends and two others.
const SHORT_LIST: usize = 8;
const FLICKS_IN_A_MILLISECOND: i64 = 705_600;

const GHOST_FIELDS: &str = "attachment/kind attachment/version category course_id durations \
    durations/length durations/steps fingerprint marks miss_penalty name origin pins pins/from \
    pins/heights pins/step pins/to skipped splits teleports tracks tracks/corrections tracks/first \
    tracks/spans";
const TAIL_FIELDS: &str = "gate_moves gate_moves/from/shift gate_moves/from/turn gate_moves/index \
    gate_moves/step gate_moves/to/shift gate_moves/to/turn gate_moves/via lap/index lap/offset pins \
    pins/from pins/heights pins/step pins/to respawn_penalty respawns respawns/passed respawns/step \
    version";
const FIRST_FORMAT_FIELDS: &str = "changes checks digest first/boost first/cycle first/grounded \
    first/has_flask first/heading first/height first/kind first/position first/turn first/velocity \
    world";
const STANDARD_FORMAT_FIELDS: &str = "checks digest first inputs lead_in_ticks placement/facing \
    placement/items placement/position vehicle version world";

/// Adds the JSON pointer of each value to edit: every list, and every value that holds no other.
fn find_targets(value: &Value, pointer: &str, random: &mut Pcg32, targets: &mut Vec<String>) {
    if let Value::Object(fields) = value {
        for (name, field) in fields {
            find_targets(field, &format!("{pointer}/{name}"), random, targets);
        }
        return;
    }
    targets.push(pointer.to_owned());
    let Value::Array(list) = value else { return };
    let count = list.len();
    let mut indices: Vec<usize> = (0..count).collect();
    if count > SHORT_LIST {
        indices = vec![0, random.random_range(0..count), random.random_range(0..count), count - 1];
    }
    for index in indices {
        find_targets(&list[index], &format!("{pointer}/{index}"), random, targets);
    }
}

/// What a value might be changed to.
fn replacements(value: &Value, random: &mut Pcg32) -> Vec<Value> {
    match value {
        Value::Bool(flag) => vec![json!(!flag)],
        Value::String(text) => vec![json!(format!("{text}x"))],
        Value::Number(number) if number.is_f64() => {
            let number = number.as_f64().unwrap();
            let nudge = random.random_range(0.001..0.02);
            let leap = random.random_range(-4.0..4.0);
            vec![json!(number + nudge), json!(number - nudge), json!(number + leap)]
        }
        Value::Number(number) => {
            let number = number.as_i128().unwrap();
            let scaled = number * random.random_range(50..100) / 100;
            vec![json!(number - 1), json!(number ^ 1), json!(number / 2 + 2), json!(scaled)]
        }
        Value::Array(list) if list.is_empty() => vec![json!([1]), json!(["wax"])],
        Value::Array(list) => {
            let longer = [list.as_slice(), &list[list.len() - 1..]].concat();
            vec![json!(list[1..]), json!(list[..list.len() - 1]), json!(longer)]
        }
        Value::Null | Value::Object(_) => panic!("every field of the run must hold a value"),
    }
}

/// Takes that many milliseconds off each split, down to zero.
fn lower_splits(run: &mut Value, millis: i64) {
    for split in run["ghost"]["splits"].as_array_mut().unwrap() {
        if let Some(time) = split.as_i64() {
            *split = json!((time - millis).max(0));
        }
    }
}

/// Shows edited runs to `verify`, and counts what becomes of them.
struct Attack<'a, V> {
    bench: &'a Bench<V>,
    honest_time: RaceTime,
    accepted: usize,
    /// Those that claim a lower time in a file that can be read.
    refused_as_faster: usize,
}

impl<V: Vehicle> Attack<'_, V> {
    fn submit(&mut self, run: &Value, what: &str) {
        let Some(ghost) = put_together(run) else { return };
        let is_faster = ghost.time() < self.honest_time;
        match self.bench.doubt(&ghost) {
            None if is_faster => panic!("{what} gives {}, not {}", ghost.time(), self.honest_time),
            None => self.accepted += 1,
            Some(_) => self.refused_as_faster += usize::from(is_faster),
        }
    }

    /// Submits the edit alone, and with the splits lowered by `millis` as if the edit had gained that.
    fn submit_with_gain(&mut self, mut run: Value, millis: i64, what: &str) {
        self.submit(&run, what);
        lower_splits(&mut run, millis);
        self.submit(&run, &format!("{what}, with {millis} ms off the splits"));
    }

    /// Edits each field under the JSON pointer `root`, and returns their names.
    fn edit_each_field(
        &mut self,
        honest: &Value,
        root: &str,
        random: &mut Pcg32,
    ) -> BTreeSet<String> {
        let mut targets = Vec::new();
        find_targets(honest.pointer(root).unwrap(), root, random, &mut targets);
        let mut fields = BTreeSet::new();
        for target in targets {
            for replacement in replacements(honest.pointer(&target).unwrap(), random) {
                let what = format!("an edit of {target}");
                let mut run = honest.clone();
                *run.pointer_mut(&target).unwrap() = replacement;
                self.submit_with_gain(run, random.random_range(1..=3), &what);
            }
            let names = target.split('/').skip(1).filter(|part| part.parse::<usize>().is_err());
            fields.insert(names.collect::<Vec<_>>().join("/"));
        }
        fields
    }

    /// Starts the clock later, and takes as much off the splits.
    fn move_the_origin(&mut self, honest: &Value) {
        for millis in (1..=17).chain([100, 500]) {
            let mut run = honest.clone();
            let origin = run["ghost"]["origin"].as_i64().unwrap();
            run["ghost"]["origin"] = json!(origin - millis * FLICKS_IN_A_MILLISECOND);
            self.submit_with_gain(run, millis, "a later start");
        }
    }

    /// Makes every step shorter, and the origin and the splits with them.
    fn shorten_the_steps(&mut self, honest: &Value) {
        for share in [0.999, 0.99, 0.9, 0.5] {
            let scale = |value: &mut Value| {
                *value = json!((value.as_f64().unwrap() * share).round() as i64);
            };
            let mut run = honest.clone();
            scale(&mut run["ghost"]["origin"]);
            for stretch in run["ghost"]["durations"].as_array_mut().unwrap() {
                scale(&mut stretch["length"]);
            }
            for split in run["ghost"]["splits"].as_array_mut().unwrap() {
                scale(split);
            }
            self.submit(&run, "shorter steps");
        }
    }
}

fn attack<V: Vehicle>(bench: &Bench<V>, input_fields: &str, seed: u64) {
    let mut player = ModelledPlayer::new(&bench.course, &[], Skill::Skilled, Device::Gamepad, seed);
    let ghost: Ghost = bench.run_by(bench.placed(&bench.line()), &mut player);
    let honest = take_apart(&ghost);
    assert_eq!(put_together(&honest).as_ref(), Some(&ghost));
    assert_eq!(bench.doubt(&ghost), None);

    let mut attack = Attack { bench, honest_time: ghost.time(), accepted: 0, refused_as_faster: 0 };
    let edited = attack.edit_each_field(&honest, "", &mut Pcg32::seed_from_u64(seed));
    attack.move_the_origin(&honest);
    attack.shorten_the_steps(&honest);

    let of_ghost = GHOST_FIELDS.split_whitespace().map(|name| format!("ghost/{name}"));
    let of_inputs = input_fields.split_whitespace().map(|name| format!("inputs/{name}"));
    assert_eq!(edited, of_ghost.chain(of_inputs).collect());
    assert!(attack.accepted > 0, "a harmless edit, such as a new name, is accepted");
    assert!(
        attack.refused_as_faster > 300,
        "only {} were put to the test",
        attack.refused_as_faster
    );
}

/// A countdown that ends between two ticks leaves the most room to move the origin unnoticed.
const UNEVEN_COUNTDOWN: &str = "countdown = 1.001";

#[test]
fn no_edit_lowers_the_time_of_a_flying_start() {
    attack(&Bench::new(MoverKind::Flyer, FLYING_START), FIRST_FORMAT_FIELDS, 1);
    attack(&Bench::new(Sled, FLYING_START), STANDARD_FORMAT_FIELDS, 2);
}

#[test]
fn no_edit_lowers_the_time_after_a_countdown() {
    attack(&Bench::new(MoverKind::Runner, COUNTDOWN), FIRST_FORMAT_FIELDS, 3);
    attack(&Bench::new(Sled, UNEVEN_COUNTDOWN), STANDARD_FORMAT_FIELDS, 4);
    let rower = Bench { world: flat(-3.0), ..Bench::new(MoverKind::Rower, UNEVEN_COUNTDOWN) };
    attack(&rower, FIRST_FORMAT_FIELDS, 5);
}

const SLIDING: &str = "motion = 'slide'\nreach = 2\nperiod = 3";

#[test]
fn no_edit_lowers_the_time_through_a_moving_gate() {
    let bench = Bench { course: course_with(COUNTDOWN, SLIDING), ..Bench::new(Sled, COUNTDOWN) };
    attack(&bench, STANDARD_FORMAT_FIELDS, 6);
}

/// The honest run with an entry of every kind in its tail.
fn with_every_entry(honest: &Value) -> Value {
    let step = &honest["tail"]["pins"][0]["step"];
    let place = json!({ "shift": [0.0, 0.0, 1.0], "turn": [0.0, 0.0, 0.0, 1.0] });
    let mut run = honest.clone();
    run["tail"]["respawns"] = json!([{ "step": step, "passed": 1 }]);
    run["tail"]["respawn_penalty"] = json!(100);
    run["tail"]["gate_moves"] =
        json!([{ "step": step, "index": 1, "via": 0, "from": place, "to": place }]);
    run["tail"]["lap"] = json!({ "index": 0, "offset": 0 });
    run
}

#[test]
fn no_edit_of_the_tail_lowers_the_time() {
    const PENALTY_MILLIS: i64 = 500;
    let rules = "miss_penalty = 0.5\nrespawn = 'moving'\nrespawn_penalty = 0.1";
    for (seed, gate_keys) in [(7, "width = 2"), (8, "width = 2\nmotion = 'slide'\nreach = 0.2")] {
        let bench = Bench { course: course_with(rules, gate_keys), ..Bench::new(Sled, rules) };
        let wide_of_gate_1 = [Mark::default(), Mark::new(DVec2::new(-1.6, 0.0), 0.0)];
        let mut pilot = Autopilot::on_line(&bench.course, &wide_of_gate_1);
        let ghost = bench.run_by(bench.placed(&bench.line()), &mut pilot);
        assert_eq!(ghost.judge(&bench.course).unwrap().penalty.millis(), PENALTY_MILLIS);
        assert_eq!(bench.doubt(&ghost), None);
        let honest = take_apart(&ghost);
        assert_eq!(put_together(&honest).as_ref(), Some(&ghost));

        let honest_time = ghost.time();
        let mut attack = Attack { bench: &bench, honest_time, accepted: 0, refused_as_faster: 0 };
        let random = &mut Pcg32::seed_from_u64(seed);
        let full = with_every_entry(&honest);
        let mut edited = BTreeSet::new();
        for field in full["tail"].as_object().unwrap().keys() {
            let mut run = honest.clone();
            run["tail"][field] = full["tail"][field].clone();
            edited.extend(attack.edit_each_field(&run, &format!("/tail/{field}"), random));
            attack.submit_with_gain(run, PENALTY_MILLIS, &format!("an entry in {field}"));
        }
        let mut without_tail = honest.clone();
        without_tail.as_object_mut().unwrap().remove("tail");
        attack.submit_with_gain(without_tail, PENALTY_MILLIS, "dropping the tail");

        assert_eq!(edited, TAIL_FIELDS.split_whitespace().map(|it| format!("tail/{it}")).collect());
        let tested = attack.refused_as_faster;
        assert!(tested > 50, "only {tested} were put to the test");
    }
}
