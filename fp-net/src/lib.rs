//! Puts [`fp_rollback`] sessions on real sockets, over QUIC.
//!
//! A [`Server`] runs many matches of one game. A game loop polls a [`Client`], and needs no async
//! code. [`matchmaking`] is plain logic that can be used without either.

#![forbid(unsafe_code)]

/// Builder methods that each set the public field of their argument's name.
macro_rules! setters {
    ($($method:ident($field:ident: $type:ty);)+) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $method(mut self, $field: $type) -> Self {
            self.$field = $field;
            self
        }
    )+};
}

mod certificate;
mod client;
mod error;
pub mod matchmaking;
mod protocol;
mod server;
mod transport;
mod trust;

pub use certificate::{Certificate, Fingerprint};
pub use client::{Client, ClientSettings};
pub use error::Error;
pub use protocol::{Join, Place, Token};
// For the fuzzer.
#[doc(hidden)]
pub use protocol::{Request, Welcome};
pub use server::{Applicant, Host, Limits, Lineup, Server, ServerSettings, ServerStats};
pub use trust::Trust;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../../docs/network.md")]
struct Guide;
