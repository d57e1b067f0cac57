//! Reading what another build put in a replay. It serves `fp-rollback` and the engines, and is no
//! part of the public interface.

mod assets;
mod keyframe;
mod value_type;
mod version_1;

pub use keyframe::{KeyframeWriter, load_keyframe};
pub use value_type::ValueType;
pub(crate) use version_1::EngineRegions;
pub use version_1::{note_engine_regions, read_version_1_state};
