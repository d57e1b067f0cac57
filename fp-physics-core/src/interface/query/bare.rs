//! Queries between shapes that are in no world, such as hitboxes.

use super::{
    query_shape::{PartHit, QueryShape, heading},
    results::{CastHit, Closest},
};
use crate::{
    foundation::{Error, Length},
    interface::{pose::Pose, shape::Shape, space::Space},
};

/// These work as the queries of a world do, on this one shape at `pose`. It may be of any kind; an
/// `other` shape must be convex.
impl<const D: usize, S: Space<D>> Shape<D, S> {
    /// Where the line from `origin` to `origin + translation` first meets it.
    pub fn cast_ray(
        &self,
        pose: Pose<D, S>,
        origin: S::Vector,
        translation: S::Vector,
    ) -> Result<Option<CastHit<S::Vector>>, Error> {
        (S::compiled().cast_at_shape)(self, pose, &QueryShape::point(origin)?, translation)
    }

    /// Where `other` first touches it, moving from `other_pose` by `translation`.
    pub fn cast_shape(
        &self,
        pose: Pose<D, S>,
        other: &Self,
        other_pose: Pose<D, S>,
        translation: S::Vector,
    ) -> Result<Option<CastHit<S::Vector>>, Error> {
        (S::compiled().cast_at_shape)(
            self,
            pose,
            &QueryShape::shape(other, other_pose)?,
            translation,
        )
    }

    /// Whether it holds a point, on its surface or inside.
    pub fn contains_point(&self, pose: Pose<D, S>, point: S::Vector) -> Result<bool, Error> {
        Ok((S::compiled().nearest_on_shape)(self, pose, &QueryShape::point(point)?, Length::ZERO)?
            .is_some())
    }

    /// Whether it touches or overlaps `other`.
    pub fn overlaps(
        &self,
        pose: Pose<D, S>,
        other: &Self,
        other_pose: Pose<D, S>,
    ) -> Result<bool, Error> {
        Ok((S::compiled().nearest_on_shape)(
            self,
            pose,
            &QueryShape::shape(other, other_pose)?,
            Length::ZERO,
        )?
        .is_some())
    }

    /// How near it is to a point, which must be within 4,194,304 units.
    pub fn closest_to_point(
        &self,
        pose: Pose<D, S>,
        point: S::Vector,
    ) -> Result<Closest<S::Vector>, Error> {
        self.closest(pose, &QueryShape::point(point)?)
    }

    /// How near it is to `other`, which must be within 4,194,304 units.
    pub fn closest_to_shape(
        &self,
        pose: Pose<D, S>,
        other: &Self,
        other_pose: Pose<D, S>,
    ) -> Result<Closest<S::Vector>, Error> {
        self.closest(pose, &QueryShape::shape(other, other_pose)?)
    }

    /// Searches ever wider, so that a large mesh is not compared part by part.
    fn closest(
        &self,
        pose: Pose<D, S>,
        probe: &QueryShape<'_, D, S>,
    ) -> Result<Closest<S::Vector>, Error> {
        let narrowest = if self.parts()?.convex().is_some() { 0 } else { 12 };
        for quarters in (0..=narrowest).rev() {
            if let Some(found) = (S::compiled().nearest_on_shape)(
                self,
                pose,
                probe,
                Length(Length::SPAN.0 >> (2 * quarters)),
            )? {
                return Ok(Closest::new(&found.separation));
            }
        }
        Err(Error::invalid("the two are more than 4,194,304 units apart"))
    }
}

pub(crate) fn cast_at_shape<const D: usize, S: Space<D>>(
    shape: &Shape<D, S>,
    pose: Pose<D, S>,
    probe: &QueryShape<'_, D, S>,
    translation: S::Vector,
) -> Result<Option<CastHit<S::Vector>>, Error> {
    let (mut first, heading) = (None, heading::<D, S>(translation)?);
    probe.cast_parts(
        (shape.parts()?, &pose.checked()?),
        heading,
        Length::ZERO,
        |_| true,
        |part, distance, separation| {
            PartHit { distance, shape: 0, part, separation }.keep_nearer(&mut first);
            distance
        },
    );
    Ok(first.map(|it| CastHit::new(it.distance, &it.separation)))
}

pub(crate) fn nearest_on_shape<const D: usize, S: Space<D>>(
    shape: &Shape<D, S>,
    pose: Pose<D, S>,
    probe: &QueryShape<'_, D, S>,
    reach: Length,
) -> Result<Option<PartHit<D>>, Error> {
    let mut nearest = None;
    probe.near_parts(
        (shape.parts()?, &pose.checked()?),
        reach,
        |_| true,
        |part, separation| {
            PartHit { distance: separation.distance, shape: 0, part, separation }
                .keep_nearer(&mut nearest);
        },
    );
    Ok(nearest)
}
