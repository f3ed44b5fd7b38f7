//! A value's bytes for comparing and hashing, in which -0.0 is the same as 0.0.
//!
//! A vehicle that calls `f64::min` or `f64::max` gets a zero whose sign depends on the processor.

use postcard::ser_flavors::Flavor;
use serde::Serialize;

/// Postcard writes each float with one call, and no integer of its looks like a negative zero.
struct WithoutNegativeZeros(Vec<u8>);

impl Flavor for WithoutNegativeZeros {
    type Output = Vec<u8>;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        if bytes == (-0.0_f64).to_le_bytes() || bytes == (-0.0_f32).to_le_bytes() {
            self.0.resize(self.0.len() + bytes.len(), 0);
        } else {
            self.0.extend_from_slice(bytes);
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<Vec<u8>> {
        Ok(self.0)
    }
}

pub(crate) fn canonical_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::serialize_with_flavor(value, WithoutNegativeZeros(Vec::new()))
        .expect("a vehicle's state and input must be plain data")
}

#[cfg(test)]
mod tests {
    use super::canonical_bytes;

    #[test]
    fn only_the_sign_of_a_zero_is_ignored() {
        let of = |double: f64, single: f32| canonical_bytes(&(double, [single], 1_u64 << 55));
        assert_eq!(of(-0.0, -0.0), of(0.0, 0.0));
        assert_ne!(of(-f64::from_bits(1), 0.0), of(f64::from_bits(1), 0.0));
        assert_ne!(of(0.0, -1.0), of(0.0, 1.0));
        let plain = (2.5_f64, [-3.0_f32], 1_u64 << 55);
        assert_eq!(of(2.5, -3.0), postcard::to_allocvec(&plain).unwrap());
    }
}
