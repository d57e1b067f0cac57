//! Axis-aligned boxes.

use super::{Length, Vector};

/// An axis-aligned box, with its faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aabb<const D: usize> {
    /// The lowest corner.
    pub min: Vector<D>,
    /// The highest corner.
    pub max: Vector<D>,
}

impl<const D: usize> Aabb<D> {
    /// The box of one point.
    #[inline(always)]
    pub const fn point(point: Vector<D>) -> Self {
        Self { min: point, max: point }
    }

    /// The box that reaches `half_extents` from `centre`.
    #[inline(always)]
    pub fn centred(centre: Vector<D>, half_extents: Vector<D>) -> Self {
        Self { min: centre - half_extents, max: centre + half_extents }
    }

    /// The box of some points, or of the origin if there are none.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vector<D>>) -> Self {
        points.into_iter().map(Self::point).reduce(Self::union).unwrap_or(Self::point(Vector::ZERO))
    }

    /// The box of both.
    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// With every face moved out.
    #[inline(always)]
    pub fn grown(self, margin: Length) -> Self {
        Self { min: self.min - Vector::splat(margin), max: self.max + Vector::splat(margin) }
    }

    /// Moved by an offset.
    #[inline(always)]
    pub fn moved(self, offset: Vector<D>) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The box of all that it passes on its way along `translation`.
    #[inline(always)]
    pub fn swept(self, translation: Vector<D>) -> Self {
        self.union(self.moved(translation))
    }

    /// The middle.
    #[inline(always)]
    pub fn centre(self) -> Vector<D> {
        self.min + self.half_extents()
    }

    /// Half the size on each axis, rounded up.
    #[inline(always)]
    pub fn half_extents(self) -> Vector<D> {
        Vector::from_fn(|axis| Length(((self.max[axis] - self.min[axis]).0 + 1) >> 1))
    }

    /// Whether the two share a point.
    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        (0..D).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// The part that is in both, if any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        self.overlaps(other).then_some(shared)
    }
}
