//! Changes to a built course, each of which can be undone.

use glam::DVec3;

use crate::design::{Author, Design};
use crate::layout::{Gate, Layout, LayoutError};

/// Older changes are forgotten.
const MOST_UNDONE: usize = 500;

/// A run stands only on its own layout, so the two are kept together.
type Version = (Layout, Option<Author>);

/// Edits one course. A point is 0 for the start, and counts the gates from 1. A change to a point
/// that is not there does nothing.
#[derive(Clone, Debug)]
pub struct Editor {
    /// Its names and its light are changed directly, and are not undone.
    pub design: Design,
    earlier: Vec<Version>,
    later: Vec<Version>,
}

impl Editor {
    /// Begins with nothing to undo.
    pub fn new(design: Design) -> Self {
        Self { design, earlier: Vec::new(), later: Vec::new() }
    }

    /// Adds a gate after that point, as wide as the gate before it.
    pub fn add_after(&mut self, point: usize, place: DVec3) -> Result<(), LayoutError> {
        let mut layout = self.design.layout.clone();
        let index = point.min(layout.gates.len());
        let width = layout.gates[..index].last().map_or(layout.usual_width(), |gate| gate.width);
        layout.gates.insert(index, Gate { place: layout.round(place)?, width });
        self.change_to(layout)
    }

    /// Moves the start or a gate.
    pub fn move_to(&mut self, point: usize, place: DVec3) -> Result<(), LayoutError> {
        let mut layout = self.design.layout.clone();
        let place = layout.round(place)?;
        if point == 0 {
            layout.start = place;
        } else if let Some(gate) = layout.gates.get_mut(point - 1) {
            gate.place = place;
        }
        self.change_to(layout)
    }

    /// Makes a gate that many metres wider, or narrower.
    pub fn widen(&mut self, point: usize, metres: i8) -> Result<(), LayoutError> {
        let mut layout = self.design.layout.clone();
        if let Some(gate) = point.checked_sub(1).and_then(|index| layout.gates.get_mut(index)) {
            gate.width = gate.width.saturating_add_signed(metres);
        }
        self.change_to(layout)
    }

    /// Takes a gate away.
    pub fn remove(&mut self, point: usize) -> Result<(), LayoutError> {
        let mut layout = self.design.layout.clone();
        if (1..=layout.gates.len()).contains(&point) {
            layout.gates.remove(point - 1);
        }
        self.change_to(layout)
    }

    /// Whether there is a change to undo.
    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Whether there is one to make again.
    pub fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    /// Takes back the latest change, and brings back the run that it had made void.
    pub fn undo(&mut self) {
        if let Some(version) = self.earlier.pop() {
            let present = self.replace(version);
            self.later.push(present);
        }
    }

    /// Makes the change that was undone last.
    pub fn redo(&mut self) {
        if let Some(version) = self.later.pop() {
            let present = self.replace(version);
            self.earlier.push(present);
        }
    }

    fn change_to(&mut self, layout: Layout) -> Result<(), LayoutError> {
        layout.check()?;
        if layout == self.design.layout {
            return Ok(());
        }
        if self.earlier.len() == MOST_UNDONE {
            self.earlier.remove(0);
        }
        let present = self.replace((layout, None));
        self.earlier.push(present);
        self.later.clear();
        Ok(())
    }

    fn replace(&mut self, (layout, author): Version) -> Version {
        let layout = std::mem::replace(&mut self.design.layout, layout);
        (layout, std::mem::replace(&mut self.design.author, author))
    }
}
