//! Made-up ground, and the settings to read it with.

use gatelap::course_file::WorldSettings;
use gatelap_workshop::heightmap;

/// The height of white.
pub const HIGHEST: f64 = 200.0;

/// Heights as shares of the height range, row by row.
pub struct Ground {
    pub name: String,
    pub columns: usize,
    pub rows: usize,
    pub shares: Vec<f64>,
}

/// A share from x and z, which run from 0 to 1, and from noise between -1 and 1.
pub type Shape = fn(f64, f64, f64) -> f64;

pub fn hills(x: f64, z: f64, _noise: f64) -> f64 {
    0.5 + 0.2 * (5.0 * x + z).sin() + 0.15 * (4.0 * z - 2.0 * x).cos()
}

pub const SHAPES: [(&str, Shape); 5] = [
    ("hills", hills),
    ("rough hills", |x, z, noise| hills(x, z, noise) + 0.01 * noise),
    ("lowland", |x, z, noise| 0.2 + 0.1 * hills(x, z, noise)),
    ("island", |x, z, _| (0.37 - (x - 0.45).hypot(z - 0.52)).max(0.0)),
    ("peak", |x, z, _| 0.3 * (-20.0 * (x - 0.4).hypot(z - 0.6).powi(2)).exp()),
];

impl Ground {
    pub fn new(name: &str, columns: usize, rows: usize, shape: Shape) -> Self {
        let mut shares = Vec::new();
        for index in 0..columns * rows {
            let x = (index % columns) as f64 / columns as f64;
            let z = (index / columns) as f64 / rows as f64;
            let noise = ((index as f64 * 12.9898).sin() * 43_758.545).fract();
            shares.push(shape(x, z, noise));
        }
        Self { name: format!("{name}, {columns} by {rows}"), columns, rows, shares }
    }

    pub fn metres(&self) -> Vec<f32> {
        self.shares.iter().map(|share| (share * HIGHEST) as f32).collect()
    }

    /// What is wrong with the terrain that `bytes` give, if anything is.
    pub fn compare(
        &self,
        bytes: &[u8],
        settings: &WorldSettings,
        error: f32,
    ) -> Result<(), String> {
        let terrain = heightmap::read(bytes, settings)?;
        if terrain.size() != (self.columns, self.rows) {
            return Err(format!("misread as {:?}", terrain.size()));
        }
        for (read, expected) in terrain.heights().iter().zip(self.metres()) {
            if (read - expected).abs() > error {
                return Err(format!("misread {expected} as {read}"));
            }
        }
        Ok(())
    }
}

pub fn settings(columns: Option<usize>) -> WorldSettings {
    let mut settings = WorldSettings::default();
    settings.highest = Some(HIGHEST);
    settings.columns = columns.map(|columns| columns as u32);
    settings
}

#[track_caller]
pub fn assert_refused(bytes: &[u8], settings: &WorldSettings, words: &str) {
    let Err(cause) = heightmap::read(bytes, settings) else { panic!("accepted: {words}") };
    assert!(cause.contains(words), "{cause}");
}
