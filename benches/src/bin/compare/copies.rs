//! Save and restore against a bare copy of the same bytes.

use anyhow::Result;
use benches::{clock::thread_seconds, engines::ours::Ours, runner::DEPTH, workload::Workload};
use fp_arena::Arena;
use fp_physics_core::Simd;
use fp_scenes::Dimensions;
use serde::Serialize;
use std::hint::black_box;

/// Each pair is our time and `memcpy`'s, for one copy to or from a ring.
#[derive(Serialize)]
pub(crate) struct Copies {
    pub scene: String,
    pub bytes: usize,
    pub save: [f64; 2],
    pub restore: [f64; 2],
}

pub(crate) fn measure(name: &str, workload: &Workload, rounds: u32) -> Result<Copies> {
    let simd = Simd::best();
    let mut arena: Arena = match workload.scene.dimensions {
        Dimensions::Two => {
            Ours::<2, fp_physics2d::Dim2>::settled(workload, simd)?.engine.world.into_arena()
        }
        Dimensions::Three => {
            Ours::<3, fp_physics3d::Dim3>::settled(workload, simd)?.engine.world.into_arena()
        }
    };
    let bytes = arena.state_bytes().len();
    let mut ring: Vec<_> = (0..DEPTH).map(|_| arena.snapshot()).collect();
    let mut buffers = vec![vec![1u8; bytes + LINE]; 1 + DEPTH as usize];
    let mut bare_ring: Vec<_> = buffers.iter_mut().map(|it| aligned(it, bytes)).collect();
    let bare = bare_ring.pop().expect("there is one more than the ring needs");

    let laps = (4 << 20) / bytes + 1;
    let time = |copy: &mut dyn FnMut(usize)| {
        let mut lap = || (0..DEPTH as usize).for_each(&mut *copy);
        lap();
        thread_seconds(|| (0..laps).for_each(|_| lap())) / (laps * DEPTH as usize) as f64
    };
    let mut best = [f64::INFINITY; 4];
    for _ in 0..rounds {
        let times = [
            time(&mut |slot| arena.save(black_box(&mut ring[slot]))),
            time(&mut |slot| black_box(&mut *bare_ring[slot]).copy_from_slice(bare)),
            time(&mut |slot| arena.restore(black_box(&ring[slot])).expect("it is this arena's")),
            time(&mut |slot| black_box(&mut *bare).copy_from_slice(bare_ring[slot])),
        ];
        best.iter_mut().zip(times).for_each(|(best, time)| *best = time.min(*best));
    }
    Ok(Copies { scene: name.into(), bytes, save: [best[0], best[1]], restore: [best[2], best[3]] })
}

const LINE: usize = 64;

/// Starting on a cache line, where `memcpy` is at its best.
fn aligned(buffer: &mut [u8], length: usize) -> &mut [u8] {
    let start = buffer.as_ptr().align_offset(LINE);
    &mut buffer[start..start + length]
}
