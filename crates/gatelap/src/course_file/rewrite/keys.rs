//! Changes the keys of one TOML table, whatever their letter case and however it is written.

use glam::DVec3;
use toml_edit::{Array, InlineTable, Item, RawString, Table, TableLike, Value};

use super::precision::same_length;
use crate::RaceTime;
use crate::course_file::CourseFileError;
use crate::course_file::write::quoted;

/// A table under a `[header]`, in braces, or made of dotted keys.
pub(super) struct Keys<'a> {
    table: &'a mut dyn TableLike,
    is_inline: bool,
}

impl<'a> Keys<'a> {
    pub fn of_table(table: &'a mut Table) -> Self {
        Self { table, is_inline: false }
    }

    pub fn of_inline_table(table: &'a mut InlineTable) -> Self {
        Self { table, is_inline: true }
    }

    pub fn is_inline(&self) -> bool {
        self.is_inline
    }

    pub fn get(&self, key: &str) -> Option<&Item> {
        self.table.get(&self.spelling_of(key))
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Item> {
        self.table.get_mut(&self.spelling_of(key))
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        number_in(self.get(key)?.as_value()?)
    }

    pub fn point(&self, key: &str) -> Option<DVec3> {
        let numbers = self.get(key)?.as_array()?;
        let part = |index: usize| number_in(numbers.get(index)?);
        Some(DVec3::new(part(0)?, part(1)?, part(2)?))
    }

    pub fn switch(&self, key: &str) -> Option<bool> {
        self.get(key)?.as_bool()
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    /// Returns the table under `key`. One that is missing appears in the file once it has a key.
    pub fn section(&mut self, key: &str) -> Result<Keys<'_>, CourseFileError> {
        if self.get(key).is_none() {
            let mut table = Table::new();
            table.set_implicit(true);
            self.add(key, Item::Table(table));
        }
        match self.get_mut(key) {
            Some(Item::Table(table)) => Ok(Keys::of_table(table)),
            Some(Item::Value(Value::InlineTable(table))) => Ok(Keys::of_inline_table(table)),
            _ => Err(CourseFileError { line: None, cause: format!("{key} is not a table") }),
        }
    }

    /// Gives `key` a value, and keeps the spaces and comments around it.
    pub fn set(&mut self, key: &str, value: Value) {
        match self.get_mut(key).and_then(Item::as_value_mut) {
            Some(old) => replace(old, value),
            None => self.add(key, Item::Value(value)),
        }
    }

    pub fn set_or_remove(&mut self, key: &str, value: Option<Value>) {
        match value {
            Some(value) => self.set(key, value),
            None => self.remove(key),
        }
    }

    /// Changes only those of the three numbers that differ.
    pub fn set_place(&mut self, key: &str, place: DVec3) {
        let Some(numbers) = self.get_mut(key).and_then(Item::as_array_mut) else {
            self.set(key, point(place));
            return;
        };
        update_numbers(numbers, place);
    }

    /// Adds a key that the table does not have yet, after the others.
    pub fn add(&mut self, key: &str, item: Item) {
        let space = self.swap_space_before_brace(RawString::default());
        self.table.insert(key, item);
        if let Some(space) = space {
            self.swap_space_before_brace(space);
        }
    }

    pub fn remove(&mut self, key: &str) {
        let space = self.swap_space_before_brace(RawString::default());
        self.table.remove(&self.spelling_of(key));
        if let Some(space) = space {
            self.swap_space_before_brace(space);
        }
    }

    /// The space before a closing brace belongs to the last value, so it has to be handed on.
    fn swap_space_before_brace(&mut self, space: RawString) -> Option<RawString> {
        if !self.is_inline {
            return None;
        }
        let (_, last) = self.table.iter_mut().last()?;
        let decor = last.as_value_mut()?.decor_mut();
        let old = decor.suffix()?.clone();
        decor.set_suffix(space);
        Some(old)
    }

    fn spelling_of(&self, key: &str) -> String {
        let mut names = self.table.iter().map(|(name, _)| name);
        names.find(|name| name.eq_ignore_ascii_case(key)).unwrap_or(key).to_owned()
    }
}

/// Changes only those of a point's three numbers that differ from `place`.
pub(super) fn update_numbers(numbers: &mut Array, place: DVec3) {
    for (old, new) in numbers.iter_mut().zip(place.to_array()) {
        if !number_in(old).is_some_and(|old| same_length(old, new)) {
            replace(old, number(new));
        }
    }
}

fn replace(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

fn number_in(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

/// A whole number is written without a decimal point, as people write it.
pub(super) fn number(value: f64) -> Value {
    let whole = value as i64;
    if whole as f64 == value { whole.into() } else { value.into() }
}

pub(super) fn point(point: DVec3) -> Value {
    Value::from_iter(point.to_array().map(number))
}

pub(super) fn time(time: RaceTime) -> Value {
    time.seconds().into()
}

/// Always one line in double quotes, so that no line end or encoding can alter it.
pub(super) fn text(text: &str) -> Value {
    quoted(text).parse().expect("quoted text is a TOML string")
}
