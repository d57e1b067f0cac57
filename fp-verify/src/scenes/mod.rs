//! The golden scenes.

mod animation;
mod containers;
pub(crate) mod edits;
mod maths;
mod physics;

use crate::run::Golden;
use fp_physics2d::Dim2;
use physics::named;

pub(crate) const ALL: &[Golden] = &[
    Golden { name: "scalars", ticks: 900, start: maths::scalars },
    Golden { name: "vectors", ticks: 300, start: maths::vectors },
    Golden { name: "rotations", ticks: 300, start: maths::rotations },
    Golden { name: "geometry", ticks: 300, start: maths::geometry },
    Golden { name: "containers", ticks: 300, start: containers::start },
    Golden { name: "animation", ticks: 300, start: animation::start },
    Golden { name: "pyramid-2d", ticks: 60, start: |arena, simd| named(arena, simd, "pyramid-2d") },
    Golden { name: "pile-2d", ticks: 120, start: physics::pile::<2, Dim2> },
    Golden { name: "shapes-2d", ticks: 240, start: |arena, simd| named(arena, simd, "shapes-2d") },
    Golden { name: "hills-2d", ticks: 240, start: |arena, simd| named(arena, simd, "hills-2d") },
    Golden { name: "bullets-2d", ticks: 60, start: |arena, simd| named(arena, simd, "bullets-2d") },
    Golden { name: "edits-2d", ticks: 300, start: edits::start::<2, Dim2> },
];
