//! Contact points, from the edge of one core that faces a face of the other.

use super::{
    Cores,
    axis::{Axis, Feature},
};
use crate::orientation::left;
use fp_physics_core::{
    foundation::{Direction, Length, Vector, wide},
    geometry::{Manifold, Tolerance},
};

/// A point in a face's coordinates.
#[derive(Clone, Copy, Debug)]
pub(super) struct FacePoint {
    /// From the face's start toward its end.
    pub along: Length,
    /// In front of the face.
    pub height: Length,
}

/// A face of one core, and the other core's edge that is turned most toward it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    pub is_of_second: bool,
    pub normal: Direction<2>,
    pub start: Vector<2>,
    pub length: Length,
    /// The ends of that edge, in the face's direction.
    pub incident: [FacePoint; 2],
}

impl Face {
    #[inline(always)]
    pub(super) fn new(cores: Cores<'_>, is_of_second: bool, edge: usize) -> Self {
        let (own, other) = (cores[usize::from(is_of_second)], cores[usize::from(!is_of_second)]);
        let after = |index: usize, count: usize| if index + 1 == count { 0 } else { index + 1 };
        let (start, normal) = (own[edge].point, own[edge].normal);
        let spot = |point: Vector<2>| FacePoint {
            along: (point - start).along(left(normal)),
            height: (point - start).along(normal),
        };
        let facing = |index: &usize| {
            (0..2).map(|axis| other[*index].normal[axis].times(normal[axis])).sum::<i64>()
        };
        let incident = match other {
            [only] => [spot(only.point); 2],
            _ => {
                let index = (0..other.len()).min_by_key(facing).unwrap_or(0);
                [spot(other[after(index, other.len())].point), spot(other[index].point)]
            }
        };
        let length = (own[after(edge, own.len())].point - start).along(left(normal));
        Self { is_of_second, normal, start, length, incident }
    }

    #[inline(always)]
    pub(super) fn point(&self, along: Length, height: Length) -> Vector<2> {
        self.start + left(self.normal) * along + self.normal * height
    }

    /// For cores that are apart: the face's corner and the other's, if those are what is nearest.
    #[inline(always)]
    pub(super) fn nearest_corners(&self) -> Option<[Vector<2>; 2]> {
        let [first, second] = self.incident;
        let key = |it: FacePoint| (it.height, (it.along * 2 - self.length).abs());
        let (low, high) = if key(first) <= key(second) { (first, second) } else { (second, first) };
        let end = low.along.min(self.length).max(Length::ZERO);
        if end == low.along {
            return None;
        }
        let toward = wide((end - low.along).0, (high.along - low.along).0)
            - wide(low.height.0, (high.height - low.height).0);
        (toward <= 0).then(|| [self.point(end, Length::ZERO), self.point(low.along, low.height)])
    }

    /// The part of the edge that is over the face.
    #[inline(always)]
    pub(super) fn clipped(&self) -> Option<[FacePoint; 2]> {
        let [first, second] = self.incident;
        if second.along < Length::ZERO || first.along > self.length {
            return None;
        }
        let at = |along: Length| {
            let fraction = (along - first.along).ratio(second.along - first.along);
            FacePoint { along, height: first.height + (second.height - first.height) * fraction }
        };
        let start = if first.along < Length::ZERO { at(Length::ZERO) } else { first };
        Some([start, if second.along > self.length { at(self.length) } else { second }])
    }

    /// Whether a flat edge overlaps the face by a hair at its very end, as when a box that rests a
    /// little into one tile meets the side of the next. Stopping it there would be a bump.
    #[inline(always)]
    fn only_grazes(&self, overlap: Length, slop: Length) -> bool {
        let [first, second] = self.incident;
        let span = second.along - first.along;
        overlap * 2 < slop
            && overlap * 4 < span.min(self.length)
            && (second.height - first.height).abs() * 8 < span
    }
}

/// Adds the points that are within the tolerance, in the order of the normal turned left.
#[inline(always)]
pub(super) fn fill(
    manifold: &mut Manifold<2>,
    axis: &Axis,
    radii: [Length; 2],
    tolerance: Tolerance,
) {
    let rounding = radii[0] + radii[1];
    let is_sharp = rounding == Length::ZERO;
    manifold.normal = axis.normal;
    let face = match &axis.feature {
        Feature::Face(face) => face,
        // Sharp corners cannot rest on each other, and a contact between them would be a bump too.
        Feature::Corners(point) if !is_sharp => {
            let gap = axis.distance - rounding;
            return manifold.push(*point + axis.normal * (radii[0] + gap / 2), gap);
        }
        _ => return,
    };
    let own_radius = radii[usize::from(face.is_of_second)];
    let mut push = |spot: FacePoint| {
        let gap = spot.height - rounding;
        if gap <= tolerance.margin + tolerance.reach {
            manifold.push(face.point(spot.along, own_radius + gap / 2), gap);
        }
    };
    let Some([start, end]) = face.clipped() else { return };
    let overlap = end.along - start.along;
    if start.height.min(end.height) - rounding > tolerance.margin
        || (is_sharp && face.only_grazes(overlap, tolerance.slop))
    {
        return;
    }
    if overlap * 8 < tolerance.slop {
        push(if start.height <= end.height { start } else { end });
    } else {
        let [first, second] = if face.is_of_second { [end, start] } else { [start, end] };
        push(first);
        push(second);
    }
}
