//! From the nearest points of two core shapes to a patch that they can rest on.

use super::{
    clip::{clip, clip_to_face},
    closed_form::on_segment,
    feature::{Polygon, facing, facing_in, leading_edge},
    pair::Pair,
    patch::Patch,
};
use crate::{
    geometry::CoreShape,
    number::{Direction, Length, Separation, Unit, Vector, signed},
};
use fp_physics_core::foundation::wide;

/// A face within 18° of the normal can be rested on.
const RESTING: Unit = Unit::per_mille(950);
/// The first's face is preferred to the second's by about a quarter of a degree.
const PREFERENCE: Unit = Unit(1 << 13);

/// The sine of the angle within which edges count as parallel, and as level.
const SKEW: Unit = Unit::per_mille(100);

/// Fills the patch for any pair, and returns a lower bound on the distance.
#[inline]
pub(super) fn collide(pair: &Pair<'_>, patch: &mut Patch) -> Length {
    let nearest = pair.nearest(&patch.approach());
    if nearest.distance <= patch.limit {
        around(pair, &nearest, patch);
    }
    nearest.distance
}

/// Fills the patch of a pair whose nearest points are known.
#[inline]
pub(super) fn around(pair: &Pair<'_>, nearest: &Separation, patch: &mut Patch) {
    patch.normal = nearest.normal;
    match (pair.first, pair.second) {
        (_, CoreShape::Point(_)) => {}
        (&CoreShape::Segment(own), &CoreShape::Segment([start, end])) => {
            along_edges(own, [pair.frame.apply(start), pair.frame.apply(end)], patch.radii, patch)
        }
        _ => between_features(pair, nearest, patch),
    }
    patch.include(nearest);
}

fn between_features(pair: &Pair<'_>, nearest: &Separation, patch: &mut Patch) {
    let (mut first, mut second) = (Polygon::new(), Polygon::new());
    let normal = nearest.normal;
    let faces = [
        facing(pair.first, normal, &mut first),
        facing_in(pair.frame, pair.second, -normal, &mut second).map(|it| -it),
    ];
    let [own, other] = faces.map(|face| face.map_or(Unit::ZERO, |it| it.dot(normal)));
    let is_second = other > own + PREFERENCE;
    if let Some(face) = faces[usize::from(is_second)].filter(|_| own.max(other) > RESTING) {
        // The face's own normal is steadier than one from a search, and is taken if it is as good.
        if face != normal && pair.gap(face) >= nearest.distance - patch.slack() {
            patch.normal = face;
            // Where a cylinder touches depends on the normal.
            if !is_second && matches!(pair.second, CoreShape::Cylinder { .. }) {
                second.clear();
                facing_in(pair.frame, pair.second, -face, &mut second);
            }
        }
        let (reference, incident) = if is_second { (&second, &first) } else { (&first, &second) };
        let mut clipped = Polygon::new();
        clipped.clone_from(incident);
        on_face(reference, face, &mut clipped, is_second, patch);
        if patch.points.len() > 1 {
            return;
        }
    }
    let is_rim = |core_shape: &CoreShape<'_>, corners: &Polygon| {
        matches!(core_shape, CoreShape::Cylinder { .. }) && corners.len() > 2
    };
    if !is_rim(pair.first, &first)
        && !is_rim(pair.second, &second)
        && patch.normal == normal
        && let Some(other) = leading_edge(&second, -normal)
        && let Some(edge) = leading_edge(&first, normal)
    {
        // The line found on a huge cylinder may be well off to the side of a small shape.
        let curve = pair.curvature_radius().min(pair.first.width()).min(pair.second.width());
        along_edges(edge, other, patch.radii + curve, patch);
    }
}

/// Adds the corners of `incident` that lie over the `reference` face. The face belongs to the first
/// core shape unless `is_second`; either way `face`, its normal, points from the first to the second.
pub(super) fn on_face(
    reference: &[Vector],
    face: Direction,
    incident: &mut Polygon,
    is_second: bool,
    patch: &mut Patch,
) {
    let normal = patch.normal;
    clip_to_face(incident, reference, signed(normal, is_second), patch.slack());
    let stretch = (face != normal).then(|| face.dot(normal).to_soft_float().recip());
    for &corner in incident.iter() {
        let height = signed((corner - reference[0]).along(face), is_second);
        let gap = stretch.map_or(height, |it| height * it);
        patch.add(if is_second { corner } else { corner - normal * gap }, gap);
    }
}

/// If two edges run side by side, the ends of their overlap become the patch. They may stray
/// sideways as far as surfaces of this `radius` stay within half the slop of flat.
fn along_edges(edge: [Vector; 2], other: [Vector; 2], radius: Length, patch: &mut Patch) {
    let span = other[1] - other[0];
    if span.along(patch.normal).abs() > span.sum_abs() * SKEW * 2 {
        return;
    }
    let Some(line) = (edge[1] - edge[0]).direction() else { return };
    if line.dot(patch.normal).abs() > SKEW || !span.moment(line).is_within(span.max_abs() * SKEW) {
        return;
    }
    let mut ends = Polygon::new();
    ends.extend(other);
    clip(&mut ends, patch.slack(), |end| (edge[0] - end).along(line));
    clip(&mut ends, patch.slack(), |end| (end - edge[1]).along(line));
    let [start, end] = ends[..] else { return };
    let beside = |end: Vector| {
        let point = on_segment(edge, end);
        let gap = (end - point).along(patch.normal);
        let stray = end - point - patch.normal * gap;
        (stray.dot_wide(stray) <= wide((radius + patch.slop).0, patch.slop.0))
            .then_some((point, gap))
    };
    if let Some(start) = beside(start)
        && let Some(end) = beside(end)
        && !(end.0 - start.0).is_within(patch.slop)
    {
        patch.points.clear();
        patch.add(start.0, start.1);
        patch.add(end.0, end.1);
    }
}
