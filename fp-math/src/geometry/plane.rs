//! Planes, and lines in the plane.

use bytemuck::{Pod, Zeroable};

use crate::{Fp, Vec2, Vec3, wide};

macro_rules! plane {
    ($(#[$doc:meta])* $Plane:ident, $Vec:ident) => {
        $(#[$doc])*
        ///
        /// The normal has 16 fractional bits, so 1 km from the point that defined it, it may lie
        /// about 1 cm from where exact numbers would put it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
        #[repr(C)]
        pub struct $Plane {
            /// The unit vector that points to the front side.
            pub normal: $Vec,
            /// How far along the normal it lies from the origin.
            pub distance: Fp,
        }

        impl $Plane {
            /// The one through `point` that faces `normal`, of any length. `None` if that is zero.
            pub fn from_point_normal(point: $Vec, normal: $Vec) -> Option<Self> {
                let normal = normal.try_normalize()?;
                Some(Self { normal, distance: normal.dot(point) })
            }

            /// How far in front `point` lies. It is negative behind.
            #[inline]
            pub fn signed_distance(&self, point: $Vec) -> Fp {
                wide::to_fp(self.height_q32(point), 32)
            }

            /// The foot of the perpendicular from `point`.
            #[inline]
            pub fn closest_point(&self, point: $Vec) -> $Vec {
                point - self.normal * self.signed_distance(point)
            }

            /// The same points, with front and back exchanged.
            #[inline]
            pub fn flipped(&self) -> Self {
                Self { normal: -self.normal, distance: -self.distance }
            }

            #[inline]
            pub(super) fn height_q32(&self, point: $Vec) -> i128 {
                self.normal.dot_wide(point).saturating_sub(wide::product(self.distance, Fp::ONE))
            }
        }

        /// The ground: through the origin, facing +y.
        impl Default for $Plane {
            fn default() -> Self {
                Self { normal: $Vec::Y, distance: Fp::ZERO }
            }
        }
    };
}

plane! {
    /// A line with a front side: the points `p` for which `normal.dot(p) == distance`.
    Plane2, Vec2
}

plane! {
    /// A plane with a front side: the points `p` for which `normal.dot(p) == distance`.
    Plane3, Vec3
}

impl Plane2 {
    /// The line from `a` to `b`, with its front on the left. `None` if they are the same point.
    pub fn from_points(a: Vec2, b: Vec2) -> Option<Self> {
        Self::from_point_normal(a, (b - a).perp())
    }
}

impl Plane3 {
    /// The plane through three points, which run counter-clockwise when seen from its front.
    /// `None` if they lie on one line.
    pub fn from_points(a: Vec3, b: Vec3, c: Vec3) -> Option<Self> {
        Self::from_point_normal(a, (b - a).magnified().cross((c - a).magnified()))
    }
}
