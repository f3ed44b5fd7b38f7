//! A course or a ghost as text that can be pasted.
//!
//! A code is `BRUMA`, the digit of its format, and then letters for these bytes: the length of the
//! body, its CRC-32, each as four bytes with the lowest first, and the body in postcard's format.

use gatelap::RaceTime;
use gatelap::ghost::{Ghost, GhostError};
use serde::{Deserialize, Serialize};

use crate::design::{Author, Design};
use crate::layout::{Layout, LayoutError};
use crate::letters::{self, GROUP_BYTES, GROUP_LETTERS};

/// Every code begins with this.
pub const MARK: &str = "BRUMA";
/// The newest format that this release reads, and the one it writes.
pub const VERSION: u8 = 1;
/// A longer text is refused unread. A code with a run of twenty minutes takes about half of it.
pub const MAX_TEXT: usize = 300_000;

/// The milliseconds that an author may claim.
const TIMES: std::ops::RangeInclusive<u32> = 1..=36_000_000;

/// What a code holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Shared {
    /// A course, which its maker may not have finished yet.
    Course(Design),
    /// A run. It has yet to be judged on its course.
    Ghost(Ghost),
}

/// Why a text cannot be read as a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    /// The text is something else.
    #[error("there is no code in this text; one begins with {MARK}")]
    NoCode,
    /// It is over [`MAX_TEXT`].
    #[error("the text is longer than any code")]
    TooLong,
    /// A later release wrote it.
    #[error("the code is from a newer version of the game")]
    Newer,
    /// Its end is missing.
    #[error("the code is cut short")]
    CutShort,
    /// A letter has been changed, or its contents make no sense.
    #[error("the code is damaged")]
    Damaged,
    /// Its course could not have been built.
    #[error("the code's course is not allowed: {0}")]
    Layout(#[from] LayoutError),
    /// Its ghost cannot be read.
    #[error(transparent)]
    Ghost(#[from] GhostError),
    /// Its author's run does not finish its course in the time that it claims.
    #[error("the code's run does not finish its course")]
    FalseRun,
}

/// The order of the variants and of their fields is the format.
#[derive(Serialize, Deserialize)]
enum Body {
    Course { layout: Layout, hour: u8, name: String, maker: String, author: Option<StoredAuthor> },
    Ghost(Vec<u8>),
}

#[derive(Serialize, Deserialize)]
struct StoredAuthor {
    milliseconds: u32,
    ghost: Option<Vec<u8>>,
}

/// The code of a course, with its author's ghost or only that run's time.
pub fn of_course(design: &Design, with_ghost: bool) -> String {
    let author = design.author().map(|author| StoredAuthor {
        milliseconds: author.time.millis() as u32,
        ghost: author.ghost.as_ref().filter(|_| with_ghost).map(Ghost::to_bytes),
    });
    write(&Body::Course {
        layout: design.layout().clone(),
        hour: design.hour,
        name: design.name().to_owned(),
        maker: design.maker().to_owned(),
        author,
    })
}

/// The code of a run. It leaves out the inputs, which are ten times the size of the poses.
pub fn of_ghost(ghost: &Ghost) -> String {
    write(&Body::Ghost(ghost.with_attachment(None).to_bytes()))
}

fn write(body: &Body) -> String {
    of_body(&postcard::to_allocvec(body).expect("plain data always serialises"))
}

/// The code with that body, whatever it holds. Tests and the fuzzer make bad codes with it.
pub fn of_body(body: &[u8]) -> String {
    let length = body.len() as u32;
    let bytes = [&length.to_le_bytes(), &crc32fast::hash(body).to_le_bytes(), body].concat();
    let mut text = format!("{MARK}{VERSION}");
    letters::write(&bytes, &mut text);
    text
}

/// Reads the first code in a text. It may stand in a link or a message, and be broken over lines.
pub fn read(text: &str) -> Result<Shared, CodeError> {
    if text.len() > MAX_TEXT {
        return Err(CodeError::TooLong);
    }
    match postcard::take_from_bytes(&find_body(text)?) {
        Ok((body, [])) => check(body),
        _ => Err(CodeError::Damaged),
    }
}

fn find_body(text: &str) -> Result<Vec<u8>, CodeError> {
    // The island's own name, in capitals, begins with the mark too.
    let after_marks = text.match_indices(MARK).map(|(at, _)| &text.as_bytes()[at + MARK.len()..]);
    let mut codes = after_marks.filter(|rest| rest.first().is_some_and(u8::is_ascii_digit));
    let code = codes.next().ok_or(CodeError::NoCode)?;
    match code[0] - b'0' {
        0 => return Err(CodeError::Damaged),
        1..=VERSION => (),
        _ => return Err(CodeError::Newer),
    }
    let letters: Vec<u8> = code[1..].iter().copied().filter(u8::is_ascii_alphanumeric).collect();
    let mut groups = letters.chunks_exact(GROUP_LETTERS);
    let mut next_group =
        || letters::read_group(groups.next().ok_or(CodeError::CutShort)?).ok_or(CodeError::Damaged);
    let header = u64::from_le_bytes(next_group()?);
    let (length, checksum) = (header as u32 as usize, (header >> 32) as u32);
    if length > MAX_TEXT {
        return Err(CodeError::Damaged);
    }
    let mut body = Vec::new();
    for _ in 0..length.div_ceil(GROUP_BYTES) {
        body.extend(next_group()?);
    }
    let filling = body.split_off(length);
    if crc32fast::hash(&body) != checksum || filling.iter().any(|&byte| byte != 0) {
        return Err(CodeError::Damaged);
    }
    Ok(body)
}

fn check(body: Body) -> Result<Shared, CodeError> {
    match body {
        Body::Ghost(bytes) => Ok(Shared::Ghost(Ghost::from_bytes(&bytes)?)),
        Body::Course { layout, hour, name, maker, author } => {
            layout.check()?;
            let mut design = Design::new(layout);
            design.hour = hour;
            design.set_name(&name);
            design.set_maker(&maker);
            if let Some(author) = author {
                design.author = Some(check_author(&author, &design)?);
            }
            Ok(Shared::Course(design))
        }
    }
}

fn check_author(stored: &StoredAuthor, design: &Design) -> Result<Author, CodeError> {
    if !TIMES.contains(&stored.milliseconds) || design.layout().file().is_none() {
        return Err(CodeError::FalseRun);
    }
    let time = RaceTime::from_millis(stored.milliseconds.into());
    let ghost = stored.ghost.as_deref().map(Ghost::from_bytes).transpose()?;
    if ghost.as_ref().is_some_and(|ghost| ghost.time() != time || !design.counts(ghost)) {
        return Err(CodeError::FalseRun);
    }
    Ok(Author { time, ghost })
}
