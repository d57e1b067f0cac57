//! A dimension as games see it.

use super::{entry_points::EntryPoints, shape::Primitive};
use crate::geometry::{Components, Dimension, Geometry, Orientation};
use core::fmt::Debug;

/// A dimension. `fp-physics2d` and `fp-physics3d` implement it; it is not for other crates to.
pub trait Space<const D: usize>:
    Dimension<D, Orientation: Orientation<D, Public = <Self as Space<D>>::Rotation>>
{
    /// `Vec2` or `Vec3`.
    type Vector: Components<D>;
    /// `Rot2` or `Quat`.
    type Rotation: Copy + Debug + Default + PartialEq + Send + Sync + 'static;
    /// An angular velocity or a torque: `Fp` in 2D and `Vec3` in 3D.
    type Angular: Components<D>;
    /// `Aabb2` or `Aabb3`.
    type Aabb: Copy + Debug + Eq + From<[Self::Vector; 2]> + Into<[Self::Vector; 2]>;

    /// The engine, as this dimension's crate compiled it.
    #[doc(hidden)]
    fn compiled() -> &'static EntryPoints<D, Self>;

    /// A convex part as its user sees it.
    #[doc(hidden)]
    fn primitive(
        convex: <Self::Geometry as Geometry<D, Self::Orientation>>::Convex<'_>,
    ) -> Primitive<Self::Vector, Self::Rotation>;
}
