//! Reads a table of upright rectangular gates, one a row, with the laps written out.

use std::path::Path;

use gatelap::{Course, DVec3, GatePlan, MAX_PASSES, Rules, Shape};

use crate::files::InputError;
use crate::table::{Column, Table};
use crate::trace::with_standing_start;

const COLUMNS: [Column; 8] = [
    Column::metres(&["x"]),
    Column::metres(&["y"]),
    Column::metres(&["z"]),
    Column::metres(&["nx"]),
    Column::metres(&["ny"]),
    Column::metres(&["nz"]),
    Column::metres(&["width"]),
    Column::metres(&["height"]),
];

/// The course, and the line of each gate.
pub fn read(path: &Path, id: &str) -> Result<(Course, Vec<usize>), InputError> {
    let mut table = Table::open(path, COLUMNS)?;
    let mut builder = Course::builder(id);
    let mut lines = Vec::new();
    while let Some([x, y, z, nx, ny, nz, width, height]) = table.next_row()? {
        let gate = GatePlan::new(DVec3::new(x, y, z), Shape::Rectangle { width, height });
        builder = builder.gate(gate.facing(DVec3::new(nx, ny, nz)));
        lines.push(table.line());
        if lines.len() >= MAX_PASSES {
            return Err(table.blame(format!("a table may hold fewer than {MAX_PASSES} gates")));
        }
    }
    // One gate alone can only be a finish line.
    if lines.len() == 1 {
        builder = builder.rules(with_standing_start(Rules::default()));
    }
    match builder.build() {
        Ok(course) => Ok((course, lines)),
        Err(error) => Err(InputError::new(path, &error).on(error.gate.map(|gate| lines[gate]))),
    }
}
