//! Boxes in the plane, and a static tree of them.

use crate::plane::{Xz, square};
use fp_arena::state;
use fp_spatial::{QuantisedAabb, StaticBvh};

#[state(no_padding)]
pub(crate) struct Bounds {
    pub(crate) min: Xz,
    pub(crate) max: Xz,
}

impl Bounds {
    /// The box around some points, or the origin if there are none.
    pub(crate) fn of(points: impl IntoIterator<Item = Xz>) -> Self {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(Self::union).unwrap_or(Self { min: Xz::ZERO, max: Xz::ZERO })
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: Xz::new(self.min.x.min(other.min.x), self.min.z.min(other.min.z)),
            max: Xz::new(self.max.x.max(other.max.x), self.max.z.max(other.max.z)),
        }
    }

    pub(crate) fn grown(self, margin: i32) -> Self {
        Self { min: self.min - Xz::new(margin, margin), max: self.max + Xz::new(margin, margin) }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.z <= other.max.z
            && other.min.z <= self.max.z
    }

    pub(crate) fn gap_squared(self, point: Xz) -> i64 {
        let gap = |low: i32, high: i32, at: i32| square((low - at).max(at - high).max(0));
        gap(self.min.x, self.max.x, point.x) + gap(self.min.z, self.max.z, point.z)
    }
}

impl From<Bounds> for QuantisedAabb<2> {
    #[inline]
    fn from(Bounds { min, max }: Bounds) -> Self {
        Self { min: [min.x, min.z], max: [max.x, max.z] }
    }
}

impl From<QuantisedAabb<2>> for Bounds {
    #[inline]
    fn from(QuantisedAabb { min, max }: QuantisedAabb<2>) -> Self {
        Self { min: Xz::new(min[0], min[1]), max: Xz::new(max[0], max[1]) }
    }
}

/// A bounding volume hierarchy over numbered boxes.
#[derive(Clone, Debug, Default)]
pub(crate) struct BoundsTree(StaticBvh<2>);

impl BoundsTree {
    pub(crate) fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        Self(StaticBvh::new(boxes.map(Into::into)))
    }

    /// The box around all items.
    pub(crate) fn bounds(&self) -> Bounds {
        self.0.bounds().map_or(Bounds::of([]), Bounds::from)
    }

    /// Visits the items whose boxes touch `bounds`.
    pub(crate) fn overlapping(&self, bounds: Bounds, visit: impl FnMut(u32)) {
        self.0.overlapping(bounds.into(), visit);
    }

    /// Visits at least the items whose boxes are within `margin` and half a unit of a segment,
    /// and none that is more than `margin` from the segment's own box.
    #[inline]
    pub(crate) fn along(&self, a: Xz, b: Xz, margin: i32, visit: impl FnMut(u32)) {
        let (around, span) = (Bounds::of([a, b]).grown(margin), b - a);
        // Along an axis, the segment's box is the segment.
        if span.x == 0 || span.z == 0 {
            return self.overlapping(around, visit);
        }
        let is_near = |bounds: Bounds| {
            bounds.overlaps(around) && {
                let Bounds { min, max } = bounds.grown(margin + 1);
                let (low_x, high_x) = if span.z > 0 { (max.x, min.x) } else { (min.x, max.x) };
                let (low_z, high_z) = if span.x > 0 { (min.z, max.z) } else { (max.z, min.z) };
                span.cross(Xz::new(low_x, low_z) - a) <= 0
                    && span.cross(Xz::new(high_x, high_z) - a) >= 0
            }
        };
        self.0.search(|&it| is_near(it.into()), visit);
    }

    /// Visits items, near ones first. `visit` returns the squared distance still of interest.
    pub(crate) fn nearest(&self, point: Xz, visit: impl FnMut(u32) -> i64) {
        self.0.nearest(|&it| Bounds::from(it).gap_squared(point), visit);
    }
}
