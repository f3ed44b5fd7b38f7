//! A whole run of a tour.

use sha2::{Digest, Sha256};

use crate::records::{BoardId, Entry, StageRun};
use crate::{Fingerprint, Medal, RaceTime};

/// A run that has finished every stage.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TourFinish {
    /// The tour's id.
    pub tour_id: String,
    /// The tour's clock at the end.
    pub time: RaceTime,
    /// The tour's clock at the end of each stage.
    pub splits: Vec<RaceTime>,
    /// The attempt that finished each stage.
    pub stages: Vec<StageRun>,
    /// The medal earned. A run that does not count earns none.
    pub medal: Option<Medal>,
    /// Whether it may set a record. It may not if any stage was finished as practice.
    pub counts: bool,
    /// A script passed a gate or changed the clock on some stage.
    pub is_scripted: bool,
}

/// A whole run, and how it compares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TourResult {
    /// Its times and medal.
    pub finish: TourFinish,
    /// What it changed in the records.
    pub entry: Entry,
    /// How far it was behind the earlier best run at the end of each stage.
    pub split_gaps: Vec<Option<RaceTime>>,
}

impl TourFinish {
    /// The board that the run belongs on. Its fingerprint changes with that of any stage. Its
    /// category is that of the stages, or all of theirs joined by `+` if they differ.
    pub fn board(&self) -> BoardId {
        BoardId::new(&self.tour_id, self.fingerprint(), &self.category())
    }

    pub(crate) fn outcome(&self) -> &'static str {
        if self.counts { "finished" } else { "practice" }
    }

    // Records are stored under this value, so it must never change.
    fn fingerprint(&self) -> Fingerprint {
        let mut hash = Sha256::new();
        hash.update("tour");
        for stage in &self.stages {
            hash.update(stage.fingerprint.to_string());
        }
        let digits: String =
            hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        Fingerprint::parse(&digits).expect("eight bytes make sixteen digits")
    }

    fn category(&self) -> String {
        let mut names: Vec<&str> = self.stages.iter().map(|stage| &*stage.category).collect();
        names.retain(|name| !name.is_empty());
        if names.iter().all(|name| *name == names[0]) {
            names.truncate(1);
        }
        names.join("+")
    }
}
