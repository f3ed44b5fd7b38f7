//! Saves changed text in the encoding and with the line ends of the file that it came from.

use std::collections::{HashMap, VecDeque};

use crate::text;

/// How a file was saved.
pub(super) struct TextStyle<'a> {
    bytes: &'a [u8],
    lines: Vec<Line>,
}

struct Line {
    text: String,
    /// It is empty for a last line that has no line end.
    end: &'static str,
}

impl<'a> TextStyle<'a> {
    pub fn of(bytes: &'a [u8]) -> Self {
        let decoded = text::decode(bytes);
        let mut rest: &str = &decoded;
        let mut lines = Vec::new();
        while !rest.is_empty() {
            let (text, after) = rest.split_at(rest.find(['\r', '\n']).unwrap_or(rest.len()));
            let ends = ["\r\n", "\r", "\n"];
            let end = ends.into_iter().find(|end| after.starts_with(end)).unwrap_or("");
            lines.push(Line { text: text.to_owned(), end });
            rest = &after[end.len()..];
        }
        Self { bytes, lines }
    }

    /// The file's text, with `\n` at the end of every line.
    pub fn plain_text(&self) -> String {
        self.lines.iter().flat_map(|line| [line.text.as_str(), "\n"]).collect()
    }

    /// Turns a changed [plain text](Self::plain_text) back into the bytes of a file.
    pub fn apply_to(&self, plain_text: &str) -> Vec<u8> {
        let lines: Vec<&str> = plain_text.lines().collect();
        let usual_end = self.lines.first().map(|line| line.end).filter(|end| !end.is_empty());
        let usual_end = usual_end.unwrap_or("\n");
        let has_final_end = self.lines.last().is_none_or(|line| !line.end.is_empty());

        let mut text = String::new();
        for (index, (line, end)) in lines.iter().zip(self.old_ends_of(&lines)).enumerate() {
            text += line;
            if has_final_end || index + 1 < lines.len() {
                text += if end.is_empty() { usual_end } else { end };
            }
        }
        self.encode(&text)
    }

    /// A file may mix line ends, so each line keeps its own. A new line gets an empty one.
    fn old_ends_of(&self, new: &[&str]) -> Vec<&'static str> {
        let old = &self.lines;
        if old.len() == new.len() {
            return old.iter().map(|line| line.end).collect();
        }
        // The unchanged lines at the end are set aside, so that no added line takes their line ends.
        let from_the_end = old.iter().rev().zip(new.iter().rev());
        let unchanged = from_the_end.take_while(|(old, new)| old.text == **new).count();
        let (old_head, old_tail) = old.split_at(old.len() - unchanged);

        let mut ends_by_text: HashMap<&str, VecDeque<&'static str>> = HashMap::new();
        for line in old_head {
            ends_by_text.entry(&line.text).or_default().push_back(line.end);
        }
        let mut ends = Vec::with_capacity(new.len());
        for line in &new[..new.len() - unchanged] {
            ends.push(ends_by_text.get_mut(line).and_then(VecDeque::pop_front).unwrap_or(""));
        }
        ends.extend(old_tail.iter().map(|line| line.end));
        ends
    }

    /// The reverse of [`text::decode`].
    fn encode(&self, text: &str) -> Vec<u8> {
        let old = self.bytes;
        let utf16 = |mark: &[u8], unit: fn(u16) -> [u8; 2]| {
            mark.iter().copied().chain(text.encode_utf16().flat_map(unit)).collect()
        };
        match old {
            [0xEF, 0xBB, 0xBF, ..] => [&old[..3], text.as_bytes()].concat(),
            [0xFF, 0xFE, ..] => utf16(&old[..2], u16::to_le_bytes),
            [0xFE, 0xFF, ..] => utf16(&old[..2], u16::to_be_bytes),
            [1..=0x7F, 0, ..] => utf16(&[], u16::to_le_bytes),
            [0, 1..=0x7F, ..] => utf16(&[], u16::to_be_bytes),
            _ if str::from_utf8(old).is_err() => latin1(text),
            _ => text.as_bytes().to_vec(),
        }
    }
}

/// A letter that Latin-1 lacks can only be in a string that was just written, so it is escaped.
fn latin1(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for letter in text.chars() {
        match u8::try_from(letter) {
            Ok(byte) => bytes.push(byte),
            Err(_) => bytes.extend(format!("\\U{:08X}", u32::from(letter)).bytes()),
        }
    }
    bytes
}
