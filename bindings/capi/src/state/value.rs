//! Single values of the game's state.

use super::{FpArena, FpType, key_of};
use crate::boundary::{FpStatus, In, Out, Size, Text, guard};
use core::ffi::c_void;
use fp_arena::dynamic::DynamicValue;

/// Names a single value, such as a score. It serves in every arena, snapshot and view that has a
/// value of the same name and type.
#[derive(Clone, Copy)]
#[repr(C)]
struct FpValue {
    key: u64,
}

/// Adds a value that starts as `initial`. Names are unique, and at most 255 bytes long.
#[unsafe(no_mangle)]
extern "C" fn fp_arena_add_value(
    arena: FpArena,
    name: Text,
    element: In<FpType>,
    initial: In<c_void>,
    size: Size,
    value: Out<FpValue>,
) -> FpStatus {
    guard(|| {
        let (name, initial) = (name.get("name")?, initial.bytes("initial", size)?);
        let element = element.declare(name)?;
        value.fill("value", || {
            arena.set_up(|arena, parts| {
                let value = DynamicValue::install(arena, name, &element, initial)?;
                Ok(FpValue { key: parts.values.insert(key_of(name, element.schema()), value) })
            })
        })
    })
}

/// Copies a value out.
#[unsafe(no_mangle)]
extern "C" fn fp_value_get(
    arena: FpArena,
    value: FpValue,
    data: Out<c_void>,
    size: Size,
) -> FpStatus {
    guard(|| {
        arena.view(|view, parts| {
            data.fill_bytes("data", size, parts.values.get(value.key, "value")?.get(view))
        })
    })
}

/// Replaces a value.
#[unsafe(no_mangle)]
extern "C" fn fp_value_set(
    arena: FpArena,
    value: FpValue,
    data: In<c_void>,
    size: Size,
) -> FpStatus {
    guard(|| {
        let data = data.bytes("data", size)?;
        arena.edit(|arena, parts| Ok(parts.values.get(value.key, "value")?.set(arena, data)?))
    })
}
