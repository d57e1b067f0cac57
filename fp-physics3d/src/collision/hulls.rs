//! Whatever rests on a face of a much larger hull, such as a wall or a ramp.

use super::{
    feature::{Polygon, facing, facing_in},
    pair::Pair,
    patch::Patch,
    touching,
};
use crate::{
    geometry::{CoreShape, Face, Hull, Part},
    number::{Length, Separation, Vector},
};

/// With more faces, trying each costs as much as a search.
const MAX_FACES: usize = 32;

/// Whether a part is a solid hull of few faces, and over twice the size of another.
#[inline(always)]
pub(super) fn is_much_larger(part: &Part<'_>, other: &Part<'_>) -> bool {
    let CoreShape::Hull(hull) = part.core_shape else { return false };
    let width = match other.core_shape {
        CoreShape::Triangle(_) => return false,
        CoreShape::Hull(other) => other.outer_radius * 2,
        ref other => other.width(),
    };
    hull.outer_radius > width + other.radius * 2
        && hull.faces.len() <= MAX_FACES
        && hull.inner_radius > Length::ZERO
}

/// Fills the patch, and returns a lower bound on the distance. The face that the other's centre is before decides,
/// if the other is clear of its plane, or has its lowest point nearer to that face than to any other.
pub(super) fn collide_any(pair: &Pair<'_>, hull: &Hull, patch: &mut Patch) -> Length {
    let height = |face: &Face, point: Vector| point.along(face.normal) - face.offset;
    let centre = pair.frame.apply(pair.second.centre());
    let Some(face) = hull.faces.iter().max_by_key(|it| height(it, centre)) else {
        return Length::ZERO;
    };
    let (normal, lowest) = (face.normal, pair.lowest(face.normal));
    let distance = height(face, lowest);
    if distance > patch.limit {
        return distance;
    }
    let point = lowest - normal * distance;
    let (probe, most) =
        if distance < -patch.slop { (lowest, distance) } else { (point, Length::ZERO) };
    if hull.faces.iter().any(|it| !core::ptr::eq(it, face) && height(it, probe) > most) {
        return touching::collide(pair, patch);
    }
    patch.normal = normal;
    if !matches!(pair.second, CoreShape::Point(_)) {
        let (mut reference, mut incident) = (Polygon::new(), Polygon::new());
        facing(pair.first, normal, &mut reference);
        facing_in(pair.frame, pair.second, -normal, &mut incident);
        touching::on_face(&reference, normal, &mut incident, false, patch);
    }
    patch.include(&Separation { distance, normal, point });
    distance
}
