//! The physics engines' shapes against the past.

use super::Past;
#[cfg(feature = "anim")]
use super::{PastHitbox, PastHitboxes};
use fp_math::{Fp, Quat, Ray2, Ray3, Rot2, Transform2, Transform3, Vec2, Vec3};
#[cfg(feature = "anim")]
use fp_physics_core::Primitive;
use fp_physics_core::{CastHit, Error, Pose, Shape, Space};

/// The first of the nearest hits, or the first error.
fn nearest<T, V>(
    casts: impl Iterator<Item = (T, Result<Option<CastHit<V>>, Error>)>,
) -> Result<Option<(T, CastHit<V>)>, Error> {
    let mut first: Option<(T, CastHit<V>)> = None;
    for (target, cast) in casts {
        if let Some(hit) = cast?
            && first.as_ref().is_none_or(|(_, first)| hit.distance < first.distance)
        {
            first = Some((target, hit));
        }
    }
    Ok(first)
}

/// The targets that are touched, or the first error.
fn touched<T>(tests: impl Iterator<Item = (T, Result<bool, Error>)>) -> Result<Vec<T>, Error> {
    tests.filter_map(|(target, test)| test.map(|it| it.then_some(target)).transpose()).collect()
}

/// Refuses a bad query, whether or not anything is near it.
fn check<const D: usize, S: Space<D>>(
    shape: &Shape<D, S>,
    pose: Pose<D, S>,
    translation: S::Vector,
) -> Result<(), Error> {
    Shape::ball(Fp::ONE).cast_shape(Pose::IDENTITY, shape, pose, translation).map(drop)
}

/// The radius of a ball around its body's origin that holds a convex shape.
#[cfg(feature = "anim")]
fn bounding_radius<const D: usize, S: Space<D>>(
    shape: &Shape<D, S>,
    length: fn(S::Vector) -> Fp,
) -> Result<Fp, Error> {
    let furthest = |points: &[_]| points.iter().copied().map(length).max().unwrap_or(Fp::ZERO);
    let radii = shape.primitives()?.map(|primitive| match primitive {
        Primitive::Ball { centre, radius } => length(centre) + radius,
        Primitive::Capsule { ends, radius } => furthest(&ends) + radius,
        Primitive::Cuboid { centre, half_extents, rounding, .. } => {
            length(centre) + length(half_extents) + rounding
        }
        Primitive::Cylinder { centre, half_height, radius, rounding, .. } => {
            length(centre) + half_height + radius + rounding
        }
        Primitive::Convex { points, rounding } => furthest(&points) + rounding,
        Primitive::Segment { ends, .. } => furthest(&ends),
        // As large as a shape can be.
        _ => Fp::from_int(1 << 24),
    });
    // The primitives and their lengths are rounded to the nearest `Fp`.
    Ok(radii.max().unwrap_or(Fp::ZERO) + Fp::from_raw(8))
}

macro_rules! queries {
    ($D:literal, $Vec:ident, $Rotation:ident, $Transform:ident, $Ray:ident) => {
        /// `shapes` gives each key's shape, of any kind, or `None` to pass it by. Of two objects at
        /// one distance, a cast gives the lower key. The limits are those of the physics' queries.
        impl Past<'_, $Transform> {
            fn targets<'s, S: Space<$D, Vector = $Vec, Rotation = $Rotation>>(
                self,
                mut shapes: impl FnMut(u64) -> Option<&'s Shape<$D, S>>,
            ) -> impl Iterator<Item = (u64, &'s Shape<$D, S>, Pose<$D, S>)> {
                self.pairs().filter_map(move |(key, start, end)| {
                    let (shape, pose) = (shapes(key)?, self.between(start, end));
                    Some((key, shape, Pose::new(pose.translation, pose.rotation)))
                })
            }

            /// The first object on a ray.
            pub fn cast_ray_at_shapes<'s, S: Space<$D, Vector = $Vec, Rotation = $Rotation>>(
                self,
                ray: $Ray,
                shapes: impl FnMut(u64) -> Option<&'s Shape<$D, S>>,
            ) -> Result<Option<(u64, CastHit<$Vec>)>, Error> {
                let targets = self.targets(shapes);
                nearest(
                    targets
                        .map(|(key, it, at)| (key, it.cast_ray(at, ray.origin, ray.translation))),
                )
            }

            /// The first object that a convex shape touches as it moves from `pose` by `translation`.
            pub fn cast_shape<'s, S: Space<$D, Vector = $Vec, Rotation = $Rotation>>(
                self,
                shape: &Shape<$D, S>,
                pose: Pose<$D, S>,
                translation: $Vec,
                shapes: impl FnMut(u64) -> Option<&'s Shape<$D, S>>,
            ) -> Result<Option<(u64, CastHit<$Vec>)>, Error> {
                check(shape, pose, translation)?;
                let targets = self.targets(shapes);
                nearest(
                    targets.map(|(key, it, at)| (key, it.cast_shape(at, shape, pose, translation))),
                )
            }

            /// The keys of the objects that a convex shape touches at `pose`, rising.
            pub fn overlap_shape<'s, S: Space<$D, Vector = $Vec, Rotation = $Rotation>>(
                self,
                shape: &Shape<$D, S>,
                pose: Pose<$D, S>,
                shapes: impl FnMut(u64) -> Option<&'s Shape<$D, S>>,
            ) -> Result<Vec<u64>, Error> {
                check(shape, pose, $Vec::ZERO)?;
                touched(
                    self.targets(shapes).map(|(key, it, at)| (key, it.overlaps(at, shape, pose))),
                )
            }
        }

        #[cfg(feature = "anim")]
        impl<'a> PastHitboxes<'a, $Vec> {
            /// The accepted hitboxes that a moving shape may touch, each as a shape around its start.
            fn targets<S: Space<$D, Vector = $Vec>>(
                self,
                (shape, pose, translation): (&Shape<$D, S>, Pose<$D, S>, $Vec),
                accepts: impl FnMut(u32, &str) -> bool,
            ) -> Result<impl Iterator<Item = (PastHitbox<'a, $Vec>, Shape<$D, S>)>, Error> {
                check(shape, pose, translation)?;
                let radius = bounding_radius(shape, $Vec::length)?;
                let near = self.near($Ray::new(pose.position(), translation), radius, accepts);
                Ok(near.map(|it| match it.end - it.start {
                    $Vec::ZERO => (it, Shape::ball(it.radius)),
                    axis => (it, Shape::capsule_between($Vec::ZERO, axis, it.radius)),
                }))
            }

            /// The first hitbox that a convex shape touches as it moves from `pose` by `translation`.
            pub fn cast_shape<S: Space<$D, Vector = $Vec>>(
                self,
                shape: &Shape<$D, S>,
                pose: Pose<$D, S>,
                translation: $Vec,
                accepts: impl FnMut(u32, &str) -> bool,
            ) -> Result<Option<(PastHitbox<'a, $Vec>, CastHit<$Vec>)>, Error> {
                nearest(self.targets((shape, pose, translation), accepts)?.map(|(hitbox, it)| {
                    (hitbox, it.cast_shape(Pose::at(hitbox.start), shape, pose, translation))
                }))
            }

            /// The hitboxes that a convex shape touches at `pose`.
            pub fn overlap_shape<S: Space<$D, Vector = $Vec>>(
                self,
                shape: &Shape<$D, S>,
                pose: Pose<$D, S>,
                accepts: impl FnMut(u32, &str) -> bool,
            ) -> Result<Vec<PastHitbox<'a, $Vec>>, Error> {
                let targets = self.targets((shape, pose, $Vec::ZERO), accepts)?;
                touched(
                    targets.map(|(hitbox, it)| {
                        (hitbox, it.overlaps(Pose::at(hitbox.start), shape, pose))
                    }),
                )
            }
        }
    };
}

queries!(2, Vec2, Rot2, Transform2, Ray2);
queries!(3, Vec3, Quat, Transform3, Ray3);
