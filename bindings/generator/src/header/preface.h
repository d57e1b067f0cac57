/// Deterministic simulation for multiplayer games: fixed-point maths, physics, navigation and
/// rollback. For C99 and C++17. The guide is docs/c.md.
///
/// This file is generated from bindings/capi by `cargo run -p fp-generator`.
///
/// - A function that can fail returns an `FpStatus`, and `fp_last_error` has the cause.
/// - A handle is a number. One that is stale or of another kind is refused. Any thread may use it;
///   a call that would change an object that is in use fails, and never waits.
/// - An id, such as `FpBodyId`, is state, with the same bits on every peer. So it does not tell
///   which arena it is of, and in another it may name something else.
/// - A struct that starts with `size` is filled by its `_init` function before you change it. One
///   that is written for you comes with its `sizeof`. Later versions add fields to both kinds.
/// - A list is written to a buffer of `capacity` items, and `count` gets its whole length. If that
///   is more, the status is `FP_STATUS_CAPACITY`. The buffer may be null if `capacity` is 0.
/// - Text is UTF-8 and ends with a zero, which `count` includes.
/// - A pointer that you pass must be good for its size or count, and no output may overlap an input.
///   Only a game's context, instance and callbacks are kept after the call.
/// - `fp2_` and `fp3_` are the same physics in 2D and 3D: metres, kilograms, seconds and radians.

#ifndef FP_H
#define FP_H
