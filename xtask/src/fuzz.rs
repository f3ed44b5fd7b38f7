//! `cargo xtask fuzz`: runs libFuzzer on each reader of outside bytes.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::build;
use crate::paths::root;
use crate::process::{Running, cargo, quietly, show};

/// Coverage for libFuzzer to follow. `fuzzing` turns off the PNG decoder's checksums.
const FLAGS: &str = "--cfg fuzzing -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";
const LIMITS: [&str; 3] = ["-rss_limit_mb=1024", "-timeout=10", "-max_len=4096"];

#[derive(clap::Args)]
pub struct Options {
    /// Only this reader: animation, code, course, gates, ghost, save, terrain or trace
    reader: Option<String>,
    /// How long to fuzz each
    #[arg(long, default_value_t = 10)]
    minutes: u64,
}

pub fn run(options: &Options) -> Result<bool> {
    let (inputs, work) = (root().join("fuzz/inputs"), root().join("target/fuzzing"));
    let mut readers = build::folders_in(&inputs);
    let names = readers.join(", ");
    readers.retain(|name| options.reader.as_ref().is_none_or(|only| only == name));
    ensure!(!readers.is_empty(), "the readers are {names}");
    // Naming the target keeps the flags away from build scripts.
    let host = quietly(Command::new("rustc").args(["--print", "host-tuple"]))?.trim().to_owned();
    let build =
        format!("build -p gatelap-fuzz --features libfuzzer --profile fuzz --target {host}");
    show(cargo(&build).arg("--target-dir").arg(&work).env("RUSTFLAGS", FLAGS))
        .context("the fuzzer did not build; it needs a C++ compiler too")?;

    let mut is_clean = true;
    for reader in readers {
        let (corpus, seconds) = (work.join("corpus").join(&reader), options.minutes * 60);
        std::fs::create_dir_all(&corpus)?;
        let mut fuzzer = Command::new(work.join(&host).join("fuzz/fuzzer"));
        fuzzer.env("GATELAP_READER", &reader).current_dir(&work).args(LIMITS);
        fuzzer.args([format!("-max_total_time={seconds}"), format!("-artifact_prefix={reader}-")]);
        match Running::start(fuzzer.args([corpus, inputs.join(&reader)]))?.finish(seconds + 120) {
            Ok(log) => println!("{reader}: no fault. {}", log.lines().last().unwrap_or("")),
            Err(error) => {
                let log = error.to_string();
                let fault = log.lines().filter(|line| !line.starts_with(['#', '\t']));
                println!("{}", fault.collect::<Vec<_>>().join("\n"));
                println!("{reader}: a fault; its input is in {}", work.display());
                is_clean = false;
            }
        }
    }
    Ok(is_clean)
}
