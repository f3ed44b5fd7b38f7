//! Changes a course file, and keeps everything in it that the change does not concern.

mod gates;
mod keys;
mod lists;
mod matching;
mod motion;
mod precision;
mod route;
mod sections;
mod text_style;

use toml_edit::DocumentMut;

use self::keys::Keys;
use self::text_style::TextStyle;
use super::{CourseFile, CourseFileError, read, write};
use crate::{Course, Medals, RaceTime, text};

/// Returns the course file `original`, changed so that it holds `course`.
///
/// Only the values that differ are written. The name, `[world]`, `[soundness]`, `[gate_defaults]`,
/// comments, order, encoding and line ends stay, and if nothing differs the result is `original`
/// byte for byte. A gate's comments move with it, and are removed with it.
///
/// A value does not count as different if an engine's nodes could have rounded it so: by half a
/// millimetre and single precision, or by giving the same direction in other numbers. The file
/// then keeps its own value, and the fingerprint that goes with that value.
///
/// An empty `original` gives the same text as [`write()`]. Any other that is not a valid course
/// file is an error.
///
/// ```
/// use gatelap::{Medal, Medals, RaceTime, course_file};
///
/// let original = "id = 'sprint'\n\
///     gates = [{ position = [0, 0, 0] }, { position = [50, 0, 0] }]\n\
///     medals.gold = 9.5  # hard\n";
/// let course = course_file::read(original.as_bytes())?.course;
/// let medals = Medals::default().with(Medal::Gold, RaceTime::from_seconds(8.5));
/// let harder = course.to_builder().medals(medals).build()?;
///
/// let rewritten = course_file::rewrite(original.as_bytes(), &harder)?;
/// assert_eq!(rewritten, original.replace("9.5", "8.5").as_bytes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rewrite(original: &[u8], course: &Course) -> Result<Vec<u8>, CourseFileError> {
    if text::decode(original).trim().is_empty() {
        let written = write(course).into_bytes();
        read(&written)?;
        return Ok(written);
    }
    let file = read(original)?;
    let old = &file.course;
    let old_as_written = if file.reversed { reversed(old)? } else { old.clone() };
    edit(original, |root| {
        let reverse = should_reverse(&file, &old_as_written, course)?;
        let new_as_written = if reverse { reversed(course)? } else { course.clone() };
        if old.id() != course.id() {
            root.set("id", keys::text(course.id()));
        }
        if reverse != file.reversed {
            root.section("rules")?.set("reverse", reverse.into());
        }
        sections::update_rules(&mut root.section("rules")?, old.rules(), course.rules());
        // A reversed course does not use the file's start, so it says nothing about it.
        if !reverse {
            sections::update_start(root, old.start(), course.start())?;
        }
        sections::update_medals(&mut root.section("medals")?, old, course);
        gates::update(root, &old_as_written, &new_as_written)?;
        route::update(root, old_as_written.road(), new_as_written.road())
    })
}

/// Returns the course file `original` with the times of the medals that `medals` offers.
///
/// Everything else stays as it does with [`rewrite`], the time of any other medal included.
/// It is an error if the result is not a valid course file.
pub fn rewrite_medals(original: &[u8], medals: &Medals) -> Result<Vec<u8>, CourseFileError> {
    edit(original, |root| {
        let mut section = root.section("medals")?;
        for (medal, time) in medals.on_offer() {
            section.set(medal.name(), keys::time(time));
        }
        Ok(())
    })
}

fn edit(
    original: &[u8],
    change: impl FnOnce(&mut Keys) -> Result<(), CourseFileError>,
) -> Result<Vec<u8>, CourseFileError> {
    let style = TextStyle::of(original);
    let mut document = style.plain_text().parse::<DocumentMut>().map_err(|error| {
        // The reader finds the same fault, and names its line.
        let cause = text::plain(error.message(), 400);
        read(original).err().unwrap_or(CourseFileError { line: None, cause })
    })?;
    let before = document.to_string();
    change(&mut Keys::of_table(document.as_table_mut()))?;
    let after = document.to_string();
    let rewritten = if after == before { original.to_vec() } else { style.apply_to(&after) };
    read(&rewritten)?;
    Ok(rewritten)
}

/// The gates and the route of `course`, the other way round. Its rules are not to be used.
fn reversed(course: &Course) -> Result<Course, CourseFileError> {
    // A finish may move, and without a countdown it could not then be the first gate.
    let mut rules = course.rules().clone();
    rules.countdown = Some(RaceTime::from_millis(1));
    let built = course.to_builder().rules(rules).reversed().build();
    built.map_err(|error| CourseFileError { line: None, cause: error.to_string() })
}

/// Decides the file's `reverse`. `old` is the file's course in the order in which it is written.
fn should_reverse(file: &CourseFile, old: &Course, new: &Course) -> Result<bool, CourseFileError> {
    // Only a course that runs forwards can have a start.
    if new.start().is_some() {
        return Ok(false);
    }
    // Running such a file forwards would bring its unused start into use.
    if file.reversed && file.lines.has("start") {
        return Ok(true);
    }
    let fits_forwards = matching::keeps_order(old, new);
    let fits_reversed = matching::keeps_order(old, &reversed(new)?);
    if fits_forwards == fits_reversed { Ok(file.reversed) } else { Ok(fits_reversed) }
}
