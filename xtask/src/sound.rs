//! Measures the mixed sound of a real run.

use anyhow::{Context, Result, ensure};
use ebur128::{EbuR128, Mode};
use gatelap_sound::RATE;
use gatelap_sound::measure::{first_click, peak, strongest_pitch};

use crate::build;
use crate::godot::{self, Godot};
use crate::screen::Screen;

/// The game prints this, and then the frame, at each gate whose sound should be higher than the last.
const RISING: &str = "rising at frame ";
/// The game prints this for each trial that has such gates. Its mod may have been deleted.
const CLIMBS: &str = "a trial climbs";
/// It prints this with the sea on the player's left, and then with it on their right.
const SEA: &str = "sea at frame ";
/// It prints this as it turns the music on.
const MUSIC: &str = "music at frame ";
const LOUDNESS: std::ops::Range<f64> = -19.5..-16.5;

type Frame = [f32; 2];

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
    let log = godot::clean(screen.start(command.arg(home.path().join("run.png")))?.finish(900)?)?;
    let samples: Vec<i32> = hound::WavReader::open(home.path().join("run.wav"))?
        .into_samples()
        .collect::<Result<_, _>>()?;
    let samples: Vec<f32> = samples.iter().map(|&it| it as f32 / i32::MAX as f32).collect();
    let highest = peak(&samples);
    ensure!((0.05..0.95).contains(&highest), "the mix peaks at {highest}");

    let music_start = *marks(&log, MUSIC).first().context("the music was never turned on")?;
    let (effects, with_music) = samples.as_chunks().0.split_at(music_start);
    let bells = check_effects(effects, &log)?;
    check_sides(effects, &log)?;
    let mut meter = EbuR128::new(2, RATE, Mode::I)?;
    meter.add_frames_f32(with_music.as_flattened())?;
    let loudness = meter.loudness_global()?;
    ensure!(LOUDNESS.contains(&loudness), "play with music measures {loudness:.1} LUFS");
    println!("        the mix is {loudness:.1} LUFS and peaks at {highest:.2}; {bells} bells rise");
    Ok(4 + usize::from(bells > 0))
}

/// The place in the sound of each frame of the game that the log names after those words.
fn marks(log: &str, words: &str) -> Vec<usize> {
    let frames = log.lines().filter_map(|line| line.strip_prefix(words)?.parse::<usize>().ok());
    frames.map(|frame| frame * RATE as usize / 60).collect()
}

/// Returns how many bells rise.
fn check_effects(frames: &[Frame], log: &str) -> Result<usize> {
    let left: Vec<f32> = frames.iter().map(|frame| frame[0]).collect();
    let click = first_click(&left).map(|sample| sample as f32 / RATE as f32);
    ensure!(click.is_none(), "the mix clicks at {click:?} s");

    // A quarter of a second after a gate, its second chime rings alone.
    let delay = 14 * RATE as usize / 60;
    let pitch_at = |mark: usize| strongest_pitch(&left[mark + delay..][..3000]);
    let pitches: Vec<f32> = marks(log, RISING).into_iter().map(pitch_at).collect();
    ensure!(pitches.len() > 1 || !log.contains(CLIMBS), "no bells were reported:\n{log}");
    ensure!(pitches.is_sorted_by(|low, high| low < high), "the bells do not rise: {pitches:?}");
    Ok(pitches.len())
}

fn check_sides(frames: &[Frame], log: &str) -> Result<()> {
    let leaning_left = |mark: usize| {
        let heard = &frames[mark..][..2 * RATE as usize];
        let energy = |ear: usize| heard.iter().map(|frame| frame[ear] * frame[ear]).sum::<f32>();
        energy(0) / energy(1)
    };
    let ratios: Vec<f32> = marks(log, SEA).into_iter().map(leaning_left).collect();
    let follows = matches!(ratios[..], [first, second] if first > 1.3 && second < 1.0 / 1.3);
    ensure!(follows, "the sea is not heard from where it is; left over right is {ratios:?}");
    Ok(())
}
