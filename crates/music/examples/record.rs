//! Writes each piece as a WAV file in a folder, with a new layer after each quarter of it.

use std::path::PathBuf;

use music::{Band, Mood, Piece, RATE};

const MOODS: [Mood; 4] = [
    Mood { pace: 0.0, is_finale: false },
    Mood { pace: 1.0, is_finale: false },
    Mood { pace: 1.3, is_finale: false },
    Mood { pace: 1.3, is_finale: true },
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder")?);
    let format = hound::WavSpec {
        channels: 2,
        sample_rate: RATE,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    for piece in Piece::ALL {
        let mut file =
            hound::WavWriter::create(folder.join(format!("{}.wav", piece.name())), format)?;
        let mut band = Band::default();
        band.play(Some(piece));
        for mood in MOODS {
            band.mood = mood;
            for _ in 0..(piece.seconds() * RATE as f32) as usize / MOODS.len() {
                for sample in band.next_frame() {
                    file.write_sample(sample)?;
                }
            }
        }
        file.finalize()?;
    }
    Ok(())
}
