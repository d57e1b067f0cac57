//! The bytes of packets and of the messages inside them.

mod bytes;
pub(crate) mod command;
mod message;
mod packet;
mod rows;

pub(crate) use bytes::{Fault, Put, ReadTick, Reader, compress, decompress, hash_bytes};
pub(crate) use message::{Message, MessageBuffer};
pub(crate) use packet::{CloseCode, Control, Data, Incoming, Segment};
pub(crate) use rows::{RowFormat, RowReader, RowWriter};

/// The most bytes of state or history that one transfer holds, before and after compression.
pub(crate) const MAX_TRANSFER_BYTES: usize = 64 << 20;
