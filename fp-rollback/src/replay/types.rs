//! The game's types as the recording build had them.

use crate::{
    Declaration, Error, Setup, Types,
    wire::{Fault, MAX_TRANSFER_BYTES, Put, Reader},
};
use fp_arena::{State, migration::ValueType};

impl Types {
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        for (_, described) in self.named() {
            out.put_blob(&described.to_bytes());
        }
    }

    pub(super) fn read(reader: &mut Reader<'_>) -> Result<Self, Fault> {
        let mut next = || {
            let described = ValueType::from_bytes(reader.blob(MAX_TRANSFER_BYTES)?);
            described.map_err(|_| Fault::Invalid("a type is malformed"))
        };
        Ok(Self { input: next()?, command: next()?, config: next()?, outcome: next()? })
    }

    /// The fields that `new` has gained and lost.
    pub(super) fn changes(&self, new: &Self) -> Result<Vec<String>, fp_arena::Error> {
        let pairs = self.named().into_iter().zip(new.named());
        let changes = pairs.map(|((name, old), (_, new))| old.changes(new, name));
        Ok(changes.collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// Reads a recorded setup, which ends with its configuration.
    pub(super) fn setup<C: State>(
        &self,
        new: &Declaration,
        bytes: &[u8],
    ) -> Result<Setup<C>, Error> {
        let (rest, config) = bytes.split_at(bytes.len().saturating_sub(self.config.size()));
        let declared = &new.types.config;
        let config: C = self.config.convert(declared, "config", config).map_err(unplayable)?;
        new.setup_from_bytes(&[rest, declared.bytes_of(&config)].concat())
    }
}

pub(super) fn unplayable(cause: impl core::fmt::Display) -> Error {
    Error::Invalid(format!("the replay cannot be played: {cause}"))
}

pub(super) fn damaged(cause: impl core::fmt::Display) -> Error {
    Error::Invalid(format!("the replay is damaged: {cause}"))
}
