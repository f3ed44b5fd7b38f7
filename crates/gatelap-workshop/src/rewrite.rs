//! Changes the medal times in a course file, and nothing else in it.

use std::path::Path;

use gatelap::{Medals, course_file, text};
use toml_edit::{DocumentMut, Item, TableLike, Value};

use crate::files::read_up_to;
use crate::{InputError, write_file};

/// Writes `medals` into the file. Its comments, layout, line ends and encoding stay.
pub fn write_medals(path: &Path, medals: &Medals) -> Result<(), InputError> {
    let bytes = read_up_to(path, course_file::MAX_BYTES)?;
    let old = text::decode(&bytes);
    let line_end = ["\r\n", "\r", "\n"].into_iter().find(|end| old.contains(end)).unwrap_or("\n");
    let mut document: DocumentMut =
        old.replace(line_end, "\n").parse().map_err(|error| InputError::new(path, error))?;
    let key = spelling(document.as_table(), "medals");
    let table = document.entry(&key).or_insert(toml_edit::table()).as_table_like_mut();
    let table = table.ok_or_else(|| InputError::new(path, "medals is not a table"))?;
    for (medal, time) in medals.on_offer() {
        let (key, mut value) = (spelling(table, medal.name()), Value::from(time.seconds()));
        match table.get_mut(&key).and_then(Item::as_value_mut) {
            Some(old) => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            None => _ = table.insert(&key, Item::Value(value)),
        }
    }
    let new = encoded_like(&bytes, &document.to_string().replace('\n', line_end));
    course_file::read(&new)
        .map_err(|error| InputError::new(path, format!("left as it was, since {}", error.cause)))?;
    write_file(path, &new)
}

fn spelling(table: &dyn TableLike, key: &str) -> String {
    table
        .iter()
        .map(|(name, _)| name)
        .find(|name| name.eq_ignore_ascii_case(key))
        .unwrap_or(key)
        .to_owned()
}

fn encoded_like(old: &[u8], text: &str) -> Vec<u8> {
    let utf16 = |mark: &[u8], unit: fn(u16) -> [u8; 2]| {
        mark.iter().copied().chain(text.encode_utf16().flat_map(unit)).collect()
    };
    match old {
        [0xEF, 0xBB, 0xBF, ..] => [&old[..3], text.as_bytes()].concat(),
        [0xFF, 0xFE, ..] => utf16(&old[..2], u16::to_le_bytes),
        [0xFE, 0xFF, ..] => utf16(&old[..2], u16::to_be_bytes),
        [_, 0, ..] => utf16(&[], u16::to_le_bytes),
        [0, ..] => utf16(&[], u16::to_be_bytes),
        _ if str::from_utf8(old).is_err() => text.chars().map(|letter| letter as u8).collect(),
        _ => text.as_bytes().to_vec(),
    }
}
