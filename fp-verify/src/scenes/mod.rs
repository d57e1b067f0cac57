//! The golden scenes.

mod action;
mod animation;
mod containers;
pub(crate) mod debris;
pub(crate) mod edits;
mod games;
mod lag;
mod maths;
mod navigation;
mod physics;
mod queries;

use crate::run::Golden;
use fp_physics2d::Dim2;
use fp_physics3d::Dim3;

/// A named scene of `fp-scenes`, stepped for so many ticks.
macro_rules! named {
    ($name:literal, $ticks:literal) => {
        Golden {
            name: $name,
            ticks: $ticks,
            start: |arena, simd| physics::named(arena, simd, $name),
        }
    };
}

pub(crate) const ALL: &[Golden] = &[
    Golden { name: "scalars", ticks: 900, start: maths::scalars },
    Golden { name: "vectors", ticks: 300, start: maths::vectors },
    Golden { name: "rotations", ticks: 300, start: maths::rotations },
    Golden { name: "geometry", ticks: 300, start: maths::geometry },
    Golden { name: "containers", ticks: 300, start: containers::start },
    Golden { name: "animation", ticks: 300, start: animation::start },
    Golden { name: "lag-hitboxes", ticks: 300, start: lag::start },
    named!("pyramid-2d", 60),
    named!("pyramid-3d", 30),
    named!("shapes-2d", 240),
    named!("shapes-3d", 240),
    named!("hills-2d", 240),
    named!("hills-3d", 240),
    named!("bullets-2d", 60),
    named!("bullets-3d", 60),
    named!("joints-2d", 180),
    named!("joints-3d", 180),
    Golden { name: "pile-2d", ticks: 120, start: physics::pile::<2, Dim2> },
    Golden { name: "pile-3d", ticks: 90, start: physics::pile::<3, Dim3> },
    Golden { name: "edits-2d", ticks: 300, start: edits::start::<2, Dim2> },
    Golden { name: "edits-3d", ticks: 300, start: edits::start::<3, Dim3> },
    Golden { name: "debris-2d", ticks: 180, start: debris::start::<2, Dim2> },
    Golden { name: "debris-3d", ticks: 180, start: debris::start::<3, Dim3> },
    Golden { name: "queries-2d", ticks: 180, start: queries::start::<2, Dim2> },
    Golden { name: "queries-3d", ticks: 180, start: queries::start::<3, Dim3> },
    Golden { name: "shove", ticks: 300, start: games::start::<fp_samples::Shove> },
    Golden { name: "nav-baking", ticks: 6, start: navigation::baking },
    Golden { name: "nav-carving", ticks: 120, start: navigation::carving },
    Golden { name: "nav-crowd", ticks: 360, start: navigation::crowd },
    Golden { name: "nav-army", ticks: 300, start: navigation::army },
    Golden { name: "nav-forest", ticks: 150, start: navigation::forest },
    Golden { name: "fighter", ticks: 900, start: games::start::<fp_samples::Fighter> },
    Golden { name: "dodgeball", ticks: 600, start: games::start::<fp_samples::Dodgeball> },
    Golden { name: "joyride", ticks: 400, start: games::start::<fp_samples::Joyride> },
    Golden { name: "vehicles-2d", ticks: 240, start: action::vehicles::<2, Dim2> },
    Golden { name: "vehicles-3d", ticks: 240, start: action::vehicles::<3, Dim3> },
    Golden { name: "ragdolls-2d", ticks: 180, start: action::ragdolls::<2, Dim2> },
    Golden { name: "ragdolls-3d", ticks: 180, start: action::ragdolls::<3, Dim3> },
    Golden { name: "tiles", ticks: 240, start: action::tiles },
    Golden { name: "terrain", ticks: 180, start: action::terrain },
];
