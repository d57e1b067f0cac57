//! Space, as the engine sees it.

use crate::{
    Primitive,
    contact_rows::Rows,
    geometry::{Baked, Part},
    orientation::{Quaternion, precess, precession, principal_axes},
};
use fp_math::{Aabb3, Quat, Vec3};
use fp_physics_core::{
    EntryPoints, Space,
    foundation::{SoftFloat, Speed},
    geometry::{Dimension, Precession},
};

/// Three dimensions, for code that is generic over [`Space`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dim3;

impl Space<3> for Dim3 {
    type Vector = Vec3;
    type Rotation = Quat;
    type Angular = Vec3;
    type Aabb = Aabb3;

    fn compiled() -> &'static EntryPoints<3, Self> {
        static COMPILED: EntryPoints<3, Dim3> = EntryPoints::NEW;
        &COMPILED
    }

    fn primitive(part: Part<'_>) -> Primitive {
        part.primitive()
    }
}

impl Dimension<3> for Dim3 {
    type Orientation = Quaternion;
    type Geometry = Baked;
    type Rows = Rows;

    const ASSET_KIND: &'static str = "fp-physics3d/shape";

    fn principal_axes(spread: [[SoftFloat; 3]; 3]) -> (Quaternion, [SoftFloat; 3]) {
        principal_axes(spread)
    }

    fn precession(turn_per_spin: [SoftFloat; 3]) -> Precession {
        precession(turn_per_spin)
    }

    #[inline(always)]
    fn precess(spin: [Speed; 3], precession: &Precession) -> [Speed; 3] {
        precess(spin, precession)
    }
}
