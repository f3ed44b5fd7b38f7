//! A built course, with its names and its maker's run.

use gatelap::ghost::Ghost;
use gatelap::{RaceTime, course_file, proposal, text};

use crate::layout::Layout;

/// The most characters in a course's name.
pub const MAX_NAME: usize = 28;
/// The most characters in its maker's.
pub const MAX_MAKER: usize = 20;
/// A name of wide characters is cut sooner, so that a code stays short.
const BYTES_PER_CHARACTER: usize = 2;

/// The maker's best run.
#[derive(Clone, Debug, PartialEq)]
pub struct Author {
    /// The time of the author medal.
    pub time: RaceTime,
    /// The run, unless a short code left it out.
    pub ghost: Option<Ghost>,
}

/// A built course.
#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    /// Which of the game's kinds of light it is raced in.
    pub hour: u8,
    pub(crate) layout: Layout,
    pub(crate) author: Option<Author>,
    name: String,
    maker: String,
}

impl Design {
    /// It has no names, and has not been finished.
    pub fn new(layout: Layout) -> Self {
        Self { hour: 0, layout, author: None, name: String::new(), maker: String::new() }
    }

    /// Its start and its gates.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// There is one once its maker has finished it.
    pub fn author(&self) -> Option<&Author> {
        self.author.as_ref()
    }

    /// One line of plain text, from a stranger. Never use it as markup or a path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// As [`name`](Self::name).
    pub fn maker(&self) -> &str {
        &self.maker
    }

    /// Takes as much of the text as is allowed.
    pub fn set_name(&mut self, name: &str) {
        self.name = short(name, MAX_NAME);
    }

    /// As [`set_name`](Self::set_name).
    pub fn set_maker(&mut self, maker: &str) {
        self.maker = short(maker, MAX_MAKER);
    }

    /// Makes that run the author's, if it counts on this course and beats the one before.
    /// Returns whether it did.
    pub fn offer_run(&mut self, run: &Ghost) -> bool {
        let is_best = self.author.as_ref().is_none_or(|author| run.time() < author.time);
        if !is_best || !self.counts(run) {
            return false;
        }
        // The inputs are ten times the size of the poses.
        let ghost = run.with_attachment(None);
        self.author = Some(Author { time: run.time(), ghost: Some(ghost) });
        true
    }

    /// Whether the run's poses pass every gate in its time, with no respawn or other help.
    pub fn counts(&self, run: &Ghost) -> bool {
        let Some(file) = self.layout.file() else { return false };
        let is_unaided = !run.is_scripted() && run.teleports() == 0 && run.respawns() == 0;
        is_unaided && run.judge(&file.course).is_ok()
    }

    /// Its course file, with medals that follow from the author's time.
    pub fn text(&self) -> String {
        let text = self.layout.text();
        let Some(author) = &self.author else { return text };
        let medals = proposal::from_author(author.time);
        match course_file::rewrite_medals(text.as_bytes(), &medals) {
            Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
            Err(_) => text,
        }
    }
}

fn short(name: &str, characters: usize) -> String {
    let line = text::plain(name.trim(), characters);
    line[..line.floor_char_boundary(characters * BYTES_PER_CHARACTER)].trim().to_owned()
}
