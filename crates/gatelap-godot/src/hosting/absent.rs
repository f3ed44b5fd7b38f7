//! A page or a phone never serves a search, so its library leaves all that out.

use std::rc::Rc;

use gatelap::inputs::Input;

use crate::bridge::Bridge;

pub fn take_over_if_asked() {}

pub fn is_active() -> bool {
    false
}

pub fn welcome(_: &Rc<Bridge>) -> bool {
    false
}

pub fn imposed_actions() -> Option<Vec<String>> {
    None
}

pub fn begin_tick(_: &Bridge) -> Vec<Input> {
    Vec::new()
}

pub fn end_tick(_: &Bridge) {}

pub fn note_reload(_: &Bridge) {}
