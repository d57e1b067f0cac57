//! A shape's box in the broad phase. It is larger than the shape needs, so that it rarely changes.

use crate::{
    BodyKind, Space,
    number::{Bounds, Length, Vector},
    scale::Scale,
    shape::Parts,
    space::Frame,
    tree::{Cells, Layer},
};

#[inline(always)]
pub(crate) fn layer(kind: BodyKind) -> Layer {
    if kind == BodyKind::Static { Layer::Static } else { Layer::Moving }
}

/// What the box must cover: two of these overlap before their shapes come within the margin.
#[inline]
pub(crate) fn needed<const D: usize, S: Space<D>>(
    parts: Parts<'_, D, S>,
    pose: &Frame<D, S>,
    scale: &Scale,
) -> Bounds<D> {
    parts.bounds(pose).grown(scale.margin() / 2)
}

/// A new box, for a shape that moved by `shift` in the last tick.
#[inline]
pub(crate) fn cells<const D: usize>(
    needed: Bounds<D>,
    layer: Layer,
    shift: Vector<D>,
    scale: &Scale,
) -> Cells<D> {
    if layer == Layer::Static {
        return Cells::around(needed);
    }
    let spare = (needed.half_extents().max_abs() / 4).min(scale.slop * 10);
    let reach = Vector::splat(spare * 16);
    let ahead = Vector::from_fn(|axis| shift[axis] * 4).min(reach).max(-reach);
    Cells::around(needed.grown(spare).swept(ahead))
}

/// How far the shape can move in any direction and stay covered; negative if it is not.
#[inline]
pub(crate) fn room<const D: usize>(needed: Bounds<D>, cells: &Cells<D>) -> Length {
    let covered = cells.bounds();
    let spare = (needed.min - covered.min).min(covered.max - needed.max);
    spare.0.into_iter().min().unwrap_or_default()
}
