//! A shape's records.

use super::scale::{Scale, Travel};
use crate::{
    foundation::{Error, Length, NONE, require},
    geometry::{Dimension, Parts},
};
use fp_arena::{AssetId, State, state};

#[state]
pub(crate) struct ShapeRecord {
    pub user_data: u64,
    pub body: u32,
    /// The body's next shape, or `NONE`.
    pub next: u32,
    pub geometry: u32,
    pub material: u32,
}

/// Either an asset, or a head and a run of the shared list of elements.
#[state]
pub(crate) struct GeometryRecord<H, L> {
    pub head: H,
    pub level: Option<AssetId<L>>,
    pub start: u32,
    pub len: u32,
}

/// Why the broad phase must look at a shape again. Each includes those before it.
#[state]
#[derive(PartialOrd, Ord)]
pub(crate) enum Mark {
    Clean,
    /// Within a step, a [plain](Proxy::is_plain) shape has a new box, and the old one is known.
    Drifted,
    /// It may have new neighbours.
    Outgrown,
    /// Its contacts are out of date.
    Moved,
    /// It was removed or replaced: its contacts are void.
    Reset,
}

/// What the broad phase keeps for each slot of the shape pool.
#[state]
pub(crate) struct Proxy {
    /// How far the shape can move before it might leave its box in the tree.
    pub room: Travel,
    /// The next marked shape, or `NONE`.
    pub next_marked: u32,
    /// How many shapes and joints the world had made before this one, modulo 2^32.
    pub serial: u32,
    pub mark: Mark,
    /// Whether it was convex and got all of its pairs when it was last looked up. One that overlaps very many
    /// shapes gets only some.
    pub is_plain: bool,
}

impl Proxy {
    pub(crate) const CLEAN: Self = Self { next_marked: NONE, ..Self::ZERO };

    /// Marks the proxy of `shape`, and adds it to the chain that starts at `first`.
    #[inline]
    pub(crate) fn raise(&mut self, shape: u32, mark: Mark, first: &mut u32) {
        if self.mark == Mark::Clean {
            self.next_marked = core::mem::replace(first, shape);
        }
        self.mark = self.mark.max(mark);
    }
}

/// Refuses a shape that is too small or too large for the world's length unit.
pub(crate) fn check_size<const D: usize, S: Dimension<D>>(
    parts: Parts<'_, D, S>,
    scale: &Scale,
) -> Result<(), Error> {
    let (bounds, limit) = (parts.local_bounds(), (scale.metre * 50_000).min(Length::SPAN));
    let is_near = bounds.min.is_within(limit) && bounds.max.is_within(limit);
    require(
        is_near,
        "a shape reaches more than 50 km, or 4,194,304 units, from its body's origin",
    )?;
    require(
        (bounds.max - bounds.min).max_abs() >= scale.metre / 1024,
        "a shape is under 1 mm across",
    )
}

/// A key that sorts shapes by age. Indices would not do: which one a shape gets depends on what was
/// removed elsewhere in the world.
#[inline(always)]
pub(crate) fn creation_order(proxies: &[Proxy], shape: u32) -> u64 {
    u64::from(proxies[shape as usize].serial) << 32 | u64::from(shape)
}
