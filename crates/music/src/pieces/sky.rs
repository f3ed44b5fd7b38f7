//! For flying: long notes on F, with its raised fourth, over a rippling harp.

use crate::instrument::Instrument::*;
use crate::score::Layer::*;
use crate::score::Line::{self, Double, Figure, Harmony, Lead};
use crate::score::{Part, Score, Section};

const RIPPLE: &str = "0:h 1:h 2:h 3:h 4:h 3:h 2:h 1:h 0:h 1:h 2:h 3:h 4:h 3:h 2:h 1:h";

pub const SCORE: Score = Score {
    quavers_a_minute: 248.0,
    quavers_in_bar: 8.0,
    gain: 0.15,
    sections: &[
        Section {
            lead: Flute,
            chords: "F G Em Am F G C C",
            melody: "C5:3 F5:3 A5:2 | B5:6 G5:2 | G5:3 E5:3 B4:2 | C5:4 E5:2 G5:2 \
                | A5:3 G5:3 F5:2 | G5:3 D5:3 B4:2 | C5:2 D5 E5:5 | -:4 G4:2 A4 B4",
        },
        Section {
            lead: Flute,
            chords: "F G Em Am Dm Em F G",
            melody: "C5:3 F5:3 A5:2 | B5:3 D6:3 B5:2 | B5:3 G5:3 E5:2 | A5:6 E5:2 \
                | F5:3 A5:3 D5:2 | E5:3 G5:3 B5:2 | C6:4 B5:2 A5:2 | G5:6 -:2",
        },
        Section {
            lead: Marimba,
            chords: "Am F C G Am F Dm G",
            melody: "E5 A5 B5 C6:2 B5 A5 E5 | F5:3 A5:3 C5:2 | E5 G5 A5 C6:2 G5 E5 C5 \
                | D5:3 G5:3 B4:2 | C5 E5 G5 A5:2 G5 E5 C5 | A4 C5 E5 F5:2 A5:3 \
                | A5:2 F5 D5:2 F5 A5:2 | B5:3 A5 G5:2 D5:2",
        },
        Section {
            lead: Accordion,
            chords: "F G Em Am Dm G C C",
            melody: "A4:3 C5:3 F5:2 | G5:4 D5:2 F5:2 | E5:3 G5:3 B4:2 | C5:2 D5 E5:3 A5:2 \
                | A5:3 F5:3 D5:2 | D5:2 G5:2 F5:2 D5:2 | E5:3 D5 C5:4 | -:8",
        },
    ],
    parts: &[
        Part { line: Lead, layer: Always, gain: 1.0, pan: -0.1 },
        Part { line: Line::Bass("0:3 0:3 2:2"), layer: Always, gain: 0.68, pan: 0.0 },
        Part { line: Figure(Strings, "A3", "012:8"), layer: Always, gain: 0.26, pan: -0.45 },
        Part { line: Figure(Harp, "F3", "0:3 2:3 4:2"), layer: Always, gain: 0.45, pan: 0.4 },
        Part { line: Figure(Harp, "C4", RIPPLE), layer: Pace, gain: 0.27, pan: 0.55 },
        Part { line: Figure(Drum, "C2", "0:3 0:3 -:2"), layer: Pace, gain: 0.85, pan: 0.0 },
        Part { line: Figure(Shaker, "C4", "- 0 - 0 - 0 - 0"), layer: Pace, gain: 0.56, pan: -0.5 },
        Part { line: Figure(Tambourine, "G3", "-:2 0:4 0:2"), layer: Rush, gain: 0.48, pan: 0.3 },
        Part { line: Figure(Bells, "G5", "2:3 1:3 0:2"), layer: Rush, gain: 0.33, pan: -0.65 },
        Part { line: Harmony(Accordion), layer: Finale, gain: 0.55, pan: 0.35 },
        Part { line: Double(Bells, 1), layer: Finale, gain: 0.2, pan: -0.3 },
        Part { line: Figure(Drum, "G2", "- 0 0 - 0 0 0 0"), layer: Finale, gain: 0.51, pan: 0.2 },
    ],
};
