//! A convex core shape against one triangle of a mesh or a height field.
//!
//! A triangle pushes along its own normal, or from an edge or corner that really stands out of the
//! surface. Pushing from any other would be felt as a bump by what slides over it.

use super::{
    closed_form::is_behind,
    feature::{Polygon, facing_in},
    pair::Pair,
    patch::Patch,
    touching::{around, on_face},
};
use crate::{
    geometry::{CoreShape, Triangle},
    number::{Approach, Direction, Length, Separation, Unit, Vector},
};
use fp_physics_core::foundation::wide;

/// The cosine of 1/1000 radian: a normal this near the face's counts as the face's.
const ALIGNED: Unit = Unit(Unit::ONE.0 - 537);
/// A surface that bends less than this is flat.
const FLAT: Unit = Unit::per_mille(1);
/// How far past a right angle from the face's an edge's normal may be.
const BEHIND: Unit = Unit::per_mille(-2);

/// Fills the patch, and returns a lower bound on the distance. One beyond the patch's limit is along
/// its normal.
pub(super) fn collide(pair: &Pair<'_>, triangle: &Triangle<'_>, patch: &mut Patch) -> Length {
    let Some(face) = triangle.normal() else { return Length::ZERO };
    let height = |point: Vector| (point - triangle.corners[0]).along(face);
    let (centre, lowest) = (pair.frame.apply(pair.second.centre()), pair.lowest(face));
    let gap = height(lowest);
    if gap > patch.limit {
        patch.normal = face;
        return gap;
    }
    if height(centre) < Length::ZERO {
        return Length::ZERO;
    }
    let is_above = is_over(triangle, face, lowest);
    let from_face = |patch: &mut Patch| {
        let mut incident = Polygon::new();
        facing_in(pair.frame, pair.second, -face, &mut incident);
        patch.normal = face;
        on_face(&triangle.corners, face, &mut incident, false, patch);
        if is_above {
            patch.include(&Separation { distance: gap, normal: face, point: lowest - face * gap });
        }
    };
    if is_above && (gap > -patch.slop || is_far_inside(triangle, face, lowest, -gap)) {
        from_face(patch);
        return gap;
    }
    let margin = patch.limit - patch.radii;
    // No edge stands out of flat ground. Only a deep point needs a search, to tell how it got there.
    if triangle.bend().is_some_and(|it| it < FLAT) {
        from_face(patch);
        if patch.points.iter().all(|it| it.1 >= patch.radii - margin) {
            return gap;
        }
        patch.points.clear();
    }

    let nearest @ Separation { distance, normal, point } = pair.nearest(&patch.approach());
    let lean = normal.dot(face);
    if distance > patch.limit {
        patch.normal = normal;
        return distance;
    }
    if lean > ALIGNED
        || (lean > BEHIND && triangle.is_exposed(face, (point, normal), patch.slack()))
    {
        around(pair, &nearest, patch);
        return distance;
    }
    // A ball beside the triangle has no point over it.
    if matches!(pair.second, CoreShape::Point(_)) && distance - gap > patch.slack() {
        return distance;
    }
    // A shape that leans on a wall may reach a hair over the floor above it, far below that
    // floor's plane. So a deep point counts only if the shape gets there through this triangle.
    from_face(patch);
    let shallow = distance.min(Length::ZERO) - margin;
    patch.points.retain(|&mut (point, gap)| {
        let through = height(centre).ratio(height(centre) - gap);
        gap >= shallow || is_over(triangle, face, centre.lerp(point + face * gap, through))
    });
    distance
}

/// The separation, where the triangle's plane decides it: the other keeps clear of that, or is nearest
/// to it over the triangle.
#[inline]
pub(super) fn from_plane(
    pair: &Pair<'_>,
    triangle: &Triangle<'_>,
    approach: &Approach,
) -> Option<Separation> {
    let normal = triangle.normal()?;
    let lowest = pair.lowest(normal);
    let distance = (lowest - triangle.corners[0]).along(normal);
    let is_decided = approach.is_clear(distance, normal)
        || (distance >= Length::ZERO && is_over(triangle, normal, lowest));
    is_decided.then(|| Separation { distance, normal, point: lowest - normal * distance })
}

/// Whether a point's shadow is at least `inset` inside each edge.
fn is_far_inside(triangle: &Triangle<'_>, face: Direction, point: Vector, inset: Length) -> bool {
    let [a, b, c] = triangle.corners;
    [(a, b), (b, c), (c, a)].into_iter().all(|(from, to)| {
        (from - point).dot_wide((to - from).moment(face))
            >= wide(inset.0, (to - from).length_bound().0)
    })
}

/// Whether a point's shadow falls on the triangle.
#[inline]
fn is_over(triangle: &Triangle<'_>, face: Direction, point: Vector) -> bool {
    let [a, b, c] = triangle.corners;
    is_behind([a, b], face, point)
        && is_behind([b, c], face, point)
        && is_behind([c, a], face, point)
}
