//! What is known about an installed region.

use crate::{Error, bytes::Reader, wire::Encoder};
use alloc::{string::String, vec::Vec};

/// The container a region is. The numbers are part of the saved-world format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One column of one element.
    Value = 0,
    /// One column.
    List = 1,
    /// Records, then their slots' generations and free-list links.
    Pool = 2,
    /// Values, then keys, then hash chains.
    Map = 3,
}

impl Kind {
    pub(crate) fn name(self) -> &'static str {
        ["value", "list", "pool", "map"][self as usize]
    }

    pub(crate) fn decode(input: &mut Reader<'_>) -> Result<Self, Error> {
        let kinds = [Self::Value, Self::List, Self::Pool, Self::Map];
        kinds.get(usize::from(input.u8()?)).copied().ok_or(Error::invalid("unknown kind"))
    }

    pub(crate) fn columns(self) -> usize {
        self.stored_columns() + usize::from(self == Self::Map)
    }

    /// How many columns carry meaning. A map's chains follow from its keys, so hashes, diffs and
    /// files leave them out.
    pub(crate) fn stored_columns(self) -> usize {
        match self {
            Self::Value | Self::List => 1,
            Self::Pool | Self::Map => 2,
        }
    }
}

/// A named container, stored in consecutive columns.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) derived: bool,
    pub(crate) first_column: u32,
    /// What a value was installed with. Empty for the other kinds.
    pub(crate) initial: Vec<u8>,
}

impl Region {
    pub(crate) fn encode(&self, out: &mut Encoder) {
        out.text(&self.name);
        out.0.extend([self.kind as u8, self.derived.into()]);
    }

    pub(crate) fn stored_columns(&self) -> core::ops::Range<u32> {
        self.first_column..self.first_column + self.kind.stored_columns() as u32
    }
}
