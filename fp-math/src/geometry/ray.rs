//! Rays of finite length, and where they first meet a box, a ball or a plane.

use bytemuck::{Pod, Zeroable};

use crate::{Aabb2, Aabb3, Fp, Plane2, Plane3, Vec2, Vec3, wide};

/// An exact share of a ray's length. In 16 bits, a share of a long ray would be centimetres off.
#[derive(Clone, Copy)]
struct Share {
    part: Fp,
    /// Above zero.
    whole: Fp,
}

impl Share {
    const NONE: Self = Self { part: Fp::ZERO, whole: Fp::ONE };
    const ALL: Self = Self { part: Fp::ONE, whole: Fp::ONE };

    /// `part / whole`, for `part <= whole`, to 62 bits.
    fn from_wide(part: u128, whole: u128) -> Self {
        let excess = 65u32.saturating_sub(whole.leading_zeros());
        Self { part: Fp((part >> excess) as i64), whole: Fp((whole >> excess) as i64) }
    }

    fn is_before(self, other: Self) -> bool {
        wide::product(self.part, other.whole) < wide::product(other.part, self.whole)
    }

    fn of(self, value: Fp) -> Fp {
        value.mul_div(self.part, self.whole)
    }
}

macro_rules! ray {
    ($Ray:ident, $Hit:ident, $Vec:ident, $Aabb:ident, $Plane:ident, $n:literal) => {
        /// The segment from `origin` to `origin + translation`.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
        #[repr(C)]
        pub struct $Ray {
            /// Where the ray starts.
            pub origin: $Vec,
            /// From its start to its end.
            pub translation: $Vec,
        }

        /// Where a ray first meets a shape.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $Hit {
            /// The point of contact.
            pub point: $Vec,
            /// The surface's unit normal, on the ray's side. Zero if the ray starts in the shape
            /// or on it.
            pub normal: $Vec,
            /// From the ray's origin to `point`.
            pub distance: Fp,
        }

        impl $Ray {
            /// A ray from its start and its translation.
            #[inline]
            pub const fn new(origin: $Vec, translation: $Vec) -> Self {
                Self { origin, translation }
            }

            /// The ray from one point to another.
            #[inline]
            pub fn between(origin: $Vec, end: $Vec) -> Self {
                Self::new(origin, end - origin)
            }

            /// Where the ray ends.
            #[inline]
            pub fn end(&self) -> $Vec {
                self.origin + self.translation
            }

            /// The distance from its start to its end.
            #[inline]
            pub fn length(&self) -> Fp {
                self.translation.length()
            }

            /// The point at `distance` from the origin, which may lie beyond either end.
            pub fn point_at(&self, distance: Fp) -> $Vec {
                self.origin + wide::with_length(self.translation.to_array(), distance).into()
            }

            /// The point of the ray that is nearest to `point`.
            pub fn closest_point(&self, point: $Vec) -> $Vec {
                let whole = self.translation.dot_wide(self.translation).max(1);
                let part = self.translation.dot_wide(point - self.origin).clamp(0, whole);
                self.hit(Share::from_wide(part as u128, whole as u128), $Vec::ZERO).point
            }

            /// Where the ray enters a solid box. Whether it does is decided exactly.
            pub fn cast_aabb(&self, aabb: $Aabb) -> Option<$Hit> {
                let (mut enter, mut leave, mut normal) = (Share::NONE, Share::ALL, $Vec::ZERO);
                let (min, max) = (aabb.min - self.origin, aabb.max - self.origin);
                for axis in 0..$n {
                    let (min, max, travel) = (min[axis], max[axis], self.translation[axis]);
                    let (near, far) = if travel.is_negative() { (-max, -min) } else { (min, max) };
                    if travel == Fp::ZERO {
                        if near.is_positive() || far.is_negative() {
                            return None;
                        }
                        continue;
                    }
                    let [near, far] = [near, far].map(|part| Share { part, whole: travel.abs() });
                    if enter.is_before(near) {
                        (enter, normal) = (near, $Vec::ZERO);
                        normal[axis] = -travel.signum();
                    }
                    if far.is_before(leave) {
                        leave = far;
                    }
                }
                (!leave.is_before(enter)).then(|| self.hit(enter, normal))
            }

            /// Where the ray enters a solid ball. A negative radius is never hit.
            pub fn cast_ball(&self, centre: $Vec, radius: Fp) -> Option<$Hit> {
                let local = Self::new(self.origin - centre, self.translation);
                let radius_squared = wide::product(radius, radius.abs());
                if local.origin.dot_wide(local.origin) <= radius_squared {
                    return Some(self.hit(Share::NONE, $Vec::ZERO));
                }
                // Stepping back from the line's nearest point avoids the quadratic's fourth powers.
                let unit_q60 = $Vec::from(wide::with_length(self.translation.into(), Fp(1 << 60)));
                let to_nearest = wide::to_fp(-local.origin.dot_wide(unit_q60), 76);
                let nearest = local.point_at(to_nearest);
                let half_chord_squared = radius_squared.checked_sub(nearest.dot_wide(nearest))?;
                let half_chord = wide::sqrt_rounded(half_chord_squared.try_into().ok()?);
                let distance = (to_nearest - Fp(half_chord as i64)).max(Fp::ZERO);
                (to_nearest.is_positive() && distance <= self.length()).then(|| {
                    let offset = local.point_at(distance);
                    let normal = offset.normalize_or(-self.translation.normalize());
                    $Hit { point: centre + offset, normal, distance }
                })
            }

            /// Where the ray meets a plane, from either side.
            pub fn cast_plane(&self, plane: $Plane) -> Option<$Hit> {
                let height = plane.height_q32(self.origin);
                if height == 0 {
                    return Some(self.hit(Share::NONE, $Vec::ZERO));
                }
                let normal = if height > 0 { plane.normal } else { -plane.normal };
                let rise = normal.dot_wide(self.translation);
                let (part, whole) = (height.unsigned_abs(), rise.unsigned_abs());
                (rise < 0 && part <= whole).then(|| self.hit(Share::from_wide(part, whole), normal))
            }

            fn hit(&self, share: Share, normal: $Vec) -> $Hit {
                let travel = self.translation.map(|c| share.of(c));
                $Hit { point: self.origin + travel, normal, distance: travel.length() }
            }
        }
    };
}

ray!(Ray2, RayHit2, Vec2, Aabb2, Plane2, 2);
ray!(Ray3, RayHit3, Vec3, Aabb3, Plane3, 3);
