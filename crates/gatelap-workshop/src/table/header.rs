//! Finds a table's header, and checks its units.

use std::path::Path;

use csv::ByteRecord;

use super::column::{self, Column, Heading};
use super::geographic;
use super::text::{self, Text};
use crate::files::InputError;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

pub struct Header<const N: usize> {
    pub columns: [Column; N],
    /// Where each of `columns` is in a row.
    pub places: [usize; N],
    /// How many cells it has.
    pub width: usize,
    pub delimiter: u8,
    /// Counted from 1.
    pub line: usize,
    /// The offset in the text of the line after it.
    pub end: usize,
}

/// The line that came nearest to being the header.
struct NearMiss {
    line: usize,
    missing: Vec<&'static str>,
}

impl<const N: usize> Header<N> {
    /// Finds the first line that names every column.
    pub fn find(path: &Path, text: &Text, columns: [Column; N]) -> Result<Self, InputError> {
        let mut near_miss = NearMiss { line: 0, missing: columns.map(Column::name).to_vec() };
        let mut end = 0;
        let mut line_above: &[u8] = &[];
        for (index, bytes) in text.first_lines().enumerate() {
            let line = index + 1;
            end += bytes.len();
            for delimiter in DELIMITERS.into_iter().filter(|delimiter| bytes.contains(delimiter)) {
                let headings = headings(&cells(bytes, delimiter));
                let missing = missing_columns(&columns, &headings);
                if !missing.is_empty() {
                    if missing.len() < near_miss.missing.len() {
                        near_miss = NearMiss { line, missing };
                    }
                    continue;
                }
                let places = places(&columns, &headings)
                    .map_err(|cause| InputError::new(path, cause).on(line))?;
                let header = Self { columns, places, width: headings.len(), delimiter, line, end };
                header
                    .check_units_above(&cells(line_above, delimiter))
                    .map_err(|cause| InputError::new(path, cause).on(line - 1))?;
                return Ok(header);
            }
            line_above = bytes;
        }
        Err(no_header(path, text, &columns, &near_miss))
    }

    pub fn is_repeated_by(&self, row: &ByteRecord) -> bool {
        places(&self.columns, &headings(row)) == Ok(self.places)
    }

    /// Returns whether `row` is a row of units, and refuses one whose units are wrong.
    pub fn check_units_row(&self, row: &ByteRecord) -> Result<bool, String> {
        let units = self.units(row);
        let has_number = units.iter().any(|unit| unit.contains(|c: char| c.is_ascii_digit()));
        let has_unit = units.iter().any(|unit| column::is_unit(unit) || unit == column::NO_UNIT);
        if has_number || !has_unit {
            return Ok(false);
        }
        for (column, unit) in self.columns.iter().zip(&units) {
            column.check_unit(unit)?;
        }
        Ok(true)
    }

    /// The line above may be any title, so it counts only if each column has a known unit in it.
    fn check_units_above(&self, row: &ByteRecord) -> Result<(), String> {
        if self.units(row).iter().all(|unit| column::is_unit(unit)) {
            self.check_units_row(row)?;
        }
        Ok(())
    }

    fn units(&self, row: &ByteRecord) -> [String; N] {
        self.places.map(|place| column::parse_unit(row.get(place).unwrap_or_default()))
    }
}

fn cells(line: &[u8], delimiter: u8) -> ByteRecord {
    match text::csv_reader(line, delimiter).into_byte_records().next() {
        Some(Ok(cells)) => cells,
        _ => ByteRecord::new(),
    }
}

fn headings(cells: &ByteRecord) -> Vec<Heading> {
    cells.iter().map(Heading::parse).collect()
}

fn missing_columns(columns: &[Column], headings: &[Heading]) -> Vec<&'static str> {
    let missing = columns.iter().filter(|column| column.find(headings).is_empty());
    missing.map(|column| column.name()).collect()
}

fn places<const N: usize>(
    columns: &[Column; N],
    headings: &[Heading],
) -> Result<[usize; N], String> {
    let mut places = [0; N];
    for (index, column) in columns.iter().enumerate() {
        let name = column.name();
        match column.find(headings)[..] {
            [] => return Err(format!("the header lacks {name}")),
            [place] => places[index] = place,
            [one, other, ..] => {
                return Err(format!("columns {} and {} could both be {name}", one + 1, other + 1));
            }
        }
        column.check_unit(&headings[places[index]].unit)?;
    }
    Ok(places)
}

fn no_header(path: &Path, text: &Text, columns: &[Column], near_miss: &NearMiss) -> InputError {
    let names: Vec<&str> = columns.iter().map(|column| column.name()).collect();
    let names = names.join(", ");
    // A table that has x gives its positions in metres, whatever else it holds.
    if near_miss.missing.contains(&"x")
        && let Some(objection) = geographic::objection(&text.head)
    {
        let cause = format!("{objection}; convert it to a table of {names}, with y up");
        return InputError::new(path, cause);
    }
    if near_miss.missing.len() == columns.len() {
        return InputError::new(path, format!("no header line names the columns {names}"));
    }
    let missing = near_miss.missing.join(", ");
    InputError::new(path, format!("the header lacks {missing}; it needs {names}"))
        .on(near_miss.line)
}
