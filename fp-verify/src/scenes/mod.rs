//! The golden scenes.

mod animation;
mod containers;
mod maths;

use crate::run::Golden;

pub(crate) const ALL: &[Golden] = &[
    Golden { name: "scalars", ticks: 900, start: maths::scalars },
    Golden { name: "vectors", ticks: 300, start: maths::vectors },
    Golden { name: "rotations", ticks: 300, start: maths::rotations },
    Golden { name: "geometry", ticks: 300, start: maths::geometry },
    Golden { name: "containers", ticks: 300, start: containers::start },
    Golden { name: "animation", ticks: 300, start: animation::start },
];
