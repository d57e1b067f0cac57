//! Loops over a region whose body may change the whole arena.

use crate::{Arena, Id, List, Pool, State};
use alloc::vec::Vec;
use core::convert::Infallible;

/// What the running loops have yet to visit.
#[derive(Default)]
pub(crate) struct Visits {
    /// The outermost first.
    running: Vec<Loop>,
    /// The buffers of finished loops.
    spare: Vec<Places>,
}

/// List indices or the bits of ids, the current one last. `None` where an element was removed.
type Places = Vec<Option<u64>>;

struct Loop {
    column: u32,
    places: Places,
}

impl Visits {
    /// Keeps the loops over a list on their elements as those move.
    #[inline]
    pub(crate) fn follow(&mut self, column: u32, moved: impl Fn(usize) -> Option<usize>) {
        for running in self.running.iter_mut().filter(|running| running.column == column) {
            for place in &mut running.places {
                *place = place.and_then(|at| moved(at as usize)).map(|at| at as u64);
            }
        }
    }
}

fn run<T: State, E>(
    arena: &mut Arena,
    running: Loop,
    locate: impl Fn(&mut Arena, u64) -> Option<&mut T>,
    mut body: impl FnMut(&mut Arena, u64, &mut T) -> Result<(), E>,
) -> Result<(), E> {
    let (depth, turns) = (arena.scratch.visits.running.len(), running.places.len());
    arena.scratch.visits.running.push(running);
    let result = (0..turns).rev().try_for_each(|turn| {
        let place = |arena: &mut Arena| {
            let places = &mut arena.scratch.visits.running.get_mut(depth)?.places;
            places.truncate(turn + 1);
            *places.get(turn)?
        };
        let Some(before) = place(arena) else { return Ok(()) };
        let Some(mut record) = locate(arena, before).copied() else { return Ok(()) };
        let result = body(arena, before, &mut record);
        if let Some(home) = place(arena).and_then(|after| locate(arena, after)) {
            *home = record;
        }
        result
    });
    let Visits { running, spare } = &mut arena.scratch.visits;
    spare.extend(running.drain(depth.min(running.len())..).map(|finished| finished.places));
    result
}

fn empty_places(arena: &mut Arena) -> Places {
    let mut places = arena.scratch.visits.spare.pop().unwrap_or_default();
    places.clear();
    places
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
        let mut places = empty_places(arena);
        places.extend(arena.get(self).ids().rev().map(|id| Some(id.to_bits())));
        let id = |bits| Id::from_bits(bits).unwrap_or_default();
        run(
            arena,
            Loop { column: self.column, places },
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
        let mut places = empty_places(arena);
        places.extend((0..arena[self].len() as u64).rev().map(Some));
        run(
            arena,
            Loop { column: self.column, places },
            |arena, index| arena[self].get_mut(index as usize),
            |arena, index, element| body(arena, index as usize, element),
        )
    }
}
