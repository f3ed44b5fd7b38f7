//! For rowing: a shanty in A minor. It has no drum before the finale, since the oars keep a beat of
//! their own.

use crate::instrument::Instrument::*;
use crate::score::Layer::*;
use crate::score::Line::{self, Double, Figure, Harmony, Lead};
use crate::score::{Part, Score, Section};

pub const SCORE: Score = Score {
    quavers_a_minute: 222.0,
    quavers_in_bar: 6.0,
    gain: 0.15,
    sections: &[
        Section {
            lead: Accordion,
            chords: "Am Am G G Am C Em Am",
            melody: "A4:2 A4 C5:2 D5 | E5:3 E5:2 C5 | D5:2 D5 B4:2 G4 | B4:3 D5:2 - \
                | A4:2 A4 C5:2 D5 | E5:2 G5 E5:2 C5 | B4:2 E5 B4:2 G4 | A4:5 -",
        },
        Section {
            lead: Accordion,
            chords: "C C G G F C Dm Em",
            melody: "G5:3 E5:2 F5 | G5:2 E5 C5:3 | D5:2 G5 G5 F5 E5 | D5:3 B4:3 \
                | C5:2 F5 A5:2 F5 | G5:2 E5 C5:2 E5 | F5 E5 D5 A4:2 D5 | B4:5 -",
        },
        Section {
            lead: Flute,
            chords: "F G Em Am Dm G C C",
            melody: "A5:3 C6:2 A5 | B5:3 G5:3 | G5:2 A5 B5:2 G5 | E5:5 - \
                | F5:2 G5 A5:2 F5 | D5:2 G5 B5:2 D6 | C6:3 G5:2 E5 | G5:5 -",
        },
        Section {
            lead: Marimba,
            chords: "Dm Am Dm Am F C G Em",
            melody: "D5 F5 A5 F5:2 D5 | C5 E5 A5 E5:3 | F5 E5 D5 A5:2 F5 | E5 D5 C5 A4:3 \
                | A4 C5 F5 A5:2 F5 | G5 E5 C5 G5:3 | G5 F5 E5 D5:2 B4 | E5:2 B4 G4:2 B4",
        },
        Section {
            lead: Accordion,
            chords: "Am Am G G F C Em Am",
            melody: "A4:2 C5 E5:2 G5 | A5:3 E5:2 A5 | G5:2 D5 B4 C5 D5 | G5:3 D5:2 - \
                | F5:2 A5 F5:2 C5 | E5:2 G5 E5 D5 C5 | B4:2 G4 E5:2 B4 | A4:4 -:2",
        },
    ],
    parts: &[
        Part { line: Lead, layer: Always, gain: 1.0, pan: 0.12 },
        Part { line: Line::Bass("0:3 2:3"), layer: Always, gain: 0.72, pan: 0.0 },
        Part { line: Figure(Strings, "E3", "012:6"), layer: Always, gain: 0.24, pan: -0.5 },
        Part { line: Figure(Harp, "A3", "0 1 2 3 2 1"), layer: Pace, gain: 0.5, pan: 0.6 },
        Part { line: Figure(Shaker, "C4", "-:2 0 -:2 0"), layer: Pace, gain: 0.42, pan: -0.4 },
        Part { line: Figure(Bells, "E5", "2 - 1 0 - 1"), layer: Rush, gain: 0.34, pan: -0.65 },
        Part { line: Harmony(Flute), layer: Finale, gain: 0.55, pan: -0.35 },
        Part { line: Double(Bells, 1), layer: Finale, gain: 0.2, pan: 0.4 },
        Part { line: Figure(Drum, "A2", "0:2 0 0:3"), layer: Finale, gain: 0.77, pan: 0.0 },
    ],
};
