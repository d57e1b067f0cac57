//! Contacts that would be bumps between abutting tiles.

use super::{
    feature::{Polygon, facing_in},
    pair::Pair,
    patch::Patch,
};
use crate::{
    geometry::CoreShape,
    number::{Direction, Length, Unit, signed},
};

/// The cosine of 7°: faces this near to parallel lie flat on each other.
const FLAT: Unit = Unit::per_mille(992);
/// A face within 30° of the contact's normal is the one that is touched, and not one beside it.
const BESIDE: Unit = Unit::per_mille(866);

/// Whether two sharp shapes overlap by only a hair across a pair of flat faces beside the contact,
/// as when a box that rests a little into one tile meets the side of the next.
#[inline]
pub(super) fn only_grazes(pair: &Pair<'_>, patch: &Patch) -> bool {
    let hair = patch.slop / 2;
    let passes = |face: Direction, offset: Length| {
        face.dot(patch.normal) < BESIDE
            && patch.near_points().all(|point| point.along(face) > offset - hair)
            && slides_over(pair, face, hair)
    };
    let Some(point) = patch.near_points().next() else { return false };
    match *pair.first {
        CoreShape::Cuboid(half) => (0..3).any(|axis| {
            point[axis].abs() > half[axis] - hair
                && passes(signed(Direction::axis(axis), point[axis].0 < 0), half[axis])
        }),
        CoreShape::Hull(hull) => hull.faces.iter().any(|face| passes(face.normal, face.offset)),
        _ => false,
    }
}

fn slides_over(pair: &Pair<'_>, face: Direction, hair: Length) -> bool {
    let facing = || facing_in(pair.frame, pair.second, -face, &mut Polygon::new());
    pair.gap(face) > -hair && facing().is_some_and(|other| other.dot(face) < -FLAT)
}
