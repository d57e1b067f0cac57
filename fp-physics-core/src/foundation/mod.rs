//! Layer 1, which knows nothing of physics: number formats, SIMD lanes, the task pool and bounding
//! volume hierarchies.

mod bvh;
mod cpu;
mod error;
mod ids;
mod lanes;
mod memo;
mod number;
mod selection;
mod task_pool;

pub use bvh::Sweep;
pub(crate) use bvh::{Bvh, BvhMut, Layer};
pub(crate) use cpu::{MAX_THREADS, simd_within, threads_within};
pub use error::{Error, count_in, in_range, require};
pub(crate) use ids::NONE;
pub use ids::{BodyId, BodyTag, JointId, JointTag, ShapeId, ShapeTag};
pub use lanes::{Kernel, Lanes, Portable, Quad, Simd};
pub(crate) use memo::{History, Memo, Runs, make_room};
pub use number::{
    Aabb, Coefficient, Direction, Length, Mass, SoftFloat, Speed, Unit, Vector, narrow,
    round_shift, round_wide, spin_axes, wide,
};
pub(crate) use selection::Selection;
pub(crate) use task_pool::{TaskPool, Workers};
