//! Compile-time layout arithmetic for `#[state]`.

/// Bytes that are always zero, where the compiler would leave a hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Padding<const N: usize>([u8; N]);

impl<const N: usize> Padding<N> {
    /// The only value.
    pub const ZERO: Self = Self([0; N]);
}

impl<const N: usize> Default for Padding<N> {
    fn default() -> Self {
        Self::ZERO
    }
}

const fn max(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

/// The largest of the sizes.
pub const fn largest(sizes: &[usize]) -> usize {
    let (mut most, mut at) = (0, 0);
    while at < sizes.len() {
        most = max(most, sizes[at]);
        at += 1;
    }
    most
}

/// Bytes of padding before field `index`, or after the last one if `index` is their count.
/// Fields are `(size, alignment)`.
pub const fn gap(fields: &[(usize, usize)], index: usize, mut struct_align: usize) -> usize {
    let mut end = 0_usize;
    let mut at = 0;
    while at < index {
        let (size, align) = fields[at];
        end = end.next_multiple_of(align) + size;
        struct_align = max(struct_align, align);
        at += 1;
    }
    let align = if index < fields.len() { fields[index].1 } else { struct_align };
    end.next_multiple_of(align) - end
}

/// The portable alignment of `T`, or `None` if it has a hole on any target.
/// Fields are `(offset, size, alignment)`.
pub const fn checked_align<T>(
    fields: &[(usize, usize, usize)],
    padding_bytes: usize,
    mut struct_align: usize,
) -> Option<usize> {
    let mut covered = padding_bytes;
    let mut at = 0;
    while at < fields.len() {
        let (offset, size, align) = fields[at];
        if !offset.is_multiple_of(align) {
            return None;
        }
        covered += size;
        struct_align = max(struct_align, align);
        at += 1;
    }
    let whole = covered == size_of::<T>() && covered.is_multiple_of(struct_align);
    if whole { Some(struct_align) } else { None }
}
