//! Streams the numbers out of a table, however a spreadsheet or a logger has saved it.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use csv::{ByteRecord, ReaderBuilder, Terminator};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::InputError;

/// The header has to be within this many bytes of the start.
const PREAMBLE: u64 = 64 << 10;
const LONGEST_ROW: usize = 1 << 20;

/// A column that the table needs.
#[derive(Clone, Copy)]
pub struct Column {
    /// What its header may say, in lower case. The first is its name.
    pub names: &'static [&'static str],
    /// The units that its header may give.
    pub units: &'static [&'static str],
}

impl Column {
    pub const fn metres(names: &'static [&'static str]) -> Self {
        Self { names, units: &["m", "metres", "meters"] }
    }
}

/// Feeds the parser text whose lines end in a line feed, and stops it from swallowing a whole file
/// after a stray quotation mark.
struct Lines {
    text: Box<dyn Read>,
    only_returns: bool,
    since_last_row: usize,
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.since_last_row > LONGEST_ROW {
            return Err(io::Error::other(
                "a row is longer than 1 MiB; is a quotation mark left open?",
            ));
        }
        let count = self.text.read(buffer)?;
        self.since_last_row += count;
        if self.only_returns {
            buffer[..count]
                .iter_mut()
                .filter(|byte| **byte == b'\r')
                .for_each(|byte| *byte = b'\n');
        }
        Ok(count)
    }
}

pub struct Table<'a, const N: usize> {
    path: &'a Path,
    columns: [Column; N],
    reader: csv::Reader<Lines>,
    record: ByteRecord,
    places: [usize; N],
    width: usize,
    lines_before: usize,
    /// The decimal mark that the table has used so far.
    mark: Option<u8>,
}

fn reader<R: Read>(text: R, delimiter: u8) -> csv::Reader<R> {
    let mut builder = ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .terminator(Terminator::Any(b'\n'))
        .from_reader(text)
}

/// A header cell such as `Time (s)` as its name and its unit.
fn heading(cell: &[u8]) -> (String, String) {
    let cell = String::from_utf8_lossy(cell).to_lowercase();
    let (name, unit) = cell.split_once(['(', '[', '_']).unwrap_or((&cell, ""));
    let bare = |text: &str| {
        text.trim_matches(|c: char| c.is_whitespace() || "#\")]".contains(c)).to_owned()
    };
    // `x_m` gives a unit, and `x_speed` is another column.
    match cell.contains('_') && !["m", "s", "ms", "cm", "ft"].contains(&bare(unit).as_str()) {
        true => (bare(&cell), String::new()),
        false => (bare(name), bare(unit)),
    }
}

fn decoded(path: &Path) -> io::Result<(Vec<u8>, Box<dyn Read>)> {
    let (mut file, mut first) = (File::open(path)?, Vec::new());
    file.by_ref().take(2).read_to_end(&mut first)?;
    let unmarked = match first[..] {
        [1..=0x7F, 0] => Some(encoding_rs::UTF_16LE),
        [0, 1..=0x7F] => Some(encoding_rs::UTF_16BE),
        _ => None,
    };
    let mut builder = DecodeReaderBytesBuilder::new();
    let mut text = builder
        .encoding(unmarked)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Cursor::new(first).chain(file));
    let mut head = Vec::new();
    text.by_ref().take(PREAMBLE).read_to_end(&mut head)?;
    Ok((head, Box::new(text)))
}

impl<'a, const N: usize> Table<'a, N> {
    /// Finds the header: the first line that names every column.
    pub fn open(path: &'a Path, columns: [Column; N]) -> Result<Self, InputError> {
        let (head, rest) = decoded(path).map_err(|error| InputError::new(path, error))?;
        let only_returns = head.contains(&b'\r') && !head.windows(2).any(|pair| pair == b"\r\n");
        let (mut offset, mut nearest) = (0, (0, 0, Vec::new()));
        for (index, line) in head
            .split_inclusive(|&byte| byte == b'\n' || (only_returns && byte == b'\r'))
            .enumerate()
        {
            offset += line.len();
            let blame = |cause: String| InputError::new(path, cause).on(index + 1);
            for delimiter in [b',', b';', b'\t', b'|'].into_iter().filter(|it| line.contains(it)) {
                let cells = reader(line, delimiter)
                    .into_byte_records()
                    .next()
                    .and_then(Result::ok)
                    .unwrap_or_default();
                let headings: Vec<_> = cells.iter().map(heading).collect();
                let matches = columns.map(|column| {
                    (0..headings.len())
                        .filter(|&place| column.names.contains(&headings[place].0.as_str()))
                        .collect::<Vec<_>>()
                });
                let missing: Vec<_> = (0..N)
                    .filter(|&it| matches[it].is_empty())
                    .map(|it| columns[it].names[0])
                    .collect();
                if !missing.is_empty() {
                    nearest = if N - missing.len() > nearest.0 {
                        (N - missing.len(), index + 1, missing)
                    } else {
                        nearest
                    };
                    continue;
                }
                for (column, places) in columns.iter().zip(&matches) {
                    let (name, unit) = (column.names[0], &headings[places[0]].1);
                    if places.len() > 1 {
                        return Err(blame(format!(
                            "columns {} and {} could both be {name}",
                            places[0] + 1,
                            places[1] + 1
                        )));
                    } else if !unit.is_empty() && !column.units.contains(&unit.as_str()) {
                        return Err(blame(format!(
                            "{name} is in {unit}, and has to be in {}",
                            column.units[0]
                        )));
                    }
                }
                let text =
                    Box::new(Cursor::new(head[offset..].to_vec()).chain(rest).chain(&b"\n"[..]));
                let reader = reader(Lines { text, only_returns, since_last_row: 0 }, delimiter);
                let (places, record) = (matches.map(|places| places[0]), ByteRecord::new());
                return Ok(Self {
                    path,
                    columns,
                    reader,
                    record,
                    places,
                    width: cells.len(),
                    lines_before: index,
                    mark: None,
                });
            }
        }
        let names = columns.map(|column| column.names[0]).join(", ");
        Err(match nearest {
            (0, ..) => InputError::new(path, format!("no header line names the columns {names}")),
            (_, line, missing) => InputError::new(
                path,
                format!("the header lacks {}; it needs {names}", missing.join(", ")),
            )
            .on(line),
        })
    }

    /// The line of the latest row.
    pub fn line(&self) -> usize {
        self.lines_before + self.reader.position().line() as usize
    }

    pub fn blame(&self, cause: impl std::fmt::Display) -> InputError {
        InputError::new(self.path, cause).on(self.line())
    }

    /// The next row that is not blank or a `#` comment, in the order of the columns asked for.
    pub fn next_row(&mut self) -> Result<Option<[f64; N]>, InputError> {
        loop {
            self.reader.get_mut().since_last_row = 0;
            let first_line = self.line() + 1;
            let read = self.reader.read_byte_record(&mut self.record);
            if !read.map_err(|error| self.blame(error).on(first_line))? {
                return Ok(None);
            }
            let text = self.record.as_slice().trim_ascii_start();
            let is_comment = self.places.contains(&0)
                && text.starts_with(b"#")
                && !text[1..].first().is_some_and(u8::is_ascii_uppercase);
            if !text.is_empty() && !is_comment {
                break;
            }
        }
        if self.record.len() > self.width
            && self.record.iter().skip(self.width).any(|cell| !cell.trim_ascii().is_empty())
        {
            let (cells, width) = (self.record.len(), self.width);
            return Err(self.blame(format!("the row has {cells} cells and the header {width}; are commas also its decimal mark?")));
        }
        let mut row = [0.0; N];
        for (index, value) in row.iter_mut().enumerate() {
            let cell = self.record.get(self.places[index]).unwrap_or_default().trim_ascii();
            *value = number(cell, &mut self.mark).map_err(|cause| {
                let text = gatelap::text::plain(&String::from_utf8_lossy(cell), 30);
                self.blame(format!("{} is {text:?}, {cause}", self.columns[index].names[0]))
            })?;
        }
        Ok(Some(row))
    }
}

fn number(cell: &[u8], table_mark: &mut Option<u8>) -> Result<f64, &'static str> {
    const NO_NUMBER: &str = "which is not a finite number";
    let text = str::from_utf8(cell).map_err(|_| NO_NUMBER)?;
    let value = text.parse::<f64>().or_else(|_| {
        text.replace(',', ".").replace('\u{2212}', "-").trim_matches(['"', '\u{a0}']).parse()
    });
    let value = value.ok().filter(|value| value.is_finite()).ok_or(NO_NUMBER)?;
    match cell.iter().find(|byte| matches!(byte, b'.' | b',')) {
        Some(&mark) if *table_mark.get_or_insert(mark) != mark => {
            Err("and earlier numbers use the other decimal mark, so it could be thousands")
        }
        _ => Ok(value),
    }
}
