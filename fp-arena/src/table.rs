//! A game's tuning values, as an asset.

use crate::{Asset, Error, text};
use alloc::{string::String, vec::Vec};
use core::ops::Deref;
use serde::{Serialize, de::DeserializeOwned};

/// Tuning values that a [`Table`] can hold. Use `Fp` for fractions, never a float.
pub trait Tuning: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Names the type in saved worlds, as in `"my-game/weapons"`. It must never change.
    const KIND: &'static str;

    /// Refuses values that the game cannot run with, and says why.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

/// Checked [`Tuning`] values as an [`Asset`]. It dereferences to them.
///
/// The id depends on the values alone: not on spacing, key order or how a number is spelled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table<T> {
    values: T,
    /// JSON with sorted keys, so that a later release with other fields can still read it.
    canonical: Vec<u8>,
}

impl<T: Tuning> Table<T> {
    /// Checks values that were built in code or read from any serde format.
    ///
    /// The table holds them as a saved world would give them back, so a field that serde skips has
    /// its default.
    pub fn new(values: T) -> Result<Self, Error> {
        let mut tree = serde_json::to_value(values).map_err(Error::invalid)?;
        tree.sort_all_objects();
        let canonical = serde_json::to_vec(&tree).map_err(Error::invalid)?;
        let values: T = serde_json::from_slice(&canonical).map_err(Error::invalid)?;
        values.check().map_err(Error::Invalid)?;
        Ok(Self { values, canonical })
    }

    /// Reads JSON in UTF-8 or UTF-16. An error in it is given with its line and column.
    pub fn from_json(file: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::from_bytes(text::decode(file.as_ref()).map_err(Error::invalid)?.as_bytes())
    }
}

impl<T> Deref for Table<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.values
    }
}

impl<T: Tuning> Asset for Table<T> {
    const KIND: &'static str = T::KIND;
    const IS_TUNING: bool = true;

    fn to_bytes(&self) -> Vec<u8> {
        self.canonical.clone()
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::new(serde_json::from_slice(bytes).map_err(Error::invalid)?)
    }
}
