//! Cuts Godot's API down to what our libraries call, before the bindings are generated from it.
//!
//! The bindings look up every method of every class at load, and panic at the first that is missing.
//! With the whole API, that is any build of Godot that leaves something out. The lookups would also
//! make the library much larger, and slow to build.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::build;
use crate::paths::root;
use crate::process::metadata;

const API_CRATE: &str = "gdextension-api";
/// The version that the workspace's `api-4-4` feature picks.
const API_FILE: &str = "src/4.4/extension_api.json";
/// The crates whose source may call Godot.
const CALLERS: [&str; 5] =
    ["gatelap-godot", "brumacosta", "godot-entry", "godot-core", "godot-macros"];

/// A build of Godot may lack these although it has their class. We call only their namesakes.
const NOT_CALLED: [(&str, &str); 6] = [
    ("CSGShape3D", "get_collision_mask"),
    ("CSGShape3D", "set_collision_mask"),
    ("GridMap", "get_collision_mask"),
    ("GridMap", "set_collision_mask"),
    ("Image", "create"),
    ("Viewport", "get_world_3d"),
];

/// Writes a copy of the crate that holds the API, and returns the setting that makes cargo use it.
/// A path override, unlike a patch, leaves `Cargo.lock` alone.
pub fn trimmed_api_setting() -> Result<String> {
    let metadata = metadata()?;
    let original = folder_of(&metadata, API_CRATE)?;
    let target = metadata["target_directory"].as_str().map_or(root().join("target"), PathBuf::from);
    let copy = target.join("trimmed-api");
    for file in build::files_under(&original) {
        if file != Path::new(API_FILE) {
            build::copy_file(&original.join(&file), &copy.join(&file))?;
        }
    }

    let mut words = BTreeSet::new();
    for caller in CALLERS {
        let source = folder_of(&metadata, caller)?.join("src");
        for file in build::files_under(&source) {
            collect_words(&fs::read_to_string(source.join(file))?, &mut words);
        }
    }
    let mut api: Value = serde_json::from_slice(&fs::read(original.join(API_FILE))?)?;
    trim(&mut api, &words);
    build::write_if_changed(&copy.join(API_FILE), serde_json::to_string(&api)?.as_bytes())?;
    Ok(format!("paths=[{}]", Value::from(build::slashed(&copy))))
}

fn folder_of(metadata: &Value, name: &str) -> Result<PathBuf> {
    let package = items(&metadata["packages"]).iter().find(|package| package["name"] == name);
    let manifest = package.and_then(|package| package["manifest_path"].as_str());
    let folder = manifest.and_then(|manifest| Path::new(manifest).parent());
    Ok(folder.with_context(|| format!("cargo does not know the crate {name}"))?.to_owned())
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or("")
}

/// Collects the identifiers outside comments, as the names of methods and of classes.
fn collect_words(source: &str, words: &mut BTreeSet<String>) {
    for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
        for word in line.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_') {
            let is_type = word.starts_with(|letter: char| letter.is_ascii_uppercase());
            if is_type || line.contains(&format!("classes::{word}::")) {
                words.insert(class_word(word));
            }
            // The bindings add these to the methods that they wrap, or that have default arguments.
            words.insert(word.trim_start_matches("raw_").trim_end_matches("_ex").to_owned());
        }
    }
}

/// Godot's `CSGShape3D` is Rust's `CsgShape3D`, and its enums are in the module `csg_shape_3d`.
fn class_word(name: &str) -> String {
    format!("class {}", name.to_ascii_lowercase().replace('_', ""))
}

fn keep_called_methods(class: &mut Value, words: &BTreeSet<String>) {
    let class_name = text(&class["name"]).to_owned();
    let Some(methods) = class.get_mut("methods").and_then(Value::as_array_mut) else { return };
    methods.retain(|method| {
        // A virtual method has no underscore in Rust.
        let name = text(&method["name"]).trim_start_matches('_');
        words.contains(name) && !NOT_CALLED.contains(&(&class_name, name))
    });
}

/// The names in a type such as `typedarray::Node` or `enum::Node.ProcessMode`.
fn names_in_signature(member: &Value) -> Vec<String> {
    let mut types = vec![text(&member["return_value"]["type"])];
    types.extend(items(&member["arguments"]).iter().map(|argument| text(&argument["type"])));
    types.iter().flat_map(|name| name.split([':', '.', ',', ';'])).map(String::from).collect()
}

/// Keeps the classes and methods that `words` name, and the classes that those need. A word that
/// only happens to match keeps a little too much. A method that is dropped wrongly fails the build.
fn trim(api: &mut Value, words: &BTreeSet<String>) {
    let mut classes = BTreeMap::new();
    for mut class in items(&api["classes"]).iter().cloned() {
        keep_called_methods(&mut class, words);
        classes.insert(text(&class["name"]).to_owned(), class);
    }
    for builtin in api["builtin_classes"].as_array_mut().into_iter().flatten() {
        keep_called_methods(builtin, words);
    }

    let mut wanted: Vec<String> =
        classes.keys().filter(|name| words.contains(&class_word(name))).cloned().collect();
    let mut kept = BTreeMap::new();
    while let Some(name) = wanted.pop() {
        let Some(class) = classes.remove(&name) else { continue };
        wanted.push(text(&class["inherits"]).to_owned());
        for member in items(&class["methods"]).iter().chain(items(&class["signals"])) {
            wanted.extend(names_in_signature(member));
        }
        kept.insert(name, class);
    }

    let dropped = classes;
    if let Some(singletons) = api["singletons"].as_array_mut() {
        singletons.retain(|singleton| kept.contains_key(text(&singleton["type"])));
    }
    if let Some(structures) = api["native_structures"].as_array_mut() {
        structures.retain(|structure| {
            let mut names = text(&structure["format"]).split([' ', ';', ':']);
            !names.any(|name| dropped.contains_key(name))
        });
    }
    api["classes"] = kept.into_values().collect();
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_what_the_source_names_is_kept_with_what_that_needs() {
        let mut api = json!({
            "builtin_classes": [{ "name": "Array", "methods": [{ "name": "size" }, { "name": "sort" }] }],
            "singletons": [{ "type": "XRServer" }],
            "classes": [
                { "name": "Node" },
                { "name": "Mesh" },
                { "name": "Skin" },
                { "name": "XRServer" },
                { "name": "CSGShape3D", "inherits": "Node", "methods": [
                    { "name": "get_meshes", "return_value": { "type": "typedarray::Mesh" } },
                    { "name": "get_skin", "return_value": { "type": "Skin" } },
                    { "name": "get_collision_mask" },
                ] },
            ],
        });
        let mut words = BTreeSet::new();
        let source = "// XRServer\nCsgShape3D::get_meshes_ex().size(); body.get_collision_mask();";
        collect_words(source, &mut words);
        trim(&mut api, &words);

        let names = |list: &Value| -> Vec<String> {
            items(list).iter().map(|item| text(&item["name"]).to_owned()).collect()
        };
        assert_eq!(names(&api["classes"]), ["CSGShape3D", "Mesh", "Node"]);
        assert_eq!(names(&api["classes"][0]["methods"]), ["get_meshes"]);
        assert_eq!(names(&api["builtin_classes"][0]["methods"]), ["size"]);
        assert_eq!(api["singletons"], json!([]));
    }
}
