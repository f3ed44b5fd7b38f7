//! Bytes as letters and digits, which no chat, mail or address bar treats as markup.
//!
//! Each eight bytes are one number in base 62, so reading takes time in step with the length.

const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// The bytes in a group, and the letters that it takes.
pub const GROUP_BYTES: usize = 8;
pub const GROUP_LETTERS: usize = 11;

/// The last group is filled with zeros.
pub fn write(bytes: &[u8], text: &mut String) {
    for chunk in bytes.chunks(GROUP_BYTES) {
        let mut group = [0; GROUP_BYTES];
        group[..chunk.len()].copy_from_slice(chunk);
        let mut number = u64::from_le_bytes(group);
        for _ in 0..GROUP_LETTERS {
            text.push(char::from(DIGITS[(number % 62) as usize]));
            number /= 62;
        }
    }
}

/// There is none if the letters make too large a number.
pub fn read_group(letters: &[u8]) -> Option<[u8; GROUP_BYTES]> {
    let mut number = 0u64;
    for letter in letters.iter().rev() {
        let digit = DIGITS.iter().position(|digit| digit == letter)?;
        number = number.checked_mul(62)?.checked_add(digit as u64)?;
    }
    Some(number.to_le_bytes())
}
