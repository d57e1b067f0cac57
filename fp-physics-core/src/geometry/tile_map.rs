//! A grid of tiles in the x-y plane. Each cell names a kind, and the kinds are the members of a [`Level`].
//!
//! The grid is kept among the arena's elements, as bytes: the number of columns and of rows, the side of a cell, and
//! then a byte for each cell, row by row. A cell's index is its part.

use super::{
    convex::{Convex, Geometry, Solid},
    dimension::{ConvexOf, Dimension, ElementOf},
    level::{Level, LevelMember},
};
use crate::foundation::{Aabb, Error, Length, Sweep, Vector, require};
use alloc::vec::Vec;
use core::ops::Range;
use fp_arena::{State, bytes_of, from_bytes};
use smallvec::SmallVec;

const HEADER_BYTES: usize = 16;
const MAX_CELLS: u64 = 1 << 24;

#[derive(Clone, Copy)]
pub(crate) struct TileMap<'a, const D: usize, S: Dimension<D>> {
    pub kinds: &'a Level<D, S>,
    /// There is at least one, which holds all of the header.
    pub elements: &'a [ElementOf<D, S>],
}

/// The element with these bytes, and zeros after them.
fn element<E: State>(bytes: &[u8]) -> E {
    let mut padded = SmallVec::<[u8; 32]>::from_slice(bytes);
    padded.resize(size_of::<E>(), 0);
    from_bytes(&padded).unwrap_or(E::ZERO)
}

impl<'a, const D: usize, S: Dimension<D>> TileMap<'a, D, S> {
    const ELEMENT_BYTES: usize = size_of::<ElementOf<D, S>>();

    /// The elements of a grid, which is still to be [checked](Self::check).
    pub(crate) fn pack(
        [columns, rows]: [u32; 2],
        side: Length,
        tiles: &[u8],
    ) -> Vec<ElementOf<D, S>> {
        let bytes = [&columns.to_le_bytes()[..], &rows.to_le_bytes(), &side.0.to_le_bytes(), tiles]
            .concat();
        bytes.chunks(Self::ELEMENT_BYTES).map(element).collect()
    }

    /// Whether untrusted elements are safe to collide.
    pub(crate) fn check(self) -> Result<(), Error> {
        require(D == 2 && !self.elements.is_empty(), "a tile map is for 2D")?;
        let ([columns, rows], side) = self.header();
        let cells = u64::from(columns) * u64::from(rows);
        require((1..=MAX_CELLS).contains(&cells), "a tile map has from 1 to 16,777,216 cells")?;
        let is_small = side.0 > 0 && side <= Length::SPAN / columns.max(rows).into();
        require(is_small, "a tile map reaches past 4,194,304 units")?;
        let is_whole =
            self.elements.len() == (HEADER_BYTES + cells as usize).div_ceil(Self::ELEMENT_BYTES);
        require(is_whole, "a tile map has the wrong number of tiles")?;

        let kinds = self.kinds.members();
        require(kinds.len() <= usize::from(u8::MAX), "a tile map has at most 255 kinds of tile")?;
        let reach = side / 2 + side / 1024;
        for (kind, number) in kinds.iter().zip(1..) {
            let (solid, bounds) = (kind.geometry.solid(), kind.geometry.solid().local_bounds());
            if solid.convex().is_none()
                || !bounds.min.is_within(reach)
                || !bounds.max.is_within(reach)
            {
                return Err(Error::invalid(format_args!(
                    "tile kind {number} is not convex, or reaches out of its cell"
                )));
            }
        }
        (0..cells as u32).try_for_each(|part| self.check_kind(self.kind(part)))
    }

    pub(crate) fn check_kind(self, kind: u8) -> Result<(), Error> {
        match self.kinds.members().len() {
            count if usize::from(kind) <= count => Ok(()),
            count => Err(Error::invalid(format_args!(
                "a tile is of kind {kind}, but the map has {count}"
            ))),
        }
    }

    /// The numbers of columns and rows, and the side of a cell.
    #[inline]
    pub(crate) fn header(self) -> ([u32; 2], Length) {
        let bytes = bytes_of(&self.elements[0]);
        let word = |start: usize| {
            bytes
                .get(start..start + 8)
                .and_then(|it| it.try_into().ok())
                .map_or(0, u64::from_le_bytes)
        };
        ([word(0) as u32, (word(0) >> 32) as u32], Length(word(8) as i64))
    }

    pub(crate) fn part_count(self) -> u32 {
        self.header().0.into_iter().product()
    }

    /// The column and the row of a part.
    #[inline]
    pub(crate) fn cell_of(self, part: u32) -> [u32; 2] {
        let ([columns, _], _) = self.header();
        [part % columns, part / columns]
    }

    /// The inverse of [`cell_of`](Self::cell_of), if the map has that cell.
    pub(crate) fn part_at(self, [column, row]: [u32; 2]) -> Option<u32> {
        let ([columns, rows], _) = self.header();
        (column < columns && row < rows).then(|| row * columns + column)
    }

    /// Which element holds a part's byte, and where.
    #[inline(always)]
    fn place_of(part: u32) -> (usize, usize) {
        let byte = HEADER_BYTES + part as usize;
        (byte / Self::ELEMENT_BYTES, byte % Self::ELEMENT_BYTES)
    }

    /// 0 if the cell is empty.
    #[inline(always)]
    pub(crate) fn kind(self, part: u32) -> u8 {
        let (element, byte) = Self::place_of(part);
        bytes_of(&self.elements[element])[byte]
    }

    /// Sets a part's kind among a map's elements. `index_mut` gives one of them.
    pub(crate) fn set_kind<'e>(
        part: u32,
        kind: u8,
        index_mut: impl FnOnce(usize) -> &'e mut ElementOf<D, S>,
    ) {
        let (index, byte) = Self::place_of(part);
        let held = index_mut(index);
        let mut bytes = SmallVec::<[u8; 32]>::from_slice(bytes_of(held));
        bytes[byte] = kind;
        *held = element(&bytes);
    }

    /// An empty cell gives the first kind, for the sake of a pair that the next step will drop.
    #[inline]
    pub(crate) fn member(self, part: u32) -> &'a LevelMember<D, S> {
        &self.kinds.members()[usize::from(self.kind(part).max(1)) - 1]
    }

    #[inline(never)]
    pub(crate) fn part(self, part: u32) -> ConvexOf<'a, D, S> {
        self.member(part)
            .geometry
            .solid()
            .part(0)
            .moved(self.cell_bounds(self.cell_of(part)).centre())
    }

    pub(crate) fn cell_bounds(self, cell: [u32; 2]) -> Aabb<D> {
        let side = self.header().1;
        let min = Vector::from_fn(|axis| side * i64::from(cell[axis % 2]));
        Aabb { min, max: min + Vector::splat(side) }
    }

    pub(crate) fn bounds(self) -> Aabb<D> {
        Aabb { min: Vector::ZERO, max: self.cell_bounds(self.header().0).min }
            .grown(self.header().1 / 1024)
    }

    /// The columns and the rows that a box reaches into.
    fn spans(self, bounds: Aabb<D>) -> [Range<u32>; 2] {
        let (counts, side) = self.header();
        let bounds = bounds.grown(side / 1024);
        [0, 1].map(|axis| {
            let index = |at: Length, more: i64| {
                (at.0.div_euclid(side.0) + more).clamp(0, counts[axis].into()) as u32
            };
            index(bounds.min[axis], 0)..index(bounds.max[axis], 1)
        })
    }

    /// The tiles in the cells that a box reaches into.
    pub(crate) fn parts_near(self, bounds: Aabb<D>) -> impl Iterator<Item = u32> + Clone {
        let ([across, up], ([columns, _], _)) = (self.spans(bounds), self.header());
        let parts =
            up.flat_map(move |row| across.clone().map(move |column| row * columns + column));
        parts.filter(move |&part| self.kind(part) != 0)
    }

    /// Goes along a sweep a cell's length at a time, from where it may first be over the map.
    pub(crate) fn parts_along(
        self,
        sweep: &mut Sweep<D>,
        visit: &mut dyn FnMut(u32, &mut Sweep<D>),
    ) {
        let (bounds, side, Sweep { start, direction, .. }) =
            (self.bounds(), self.header().1, *sweep);
        let Some(over) = sweep.bounds().intersection(bounds) else { return };
        // Along the direction, the box reaches that part of the map between these distances.
        let span = |it: Aabb<D>| {
            let ends =
                (0..D).map(|axis| [it.min[axis] * direction[axis], it.max[axis] * direction[axis]]);
            ends.fold([Length::ZERO; 2], |[low, high], [a, b]| [low + a.min(b), high + a.max(b)])
        };
        let (mut gone, end) = (
            (span(over)[0] - span(start)[1] - side).max(Length::ZERO),
            span(over)[1] - span(start)[0] + side,
        );
        let mut seen = [0..0, 0..0];
        while gone <= sweep.distance().min(end) {
            let swept =
                start.moved(direction * gone).swept(direction * side.min(sweep.distance() - gone));
            for part in self.parts_near(swept) {
                if !self.cell_of(part).iter().zip(&seen).all(|(index, span)| span.contains(index)) {
                    visit(part, sweep);
                }
            }
            (seen, gone) = (self.spans(swept), gone + side);
        }
    }
}
