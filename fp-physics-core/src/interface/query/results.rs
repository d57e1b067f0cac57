//! What queries return. `V` is `Vec2` or `Vec3`, and everything is in world coordinates.

use super::query_shape::PartHit;
use crate::{
    foundation::{BodyId, Length, ShapeId},
    geometry::{Components, Separation},
    interface::space::Space,
    state::Store,
};
use fp_math::Fp;

/// Where a ray or a moving shape first touches a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CastHit<V> {
    /// How far it went; 0 if it began inside.
    pub distance: Fp,
    /// On the surface of what it hit.
    pub point: V,
    /// Out of that surface.
    pub normal: V,
}

/// How near a point or a shape is to another shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Closest<V> {
    /// Negative in overlap: the depth.
    pub distance: Fp,
    /// The nearest of the shape that was searched.
    pub point: V,
    /// The nearest of the point or shape that was asked about.
    pub other_point: V,
    /// Out of the shape that was searched, toward the other.
    pub normal: V,
}

/// A shape of a world that a query found. It dereferences to a [`CastHit`] or a [`Closest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit<T> {
    /// The shape.
    pub shape: ShapeId,
    /// Its body.
    pub body: BodyId,
    /// Its user data; for a level, that of the member.
    pub user_data: u64,
    /// The column and the row, if the shape is a tile map.
    pub cell: Option<[u32; 2]>,
    geometry: T,
}

impl<T> core::ops::Deref for Hit<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.geometry
    }
}

impl<V> CastHit<V> {
    pub(super) fn new<const D: usize>(distance: Length, separation: &Separation<D>) -> Self
    where
        V: Components<D>,
    {
        let (point, normal) =
            (V::from_vector(separation.point), V::from_direction(separation.normal));
        Self { distance: distance.to_fp(), point, normal }
    }
}

impl<V> Closest<V> {
    pub(super) fn new<const D: usize>(
        &Separation { distance, normal, point }: &Separation<D>,
    ) -> Self
    where
        V: Components<D>,
    {
        Self {
            distance: distance.to_fp(),
            point: V::from_vector(point),
            other_point: V::from_vector(point + normal * distance),
            normal: V::from_direction(normal),
        }
    }
}

impl<T> Hit<T> {
    pub(crate) fn new<const D: usize, S: Space<D>>(
        store: &Store<'_, D, S>,
        found: &PartHit<D>,
        geometry: T,
    ) -> Self {
        let record = store.shape(found.shape);
        let user_data = store.part(found.shape, found.part).user_data.unwrap_or(record.user_data);
        Self {
            shape: store.shape_id(found.shape),
            body: store.body_id(record.body),
            user_data,
            cell: store.cell(found.shape, found.part),
            geometry,
        }
    }
}
