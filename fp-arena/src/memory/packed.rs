//! Options, tuples and enums with data, in a form that has no undefined bytes.

use super::{State, bytes_of, from_bytes};
use crate::Schema;
use alloc::vec::Vec;
use core::{
    fmt::{self, Debug},
    mem::MaybeUninit,
    slice,
};

/// What [`Packed`] can hold: an `Option` of a [`State`] type, a tuple of 2 to 6 of them, or an enum
/// with data that is marked [`#[state]`](crate::state).
///
/// # Safety
///
/// Only this crate and its macro implement it. `Bytes` has an alignment of 1 and no padding, `ZERO`
/// is fully initialised, and `ALIGN` names the `ALIGN` of every field.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be packed",
    note = "`Packed` holds an `Option` or a tuple of state types, or an enum with data that is \
            marked `#[fp_arena::state]`; other state types are stored as they are"
)]
pub unsafe trait Pack: Copy + Debug + Send + Sync + 'static {
    /// A type of the packed size.
    #[doc(hidden)]
    type Bytes: Copy + Send + Sync;
    #[doc(hidden)]
    const ZERO: Self::Bytes;
    #[doc(hidden)]
    const ALIGN: usize;
    #[doc(hidden)]
    fn schema() -> Schema;
    #[doc(hidden)]
    fn initial() -> Self;
    /// Writes over zeros.
    #[doc(hidden)]
    fn pack(self, bytes: &mut [u8]);
    /// `None` for bytes that `pack` does not write.
    #[doc(hidden)]
    fn unpack(bytes: &[u8]) -> Option<Self>;
}

/// An `Option`, a tuple or an enum with data, as [`State`].
///
/// Rust leaves some bytes of those types undefined, and chooses their layout by target. This holds
/// the tag and the fields end to end, and zeros after them.
///
/// ```
/// use fp_arena::{Packed, state};
/// use fp_math::{Vec2, vec2};
///
/// #[state]
/// enum Order { Idle, Move { to: Vec2 } }
///
/// let mut order = Packed::<Order>::default();
/// order.set(Order::Move { to: vec2!(3, 4) });
/// assert!(matches!(order.get(), Order::Move { to } if to == vec2!(3, 4)));
/// ```
#[repr(transparent)]
pub struct Packed<T: Pack>(MaybeUninit<T::Bytes>);

impl<T: Pack> Packed<T> {
    /// Packs a value.
    #[inline]
    pub fn new(value: T) -> Self {
        let mut storage = MaybeUninit::<T::Bytes>::zeroed();
        let first = storage.as_mut_ptr().cast::<u8>();
        // SAFETY: the bytes are zero, and a `MaybeUninit` may hold any others.
        value.pack(unsafe { slice::from_raw_parts_mut(first, size_of::<T::Bytes>()) });
        Self(storage)
    }

    /// The value.
    #[inline]
    pub fn get(self) -> T {
        T::unpack(bytes_of(&self)).expect("only valid bytes are ever packed")
    }

    /// Replaces the value.
    #[inline]
    pub fn set(&mut self, value: T) {
        *self = Self::new(value);
    }

    /// Changes the value through a reference to an unpacked copy.
    #[inline]
    pub fn update<R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        let mut value = self.get();
        let result = change(&mut value);
        self.set(value);
        result
    }
}

// SAFETY: by the contract of `Pack` there is no padding, and every constructor sets every byte.
unsafe impl<T: Pack> State for Packed<T> {
    const ZERO: Self = Self(MaybeUninit::new(T::ZERO));
    const ALIGN: usize = T::ALIGN;

    fn schema() -> Schema {
        T::schema()
    }

    #[inline]
    fn initial() -> Self {
        Self::new(T::initial())
    }

    #[inline]
    fn is_valid(bytes: &[u8]) -> bool {
        bytes.len() == size_of::<Self>() && T::unpack(bytes).is_some()
    }
}

impl<T: Pack> From<T> for Packed<T> {
    #[inline]
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T: Pack> Default for Packed<T> {
    #[inline]
    fn default() -> Self {
        Self::initial()
    }
}

impl<T: Pack> Clone for Packed<T> {
    #[inline]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Pack> Copy for Packed<T> {}

impl<T: Pack> PartialEq for Packed<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        bytes_of(self) == bytes_of(other)
    }
}

impl<T: Pack> Eq for Packed<T> {}

impl<T: Pack> Debug for Packed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// Two values with no padding between or after them.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub struct Concat<A, B>(A, B);

/// Writes a field, and moves past it.
#[inline]
pub fn put_field<T: State>(bytes: &mut &mut [u8], field: T) {
    let place = bytes.split_off_mut(..size_of::<T>()).expect("the storage fits every variant");
    place.copy_from_slice(bytes_of(&field));
}

/// Reads a field, and moves past it.
#[inline]
pub fn take_field<T: State>(bytes: &mut &[u8]) -> Option<T> {
    from_bytes(bytes.split_off(..size_of::<T>())?)
}

/// Whether the bytes that a variant does not use are zero.
#[inline]
pub fn is_unused(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}

/// [`put_field`] for constants, with the field's zero. It returns the offset of the next.
pub const fn put_zero<T: State>(bytes: &mut [u8], offset: usize) -> usize {
    assert!(T::ALIGN > 0 && offset <= bytes.len() && size_of::<T>() <= bytes.len() - offset);
    // SAFETY: the place is in bounds, and `State` has no uninitialised bytes.
    unsafe { bytes.as_mut_ptr().add(offset).cast::<T>().write_unaligned(T::ZERO) };
    offset + size_of::<T>()
}

/// A field's name, schema and default, for [`Schema::tagged_union`].
pub fn describe_field<T: State>(
    name: &'static str,
    schema: Schema,
) -> (&'static str, Schema, Vec<u8>) {
    (name, schema, bytes_of(&T::initial()).into())
}

// SAFETY: `Concat` is packed, `T` has no padding, and `ZERO` is all zeros.
unsafe impl<T: State> Pack for Option<T> {
    type Bytes = Concat<u8, MaybeUninit<T>>;
    const ZERO: Self::Bytes = Concat(0, MaybeUninit::zeroed());
    const ALIGN: usize = (T::ALIGN > 0) as usize;

    fn schema() -> Schema {
        let some = alloc::vec![describe_field::<T>("0", T::schema())];
        Schema::tagged_union::<Self::Bytes>([("None", Vec::new()), ("Some", some)])
    }

    #[inline]
    fn initial() -> Self {
        None
    }

    #[inline]
    fn pack(self, mut bytes: &mut [u8]) {
        put_field(&mut bytes, self.is_some());
        self.into_iter().for_each(|value| put_field(&mut bytes, value));
    }

    #[inline]
    fn unpack(mut bytes: &[u8]) -> Option<Self> {
        match take_field(&mut bytes)? {
            true => take_field(&mut bytes).map(Some),
            false => is_unused(bytes).then_some(None),
        }
    }
}

macro_rules! nest {
    (type $last:ident) => { $last };
    (type $first:ident $($rest:ident)+) => { Concat<$first, nest!(type $($rest)+)> };
    (zero $last:ident) => { $last::ZERO };
    (zero $first:ident $($rest:ident)+) => { Concat($first::ZERO, nest!(zero $($rest)+)) };
}

macro_rules! tuples {
    ($($($field:ident $position:tt)+;)+) => {$(
        // SAFETY: `Concat` is packed, and the fields have no padding.
        unsafe impl<$($field: State),+> Pack for ($($field,)+) {
            type Bytes = nest!(type $($field)+);
            const ZERO: Self::Bytes = nest!(zero $($field)+);
            const ALIGN: usize = (true $(& ($field::ALIGN > 0))+) as usize;

            fn schema() -> Schema {
                let mut end = 0;
                let fields = [$((stringify!($position), $field::schema())),+].map(|(name, schema)| {
                    end += schema.size();
                    (name, end - schema.size(), schema)
                });
                Schema::structure::<Self::Bytes>(fields)
            }

            #[inline]
            fn initial() -> Self {
                ($($field::initial(),)+)
            }

            #[inline]
            fn pack(self, mut bytes: &mut [u8]) {
                $(put_field(&mut bytes, self.$position);)+
            }

            #[inline]
            fn unpack(mut bytes: &[u8]) -> Option<Self> {
                Some(($(take_field::<$field>(&mut bytes)?,)+))
            }
        }
    )+};
}

tuples! {
    A 0 B 1;
    A 0 B 1 C 2;
    A 0 B 1 C 2 D 3;
    A 0 B 1 C 2 D 3 E 4;
    A 0 B 1 C 2 D 3 E 4 F 5;
}
