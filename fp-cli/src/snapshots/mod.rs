//! Compares ways to keep a ring of snapshots, on the ticks of any simulation.
//!
//! ```
//! use fp_cli::snapshots::{Study, plot};
//!
//! let study = Study::default().with_depths([8]).with_block_bytes([256]);
//! let cases = study.run(|observe| {
//!     let mut arena = fp_arena::Arena::new();
//!     let tiles = arena.add_list::<u8>("tiles")?.tracked();
//!     tiles.resize(&mut arena, 100_000, 0)?;
//!     for tick in 0..30 {
//!         arena.get_mut(tiles)[tick * 1000] = 1;
//!         observe(&arena);
//!     }
//!     Ok(())
//! })?;
//! let svg: String = plot(&cases)?;
//! # assert!(svg.contains("tracked"));
//! # anyhow::Ok(())
//! ```

mod case;
mod changes;
mod image;
mod plot;
mod rings;

pub use case::{Case, Method, Percentiles};
pub use plot::plot;

use anyhow::{Result, ensure};
use case::Sample;
use changes::History;
use fp_arena::Arena;
use std::{ops::RangeInclusive, time::Instant};

const BLOCK_BYTES: RangeInclusive<usize> = 64..=65_536;
const DEPTHS: RangeInclusive<usize> = 2..=128;
const MAX_RING_BYTES: u64 = 4 << 30;

/// What to compare.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Study {
    /// For the methods that take a block size: powers of two from 64 to 65,536.
    pub block_bytes: Vec<usize>,
    /// How many states a ring holds, from 2 to 128. A restore goes back to the oldest.
    pub depths: Vec<usize>,
}

impl Default for Study {
    fn default() -> Self {
        Self { block_bytes: vec![64, 256, 4096], depths: vec![2, 8, 16] }
    }
}

impl Study {
    /// Sets [`block_bytes`](Self::block_bytes).
    #[must_use]
    pub fn with_block_bytes(self, sizes: impl Into<Vec<usize>>) -> Self {
        Self { block_bytes: sizes.into(), ..self }
    }

    /// Sets [`depths`](Self::depths).
    #[must_use]
    pub fn with_depths(self, depths: impl Into<Vec<usize>>) -> Self {
        Self { depths: depths.into(), ..self }
    }

    /// Measures each method at each block size and depth, and checks every restore.
    ///
    /// `play` simulates from the start, and calls its argument with the arena after each tick. It
    /// runs once for each combination, so that no method finds another's data in the caches, and
    /// must give the same states each time. The ticks that fill the deepest ring are not counted.
    pub fn run(
        &self,
        mut play: impl FnMut(&mut dyn FnMut(&Arena)) -> Result<()>,
    ) -> Result<Vec<Case>> {
        let deepest = self.check()?;
        let mut history = History::default();
        play(&mut |arena| history.record(arena.state_bytes()))?;
        let (ticks, bytes) = (history.ticks.len(), history.most_bytes());
        ensure!(ticks > deepest, "a ring of {deepest} needs more ticks than the {ticks} played");
        ensure!(
            deepest as u64 * bytes as u64 <= MAX_RING_BYTES,
            "a ring of {deepest} states of {bytes} bytes would take more than 4 GiB"
        );

        let mut cases = Vec::new();
        for (method, block_bytes, depth) in self.combinations() {
            let mut ring = rings::new(method, block_bytes.unwrap_or(0), depth, &history);
            let (mut samples, mut fault) = (Vec::with_capacity(ticks), None);
            play(&mut |arena| {
                if fault.is_none() {
                    match sample(&mut *ring, arena, samples.len(), depth, &history) {
                        Ok(sample) => samples.push(sample),
                        Err(error) => fault = Some(error),
                    }
                }
            })?;
            fault.map_or(Ok(()), |error| Err(error.context(format!("measuring {method}"))))?;
            ensure!(
                samples.len() == ticks,
                "one run had {ticks} ticks, and another {}",
                samples.len()
            );
            cases.extend(case::summarise((method, block_bytes, depth), &samples[deepest..]));
        }
        Ok(cases)
    }

    /// How often [`run`](Self::run) plays the simulation.
    pub(crate) fn plays(&self) -> usize {
        1 + self.combinations().count()
    }

    /// Returns the greatest depth.
    fn check(&self) -> Result<usize> {
        ensure!(!self.block_bytes.is_empty(), "no block size is given");
        for size in &self.block_bytes {
            let is_valid = size.is_power_of_two() && BLOCK_BYTES.contains(size);
            ensure!(is_valid, "a block size must be a power of two from 64 to 65536, not {size}");
        }
        for depth in &self.depths {
            ensure!(DEPTHS.contains(depth), "a ring's depth must be from 2 to 128, not {depth}");
        }
        self.depths.iter().copied().max().ok_or_else(|| anyhow::anyhow!("no depth is given"))
    }

    fn combinations(&self) -> impl Iterator<Item = (Method, Option<usize>, usize)> {
        let distinct =
            |all: &[usize]| all.iter().copied().collect::<std::collections::BTreeSet<_>>();
        distinct(&self.depths).into_iter().flat_map(move |depth| {
            Method::ALL.into_iter().flat_map(move |method| {
                let sizes: Vec<_> = match method.takes_block_size() {
                    true => distinct(&self.block_bytes).into_iter().map(Some).collect(),
                    false => vec![None],
                };
                sizes.into_iter().map(move |size| (method, size, depth))
            })
        })
    }
}

/// Saves one tick, and restores the oldest over a copy of it.
fn sample(
    ring: &mut dyn rings::Ring,
    arena: &Arena,
    tick: usize,
    depth: usize,
    history: &History,
) -> Result<Sample> {
    let differs = || anyhow::anyhow!("tick {tick} differs from that of the first run");
    let changed = history.ticks.get(tick).ok_or_else(differs)?.changed_fraction();
    ring.before_save(tick);
    let start = Instant::now();
    let copied_bytes = ring.save(tick, arena);
    let save = start.elapsed();
    ensure!(history.is_state_of(tick, arena.state_bytes()), differs());

    let oldest = (tick + 1).saturating_sub(depth);
    ring.before_restore(arena);
    let start = Instant::now();
    let restored = ring.restore(tick, oldest);
    let restore = start.elapsed();
    ensure!(history.is_state_of(oldest, restored), "tick {oldest} was not restored");
    let (bytes, ring_bytes) = (arena.state_bytes().len(), ring.bytes());
    Ok(Sample { changed, save, restore, bytes, copied_bytes, ring_bytes })
}
