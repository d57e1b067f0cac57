//! The C library. `fp-generator` writes its header and the C# declarations from this source, so
//! the comments on exported items are the reference of both languages.
//!
//! `bindings/README.md` has the conventions that the surface keeps.

#![allow(unsafe_code, reason = "every export has an unmangled name")]

#[cfg(panic = "abort")]
compile_error!("fp-capi turns panics into error codes, which needs `panic = \"unwind\"`");

#[macro_use]
mod boundary;
#[macro_use]
mod state;

mod math;
mod navigation;
mod physics;
mod session;
