//! Loops over a region whose body may change the whole arena.

use crate::{Arena, Id, List, Pool, State};
use alloc::vec::Vec;
use core::convert::Infallible;

/// What the running loops have yet to visit.
#[derive(Default)]
pub(crate) struct ActiveLoops {
    /// The outermost first.
    running: Vec<ActiveLoop>,
    /// The buffers of finished loops.
    spare: Vec<Positions>,
}

/// List indices or the bits of ids, the current one last. `None` where an element was removed.
type Positions = Vec<Option<u64>>;

struct ActiveLoop {
    column: u32,
    positions: Positions,
}

impl ActiveLoops {
    /// Keeps the loops over a list on their elements as those move.
    #[inline]
    pub(crate) fn follow(&mut self, column: u32, moved: impl Fn(usize) -> Option<usize>) {
        for running in self.running.iter_mut().filter(|running| running.column == column) {
            for position in &mut running.positions {
                *position = position.and_then(|at| moved(at as usize)).map(|at| at as u64);
            }
        }
    }
}

fn run<T: State, E>(
    arena: &mut Arena,
    running: ActiveLoop,
    locate: impl Fn(&mut Arena, u64) -> Option<&mut T>,
    mut body: impl FnMut(&mut Arena, u64, &mut T) -> Result<(), E>,
) -> Result<(), E> {
    let (depth, count) = (arena.scratch.loops.running.len(), running.positions.len());
    arena.scratch.loops.running.push(running);
    let result = (0..count).rev().try_for_each(|index| {
        let position = |arena: &mut Arena| {
            let positions = &mut arena.scratch.loops.running.get_mut(depth)?.positions;
            positions.truncate(index + 1);
            *positions.get(index)?
        };
        let Some(before) = position(arena) else { return Ok(()) };
        let Some(mut record) = locate(arena, before).copied() else { return Ok(()) };
        let result = body(arena, before, &mut record);
        if let Some(stored) = position(arena).and_then(|after| locate(arena, after)) {
            *stored = record;
        }
        result
    });
    let ActiveLoops { running, spare } = &mut arena.scratch.loops;
    spare.extend(running.drain(depth.min(running.len())..).map(|finished| finished.positions));
    result
}

fn empty_positions(arena: &mut Arena) -> Positions {
    let mut positions = arena.scratch.loops.spare.pop().unwrap_or_default();
    positions.clear();
    positions
}

impl<T: State> Pool<T> {
    /// Calls `body` on each record in order of index, and lends it the whole arena.
    ///
    /// The record is copied out for the call and written back after it, unless it was removed
    /// meanwhile; so change it through the argument, not through the arena. Records inserted
    /// during the loop are not visited, and nor are those removed before their turn.
    pub fn for_each(self, arena: &mut Arena, mut body: impl FnMut(&mut Arena, Id<T>, &mut T)) {
        let Ok(()) = self.try_for_each::<Infallible>(arena, |arena, id, record| {
            body(arena, id, record);
            Ok(())
        });
    }

    /// [`for_each`](Self::for_each), up to the first error. That record is written back too.
    pub fn try_for_each<E>(
        self,
        arena: &mut Arena,
        mut body: impl FnMut(&mut Arena, Id<T>, &mut T) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut positions = empty_positions(arena);
        positions.extend(arena.get(self).ids().rev().map(|id| Some(id.to_bits())));
        let id = |bits| Id::from_bits(bits).unwrap_or_default();
        run(
            arena,
            ActiveLoop { column: self.column, positions },
            |arena, bits| arena.get_mut(self).into_mut(id(bits)),
            |arena, bits, record| body(arena, id(bits), record),
        )
    }
}

impl<T: State> List<T> {
    /// Calls `body` on each element in order, with its current index, and lends it the whole arena.
    ///
    /// The rules are those of [`Pool::for_each`]. The loop follows elements that the list's own
    /// methods move, which makes each such call cost time in proportion to the elements left.
    pub fn for_each(self, arena: &mut Arena, mut body: impl FnMut(&mut Arena, usize, &mut T)) {
        let Ok(()) = self.try_for_each::<Infallible>(arena, |arena, index, element| {
            body(arena, index, element);
            Ok(())
        });
    }

    /// [`for_each`](Self::for_each), up to the first error. That element is written back too.
    pub fn try_for_each<E>(
        self,
        arena: &mut Arena,
        mut body: impl FnMut(&mut Arena, usize, &mut T) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut positions = empty_positions(arena);
        positions.extend((0..arena[self].len() as u64).rev().map(Some));
        run(
            arena,
            ActiveLoop { column: self.column, positions },
            |arena, index| arena.get_mut(self.tracked()).into_mut(index as usize),
            |arena, index, element| body(arena, index as usize, element),
        )
    }
}
