//! The plane, as the engine sees it.

use crate::{
    Primitive,
    contact_rows::Rows,
    geometry::{BakedShape, Polygon},
    orientation::UnitComplex,
};
use fp_math::{Aabb2, Fp, Rot2, Vec2};
use fp_physics_core::{
    EntryPoints, Space, foundation::SoftFloat, geometry::Dimension, geometry::Orientation,
};

/// Two dimensions, for code that is generic over [`Space`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dim2;

impl Space<2> for Dim2 {
    type Vector = Vec2;
    type Rotation = Rot2;
    type Angular = Fp;
    type Aabb = Aabb2;

    fn compiled() -> &'static EntryPoints<2, Self> {
        static COMPILED: EntryPoints<2, Dim2> = EntryPoints::NEW;
        &COMPILED
    }

    fn primitive(polygon: Polygon<'_>) -> Primitive {
        polygon.primitive()
    }
}

impl Dimension<2> for Dim2 {
    type Orientation = UnitComplex;
    type Geometry = BakedShape;
    type Rows = Rows;

    const ASSET_KIND: &'static str = "fp-physics2d/shape";

    fn principal_axes(spread: [[SoftFloat; 2]; 2]) -> (UnitComplex, [SoftFloat; 2]) {
        (UnitComplex::IDENTITY, [spread[0][0] + spread[1][1], SoftFloat::ZERO])
    }
}
