//! The axis along which two cores are farthest apart, or overlap least.

use super::{Cores, clip::Face};
use crate::geometry::Corner;
use fp_physics_core::foundation::{Direction, Length, Unit, Vector, round_wide, wide};

/// Between corners that are closer than this, the direction is only rounding.
const NOISE: Length = Length(1 << 12);

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    /// From the first core to the second.
    pub normal: Direction<2>,
    /// Negative in overlap.
    pub distance: Length,
    pub feature: Feature,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Feature {
    Face(Face),
    /// Two corners are nearest; this is the first core's.
    Corners(Vector<2>),
    /// The cores are out of reach, and the distance is only a lower bound.
    Far,
}

/// The face of `own` that `other` is farthest in front of, and how far. It stops at one past `reach`.
#[inline(always)]
fn best_face(own: &[Corner], other: &[Corner], reach: Length) -> (usize, Length) {
    let mut best = (0, -Length::WORLD);
    if own.len() == 1 {
        return best;
    }
    for (index, face) in own.iter().enumerate() {
        let (x, y) = (i64::from(face.normal[0].0), i64::from(face.normal[1].0));
        let height = |corner: &Corner| wide(corner.point[0].0, x) + wide(corner.point[1].0, y);
        let lowest = match other {
            [a, b, c, d] => height(a).min(height(b)).min(height(c).min(height(d))),
            _ => other.iter().map(height).min().unwrap_or(0),
        };
        let distance = Length(round_wide(lowest - height(face), Unit::BITS));
        if distance > best.1 {
            best = (index, distance);
            if distance > reach {
                break;
            }
        }
    }
    best
}

impl Axis {
    /// A face of the second core must beat the first's by `bias`.
    #[inline(always)]
    pub(super) fn best(cores @ [a, b]: Cores<'_>, bias: Length, reach: Length) -> Self {
        if let ([a], [b]) = (a, b) {
            return Self::between(a.point, b.point);
        }
        let (mut best, mut is_of_second) = (best_face(a, b, reach), false);
        if best.1 <= reach {
            let second = best_face(b, a, reach);
            if second.1 > best.1 + bias {
                (best, is_of_second) = (second, true);
            }
        }
        let (edge, distance) = best;
        if distance > reach {
            return Self::far(distance);
        }
        Self::at_face(Face::new(cores, is_of_second, edge), distance)
    }

    /// From the face that separates the cores most, beyond whose end two corners may be nearer.
    #[inline(always)]
    pub(super) fn at_face(face: Face, distance: Length) -> Self {
        match (distance > NOISE).then(|| face.nearest_corners()).flatten() {
            Some([own, other]) if face.is_of_second => Self::between(other, own),
            Some([own, other]) => Self::between(own, other),
            None => Self::of_face(face, distance),
        }
    }

    #[inline(always)]
    pub(super) fn far(distance: Length) -> Self {
        Self { normal: Direction::UP, distance, feature: Feature::Far }
    }

    #[inline(always)]
    pub(super) fn of_face(face: Face, distance: Length) -> Self {
        let normal = if face.is_of_second { -face.normal } else { face.normal };
        Self { normal, distance, feature: Feature::Face(face) }
    }

    #[inline(always)]
    pub(super) fn between(a: Vector<2>, b: Vector<2>) -> Self {
        let normal = (b - a).direction().unwrap_or(Direction::UP);
        Self { normal, distance: (b - a).along(normal), feature: Feature::Corners(a) }
    }
}
