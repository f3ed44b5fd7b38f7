//! Measures the music, since no test can listen to it.

use ebur128::{EbuR128, Mode};
use gatelap_sound::measure::{first_click, peak, strongest_pitch};
use music::{Band, Frame, Mood, Piece, RATE};

const AT_REST: Mood = Mood { pace: 0.0, is_finale: false };
const AT_PACE: Mood = Mood { pace: 1.0, is_finale: false };
const RUSHING: Mood = Mood { pace: 1.3, is_finale: false };
const FINISHING: Mood = Mood { pace: 1.3, is_finale: true };

fn take(band: &mut Band, seconds: f32) -> Vec<Frame> {
    (0..(seconds * RATE as f32) as usize).map(|_| band.next_frame()).collect()
}

fn record(piece: Piece, mood: Mood, seconds: f32) -> Vec<Frame> {
    let mut band = Band::default();
    band.mood = mood;
    band.play(Some(piece));
    take(&mut band, seconds)
}

fn left(frames: &[Frame]) -> Vec<f32> {
    frames.iter().map(|frame| frame[0]).collect()
}

fn energy(samples: impl Iterator<Item = f32>) -> f32 {
    samples.map(|sample| sample * sample).sum()
}

fn lufs(frames: &[Frame]) -> f64 {
    let mut meter = EbuR128::new(2, RATE, Mode::I).unwrap();
    meter.add_frames_f32(frames.as_flattened()).unwrap();
    meter.loudness_global().unwrap()
}

#[test]
fn each_piece_lasts_a_minute_at_about_18_lufs_and_never_clips() {
    for piece in Piece::ALL {
        assert!(piece.seconds() >= 60.0, "{piece:?}");
        for mood in [AT_REST, FINISHING] {
            let frames = record(piece, mood, piece.seconds() + 2.0);
            let (loudness, highest) = (lufs(&frames), peak(frames.as_flattened()));
            println!(
                "{piece:?}, {:.0} s, {mood:?}: {loudness:.1} LUFS, peak {highest:.2}",
                piece.seconds()
            );
            assert!((-19.5..-17.5).contains(&loudness), "{piece:?}: {loudness}");
            assert!(highest < 0.65, "the effects need the rest of the room: {highest}");
        }
    }
}

#[test]
fn speed_and_the_last_gates_each_bring_a_layer() {
    for piece in Piece::ALL {
        let takes = [AT_REST, AT_PACE, RUSHING, FINISHING].map(|it| left(&record(piece, it, 6.0)));
        for pair in takes.windows(2) {
            // What is left once the quieter copy of the earlier layers has been taken away.
            let both = || pair[0].iter().zip(&pair[1]);
            let shared = both().map(|(a, b)| a * b).sum::<f32>() / energy(pair[0].iter().copied());
            let new = energy(both().map(|(a, b)| b - shared * a));
            assert!(new > 0.005 * energy(pair[1].iter().copied()), "{piece:?}");
        }
    }
}

#[test]
fn the_ears_differ_and_nothing_is_lost_in_mono() {
    for piece in Piece::ALL {
        let frames = record(piece, AT_PACE, 8.0);
        let side = energy(frames.iter().map(|[left, right]| left - right));
        let middle = energy(frames.iter().map(|[left, right]| left + right));
        assert!((0.03..0.5).contains(&(side / middle)), "{piece:?}: {}", side / middle);
    }
}

#[test]
fn the_theme_begins_on_a_true_e() {
    let samples = left(&record(Piece::Island, AT_REST, 1.2));
    let pitch = strongest_pitch(&samples[RATE as usize / 2..][..2000]);
    assert!((pitch / 659.26 - 1.0).abs() < 0.008, "{pitch}");
}

#[test]
fn a_piece_repeats_and_gives_way_with_no_click_and_then_to_silence() {
    let mut band = Band::default();
    band.play(Some(Piece::Water));
    let opening = take(&mut band, 3.0);
    take(&mut band, Piece::Water.seconds() - 3.0);
    let mut frames = take(&mut band, 3.0);
    assert!((lufs(&frames) - lufs(&opening)).abs() < 1.5, "it begins again");
    for piece in [Some(Piece::Sky), None] {
        band.play(piece);
        band.mood.pace = f32::NAN;
        frames.extend(take(&mut band, 3.0));
    }
    assert_eq!(first_click(&left(&frames)), None);
    assert!(peak(take(&mut band, 1.0).as_flattened()) < 0.001);
}
