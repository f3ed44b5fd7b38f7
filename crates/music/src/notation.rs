//! Reads the text that scores are written in.
//!
//! A line is words such as `E5:3`, each a sound and its length in quavers. A `-` is a rest, and a
//! `|` ends a bar. The scores are constants, so a mistake in one is a panic that the tests meet.

/// One word of a line.
pub struct Word<'a> {
    /// Quavers from the start of the line.
    pub start: f32,
    pub length: f32,
    pub sound: &'a str,
}

/// The words that are not rests. Every bar has to last `bar` quavers.
pub fn words(line: &str, bar: f32) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    for (number, text) in line.split('|').enumerate() {
        let mut offset = 0.0;
        for word in text.split_whitespace() {
            let (sound, length) = word.split_once(':').unwrap_or((word, "1"));
            let length = quavers(length);
            if sound != "-" {
                words.push(Word { start: number as f32 * bar + offset, length, sound });
            }
            offset += length;
        }
        assert!(offset == bar, "a bar has the wrong length: {text}");
    }
    words
}

/// A whole number, or `h` for a half.
fn quavers(text: &str) -> f32 {
    if text == "h" { 0.5 } else { f32::from(text.parse::<u8>().expect("a length")) }
}

/// The semitones above C of a name such as `G#`, and what follows the name.
fn pitch_class(name: &str) -> (i32, &str) {
    let natural = "C D EF G A B".find(&name[..1]).expect("a note") as i32;
    match name[1..].strip_prefix('#') {
        Some(rest) => (natural + 1, rest),
        None => (natural, &name[1..]),
    }
}

/// The MIDI number of a note such as `G#4`.
pub fn pitch(name: &str) -> i32 {
    let (class, octave) = pitch_class(name);
    class + 12 * (octave.parse::<i32>().expect("an octave") + 1)
}

/// A triad, as semitones above C: its root, its third and its fifth.
#[derive(Clone, Copy, Debug)]
pub struct Chord([i32; 3]);

impl Chord {
    /// Reads `F` or `Am`.
    pub fn named(name: &str) -> Self {
        let (root, quality) = pitch_class(name);
        Self([root, root + if quality == "m" { 3 } else { 4 }, root + 7])
    }

    pub fn has(self, pitch: i32) -> bool {
        self.0.iter().any(|tone| (pitch - tone) % 12 == 0)
    }

    /// Its tones from `lowest` up, counted from 0. Chords that follow one another then move by
    /// small steps.
    pub fn tone_above(self, lowest: i32, place: usize) -> i32 {
        (lowest..).filter(|&pitch| self.has(pitch)).nth(place).expect("the tones go on")
    }

    /// Its lowest root that is not below `lowest`.
    pub fn root_above(self, lowest: i32) -> i32 {
        lowest + (self.0[0] - lowest).rem_euclid(12)
    }

    /// Its highest tone that is at least a minor third below that pitch.
    pub fn tone_under(self, pitch: i32) -> i32 {
        (0..=pitch - 3).rev().find(|&lower| self.has(lower)).expect("the tones go on")
    }
}
