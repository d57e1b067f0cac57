//! From what an arena may use of the machine to what a step does use.

use super::lanes::Simd;
use fp_arena::Cpu;

pub(crate) const MAX_THREADS: u8 = 64;

fn vector_bits(simd: Simd) -> u16 {
    match simd {
        Simd::Portable => 0,
        Simd::Neon | Simd::Simd128 => 128,
        Simd::Avx2 => 256,
        Simd::Avx512 => 512,
    }
}

impl From<Simd> for Cpu {
    /// One thread, and no wider registers than this set has.
    fn from(simd: Simd) -> Self {
        Self::new().with_vector_bits(vector_bits(simd))
    }
}

/// The fastest set that the CPU has and that is allowed.
pub(crate) fn simd_within(cpu: Cpu) -> Simd {
    let allowed = Simd::available().filter(|&simd| vector_bits(simd) <= cpu.vector_bits);
    allowed.last().unwrap_or(Simd::Portable)
}

pub(crate) fn threads_within(cpu: Cpu) -> u8 {
    if cfg!(feature = "rayon") { cpu.threads.clamp(1, MAX_THREADS.into()) as u8 } else { 1 }
}
