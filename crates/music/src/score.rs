//! A score, and how it becomes notes.

use crate::instrument::Instrument;
use crate::notation::{self, Chord, Word};

/// When a part is heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Always,
    /// While the player moves at a racing pace.
    Pace,
    /// While they are faster than that.
    Rush,
    /// Over the last gates.
    Finale,
}

/// What a part plays.
#[derive(Clone, Copy)]
pub enum Line {
    /// The melody, on each section's own instrument.
    Lead,
    /// The melody on this instrument, moved by that many octaves.
    Double(Instrument, i32),
    /// A tone of the chord under each note of the melody.
    Harmony(Instrument),
    /// The same figure in every bar. Its digits count the chord's tones up from that note.
    Figure(Instrument, &'static str, &'static str),
    /// As a figure, but counted from the chord's root.
    Bass(&'static str),
}

pub struct Part {
    pub line: Line,
    pub layer: Layer,
    pub gain: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
}

pub struct Section {
    pub lead: Instrument,
    /// One for each bar.
    pub chords: &'static str,
    pub melody: &'static str,
}

pub struct Score {
    pub quavers_a_minute: f32,
    pub quavers_in_bar: f32,
    /// It brings the piece to the loudness of the others.
    pub gain: f32,
    pub sections: &'static [Section],
    pub parts: &'static [Part],
}

#[derive(Clone, Copy, Debug)]
pub struct Note {
    /// Seconds from the start of the piece.
    pub at: f32,
    pub seconds: f32,
    /// Its MIDI number.
    pub pitch: i32,
    pub instrument: Instrument,
    pub layer: Layer,
    pub gain: f32,
    pub pan: f32,
}

/// The lowest root of a bass line, which is F2.
const LOWEST_ROOT: i32 = 41;
/// A note is held for this share of its length, so that two of one pitch are heard as two.
const HELD: f32 = 0.92;
/// Notes that are not on the first beat of a bar are this much softer.
const OFF_BEAT: f32 = 0.84;
/// The notes of a figure spread this far to each side of its part, the lowest on the left.
const SPREAD: f32 = 0.12;

impl Score {
    /// The seconds before it repeats.
    pub fn seconds(&self) -> f32 {
        let bars = self.sections.iter().map(|it| it.chords.split_whitespace().count());
        bars.sum::<usize>() as f32 * self.quavers_in_bar * self.quaver()
    }

    fn quaver(&self) -> f32 {
        60.0 / self.quavers_a_minute
    }

    /// In the order in which they begin.
    pub fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        let mut start = 0.0;
        for section in self.sections {
            let chords: Vec<Chord> = section.chords.split_whitespace().map(Chord::named).collect();
            let bars = section.melody.split('|').count();
            assert!(bars == chords.len(), "each bar needs a chord: {}", section.chords);
            for part in self.parts {
                let mut writer = Writer { score: self, part, start, notes: &mut notes };
                writer.write(section, &chords);
            }
            start += bars as f32 * self.quavers_in_bar;
        }
        notes.sort_by(|a, b| a.at.total_cmp(&b.at));
        notes
    }
}

/// Writes out one part of one section.
struct Writer<'a> {
    score: &'a Score,
    part: &'a Part,
    /// Quavers from the start of the piece.
    start: f32,
    notes: &'a mut Vec<Note>,
}

impl Writer<'_> {
    fn write(&mut self, section: &Section, chords: &[Chord]) {
        match self.part.line {
            Line::Lead => self.follow(section, chords, section.lead, |pitch, _| pitch),
            Line::Double(instrument, octaves) => {
                self.follow(section, chords, instrument, |pitch, _| pitch + 12 * octaves);
            }
            Line::Harmony(instrument) => {
                self.follow(section, chords, instrument, |pitch, chord| chord.tone_under(pitch));
            }
            Line::Figure(instrument, lowest, figure) => {
                self.repeat(figure, chords, instrument, |_| notation::pitch(lowest));
            }
            Line::Bass(figure) => {
                self.repeat(figure, chords, Instrument::Bass, |it| it.root_above(LOWEST_ROOT));
            }
        }
    }

    fn follow(
        &mut self,
        section: &Section,
        chords: &[Chord],
        instrument: Instrument,
        pitch_for: impl Fn(i32, Chord) -> i32,
    ) {
        let bar = self.score.quavers_in_bar;
        for word in notation::words(section.melody, bar) {
            let chord = chords[(word.start / bar) as usize];
            self.add(&word, instrument, pitch_for(notation::pitch(word.sound), chord), 0.0);
        }
    }

    fn repeat(
        &mut self,
        figure: &str,
        chords: &[Chord],
        instrument: Instrument,
        lowest_of: impl Fn(Chord) -> i32,
    ) {
        let bar = self.score.quavers_in_bar;
        let words = notation::words(figure, bar);
        for &chord in chords {
            let lowest = lowest_of(chord);
            for word in &words {
                for place in word.sound.bytes().map(|digit| usize::from(digit - b'0')) {
                    if instrument.is_pitched() {
                        let aside = SPREAD * (place as f32 - 1.0);
                        self.add(word, instrument, chord.tone_above(lowest, place), aside);
                    } else {
                        self.add(word, instrument, lowest, 0.0);
                    }
                }
            }
            self.start += bar;
        }
    }

    fn add(&mut self, word: &Word<'_>, instrument: Instrument, pitch: i32, aside: f32) {
        let Self { score, part, .. } = *self;
        let is_on_the_beat = word.start % score.quavers_in_bar == 0.0;
        // A struck note dies away, so as a lead it needs more to stand level with a blown one.
        let is_struck_lead = matches!(part.line, Line::Lead) && instrument.sound().sustain == 0.0;
        let accent = if is_on_the_beat { 1.0 } else { OFF_BEAT };
        self.notes.push(Note {
            at: (self.start + word.start) * score.quaver(),
            seconds: word.length * score.quaver() * HELD,
            pitch,
            instrument,
            layer: part.layer,
            gain: score.gain * part.gain * accent * if is_struck_lead { 1.5 } else { 1.0 },
            pan: (part.pan + aside).clamp(-1.0, 1.0),
        });
    }
}
