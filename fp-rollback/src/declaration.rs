//! A game's name and the types that travel as bytes. Packets and replays are written from these, so
//! they can come from a [`Game`]'s Rust types or be declared at run time.

use crate::{
    Error, Game, Setup,
    error::check_range,
    wire::{Fault, Reader},
};
use fp_arena::{Resources, State, migration::ValueType};

/// What a peer must know of a game to talk to it. It serves `fp-net` and the bindings to other
/// languages, and is no part of the public interface.
#[derive(Clone, Debug)]
pub struct Declaration {
    /// In place of [`Game::NAME`].
    pub name: String,
    /// In place of [`Game::VERSION`].
    pub version: u32,
    /// In place of the associated types of [`Game`].
    pub types: Types,
}

/// The types that travel as bytes. The value of one that is declared at run time is kept at the
/// start of the [`Game`]'s own, which is an array of bytes.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "they are named as the associated types are")]
pub struct Types {
    pub input: ValueType,
    pub command: ValueType,
    pub config: ValueType,
    pub outcome: ValueType,
}

impl Declaration {
    /// That of `G`, when it is started with these resources.
    pub fn of<G: Game>(resources: &Resources) -> Self {
        G::declaration(resources).unwrap_or_else(|| Self {
            name: G::NAME.into(),
            version: G::VERSION,
            types: Types {
                input: ValueType::of::<G::Input>(),
                command: ValueType::of::<G::Command>(),
                config: ValueType::of::<G::Config>(),
                outcome: ValueType::of::<G::Outcome>(),
            },
        })
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        check_range("the size of Game::NAME", self.name.len(), 0..=255)?;
        check_range("the size of Game::Input", self.types.input.size(), 0..=64)?;
        check_range("the size of Game::Command", self.types.command.size(), 0..=4096)?;
        check_range("the size of Game::Outcome", self.types.outcome.size(), 0..=1024)
    }

    /// [`Setup::to_bytes`], with the declared type of configuration.
    pub fn setup_to_bytes<C: State>(&self, setup: &Setup<C>) -> Vec<u8> {
        setup.encode(self.types.config.bytes_of(&setup.config))
    }

    /// The inverse of [`setup_to_bytes`](Self::setup_to_bytes).
    pub fn setup_from_bytes<C: State>(&self, bytes: &[u8]) -> Result<Setup<C>, Error> {
        Setup::decode(bytes, |reader| read_value(reader, &self.types.config))
    }
}

impl Types {
    pub(crate) fn named(&self) -> [(&'static str, &ValueType); 4] {
        let Self { input, command, config, outcome } = self;
        [("input", input), ("command", command), ("config", config), ("outcome", outcome)]
    }
}

/// Reads one value of a declared type.
pub(crate) fn read_value<T: State>(
    reader: &mut Reader<'_>,
    declared: &ValueType,
) -> Result<T, Fault> {
    declared.read(reader.take(declared.size())?).ok_or(Fault::Invalid("a value is not of its type"))
}
