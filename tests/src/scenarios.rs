//! Moving AI `.scen` files.

use crate::Reader;
use std::borrow::Cow;

/// The reader is part of a binary, so it is compiled here too.
#[allow(dead_code)]
#[path = "../../fpsim/src/nav/queries.rs"]
mod queries;

/// The reader asks its parent module for this.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// A list of path queries.
pub(crate) const SCEN: Reader = Reader {
    name: "scen",
    seeds: || vec![b"version 1\n0\tthe arena.map\t49\t49\t1\t11\t1\t12\t1.41421356\n".into()],
    read: |bytes| queries::parse_scenarios(bytes).ok().map(drop),
};
