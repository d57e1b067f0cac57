//! Scene files, loaded into any arena, and the named scenes that tests, benchmarks and tools share.

#![forbid(unsafe_code)]
#![cfg_attr(not(test), deny(clippy::disallowed_types, clippy::float_arithmetic))]

mod build;
mod engine;
mod error;
mod file;
mod named;
pub mod obj;
mod options;
mod scene;
mod simulation;

pub use build::Built;
pub use engine::Engine;
pub use error::Error;
pub use options::{BodyOptions, JointOptions, ShapeOptions};
pub use scene::{
    Dimensions, Form, JointKind, Motion, Motor, Scene, SceneBody, SceneJoint, SceneShape,
};
pub use simulation::{AnyPhysics, BodyState, Simulation};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../../docs/scenes.md")]
#[doc = include_str!("../../docs/joints.md")]
struct Guide;
