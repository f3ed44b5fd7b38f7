//! Measures the mixed sound of a real run.

use anyhow::{Result, ensure};
use gatelap_sound::RATE;
use gatelap_sound::measure::{first_click, peak, strongest_pitch};

use crate::build;
use crate::godot::{self, Godot};
use crate::screen::Screen;

/// The game prints this, and then the frame, at each gate whose sound should be higher than the last.
const RISING: &str = "rising at frame ";
/// The game prints this for each trial that has such gates. Its mod may have been deleted.
const CLIMBS: &str = "a trial climbs";

pub fn check(godot: &Godot, screen: &Screen) -> Result<usize> {
    let (home, copy) = (tempfile::tempdir()?, build::scratch_game()?);
    // A movie has the project's own size, and only its sound is wanted.
    let tiny = "[display]\nwindow/size/viewport_width=32\nwindow/size/viewport_height=18\n[application]\nconfig/icon=\"\"\n";
    std::fs::write(copy.path().join("override.cfg"), tiny)?;
    let mut command = godot.apart(
        copy.path(),
        home.path(),
        "--fixed-fps 60 --disable-vsync -s res://tests/sound_run.gd --write-movie",
    );
    let log = godot::clean(screen.start(command.arg(home.path().join("run.png")))?.finish(600)?)?;
    let samples: Vec<i32> = hound::WavReader::open(home.path().join("run.wav"))?
        .into_samples()
        .collect::<Result<_, _>>()?;
    let left: Vec<f32> =
        samples.iter().step_by(2).map(|&sample| sample as f32 / i32::MAX as f32).collect();
    ensure!((0.05..0.95).contains(&peak(&left)), "the mix peaks at {}", peak(&left));
    let click = first_click(&left).map(|sample| sample as f32 / RATE as f32);
    ensure!(click.is_none(), "the mix clicks at {click:?} s");

    // A third of a second after a gate, its second chime rings alone.
    let frames = log.lines().filter_map(|line| line.strip_prefix(RISING)?.parse::<usize>().ok());
    let pitches: Vec<f32> = frames
        .map(|frame| strongest_pitch(&left[(frame + 14) * RATE as usize / 60..][..3000]))
        .collect();
    ensure!(pitches.len() > 1 || !log.contains(CLIMBS), "no bells were reported:\n{log}");
    ensure!(pitches.is_sorted_by(|low, high| low < high), "the bells do not rise: {pitches:?}");
    println!("        the mix peaks at {:.2}; {} bells rise", peak(&left), pitches.len());
    Ok(2 + usize::from(!pitches.is_empty()))
}
