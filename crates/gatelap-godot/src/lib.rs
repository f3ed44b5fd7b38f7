//! The Gatelap addon's classes. They convert values and emit signals. The rules are in the `gatelap`
//! crate, and whatever is seen or heard is GDScript under `addons/gatelap`.
//!
//! The doc comments of classes and their members become the editor's help, so they link in Godot's way.

#![allow(rustdoc::broken_intra_doc_links, reason = "the links are for Godot's help")]

mod animation;
mod body;
mod bridge;
mod editor;
mod entry;
mod enums;
mod files;
mod gate;
mod ghost;
#[cfg_attr(not(desktop), path = "hosting/absent.rs")]
mod hosting;
mod info;
mod inputs;
#[cfg(feature = "learner")]
mod learner;
mod path;
mod recording;
mod records;
mod result;
mod rig;
mod routes;
mod space;
mod standings;
mod synth;
mod ticker;
mod times;
mod tour;
mod trial;
