//! What a dimension supplies to the engine: its rotations, its geometry and its contact rows.

mod boundary;
mod contact;
mod form;
mod geometry;
mod placement;

pub use boundary::{Components, length_in, vector_in};
pub use contact::{BatchContext, ContactRows, LaneMotion, Row, Side, Softness, Touch};
pub use form::{Form, Recipe};
pub use geometry::{Bulk, Convex, Geometry, Manifold, ManifoldPoint, Separation, Solid, Tolerance};
pub use placement::{Orientation, Placement};

use crate::{
    Physics, Primitive, StepStats,
    number::{Real, Speed},
    step::Hook,
};
use core::{fmt::Debug, hash::Hash};
use fp_arena::Arena;

/// A dimension. `fp-physics2d` and `fp-physics3d` implement it; it is not for other crates to.
pub trait Space<const D: usize>:
    Copy + Debug + Default + Eq + Hash + Send + Sync + 'static
{
    /// `Vec2` or `Vec3`.
    type Vector: Components<D>;
    /// `Rot2` or `Quat`.
    type Rotation: Copy + Debug + Default + PartialEq + Send + Sync + 'static;
    /// An angular velocity or a torque: `Fp` in 2D and `Vec3` in 3D.
    type Angular: Components<D>;
    /// `Aabb2` or `Aabb3`.
    type Aabb: Copy + Debug + Eq + From<[Self::Vector; 2]> + Into<[Self::Vector; 2]>;
    /// A rotation at the engine's precision.
    #[doc(hidden)]
    type Orientation: Orientation<D, Public = Self::Rotation>;
    /// A shape's geometry.
    #[doc(hidden)]
    type Geometry: Geometry<D, Self::Orientation>;
    /// What the solver knows of a contact.
    #[doc(hidden)]
    type Rows: ContactRows<D, Self::Orientation>;

    /// The asset kind of this dimension's levels.
    #[doc(hidden)]
    const ASSET_KIND: &'static str;

    /// Calls [`step`](crate::step::step). Going through here compiles the engine once, in the
    /// dimension's crate and at that crate's level of optimisation.
    #[doc(hidden)]
    fn step(physics: &Physics<D, Self>, arena: &mut Arena, hook: Hook<'_, D, Self>) -> StepStats;

    /// A convex part as its user sees it.
    #[doc(hidden)]
    fn primitive(
        convex: <Self::Geometry as Geometry<D, Self::Orientation>>::Convex<'_>,
    ) -> Primitive<Self::Vector, Self::Rotation>;

    /// The principal axes of a body with these second moments per unit mass, and the squared
    /// radius of gyration about each.
    #[doc(hidden)]
    fn principal_axes(spread: [[Real; D]; D]) -> (Self::Orientation, [Real; D]);

    /// The spin of a free body after a tick, in its principal frame. `turn_per_spin` is the angle
    /// in Q32 that one raw unit of spin turns it in a tick, about each axis: in proportion to the
    /// inverse radii of gyration, and zero where an axis is locked. It must not add energy.
    #[doc(hidden)]
    #[inline(always)]
    fn precess(spin: [Speed; D], turn_per_spin: &[Real; D]) -> [Speed; D] {
        let _ = turn_per_spin;
        spin
    }
}

/// A dimension's placement.
pub type Frame<const D: usize, S> = Placement<D, <S as Space<D>>::Orientation>;

macro_rules! geometry_types {
    ($($alias:ident<$($lifetime:lifetime)?> = $name:ident;)+) => {$(
        pub(crate) type $alias<$($lifetime,)? const D: usize, S> =
            <<S as Space<D>>::Geometry as Geometry<D, <S as Space<D>>::Orientation>>::$name<$($lifetime)?>;
    )+};
}

geometry_types! {
    HeadOf<> = Head;
    ElementOf<> = Element;
    SolidOf<'a> = Solid;
    ConvexOf<'a> = Convex;
}
