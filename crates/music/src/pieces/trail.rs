//! For running: a quick dance in six-eight, on G.

use crate::instrument::Instrument::*;
use crate::score::Layer::*;
use crate::score::Line::{self, Double, Figure, Harmony, Lead};
use crate::score::{Part, Score, Section};

pub const SCORE: Score = Score {
    quavers_a_minute: 348.0,
    quavers_in_bar: 6.0,
    gain: 0.143,
    sections: &[
        Section {
            lead: Marimba,
            chords: "G G F C G G F G G Em F C Am F G G",
            melody: "G4 B4 D5 G5:2 D5 | B4:2 D5 B4 A4 G4 | A4 C5 F5 A5:2 F5 | E5:2 G5 E5 D5 C5 \
                | G4 B4 D5 G5:2 D5 | B4 C5 D5 G5:2 A5 | F5 G5 A5 F5 E5 C5 | D5:3 D5:2 - \
                | B5:2 A5 G5:2 D5 | E5 F5 G5 B4:3 | A5:2 G5 F5:2 C5 | E5 F5 G5 C5:3 \
                | A4 C5 E5 A5 G5 E5 | F5 E5 D5 C5:2 A4 | B4 D5 B4 G4:3 | -:3 G4 A4 B4",
        },
        Section {
            lead: Flute,
            chords: "C C G G Am Am Em Em F F C C Dm F G G",
            melody: "C5:3 E5:2 G5 | C6:3 G5:3 | B5:2 A5 G5:2 A5 | B5:3 D5:3 \
                | A5:3 E5:2 A5 | C6:2 B5 A5:3 | G5:2 F5 E5:2 F5 | G5:3 B4:3 \
                | A4 C5 F5 A5:3 | A5 G5 F5 C5:3 | G4 C5 E5 G5:3 | G5 F5 E5 C5:3 \
                | D5:2 E5 F5:2 G5 | A5:2 G5 F5:2 E5 | D5:6 | G5:3 -:3",
        },
        Section {
            lead: Accordion,
            chords: "Am Am G G F F Em Em Dm Dm Am Am F F G G",
            melody: "E5:2 A4 A4 B4 C5 | E5:2 D5 C5:3 | D5:2 G4 G4 A4 B4 | D5:2 C5 B4:3 \
                | C5:2 F4 F4 G4 A4 | C5:2 D5 F5:3 | E5:2 D5 B4:2 G4 | B4:5 - \
                | A4 D5 F5 A5:2 F5 | D5:2 E5 F5:3 | E5 C5 A4 C5:2 E5 | A5:3 E5:3 \
                | F5 E5 F5 A5:2 F5 | C5:2 D5 F5:2 A5 | G5:2 F5 D5:2 B4 | G4:3 -:3",
        },
        Section {
            lead: Flute,
            chords: "G G F C G G F G G Em F C Am F G G",
            melody: "G4 B4 D5 G5:2 D5 | B5:2 A5 G5 A5 B5 | C6:2 A5 F5 G5 A5 | G5:2 E5 C5 D5 E5 \
                | D5 B4 D5 G5:2 D5 | B4 C5 D5 G5:2 B5 | A5 G5 F5 C6:2 A5 | B5:3 G5:2 - \
                | D6:2 B5 G5:2 A5 | B5 A5 G5 E5:3 | C6:2 A5 F5:2 G5 | G5 F5 E5 C5:3 \
                | E5 A5 B5 C6 B5 A5 | A5 G5 F5 E5:2 F5 | G5 D5 B4 G5:3 | -:6",
        },
    ],
    parts: &[
        Part { line: Lead, layer: Always, gain: 1.0, pan: 0.1 },
        Part { line: Line::Bass("0:2 - 2:2 -"), layer: Always, gain: 0.8, pan: 0.0 },
        Part { line: Figure(Harp, "G3", "-:2 012 -:2 012"), layer: Always, gain: 0.4, pan: -0.6 },
        Part { line: Figure(Strings, "E3", "12:6"), layer: Pace, gain: 0.24, pan: 0.55 },
        Part { line: Figure(Drum, "C2", "0:3 0:3"), layer: Pace, gain: 0.94, pan: 0.0 },
        Part { line: Figure(Shaker, "C4", "0 0 0 0 0 0"), layer: Pace, gain: 0.48, pan: 0.5 },
        Part { line: Figure(Tambourine, "G3", "-:3 0:2 0"), layer: Rush, gain: 0.48, pan: -0.35 },
        Part { line: Figure(Bells, "E5", "0 1 2 3 2 1"), layer: Rush, gain: 0.22, pan: 0.6 },
        Part { line: Harmony(Accordion), layer: Finale, gain: 0.55, pan: -0.35 },
        Part { line: Double(Bells, 1), layer: Finale, gain: 0.22, pan: 0.4 },
        Part { line: Figure(Drum, "G2", "- 0 0 - 0 0"), layer: Finale, gain: 0.51, pan: -0.2 },
    ],
};
