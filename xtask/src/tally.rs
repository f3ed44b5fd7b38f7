//! Runs checks side by side, and counts how they went.

use std::sync::Mutex;
use std::time::Instant;
use std::{fmt, thread};

use anyhow::{Result, ensure};

/// Adds up each `N passed` in a log. There has to be one, or the run did not get to its end.
pub fn count_passed(log: &str) -> Result<usize> {
    let mut counts = Vec::new();
    for line in log.lines() {
        let Some((before, _)) = line.split_once(" passed") else { continue };
        let last_word = before.rsplit(' ').next().unwrap_or(before);
        if let Ok(count) = last_word.parse::<usize>() {
            counts.push(count);
        }
    }
    ensure!(!counts.is_empty(), "the tests did not end:\n{log}");
    Ok(counts.iter().sum())
}

/// The error of a check that finds out only as it runs that this machine lacks something.
#[derive(Debug)]
pub struct Skipped(pub &'static str);

impl fmt::Display for Skipped {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0)
    }
}

/// How many tests passed; or, outside, why the check could not run.
type Outcome = Result<Result<usize>, String>;
type Check<'a> = Box<dyn FnOnce() -> Outcome + Send + 'a>;

#[derive(Default)]
pub struct Checks<'a>(Vec<(String, Check<'a>)>);

impl<'a> Checks<'a> {
    /// `check` returns how many tests it ran. It is skipped if what it needs could not be had.
    pub fn add<T: Sync>(
        &mut self,
        name: &str,
        needs: &'a Result<T>,
        check: impl FnOnce(&'a T) -> Result<usize> + Send + 'a,
    ) {
        self.0.push((
            name.to_owned(),
            Box::new(move || needs.as_ref().map(check).map_err(|lack| format!("{lack:#}"))),
        ));
    }
}

#[derive(Default)]
pub struct Tally {
    only: String,
    passed: usize,
    failed: Vec<String>,
    skipped: usize,
}

impl Tally {
    /// Only the checks whose names hold `only` are run.
    pub fn new(only: &str) -> Self {
        Self { only: only.to_owned(), ..Self::default() }
    }

    pub fn run(&mut self, mut checks: Checks<'_>) {
        checks.0.retain(|(name, _)| name.contains(&self.only));
        let (waiting, tally) = (Mutex::new(checks.0.into_iter()), Mutex::new(self));
        let work = || {
            for (name, check) in std::iter::from_fn(|| waiting.lock().ok()?.next()) {
                let (began, outcome) = (Instant::now(), check());
                tally.lock().expect("noting never panics").note(name, outcome, began);
            }
        };
        let workers = thread::available_parallelism().map_or(1, usize::from).min(4);
        thread::scope(|scope| (0..workers).for_each(|_| _ = scope.spawn(work)));
    }

    fn note(&mut self, name: String, outcome: Outcome, began: Instant) {
        match outcome {
            Ok(Ok(count)) => {
                println!("ok      {name} ({count}, {:.1} s)", began.elapsed().as_secs_f64());
                self.passed += count;
            }
            Ok(Err(error)) if error.is::<Skipped>() => {
                self.note(name, Err(error.to_string()), began);
            }
            Ok(Err(error)) => {
                println!("{error:#}\nFAILED  {name}");
                self.failed.push(name);
            }
            Err(lack) => {
                println!("skipped {name}: {lack}");
                self.skipped += 1;
            }
        }
    }

    /// Prints the count, and returns whether all is well. Under CI a skipped check is a failure.
    pub fn conclude(&self) -> bool {
        self.failed.iter().for_each(|name| println!("failed: {name}"));
        println!("{} passed, {} failed, {} skipped", self.passed, self.failed.len(), self.skipped);
        let is_strict =
            std::env::var("CI").is_ok_and(|value| !["", "0", "false"].contains(&value.as_str()));
        self.failed.is_empty() && self.passed > 0 && (self.skipped == 0 || !is_strict)
    }
}
