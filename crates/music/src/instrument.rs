//! What each instrument sounds like.

/// A tone that fades from one spectrum to another, under an envelope.
#[derive(Clone, Copy, Debug)]
pub struct Sound {
    /// The loudness of each harmonic as the note begins, and once it has mellowed.
    pub bright: &'static [f32],
    pub mellow: &'static [f32],
    /// The seconds that it takes to mellow, to swell, to decay and to die after its end.
    pub mellowing: f32,
    pub attack: f32,
    pub decay: f32,
    pub release: f32,
    /// The share of the loudness that is left after the decay.
    pub sustain: f32,
    /// How far a held note wavers, as a share of its pitch.
    pub vibrato: f32,
    /// How far above its pitch the note begins, as a share of it. A drum's skin does that.
    pub bend: f32,
    /// The loudness of the noise that is mixed in, and how far down its spectrum reaches, from 0 to 1.
    pub noise: f32,
    pub noise_body: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    Flute,
    Accordion,
    Strings,
    Harp,
    Marimba,
    Bells,
    Bass,
    Drum,
    Tambourine,
    Shaker,
}

const STRUCK: Sound = Sound {
    bright: &[],
    mellow: &[],
    mellowing: 0.2,
    attack: 0.005,
    decay: 0.5,
    release: 0.25,
    sustain: 0.0,
    vibrato: 0.0,
    bend: 0.0,
    noise: 0.0,
    noise_body: 0.0,
};

impl Instrument {
    /// In the order of their numbers.
    pub const ALL: [Self; 10] = [
        Self::Flute,
        Self::Accordion,
        Self::Strings,
        Self::Harp,
        Self::Marimba,
        Self::Bells,
        Self::Bass,
        Self::Drum,
        Self::Tambourine,
        Self::Shaker,
    ];

    pub const fn sound(self) -> Sound {
        match self {
            Self::Flute => Sound {
                bright: &[1.0, 0.4, 0.22, 0.08, 0.03],
                mellow: &[1.0, 0.22, 0.1, 0.03],
                attack: 0.045,
                release: 0.09,
                sustain: 0.72,
                vibrato: 0.004,
                noise: 0.012,
                noise_body: 0.7,
                ..STRUCK
            },
            Self::Accordion => Sound {
                bright: &[0.8, 0.4, 0.45, 0.2, 0.22, 0.09, 0.09, 0.03],
                mellow: &[0.85, 0.33, 0.36, 0.14, 0.14, 0.05, 0.04],
                attack: 0.035,
                release: 0.07,
                sustain: 0.75,
                vibrato: 0.002,
                ..STRUCK
            },
            Self::Strings => Sound {
                bright: &[0.9, 0.3, 0.12, 0.05],
                mellow: &[0.85, 0.42, 0.24, 0.13, 0.07, 0.04],
                mellowing: 0.8,
                attack: 0.35,
                release: 0.3,
                sustain: 0.9,
                vibrato: 0.0025,
                ..STRUCK
            },
            Self::Harp => Sound {
                bright: &[0.9, 0.55, 0.35, 0.2, 0.14, 0.08, 0.04],
                mellow: &[1.0, 0.18, 0.04],
                mellowing: 0.14,
                decay: 0.45,
                release: 0.35,
                ..STRUCK
            },
            Self::Marimba => Sound {
                bright: &[1.0, 0.0, 0.0, 0.55, 0.0, 0.0, 0.0, 0.0, 0.0, 0.07],
                mellow: &[1.0, 0.04, 0.0, 0.04],
                mellowing: 0.05,
                decay: 0.3,
                ..STRUCK
            },
            Self::Bells => Sound {
                bright: &[0.9, 0.15, 0.3, 0.0, 0.12],
                mellow: &[1.0, 0.05, 0.06],
                decay: 0.55,
                release: 0.5,
                ..STRUCK
            },
            Self::Bass => Sound {
                bright: &[0.85, 0.65, 0.4, 0.22, 0.1],
                mellow: &[0.95, 0.4, 0.12],
                attack: 0.01,
                decay: 0.6,
                release: 0.06,
                sustain: 0.25,
                ..STRUCK
            },
            Self::Drum => Sound {
                bright: &[1.0, 0.35, 0.15],
                mellow: &[1.0, 0.1],
                mellowing: 0.03,
                decay: 0.09,
                bend: 0.9,
                ..STRUCK
            },
            Self::Tambourine => Sound {
                bright: &[0.0, 0.3, 0.2],
                mellowing: 0.03,
                decay: 0.06,
                noise: 0.9,
                noise_body: 0.55,
                ..STRUCK
            },
            Self::Shaker => Sound { attack: 0.014, decay: 0.03, noise: 0.8, ..STRUCK },
        }
    }

    /// A drum keeps its own pitch, whatever the chord.
    pub fn is_pitched(self) -> bool {
        !matches!(self, Self::Drum | Self::Tambourine | Self::Shaker)
    }
}
