//! Streams the numbers out of a table, however a spreadsheet or a logger has saved it.

mod column;
mod geographic;
mod header;
mod text;

use std::fmt::Display;
use std::path::Path;

use csv::ByteRecord;

pub use self::column::Column;
use self::header::Header;
use self::text::{Body, Text};
use crate::files::InputError;

/// The most characters of a cell that a message quotes.
const MAX_QUOTED: usize = 30;

pub struct Table<'a, const N: usize> {
    path: &'a Path,
    header: Header<N>,
    reader: csv::Reader<Body>,
    record: ByteRecord,
    has_read_numbers: bool,
    /// The decimal mark that the table has used so far.
    decimal_mark: Option<u8>,
}

impl<'a, const N: usize> Table<'a, N> {
    /// Finds the header: the first line that names every column.
    pub fn open(path: &'a Path, columns: [Column; N]) -> Result<Self, InputError> {
        let text = Text::open(path).map_err(|error| InputError::new(path, error))?;
        let header = Header::find(path, &text, columns)?;
        let reader = text::csv_reader(text.into_body(header.end), header.delimiter);
        Ok(Self {
            path,
            header,
            reader,
            record: ByteRecord::new(),
            has_read_numbers: false,
            decimal_mark: None,
        })
    }

    /// The line of the latest row.
    pub fn line(&self) -> usize {
        // The reader counts from 1, and stands at the start of the line after the row.
        self.header.line + self.reader.position().line() as usize - 1
    }

    pub fn blame(&self, cause: impl Display) -> InputError {
        InputError::new(self.path, cause).on(self.line())
    }

    /// The next row of numbers, in the order of the columns asked for.
    pub fn next_row(&mut self) -> Result<Option<[f64; N]>, InputError> {
        while self.read_record()? {
            if self.is_blank_or_comment() {
                continue;
            }
            if !self.has_read_numbers && self.is_part_of_header()? {
                continue;
            }
            self.has_read_numbers = true;
            self.check_width()?;
            return Ok(Some(self.numbers()?));
        }
        Ok(None)
    }

    /// Returns false at the end of the file.
    fn read_record(&mut self) -> Result<bool, InputError> {
        self.reader.get_mut().start_row();
        let first_line = self.line() + 1;
        let read = self.reader.read_byte_record(&mut self.record);
        read.map_err(|error| self.blame(error).on(first_line))
    }

    fn is_blank_or_comment(&self) -> bool {
        match self.record.as_slice().trim_ascii_start() {
            [] => true,
            // A spreadsheet's error, such as #N/A, is a cell that should have held a number.
            [b'#', b'A'..=b'Z', ..] => false,
            // If the first column is not needed, it may be a label such as #3.
            [b'#', ..] => self.header.places.contains(&0),
            _ => false,
        }
    }

    /// Lap loggers follow the header with a row of units, and some repeat the header.
    fn is_part_of_header(&self) -> Result<bool, InputError> {
        if self.header.is_repeated_by(&self.record) {
            return Ok(true);
        }
        self.header.check_units_row(&self.record).map_err(|cause| self.blame(cause))
    }

    fn check_width(&self) -> Result<(), InputError> {
        let width = self.header.width;
        if self.record.iter().skip(width).all(|cell| cell.trim_ascii().is_empty()) {
            return Ok(());
        }
        let cells = self.record.len();
        Err(self.blame(format!(
            "the row has {cells} cells and the header {width}; are commas also its decimal mark?"
        )))
    }

    fn numbers(&mut self) -> Result<[f64; N], InputError> {
        let mut row = [0.0; N];
        for (index, value) in row.iter_mut().enumerate() {
            let cell = self.record.get(self.header.places[index]).unwrap_or_default().trim_ascii();
            match number(cell, &mut self.decimal_mark) {
                Ok(number) => *value = number,
                Err(cause) => {
                    let name = self.header.columns[index].name();
                    let text = gatelap::text::plain(&String::from_utf8_lossy(cell), MAX_QUOTED);
                    return Err(self.blame(format!("{name} is {text:?}, {cause}")));
                }
            }
        }
        Ok(row)
    }
}

fn number(cell: &[u8], table_mark: &mut Option<u8>) -> Result<f64, &'static str> {
    let Some(value) = parse_finite(cell) else { return Err("which is not a finite number") };
    let Some(&mark) = cell.iter().find(|byte| matches!(byte, b'.' | b',')) else {
        return Ok(value);
    };
    if *table_mark.get_or_insert(mark) != mark {
        return Err("and earlier numbers use the other decimal mark, so it could be thousands");
    }
    Ok(value)
}

fn parse_finite(cell: &[u8]) -> Option<f64> {
    const MINUS_SIGN: char = '\u{2212}';
    const NO_BREAK_SPACE: char = '\u{a0}';
    let text = str::from_utf8(cell).ok()?;
    let value: f64 = match text.parse() {
        Ok(value) => value,
        Err(_) => {
            let tidied = text.replace(',', ".").replace(MINUS_SIGN, "-");
            tidied.trim_matches(['"', NO_BREAK_SPACE]).parse().ok()?
        }
    };
    value.is_finite().then_some(value)
}
