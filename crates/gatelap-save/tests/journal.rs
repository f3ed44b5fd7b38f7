//! Large saves, which keep their latest changes in a journal.

mod common;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use common::*;
use gatelap::records::Records;
use gatelap_save::{Report, SaveFile, Store};
use rand::{Rng, SeedableRng};

const NO_NOTICES: [&str; 0] = [];

fn save_with_journal() -> Save {
    let save = Save::with_boards(LARGE);
    let mut store = save.open();
    grant_and_flush(&mut store, "hat");
    grant_and_flush(&mut store, "trail");
    save
}

fn main_file(save: &Save) -> Records {
    Records::from_json(&fs::read(&save.path).unwrap()).unwrap().records
}

#[test]
fn a_small_save_is_one_plain_file() {
    let save = Save::with_boards(SMALL);
    let mut store = save.open();
    grant_and_flush(&mut store, "trail");
    assert_eq!(main_file(&save), *store.records());
    assert_eq!(save.names(), ["records.json", "records.json.bak", "records.json.lock"]);
}

#[test]
fn each_line_is_a_save_of_one_change_and_a_blocking_save_folds_them_in() {
    let save = save_with_journal();
    let journal = fs::read_to_string(save.beside("journal")).unwrap();
    let read = |line: &str| rewards(&Records::from_json(line.as_bytes()).unwrap().records);
    assert_eq!(journal.lines().map(read).collect::<Vec<_>>(), [["hat"], ["trail"]]);
    assert_eq!(main_file(&save), boards(LARGE));

    save.file().save(&Records::default()).unwrap();
    assert_eq!(rewards(&main_file(&save)), ["hat", "trail"]);
    assert_eq!(save.names(), ["records.json", "records.json.bak", "records.json.lock"]);
}

#[test]
fn whichever_file_is_damaged_or_lost_every_record_is_still_there() {
    /// Gives a file's new bytes, or `None` to delete it.
    type Damage = fn(&[u8]) -> Option<Vec<u8>>;
    let damages: [Damage; 4] = [
        |_| None,
        |_| Some(Vec::new()),
        |bytes| Some(bytes[..bytes.len() - 9].to_vec()),
        |bytes| Some([b"?", &bytes[1..]].concat()),
    ];
    for name in ["json", "json.bak", "json.journal", "json.journal.bak"] {
        for (index, damage) in damages.iter().enumerate() {
            let save = save_with_journal();
            let path = save.path.with_extension(name);
            match damage(&fs::read(&path).unwrap()) {
                Some(bytes) => fs::write(&path, bytes).unwrap(),
                // Deleting the main file is how a player clears the records.
                None if path == save.path => continue,
                None => fs::remove_file(&path).unwrap(),
            }
            let mut store = save.open();
            grant_and_flush(&mut store, "pennant");

            let loaded = save.file().load().unwrap();
            assert_eq!(rewards(&loaded.records), ["hat", "pennant", "trail"], "{name} {index}");
            assert_eq!(loaded.notices, NO_NOTICES, "{name} {index}");
            assert!(loaded.records.board(&course(), "0").best.is_some());
            let copy = fs::read(save.beside("bak")).unwrap();
            assert!(copy == fs::read(&save.path).unwrap(), "{name} {index}");
        }
    }
}

#[test]
fn a_damaged_line_costs_only_itself_and_is_reported_and_kept() {
    let save = save_with_journal();
    let damaged = fs::read_to_string(save.beside("journal")).unwrap().replacen('{', "?", 1);
    fs::write(save.beside("journal"), &damaged).unwrap();
    fs::write(save.beside("journal.bak"), &damaged).unwrap();
    let mut store = save.open();
    assert!(problems(&mut store).starts_with("the save is damaged: line 1 of"));
    assert_eq!(rewards(store.records()), ["trail"]);
    assert_eq!(fs::read_to_string(save.beside("damaged-1")).unwrap(), damaged);
}

#[test]
fn nothing_is_written_once_a_newer_release_has_written_either_file() {
    let newer = "{\"format\": \"gatelap-records\", \"version\": 7}\n";
    for name in ["json", "json.journal"] {
        let save = Save::with_boards(LARGE);
        let mut store = save.open();
        let path = save.path.with_extension(name);
        fs::write(&path, newer).unwrap();
        let names = save.names();
        grant_and_flush(&mut store, "trail");
        assert!(problems(&mut store).contains("newer version of the game (format 7)"));
        assert_eq!(fs::read_to_string(&path).unwrap(), newer);
        assert_eq!(save.names(), names);
    }
}

#[test]
fn records_that_are_replaced_whole_are_saved_and_nothing_is_lost() {
    let save = Save::with_boards(LARGE);
    let mut store = save.open();
    let mut other = Records::default();
    other.grant("test", "trail");
    store.change(|records| *records = other);
    store.flush();
    assert_eq!(save.rewards(), ["trail"]);
    assert_eq!(*store.records(), save.file().load().unwrap().records);
}

/// Long enough that the journal is compacted after every dozen or so.
fn long_reward(name: &str) -> String {
    format!("{name}-{}", "x".repeat(8000))
}

#[test]
fn stores_that_share_a_save_lose_nothing_and_learn_each_others_records() {
    const EACH: usize = 30;
    let save = Save::with_boards(LARGE);
    let mut stores = [save.open(), save.open(), Store::open_without_thread(save.file())];
    thread::scope(|scope| {
        for (index, store) in stores.iter_mut().enumerate() {
            scope.spawn(move || {
                for number in 0..EACH {
                    grant_and_flush(store, &long_reward(&format!("{index}-{number}")));
                }
            });
        }
    });
    let loaded = save.file().load().unwrap();
    assert_eq!(rewards(&loaded.records).len(), 3 * EACH);
    assert_eq!(loaded.notices, NO_NOTICES);
    assert!(!rewards(&main_file(&save)).is_empty(), "the journal has been compacted");
    for store in &mut stores {
        store.change(|_| ());
        store.flush();
        assert!(*store.records() == loaded.records);
    }
}

/// The other process of the test below. It prints each name once it has been reported saved.
#[test]
#[ignore = "started by other tests"]
fn writer() {
    let Ok(path) = env::var("GATELAP_TEST_SAVE") else { return };
    let round = env::var("GATELAP_TEST_ROUND").unwrap();
    let mut store = Store::open(SaveFile::new(path));
    for number in 0.. {
        let name = format!("{round}-{number}");
        grant_and_flush(&mut store, &long_reward(&name));
        assert_eq!(store.poll(), [Report::Saved]);
        println!("\nsaved {name}");
    }
}

#[test]
fn being_killed_at_random_moments_loses_nothing_that_was_reported_saved() {
    let save = Save::with_boards(LARGE);
    let mut random = rand_pcg::Pcg32::seed_from_u64(1);
    let mut reported = Vec::new();
    for round in 0..40 {
        let mut writer = Command::new(env::current_exe().unwrap())
            .args(["writer", "--exact", "--ignored", "--nocapture"])
            .env("GATELAP_TEST_SAVE", &save.path)
            .env("GATELAP_TEST_ROUND", round.to_string())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(writer.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut saved = lines.filter_map(|line| line.strip_prefix("saved ").map(long_reward));
        reported.push(saved.next().unwrap());
        thread::sleep(Duration::from_micros(random.random_range(0..4000)));
        writer.kill().unwrap();
        writer.wait().unwrap();
        reported.extend(saved);

        let loaded = save.file().load().unwrap();
        let held = rewards(&loaded.records);
        assert!(reported.iter().all(|reward| held.binary_search(reward).is_ok()));
        assert_eq!(loaded.notices, NO_NOTICES);
    }
}
