//! Distances and contact manifolds between convex parts.
//!
//! Everything here works on core shapes, in the frame of the first, and takes the radii off last.
//! Balls, capsules and boxes have closed forms. Other pairs go through [`gjk`], and [`epa`] if
//! they overlap, and their points come from clipping the two faces that meet.

mod clip;
mod closed_form;
mod cuboids;
mod epa;
mod feature;
mod gjk;
mod graze;
mod hulls;
mod pair;
mod patch;
mod simplex;
mod surface;
#[cfg(test)]
mod tests;
mod touching;
mod triangle_edges;
mod triangles;

pub(crate) use triangles::triangle_collider;

use crate::{
    geometry::{CoreShape, Part},
    number::{Approach, Length, Manifold, Separation},
    orientation::Transform,
};
use fp_physics_core::geometry::Tolerance;
use pair::Pair;
use patch::Patch;

/// The distance between two parts, unless they keep clear. `frame` is the second's.
pub(crate) fn separation(
    first: &Part<'_>,
    second: &Part<'_>,
    frame: &Transform,
    approach: &Approach,
) -> Option<Separation> {
    if is_out_of_order(first, second) {
        let inverse = frame.inverse();
        let approach = Approach { shift: -inverse.axes.rotate(approach.shift), ..*approach };
        let Separation { distance, normal, point } =
            separation(second, first, &inverse, &approach)?;
        let point = frame.apply(point + normal * distance);
        return Some(Separation { distance, normal: -frame.axes.rotate_direction(normal), point });
    }
    let pair = Pair { first: &first.core_shape, second: &second.core_shape, frame };
    let radii = first.radius + second.radius;
    let approach = Approach { clearance: approach.clearance + radii, ..*approach };
    let found = match pair.first {
        CoreShape::Triangle(triangle) => surface::from_plane(&pair, triangle, &approach),
        _ => None,
    };
    let Separation { distance, normal, point } = found.unwrap_or_else(|| pair.nearest(&approach));
    (!approach.is_clear(distance, normal)).then(|| Separation {
        distance: distance - radii,
        normal,
        point: point + normal * first.radius,
    })
}

/// Fills the manifold, or returns a lower bound on the distance. For a triangle, a bound beyond the margin
/// comes with its separating axis, as the manifold's normal.
#[inline]
pub(crate) fn manifold(
    first: &Part<'_>,
    second: &Part<'_>,
    frame: &Transform,
    tolerance: Tolerance,
    manifold: &mut Manifold,
) -> Length {
    let is_first_large = hulls::is_much_larger(first, second);
    let is_second_large = hulls::is_much_larger(second, first);
    let is_swapped = is_second_large || (!is_first_large && is_out_of_order(first, second));
    let (first, second, seen) =
        if is_swapped { (second, first, &frame.inverse()) } else { (first, second, frame) };
    let pair = Pair { first: &first.core_shape, second: &second.core_shape, frame: seen };
    let radii = first.radius + second.radius;
    let mut patch = Patch::new(radii, tolerance);
    let bound = match (pair.first, pair.second) {
        (CoreShape::Triangle(triangle), _) => surface::collide(&pair, triangle, &mut patch),
        (&CoreShape::Cuboid(a), &CoreShape::Cuboid(b)) if radii == Length::ZERO => {
            cuboids::collide(&pair, [a, b], &mut patch)
        }
        (CoreShape::Hull(hull), _) if is_first_large || is_second_large => {
            hulls::collide_any(&pair, hull, &mut patch)
        }
        (_, CoreShape::Point(_)) => touching::collide(&pair, &mut patch),
        (&CoreShape::Cuboid(half), _) => cuboids::collide_any(&pair, half, &mut patch),
        _ => touching::collide(&pair, &mut patch),
    };
    if patch.near_points().next().is_none()
        || (radii == Length::ZERO && graze::only_grazes(&pair, &patch))
    {
        manifold.normal = patch.normal;
        return (bound - radii).max(Length::ZERO);
    }
    patch.reduce();
    let normal = patch.normal;
    manifold.normal = if is_swapped { -frame.axes.rotate_direction(normal) } else { normal };
    for &(point, gap) in &patch.points {
        let middle = point + normal * (first.radius + (gap - radii) / 2);
        manifold.push(if is_swapped { frame.apply(middle) } else { middle }, gap - radii);
    }
    Length::ZERO
}

/// The routines take the simpler core shape second.
#[inline(always)]
fn is_out_of_order(first: &Part<'_>, second: &Part<'_>) -> bool {
    let simplicity = |part: &Part<'_>| match part.core_shape {
        CoreShape::Triangle(_) => 0,
        CoreShape::Cuboid(_) => 1,
        CoreShape::Hull(_) => 2,
        CoreShape::Cylinder { .. } => 3,
        CoreShape::Segment(_) => 4,
        CoreShape::Point(_) => 5,
    };
    simplicity(first) > simplicity(second)
}
