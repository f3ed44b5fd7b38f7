//! Plays a piece, block by block.

use crate::hall::Hall;
use crate::pieces::Piece;
use crate::score::{Layer, Note};
use crate::voice::{BLOCK, BLOCK_SECONDS, Voice, Waves};
use crate::{Frame, RATE};

/// The seconds that a layer takes to come in, and to go.
const FADE_IN: f32 = 0.8;
const FADE_OUT: f32 = 2.0;
/// The seconds between one piece and the next.
const BREATH: f64 = 0.35;
/// How much the whole band holds back for each layer that is in, so that it stays about as loud.
const HOLDING_BACK: f32 = 0.07;

/// What is happening in the game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mood {
    /// The player's speed, where 1 is the vehicle's usual pace.
    pub pace: f32,
    /// Whether the finish is near.
    pub is_finale: bool,
}

impl Mood {
    /// How loud each layer should be, in the order of [`Layer`].
    fn layers(self) -> [f32; 4] {
        let ramp = |from: f32, to: f32| {
            if self.pace.is_nan() {
                0.0
            } else {
                ((self.pace - from) / (to - from)).clamp(0.0, 1.0)
            }
        };
        [1.0, ramp(0.3, 0.8), ramp(1.03, 1.18), f32::from(u8::from(self.is_finale))]
    }
}

/// The players of the music.
pub struct Band {
    /// The layers follow it.
    pub mood: Mood,
    piece: Option<Piece>,
    notes: Vec<Note>,
    /// The seconds before the piece repeats, and how many of them have gone.
    length: f64,
    time: f64,
    next_note: usize,
    layers: [f32; 4],
    voices: Vec<Voice>,
    waves: Waves,
    hall: Hall,
    block: [Frame; BLOCK],
    /// How much of the block has been handed out.
    used: usize,
}

impl Default for Band {
    fn default() -> Self {
        Self {
            mood: Mood::default(),
            piece: None,
            notes: Vec::new(),
            length: 0.0,
            time: 0.0,
            next_note: 0,
            layers: Mood::default().layers(),
            voices: Vec::new(),
            waves: Waves::new(),
            hall: Hall::new(),
            block: [[0.0; 2]; BLOCK],
            used: BLOCK,
        }
    }
}

impl Band {
    /// Lets the present piece die away, and begins that one. A piece that is being played goes on.
    pub fn play(&mut self, piece: Option<Piece>) {
        if piece == self.piece {
            return;
        }
        self.piece = piece;
        self.notes = piece.map(|piece| piece.score().notes()).unwrap_or_default();
        self.length = piece.map_or(0.0, |piece| piece.seconds().into());
        self.time = -BREATH;
        self.next_note = 0;
        self.voices.iter_mut().for_each(Voice::let_go);
    }

    /// The next frame of sound.
    #[inline]
    pub fn next_frame(&mut self) -> Frame {
        if self.used == BLOCK {
            self.make_block();
        }
        self.used += 1;
        self.block[self.used - 1]
    }

    fn make_block(&mut self) {
        self.follow_mood();
        self.begin_notes();
        self.block = [[0.0; 2]; BLOCK];
        self.used = 0;
        let extra: f32 = self.layers[Layer::Pace as usize..].iter().sum();
        let restraint = 1.0 / (1.0 + HOLDING_BACK * extra);
        for voice in &mut self.voices {
            let gain = self.layers[voice.layer as usize] * restraint;
            voice.add_to(&mut self.block, &self.waves, gain);
        }
        self.voices.retain(|voice| !voice.is_over());
        self.hall.resound(&mut self.block);
    }

    fn follow_mood(&mut self) {
        for (level, wanted) in self.layers.iter_mut().zip(self.mood.layers()) {
            *level += (wanted - *level).clamp(-BLOCK_SECONDS / FADE_OUT, BLOCK_SECONDS / FADE_IN);
        }
    }

    fn begin_notes(&mut self) {
        if self.piece.is_none() {
            return;
        }
        self.time += BLOCK as f64 / f64::from(RATE);
        if self.time >= self.length {
            self.time -= self.length;
            self.next_note = 0;
        }
        while let Some(note) = self.notes.get(self.next_note)
            && f64::from(note.at) <= self.time
        {
            self.next_note += 1;
            if self.layers[note.layer as usize] > 0.0 {
                let seed = (self.next_note as u32).wrapping_mul(0x9E37_79B9);
                self.voices.push(Voice::new(note, seed));
            }
        }
    }
}
