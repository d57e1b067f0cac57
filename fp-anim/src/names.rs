//! Finding things by name.

use crate::{Error, error::ensure};
use alloc::{collections::BTreeMap, string::String};

const MAX_NAME_BYTES: usize = 255;

/// The places of distinct names in their list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Names {
    kind: &'static str,
    places: BTreeMap<String, u16>,
}

impl Names {
    /// Refuses a bad name, a repeated one, and more than `limit` of them.
    pub(crate) fn new<'a>(
        kind: &'static str,
        limit: u16,
        names: impl IntoIterator<Item = &'a String>,
    ) -> Result<Self, Error> {
        let mut places = BTreeMap::new();
        for (name, place) in names.into_iter().zip(0..=limit) {
            check_name(kind, name)?;
            ensure!(place < limit, "{kind} {name:?} passes the limit of {limit}");
            let is_new = places.insert(name.clone(), place).is_none();
            ensure!(is_new, "{kind} {name:?} is defined twice");
        }
        Ok(Self { kind, places })
    }

    pub(crate) fn get(&self, name: &str) -> Option<u16> {
        self.places.get(name).copied()
    }

    pub(crate) fn find(&self, name: &str) -> Result<u16, Error> {
        self.get(name).ok_or_else(|| Error::Unknown { kind: self.kind, name: name.into() })
    }
}

pub(crate) fn check_name(kind: &str, name: &str) -> Result<(), Error> {
    let length = name.len();
    ensure!(
        (1..=MAX_NAME_BYTES).contains(&length),
        "{kind} names take 1 to {MAX_NAME_BYTES} bytes, and one takes {length}"
    );
    Ok(())
}
