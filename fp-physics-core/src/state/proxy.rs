//! A shape's box in the broad phase. It is larger than the shape needs, so that it rarely changes.

use super::{body::BodyKind, scale::Scale};
use crate::{
    foundation::{Aabb, Layer, Length, Vector},
    geometry::{Dimension, Parts, PlacementOf},
};
use fp_spatial::QuantisedAabb;

#[inline(always)]
pub(crate) fn proxy_layer(kind: BodyKind) -> Layer {
    if kind == BodyKind::Static { Layer::Static } else { Layer::Moving }
}

/// What the box must cover: two of these overlap before their shapes come within the margin.
#[inline]
pub(crate) fn tight_aabb<const D: usize, S: Dimension<D>>(
    parts: Parts<'_, D, S>,
    pose: &PlacementOf<D, S>,
    scale: &Scale,
) -> Aabb<D> {
    parts.bounds(pose).grown(scale.margin() / 2)
}

/// A new box, for a shape that moved by `shift` in the last tick.
#[inline]
pub(crate) fn fat_aabb<const D: usize>(
    needed: Aabb<D>,
    layer: Layer,
    shift: Vector<D>,
    scale: &Scale,
) -> QuantisedAabb<D> {
    if layer == Layer::Static {
        return needed.quantised();
    }
    let spare = (needed.half_extents().max_abs() / 4).min(scale.slop * 10);
    let reach = Vector::splat(spare * 16);
    let ahead = Vector::from_fn(|axis| shift[axis] * 4).min(reach).max(-reach);
    needed.grown(spare).swept(ahead).quantised()
}

/// How far the shape can move in any direction and stay covered; negative if it is not.
#[inline]
pub(crate) fn room_inside<const D: usize>(needed: Aabb<D>, quantised: &QuantisedAabb<D>) -> Length {
    let covered = Aabb::from_quantised(quantised);
    let spare = (needed.min - covered.min).min(covered.max - needed.max);
    spare.0.into_iter().min().unwrap_or_default()
}
