//! Ragdolls of one flat skeleton, in 2D and 3D.

#![allow(clippy::duplicate_mod)]

#[path = "."]
mod in_2d {
    use fp_physics2d::{self as engine, Vec2 as Vector};

    mod suite;
}

#[path = "."]
mod in_3d {
    use fp_physics3d::{self as engine, Vec3 as Vector};

    mod suite;
}
