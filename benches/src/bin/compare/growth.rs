//! How instructions and bytes grow with the world.

use anyhow::Result;
use benches::callgrind::{Count, Counter};
use serde::Serialize;

/// A world, and the same world with more in it.
#[derive(Serialize)]
pub(crate) struct Growth {
    pub change: String,
    pub before: Count,
    pub after: Count,
    /// Whether bytes should grow no faster than instructions may.
    pub limits_bytes: bool,
}

impl Growth {
    /// Of instructions and of bytes.
    pub(crate) fn ratios(&self) -> [f64; 2] {
        [
            self.after.instructions as f64 / self.before.instructions as f64,
            self.after.bytes as f64 / self.before.bytes as f64,
        ]
    }
}

pub(crate) fn measure() -> Result<Vec<Growth>> {
    let counter = Counter::new()?;
    let mut rows = Vec::new();
    for dimensions in [2, 3] {
        let count = |kind: &str, size: u32, is_rollback| {
            counter.count(&format!("{kind}-{size}-{dimensions}d"), is_rollback, 1)
        };
        let mut before = count("heaps", 100, false)?;
        for bodies in [1_000, 10_000, 100_000] {
            let after = count("heaps", bodies, false)?;
            let change = format!("{dimensions}D step, from {} bodies to {bodies}", bodies / 10);
            rows.push(Growth { change, before, after, limits_bytes: true });
            before = after;
        }
        for (kind, is_rollback, change) in [
            ("sleepers", false, "step of 210 bodies, adding 10000 asleep"),
            ("level", true, "rollback tick of 210 bodies, adding a level of 10000 shapes"),
        ] {
            rows.push(Growth {
                change: format!("{dimensions}D {change}"),
                before: count(kind, 0, is_rollback)?,
                after: count(kind, 10_000, is_rollback)?,
                limits_bytes: false,
            });
        }
    }
    Ok(rows)
}
