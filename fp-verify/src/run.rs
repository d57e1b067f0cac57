//! Running one golden scene.

use fp_arena::Arena;
use fp_physics_core::Simd;

pub(crate) type Fallible<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Advances the state by the tick of this number. It holds handles, and nothing that changes.
pub(crate) type Step = Box<dyn Fn(&mut Arena, u32) -> Fallible>;

pub(crate) struct Golden {
    pub(crate) name: &'static str,
    pub(crate) ticks: u32,
    /// Builds tick 0 in an empty arena.
    pub(crate) start: fn(&mut Arena, Simd) -> Fallible<Step>,
}

/// What is measured, such as `tick-60`, and its hash.
pub(crate) type Checkpoint = (String, u64);

impl Golden {
    /// The hashes at the start and after each third of the ticks.
    ///
    /// Half-way, the state moves into a new arena as a snapshot's bytes, whose hash is pinned too.
    /// So every target that passes has made those very bytes, and has gone on from them.
    pub(crate) fn run(&self, simd: Simd) -> Fallible<Vec<Checkpoint>> {
        let mut arena = Arena::new();
        let mut step = (self.start)(&mut arena, simd)?;
        arena.mark_starting_assets();
        let mut checkpoints = vec![("tick-0".into(), arena.hash())];
        for tick in 1..=self.ticks {
            step(&mut arena, tick - 1).map_err(|cause| format!("tick {tick}: {cause}"))?;
            if (1..=3).any(|third| tick == self.ticks * third / 3) {
                checkpoints.push((format!("tick-{tick}"), arena.hash()));
            }
            if tick == self.ticks / 2 {
                let sender = std::mem::take(&mut arena);
                let bytes = sender.state_bytes();
                checkpoints.push((format!("bytes-{tick}"), twox_hash::XxHash3_64::oneshot(bytes)));
                step = (self.start)(&mut arena, simd)?;
                arena.mark_starting_assets();
                let restored = arena.restore_bytes_with_assets(bytes, &sender.added_asset_bytes());
                restored.map_err(|cause| format!("its own snapshot: {cause}"))?;
            }
        }
        Ok(checkpoints)
    }
}
