//! Scenes that only step.

use crate::run::{Fallible, Step};
use fp_arena::Arena;
use fp_physics_core::Simd;
use fp_scenes::{Dimensions, Engine, Scene};

fn start<const D: usize, S: Engine<D>>(
    arena: &mut Arena,
    simd: Simd,
    scene: &Scene,
) -> Fallible<Step> {
    let physics = scene.install::<D, S>(arena)?.0.with_simd(simd)?;
    Ok(Box::new(move |arena, _| {
        physics.world(arena).step();
        Ok(())
    }))
}

pub(super) fn named(arena: &mut Arena, simd: Simd, name: &str) -> Fallible<Step> {
    let scene = Scene::named(name).ok_or("no such scene")?;
    match scene.dimensions {
        Dimensions::Two => start::<2, fp_physics2d::Dim2>(arena, simd, &scene),
        Dimensions::Three => start::<3, fp_physics3d::Dim3>(arena, simd, &scene),
    }
}

pub(super) fn pile<const D: usize, S: Engine<D>>(arena: &mut Arena, simd: Simd) -> Fallible<Step> {
    start::<D, S>(arena, simd, &Scene::pile(S::DIMENSIONS, 150))
}
