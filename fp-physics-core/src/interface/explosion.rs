//! Explosions: an impulse away from a point, for each body within a radius.

use super::{
    body::BodyMut,
    query::{Hit, Hits, PartHit, QueryFilter, QueryShape},
    space::Space,
    world::World,
};
use crate::{
    foundation::{Direction, Error, Length, NONE, SoftFloat, Unit, Vector, in_range},
    geometry::{Components, Convex, Material, vector_in},
    state::{BodyKind, Editor, JointKind, Physics, Store},
};
use alloc::{collections::BTreeMap, vec::Vec};
use core::borrow::BorrowMut;
use fp_arena::Arena;
use fp_math::Fp;

/// How an explosion weakens from its centre to its radius.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Falloff {
    /// Not at all.
    None,
    /// Evenly, to nothing.
    #[default]
    Linear,
    /// As the square of that.
    Quadratic,
}

/// Describes an explosion, for [`World::explode`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Explosion<'a, const D: usize, S: Space<D>> {
    centre: S::Vector,
    radius: Fp,
    impulse: Fp,
    falloff: Falloff,
    max_speed: Option<Fp>,
    filter: QueryFilter<'a>,
    cover: Option<QueryFilter<'a>>,
}

impl<'a, const D: usize, S: Space<D>> Explosion<'a, D, S> {
    /// It gives a body at its centre this impulse, of up to 1e12. A negative one pulls. Bodies that it reaches and
    /// that are joined to each other, as a ragdoll's are, share one impulse by their masses.
    pub fn new(centre: S::Vector, radius: Fp, impulse: Fp) -> Self {
        let filter = QueryFilter::ALL.without_kind(BodyKind::Static);
        Self {
            centre,
            radius,
            impulse,
            falloff: Falloff::Linear,
            max_speed: None,
            filter,
            cover: None,
        }
    }

    /// How it weakens with the distance to a body's nearest point. The default is linear.
    pub fn falloff(self, falloff: Falloff) -> Self {
        Self { falloff, ..self }
    }

    /// The most that it adds to a body's speed at full strength, so that light ones are not shot away. It is at most
    /// 500 m/s, and by default 50 m/s.
    pub fn max_speed(self, speed: Fp) -> Self {
        Self { max_speed: Some(speed), ..self }
    }

    /// The shapes that it reaches. By default, those of all but static bodies, and no sensors.
    pub fn filter(self, filter: QueryFilter<'a>) -> Self {
        Self { filter, ..self }
    }

    /// The shapes that shelter others. A shape is spared if they hide both its nearest point and its middle from
    /// the centre. By default nothing does.
    pub fn cover(self, cover: QueryFilter<'a>) -> Self {
        Self { cover: Some(cover), ..self }
    }
}

/// What an explosion did to a body. `V` is `Vec2` or `Vec3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blast<V> {
    /// From 1 at the centre to 0, after the falloff. It serves for damage.
    pub strength: Fp,
    /// Where it struck, in the world.
    pub point: V,
    /// What it gave there. Only a dynamic body is moved by it.
    pub impulse: V,
}

impl<const D: usize, S: Space<D>, A: BorrowMut<Arena>> World<D, S, A> {
    /// Pushes the bodies around a point at once, and wakes them. It returns each body that it reached, the nearest
    /// first, with the shape that it struck.
    pub fn explode(
        &mut self,
        explosion: Explosion<'_, D, S>,
    ) -> Result<Hits<Blast<S::Vector>>, Error> {
        (S::compiled().explode)(&mut self.editor(), &explosion)
    }
}

pub(crate) fn explode<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    explosion: &Explosion<'_, D, S>,
) -> Result<Hits<Blast<S::Vector>>, Error> {
    let (store, metre) = (editor.store(), editor.store().scale.metre.to_fp());
    let centre = vector_in("an explosion's centre", explosion.centre, Length::WORLD)?;
    let radius =
        in_range("an explosion's radius", explosion.radius, Fp::from_raw(1), Length::SPAN.to_fp())?;
    let most = Fp::from_raw(1_000_000_000_000 << 16);
    let impulse =
        SoftFloat::from_fp(in_range("an explosion's impulse", explosion.impulse, -most, most)?);
    let max_speed = explosion.max_speed.unwrap_or(metre * 50);
    let max_speed = SoftFloat::from_fp(in_range(
        "an explosion's greatest speed",
        max_speed,
        Fp::ZERO,
        metre * 500,
    )?);

    let radius = Length::from_fp(radius);
    let exposed = exposed((editor.physics, &store), explosion, centre, radius);
    let blast = |(found, share): (&PartHit<D>, SoftFloat)| {
        let body = store.owner(found.shape);
        let (point, direction) = if found.distance > store.scale.slop {
            (found.separation.point, -found.separation.normal)
        } else {
            // From inside, or all but, there is no good way to the surface.
            (store.centre(body), (store.centre(body) - centre).direction().unwrap_or(Direction::UP))
        };
        let left = Unit::ONE - found.distance.max(Length::ZERO).ratio(radius);
        let strength = match explosion.falloff {
            Falloff::None => Unit::ONE,
            Falloff::Linear => left,
            Falloff::Quadratic => left * left,
        };
        let most = if body.kind == BodyKind::Dynamic {
            max_speed * store.mass_properties(body).mass
        } else {
            impulse.abs()
        };
        let size = (impulse * share).clamp(-most, most) * strength.to_soft_float();
        let impulse =
            Components::from_components(direction.0.map(|it| (size * it.to_soft_float()).to_fp()));
        Hit::new(
            &store,
            found,
            Blast { strength: strength.to_fp(), point: Components::from_vector(point), impulse },
        )
    };
    let blasts: Hits<_> = exposed.iter().zip(shares(&store, &exposed)).map(blast).collect();
    for blast in &blasts {
        let mut body = BodyMut {
            editor: Editor { physics: editor.physics, arena: editor.arena },
            index: blast.body.index(),
        };
        body.apply_impulse_at(blast.impulse, blast.point).ok();
    }
    Ok(blasts)
}

/// The nearest part of each body that is within the radius and not under cover, the nearest first.
fn exposed<const D: usize, S: Space<D>>(
    world @ (_, store): (&Physics<D, S>, &Store<'_, D, S>),
    explosion: &Explosion<'_, D, S>,
    centre: Vector<D>,
    radius: Length,
) -> Vec<PartHit<D>> {
    let (probe, mut parts) = (QueryShape::point_at(centre), Vec::new());
    probe.near(
        world,
        radius,
        |shape, it| explosion.filter.accepts(store, shape, it),
        |found| parts.push(found),
    );
    if let Some(cover) = explosion.cover {
        let is_hidden = |point: Vector<D>, body: u32| {
            is_covered(world, [centre, point], |shape, it| {
                store.shape(shape).body != body && cover.accepts(store, shape, it)
            })
        };
        parts.retain(|found| {
            let body = store.shape(found.shape).body;
            let middle =
                store.body(body).pose.apply(store.part(found.shape, found.part).convex.core().0);
            found.distance <= Length::ZERO
                || !is_hidden(found.separation.point, body)
                || !is_hidden(middle, body)
        });
    }
    parts.sort_unstable_by_key(|it| (store.shape(it.shape).body, it.key()));
    parts.dedup_by_key(|it| store.shape(it.shape).body);
    parts.sort_unstable_by_key(PartHit::key);
    parts
}

/// Whether a shape that `shelters` is between an explosion's centre and a point. The centre may be on a surface, or a
/// little inside it.
fn is_covered<const D: usize, S: Space<D>>(
    world @ (_, store): (&Physics<D, S>, &Store<'_, D, S>),
    [centre, point]: [Vector<D>; 2],
    shelters: impl Fn(u32, &Material) -> bool,
) -> bool {
    let Some(outward) = (point - centre).direction() else { return false };
    let (slop, mut is_covered) = (store.scale.slop, false);
    let distance = ((point - centre).length() - slop).max(Length::ZERO);
    QueryShape::point_at(centre).cast(
        world,
        (outward, distance),
        Length::ZERO,
        &shelters,
        |found| {
            let is_one_sided = store.part(found.shape, found.part).convex.front().is_some();
            is_covered |= is_one_sided && found.separation.normal.dot(outward) < Unit::ZERO;
            is_covered
        },
    );
    // Solid shapes are looked at from the point. From the centre, the seams within a wall would count.
    let hides =
        |it: &PartHit<D>| (it.separation.point - centre).along(it.separation.normal) > slop * 5;
    let mut first = None;
    // From a little behind it, in case it touches the cover.
    QueryShape::point_at(point + outward * (slop * 4)).cast(
        world,
        (-outward, distance + slop * 4),
        Length::ZERO,
        &shelters,
        |found| {
            (found.distance > Length::ZERO || hides(&found))
                .then(|| found.keep_nearer(&mut first))
                .is_some()
        },
    );
    is_covered || first.as_ref().is_some_and(hides)
}

/// For each body, its part of the mass of those among them that it is joined to.
fn shares<const D: usize, S: Space<D>>(
    store: &Store<'_, D, S>,
    parts: &[PartHit<D>],
) -> Vec<SoftFloat> {
    let mut shares = alloc::vec![SoftFloat::ONE; parts.len()];
    let bodies = parts.iter().map(|it| store.shape(it.shape).body).zip(0..);
    let mut jointed: BTreeMap<u32, usize> = bodies
        .filter(|it| store.body(it.0).is_movable() && store.body(it.0).first_joint != NONE)
        .collect();
    let mass = |body: u32| store.mass_properties(store.body(body)).mass;
    while let Some(first) = jointed.pop_first() {
        let (mut mechanism, mut next) = (alloc::vec![first], 0);
        while let Some(&(body, _)) = mechanism.get(next) {
            let joints =
                store.joints_of(store.body(body)).map(|(joint, side)| (store.joint(joint), side));
            let joints = joints.filter(|it| store.options(it.0).kind != JointKind::Ignore);
            mechanism.extend(
                joints.filter_map(|(joint, side)| jointed.remove_entry(&joint.bodies[1 - side])),
            );
            next += 1;
        }
        let total: SoftFloat = mechanism.iter().map(|it| mass(it.0)).sum();
        mechanism.iter().for_each(|&(body, place)| shares[place] = mass(body) / total);
    }
    shares
}
