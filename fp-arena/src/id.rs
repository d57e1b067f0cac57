//! Generational ids.

use core::{fmt, marker::PhantomData, num::NonZeroU64};

/// Implements comparison and copying by one field, whatever the type parameters implement.
macro_rules! by_field {
    ($name:ident<$($parameter:ident),+>, $field:ident) => {
        impl<$($parameter: ?Sized),+> Clone for $name<$($parameter),+> {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }
        impl<$($parameter: ?Sized),+> Copy for $name<$($parameter),+> {}
        impl<$($parameter: ?Sized),+> PartialEq for $name<$($parameter),+> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.$field == other.$field
            }
        }
        impl<$($parameter: ?Sized),+> Eq for $name<$($parameter),+> {}
        impl<$($parameter: ?Sized),+> PartialOrd for $name<$($parameter),+> {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }
        impl<$($parameter: ?Sized),+> Ord for $name<$($parameter),+> {
            #[inline]
            fn cmp(&self, other: &Self) -> core::cmp::Ordering {
                self.$field.cmp(&other.$field)
            }
        }
        impl<$($parameter: ?Sized),+> core::hash::Hash for $name<$($parameter),+> {
            fn hash<H: core::hash::Hasher>(&self, hasher: &mut H) {
                self.$field.hash(hasher);
            }
        }
    };
}
pub(crate) use by_field;

/// Ties a type to `T` without owning one, so that it is `Send`, `Sync` and sized for any `T`.
pub(crate) type Marker<T> = PhantomData<fn() -> *const T>;

/// Names a record of a [`Pool`](crate::Pool): its slot, and which of the slot's occupants it is.
///
/// It takes 8 bytes, and so does `Option<Id<T>>`. Ids sort by index, then generation, and print as
/// `17v1`. Both halves roll back, so an id from an abandoned prediction may come to name another
/// record.
#[repr(transparent)]
pub struct Id<T: ?Sized> {
    bits: NonZeroU64,
    marker: Marker<T>,
}

by_field!(Id<T>, bits);

impl<T: ?Sized> Id<T> {
    /// An id that no pool contains, and the default. Its index is 0.
    pub const DANGLING: Self = Self::from_bits(2).unwrap();

    /// The id of a slot's occupant, or `None` if the generation is even: the slot is free.
    #[inline]
    pub(crate) const fn occupant(index: u32, generation: u32) -> Option<Self> {
        if generation & 1 == 0 {
            return None;
        }
        Self::from_bits((index as u64) << 32 | generation as u64)
    }

    /// The record's position in [`PoolRef::slots`](crate::PoolRef::slots).
    #[inline]
    pub const fn index(self) -> u32 {
        (self.bits.get() >> 32) as u32
    }

    /// Tells a slot's occupants apart: 1, 3, 5 and so on, starting again after 2³¹ of them.
    #[inline]
    pub const fn generation(self) -> u32 {
        self.bits.get() as u32
    }

    /// The id as a number that is never 0.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.bits.get()
    }

    /// The inverse of [`to_bits`](Self::to_bits); `None` for 0.
    #[inline]
    pub const fn from_bits(bits: u64) -> Option<Self> {
        match NonZeroU64::new(bits) {
            Some(bits) => Some(Self { bits, marker: PhantomData }),
            None => None,
        }
    }

    /// The same id under another marker type, to keep a record's type out of a public API.
    #[inline]
    pub const fn cast<U: ?Sized>(self) -> Id<U> {
        Id { bits: self.bits, marker: PhantomData }
    }
}

impl<T: ?Sized> Default for Id<T> {
    fn default() -> Self {
        Self::DANGLING
    }
}

impl<T: ?Sized> fmt::Display for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index(), self.generation())
    }
}

impl<T: ?Sized> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Id({self})")
    }
}
