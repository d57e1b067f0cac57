//! The agent that a level is baked for, and how finely.

use crate::{
    Error,
    bake::flat::check_radius,
    error::{ensure, raw_within},
    mesh::AgentSize,
    plane::square,
};
use fp_math::{Fp, fp};

/// How to bake a [`Soup`](crate::Soup). Lengths are in world units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BakeSettings {
    radius: Fp,
    height: Fp,
    step: Fp,
    slope: Fp,
    cell_size: Option<Fp>,
    height_error: Option<Fp>,
    min_island_area: Option<Fp>,
}

/// Checked settings, in raw units.
pub(super) struct Sizes {
    pub(super) radius: i32,
    pub(super) height: i32,
    pub(super) step: i32,
    /// The most that neighbouring cells may differ in height: a step, or one cell of slope.
    pub(super) climb: i32,
    /// The tangent of the steepest slope.
    pub(super) gradient: i64,
    pub(super) cell: i32,
    pub(super) height_error: i32,
    pub(super) min_island_cells: usize,
}

impl Default for BakeSettings {
    fn default() -> Self {
        Self::new()
    }
}

impl BakeSettings {
    /// For a person, in metres.
    pub const fn new() -> Self {
        Self {
            radius: fp!(0.5),
            height: fp!(2),
            step: fp!(0.9),
            slope: Fp::FRAC_PI_4,
            cell_size: None,
            height_error: None,
            min_island_area: None,
        }
    }

    /// The distance to keep from walls and ledges, from 0 to 128. The default is 0.5.
    #[must_use]
    pub const fn radius(self, radius: Fp) -> Self {
        Self { radius, ..self }
    }

    /// The headroom needed, from 0.01 to 1000. The default is 2.
    #[must_use]
    pub const fn height(self, height: Fp) -> Self {
        Self { height, ..self }
    }

    /// The highest step, up or down. It must be less than the height. The default is 0.9.
    #[must_use]
    pub const fn step(self, step: Fp) -> Self {
        Self { step, ..self }
    }

    /// The steepest slope in radians, up to 85°. The default is 45°.
    #[must_use]
    pub const fn slope(self, slope: Fp) -> Self {
        Self { slope, ..self }
    }

    /// The side of the cells in which the level is sampled, from 0.001 to 128. The default is a
    /// third of the radius, and at least 1/16 of the height.
    #[must_use]
    pub const fn cell_size(self, size: Fp) -> Self {
        Self { cell_size: Some(size), ..self }
    }

    /// How closely the mesh follows the cells' heights. The default is a tenth of the height.
    #[must_use]
    pub const fn height_error(self, error: Fp) -> Self {
        Self { height_error: Some(error), ..self }
    }

    /// Unconnected patches smaller than this are dropped. The default is the radius squared.
    #[must_use]
    pub const fn min_island_area(self, area: Fp) -> Self {
        Self { min_island_area: Some(area), ..self }
    }

    pub(super) fn sizes(&self) -> Result<Sizes, Error> {
        let radius = check_radius(self.radius)?;
        let height = raw_within("the agent height", self.height, fp!(0.01), AgentSize::MAX_HEIGHT)?;
        let step = raw_within("the step", self.step, Fp::ZERO, AgentSize::MAX_HEIGHT)?;
        ensure!(
            step < height,
            "the step, {}, must be less than the height, {}",
            self.step,
            self.height
        );
        raw_within("the slope in radians", self.slope, Fp::ZERO, fp!(85).to_radians())?;
        let cell = match self.cell_size {
            Some(size) => raw_within("the cell size", size, fp!(0.001), AgentSize::MAX_RADIUS)?,
            None => ((radius + 2) / 3).max(height / 16),
        };
        let height_error = match self.height_error {
            Some(error) => raw_within("the height error", error, fp!(0.001), self.height)?,
            None => height / 10,
        };
        let area = self.min_island_area.unwrap_or(self.radius * self.radius);
        ensure!(!area.is_negative(), "the least island area is {area}, but must not be negative");
        let cells = (area.raw().saturating_mul(1 << 16) / square(cell)).min(i32::MAX.into());
        // A slope exactly at the limit must survive the rounding of its vertices.
        let gradient = self.slope.tan().raw() + 16;
        let rise = ((gradient * i64::from(cell)) >> 16) as i32 + 4;
        let climb = (step + 2).max(rise).min(height - 1);
        Ok(Sizes {
            radius,
            height,
            step,
            climb,
            gradient,
            cell,
            height_error,
            min_island_cells: cells as usize,
        })
    }
}
