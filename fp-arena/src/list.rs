//! Growing and shrinking a list.

use crate::{Arena, Error, List, State, error::ensure};

impl<T: State> List<T> {
    /// Appends an element.
    #[inline]
    pub fn push(self, arena: &mut Arena, value: T) -> Result<(), Error> {
        arena.memory.push(self.column, value)
    }

    /// Appends all of `values`, or none.
    #[inline]
    pub fn extend_from_slice(self, arena: &mut Arena, values: &[T]) -> Result<(), Error> {
        arena.memory.append(self.column, values.len(), |index| values[index])
    }

    /// Sets the length, filling up with `value`.
    #[inline]
    pub fn resize(self, arena: &mut Arena, len: usize, value: T) -> Result<(), Error> {
        self.truncate(arena, len);
        arena.memory.append(self.column, len - arena[self].len(), |_| value)
    }

    /// Makes room for `additional` elements in one move. Fails if pushing them now would.
    #[inline]
    pub fn reserve(self, arena: &mut Arena, additional: usize) -> Result<(), Error> {
        arena.memory.reserve::<T>(self.column, additional).map(drop)
    }

    /// Inserts an element before `index`, which may be the length.
    pub fn insert(self, arena: &mut Arena, index: usize, value: T) -> Result<(), Error> {
        let len = arena[self].len();
        ensure!(index <= len, "cannot insert at {index} in a list of {len}");
        self.push(arena, value)?;
        let tail = arena.get_mut(self.tracked()).into_range(index..len + 1);
        tail.copy_within(..len - index, 1);
        tail[0] = value;
        arena.scratch.loops.follow(self.column, |at| Some(at + usize::from(at >= index)));
        Ok(())
    }

    /// Removes the last element.
    #[inline]
    pub fn pop(self, arena: &mut Arena) -> Option<T> {
        let (&last, rest) = arena[self].split_last()?;
        self.truncate(arena, rest.len());
        Some(last)
    }

    /// Keeps the first `len` elements.
    #[inline]
    pub fn truncate(self, arena: &mut Arena, len: usize) {
        arena.memory.truncate::<T>(self.column, len);
        arena.scratch.loops.follow(self.column, |at| (at < len).then_some(at));
    }

    /// Removes every element, and keeps the capacity.
    #[inline]
    pub fn clear(self, arena: &mut Arena) {
        self.truncate(arena, 0);
    }

    /// Removes an element and moves the last into its place.
    ///
    /// # Panics
    ///
    /// If `index` is out of bounds.
    #[inline]
    pub fn swap_remove(self, arena: &mut Arena, index: usize) -> T {
        let mut elements = arena.get_mut(self.tracked());
        let (removed, last) = (elements[index], elements.len() - 1);
        elements[index] = elements[last];
        arena.memory.truncate::<T>(self.column, last);
        let moved = |at| (at != index).then_some(if at == last { index } else { at });
        arena.scratch.loops.follow(self.column, moved);
        removed
    }

    /// Removes an element and keeps the order of the others.
    ///
    /// # Panics
    ///
    /// If `index` is out of bounds.
    pub fn remove(self, arena: &mut Arena, index: usize) -> T {
        let mut elements = arena.get_mut(self.tracked());
        let (removed, last) = (elements[index], elements.len() - 1);
        elements[index..last + 1].copy_within(1.., 0);
        arena.memory.truncate::<T>(self.column, last);
        arena.scratch.loops.follow(self.column, closing_gap(index));
        removed
    }

    /// Keeps the elements that `keep` accepts, in order.
    pub fn retain(self, arena: &mut Arena, mut keep: impl FnMut(&T) -> bool) {
        let mut elements = arena.memory.slice_mut::<T>(self.column);
        let mut kept = 0;
        for index in 0..elements.len() {
            if keep(&elements[index]) {
                if kept != index {
                    elements[kept] = elements[index];
                }
                kept += 1;
            } else {
                arena.scratch.loops.follow(self.column, closing_gap(kept));
            }
        }
        arena.memory.truncate::<T>(self.column, kept);
    }
}

/// Where each element goes when the one at `removed` is taken out and the order kept.
fn closing_gap(removed: usize) -> impl Fn(usize) -> Option<usize> {
    move |at| (at != removed).then(|| at - usize::from(at > removed))
}
