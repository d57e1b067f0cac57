//! Saves and restores between real steps, against a bare copy of the whole state in their place.

use crate::{
    clock::{median, wall_seconds},
    engines::ours::Ours,
    runner::{Contender, DEPTH},
    workload::Workload,
};
use anyhow::Result;
use fp_physics_core::Simd;
use fp_scenes::{Dimensions, Engine};
use std::hint::black_box;

/// The rollback ticks that each kind of copy gets in its turn.
const BURST: u32 = 12;

/// Each pair is our median in seconds and `memcpy`'s, for one copy to or from a ring.
#[derive(Clone, Copy, Debug)]
pub struct Times {
    /// The size of the state.
    pub bytes: usize,
    /// What we copy into a snapshot that is [`DEPTH`] ticks old.
    pub copied_bytes: usize,
    /// After each step.
    pub save: [f64; 2],
    /// After each [`DEPTH`] steps, of the oldest snapshot.
    pub restore: [f64; 2],
}

/// Gives each kind of copy `rounds` turns.
pub fn measure(workload: &Workload, rounds: u32) -> Result<Times> {
    match workload.scene.dimensions {
        Dimensions::Two => measure_in::<2, fp_physics2d::Dim2>(workload, rounds),
        Dimensions::Three => measure_in::<3, fp_physics3d::Dim3>(workload, rounds),
    }
}

fn measure_in<const D: usize, S: Engine<D>>(workload: &Workload, rounds: u32) -> Result<Times> {
    let mut runner = Ours::<D, S>::settled(workload, Simd::best())?;
    let (mut bare_ring, mut bare_state) = (vec![Vec::new(); DEPTH as usize], Vec::new());
    let [mut saves, mut restores] = [(); 2].map(|()| [Vec::new(), Vec::new()]);
    for _ in 0..rounds {
        runner.fill_ring();
        for _ in 0..BURST {
            restores[0].push(wall_seconds(|| runner.restore()));
            for _ in 0..DEPTH {
                runner.step();
                saves[0].push(wall_seconds(|| runner.save()));
            }
        }
        for tick in 0..=BURST {
            // The first only brings the ring into the caches, as `fill_ring` does.
            let is_timed = tick > 0;
            for buffer in &mut bare_ring {
                runner.step();
                let state = runner.engine.world.arena().state_bytes();
                let buffer = aligned(buffer, state.len());
                let seconds = wall_seconds(|| black_box(buffer).copy_from_slice(state));
                saves[1].extend(is_timed.then_some(seconds));
            }
            // The arena cannot be written from outside, so a buffer that was just used stands for it.
            let bytes = runner.engine.world.arena().state_bytes().len();
            let (to, from) = (aligned(&mut bare_state, bytes), aligned(&mut bare_ring[0], bytes));
            to.fill(1);
            let seconds = wall_seconds(|| black_box(to).copy_from_slice(from));
            restores[1].extend(is_timed.then_some(seconds));
        }
    }
    let mut snapshot = runner.engine.world.snapshot();
    runner.fill_ring();
    runner.engine.world.save(&mut snapshot);
    let [save, restore] = [saves, restores].map(|times| times.map(median));
    Ok(Times {
        bytes: snapshot.bytes().len(),
        copied_bytes: snapshot.copied_bytes(),
        save,
        restore,
    })
}

/// Starting on a cache line, where `memcpy` is at its best.
fn aligned(buffer: &mut Vec<u8>, length: usize) -> &mut [u8] {
    const LINE: usize = 64;
    buffer.resize(buffer.len().max(length + LINE), 1);
    let start = buffer.as_ptr().align_offset(LINE);
    &mut buffer[start..start + length]
}
