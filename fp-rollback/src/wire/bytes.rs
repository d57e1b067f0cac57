//! Integers, state values and compression.

use fp_arena::{State, bytes_of, from_bytes};

/// Why bytes could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    /// In a stream, the rest may yet arrive.
    #[error("it is cut short")]
    Incomplete,
    #[error("{0}")]
    Invalid(&'static str),
}

impl Fault {
    pub(crate) fn unless(condition: bool, cause: &'static str) -> Result<(), Self> {
        if condition { Ok(()) } else { Err(Self::Invalid(cause)) }
    }
}

/// Appends little-endian fields.
pub(crate) trait Put {
    fn put(&mut self, bytes: &[u8]);

    fn put_u16(&mut self, value: u16) {
        self.put(&value.to_le_bytes());
    }

    fn put_u32(&mut self, value: u32) {
        self.put(&value.to_le_bytes());
    }

    fn put_u64(&mut self, value: u64) {
        self.put(&value.to_le_bytes());
    }

    /// Seven bits a byte, lowest first; the top bit says that more follow.
    fn put_varint(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.put(&[value as u8 | 0x80]);
            value >>= 7;
        }
        self.put(&[value as u8]);
    }

    fn put_blob(&mut self, bytes: &[u8]) {
        self.put_varint(bytes.len() as u64);
        self.put(bytes);
    }

    fn put_state<T: State>(&mut self, value: &T) {
        self.put(bytes_of(value));
    }
}

impl Put for Vec<u8> {
    fn put(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }
}

/// The bytes that are left to read.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a>(pub(crate) &'a [u8]);

impl<'a> Reader<'a> {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn finish(self) -> Result<(), Fault> {
        Fault::unless(self.is_empty(), "it has bytes added")
    }

    pub(crate) fn take(&mut self, len: usize) -> Result<&'a [u8], Fault> {
        self.0.split_off(..len).ok_or(Fault::Incomplete)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        self.take(N)?.try_into().map_err(|_| Fault::Incomplete)
    }

    pub(crate) fn u8(&mut self) -> Result<u8, Fault> {
        self.array().map(u8::from_le_bytes)
    }

    pub(crate) fn u16(&mut self) -> Result<u16, Fault> {
        self.array().map(u16::from_le_bytes)
    }

    pub(crate) fn u32(&mut self) -> Result<u32, Fault> {
        self.array().map(u32::from_le_bytes)
    }

    pub(crate) fn u64(&mut self) -> Result<u64, Fault> {
        self.array().map(u64::from_le_bytes)
    }

    /// A number below 2⁵⁶, so that sums of a few cannot overflow.
    pub(crate) fn varint(&mut self) -> Result<u64, Fault> {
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

    pub(crate) fn varint_u32(&mut self) -> Result<u32, Fault> {
        self.varint()?.try_into().map_err(|_| Fault::Invalid("a number is too large"))
    }

    pub(crate) fn tick(&mut self) -> Result<u32, Fault> {
        let tick = self.varint_u32()?;
        Fault::unless(tick <= crate::MAX_TICKS, "a tick is past the limit").map(|()| tick)
    }

    pub(crate) fn blob(&mut self, limit: usize) -> Result<&'a [u8], Fault> {
        let len = self.varint()?;
        Fault::unless(len <= limit as u64, "a length is past the limit")?;
        self.take(len as usize)
    }

    pub(crate) fn state<T: State>(&mut self) -> Result<T, Fault> {
        from_bytes(self.take(size_of::<T>())?).ok_or(Fault::Invalid("a value is not of its type"))
    }
}

pub(crate) fn hash_bytes(seed: u64, bytes: &[u8]) -> u64 {
    twox_hash::XxHash3_64::oneshot_with_seed(seed, bytes)
}

pub(crate) fn compress(bytes: &[u8]) -> Vec<u8> {
    // A low level: this runs between two ticks.
    miniz_oxide::deflate::compress_to_vec(bytes, 2)
}

pub(crate) fn decompress(bytes: &[u8], limit: usize) -> Result<Vec<u8>, Fault> {
    miniz_oxide::inflate::decompress_to_vec_with_limit(bytes, limit)
        .map_err(|_| Fault::Invalid("compressed data is damaged or too large"))
}
