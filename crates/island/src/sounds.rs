//! The island's own sounds, generated in code.

use gatelap_sound::{BELL, Call, GLASS, Noise, PURE, Tape, WOOD};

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
    ("step_sand", false),
    ("step_grass", false),
    ("step_rock", false),
    ("step_wood", false),
    ("thud", false),
    ("knock", false),
    ("plunge", false),
    ("gull", false),
    ("songbird", false),
    ("bleat", false),
    ("creak", false),
    ("toll", false),
    ("tick", false),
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
        _ => contact(name).or_else(|| life(name))?,
    };
    Some(tape.levelled(peak))
}

/// Feet and collisions, each with its peak. The plain `step` is on a path.
fn contact(name: &str) -> Option<(Tape, f32)> {
    let tape = Tape::default();
    Some(match name {
        "step_sand" => (tape.noise(burst(0.0, 0.17, (2600.0, 1300.0), 0.35, 1.0)), 0.055),
        "step_grass" => {
            let swish = burst(0.0, 0.13, (1700.0, 3200.0), 0.25, 0.5);
            (tape.noise(swish).noise(burst(0.0, 0.09, (300.0, 160.0), 0.2, 1.0)), 0.06)
        }
        "step_rock" => {
            let grit = burst(0.0, 0.05, (2200.0, 1500.0), 0.2, 1.0);
            (tape.note(0.0, 620.0, 0.05, WOOD, 0.5).noise(grit), 0.08)
        }
        "step_wood" => {
            (tape.note(0.0, 185.0, 0.13, WOOD, 1.0).note(0.0, 310.0, 0.08, WOOD, 0.6), 0.1)
        }
        "thud" => {
            let earth = burst(0.0, 0.2, (380.0, 130.0), 0.12, 1.0);
            (tape.note(0.0, 85.0, 0.18, PURE, 1.0).noise(earth), 0.15)
        }
        "knock" => (tape.note(0.0, 140.0, 0.2, WOOD, 1.0).note(0.02, 215.0, 0.12, WOOD, 0.7), 0.17),
        "plunge" => {
            let drops = burst(0.12, 0.7, (2600.0, 1400.0), 0.2, 0.4);
            (tape.noise(burst(0.0, 0.45, (350.0, 1300.0), 0.15, 1.0)).noise(drops), 0.17)
        }
        "tick" => (tape.note(0.0, 1047.0, 0.06, WOOD, 1.0), 0.06),
        _ => return None,
    })
}

/// Animals, and what creaks and rings, each with its peak.
fn life(name: &str) -> Option<(Tape, f32)> {
    let mut tape = Tape::default();
    let cry =
        |at, length, pitch, harmonics| Call { at, length, pitch, harmonics, tremble: (0.0, 0.0) };
    match name {
        "gull" => {
            for (at, length) in [(0.0, 0.42), (0.5, 0.2), (0.76, 0.18), (1.0, 0.18)] {
                let pitch = [980.0, 1380.0, 860.0].map(|hertz| hertz * (1.0 - 0.08 * at));
                tape = tape.call(cry(at, length, pitch, &[0.7, 1.0, 0.45, 0.15]));
            }
            Some((tape, 0.11))
        }
        "songbird" => {
            for (number, hertz) in (0u8..).zip([3136.0, 2637.0, 3136.0, 3520.0, 2637.0, 2349.0]) {
                let pitch = [0.85 * hertz, 1.06 * hertz, hertz];
                tape = tape.call(cry(0.13 * f32::from(number), 0.1, pitch, &[1.0]));
            }
            Some((tape, 0.07))
        }
        "bleat" => {
            let voice =
                cry(0.0, 0.75, [330.0, 400.0, 340.0], &[0.6, 1.0, 0.5, 0.3, 0.55, 0.4, 0.15]);
            Some((tape.call(Call { tremble: (13.0, 0.6), ..voice }), 0.14))
        }
        "creak" => {
            let timber = cry(0.0, 1.1, [150.0, 215.0, 190.0], &[0.4, 0.7, 1.0, 0.8, 0.3]);
            Some((tape.call(Call { tremble: (31.0, 0.9), ..timber }), 0.08))
        }
        "toll" => Some((tape.note(0.0, 392.0, 4.0, BELL, 1.0), 0.26)),
        _ => None,
    }
}

fn rising(notes: &[f32], gap: f32, timbre: gatelap_sound::Timbre) -> Tape {
    let note = |tape: Tape, (index, &hertz): (usize, &f32)| {
        tape.note(index as f32 * gap, hertz, 5.0 * gap, timbre, 1.0)
    };
    notes.iter().enumerate().fold(Tape::default(), note)
}
