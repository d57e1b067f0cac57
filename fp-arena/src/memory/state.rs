//! The types that an arena can hold.

use crate::{
    Asset, AssetId, Id, Schema, ShortString,
    schema::{Scale, Shape},
    short_string::text_in,
};
use alloc::boxed::Box;
use core::fmt::Debug;

/// Plain data with the same bytes on every target. Implement it with [`#[state]`](crate::state).
///
/// # Safety
///
/// The type has no implicit padding, pointers or interior mutability, and the bytes that its
/// [`schema`](Self::schema) and [`is_valid`](Self::is_valid) accept are exactly its values.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be stored in an arena",
    note = "state is sized integers, `bool`, fp-math types, ids, optional ids, arrays, and structs \
            and enums marked `#[fp_arena::state]`; never floats, `usize` or pointers",
    note = "wrap any other `Option`, a tuple or an enum with data in `fp_arena::Packed`; for a list \
            that grows, see `Pool::add_lists`"
)]
pub unsafe trait State: Copy + Eq + Debug + Send + Sync + 'static {
    /// Numbers zero, flags false, enums at their first variant, options `None` and ids dangling.
    /// The free slots of a pool hold this.
    const ZERO: Self;

    /// The alignment that layouts assume on every target: an integer's is its size.
    const ALIGN: usize;

    /// Field names, types and offsets.
    fn schema() -> Schema;

    /// The type's `Default`, which long arrays lack. A field that a saved world does not have
    /// starts as this.
    #[inline]
    fn initial() -> Self {
        Self::ZERO
    }

    /// Whether `bytes` are a value of this type.
    fn is_valid(bytes: &[u8]) -> bool {
        Self::schema().accepts(bytes)
    }
}

/// Stops the compilation if `T` has padding. A generic struct checks that only when its `ALIGN` is
/// evaluated, so whatever relies on the contract of [`State`] must call this first.
const fn check_layout<T: State>() {
    assert!(T::ALIGN > 0);
}

/// The bytes of a value, the same on every target.
///
/// A generic struct that has padding does not compile here:
///
/// ```compile_fail
/// #[fp_arena::state]
/// struct Pair<T> { small: u8, wide: T }
/// fp_arena::bytes_of(&[Pair { small: 1, wide: 2_u64 }]);
/// ```
///
/// ```
/// #[fp_arena::state]
/// struct Pair<T> { small: u8, wide: T }
/// assert_eq!(fp_arena::bytes_of(&[Pair { small: 1, wide: 2_u8 }]), [1, 2]);
/// ```
#[inline]
pub fn bytes_of<T: State>(value: &T) -> &[u8] {
    const { check_layout::<T>() };
    // SAFETY: `State` has no padding or interior mutability, so every byte is initialised and
    // stays as it is while borrowed.
    unsafe { core::slice::from_raw_parts(core::ptr::from_ref(value).cast(), size_of::<T>()) }
}

/// The inverse of [`bytes_of`], or `None` if the bytes are not a value of `T`.
#[inline]
pub fn from_bytes<T: State>(bytes: &[u8]) -> Option<T> {
    const { check_layout::<T>() };
    let is_value = bytes.len() == size_of::<T>() && T::is_valid(bytes);
    // SAFETY: the bytes are as long as a `T`, and the contract of `State` makes them one.
    is_value.then(|| unsafe { bytes.as_ptr().cast::<T>().read_unaligned() })
}

// SAFETY: it has no bytes, and one value.
unsafe impl State for () {
    const ZERO: Self = ();
    const ALIGN: usize = 1;

    fn schema() -> Schema {
        Schema::structure::<Self>([])
    }
}

macro_rules! scalars {
    ($(impl$(<$parameter:ident: $bound:path>)? for $ty:ty = $zero:expr, $shape:expr, $accepts:expr;)+) => {$(
        // SAFETY: each type below is one integer, and its shape excludes what it cannot be. Ids are
        // transparent over `NonZeroU64`, so the language guarantees that their `None` is zero.
        unsafe impl$(<$parameter: $bound>)? State for $ty {
            const ZERO: Self = $zero;
            const ALIGN: usize = size_of::<Self>();
            fn schema() -> Schema {
                Schema::of::<Self>($shape)
            }
            #[inline]
            fn is_valid(bytes: &[u8]) -> bool {
                bytes.len() == size_of::<Self>() && $accepts(bytes)
            }
        }
    )+};
}

const UNSIGNED: Shape = Shape::Integer { signed: false, scale: Scale::Plain };
const SIGNED: Shape = Shape::Integer { signed: true, scale: Scale::Plain };

scalars! {
    impl for bool = false, Shape::Bool, is_flag;
    impl for u8 = 0, UNSIGNED, is_any;
    impl for u16 = 0, UNSIGNED, is_any;
    impl for u32 = 0, UNSIGNED, is_any;
    impl for u64 = 0, UNSIGNED, is_any;
    impl for u128 = 0, UNSIGNED, is_any;
    impl for i8 = 0, SIGNED, is_any;
    impl for i16 = 0, SIGNED, is_any;
    impl for i32 = 0, SIGNED, is_any;
    impl for i64 = 0, SIGNED, is_any;
    impl for i128 = 0, SIGNED, is_any;
    impl for fp_math::Fp = Self::ZERO, Shape::Integer { signed: true, scale: Scale::Fp }, is_any;
    impl<T: core::any::Any> for Id<T> = Id::DANGLING, Shape::Id { optional: false }, is_not_zero;
    impl<T: core::any::Any> for Option<Id<T>> = None, Shape::Id { optional: true }, is_any;
    impl<A: Asset> for AssetId<A> = AssetId::DANGLING, asset_shape(A::KIND, false), is_not_zero;
    impl<A: Asset> for Option<AssetId<A>> = None, asset_shape(A::KIND, true), is_any;
}

fn is_any(_: &[u8]) -> bool {
    true
}

fn is_flag(bytes: &[u8]) -> bool {
    bytes[0] <= 1
}

fn is_not_zero(bytes: &[u8]) -> bool {
    bytes.iter().any(|&byte| byte != 0)
}

fn asset_shape(kind: &str, optional: bool) -> Shape {
    Shape::Asset { optional, kind: kind.into() }
}

// SAFETY: an array has no padding, and is valid when its elements are.
unsafe impl<T: State, const N: usize> State for [T; N] {
    const ZERO: Self = [T::ZERO; N];
    const ALIGN: usize = T::ALIGN;

    fn schema() -> Schema {
        Schema::of::<Self>(Shape::Array(Box::new(T::schema())))
    }

    #[inline]
    fn initial() -> Self {
        [T::initial(); N]
    }

    #[inline]
    fn is_valid(bytes: &[u8]) -> bool {
        bytes.len() == size_of::<Self>() && bytes.chunks(size_of::<T>().max(1)).all(T::is_valid)
    }
}

// SAFETY: it is an array of bytes, and both checks are `text_in`.
unsafe impl<const N: usize> State for ShortString<N> {
    const ZERO: Self = Self::EMPTY;
    const ALIGN: usize = 1;

    fn schema() -> Schema {
        Schema::of::<Self>(Shape::Text)
    }

    fn is_valid(bytes: &[u8]) -> bool {
        bytes.len() == N && text_in(bytes).is_some()
    }
}
