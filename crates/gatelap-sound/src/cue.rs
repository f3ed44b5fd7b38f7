//! The sounds that a trial makes.

use crate::{BELL, GLASS, Noise, PURE, Tape, WOOD};

/// Several cues at once, over a game's own sound, stay well short of clipping.
const PEAK: f32 = 0.3;

/// A sound of a time trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cue {
    /// A gate: one chime.
    Chime,
    /// A gate: a bell.
    Bell,
    /// A gate: rushing air and a double chime, higher at each gate.
    Rush,
    /// A second of the countdown.
    Count,
    /// The start, after a countdown.
    Go,
    /// A missed gate.
    Miss,
    /// An attempt that ends early.
    Out,
    /// A finish without a medal.
    Finish,
    /// A finish with bronze.
    Bronze,
    /// A finish with silver.
    Silver,
    /// A finish with gold.
    Gold,
    /// A finish with the author medal.
    Author,
    /// A new best lap.
    BestLap,
}

/// That many semitones above the C in the middle of the treble stave.
fn pitch(semitones: f32) -> f32 {
    523.25 * (semitones / 12.0).exp2()
}

impl Cue {
    /// Every cue, with the name that scripts use.
    pub const ALL: &[(&'static str, Self)] = &[
        ("chime", Self::Chime),
        ("bell", Self::Bell),
        ("rush", Self::Rush),
        ("count", Self::Count),
        ("go", Self::Go),
        ("miss", Self::Miss),
        ("out", Self::Out),
        ("finish", Self::Finish),
        ("bronze", Self::Bronze),
        ("silver", Self::Silver),
        ("gold", Self::Gold),
        ("author", Self::Author),
        ("best_lap", Self::BestLap),
    ];

    /// The first eleven of [`ALL`](Self::ALL). Its length is part of its type, so it cannot grow.
    pub const NAMED: [(&'static str, Self); 11] = *Self::ALL.first_chunk().unwrap();

    /// Makes the sound for gate `index` of `count`, which only [`Rush`](Self::Rush) depends on.
    pub fn record(self, index: usize, count: usize) -> Tape {
        let tape = Tape::default();
        match self {
            Self::Chime => tape.note(0.0, pitch(7.0), 0.7, GLASS, 1.0),
            Self::Bell => tape.note(0.0, pitch(2.0), 1.6, BELL, 1.0),
            Self::Rush => {
                let note = climb(index, count) - 5.0;
                tape.noise(Noise {
                    at: 0.0,
                    length: 0.5,
                    pitch: (1100.0, 350.0),
                    crest: 0.2,
                    gain: 0.8,
                })
                .note(0.02, pitch(note), 0.5, GLASS, 0.6)
                .note(0.11, pitch(note + 7.0), 0.8, GLASS, 0.8)
            }
            Self::Count => tape.note(0.0, pitch(0.0), 0.3, PURE, 1.0),
            Self::Go => {
                tape.note(0.0, pitch(12.0), 0.9, PURE, 1.0).note(0.0, pitch(7.0), 0.9, PURE, 0.5)
            }
            Self::Miss => tape.note(0.0, pitch(-14.0), 0.2, WOOD, 1.0).note(
                0.12,
                pitch(-15.0),
                0.3,
                WOOD,
                1.0,
            ),
            Self::Out => tune(&[-5.0, -9.0, -12.0], 0.14),
            Self::Finish => tune(&[0.0, 7.0], 0.12),
            Self::Bronze => tune(&[0.0, 4.0, 7.0], 0.12),
            Self::Silver => tune(&[0.0, 4.0, 7.0, 12.0], 0.11),
            Self::Gold => tune(&[0.0, 4.0, 7.0, 12.0, 7.0, 12.0, 16.0], 0.1).note(
                0.6,
                pitch(0.0),
                1.8,
                BELL,
                0.6,
            ),
            Self::Author => tune(&[0.0, 4.0, 7.0, 12.0, 16.0, 19.0, 16.0, 19.0, 24.0], 0.09)
                .note(0.72, pitch(0.0), 1.8, BELL, 0.6)
                .note(0.72, pitch(7.0), 1.8, BELL, 0.4),
            Self::BestLap => tune(&[12.0, 16.0, 19.0], 0.07),
        }
        .levelled(PEAK)
    }
}

/// Up a major scale while two octaves are enough, and by even steps on a longer course.
fn climb(index: usize, count: usize) -> f32 {
    const MAJOR: [usize; 7] = [0, 2, 4, 5, 7, 9, 11];
    let index = index.min(count.saturating_sub(1));
    match count {
        ..=15 => (index / 7 * 12 + MAJOR[index % 7]) as f32,
        _ => 24.0 * index as f32 / (count - 1) as f32,
    }
}

fn tune(notes: &[f32], gap: f32) -> Tape {
    notes.iter().enumerate().fold(Tape::default(), |tape, (index, &note)| {
        let length = if index + 1 == notes.len() { 1.2 } else { 0.45 };
        tape.note(index as f32 * gap, pitch(note), length, GLASS, 1.0)
    })
}
