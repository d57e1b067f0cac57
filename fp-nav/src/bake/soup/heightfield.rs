//! The heightfield of walkable spans: their connections, and erosion by the agent radius.

use super::settings::Sizes;
use crate::plane::{NONE, Vertex, Xz, square};
use alloc::{collections::VecDeque, vec, vec::Vec};
use core::iter::successors;

/// The steps to a cell's neighbours, counter-clockwise. Side `i` runs from corner `i` to `i + 1`.
pub(super) const SIDES: [Xz; 4] = [Xz::new(0, -1), Xz::new(1, 0), Xz::new(0, 1), Xz::new(-1, 0)];
pub(super) const CORNERS: [Xz; 4] = [Xz::new(0, 0), Xz::new(1, 0), Xz::new(1, 1), Xz::new(0, 1)];

/// Where the grid lies.
#[derive(Clone, Copy)]
pub(super) struct CellGrid {
    pub(super) origin: Xz,
    pub(super) cell: i32,
}

impl CellGrid {
    pub(super) fn corner(self, place: Xz) -> Xz {
        self.origin + Xz::new(place.x * self.cell, place.z * self.cell)
    }

    pub(super) fn centre(self, place: Xz) -> Xz {
        self.corner(place) + Xz::new(self.cell / 2, self.cell / 2)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Span {
    /// Its column, in cells.
    pub(super) place: Xz,
    pub(super) height: i32,
    pub(super) ceiling: i32,
    /// [`NONE`] once it is removed.
    pub(super) label: u32,
    /// Whether it is inside a body that is open only below, such as a block with no bottom.
    pub(super) is_enclosed: bool,
    /// The cell beyond each side, or [`NONE`].
    pub(super) links: [u32; 4],
}

pub(super) struct Heightfield {
    pub(super) lattice: CellGrid,
    pub(super) width: i32,
    pub(super) cells: Vec<Span>,
    /// Where each column's cells start, row by row, and where the last ends.
    pub(super) columns: Vec<u32>,
}

impl Heightfield {
    #[inline]
    pub(super) fn cell(&self, cell: u32) -> &Span {
        &self.cells[cell as usize]
    }

    #[inline]
    pub(super) fn beyond(&self, cell: u32, side: usize) -> Option<u32> {
        Some(self.cell(cell).links[side % 4]).filter(|&link| link != NONE)
    }

    /// A cell has one partner on a side at most, since the climb is less than the headroom.
    pub(super) fn link(&mut self, sizes: &Sizes) {
        for index in 0..self.cells.len() {
            let own = self.cells[index];
            for side in [1, 2] {
                let Xz { x, z } = own.place + SIDES[side];
                let column = (z * self.width + x) as usize;
                let Some(&[first, end]) = self.columns.get(column..column + 2) else { continue };
                let can_enter = |&other: &u32| {
                    let Span { height, ceiling, .. } = *self.cell(other);
                    let room = ceiling.min(own.ceiling).saturating_sub(height.max(own.height));
                    x < self.width
                        && (height - own.height).abs() <= sizes.climb
                        && room >= sizes.height
                };
                if let Some(other) = (first..end).find(can_enter) {
                    self.cells[index].links[side] = other;
                    self.cells[other as usize].links[(side + 2) % 4] = index as u32;
                }
            }
        }
    }

    fn remove(&mut self, cell: u32) {
        for side in 0..4 {
            if let Some(other) = self.beyond(cell, side) {
                self.cells[other as usize].links[(side + 2) % 4] = NONE;
            }
        }
        let cell = &mut self.cells[cell as usize];
        (cell.label, cell.links) = (NONE, [NONE; 4]);
    }

    /// Removes the cells of which any part is nearer than `radius` to a wall or a ledge.
    pub(super) fn erode(&mut self, radius: i32) {
        let size = self.lattice.cell;
        let gap = |offset: Xz| {
            let between = |cells: i32| square((cells.abs() - 1).max(0) * size);
            // Among equal gaps, the wall that is straight across will stay the nearest.
            (between(offset.x) + between(offset.z), offset.length_squared())
        };
        // The way from each cell to the nearest place that could not be entered.
        let mut walls: Vec<Option<Xz>> = vec![None; self.cells.len()];
        let mut offers = VecDeque::new();
        for cell in 0..self.cells.len() as u32 {
            let closed = (0..4).filter(|&side| self.beyond(cell, side).is_none());
            offers.extend(closed.map(|side| (cell, SIDES[side])));
        }
        while let Some((cell, offset)) = offers.pop_front() {
            let wall = &mut walls[cell as usize];
            let is_nearer = wall.is_none_or(|known| gap(offset) < gap(known));
            if offset != Xz::ZERO && gap(offset).0 < square(radius) && is_nearer {
                *wall = Some(offset);
                let offer = |side| Some((self.beyond(cell, side)?, offset - SIDES[side]));
                offers.extend((0..4).filter_map(offer));
            }
        }
        (0..).zip(walls).filter(|it| it.1.is_some()).for_each(|(cell, _)| self.remove(cell));
    }

    /// Drops those that are small or wholly enclosed. An attic with a stair is not wholly so.
    pub(super) fn drop_islands(&mut self, min_cells: usize) {
        let (mut seen, mut island) = (vec![false; self.cells.len()], Vec::new());
        for seed in 0..self.cells.len() as u32 {
            let mut is_new = |cell: &u32| !core::mem::replace(&mut seen[*cell as usize], true);
            island.clear();
            island.extend(Some(seed).filter(&mut is_new));
            let mut next = 0;
            while let Some(&cell) = island.get(next) {
                island
                    .extend((0..4).filter_map(|side| self.beyond(cell, side)).filter(&mut is_new));
                next += 1;
            }
            if island.len() < min_cells || island.iter().all(|&it| self.cell(it).is_enclosed) {
                island.iter().for_each(|&cell| self.remove(cell));
            }
        }
    }

    /// The linked cells that share a corner, each with its own number for it. Some come twice.
    pub(super) fn around(&self, cell: u32, corner: usize) -> impl Iterator<Item = (u32, usize)> {
        let turn = move |side: usize, shift: usize| {
            let next = move |&(cell, corner): &(u32, usize)| {
                Some((self.beyond(cell, corner + side)?, (corner + shift) % 4))
            };
            successors(Some((cell, corner)), next).take(4)
        };
        turn(0, 3).chain(turn(3, 1).skip(1))
    }

    /// A corner, in cells, at the height of the highest cell that shares it.
    pub(super) fn vertex(&self, cell: u32, corner: usize) -> Vertex {
        let heights = self.around(cell, corner).map(|(cell, _)| self.cell(cell).height);
        Vertex::new(self.cell(cell).place + CORNERS[corner], heights.fold(i32::MIN, i32::max))
    }
}
