//! A region's schemas and bytes, without its Rust types: what diffs and saved worlds work on.

use crate::{Schema, View, region::Kind, wire::unsigned};
use alloc::vec::Vec;

/// The elements of one column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Elements<'a> {
    /// Its size is not zero, and divides the bytes.
    pub(crate) schema: &'a Schema,
    pub(crate) bytes: &'a [u8],
    pub(crate) extra: u32,
}

impl<'a> Elements<'a> {
    pub(crate) fn iter(self) -> core::slice::ChunksExact<'a, u8> {
        self.bytes.chunks_exact(self.schema.size)
    }

    pub(crate) fn len(self) -> usize {
        self.iter().len()
    }

    pub(crate) fn at(self, index: usize) -> &'a [u8] {
        &self.bytes[index * self.schema.size..][..self.schema.size]
    }

    /// The generation and the free-list link in a pool's second column.
    pub(crate) fn slot(self, index: usize) -> Option<(u32, u32)> {
        let bits = unsigned(self.iter().nth(index)?);
        Some((bits as u32, (bits >> 32) as u32))
    }
}

/// A region's stored columns, which are equally long.
#[derive(PartialEq, Eq)]
pub(crate) struct Contents<'a> {
    pub(crate) name: &'a str,
    pub(crate) kind: Kind,
    pub(crate) derived: bool,
    pub(crate) columns: Vec<Elements<'a>>,
}

impl<'a> View<'a> {
    pub(crate) fn contents(self) -> Vec<Contents<'a>> {
        let layout = self.reader.layout();
        let elements = |column| Elements {
            schema: layout.column(column).schema(),
            bytes: self.reader.bytes(column),
            extra: self.reader.extra(column),
        };
        (layout.regions().iter())
            .map(|region| Contents {
                name: &region.name,
                kind: region.kind,
                derived: region.derived,
                columns: region.stored_columns().map(elements).collect(),
            })
            .collect()
    }
}
