//! The plans behind a learned run. They travel in its ghost, so that a later search goes on from them.

use gatelap::ghost::{Attachment, Ghost};
use gatelap_drive::{Level, Plan, Tuning};
use serde::{Deserialize, Serialize};

use crate::search::tidy;

const KIND: &str = "gatelap-pilot-plan";
/// Plans of another version are passed over, and the run's own line is followed in their place.
const VERSION: u32 = 1;
const MOST_KNOTS: usize = 100_000;
/// No level reaches this many metres from its origin.
const FURTHEST: f64 = 1e7;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Knowledge {
    /// The fastest plan.
    pub best: Plan,
    /// The first plan that finished, which keeps clear of walls and edges.
    pub cautious: Plan,
}

/// What the attachment holds.
#[derive(Serialize, Deserialize)]
struct Stored {
    knowledge: Knowledge,
    /// The checksum of the level's colliders.
    colliders: u32,
}

impl Stored {
    fn of(ghost: &Ghost) -> Option<Self> {
        let attachment =
            ghost.attachment().filter(|it| it.kind == KIND && it.version == VERSION)?;
        postcard::from_bytes(&attachment.bytes).ok()
    }
}

fn checksum_of(level: &Level) -> u32 {
    crc32fast::hash(&postcard::to_allocvec(&level.colliders).unwrap_or_default())
}

impl Knowledge {
    /// Whether the pilot made this run among the same colliders.
    pub fn is_of_level(ghost: &Ghost, level: &Level) -> bool {
        Stored::of(ghost).is_some_and(|stored| stored.colliders == checksum_of(level))
    }

    /// Whether the pilot made this run.
    pub fn is_in(ghost: &Ghost) -> bool {
        ghost.attachment().is_some_and(|attachment| attachment.kind == KIND)
    }

    /// The file may be a stranger's, so plans that make no sense are left out.
    pub fn of(ghost: &Ghost) -> Option<Self> {
        let mut knowledge = Stored::of(ghost)?.knowledge;
        for plan in [&mut knowledge.best, &mut knowledge.cautious] {
            if !is_sound(plan) {
                return None;
            }
            tidy(plan);
        }
        Some(knowledge)
    }

    /// The ghost with these plans, unless the game has attached something of its own.
    pub fn attached_to(self, ghost: &Ghost, level: &Level) -> Ghost {
        let stored = Stored { knowledge: self, colliders: checksum_of(level) };
        let Ok(bytes) = postcard::to_allocvec(&stored) else { return ghost.clone() };
        if ghost.attachment().is_some() && !Self::is_in(ghost) {
            return ghost.clone();
        }
        ghost.with_attachment(Some(Attachment { kind: KIND.to_owned(), version: VERSION, bytes }))
    }
}

fn is_sound(plan: &Plan) -> bool {
    let is_usual = |number: f64| (0.0..FURTHEST).contains(&number);
    let is_tuned = |mut tuning: Tuning| {
        tuning.look_ahead > 0.0 && tuning.dials().into_iter().all(|it| is_usual(*it))
    };
    (2..=MOST_KNOTS).contains(&plan.knots.len())
        && plan.knots.iter().all(|knot| is_usual(knot.position.length()) && is_usual(knot.pace))
        && plan.knots.is_sorted_by_key(|knot| knot.passed)
        && plan.leaps.iter().all(|leap| is_usual(leap.from) && is_usual(leap.to))
        && plan.waits.iter().all(|wait| is_usual(wait.at))
        && plan.knots.iter().all(|knot| is_tuned(knot.tuning))
        && is_usual(plan.head_start)
        && plan.fall_depth >= 0.0
}
