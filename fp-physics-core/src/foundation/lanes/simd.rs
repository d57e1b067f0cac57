//! The choice of instruction set.

use super::{Lanes, Portable};
use crate::foundation::error::Error;
use core::{fmt, str::FromStr};

/// An instruction set for the solver. All give the same bits; only the speed differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// Plain integers, on any CPU.
    Portable,
    /// x86-64, 8 lanes.
    Avx2,
    /// x86-64, 16 lanes.
    Avx512,
    /// ARM64.
    Neon,
    /// WebAssembly built with `-C target-feature=+simd128`.
    Simd128,
}

/// Code that runs on whichever lanes are chosen.
pub trait Kernel {
    /// What it returns.
    type Output;

    /// Runs it.
    fn run<L: Lanes>(self) -> Self::Output;
}

impl Simd {
    /// From the slowest to the fastest on any one CPU.
    const ALL: [Self; 5] = [Self::Portable, Self::Avx2, Self::Avx512, Self::Neon, Self::Simd128];

    /// The fastest that this CPU has.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }

    /// All that this CPU has, from the slowest to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|simd| simd.is_available())
    }

    /// Whether this CPU has it. Without the `std` feature, whether the build enables it.
    pub fn is_available(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => super::avx2::is_available(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => super::avx512::is_available(),
            Self::Neon => cfg!(all(target_arch = "aarch64", target_feature = "neon")),
            Self::Simd128 => cfg!(all(target_arch = "wasm32", target_feature = "simd128")),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => false,
        }
    }

    /// The name in lower case, as `from_str` reads it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
        }
    }

    /// Runs a kernel on these lanes, which must be available.
    #[doc(hidden)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => super::avx2::run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => super::avx512::run(kernel),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon => kernel.run::<super::neon::Neon>(),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => kernel.run::<super::simd128::Simd128>(),
            _ => kernel.run::<Portable>(),
        }
    }
}

impl Default for Simd {
    fn default() -> Self {
        Self::best()
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Simd {
    type Err = Error;

    /// Reads a name, or `auto` for the best. One that this CPU lacks is an error.
    fn from_str(name: &str) -> Result<Self, Error> {
        if name == "auto" {
            return Ok(Self::best());
        }
        let found = Self::available().find(|simd| simd.name() == name);
        found.ok_or_else(|| Error::SimdUnavailable(name.into()))
    }
}
