//! The reader of untrusted little-endian bytes that every crate of the family uses. It is no part
//! of the public interface.

use crate::{State, from_bytes};

/// Why bytes could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// They end too soon. In a stream, the rest may yet arrive.
    #[error("it is cut short")]
    Incomplete,
    /// They break a rule, which the text names.
    #[error("{0}")]
    Invalid(&'static str),
}

impl Fault {
    /// [`Invalid`](Self::Invalid), unless the condition holds.
    #[inline]
    pub fn unless(condition: bool, cause: &'static str) -> Result<(), Self> {
        if condition { Ok(()) } else { Err(Self::Invalid(cause)) }
    }
}

/// The bytes that are left to read.
#[derive(Clone, Copy)]
pub struct Reader<'a>(pub &'a [u8]);

macro_rules! integers {
    ($($name:ident)+) => {$(
        #[doc = concat!("Reads a `", stringify!($name), "`.")]
        #[inline]
        pub fn $name(&mut self) -> Result<$name, Fault> {
            self.array().map($name::from_le_bytes)
        }
    )+};
}

impl<'a> Reader<'a> {
    /// Whether all is read.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Checks that all is read.
    #[inline]
    pub fn finish(self) -> Result<(), Fault> {
        Fault::unless(self.is_empty(), "it has bytes added")
    }

    /// The next `len` bytes.
    #[inline]
    pub fn take(&mut self, len: usize) -> Result<&'a [u8], Fault> {
        self.0.split_off(..len).ok_or(Fault::Incomplete)
    }

    /// The next `N` bytes.
    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        self.take(N)?.try_into().map_err(|_| Fault::Incomplete)
    }

    integers!(u8 u16 u32 u64 i32 i64);

    /// A byte that is 0 or 1.
    #[inline]
    pub fn flag(&mut self) -> Result<bool, Fault> {
        let byte = self.u8()?;
        Fault::unless(byte <= 1, "a flag is neither true nor false").map(|()| byte == 1)
    }

    /// An unsigned LEB128 number below 2⁵⁶, so that sums of a few cannot overflow.
    #[inline]
    pub fn varint(&mut self) -> Result<u64, Fault> {
        let mut value = 0;
        for shift in (0..56).step_by(7) {
            let byte = self.u8()?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Err(Fault::Invalid("a number is too long"))
    }

    /// A [`varint`](Self::varint) that fits 32 bits.
    #[inline]
    pub fn varint_u32(&mut self) -> Result<u32, Fault> {
        self.varint()?.try_into().map_err(|_| Fault::Invalid("a number is too large"))
    }

    /// A [`varint`](Self::varint) length of at most `limit`, and that many bytes.
    #[inline]
    pub fn blob(&mut self, limit: usize) -> Result<&'a [u8], Fault> {
        let len = self.varint()?;
        Fault::unless(len <= limit as u64, "a length is past the limit")?;
        self.take(len as usize)
    }

    /// A value, as [`bytes_of`](crate::bytes_of) gives it.
    #[inline]
    pub fn state<T: State>(&mut self) -> Result<T, Fault> {
        from_bytes(self.take(size_of::<T>())?).ok_or(Fault::Invalid("a value is not of its type"))
    }
}
