//! The past of the hitboxes that animators move.

use super::{History, Hit, Lag, Past};
use crate::view::Blend;
use core::fmt::Debug;
use fp_anim::{AnimatorId, Animators, Machine};
use fp_arena::{Arena, AssetId, Error, State, View, state};
use fp_math::{Aabb2, Aabb3, Fp, Ray2, Ray3, Transform3, Vec2, Vec3, fp};

/// `Vec2` or `Vec3`. It cannot be named outside the crate.
pub trait Point: State + Blend + Debug + Default {
    fn of(point: Vec3) -> Self;
}

impl Point for Vec2 {
    fn of(point: Vec3) -> Self {
        point.truncate()
    }
}

impl Point for Vec3 {
    fn of(point: Vec3) -> Self {
        point
    }
}

/// A hitbox in the world. Its key is the character's, then its index in the skeleton.
#[state]
struct Capsule<V> {
    ends: [V; 2],
    radius: Fp,
    machine: AssetId<Machine>,
}

impl<V: Point> Blend for Capsule<V> {
    fn blend(self, end: Self, share: Fp) -> Self {
        // In another machine the same index is another hitbox.
        let start = if self.machine == end.machine { self } else { end };
        Self { ends: start.ends.blend(end.ends, share), ..end }
    }

    fn shifted(self, from: Self, to: Self) -> Self {
        Self { ends: self.ends.shifted(from.ends, to.ends), ..self }
    }

    fn gap(self, other: Self) -> Fp {
        self.ends.gap(other.ends)
    }
}

/// A [`History`] of animated characters' hitboxes. `V` is [`Vec3`], or [`Vec2`], which drops z.
#[derive(Clone, Copy)]
pub struct HitboxHistory<V: Point> {
    capsules: History<Capsule<V>>,
    animators: Animators,
}

/// The recorded hitboxes at one moment. Between two ticks, their ends move in straight lines.
///
/// A query takes the hitboxes for whose character's key and name `accepts` is true. Of two at one
/// distance it gives the lower key, and then the earlier in the skeleton.
#[derive(Clone, Copy, Debug)]
pub struct PastHitboxes<'a, V: Point> {
    capsules: Past<'a, Capsule<V>>,
    view: View<'a>,
}

/// One hitbox of the past: the points within `radius` of the segment from `start` to `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PastHitbox<'a, V> {
    /// The key that its character was recorded with.
    pub key: u32,
    /// Its [`Hitbox::name`](fp_anim::Hitbox::name).
    pub name: &'a str,
    /// The origin of its socket, in the world.
    pub start: V,
    /// Equal to `start` for a ball.
    pub end: V,
    /// Above 0.
    pub radius: Fp,
}

impl<V: Point> HitboxHistory<V> {
    /// Installs a history that reaches `max_rewind` ticks back, at most 255, for `capacity`
    /// hitboxes of all characters together, at most 4,096.
    pub fn install(
        arena: &mut Arena,
        name: &str,
        animators: Animators,
        max_rewind: u32,
        capacity: usize,
    ) -> Result<Self, Error> {
        Ok(Self { capsules: History::install(arena, name, max_rewind, capacity)?, animators })
    }

    /// Records the hitboxes that are on as `tick` starts: call it first in every tick.
    ///
    /// Each character is a key of the game's choice, an animator, and where its frame is. It
    /// refuses a stale animator, a frame that is not rigid or is outside the world, a key that comes twice, and more hitboxes than fit.
    pub fn record(
        &self,
        arena: &mut Arena,
        tick: u32,
        characters: &[(u32, AnimatorId, Transform3)],
    ) -> Result<(), Error> {
        let is_sound = |frame: Transform3| {
            let is_within = |reach: Fp, it: &Fp| (-reach..=reach).contains(it);
            frame.translation.to_array().iter().all(|it| is_within(fp!(1_050_000_000), it))
                && frame.rotation.to_array().iter().all(|it| is_within(fp!(2), it))
                && (frame.rotation.length() - Fp::ONE).abs() < fp!(0.05)
        };
        if let Some((key, ..)) = characters.iter().find(|it| !is_sound(it.2)) {
            return Err(Error::invalid(format!(
                "the frame of {key} is outside the world, or its rotation is not of length 1"
            )));
        }
        let mut capsules = arena.take_scratch::<Vec<(u64, Capsule<V>)>>();
        capsules.clear();
        for &(key, id, frame) in characters {
            let animator = self.animators.get(arena.view(), id).map_err(Error::invalid)?;
            capsules.extend(animator.hitboxes().map(|hitbox| {
                let ends = [hitbox.start, hitbox.end].map(|it| V::of(frame.transform_point(it)));
                let (radius, machine) = (hitbox.radius, animator.machine_id());
                let capsule = Capsule { ends, radius, machine };
                (u64::from(key) << 32 | u64::from(hitbox.index), capsule)
            }));
        }
        let mut keys = arena.take_scratch::<Keys>();
        let recorded = keys
            .check(characters.iter().map(|it| it.0))
            .and_then(|()| self.capsules.record(arena, tick, &mut capsules));
        arena.put_scratch(keys);
        arena.put_scratch(capsules);
        recorded
    }

    /// The moment `lag` before the last recorded tick, or the oldest that is kept.
    pub fn rewind<'a>(&self, view: View<'a>, lag: Lag) -> PastHitboxes<'a, V> {
        PastHitboxes { capsules: self.capsules.rewind(view, lag), view }
    }

    /// The moment `time`, in ticks, or the nearest that is kept.
    pub fn at<'a>(&self, view: View<'a>, time: Fp) -> PastHitboxes<'a, V> {
        PastHitboxes { capsules: self.capsules.at(view, time), view }
    }
}

/// Scratch for finding a character's key that comes twice.
#[derive(Default)]
struct Keys(Vec<u32>);

impl Keys {
    fn check(&mut self, keys: impl Iterator<Item = u32>) -> Result<(), Error> {
        self.0.clear();
        self.0.extend(keys);
        self.0.sort_unstable();
        match self.0.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(Error::invalid(format!("the key {} is recorded twice", pair[0]))),
            None => Ok(()),
        }
    }
}

impl<'a, V: Point> PastHitboxes<'a, V> {
    /// The moment, in ticks.
    pub fn time(&self) -> Fp {
        self.capsules.time()
    }

    /// Every hitbox, by rising key and then in the skeleton's order.
    pub fn hitboxes(self) -> impl Iterator<Item = PastHitbox<'a, V>> {
        self.capsules.poses().filter_map(move |(key, capsule)| self.named(key, capsule))
    }

    /// `None` only in a peer's state that names a hitbox which its machine does not have.
    fn named(self, key: u64, capsule: Capsule<V>) -> Option<PastHitbox<'a, V>> {
        let sockets = &self.view.asset(capsule.machine)?.skeleton().sockets;
        let hitbox = sockets.iter().flat_map(|it| &it.hitboxes).nth(key as u32 as usize)?;
        let ([start, end], key) = (capsule.ends, (key >> 32) as u32);
        Some(PastHitbox { key, name: &hitbox.name, start, end, radius: hitbox.radius })
    }
}

macro_rules! queries {
    ($Vec:ident, $Ray:ident, $Aabb:ident) => {
        impl<'a> PastHitboxes<'a, $Vec> {
            /// The accepted hitboxes that may come within `radius` of a ray.
            pub(super) fn near(
                self,
                ray: $Ray,
                radius: Fp,
                mut accepts: impl FnMut(u32, &str) -> bool,
            ) -> impl Iterator<Item = PastHitbox<'a, $Vec>> {
                let reach = $Aabb::new(ray.origin, ray.end()).inflate(radius);
                self.capsules.pairs().filter_map(move |(key, earlier, later)| {
                    let [before, after] =
                        [earlier, later].map(|it| $Aabb::new(it.ends[0], it.ends[1]));
                    if !before.union(after).inflate(later.radius).intersects(reach) {
                        return None;
                    }
                    let hitbox = self.named(key, self.capsules.between(earlier, later))?;
                    accepts(hitbox.key, hitbox.name).then_some(hitbox)
                })
            }

            /// The first hitbox on a ray.
            pub fn cast_ray(
                self,
                ray: $Ray,
                accepts: impl FnMut(u32, &str) -> bool,
            ) -> Option<(PastHitbox<'a, $Vec>, Hit<$Vec>)> {
                self.cast_ball(ray, Fp::ZERO, accepts)
            }

            /// [`cast_ray`](Self::cast_ray) for a ball whose centre moves along the ray.
            pub fn cast_ball(
                self,
                ray: $Ray,
                radius: Fp,
                accepts: impl FnMut(u32, &str) -> bool,
            ) -> Option<(PastHitbox<'a, $Vec>, Hit<$Vec>)> {
                let radius = radius.max(Fp::ZERO);
                let hits = self.near(ray, radius, accepts).filter_map(|hitbox| {
                    let (axis, reach) =
                        ($Ray::between(hitbox.start, hitbox.end), hitbox.radius + radius);
                    let bounds = $Aabb::new(hitbox.start, hitbox.end).inflate(reach);
                    let offset = |point| point - axis.closest_point(point);
                    Some((hitbox, super::Hitbox::<$Vec>::first_touch(ray, bounds, reach, offset)?))
                });
                let (hitbox, distance) = hits.min_by_key(|hit| hit.1)?;
                Some((
                    hitbox,
                    Hit { key: hitbox.key.into(), point: ray.point_at(distance), distance },
                ))
            }

            /// The hitboxes that touch a ball.
            pub fn overlap_ball(
                self,
                centre: $Vec,
                radius: Fp,
                accepts: impl FnMut(u32, &str) -> bool,
            ) -> impl Iterator<Item = PastHitbox<'a, $Vec>> {
                let radius = radius.max(Fp::ZERO);
                self.near($Ray::new(centre, $Vec::ZERO), radius, accepts).filter(move |it| {
                    let nearest = $Ray::between(it.start, it.end).closest_point(centre);
                    nearest.distance(centre) <= it.radius + radius
                })
            }
        }
    };
}

queries!(Vec2, Ray2, Aabb2);
queries!(Vec3, Ray3, Aabb3);
