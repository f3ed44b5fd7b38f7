//! Games that hang, crash, reload themselves or have no way through, and searches that are stopped.

use crate::project::{Answer, Home, flawed};

/// The player's save is untouched, and neither a process nor a file is left behind.
fn learn_flawed(flaw: &str, minutes: f64) -> Answer {
    let home = Home::new();
    let save = home.path("godot/app_userdata/Proving/progress.txt");
    std::fs::create_dir_all(save.parent().unwrap()).unwrap();
    std::fs::write(&save, "the player's own").unwrap();
    let answer = home
        .run("learn", &format!("--scene {} --minutes {minutes} --output run.ghost", flawed(flaw)));
    assert_eq!(std::fs::read_to_string(&save).unwrap(), "the player's own");
    assert_eq!(save.parent().unwrap().read_dir().unwrap().count(), 1);
    assert_eq!(home.processes_left(), 0);
    assert_eq!(home.path("tmp").read_dir().unwrap().count(), 0);
    assert_eq!(home.path("run.ghost").exists(), answer.code == 0);
    answer
}

#[test]
#[ignore = "it needs Godot"]
fn quick_a_crash_is_reported_with_the_games_last_error() {
    learn_flawed("crash", 1.0).is(1, "crashed").says("The ball has burst");
}

#[test]
#[ignore = "it needs Godot"]
fn a_hang_is_reported() {
    learn_flawed("hang", 1.0).is(1, "hung").says("stopped responding");
}

#[test]
#[ignore = "it needs Godot"]
fn a_game_that_reloads_itself_on_the_way_is_reported() {
    learn_flawed("reload", 0.3).is(1, "cannot_finish").says("reloaded or left its level");
}

#[test]
#[ignore = "it needs Godot"]
fn a_course_with_no_way_through_names_the_gate() {
    assert_eq!(learn_flawed("wall", 0.3).is(1, "cannot_finish").json["gate"], 1);
}

#[test]
#[ignore = "it needs Godot"]
fn a_game_that_obeys_no_action_is_reported() {
    learn_flawed("deaf", 2.0).is(1, "no_controls");
}

#[test]
#[ignore = "it needs Godot"]
fn a_racer_whose_script_fails_is_reported_with_the_error() {
    learn_flawed("typo", 2.0).is(1, "broken_script").says("no_such_function");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "it needs Godot"]
fn quick_a_window_needs_a_display() {
    let home = Home::new();
    let mut command = home.gatelap("learn", "--window --json");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    Answer::from(command.output().unwrap()).is(2, "bad_input").says("xvfb-run");
}

#[test]
#[ignore = "it needs Godot"]
fn a_game_that_is_not_deterministic_is_learned_with_a_warning() {
    let answer = learn_flawed("own_random", 0.25).is(0, "finished").says("not deterministic");
    assert_eq!(answer.json["deterministic"], false);
}

#[cfg(target_os = "linux")]
mod signals {
    use std::io::{BufRead, BufReader};
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;

    use crate::project::{Answer, Home, flawed, read};

    fn send(signal: &str, child: &Child) {
        let line = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
    }

    fn wait_until(mut holds: impl FnMut() -> bool) {
        let is_met = (0..1200).any(|_| {
            std::thread::sleep(Duration::from_millis(50));
            holds()
        });
        assert!(is_met);
    }

    #[test]
    #[ignore = "it needs Godot"]
    fn an_interrupt_keeps_the_best_run() {
        let home = Home::new();
        let mut command = home.gatelap("learn", "--minutes 60 --output run.ghost");
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("The best time is")));
        send("INT", &child);
        let answer = Answer::from(child.wait_with_output().unwrap()).is(0, "finished");
        assert_eq!(answer.json["time"], read(&home.path("run.ghost")).time().seconds());
        assert_eq!(home.processes_left(), 0);
    }

    #[test]
    #[ignore = "it needs Godot"]
    fn the_game_is_scheduled_as_batch_work() {
        let home = Home::new();
        let mut command = home.gatelap("learn", "--minutes 1 --jobs 1 --output run.ghost");
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let is_batch = |process: &std::path::PathBuf| {
            let policy = Command::new("chrt").arg("--pid").args(process.file_name()).output();
            String::from_utf8_lossy(&policy.unwrap().stdout).contains("SCHED_BATCH")
        };
        wait_until(|| home.processes().iter().any(is_batch));
        send("INT", &child);
        child.wait().unwrap();
    }

    #[test]
    #[ignore = "it needs Godot"]
    fn even_a_game_that_hangs_ends_when_the_program_is_killed() {
        let home = Home::new();
        let mut command = home.gatelap("learn", &format!("--scene {} --jobs 1", flawed("hang")));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| home.processes_left() == 2);
        std::thread::sleep(Duration::from_secs(3));
        send("KILL", &child);
        child.wait().unwrap();
        wait_until(|| home.processes_left() == 0);
    }
}
