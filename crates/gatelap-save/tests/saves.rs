//! Saves on a real disk, with real processes.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use gatelap::records::Records;
use gatelap_save::{Report, SaveFile, Store};
use rand::{Rng, SeedableRng};
use tempfile::TempDir;

fn folder() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("deep/records.json");
    (folder, path)
}

/// Opens the save, grants a reward, quits, and returns the problems that were told.
fn play(path: &Path, reward: &str) -> String {
    let mut store = Store::open(SaveFile::new(path));
    for _ in 0..2 {
        store.change(|records| records.grant("test", reward));
        store.flush();
    }
    assert!(store.records().rewards("test").any(|held| held == reward));
    let problem = |report| if let Report::Problem(text) = report { Some(text) } else { None };
    store.poll().into_iter().filter_map(problem).collect::<Vec<_>>().join("\n")
}

fn rewards(path: &Path) -> Vec<String> {
    SaveFile::new(path).load().unwrap().records.rewards("test").map(str::to_owned).collect()
}

#[test]
fn a_change_survives_quitting_at_once() {
    let (_folder, path) = folder();
    Store::open(SaveFile::new(&path)).change(|records| records.grant("test", "trail"));
    assert_eq!(play(&path, "pennant"), "");
    assert_eq!(rewards(&path), ["pennant", "trail"]);
}

#[test]
fn saved_is_reported_when_everything_is_on_disk() {
    let (_folder, path) = folder();
    let mut store = Store::open(SaveFile::new(&path));
    (0..20).for_each(|n| _ = store.change(|records| records.grant("test", &n.to_string())));
    while !store.poll().contains(&Report::Saved) {
        assert!(store.has_news());
        thread::yield_now();
    }
    assert_eq!((rewards(&path).len(), store.has_news()), (20, false));
}

#[test]
fn a_cut_off_save_gives_way_to_the_last_good_copy_and_is_kept() {
    let (_folder, path) = folder();
    play(&path, "trail");
    for number in 1..=2 {
        let cut = fs::read(&path).unwrap()[..40 + number].to_vec();
        fs::write(&path, &cut).unwrap();
        let told = play(&path, "pennant");
        assert!(told.contains("the save is damaged") && told.contains("last good copy"), "{told}");
        assert_eq!(fs::read(path.with_added_extension(format!("damaged-{number}"))).unwrap(), cut);
        assert_eq!(rewards(&path), ["pennant", "trail"]);
    }
    assert_eq!(play(&path, "again"), "");
    assert!(!path.with_added_extension("damaged-3").exists());
}

#[test]
fn with_no_good_copy_saving_still_goes_on() {
    let (_folder, path) = folder();
    play(&path, "trail");
    fs::write(&path, "").unwrap();
    fs::write(path.with_added_extension("bak"), [0xff; 9]).unwrap();
    assert!(play(&path, "pennant").contains("records.json.damaged-2"));
    assert_eq!(rewards(&path), ["pennant"]);
}

#[test]
fn a_save_with_an_odd_value_is_kept_before_it_is_tidied() {
    let (_folder, path) = folder();
    play(&path, "trail");
    let edited = fs::read_to_string(&path).unwrap().replace("null", "\"platinum\"");
    fs::write(&path, &edited).unwrap();
    assert!(play(&path, "pennant").starts_with("test: medal is \"platinum\""));
    assert_eq!(fs::read_to_string(path.with_added_extension("damaged-1")).unwrap(), edited);
}

#[test]
fn a_newer_save_is_left_untouched() {
    let (_folder, path) = folder();
    play(&path, "trail");
    let newer = r#"{"format": "gatelap-records", "version": 7}"#;
    fs::write(&path, newer).unwrap();
    let told = play(&path, "pennant");
    assert!(told.contains("newer version of the game (format 7)") && told.lines().count() == 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);
}

#[test]
fn a_folder_that_cannot_be_written_is_told_and_play_goes_on() {
    let (folder, path) = folder();
    fs::write(folder.path().join("deep"), "a file stands where the folder should").unwrap();
    let told = play(&path, "trail");
    assert!(told.starts_with("cannot use") && told.ends_with("last until you quit"), "{told}");
}

/// The other process of the tests below. It prints each reward once it has been reported saved.
#[test]
#[ignore = "started by other tests"]
fn writer() {
    let Ok(orders) = env::var("GATELAP_TEST_WRITER") else { return };
    let [name, count, path] = orders.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!() };
    for number in 0..count.parse::<u32>().unwrap() {
        let (mut records, reward) = (Records::default(), format!("{name}-{number}"));
        records.grant("test", &reward);
        assert_eq!(SaveFile::new(path).save(&records).unwrap().notices, [""; 0]);
        println!("\nsaved {reward}");
    }
}

fn start_writer(path: &Path, name: &str, count: u32) -> Child {
    Command::new(env::current_exe().unwrap())
        .args(["writer", "--exact", "--ignored", "--nocapture"])
        .env("GATELAP_TEST_WRITER", format!("{name} {count} {}", path.display()))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn being_killed_at_200_random_moments_loses_nothing_that_was_reported_saved() {
    let (_folder, path) = folder();
    let (mut random, mut reported) = (rand_pcg::Pcg32::seed_from_u64(1), Vec::new());
    for round in 0..200 {
        let mut writer = start_writer(&path, &format!("r{round}"), u32::MAX);
        let lines = BufReader::new(writer.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut saved = lines.filter_map(|line| Some(line.strip_prefix("saved ")?.to_owned()));
        reported.push(saved.next().unwrap());
        thread::sleep(Duration::from_micros(random.random_range(0..4000)));
        writer.kill().unwrap();
        writer.wait().unwrap();
        reported.extend(saved);
        let loaded = SaveFile::new(&path).load().unwrap();
        let held: Vec<&str> = loaded.records.rewards("test").collect();
        assert!(reported.iter().all(|reward| held.binary_search(&reward.as_str()).is_ok()));
        assert_eq!(loaded.notices, [""; 0]);
    }
    play(&path, "last");
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 3);
}

#[test]
fn two_processes_lose_none_of_each_others_records() {
    let (_folder, path) = folder();
    for writer in ["one", "two"].map(|name| start_writer(&path, name, 100)) {
        assert!(writer.wait_with_output().unwrap().status.success());
    }
    assert_eq!(rewards(&path).len(), 200);
}
