//! What every call across the boundary needs: errors, pointers, handles and enums.

#[macro_use]
mod enumeration;
#[macro_use]
mod status;

#[macro_use]
mod handle;
mod input;
mod output;
mod pointer;

pub(crate) use handle::Handle;
pub(crate) use input::{Context, In, Optional, Text};
pub(crate) use output::{Each, InOut, Out};
pub(crate) use pointer::{Capacity, Count, Growable, Size};
pub(crate) use status::{Error, FpStatus, Result, as_callback, call_back, guard, is_in_callback};

/// The version of this header. A later library has all that an earlier header declares.
const FP_API_VERSION: u32 = 1;

/// The `FP_API_VERSION` that the library was built with.
#[unsafe(no_mangle)]
extern "C" fn fp_api_version() -> u32 {
    FP_API_VERSION
}

/// Rises whenever the same inputs would give other bits than before. Peers must agree on it.
#[unsafe(no_mangle)]
extern "C" fn fp_simulation_version() -> u32 {
    fp_arena::SIMULATION_VERSION
}
