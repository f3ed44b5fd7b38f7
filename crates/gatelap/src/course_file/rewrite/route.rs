//! Brings `[route]` up to date. A point that stays keeps its spelling and its comments.

use glam::DVec3;
use toml_edit::{Array, Item};

use super::keys::{self, Keys};
use super::lists;
use super::precision::same_place;
use crate::course_file::CourseFileError;

pub(super) fn update(root: &mut Keys, old: &[DVec3], new: &[DVec3]) -> Result<(), CourseFileError> {
    if new.is_empty() {
        if !old.is_empty() {
            root.remove("route");
        }
        return Ok(());
    }
    let mut section = root.section("route")?;
    let is_inline = section.is_inline();
    let Some(array) = section.get_mut("points").and_then(Item::as_array_mut) else {
        let points = if is_inline {
            new.iter().copied().map(keys::point).collect()
        } else {
            point_a_line(new)
        };
        section.set("points", points.into());
        return Ok(());
    };
    let sources = sources(old, new);
    if lists::is_change(&sources, array.len()) {
        lists::rearrange_array(array, &sources, &keys::point(DVec3::NAN));
    }
    for (value, &place) in array.iter_mut().zip(new) {
        if let Some(numbers) = value.as_array_mut() {
            keys::update_numbers(numbers, place);
        }
    }
    Ok(())
}

fn point_a_line(points: &[DVec3]) -> Array {
    let mut array = Array::new();
    for &place in points {
        array.push_formatted(keys::point(place).decorated("\n    ", ""));
    }
    array.set_trailing_comma(true);
    array.set_trailing("\n");
    array
}

/// Returns, for each new point, the index of the old point that it was, or `None` if it was added.
///
/// The points that are alike at both ends are kept. Those between are paired in order.
fn sources(old: &[DVec3], new: &[DVec3]) -> Vec<Option<usize>> {
    let is_unmoved = |&(&old, &new): &(&DVec3, &DVec3)| same_place(old, new);
    let head = old.iter().zip(new).take_while(is_unmoved).count();
    let tail =
        old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_unmoved).count();
    let old_tail = old.len() - tail;
    let mut sources = Vec::with_capacity(new.len());
    for index in 0..new.len() - tail {
        sources.push((index < old_tail).then_some(index));
    }
    sources.extend((old_tail..old.len()).map(Some));
    sources
}
