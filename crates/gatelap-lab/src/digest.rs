//! The hash that identifies a world, and that follows a run from tick to tick.

/// 2^64 divided by the golden ratio, which spreads nearby values far apart.
const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

/// A running hash of exact bits. It notices accidents and edits, but it is not a signature.
#[derive(Clone, Copy, Debug, Default)]
pub struct Digest(u64);

impl Digest {
    /// Takes in one word.
    pub fn add(&mut self, word: u64) {
        let mixed = (self.0 ^ word).wrapping_add(1).wrapping_mul(MULTIPLIER);
        self.0 = mixed ^ mixed >> 32;
    }

    /// Takes in the bits of each number.
    pub fn add_all(&mut self, values: impl IntoIterator<Item = f64>) {
        for value in values {
            self.add(value.to_bits());
        }
    }

    /// Takes in some bytes, and how many there are.
    pub fn add_bytes(&mut self, bytes: &[u8]) {
        self.add(bytes.len() as u64);
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.add(u64::from_le_bytes(word));
        }
    }

    /// The hash of everything so far.
    pub fn value(self) -> u64 {
        self.0
    }

    /// The byte that a run stores for each tick, to show where a replay first differs.
    pub fn check_byte(self) -> u8 {
        self.0 as u8
    }
}
