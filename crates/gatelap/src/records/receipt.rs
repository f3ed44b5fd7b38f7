//! Receipts, which let a program enter something again after another program's clearing.

use super::collection::Records;
use super::contents::Contents;
use super::course_records::BoardKey;
use super::entering::Signature;
use crate::ghost::Ghost;
use crate::tour::TourFinish;
use crate::{Attempt, RaceTime};

/// What was entered.
#[derive(Clone, Debug)]
pub(super) enum Deed {
    Attempt { key: BoardKey, attempt: Box<Attempt>, ghost: Option<Ghost>, signature: Signature },
    Tour { key: BoardKey, finish: Box<TourFinish>, signature: Signature },
    Lap { key: BoardKey, time: RaceTime, ghost: Option<Ghost> },
    Reward(String),
}

impl Deed {
    /// The date of the latest clearing in `contents` that covers it.
    fn cleared_in(&self, contents: &Contents, course_id: &str) -> u64 {
        match self {
            Self::Attempt { key, .. } | Self::Tour { key, .. } | Self::Lap { key, .. } => {
                contents.board_cleared(course_id, key)
            }
            Self::Reward(_) => contents.course_cleared(course_id),
        }
    }
}

/// An attempt, a tour, a lap or a reward as it was entered, whether or not it beat the records.
///
/// A merge drops whatever was entered without knowing of a clearing, even if it was entered later.
/// A program that shares its save keeps its receipts until it has merged with that save, and then
/// [enters them again](Records::enter_again).
#[derive(Clone, Debug)]
pub struct Receipt {
    course_id: String,
    deed: Deed,
    /// The date of the latest clearing that covered it when it was entered.
    cleared: u64,
}

impl Records {
    /// The receipts since the last call. The first call starts keeping them, and returns none.
    pub fn take_receipts(&mut self) -> Vec<Receipt> {
        self.receipts.replace(Vec::new()).unwrap_or_default()
    }

    /// The date of a clearing in these records that covers the receipt, and was not known when
    /// that was entered.
    pub fn clearing_since(&self, receipt: &Receipt) -> Option<u64> {
        let cleared = receipt.deed.cleared_in(&self.contents, &receipt.course_id);
        (cleared > receipt.cleared).then_some(cleared)
    }

    /// Enters it as if it came after every clearing. Records that hold it already do not change.
    pub fn enter_again(&mut self, receipt: &Receipt) {
        let course_id = &receipt.course_id;
        match &receipt.deed {
            Deed::Attempt { key, attempt, ghost, signature } => {
                self.add_attempt(key, attempt, ghost.as_ref(), signature);
            }
            Deed::Tour { finish, signature, .. } => {
                self.add_tour(finish, signature);
            }
            Deed::Lap { key, time, ghost } => self.add_lap(course_id, key, *time, ghost.as_ref()),
            Deed::Reward(reward) => {
                self.add_reward(course_id, reward);
            }
        }
    }

    pub(super) fn keep_receipt(&mut self, course_id: &str, deed: impl FnOnce() -> Deed) {
        let Some(receipts) = &mut self.receipts else { return };
        let deed = deed();
        let cleared = deed.cleared_in(&self.contents, course_id);
        receipts.push(Receipt { course_id: course_id.to_owned(), deed, cleared });
    }
}
