//! A growable list for each record of a pool.
//!
//! All elements lie in one region, and a map gives each owner's span of it. A list that outgrows
//! its span moves to the end with twice the room. Whenever the region has doubled, the spans are
//! compacted, so a push takes amortised constant time.

use crate::{
    Arena, AsView, Error, Id, List, Map, Part, Pool, State, Value, View,
    contents::Contents,
    error::ensure,
    from_bytes,
    region::Kind,
    state,
    wire::{check_name, unsigned},
};
use alloc::{format, vec, vec::Vec};
use core::{fmt, ops::Range};

/// Ends the name of the region of elements. Diffs and loading find the spans by it.
const ELEMENTS: &str = ".(elements)";
/// A region shorter than this is not worth compacting.
const MIN_COMPACTED_LEN: usize = 64;

/// In elements. An arena's limit keeps all three under 2³⁰.
#[state]
struct Span {
    start: u32,
    length: u32,
    capacity: u32,
}

impl Span {
    fn used(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }

    fn end(self) -> u64 {
        u64::from(self.start) + u64::from(self.capacity)
    }
}

/// Names a list of `T` for each record of a [`Pool<Owner>`], such as its orders or its inventory.
///
/// A record starts with an empty list, and the list goes when the record does. Make it with
/// [`Pool::add_lists`].
pub struct Lists<Owner, T> {
    owners: Pool<Owner>,
    spans: Map<Id<Owner>, Span>,
    elements: List<T>,
    /// How long `elements` was after it was last compacted.
    compacted_len: Value<u32>,
}

impl<Owner: State> Pool<Owner> {
    /// Installs a growable list for each record. It takes three regions, whose names start with
    /// `name`.
    pub fn add_lists<T: State>(
        self,
        arena: &mut Arena,
        name: &str,
    ) -> Result<Lists<Owner, T>, Error> {
        check_name(name)?;
        // Regions cannot be taken out again, so a failure must not reach the arena.
        let mut trial = arena.clone();
        let lists = trial.with_private_regions::<Span, Result<_, Error>>(|arena| {
            Ok(Lists {
                owners: self,
                spans: arena.add_map(name)?,
                elements: arena.add_list(&format!("{name}{ELEMENTS}"))?,
                compacted_len: arena.add_value(&format!("{name}.(compacted)"), 0)?,
            })
        })?;
        arena.memory = trial.memory;
        arena.add_part(Rules(lists, name.into()));
        self.on_despawn(arena, move |arena, owner, _| lists.free(arena, owner));
        Ok(lists)
    }
}

impl<Owner: State, T: State> Lists<Owner, T> {
    fn span(self, view: View<'_>, owner: Id<Owner>) -> Span {
        let span = view.get(self.spans).get(&owner).copied();
        span.filter(|_| view.get(self.owners).contains(owner)).unwrap_or_default()
    }

    fn range_mut(self, arena: &mut Arena, range: Range<usize>) -> &mut [T] {
        arena.get_mut(self.elements.tracked()).into_range(range)
    }

    /// A record's list, which is empty if the id is stale.
    pub fn get(self, state: &impl AsView, owner: Id<Owner>) -> &[T] {
        let view = state.view();
        &view.get(self.elements)[self.span(view, owner).used()]
    }

    /// A record's list, to change its elements.
    pub fn get_mut(self, arena: &mut Arena, owner: Id<Owner>) -> &mut [T] {
        let used = self.span(arena.view(), owner).used();
        self.range_mut(arena, used)
    }

    /// Appends an element. A stale id is an error.
    pub fn push(self, arena: &mut Arena, owner: Id<Owner>, value: T) -> Result<(), Error> {
        self.extend_from_slice(arena, owner, &[value])
    }

    /// Appends all of `values`, or none.
    pub fn extend_from_slice(
        self,
        arena: &mut Arena,
        owner: Id<Owner>,
        values: &[T],
    ) -> Result<(), Error> {
        ensure!(arena.get(self.owners).contains(owner), "the list's owner, {owner}, is gone");
        if values.is_empty() {
            return Ok(());
        }
        let mut span = self.span(arena.view(), owner);
        let length = span.length as usize + values.len();
        if length > span.capacity as usize {
            span = self.grow(arena, owner, length.max(2 * span.capacity as usize))?;
        }
        let start = span.used().end;
        self.range_mut(arena, start..start + values.len()).copy_from_slice(values);
        self.spans.insert(arena, owner, Span { length: length as u32, ..span }).map(drop)
    }

    /// Inserts an element before `index`, which may be the length.
    pub fn insert(
        self,
        arena: &mut Arena,
        owner: Id<Owner>,
        index: usize,
        value: T,
    ) -> Result<(), Error> {
        let len = self.get(arena, owner).len();
        ensure!(index <= len, "cannot insert at {index} in a list of {len}");
        self.push(arena, owner, value)?;
        self.get_mut(arena, owner)[index..].rotate_right(1);
        Ok(())
    }

    /// Removes an element and keeps the order of the others. `None` if there is none at `index`.
    pub fn remove(self, arena: &mut Arena, owner: Id<Owner>, index: usize) -> Option<T> {
        let tail = self.get_mut(arena, owner).get_mut(index..).filter(|tail| !tail.is_empty())?;
        tail.rotate_left(1);
        self.pop(arena, owner)
    }

    /// Removes the last element.
    pub fn pop(self, arena: &mut Arena, owner: Id<Owner>) -> Option<T> {
        let (&last, rest) = self.get(arena, owner).split_last()?;
        self.truncate(arena, owner, rest.len());
        Some(last)
    }

    /// Keeps the elements that `keep` accepts, in order.
    pub fn retain(self, arena: &mut Arena, owner: Id<Owner>, mut keep: impl FnMut(&T) -> bool) {
        let (elements, mut kept) = (self.get_mut(arena, owner), 0);
        for index in 0..elements.len() {
            if keep(&elements[index]) {
                elements[kept] = elements[index];
                kept += 1;
            }
        }
        self.truncate(arena, owner, kept);
    }

    /// Keeps the first `len` elements.
    pub fn truncate(self, arena: &mut Arena, owner: Id<Owner>, len: usize) {
        let Some(dropped) = self.get_mut(arena, owner).get_mut(len..) else { return };
        dropped.fill(T::ZERO);
        if let Some(span) = arena.get_mut(self.spans).into_mut(&owner) {
            span.length = span.length.min(len as u32);
        }
    }

    /// Removes every element.
    pub fn clear(self, arena: &mut Arena, owner: Id<Owner>) {
        self.truncate(arena, owner, 0);
    }

    fn free(self, arena: &mut Arena, owner: Id<Owner>) {
        let Some(span) = self.spans.remove(arena, &owner) else { return };
        self.range_mut(arena, span.used()).fill(T::ZERO);
        if arena.get(self.spans).is_empty() {
            self.compact(arena);
        }
    }

    /// Moves a list to a span of `capacity` at the end. The caller stores the span.
    fn grow(self, arena: &mut Arena, owner: Id<Owner>, capacity: usize) -> Result<Span, Error> {
        // Asked first, so that a refusal leaves even the places of the elements as they were.
        let bytes = capacity.saturating_mul(size_of::<T>());
        arena.ensure_room(bytes.saturating_add(Map::<Id<Owner>, Span>::ENTRY_BYTES))?;
        let compacted_len = (arena[self.compacted_len] as usize).max(MIN_COMPACTED_LEN);
        if arena[self.elements].len() / 2 > compacted_len {
            self.compact(arena);
        }
        let (old, start) = (self.span(arena.view(), owner), arena[self.elements].len());
        self.spans.reserve(arena, 1)?;
        self.elements.resize(arena, start + capacity, T::ZERO)?;
        let mut elements = arena.get_mut(self.elements.tracked());
        for (from, to) in old.used().zip(start..) {
            elements[to] = core::mem::replace(&mut elements[from], T::ZERO);
        }
        Ok(Span { start: start as u32, length: old.length, capacity: capacity as u32 })
    }

    /// Closes the gaps, and drops the lists of records that were removed without a despawn.
    fn compact(self, arena: &mut Arena) {
        for entry in (0..arena.get(self.spans).len()).rev() {
            let owner = arena.get(self.spans).keys()[entry];
            if self.span(arena.view(), owner).length == 0 {
                self.spans.remove(arena, &owner);
            }
        }
        let mut order = arena.take_scratch::<SpanOrder>();
        let ((mut spans, elements), _) = arena.lend((self.spans, self.elements));
        let (spans, mut end) = (spans.values_mut(), 0);
        order.0.clear();
        order.0.extend(0..spans.len());
        order.0.sort_unstable_by_key(|&entry| spans[entry].start);
        for &entry in &order.0 {
            let span = &mut spans[entry];
            elements.copy_within(span.used(), end);
            (span.start, span.capacity) = (end as u32, span.capacity.min(2 * span.length));
            end = span.end() as usize;
            elements[span.used().end..end].fill(T::ZERO);
        }
        self.elements.truncate(arena, end);
        arena[self.compacted_len] = end as u32;
        arena.put_scratch(order);
    }
}

/// The entries of the map of spans, by start.
#[derive(Default)]
struct SpanOrder(Vec<usize>);

struct Rules<Owner, T>(Lists<Owner, T>, alloc::string::String);

impl<Owner: State, T: State> Part for Rules<Owner, T> {
    fn validate(&self, view: View<'_>) -> Result<(), Error> {
        let Self(lists, name) = self;
        let mut spans = view.get(lists.spans).values().to_vec();
        spans.sort_unstable_by_key(|span| span.start);
        let end = spans.iter().try_fold(0, |end, span| {
            let is_sound = span.capacity > 0 && span.length <= span.capacity;
            (is_sound && u64::from(span.start) >= end).then(|| span.end())
        });
        let fits = end.is_some_and(|end| end <= view[lists.elements].len() as u64);
        ensure!(fits, "the lists of {name:?} overlap or run past their elements");
        Ok(())
    }
}

/// For each element of a region of [`Lists`], its owner and its index in that one's list.
pub(crate) struct Owners<'a> {
    /// The name that the lists were installed with.
    pub(crate) name: &'a str,
    /// `None` for spare capacity.
    pub(crate) places: Vec<Option<(Id<()>, usize)>>,
}

impl<'a> Owners<'a> {
    /// `None` for any other region. The regions may be untrusted.
    pub(crate) fn of(region: &Contents<'a>, regions: &[Contents<'_>]) -> Option<Self> {
        let name = region.name.strip_suffix(ELEMENTS)?;
        let spans = regions.iter().find(|it| it.name == name && it.kind == Kind::Map)?;
        let mut places = vec![None; region.columns[0].len()];
        for (span, owner) in spans.columns[0].iter().zip(spans.columns[1].iter()) {
            let (span, owner) = (from_bytes::<Span>(span)?, unsigned(owner.get(..8)?) as u64);
            let used = places.get_mut(span.start as usize..)?.get_mut(..span.length as usize)?;
            for (index, place) in used.iter_mut().enumerate() {
                if place.replace((Id::from_bits(owner)?, index)).is_some() {
                    return None;
                }
            }
        }
        Some(Self { name, places })
    }
}

impl<Owner, T> Clone for Lists<Owner, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Owner, T> Copy for Lists<Owner, T> {}

impl<Owner, T> fmt::Debug for Lists<Owner, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Lists").field(&self.elements).finish()
    }
}
