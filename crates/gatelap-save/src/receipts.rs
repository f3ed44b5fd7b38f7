//! Keeps what a store has entered until it is saved, in case another process has cleared the save.

use gatelap::records::{Receipt, Records};

/// A disk that keeps failing must not make receipts gather without end. The latest are kept.
const MAX_RECEIPTS: usize = 100;

#[derive(Debug)]
struct DatedReceipt {
    receipt: Receipt,
    /// When it was entered, in milliseconds since 1970.
    date: u64,
}

#[derive(Debug, Default)]
pub struct Receipts(Vec<DatedReceipt>);

impl Receipts {
    pub fn dated(receipts: Vec<Receipt>, date: u64) -> Self {
        Self(receipts.into_iter().map(|receipt| DatedReceipt { receipt, date }).collect())
    }

    pub fn append(&mut self, mut later: Self) {
        self.0.append(&mut later.0);
        let too_old = self.0.len().saturating_sub(MAX_RECEIPTS);
        self.0.drain(..too_old);
    }

    /// Drops those that the store has cleared itself. A clearing in `changes` is the store's own
    /// if the records that are `known` do not have it yet.
    pub fn drop_cleared(&mut self, changes: &Records, known: &Records) {
        self.0.retain(|held| {
            changes.clearing_since(&held.receipt) <= known.clearing_since(&held.receipt)
        });
    }

    /// Enters each again, unless the records were cleared after it was first entered.
    pub fn enter_into(&self, records: &mut Records) {
        for held in &self.0 {
            if records.clearing_since(&held.receipt).is_none_or(|cleared| cleared <= held.date) {
                records.enter_again(&held.receipt);
            }
        }
    }
}
