//! The scores. All keep to the notes of C major, as the chimes of the gates do.

mod island;
mod sky;
mod trail;
mod water;

use crate::score::Score;

/// One piece of music.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// The island's theme: a slow waltz.
    Island,
    /// For running: a quick dance.
    Trail,
    /// For flying: long notes over a rippling harp.
    Sky,
    /// For rowing: a shanty.
    Water,
}

impl Piece {
    /// Every piece.
    pub const ALL: [Self; 4] = [Self::Island, Self::Trail, Self::Sky, Self::Water];

    /// `island`, `trail`, `sky` or `water`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Island => "island",
            Self::Trail => "trail",
            Self::Sky => "sky",
            Self::Water => "water",
        }
    }

    /// The piece with that [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.name() == name)
    }

    /// The seconds before it repeats.
    pub fn seconds(self) -> f32 {
        self.score().seconds()
    }

    pub(crate) fn score(self) -> &'static Score {
        match self {
            Self::Island => &island::SCORE,
            Self::Trail => &trail::SCORE,
            Self::Sky => &sky::SCORE,
            Self::Water => &water::SCORE,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Piece;
    use crate::notation::{self, Chord};

    #[test]
    fn every_note_is_in_the_scale() {
        for piece in Piece::ALL {
            for note in piece.score().notes() {
                assert!([0, 2, 4, 5, 7, 9, 11].contains(&(note.pitch % 12)), "{piece:?}: {note:?}");
            }
        }
    }

    #[test]
    fn each_bar_begins_on_its_chord_and_no_section_repeats_another() {
        for score in Piece::ALL.map(Piece::score) {
            for (number, section) in score.sections.iter().enumerate() {
                let chords: Vec<&str> = section.chords.split_whitespace().collect();
                for word in notation::words(section.melody, score.quavers_in_bar) {
                    let bar = word.start / score.quavers_in_bar;
                    let fits = Chord::named(chords[bar as usize]).has(notation::pitch(word.sound));
                    assert!(fits || bar.fract() != 0.0, "bar {bar} of {}", section.melody);
                }
                assert!(score.sections[..number].iter().all(|it| it.melody != section.melody));
            }
        }
    }
}
