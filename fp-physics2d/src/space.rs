//! The plane, as the engine sees it.

use crate::{
    Physics, Primitive,
    contact_rows::Rows,
    geometry::{Figure, Polygon},
    orientation::Turn,
};
use fp_arena::Arena;
use fp_math::{Aabb2, Fp, Rot2, Vec2};
use fp_physics_core::{
    Space, StepStats,
    number::Real,
    space::Orientation,
    step::{Hook, step},
};

/// Two dimensions, for code that is generic over [`Space`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dim2;

impl Space<2> for Dim2 {
    type Vector = Vec2;
    type Rotation = Rot2;
    type Angular = Fp;
    type Aabb = Aabb2;
    type Orientation = Turn;
    type Geometry = Figure;
    type Rows = Rows;

    const ASSET_KIND: &'static str = "fp-physics2d/shape";

    #[inline(never)]
    fn step(physics: &Physics, arena: &mut Arena, hook: Hook<'_, 2, Self>) -> StepStats {
        step(physics, arena, hook)
    }

    fn primitive(polygon: Polygon<'_>) -> Primitive {
        polygon.primitive()
    }

    fn principal_axes(spread: [[Real; 2]; 2]) -> (Turn, [Real; 2]) {
        (Turn::IDENTITY, [spread[0][0] + spread[1][1], Real::ZERO])
    }
}
