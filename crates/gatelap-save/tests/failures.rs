//! Full disks, held locks and damaged files, with small saves and with large ones.

mod common;

use std::fs;

use common::*;
use gatelap_save::{Report, Store};

#[test]
fn a_failed_save_is_tried_again_at_a_flush_a_change_and_a_drop() {
    for size in [SMALL, LARGE] {
        for occasion in ["flush", "change", "drop"] {
            let save = Save::with_boards(size);
            // Without a thread, `change` shows its own retry, with no flush to hide a fault.
            let mut store = Store::open_without_thread(save.file());
            save.break_disk();
            grant(&mut store, "trail");
            let reports = store.poll();
            assert!(matches!(&reports[..], [Report::Problem(text)] if text.contains("cannot use")));
            assert!(save.rewards().is_empty());

            save.mend_disk();
            match occasion {
                "flush" => store.flush(),
                "change" => grant(&mut store, "trail"),
                _ => drop(store),
            }
            assert_eq!(save.rewards(), ["trail"], "{size} boards, {occasion}");
        }
    }
}

#[test]
fn a_retry_that_works_is_reported_as_saved() {
    let save = Save::with_boards(SMALL);
    let mut store = save.open();
    save.break_disk();
    grant_and_flush(&mut store, "trail");
    assert!(!store.poll().contains(&Report::Saved));
    save.mend_disk();
    store.flush();
    assert_eq!(store.poll(), [Report::Saved]);
}

#[test]
fn a_lock_that_stays_held_gives_a_message_and_loses_nothing() {
    let save = Save::with_boards(LARGE);
    let lock = save.hold_lock();
    let mut store = save.open();
    grant_and_flush(&mut store, "pennant");
    grant_and_flush(&mut store, "trail");
    let told = problems(&mut store);
    assert!(told.starts_with("another process holds") && told.contains("records.json.lock"));
    drop(store);
    assert_eq!(save.rewards(), ["pennant", "trail"]);

    release(&lock);
    grant_and_flush(&mut save.open(), "trail");
    assert!(!save.names().concat().contains("waiting"));
    assert_eq!(save.rewards(), ["pennant", "trail"]);
}

#[test]
fn a_blocking_save_does_not_wait_for_ever_either() {
    let save = Save::with_boards(SMALL);
    let lock = save.hold_lock();
    let mut records = boards(0);
    records.grant("test", "trail");
    assert!(save.file().save(&records).unwrap().notices[0].starts_with("another process holds"));

    release(&lock);
    save.file().save(&boards(0)).unwrap();
    assert_eq!(save.names(), ["records.json", "records.json.bak", "records.json.lock"]);
    assert_eq!(save.rewards(), ["trail"]);
}

#[test]
fn files_that_vanish_during_play_are_written_again_from_memory() {
    for size in [SMALL, LARGE] {
        let save = Save::with_boards(size);
        let mut store = save.open();
        grant_and_flush(&mut store, "trail");
        for name in save.names() {
            fs::remove_file(save.path.with_file_name(name)).unwrap();
        }
        grant_and_flush(&mut store, "pennant");
        assert_eq!(save.rewards(), ["pennant", "trail"]);
        assert_eq!(save.file().load().unwrap().records, *store.records());
    }
}

#[test]
fn a_main_file_that_cannot_be_read_gives_way_to_the_copy_and_is_not_replaced() {
    let save = Save::with_boards(SMALL);
    fs::remove_file(&save.path).unwrap();
    fs::create_dir(&save.path).unwrap();
    let mut store = save.open();
    assert_eq!(*store.records(), boards(SMALL));
    grant_and_flush(&mut store, "trail");
    let told = problems(&mut store);
    assert!(told.contains("cannot use") && told.contains("last good copy"), "{told}");
    assert!(save.path.is_dir());
}

/// A limit of zero on the size of files acts as a full disk does: a file can be made, and nothing
/// can be written to it.
#[cfg(unix)]
mod on_a_full_disk {
    use std::env;
    use std::process::Command;

    use gatelap_save::SaveFile;

    use super::*;

    #[test]
    #[ignore = "started by other tests"]
    fn player() {
        let Ok(path) = env::var("GATELAP_TEST_SAVE") else { return };
        let mut store = Store::open(SaveFile::new(path));
        println!("\nloaded {:?}", rewards(store.records()));
        grant_and_flush(&mut store, "pennant");
        println!("{}", problems(&mut store));
    }

    fn play(save: &Save) -> String {
        let output = Command::new("sh")
            .args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$@\"", "sh"])
            .arg(env::current_exe().unwrap())
            .args(["on_a_full_disk::player", "--exact", "--ignored", "--nocapture"])
            .env("GATELAP_TEST_SAVE", &save.path)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[test]
    fn a_damaged_save_loads_its_copy_and_nothing_is_lost_or_left_behind() {
        for size in [SMALL, LARGE] {
            let save = Save::with_boards(size);
            grant_and_flush(&mut save.open(), "trail");
            fs::write(&save.path, "{\"for").unwrap();
            let names = save.names();

            let told = play(&save);
            for part in ["loaded [\"trail\"]", "last good copy", "left as it is", "until you quit"]
            {
                assert!(told.contains(part), "{part}: {told}");
            }
            assert_eq!(save.names(), names);
            assert_eq!(fs::read(&save.path).unwrap(), b"{\"for");

            grant_and_flush(&mut save.open(), "hat");
            assert_eq!(fs::read(save.beside("damaged-1")).unwrap(), b"{\"for");
            assert_eq!(save.rewards(), ["hat", "trail"]);
        }
    }
}

#[test]
fn a_damaged_file_is_not_replaced_until_it_has_been_copied_aside() {
    let save = Save::with_boards(SMALL);
    fs::write(&save.path, "{\"for").unwrap();
    fs::create_dir(save.beside("damaged-1")).unwrap();
    let mut store = save.open();
    grant_and_flush(&mut store, "trail");
    assert_eq!(fs::read(&save.path).unwrap(), b"{\"for");

    fs::remove_dir(save.beside("damaged-1")).unwrap();
    store.flush();
    assert_eq!(fs::read(save.beside("damaged-1")).unwrap(), b"{\"for");
    assert_eq!(save.rewards(), ["trail"]);
}
