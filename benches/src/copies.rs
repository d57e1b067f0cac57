//! Saves and restores between real steps, against a bare copy of the whole state in their place.

use crate::{
    clock::{median, wall_seconds},
    engines::ours::Ours,
    runner::{Contender, DEPTH},
    workload::Workload,
};
use anyhow::Result;
use fp_arena::Snapshot;
use fp_physics_core::Simd;
use fp_scenes::{Dimensions, Engine};
use std::hint::black_box;

/// Each pair is our median in seconds and `memcpy`'s, for one copy to or from a ring.
#[derive(Clone, Copy, Debug)]
pub struct Times {
    /// The size of the state.
    pub bytes: usize,
    /// What our last save copied.
    pub copied_bytes: usize,
    /// After each step.
    pub save: [f64; 2],
    /// After each [`DEPTH`] steps, of the oldest snapshot.
    pub restore: [f64; 2],
}

/// Times `rounds` rounds of each kind, in turns.
pub fn measure(workload: &Workload, rounds: u32) -> Result<Times> {
    match workload.scene.dimensions {
        Dimensions::Two => measure_in::<2, fp_physics2d::Dim2>(workload, rounds),
        Dimensions::Three => measure_in::<3, fp_physics3d::Dim3>(workload, rounds),
    }
}

fn measure_in<const D: usize, S: Engine<D>>(workload: &Workload, rounds: u32) -> Result<Times> {
    let mut runner = Ours::<D, S>::settled(workload, Simd::best())?;
    let mut ring = vec![Snapshot::default(); DEPTH as usize];
    let mut bare_ring = vec![Vec::new(); DEPTH as usize];
    let mut bare_state = Vec::new();
    let [mut saves, mut restores] = [(); 2].map(|()| [Vec::new(), Vec::new()]);
    for round in 0..=rounds {
        for snapshot in &mut ring {
            runner.step();
            saves[0].push(wall_seconds(|| runner.engine.world.save(snapshot)));
        }
        runner.fill_ring();
        restores[0].push(wall_seconds(|| runner.restore()));

        for buffer in &mut bare_ring {
            runner.step();
            let state = runner.engine.world.arena().state_bytes();
            let buffer = aligned(buffer, state.len());
            saves[1].push(wall_seconds(|| black_box(buffer).copy_from_slice(state)));
        }
        // The arena cannot be written from outside, so a buffer that was just used stands for it.
        let state = runner.engine.world.arena().state_bytes();
        let (to, from) = (aligned(&mut bare_state, state.len()), &mut bare_ring[0]);
        let from = aligned(from, state.len());
        to.fill(1);
        restores[1].push(wall_seconds(|| black_box(to).copy_from_slice(from)));
        if round == 0 {
            // The first round allocates.
            saves.iter_mut().chain(&mut restores).for_each(Vec::clear);
        }
    }
    let [save, restore] = [saves, restores].map(|times| times.map(median));
    Ok(Times { bytes: ring[0].bytes().len(), copied_bytes: ring[0].copied_bytes(), save, restore })
}

/// Starting on a cache line, where `memcpy` is at its best.
fn aligned(buffer: &mut Vec<u8>, length: usize) -> &mut [u8] {
    const LINE: usize = 64;
    buffer.resize(buffer.len().max(length + LINE), 1);
    let start = buffer.as_ptr().align_offset(LINE);
    &mut buffer[start..start + length]
}
