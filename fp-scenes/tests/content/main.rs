//! The engines on ordinary game content, at default settings: scenes whose outcome mechanics gives,
//! and generated scenes that must keep its laws. Each runs in 2D and in 3D.

mod continuous;
mod crowding;
mod draft;
mod generate;
mod joints;
mod laws;
mod meshes;
mod restitution;
mod rolling;
mod run;
mod seams;
mod stacks;
