//! What a dimension supplies to the engine: its rotations, its geometry and its contact rows.

use super::{
    contact_rows::ContactRows,
    convex::Geometry,
    placement::{Orientation, Placement},
};
use crate::foundation::{SoftFloat, Speed};
use core::{fmt::Debug, hash::Hash};

/// What the engine asks of a dimension. `fp-physics2d` and `fp-physics3d` implement it.
pub trait Dimension<const D: usize>:
    Copy + Debug + Default + Eq + Hash + Send + Sync + 'static
{
    /// A rotation at the engine's precision.
    type Orientation: Orientation<D>;
    /// A shape's geometry.
    type Geometry: Geometry<D, Self::Orientation>;
    /// What the solver knows of a contact.
    type Rows: ContactRows<D, Self::Orientation>;

    /// The asset kind of this dimension's levels.
    const ASSET_KIND: &'static str;

    /// The principal axes of a body with these second moments per unit mass, and the squared
    /// radius of gyration about each.
    fn principal_axes(spread: [[SoftFloat; D]; D]) -> (Self::Orientation, [SoftFloat; D]);

    /// `turn_per_spin` is the angle in Q32 that one raw unit of spin turns a body in a tick, about each
    /// axis: in proportion to the inverse radii of gyration, and zero where an axis is locked.
    fn precession(turn_per_spin: [SoftFloat; D]) -> Precession {
        let _ = turn_per_spin;
        Precession::default()
    }

    /// The spin of a free body after a tick, in its principal frame. It must not add energy.
    #[inline(always)]
    fn precess(spin: [Speed; D], precession: &Precession) -> [Speed; D] {
        let _ = precession;
        spin
    }
}

/// The constants of Euler's equations for one body. All are zero if it does not precess.
#[fp_arena::state]
pub struct Precession {
    /// For the axis after the middle one and the axis before it: the raw angle by which its spin and the
    /// middle one's trade places, for a raw unit of spin about the third.
    pub rates: [SoftFloat; 2],
    /// The principal axis whose inertia is between the others'.
    pub middle_axis: u32,
}

/// A dimension's placement.
pub type PlacementOf<const D: usize, S> = Placement<D, <S as Dimension<D>>::Orientation>;

macro_rules! geometry_types {
    ($($alias:ident<$($lifetime:lifetime)?> = $name:ident;)+) => {$(
        pub(crate) type $alias<$($lifetime,)? const D: usize, S> =
            <<S as Dimension<D>>::Geometry as Geometry<D, <S as Dimension<D>>::Orientation>>::$name<$($lifetime)?>;
    )+};
}

geometry_types! {
    HeadOf<> = Head;
    ElementOf<> = Element;
    SolidOf<'a> = Solid;
    ConvexOf<'a> = Convex;
}
