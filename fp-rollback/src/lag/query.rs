//! Rays and balls against the past.

use super::Past;
use fp_math::{Aabb2, Aabb3, Fp, Ray2, Ray3, Transform2, Transform3, Vec2, Vec3};

/// A sweep that comes this close has hit.
const TOUCH: Fp = Fp::from_raw(4);

/// More steps than a grazing sweep needs, as each at least halves its distance.
const MAX_STEPS: usize = 32;

/// A box with rounded edges around an object's origin, which makes balls and capsules too. `V` is
/// [`Vec2`] or [`Vec3`]. Negative sizes count as zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hitbox<V> {
    half_extents: V,
    radius: Fp,
}

/// Where a sweep first meets an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit<V> {
    /// The object's key.
    pub key: u64,
    /// Where the ray, or the ball's centre, has got to.
    pub point: V,
    /// From the ray's origin to `point`.
    pub distance: Fp,
}

macro_rules! queries {
    ($Vec:ident, $Transform:ident, $Ray:ident, $Aabb:ident) => {
        impl Hitbox<$Vec> {
            /// A ball.
            pub fn ball(radius: Fp) -> Self {
                Self::capsule(Fp::ZERO, radius)
            }

            /// A capsule along y.
            pub fn capsule(half_height: Fp, radius: Fp) -> Self {
                Self { radius: radius.max(Fp::ZERO), ..Self::cuboid($Vec::Y * half_height) }
            }

            /// A box.
            pub fn cuboid(half_extents: $Vec) -> Self {
                Self { half_extents: half_extents.max($Vec::ZERO), radius: Fp::ZERO }
            }

            /// From the nearest point of the box, without its rounding, to `point`.
            fn offset(self, point: $Vec) -> $Vec {
                point - point.clamp(-self.half_extents, self.half_extents)
            }

            /// How far a ball goes along a local ray until it touches.
            fn sweep(self, ray: $Ray, radius: Fp) -> Option<Fp> {
                let reach = self.radius + radius;
                let corner = self.half_extents + $Vec::splat(reach);
                Self::first_touch(ray, $Aabb::new(-corner, corner), reach, |it| self.offset(it))
            }

            /// How far a ray goes until it is within `reach` of a convex core, which `offset` leads
            /// from. `bounds` hold all such points, and for no reach they must be the core. The
            /// distance is convex along a line, so Newton's steps never pass the first touch.
            pub(super) fn first_touch(
                ray: $Ray,
                bounds: $Aabb,
                reach: Fp,
                offset: impl Fn($Vec) -> $Vec,
            ) -> Option<Fp> {
                let (mut distance, length) = (ray.cast_aabb(bounds)?.distance, ray.length());
                if reach == Fp::ZERO {
                    return Some(distance);
                }
                let direction = ray.translation.normalize_or_zero();
                for _ in 0..MAX_STEPS {
                    let offset = offset(ray.point_at(distance));
                    let gap = offset.length() - reach;
                    if gap <= TOUCH {
                        return Some(distance);
                    }
                    let approach = -offset.normalize().dot(direction);
                    distance += gap / approach;
                    if !approach.is_positive() || distance > length {
                        break;
                    }
                }
                None
            }
        }

        impl Past<'_, $Transform> {
            /// The objects that may come within `radius` of `bounds`, with their poses.
            fn near(
                self,
                bounds: $Aabb,
                radius: Fp,
                mut hitbox: impl FnMut(u64) -> Option<Hitbox<$Vec>>,
            ) -> impl Iterator<Item = (u64, Hitbox<$Vec>, $Transform)> {
                self.pairs().filter_map(move |(key, start, end)| {
                    let hitbox = hitbox(key)?;
                    // The sum of the extents is no less than their length, and needs no root.
                    let extents = hitbox.half_extents.to_array().into_iter();
                    let reach = extents.fold(hitbox.radius + radius, |sum, it| sum + it);
                    let (a, b) = (start.translation, end.translation);
                    let is_near = $Aabb::new(a.min(b), a.max(b)).inflate(reach).intersects(bounds);
                    is_near.then(|| (key, hitbox, self.between(start, end)))
                })
            }

            /// The first object on a ray; of two at one distance, the lower key. `hitbox` gives
            /// each key's shape, or `None` to pass it by, as for the shooter's own.
            pub fn cast_ray(
                self,
                ray: $Ray,
                hitbox: impl FnMut(u64) -> Option<Hitbox<$Vec>>,
            ) -> Option<Hit<$Vec>> {
                self.cast_ball(ray, Fp::ZERO, hitbox)
            }

            /// [`cast_ray`](Self::cast_ray) for a ball whose centre moves along the ray.
            pub fn cast_ball(
                self,
                ray: $Ray,
                radius: Fp,
                hitbox: impl FnMut(u64) -> Option<Hitbox<$Vec>>,
            ) -> Option<Hit<$Vec>> {
                let (radius, end) = (radius.max(Fp::ZERO), ray.end());
                let bounds = $Aabb::new(ray.origin.min(end), ray.origin.max(end));
                let hits = self.near(bounds, radius, hitbox).filter_map(|(key, hitbox, pose)| {
                    let origin = pose.inverse_transform_point(ray.origin);
                    let local = $Ray::new(origin, pose.inverse_transform_vector(ray.translation));
                    Some((hitbox.sweep(local, radius)?, key))
                });
                hits.min().map(|(distance, key)| Hit {
                    key,
                    point: ray.point_at(distance),
                    distance,
                })
            }

            /// The keys of the objects that touch a ball, rising.
            pub fn overlap_ball(
                self,
                centre: $Vec,
                radius: Fp,
                hitbox: impl FnMut(u64) -> Option<Hitbox<$Vec>>,
            ) -> impl Iterator<Item = u64> {
                let radius = radius.max(Fp::ZERO);
                let near = self.near($Aabb::new(centre, centre), radius, hitbox);
                near.filter_map(move |(key, hitbox, pose)| {
                    let offset = hitbox.offset(pose.inverse_transform_point(centre));
                    (offset.length() <= hitbox.radius + radius).then_some(key)
                })
            }
        }
    };
}

queries!(Vec2, Transform2, Ray2, Aabb2);
queries!(Vec3, Transform3, Ray3, Aabb3);
