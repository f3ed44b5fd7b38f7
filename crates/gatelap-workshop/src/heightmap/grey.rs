//! Tells a heightmap that was saved with colour channels from a picture in colour.

use super::grid;

/// Channels within this share of white of each other are grey: 3 levels of 255, and rounding.
const TOLERANCE: f32 = 3.5 / 255.0;
/// One pixel in this many may have any colour.
const PIXELS_PER_STRAY: usize = 1000;

/// Turns pixels into heights, and counts those that are in colour.
pub struct GreyPixels {
    tolerance: f32,
    count: usize,
    coloured: usize,
    first_coloured: Option<usize>,
}

impl GreyPixels {
    pub fn new(white: f32) -> Self {
        Self { tolerance: white * TOLERANCE, count: 0, coloured: 0, first_coloured: None }
    }

    /// The height of the next pixel.
    pub fn height(&mut self, red: f32, green: f32, blue: f32) -> f32 {
        let index = self.count;
        self.count += 1;
        // Godot and some terrain tools keep the height in red alone.
        if green.abs() <= self.tolerance && blue.abs() <= self.tolerance {
            return red;
        }
        let mut channels = [red, green, blue];
        channels.sort_by(f32::total_cmp);
        let [darkest, middle, brightest] = channels;
        if brightest - darkest > self.tolerance {
            self.coloured += 1;
            self.first_coloured.get_or_insert(index);
        }
        // If one channel has strayed, the middle value is that of the other two.
        middle
    }

    /// Refuses the image if too many of its pixels were in colour.
    pub fn finish(self, format: &str, columns: usize) -> Result<(), String> {
        match self.first_coloured {
            Some(first) if self.coloured > self.count / PIXELS_PER_STRAY => Err(format!(
                "the {format} is in colour; a heightmap is grey ({} of its {} samples are not, \
                 beginning with {})",
                self.coloured,
                self.count,
                grid::name_of_sample(first, columns)
            )),
            _ => Ok(()),
        }
    }
}
