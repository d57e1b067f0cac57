//! A box that moves along a line.

use super::Cells;
use crate::number::{Bounds, Direction, Length, spin_axes};

/// A box that moves from where it starts, for `distance` along `direction`.
#[derive(Clone, Copy, Debug)]
pub struct Sweep<const D: usize> {
    /// Where the box starts.
    pub start: Bounds<D>,
    /// Where it heads.
    pub direction: Direction<D>,
    distance: Length,
    /// Around all of the way.
    cells: Cells<D>,
}

impl<const D: usize> Sweep<D> {
    /// A sweep of at most a few [`Length::SPAN`].
    #[inline]
    pub fn new(start: Bounds<D>, direction: Direction<D>, distance: Length) -> Self {
        let cells = Cells::around(start.swept(direction * distance));
        Self { start, direction, distance, cells }
    }

    /// How far it goes.
    #[inline]
    pub fn distance(&self) -> Length {
        self.distance
    }

    /// Ends the sweep sooner, once something nearer has been hit.
    #[inline]
    pub fn shorten(&mut self, distance: Length) {
        *self = Self::new(self.start, self.direction, distance.min(self.distance));
    }

    /// The box around all of the way.
    #[inline]
    pub fn bounds(&self) -> Bounds<D> {
        self.start.swept(self.direction * self.distance)
    }

    /// Whether it may meet a box; if so, how far along that box's middle is.
    #[inline]
    pub(super) fn meets(&self, cells: &Cells<D>) -> Option<Length> {
        if !self.cells.overlaps(cells) {
            return None;
        }
        // Cut down to what is near, so that no product overflows for a box that spans the world.
        let bounds = cells.bounds().intersection(self.cells.bounds())?;
        let offset = bounds.centre() - self.start.centre();
        let half = bounds.half_extents() + self.start.half_extents();
        // The separating axes that remain are the direction crossed with each coordinate axis.
        let miss = offset.moment(self.direction);
        let reach = |i: usize, j: usize| half[i % D] * self.direction[j % D].abs();
        let slack = Length(1 << 20) + self.distance / (1 << 24);
        let is_met = (0..spin_axes(D)).all(|axis| {
            let (i, j) = if D == 2 { (0, 1) } else { (axis + 1, axis + 2) };
            miss[axis].abs() <= reach(i, j) + reach(j, i) + slack
        });
        is_met.then(|| offset.along(self.direction))
    }
}
