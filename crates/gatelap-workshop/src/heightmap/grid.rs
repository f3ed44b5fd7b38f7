//! The samples of a heightmap, whatever file they came from.

/// The most samples along one side.
pub const MAX_SIDE: usize = 8193;
/// A float further from zero than this is a marker for missing data, or no height at all.
pub const MAX_METRES: f32 = 1e6;

pub enum Samples {
    /// From black at 0 to white at 65,535.
    Levels(Vec<u16>),
    Floats(Vec<f32>),
}

/// Samples, row by row.
pub struct Grid {
    pub samples: Samples,
    pub columns: usize,
}

pub fn check_size(columns: usize, rows: usize) -> Result<(), String> {
    if columns.max(rows) > MAX_SIDE {
        return Err(format!(
            "it is {columns} by {rows} samples, and the most is {MAX_SIDE} by {MAX_SIDE}"
        ));
    }
    Ok(())
}

pub fn is_height(value: f32) -> bool {
    value.abs() <= MAX_METRES
}

/// The 16-bit level that is as bright as an 8-bit one.
pub fn widen(level: u8) -> u16 {
    u16::from_be_bytes([level, level])
}

pub fn name_of_sample(index: usize, columns: usize) -> String {
    format!("the sample in column {} of row {}", index % columns, index / columns)
}
