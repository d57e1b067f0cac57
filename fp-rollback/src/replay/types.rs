//! The game's types as the recording build had them.

use crate::{
    Error, Game, Setup,
    wire::{Fault, MAX_TRANSFER_BYTES, Put, Reader},
};
use fp_arena::migration::ValueType;

#[derive(Clone, Debug)]
pub(super) struct Types {
    pub(super) input: ValueType,
    pub(super) command: ValueType,
    pub(super) config: ValueType,
    pub(super) outcome: ValueType,
}

impl Types {
    pub(super) fn of<G: Game>() -> Self {
        Self {
            input: ValueType::of::<G::Input>(),
            command: ValueType::of::<G::Command>(),
            config: ValueType::of::<G::Config>(),
            outcome: ValueType::of::<G::Outcome>(),
        }
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        for described in [&self.input, &self.command, &self.config, &self.outcome] {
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

    /// The fields that `G`'s types have gained and lost.
    pub(super) fn changes<G: Game>(&self) -> Result<Vec<String>, fp_arena::Error> {
        let changes = [
            self.input.changes::<G::Input>("input")?,
            self.command.changes::<G::Command>("command")?,
            self.config.changes::<G::Config>("config")?,
            self.outcome.changes::<G::Outcome>("outcome")?,
        ];
        Ok(changes.concat())
    }

    /// Reads a recorded setup, which ends with its configuration.
    pub(super) fn setup<G: Game>(&self, bytes: &[u8]) -> Result<Setup<G::Config>, Error> {
        let (rest, config) =
            bytes.split_at(bytes.len().saturating_sub(self.config.initial().len()));
        let config: G::Config = self.config.convert("config", config).map_err(unplayable)?;
        Setup::from_bytes(&[rest, fp_arena::bytes_of(&config)].concat())
    }
}

pub(super) fn unplayable(cause: impl core::fmt::Display) -> Error {
    Error::Invalid(format!("the replay cannot be played: {cause}"))
}

pub(super) fn damaged(cause: impl core::fmt::Display) -> Error {
    Error::Invalid(format!("the replay is damaged: {cause}"))
}
