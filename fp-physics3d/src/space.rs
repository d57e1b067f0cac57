//! Space, as the engine sees it.

use crate::{
    Physics, Primitive,
    contact_rows::Rows,
    geometry::{Baked, Part},
    orientation::{Quaternion, precess, principal_axes},
};
use fp_arena::Arena;
use fp_math::{Aabb3, Quat, Vec3};
use fp_physics_core::{
    Space, StepStats,
    number::{Real, Speed},
    step::{Hook, step},
};

/// Three dimensions, for code that is generic over [`Space`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dim3;

impl Space<3> for Dim3 {
    type Vector = Vec3;
    type Rotation = Quat;
    type Angular = Vec3;
    type Aabb = Aabb3;
    type Orientation = Quaternion;
    type Geometry = Baked;
    type Rows = Rows;

    const ASSET_KIND: &'static str = "fp-physics3d/shape";

    #[inline(never)]
    fn step(physics: &Physics, arena: &mut Arena, hook: Hook<'_, 3, Self>) -> StepStats {
        step(physics, arena, hook)
    }

    fn primitive(part: Part<'_>) -> Primitive {
        part.primitive()
    }

    fn principal_axes(spread: [[Real; 3]; 3]) -> (Quaternion, [Real; 3]) {
        principal_axes(spread)
    }

    #[inline(always)]
    fn precess(spin: [Speed; 3], turn_per_spin: &[Real; 3]) -> [Speed; 3] {
        precess(spin, turn_per_spin)
    }
}
