//! Remembers the line of each key, so that a fault found later can point at it.

use std::collections::HashMap;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::CourseFileError;
use crate::{CourseError, text};

#[derive(Clone, Debug)]
pub(super) struct Lines {
    newlines: Vec<usize>,
    /// By path, such as `gates.3.radius`.
    keys: HashMap<String, usize>,
}

impl Lines {
    pub fn of(text: &str) -> Self {
        let newlines = text.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { newlines, keys: HashMap::new() }
    }

    fn at(&self, offset: usize) -> usize {
        self.newlines.partition_point(|&newline| newline < offset) + 1
    }

    /// Notes every key under `table`, and puts it in lower case.
    pub fn index(&mut self, table: &mut DeTable<'_>, path: &str) -> Result<(), CourseFileError> {
        for (key, mut value) in std::mem::take(table) {
            let (name, line) = (key.get_ref().to_lowercase(), self.at(key.span().start));
            let path = format!("{path}{}", text::plain(&name, 64));
            match value.get_mut() {
                DeValue::Table(inner) => self.index(inner, &format!("{path}."))?,
                DeValue::Array(items) => {
                    for (index, item) in items.iter_mut().enumerate() {
                        let line = self.at(item.span().start);
                        if let DeValue::Table(inner) = item.get_mut() {
                            self.keys.insert(format!("{path}.{index}"), line);
                            self.index(inner, &format!("{path}.{index}."))?;
                        }
                    }
                }
                _ => {}
            }
            if table.insert(Spanned::new(key.span(), name.into()), value).is_some() {
                let cause = format!("`{path}` is given twice, in different letter case");
                return Err(CourseFileError { line: Some(line), cause });
            }
            self.keys.insert(path, line);
        }
        Ok(())
    }

    pub fn has(&self, path: &str) -> bool {
        self.keys.contains_key(path)
    }

    pub fn nearest(&self, path: &str) -> Option<usize> {
        self.keys.get(path).copied().or_else(|| self.nearest(path.rsplit_once('.')?.0))
    }

    pub fn blame(&self, error: &CourseError) -> CourseFileError {
        self.blame_way(error, 0)
    }

    /// `via` is 0 for the error's gate itself, or the number of its alternative.
    pub fn blame_way(&self, error: &CourseError, via: usize) -> CourseFileError {
        let line = match error.gate {
            Some(gate) => {
                // In a file, the parts of a motion are keys of the gate itself.
                let key = error.key.trim_start_matches("motion.");
                let own = match via {
                    0 => format!("gates.{gate}.{key}"),
                    _ => format!("gates.{gate}.alternatives.{}.{key}", via - 1),
                };
                let inherited = || self.keys.get(&format!("gate_defaults.{key}"));
                self.keys.get(&own).or_else(inherited).copied().or_else(|| self.nearest(&own))
            }
            None => self.nearest(error.key),
        };
        CourseFileError { line, cause: error.to_string() }
    }

    pub fn blame_syntax(&self, error: &toml::de::Error) -> CourseFileError {
        let cause = error.message().replace('\n', "; ").replace(" field ", " key ");
        let cause = cause.replace("expected f64", "expected a number");
        let cause = cause.replace("expected u32", "expected a whole number");
        let line = error.span().map(|span| self.at(span.start));
        CourseFileError { line, cause: text::plain(&cause, 400) }
    }
}
