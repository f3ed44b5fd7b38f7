//! When a racer was last at each distance.

use std::sync::Arc;

/// Entries are at least this many seconds apart.
const INTERVAL: f64 = 0.2;
/// With this many entries, which is four hours' worth, every second one is dropped.
const MOST_ENTRIES: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub distance: f64,
    pub seconds: f64,
}

/// Its distances and its times both rise. Clones share the same data until one of them is added to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trail {
    entries: Option<Arc<Vec<Entry>>>,
    /// When the next entry is due.
    next_at: f64,
}

impl Trail {
    #[inline]
    pub fn add(&mut self, entry: Entry) {
        if entry.seconds < self.next_at {
            return;
        }
        self.next_at = entry.seconds + INTERVAL;
        let entries = Arc::make_mut(self.entries.get_or_insert_default());
        while entries.last().is_some_and(|last| last.distance > entry.distance) {
            entries.pop();
        }
        // A stop needs only its beginning and its end.
        if entries.len() > 1 && entries[entries.len() - 2].distance == entry.distance {
            entries.pop();
        }
        if entries.len() == MOST_ENTRIES {
            *entries = entries.iter().copied().step_by(2).collect();
        }
        entries.push(entry);
    }

    /// When a racer who is now at `latest` last came by that distance.
    pub fn seconds_at(&self, distance: f64, latest: Entry) -> f64 {
        if distance >= latest.distance {
            return latest.seconds;
        }
        let entries = self.entries.as_deref().map_or(&[][..], Vec::as_slice);
        let after = entries.partition_point(|entry| entry.distance <= distance);
        let later = match entries.get(after) {
            Some(&entry) if entry.distance <= latest.distance => entry,
            _ => latest,
        };
        if after == 0 {
            return later.seconds;
        }
        let earlier = entries[after - 1];
        let share = (distance - earlier.distance) / (later.distance - earlier.distance);
        earlier.seconds + (later.seconds - earlier.seconds) * share
    }
}
