//! Tests of the public interface.

mod files;
mod gltf;
mod gltf_poses;
mod machines;
mod playback;
mod poses;
mod refusals;
mod rollback;
mod support;
