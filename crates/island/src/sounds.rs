//! The island's own sounds, generated in code.

use gatelap_sound::{GLASS, Noise, PURE, Tape, WOOD};

/// The first ten of [`ALL`]. Its length is part of its type, so it cannot grow.
pub const NAMED: [(&str, bool); 10] = *ALL.first_chunk().unwrap();

/// Every sound, and whether it loops.
pub const ALL: &[(&str, bool)] = &[
    ("sea", true),
    ("wind", true),
    ("step", false),
    ("splash", false),
    ("oar", false),
    ("jump", false),
    ("sip", false),
    ("gift", false),
    ("talk", false),
    ("bump", false),
    ("rush", false),
    ("scrape", false),
    ("ready", false),
    ("sparkle", false),
    ("tap", false),
    ("spring", false),
    ("falter", false),
];

fn burst(at: f32, length: f32, pitch: (f32, f32), crest: f32, gain: f32) -> Noise {
    Noise { at, length, pitch, crest, gain }
}

/// Makes the sound with that name.
pub fn record(name: &str) -> Option<Tape> {
    let tape = Tape::default();
    let (tape, peak) = match name {
        "sea" => {
            let wave = |tape: Tape, (at, gain): (f32, f32)| {
                tape.noise(burst(at, 6.0, (180.0, 520.0), 0.45, gain)).noise(burst(
                    at + 2.2,
                    3.6,
                    (1500.0, 800.0),
                    0.2,
                    0.35 * gain,
                ))
            };
            ([(0.0, 1.0), (3.6, 0.7), (7.4, 0.9)].into_iter().fold(tape, wave).looped(11.0), 0.16)
        }
        "wind" => {
            let gust = |tape: Tape, at: u8| {
                let pitch = 330.0 + 70.0 * f32::from(at * 2 % 5);
                tape.noise(burst(f32::from(at), 3.0, (pitch, 900.0 - pitch), 0.5, 1.0))
            };
            ((0..5).fold(tape, gust).looped(5.0), 0.2)
        }
        "step" => (tape.noise(burst(0.0, 0.1, (620.0, 240.0), 0.15, 1.0)), 0.07),
        "splash" => (tape.noise(burst(0.0, 0.26, (1500.0, 700.0), 0.15, 1.0)), 0.08),
        "oar" => (
            tape.note(0.0, 150.0, 0.12, WOOD, 0.4).noise(burst(
                0.03,
                0.7,
                (1200.0, 380.0),
                0.15,
                1.0,
            )),
            0.13,
        ),
        "jump" => (tape.note(0.0, 330.0, 0.1, PURE, 0.7).note(0.05, 440.0, 0.16, PURE, 1.0), 0.08),
        "sip" => (rising(&[294.0, 370.0, 440.0, 587.0, 740.0], 0.07, PURE), 0.16),
        "gift" => (rising(&[784.0, 988.0, 1175.0], 0.09, GLASS), 0.18),
        "talk" => (rising(&[440.0, 523.0], 0.06, WOOD), 0.12),
        "bump" => (
            tape.note(0.0, 95.0, 0.25, WOOD, 1.0).noise(burst(0.0, 0.3, (400.0, 150.0), 0.1, 0.8)),
            0.16,
        ),
        "rush" => (tape.noise(burst(0.0, 0.7, (380.0, 2100.0), 0.35, 1.0)), 0.17),
        "scrape" => (tape.noise(burst(0.0, 0.5, (2400.0, 900.0), 0.15, 1.0)), 0.1),
        "ready" => (rising(&[880.0, 1319.0], 0.06, GLASS), 0.15),
        "sparkle" => (rising(&[1047.0, 1319.0, 1568.0, 2093.0], 0.04, GLASS), 0.16),
        "tap" => (tape.note(0.0, 523.0, 0.2, WOOD, 1.0).note(0.0, 784.0, 0.14, PURE, 0.4), 0.14),
        "spring" => (rising(&[196.0, 262.0, 392.0, 523.0, 784.0], 0.03, PURE), 0.17),
        "falter" => (rising(&[311.0, 233.0], 0.09, WOOD), 0.14),
        _ => return None,
    };
    Some(tape.levelled(peak))
}

fn rising(notes: &[f32], gap: f32, timbre: gatelap_sound::Timbre) -> Tape {
    let note = |tape: Tape, (index, &hertz): (usize, &f32)| {
        tape.note(index as f32 * gap, hertz, 5.0 * gap, timbre, 1.0)
    };
    notes.iter().enumerate().fold(Tape::default(), note)
}
