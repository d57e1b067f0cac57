//! Saved worlds and diffs.

use super::FpArena;
use crate::boundary::{Capacity, Count, FpStatus, Handle, In, Out, guard};
use core::ffi::c_char;
use fp_arena::SavedWorld;

/// Names the first `limit` fields in which two states differ, a line each, as in
/// `players[0].score: 3 != 4`. The text is empty if they are equal.
#[unsafe(no_mangle)]
extern "C" fn fp_arena_diff(
    arena: FpArena,
    other: FpArena,
    limit: u32,
    text: Out<c_char>,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let text = text.list("text", capacity, count)?;
        let found = arena.view(|a, _| other.view(|b, _| Ok(a.diff(b, limit as usize))))?;
        text.fill_text(&found.iter().map(|it| format!("{it}\n")).collect::<String>())
    })
}

/// Writes a saved world: the state with its field names and assets, which every later release and
/// `fpsim diff` can open.
#[unsafe(no_mangle)]
extern "C" fn fp_arena_save_world(
    arena: FpArena,
    bytes: Out<u8>,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let bytes = bytes.list("bytes", capacity, count)?;
        bytes.fill(arena.view(|view, _| Ok(SavedWorld::new(view).to_bytes()?))?)
    })
}

/// Replaces the state with a saved world's. Add the physics, navigation and regions first: they and
/// their fields are matched by name.
#[unsafe(no_mangle)]
extern "C" fn fp_arena_load_world(arena: FpArena, bytes: In<u8>, count: Count) -> FpStatus {
    guard(|| {
        let world = SavedWorld::from_bytes(bytes.slice("bytes", count)?)?;
        arena.write(|object| {
            object.load_changes = object.source.outside_tick()?.load(&world)?.changes;
            Ok(())
        })
    })
}

/// Names the regions and fields that the last saved world to be loaded lacked or had to spare, a
/// line each.
#[unsafe(no_mangle)]
extern "C" fn fp_arena_get_load_changes(
    arena: FpArena,
    text: Out<c_char>,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let text = text.list("text", capacity, count)?;
        let lines = |changes: &[String]| changes.iter().map(|it| format!("{it}\n")).collect();
        text.fill_text(&arena.read::<String>(|object| Ok(lines(&object.load_changes)))?)
    })
}
