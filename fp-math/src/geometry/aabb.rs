//! Axis-aligned bounds.

use bytemuck::{Pod, Zeroable};

use crate::{Fp, Transform2, Transform3, Vec2, Vec3};

macro_rules! aabb {
    ($Aabb:ident, $Vec:ident, $Transform:ident, $n:literal) => {
        /// An axis-aligned box. Its boundary belongs to it, so boxes that touch intersect.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
        #[repr(C)]
        pub struct $Aabb {
            /// The corner with the least coordinates.
            pub min: $Vec,
            /// The corner with the greatest coordinates.
            pub max: $Vec,
        }

        impl $Aabb {
            /// The box between two opposite corners, in either order.
            #[inline]
            pub const fn new(corner: $Vec, opposite: $Vec) -> Self {
                Self { min: corner.min(opposite), max: corner.max(opposite) }
            }

            /// The box that reaches `half_size` to each side of `centre`.
            #[inline]
            pub fn from_centre_half_size(centre: $Vec, half_size: $Vec) -> Self {
                Self::new(centre - half_size, centre + half_size)
            }

            /// The smallest box around `points`, or `None` if there are none.
            pub fn from_points(points: impl IntoIterator<Item = $Vec>) -> Option<Self> {
                points.into_iter().map(|point| Self::new(point, point)).reduce(|a, b| a.union(b))
            }

            /// The middle.
            #[doc(alias = "center")]
            #[inline]
            pub const fn centre(&self) -> $Vec {
                self.min.midpoint(self.max)
            }

            /// The length along each axis.
            #[inline]
            pub fn size(&self) -> $Vec {
                self.max - self.min
            }

            /// Half the length along each axis.
            #[inline]
            pub fn half_size(&self) -> $Vec {
                self.max.midpoint(-self.min)
            }

            /// Whether `point` is inside or on the boundary.
            #[inline]
            pub fn contains_point(&self, point: $Vec) -> bool {
                self.contains(Self { min: point, max: point })
            }

            /// Whether all of `other` is inside or on the boundary.
            #[inline]
            pub fn contains(&self, other: Self) -> bool {
                self.union(other) == *self
            }

            /// Whether the two share a point.
            #[inline]
            pub fn intersects(&self, other: Self) -> bool {
                self.intersection(other).is_some()
            }

            /// The points that the two share, if any.
            #[inline]
            pub fn intersection(&self, other: Self) -> Option<Self> {
                let (min, max) = (self.min.max(other.min), self.max.min(other.max));
                (min.min(max) == min).then_some(Self { min, max })
            }

            /// The smallest box around both.
            #[inline]
            pub const fn union(&self, other: Self) -> Self {
                Self { min: self.min.min(other.min), max: self.max.max(other.max) }
            }

            /// The point of the box that is nearest to `point`.
            #[inline]
            pub const fn closest_point(&self, point: $Vec) -> $Vec {
                point.clamp(self.min, self.max)
            }

            /// Moves each side out by `margin`. A negative one shrinks the box, at most to its
            /// middle.
            #[inline]
            pub fn inflate(&self, margin: Fp) -> Self {
                let (margin, centre) = ($Vec::splat(margin), self.centre());
                Self { min: (self.min - margin).min(centre), max: (self.max + margin).max(centre) }
            }

            /// The same box, moved by `offset`.
            #[inline]
            pub fn translated(&self, offset: $Vec) -> Self {
                Self { min: self.min + offset, max: self.max + offset }
            }

            /// The smallest box around this one's transformed corners.
            pub fn transformed(&self, transform: $Transform) -> Self {
                let corner = |bits: usize| {
                    let pick = |axis: usize| [self.min, self.max][(bits >> axis) & 1][axis];
                    let moved = transform.transform_point(core::array::from_fn(pick).into());
                    Self { min: moved, max: moved }
                };
                (1..1 << $n).fold(corner(0), |bounds, bits| bounds.union(corner(bits)))
            }
        }

        impl From<[$Vec; 2]> for $Aabb {
            /// The box between two opposite corners, in either order.
            fn from([corner, opposite]: [$Vec; 2]) -> Self {
                Self::new(corner, opposite)
            }
        }

        impl From<$Aabb> for [$Vec; 2] {
            /// The least corner, and the greatest.
            fn from(aabb: $Aabb) -> Self {
                [aabb.min, aabb.max]
            }
        }
    };
}

aabb!(Aabb2, Vec2, Transform2, 2);
aabb!(Aabb3, Vec3, Transform3, 3);
