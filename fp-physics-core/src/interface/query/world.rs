//! Queries of a world.

use super::{
    filter::QueryFilter,
    query_shape::{PartHit, QueryShape, heading},
    results::{CastHit, Closest, Hit},
};
use crate::{
    foundation::{Error, Length, in_range},
    geometry::length_in,
    interface::{pose::Pose, shape::Shape, space::Space, world::World},
};
use fp_arena::{AsView, View};
use fp_math::Fp;
use smallvec::SmallVec;

/// All that a query found. Up to eight need no allocation.
pub type Hits<T> = SmallVec<[Hit<T>; 8]>;
type Nearest<T> = Result<Option<Hit<T>>, Error>;

/// A translation or a distance is at most 4,194,304 units, and the shape of a query is convex. A
/// cast that begins inside a shape hits it at distance 0. Casts pass through a chain or a mesh from
/// behind. Lists have each shape once, the nearest first.
impl<const D: usize, S: Space<D>, A: AsView> World<D, S, A> {
    /// The first shape on the line from `origin` to `origin + translation`.
    pub fn cast_ray(
        &self,
        origin: S::Vector,
        translation: S::Vector,
        filter: QueryFilter<'_>,
    ) -> Nearest<CastHit<S::Vector>> {
        Ok((S::compiled().cast_in_world)(
            &self.borrowed(),
            &QueryShape::point(origin)?,
            translation,
            filter,
            true,
        )?
        .first()
        .copied())
    }

    /// Every shape on the line from `origin` to `origin + translation`.
    pub fn cast_ray_all(
        &self,
        origin: S::Vector,
        translation: S::Vector,
        filter: QueryFilter<'_>,
    ) -> Result<Hits<CastHit<S::Vector>>, Error> {
        (S::compiled().cast_in_world)(
            &self.borrowed(),
            &QueryShape::point(origin)?,
            translation,
            filter,
            false,
        )
    }

    /// The first shape that `shape` touches as it moves from `pose` by `translation`.
    pub fn cast_shape(
        &self,
        shape: &Shape<D, S>,
        pose: Pose<D, S>,
        translation: S::Vector,
        filter: QueryFilter<'_>,
    ) -> Nearest<CastHit<S::Vector>> {
        Ok((S::compiled().cast_in_world)(
            &self.borrowed(),
            &QueryShape::shape(shape, pose)?,
            translation,
            filter,
            true,
        )?
        .first()
        .copied())
    }

    /// Every shape that `shape` touches as it moves from `pose` by `translation`.
    pub fn cast_shape_all(
        &self,
        shape: &Shape<D, S>,
        pose: Pose<D, S>,
        translation: S::Vector,
        filter: QueryFilter<'_>,
    ) -> Result<Hits<CastHit<S::Vector>>, Error> {
        (S::compiled().cast_in_world)(
            &self.borrowed(),
            &QueryShape::shape(shape, pose)?,
            translation,
            filter,
            false,
        )
    }

    /// The shapes that hold a point, on their surface or inside.
    pub fn overlap_point(
        &self,
        point: S::Vector,
        filter: QueryFilter<'_>,
    ) -> Result<Hits<Closest<S::Vector>>, Error> {
        Ok((S::compiled().near_in_world)(
            &self.borrowed(),
            &QueryShape::point(point)?,
            Length::ZERO,
            filter,
            false,
        ))
    }

    /// The shapes that `shape` touches or overlaps at `pose`.
    pub fn overlap_shape(
        &self,
        shape: &Shape<D, S>,
        pose: Pose<D, S>,
        filter: QueryFilter<'_>,
    ) -> Result<Hits<Closest<S::Vector>>, Error> {
        Ok((S::compiled().near_in_world)(
            &self.borrowed(),
            &QueryShape::shape(shape, pose)?,
            Length::ZERO,
            filter,
            false,
        ))
    }

    /// The shape nearest to a point, if one is within `max_distance`.
    pub fn closest_to_point(
        &self,
        point: S::Vector,
        max_distance: Fp,
        filter: QueryFilter<'_>,
    ) -> Nearest<Closest<S::Vector>> {
        Ok((S::compiled().near_in_world)(
            &self.borrowed(),
            &QueryShape::point(point)?,
            reach_in(max_distance)?,
            filter,
            true,
        )
        .first()
        .copied())
    }

    /// The shape nearest to `shape` at `pose`, if one is within `max_distance`.
    pub fn closest_to_shape(
        &self,
        shape: &Shape<D, S>,
        pose: Pose<D, S>,
        max_distance: Fp,
        filter: QueryFilter<'_>,
    ) -> Nearest<Closest<S::Vector>> {
        Ok((S::compiled().near_in_world)(
            &self.borrowed(),
            &QueryShape::shape(shape, pose)?,
            reach_in(max_distance)?,
            filter,
            true,
        )
        .first()
        .copied())
    }
}

pub(crate) fn cast_in_world<const D: usize, S: Space<D>>(
    world: &World<D, S, View<'_>>,
    probe: &QueryShape<'_, D, S>,
    translation: S::Vector,
    filter: QueryFilter<'_>,
    only_first: bool,
) -> Result<Hits<CastHit<S::Vector>>, Error> {
    let (store, mut hits) = (world.store(), NearestHits { all: SmallVec::new(), only_first });
    let accepts = |shape, material: &_| filter.accepts(&store, shape, material);
    probe.cast(
        (&world.physics, &store),
        heading::<D, S>(translation)?,
        Length::ZERO,
        accepts,
        |found| {
            hits.add(found);
            only_first
        },
    );
    Ok(hits
        .sorted()
        .map(|it| Hit::new(&store, it, CastHit::new(it.distance, &it.separation)))
        .collect())
}

pub(crate) fn near_in_world<const D: usize, S: Space<D>>(
    world: &World<D, S, View<'_>>,
    probe: &QueryShape<'_, D, S>,
    reach: Length,
    filter: QueryFilter<'_>,
    only_first: bool,
) -> Hits<Closest<S::Vector>> {
    let (store, mut hits) = (world.store(), NearestHits { all: SmallVec::new(), only_first });
    let accepts = |shape, material: &_| filter.accepts(&store, shape, material);
    probe.near((&world.physics, &store), reach, accepts, |found| hits.add(found));
    hits.sorted().map(|it| Hit::new(&store, it, Closest::new(&it.separation))).collect()
}

fn reach_in(distance: Fp) -> Result<Length, Error> {
    in_range("a distance", distance, Fp::ZERO, Length::SPAN.to_fp())
        .and_then(|it| length_in("a distance", it, Length::SPAN))
}

/// The nearest part of each shape, or of all.
struct NearestHits<const D: usize> {
    all: SmallVec<[PartHit<D>; 8]>,
    only_first: bool,
}

impl<const D: usize> NearestHits<D> {
    /// The parts of one shape come together.
    fn add(&mut self, found: PartHit<D>) {
        match self.all.last_mut().filter(|last| self.only_first || last.shape == found.shape) {
            Some(last) if found.key() < last.key() => *last = found,
            Some(_) => {}
            None => self.all.push(found),
        }
    }

    fn sorted(&mut self) -> impl Iterator<Item = &PartHit<D>> {
        self.all.sort_unstable_by_key(PartHit::key);
        self.all.iter()
    }
}
