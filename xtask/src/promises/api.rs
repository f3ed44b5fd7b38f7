//! Finds every public path in rustdoc's JSON.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The items of a JSON list, or none for anything else.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> Result<&str> {
    value.as_str().with_context(|| format!("rustdoc gave {value} in place of a name"))
}

/// Rustdoc writes most things as an object with one key, which says what kind of thing it is.
pub fn kind_of(value: &Value) -> Result<(&str, &Value)> {
    if let Some(kind) = value.as_str() {
        return Ok((kind, &Value::Null));
    }
    let entry = value.as_object().and_then(|object| object.iter().next());
    let (kind, details) = entry.with_context(|| format!("rustdoc gave {value} with no kind"))?;
    Ok((kind, details))
}

/// One crate, as rustdoc describes it.
pub struct Rustdoc(Value);

impl Rustdoc {
    /// Null for an item of another crate.
    pub fn item(&self, id: &Value) -> &Value {
        &self.0["index"][id.to_string()]
    }

    /// The path at which an item is defined. It may lead through private modules.
    pub fn definition(&self, id: &Value) -> Result<Vec<&str>> {
        list(&self.0["paths"][id.to_string()]["path"]).iter().map(text).collect()
    }
}

/// A path that a user's program can name.
pub struct Public {
    pub path: String,
    /// The place of its crate in [`Api::crates`].
    pub home: usize,
    pub id: Value,
}

pub struct Api {
    pub crates: Vec<Rustdoc>,
    pub items: Vec<Public>,
    /// From where an item is defined to a path that names it.
    public_paths: HashMap<String, String>,
}

impl Api {
    pub fn read(files: impl IntoIterator<Item = PathBuf>) -> Result<Self> {
        let mut api = Self { crates: Vec::new(), items: Vec::new(), public_paths: HashMap::new() };
        for (home, file) in files.into_iter().enumerate() {
            let rustdoc = Rustdoc(serde_json::from_slice(&fs::read(&file)?)?);
            let top = rustdoc.item(&rustdoc.0["root"]);
            let name = text(&top["name"])?;
            let count_before = api.items.len();
            api.add_module(&rustdoc, home, top, name)?;
            ensure!(api.items.len() > count_before, "{} lists no public item", file.display());
            api.crates.push(rustdoc);
        }
        Ok(api)
    }

    fn add_module(&mut self, doc: &Rustdoc, home: usize, module: &Value, path: &str) -> Result<()> {
        for id in list(&module["inner"]["module"]["items"]) {
            let item = doc.item(id);
            if item["visibility"] != "public" {
                continue;
            }
            let (name, id) = match kind_of(&item["inner"])? {
                ("use", import) => (&import["name"], &import["id"]),
                _ => (&item["name"], id),
            };
            ensure!(item["inner"]["use"]["is_glob"] != true, "{path} re-exports with a *");
            let path = format!("{path}::{}", text(name)?);
            if doc.item(id)["inner"]["module"].is_object() {
                self.add_module(doc, home, doc.item(id), &path)?;
            }
            if !doc.item(id).is_null() {
                self.public_paths.entry(doc.definition(id)?.join("::")).or_insert(path.clone());
            }
            self.items.push(Public { path, home, id: id.clone() });
        }
        Ok(())
    }

    /// A path by which a user's program can name an item that `doc` mentions.
    pub fn path_to(&self, doc: &Rustdoc, id: &Value) -> Result<String> {
        let definition = doc.definition(id)?;
        if let Some(path) = self.public_paths.get(&definition.join("::")) {
            return Ok(path.clone());
        }
        // The standard library exports from its top modules, and other crates from their roots.
        match definition[..] {
            ["std" | "core" | "alloc", module, .., name] => Ok(format!("std::{module}::{name}")),
            ["serde_core", .., name] => Ok(format!("serde::{name}")),
            [library, .., name] => Ok(format!("{library}::{name}")),
            _ => anyhow::bail!("rustdoc gives no path for item {id}"),
        }
    }
}
