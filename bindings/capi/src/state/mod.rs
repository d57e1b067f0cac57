//! Arenas, and the game's own state in them.

/// Declares the conversions of a struct whose `bits` are those of an `Id`, or 0 for none.
macro_rules! id {
    ($name:ident, $id:ty) => {
        impl From<$id> for $name {
            fn from(id: $id) -> Self {
                Self { bits: id.to_bits() }
            }
        }

        impl From<$name> for $id {
            fn from(id: $name) -> Self {
                Self::from_bits(id.bits).unwrap_or(Self::DANGLING)
            }
        }
    };
}

mod arena;
mod list;
mod loan;
mod parts;
mod pool;
mod saved;
mod types;
mod value;

pub(crate) use arena::FpArena;
pub(crate) use loan::{Loan, Stage};
pub(crate) use parts::{Parts, Physics, key_of};
pub(crate) use types::FpType;
