//! `min` and `max` that give the same bits on every machine.
//!
//! Given 0.0 and -0.0, `f64::min` and `f64::max` may return either, and processors differ.

/// The larger of two numbers. If they are equal, it is the first.
#[inline]
pub fn larger(first: f64, second: f64) -> f64 {
    if second > first { second } else { first }
}

/// The smaller of two numbers. If they are equal, it is the first.
#[inline]
pub fn smaller(first: f64, second: f64) -> f64 {
    if second < first { second } else { first }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_two_zeros_the_first_is_picked() {
        for pick in [larger, smaller] {
            assert_eq!(pick(0.0, -0.0).to_bits(), 0.0_f64.to_bits());
            assert_eq!(pick(-0.0, 0.0).to_bits(), (-0.0_f64).to_bits());
        }
        assert_eq!([larger(1.0, 2.0), larger(2.0, 1.0)], [2.0, 2.0]);
        assert_eq!([smaller(1.0, 2.0), smaller(2.0, 1.0)], [1.0, 1.0]);
    }
}
