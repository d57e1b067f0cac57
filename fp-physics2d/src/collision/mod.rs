//! Two polygons, compared in the first one's frame: find the axis that separates their cores most,
//! clip one's edge to the other's face, and only then take the radii off.

mod axis;
mod chain;
mod clip;
mod rectangles;
#[cfg(test)]
mod tests;

use crate::{
    geometry::{Corner, Polygon},
    orientation::UnitComplex,
};
use axis::{Axis, Feature};
use fp_physics_core::{
    foundation::Length,
    geometry::{Manifold, Orientation, Placement, Separation, Tolerance},
};
use smallvec::SmallVec;

/// The corners of the two polygons, in one frame.
type Cores<'a> = [&'a [Corner]; 2];

/// Runs `compare` on the corners of both, placed. The common sizes get loops of a known length.
#[inline(always)]
fn with_cores<R>(
    a: Polygon<'_>,
    b: Polygon<'_>,
    placement: &Placement<2, UnitComplex>,
    compare: impl FnOnce(Cores<'_>) -> R,
) -> R {
    let place = |corner: &Corner| Corner {
        point: placement.apply(corner.point),
        normal: placement.rotation.rotate_direction(corner.normal),
    };
    let (one, four, many): ([Corner; 1], [Corner; 4], SmallVec<[Corner; 8]>);
    let placed: &[Corner] = match b.corners {
        [only] => {
            one = [Corner { point: placement.apply(only.point), ..*only }];
            &one
        }
        [first, second, third, fourth] => {
            four = [place(first), place(second), place(third), place(fourth)];
            &four
        }
        corners if corners.len() <= 8 => {
            many = corners.iter().map(place).collect();
            &many
        }
        corners => return compare_many(a, corners, place, compare),
    };
    compare([a.corners, placed])
}

/// The same for large polygons, still without an allocation.
#[cold]
#[inline(never)]
fn compare_many<R>(
    a: Polygon<'_>,
    corners: &[Corner],
    place: impl Fn(&Corner) -> Corner,
    compare: impl FnOnce(Cores<'_>) -> R,
) -> R {
    compare([a.corners, &corners.iter().map(place).collect::<SmallVec<[Corner; 64]>>()])
}

pub(crate) fn collide(
    a: Polygon<'_>,
    b: Polygon<'_>,
    placement: &Placement<2, UnitComplex>,
    tolerance: Tolerance,
    manifold: &mut Manifold<2>,
) -> Length {
    let radii = [a.head.radius, b.head.radius];
    let reach = radii[0] + radii[1] + tolerance.margin;
    // Favouring the first polygon's face keeps the choice from flickering between parallel ones.
    let bias = tolerance.slop / 16;
    let axis = match a.neighbours {
        None if rectangles::are(a, b) => Ok(rectangles::best_axis(a, b, placement, bias, reach)),
        _ => any_axis(a, b, placement, bias, reach),
    };
    let distance = match axis {
        Ok(axis) if axis.distance <= reach => {
            clip::fill(manifold, &axis, radii, tolerance);
            axis.distance
        }
        Ok(Axis { distance, .. }) | Err(distance) => distance,
    };
    (distance - radii[0] - radii[1]).max(Length::ZERO)
}

/// The axis of any two polygons, or only their distance if a chain does not admit it.
#[inline(never)]
fn any_axis(
    a: Polygon<'_>,
    b: Polygon<'_>,
    placement: &Placement<2, UnitComplex>,
    bias: Length,
    reach: Length,
) -> Result<Axis, Length> {
    with_cores(a, b, placement, |cores| {
        let axis = Axis::best(cores, bias, reach);
        match a.neighbours.filter(|_| axis.distance <= reach) {
            None => Ok(axis),
            Some(neighbours) => chain::admit(axis, cores, neighbours, placement.apply(b.head.core))
                .ok_or(axis.distance),
        }
    })
}

pub(crate) fn separation(
    a: Polygon<'_>,
    b: Polygon<'_>,
    placement: &Placement<2, UnitComplex>,
) -> Separation<2> {
    let axis = match rectangles::are(a, b) {
        true => rectangles::best_axis(a, b, placement, Length::ZERO, Length::WORLD),
        false => {
            with_cores(a, b, placement, |cores| Axis::best(cores, Length::ZERO, Length::WORLD))
        }
    };
    let on_core = match axis.feature {
        Feature::Corners(on_first) => on_first,
        Feature::Face(face) => {
            let [start, end] = face.clipped().unwrap_or(face.incident);
            let nearest = if start.height <= end.height { start } else { end };
            face.point(nearest.along, if face.is_of_second { axis.distance } else { Length::ZERO })
        }
        Feature::Far => placement.position,
    };
    let distance = axis.distance - a.head.radius - b.head.radius;
    Separation { distance, normal: axis.normal, point: on_core + axis.normal * a.head.radius }
}
