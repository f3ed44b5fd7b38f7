//! A table's file as UTF-8 text, read a little at a time.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use csv::{ReaderBuilder, Terminator};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The header has to be within this many bytes of the start.
const HEAD_BYTES: u64 = 64 << 10;
const MAX_ROW_BYTES: usize = 1 << 20;

pub struct Text {
    /// The start of the text, in which the header is looked for.
    pub head: Vec<u8>,
    rest: Box<dyn Read>,
    /// Lines end in a carriage return alone.
    only_returns: bool,
}

impl Text {
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let mut first_bytes = Vec::new();
        file.by_ref().take(2).read_to_end(&mut first_bytes)?;
        let unmarked_utf16 = match first_bytes[..] {
            [1..=0x7F, 0] => Some(encoding_rs::UTF_16LE),
            [0, 1..=0x7F] => Some(encoding_rs::UTF_16BE),
            _ => None,
        };
        let mut text = DecodeReaderBytesBuilder::new()
            .encoding(unmarked_utf16)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(first_bytes).chain(file));

        let mut head = Vec::new();
        text.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let only_returns = head.contains(&b'\r') && !head.windows(2).any(|pair| pair == b"\r\n");
        Ok(Self { head, rest: Box::new(text), only_returns })
    }

    /// The lines of the head, with their ends.
    pub fn first_lines(&self) -> impl Iterator<Item = &[u8]> {
        self.head.split_inclusive(|&byte| byte == b'\n' || (self.only_returns && byte == b'\r'))
    }

    /// All of the text from `offset` in the head on.
    pub fn into_body(mut self, offset: usize) -> Body {
        self.head.drain(..offset);
        let text = Cursor::new(self.head).chain(self.rest).chain(&b"\n"[..]);
        Body { text: Box::new(text), only_returns: self.only_returns, row_bytes: 0 }
    }
}

/// Feeds the parser text whose lines end in a line feed, and stops it from swallowing a whole file
/// after a stray quotation mark.
pub struct Body {
    text: Box<dyn Read>,
    only_returns: bool,
    row_bytes: usize,
}

impl Body {
    pub fn start_row(&mut self) {
        self.row_bytes = 0;
    }
}

impl Read for Body {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.row_bytes > MAX_ROW_BYTES {
            let cause = "a row is longer than 1 MiB; is a quotation mark left open?";
            return Err(io::Error::other(cause));
        }
        let count = self.text.read(buffer)?;
        self.row_bytes += count;
        if self.only_returns {
            for byte in &mut buffer[..count] {
                if *byte == b'\r' {
                    *byte = b'\n';
                }
            }
        }
        Ok(count)
    }
}

pub fn csv_reader<R: Read>(text: R, delimiter: u8) -> csv::Reader<R> {
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .terminator(Terminator::Any(b'\n'))
        .from_reader(text)
}
