//! The music, for a script to pass to an `AudioStreamGenerator`.

use godot::prelude::*;
use music::{Band, Mood, Piece};

/// Plays the island's music as it is asked for.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
struct MusicBand {
    band: Band,
}

#[godot_api]
impl MusicBand {
    /// Frames a second.
    #[constant]
    const RATE: u32 = music::RATE;

    /// Changes to `island`, `trail`, `sky` or `water`. Any other name is silence.
    #[func]
    fn play(&mut self, piece: StringName) {
        self.band.play(Piece::named(&piece.to_string()));
    }

    /// `pace` is 1 at the vehicle's usual speed. `is_finale` is for the last gates.
    #[func]
    fn set_mood(&mut self, pace: f32, is_finale: bool) {
        self.band.mood = Mood { pace, is_finale };
    }

    /// That many more frames, up to a second's worth.
    #[func]
    fn take(&mut self, frames: u32) -> PackedVector2Array {
        let frames = (0..frames.min(music::RATE)).map(|_| self.band.next_frame());
        frames.map(Vector2::from_array).collect::<Vec<_>>().into()
    }
}
