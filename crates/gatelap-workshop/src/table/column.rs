//! The columns that a table needs, and the names and units that its header gives them.

/// Stands in a row of units for a column that has none.
pub const NO_UNIT: &str = "-";
const METRES: &[&str] = &["m", "metres", "meters", "metre", "meter"];
const SECONDS: &[&str] = &["s", "sec", "seconds", "secs", "second"];
/// Units that loggers write, and that are refused by name.
#[rustfmt::skip]
const OTHER_UNITS: &[&str] = &[
    "ms", "msec", "millis", "milliseconds", "us", "\u{b5}s", "\u{3bc}s", "microseconds", "ns",
    "min", "minutes", "h", "hours", "ticks", "frames",
    "mm", "cm", "km", "in", "inches", "ft", "feet", "yd", "yards", "mi", "miles", "px",
    "deg", "degrees", "\u{b0}", "rad",
];
/// After an underscore these are always units. Others may not be: `x_min` can be a minimum.
const SURE_SUFFIXES: &[&str] = &["m", "s", "ms", "cm", "ft"];

/// A column that the table needs.
#[derive(Clone, Copy)]
pub struct Column {
    /// What its header may say, in lower case. The first is its name.
    names: &'static [&'static str],
    /// The ways to write its unit.
    units: &'static [&'static str],
}

impl Column {
    pub const fn metres(names: &'static [&'static str]) -> Self {
        Self { names, units: METRES }
    }

    pub const fn seconds(names: &'static [&'static str]) -> Self {
        Self { names, units: SECONDS }
    }

    pub fn name(self) -> &'static str {
        self.names[0]
    }

    /// The places of the headings that could be this column.
    pub fn find(self, headings: &[Heading]) -> Vec<usize> {
        let mut places = Vec::new();
        for (place, heading) in headings.iter().enumerate() {
            if self.names.contains(&heading.name.as_str()) {
                places.push(place);
            }
        }
        if places.iter().any(|&place| headings[place].is_sure) {
            places.retain(|&place| headings[place].is_sure);
        }
        places
    }

    pub fn check_unit(self, unit: &str) -> Result<(), String> {
        if unit.is_empty() || unit == NO_UNIT || self.units.contains(&unit) {
            return Ok(());
        }
        let unit = gatelap::text::plain(unit, 30);
        Err(format!("{} is in {unit}, and has to be in {}", self.name(), self.units[0]))
    }
}

/// A header cell such as `Time (s)` or `x_m`, in lower case.
pub struct Heading {
    name: String,
    /// Empty if none is given.
    pub unit: String,
    /// False if the unit could be a part of the name.
    is_sure: bool,
}

impl Heading {
    pub fn parse(cell: &[u8]) -> Self {
        let cell = String::from_utf8_lossy(cell).to_lowercase();
        let (name, unit) = cell.split_once(['(', '[', '_']).unwrap_or((&cell, ""));
        let unit = bare(unit);
        let has_underscore = cell.contains('_');
        // `x_m` gives a unit, and `x_speed` is another column.
        if has_underscore && !is_unit(&unit) {
            return Self { name: bare(&cell), unit: String::new(), is_sure: true };
        }
        let is_sure = !has_underscore || SURE_SUFFIXES.contains(&unit.as_str());
        Self { name: bare(name), unit, is_sure }
    }
}

/// A cell of a row of units, such as `[m]`, as the unit alone.
pub fn parse_unit(cell: &[u8]) -> String {
    let cell = String::from_utf8_lossy(cell).to_lowercase();
    let unit = cell.trim_matches(|c: char| c.is_whitespace() || "\"()[]".contains(c));
    unit.to_owned()
}

pub fn is_unit(text: &str) -> bool {
    METRES.contains(&text) || SECONDS.contains(&text) || OTHER_UNITS.contains(&text)
}

fn bare(text: &str) -> String {
    text.trim_matches(|c: char| c.is_whitespace() || "#\")]".contains(c)).to_owned()
}
