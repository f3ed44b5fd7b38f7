//! A voice that slides in pitch, for birds and beasts.

/// One cry.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    /// Seconds from the start of the tape.
    pub at: f32,
    /// Seconds that it lasts.
    pub length: f32,
    /// Its pitch in hertz at its start, its middle and its end.
    pub pitch: [f32; 3],
    /// The loudness of each harmonic, from the first up.
    pub harmonics: &'static [f32],
    /// How many times a second it trembles, and how deeply, from 0 to 1.
    pub tremble: (f32, f32),
}

impl Call {
    /// On the parabola through its three pitches, that far through it.
    pub(crate) fn hertz_at(&self, share: f32) -> f32 {
        let [first, middle, last] = self.pitch;
        let bulge = middle - (first + last) / 2.0;
        first + (last - first) * share + 4.0 * bulge * share * (1.0 - share)
    }
}
