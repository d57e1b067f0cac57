//! Save and restore against a bare copy of the same bytes, in a world where everything moves.

use anyhow::Result;
use benches::{
    copies::{self, Times},
    workload::Workload,
};
use serde::Serialize;

/// Each pair is our time and `memcpy`'s, for one copy to or from a ring.
#[derive(Serialize)]
pub(crate) struct Copies {
    pub scene: String,
    pub bytes: usize,
    pub save: [f64; 2],
    pub restore: [f64; 2],
}

pub(crate) fn measure(name: &str, workload: &Workload, rounds: u32) -> Result<Copies> {
    let Times { bytes, save, restore, .. } = copies::measure(workload, rounds)?;
    Ok(Copies { scene: name.into(), bytes, save, restore })
}
