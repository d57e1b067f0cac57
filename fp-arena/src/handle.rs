//! Handles: small names for regions, which stay valid as the arena grows and rolls back.

use crate::{
    Arena, MapMut, MapRef, PoolMut, PoolRef, State, TrackedSlice, View,
    id::{Marker, by_field},
    map::ChainLink,
    memory::{Column, SiblingColumns},
    pool::Slot,
    region::Kind,
};
use alloc::{vec, vec::Vec};
use core::{fmt, marker::PhantomData};

/// A [`Value`], [`List`], [`TrackedList`](crate::TrackedList), [`Pool`] or [`Map`].
///
/// Only an arena makes one:
///
/// ```compile_fail
/// fn forge<H: fp_arena::Handle>() -> H { H::at(19) }
/// ```
///
/// A handle works with the arena that made it, and with its clones, its snapshots, and any arena
/// that installed the same regions in the same order. Elsewhere it panics, or names whichever
/// region of its type stands in its place.
pub trait Handle: Copy + Sealed {
    /// What `get` gives.
    type Ref<'a>;
    /// What `get_mut` and `lend` give.
    type Mut<'a>;

    #[doc(hidden)]
    fn read(self, view: View<'_>) -> Self::Ref<'_>;
    #[doc(hidden)]
    fn write<'a>(
        elements: TrackedSlice<'a, Self::Element>,
        others: SiblingColumns<'a>,
    ) -> Self::Mut<'a>;
}

/// How a handle maps onto columns. Only the first column is ever lent for writing.
pub trait Sealed {
    type Element: State;
    const KIND: Kind;
    fn columns() -> Vec<Column>;
    fn at(column: u32, _: Internal) -> Self;
    fn column(self) -> u32;
}

/// Generic code in other crates can call the methods of [`Sealed`], but cannot make this.
pub struct Internal;

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident<$($parameter:ident),+>, [$first:ty $(, $rest:ty)*]) => {
        $(#[$doc])*
        pub struct $name<$($parameter: ?Sized),+> {
            pub(crate) column: u32,
            marker: Marker<($(Marker<$parameter>,)+)>,
        }

        by_field!($name<$($parameter),+>, column);

        impl<$($parameter),+> fmt::Debug for $name<$($parameter),+> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.column).finish()
            }
        }

        impl<$($parameter: State),+> Sealed for $name<$($parameter),+> {
            type Element = $first;
            const KIND: Kind = Kind::$name;

            fn columns() -> Vec<Column> {
                vec![Column::of::<$first>() $(, Column::of::<$rest>())*]
            }

            fn at(column: u32, _: Internal) -> Self {
                Self { column, marker: PhantomData }
            }

            #[inline]
            fn column(self) -> u32 {
                self.column
            }
        }
    };
}

handle! {
    /// Names a single value, such as a score or a random generator.
    Value<T>, [T]
}
handle! {
    /// Names a growable array.
    List<T>, [T]
}
handle! {
    /// Names a set of records that keep their [`Id`](crate::Id) and their place until removed.
    Pool<T>, [T, Slot]
}
handle! {
    /// Names a hash map. Entries stand in the order they were inserted, except that a removal
    /// moves the last entry into the gap.
    Map<K, V>, [V, K, ChainLink]
}

impl<T: State> Handle for Value<T> {
    type Ref<'a> = &'a T;
    type Mut<'a> = &'a mut T;

    #[inline]
    fn read(self, view: View<'_>) -> &T {
        &view.reader.slice(self.column)[0]
    }

    #[inline]
    fn write<'a>(elements: TrackedSlice<'a, T>, _: SiblingColumns<'a>) -> &'a mut T {
        &mut elements.into_slice()[0]
    }
}

impl<T: State> Handle for List<T> {
    type Ref<'a> = &'a [T];
    type Mut<'a> = &'a mut [T];

    #[inline]
    fn read(self, view: View<'_>) -> &[T] {
        view.reader.slice(self.column)
    }

    #[inline]
    fn write<'a>(elements: TrackedSlice<'a, T>, _: SiblingColumns<'a>) -> &'a mut [T] {
        elements.into_slice()
    }
}

impl<T: State> Handle for Pool<T> {
    type Ref<'a> = PoolRef<'a, T>;
    type Mut<'a> = PoolMut<'a, T>;

    #[inline]
    fn read(self, view: View<'_>) -> PoolRef<'_, T> {
        PoolRef::new(view.reader.slice(self.column), SiblingColumns::new(view.reader, self.column))
    }

    #[inline]
    fn write<'a>(records: TrackedSlice<'a, T>, others: SiblingColumns<'a>) -> PoolMut<'a, T> {
        PoolMut::new(records, others)
    }
}

impl<K: State, V: State> Handle for Map<K, V> {
    type Ref<'a> = MapRef<'a, K, V>;
    type Mut<'a> = MapMut<'a, K, V>;

    #[inline]
    fn read(self, view: View<'_>) -> MapRef<'_, K, V> {
        MapRef::new(view.reader.slice(self.column), SiblingColumns::new(view.reader, self.column))
    }

    #[inline]
    fn write<'a>(values: TrackedSlice<'a, V>, others: SiblingColumns<'a>) -> MapMut<'a, K, V> {
        MapMut::new(values, others)
    }
}

/// A tuple of 1 to 12 handles, for [`Arena::lend`].
pub trait Lend {
    /// The tuple of what [`Arena::get_mut`] gives for each.
    type Mut<'a>;

    #[doc(hidden)]
    fn lend(self, arena: &mut Arena) -> (Self::Mut<'_>, View<'_>);
}

macro_rules! lend_tuples {
    ($($handle:ident $position:tt)*;) => {};
    ($($handle:ident $position:tt)*; $next:ident $next_position:tt $($later:tt)*) => {
        lend_tuples!(@impl $($handle $position)* $next $next_position);
        lend_tuples!($($handle $position)* $next $next_position; $($later)*);
    };
    (@impl $($handle:ident $position:tt)+) => {
        impl<$($handle: Handle),+> Lend for ($($handle,)+) {
            type Mut<'a> = ($($handle::Mut<'a>,)+);

            #[inline]
            fn lend(self, arena: &mut Arena) -> (Self::Mut<'_>, View<'_>) {
                let mut lender = arena.memory.lender();
                let columns = [$(self.$position.column()),+];
                let taken = ($(lender.take::<$handle::Element>(columns[$position]),)+);
                let reader = lender.rest();
                let lent = ($(
                    $handle::write(taken.$position, SiblingColumns::new(reader, columns[$position])),
                )+);
                (lent, View { reader, assets: &arena.assets, stamps: None })
            }
        }
    };
}

lend_tuples!(; A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
