//! The island's theme: a slow waltz in C major.

use crate::instrument::Instrument::*;
use crate::score::Layer::*;
use crate::score::Line::{self, Double, Figure, Harmony, Lead};
use crate::score::{Part, Score, Section};

pub const SCORE: Score = Score {
    quavers_a_minute: 176.0,
    quavers_in_bar: 6.0,
    gain: 0.157,
    sections: &[
        Section {
            lead: Flute,
            chords: "C Em F C Dm Am F G",
            melody: "E5:3 D5 C5:2 | B4:2 G4:4 | A4:2 C5:2 F5:2 | E5:6 \
                | F5:3 E5 D5:2 | E5:2 C5:2 A4:2 | A4:2 C5:3 A4 | G4:4 -:2",
        },
        Section {
            lead: Flute,
            chords: "C Em F C Dm G C C",
            melody: "E5:3 D5 C5:2 | B4:2 G5:4 | A5:2 G5:2 F5:2 | E5:4 C5:2 \
                | D5:2 F5:2 A5:2 | G5:3 F5 D5 B4 | C5:6 | -:4 C5 D5",
        },
        Section {
            lead: Marimba,
            chords: "Am Em F C F C Dm G",
            melody: "E5:2 A5:3 G5 | G5:2 E5:2 B4:2 | F5:2 A5:2 C6:2 | G5:3 E5 G5:2 \
                | A5:3 G5 F5:2 | G5:2 E5:2 C5:2 | D5:2 E5 F5 A5:2 | G5:3 F5 D5:2",
        },
        Section {
            lead: Accordion,
            chords: "C Em F C Dm Am F G",
            melody: "G4:3 A4 C5:2 | B4:2 E5:4 | F5:2 E5 D5 C5:2 | G4:6 \
                | A4:2 D5:2 F5:2 | E5:3 D5 C5:2 | C5:2 A4:2 C5:2 | D5:4 -:2",
        },
        Section {
            lead: Flute,
            chords: "C Em F C Dm G C C",
            melody: "E5:2 F5:h E5:h D5 C5:2 | B4:2 G5:3 B5 | C6:2 A5:2 F5:2 | G5:4 E5:2 \
                | F5:3 E5 D5:2 | D5:2 G4:2 B4:2 | C5:6 | -:6",
        },
    ],
    parts: &[
        Part { line: Lead, layer: Always, gain: 1.0, pan: 0.1 },
        Part { line: Line::Bass("0:4 2:2"), layer: Always, gain: 0.68, pan: 0.0 },
        Part { line: Figure(Strings, "G3", "012:6"), layer: Always, gain: 0.2, pan: 0.3 },
        Part { line: Figure(Harp, "E3", "0 2 3 4 3 2"), layer: Always, gain: 0.5, pan: -0.55 },
        Part { line: Figure(Marimba, "C4", "-:2 12:2 12:2"), layer: Pace, gain: 0.36, pan: 0.6 },
        Part { line: Figure(Shaker, "C4", "-:2 0:2 0 0"), layer: Pace, gain: 0.56, pan: -0.3 },
        Part { line: Double(Bells, 1), layer: Rush, gain: 0.36, pan: -0.4 },
        Part { line: Harmony(Accordion), layer: Finale, gain: 0.5, pan: -0.3 },
        Part { line: Figure(Drum, "C2", "0:4 0:2"), layer: Finale, gain: 0.94, pan: 0.0 },
    ],
};
