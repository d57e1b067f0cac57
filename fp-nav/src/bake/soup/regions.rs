//! Partitioning the heightfield into regions that project onto the plane: no region overlaps
//! itself, and its spans that adjoin in plan are connected.

use super::heightfield::{CORNERS, Heightfield, SIDES};
use crate::plane::{NONE, Xz};
use alloc::{vec, vec::Vec};

/// A region stays within a tile of this many cells a side, which bounds the work on it.
const TILE: i32 = 128;

pub(super) struct Regions {
    /// Each cell's region, or [`NONE`].
    of_cell: Vec<u32>,
    /// Each region's cells.
    pub(super) members: Vec<Vec<u32>>,
}

impl Regions {
    pub(super) fn grow(floors: &Heightfield) -> Self {
        let mut all = Self { of_cell: vec![NONE; floors.cells.len()], members: Vec::new() };
        for (seed, first) in (0..).zip(&floors.cells) {
            if first.label == NONE || all.of(seed) != NONE {
                continue;
            }
            let tile = |place: Xz| (place.x / TILE, place.z / TILE);
            let (region, mut members, mut next) = (all.members.len() as u32, vec![seed], 0);
            all.of_cell[seed as usize] = region;
            while let Some(&member) = members.get(next) {
                next += 1;
                for other in (0..4).filter_map(|side| floors.beyond(member, side)) {
                    let cell = floors.cell(other);
                    if all.of(other) == NONE
                        && (cell.label, tile(cell.place)) == (first.label, tile(first.place))
                        && all.fits(floors, other, region)
                    {
                        all.of_cell[other as usize] = region;
                        members.push(other);
                    }
                }
            }
            all.members.push(members);
        }
        all
    }

    pub(super) fn of(&self, cell: u32) -> u32 {
        self.of_cell[cell as usize]
    }

    /// The region's cell in a column.
    pub(super) fn member_at(&self, floors: &Heightfield, region: u32, place: Xz) -> Option<u32> {
        let is_inside = (0..floors.width).contains(&place.x) && place.z >= 0;
        let column = is_inside.then(|| (place.z * floors.width + place.x) as usize)?;
        (*floors.columns.get(column)?..*floors.columns.get(column + 1)?)
            .find(|&it| self.of(it) == region)
    }

    fn fits(&self, floors: &Heightfield, cell: u32, region: u32) -> bool {
        let member = |step: Xz| self.member_at(floors, region, floors.cell(cell).place + step);
        let side_fits = |side: usize| {
            member(SIDES[side]).is_none_or(|it| floors.beyond(cell, side) == Some(it))
        };
        let corner_fits = |corner: usize| {
            let diagonal = member(CORNERS[corner] + CORNERS[corner] - CORNERS[2]);
            diagonal.is_none_or(|other| floors.around(cell, corner).any(|it| it.0 == other))
        };
        member(Xz::ZERO).is_none() && (0..4).all(|it| side_fits(it) && corner_fits(it))
    }
}
