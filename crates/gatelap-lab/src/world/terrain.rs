//! Ground as a grid of heights. Each cell is two triangles, split from its first corner to its last.

use glam::{DVec2, DVec3};

/// Why heights do not make a terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TerrainError {
    /// They are not at least two whole rows of at least two.
    #[error("a terrain needs at least 2 by 2 heights, in whole rows")]
    NotAGrid,
    /// A height, the origin or the cell size is not usable.
    #[error("a terrain needs finite heights and a cell size of at least a millimetre")]
    NotFinite,
}

/// A height field. Rows run along x, and follow each other along z.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    heights: Vec<f32>,
    columns: usize,
    rows: usize,
    origin: DVec2,
    cell: f64,
    per_cell: f64,
}

impl Terrain {
    /// `origin` is the x and z of the first height, and `cell` the metres from one to the next.
    pub fn new(
        heights: Vec<f32>,
        columns: usize,
        origin: DVec2,
        cell: f64,
    ) -> Result<Self, TerrainError> {
        if columns < 2 || heights.len() / columns < 2 || !heights.len().is_multiple_of(columns) {
            return Err(TerrainError::NotAGrid);
        }
        let is_placed = origin.is_finite() && cell.is_finite() && cell >= 1e-3;
        if !is_placed || !heights.iter().all(|height| height.is_finite()) {
            return Err(TerrainError::NotFinite);
        }
        Ok(Self {
            rows: heights.len() / columns,
            heights,
            columns,
            origin,
            cell,
            per_cell: 1.0 / cell,
        })
    }

    /// A square of `count` by `count` heights about the origin, each from its x and z.
    pub fn square(
        count: usize,
        cell: f64,
        height: impl Fn(DVec2) -> f64,
    ) -> Result<Self, TerrainError> {
        let origin = DVec2::splat(-cell * (count as f64 - 1.0) / 2.0);
        let place = |index: usize| {
            origin + DVec2::new((index % count) as f64, (index / count) as f64) * cell
        };
        let heights = (0..count * count).map(|index| height(place(index)) as f32).collect();
        Self::new(heights, count, origin, cell)
    }

    /// The heights, row by row.
    pub fn heights(&self) -> &[f32] {
        &self.heights
    }

    /// How many heights there are along x and along z.
    pub fn size(&self) -> (usize, usize) {
        (self.columns, self.rows)
    }

    /// Metres from one height to the next.
    pub fn cell(&self) -> f64 {
        self.cell
    }

    /// The least and the greatest x and z.
    #[inline]
    pub fn bounds(&self) -> (DVec2, DVec2) {
        let cells = DVec2::new(self.columns as f64 - 1.0, self.rows as f64 - 1.0);
        (self.origin, self.origin + cells * self.cell)
    }

    /// One point of the grid.
    pub fn vertex(&self, column: usize, row: usize) -> DVec3 {
        let place = self.origin + DVec2::new(column as f64, row as f64) * self.cell;
        DVec3::new(place.x, f64::from(self.heights[row * self.columns + column]), place.y)
    }

    /// The cell that holds a place, and how far across it the place is. Outside, the nearest edge stands in.
    #[inline]
    fn locate(&self, place: DVec2) -> (usize, usize, DVec2) {
        let grid = (place - self.origin) * self.per_cell;
        let column = (grid.x as u32).min(self.columns as u32 - 2);
        let row = (grid.y as u32).min(self.rows as u32 - 2);
        let within = grid - DVec2::new(f64::from(column), f64::from(row));
        (column as usize, row as usize, within.clamp(DVec2::ZERO, DVec2::ONE))
    }

    pub(crate) fn column_at(&self, place: DVec2) -> usize {
        let (column, _, _) = self.locate(place);
        column
    }

    pub(crate) fn row_at(&self, place: DVec2) -> usize {
        let (_, row, _) = self.locate(place);
        row
    }

    /// The height at a place, and its rise per metre along x and z.
    #[inline]
    pub fn surface(&self, place: DVec2) -> (f64, DVec2) {
        let (column, row, within) = self.locate(place);
        let height = |offset: usize| f64::from(self.heights[row * self.columns + column + offset]);
        let first = height(0);
        let last = height(self.columns + 1);
        let rise = if within.x >= within.y {
            DVec2::new(height(1) - first, last - height(1))
        } else {
            DVec2::new(last - height(self.columns), height(self.columns) - first)
        };
        (first + rise.dot(within), rise * self.per_cell)
    }

    /// The height at a place.
    #[inline]
    pub fn height(&self, place: DVec2) -> f64 {
        self.surface(place).0
    }

    /// The two triangles of a cell.
    pub fn triangles(&self, column: usize, row: usize) -> [[DVec3; 3]; 2] {
        let corner = |right, down| self.vertex(column + right, row + down);
        let first = corner(0, 0);
        let last = corner(1, 1);
        [[first, corner(1, 0), last], [first, last, corner(0, 1)]]
    }
}
