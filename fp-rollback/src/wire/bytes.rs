//! Integers, state values and compression.

pub(crate) use fp_arena::bytes::{Fault, Reader};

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
}

impl Put for Vec<u8> {
    fn put(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }
}

/// Reads a tick's number.
pub(crate) trait ReadTick {
    fn tick(&mut self) -> Result<u32, Fault>;
}

impl ReadTick for Reader<'_> {
    fn tick(&mut self) -> Result<u32, Fault> {
        let tick = self.varint_u32()?;
        Fault::unless(tick <= crate::MAX_TICKS, "a tick is past the limit").map(|()| tick)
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
