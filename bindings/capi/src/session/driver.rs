//! The kinds of session.

use super::game::{ForeignGame, Message};
use crate::boundary::{Error, Result};
use fp_net::Client;
use fp_rollback::{Authority, Playback, Replay, Session, Setup, testing::SyncTest};

pub(super) enum Driver {
    /// Local, in a mesh, or a client over the caller's transport.
    Peer(Box<Session<ForeignGame>>),
    Connected(Box<Client<ForeignGame>>),
    Authority(Box<Authority<ForeignGame>>),
    SyncTest {
        test: Box<SyncTest<ForeignGame>>,
        setup: Box<Setup<Message>>,
        tick: u32,
    },
    Replay(Playing),
}

type ForeignPlayback<'a> = Playback<'a, ForeignGame>;

self_cell::self_cell!(
    /// A replay with its playback.
    pub(super) struct Playing {
        owner: Replay,
        #[covariant]
        dependent: ForeignPlayback,
    }
);

impl Driver {
    /// The error for an action that this kind of session does not have.
    pub(super) fn cannot(&self, action: &str) -> Error {
        let kind = match self {
            Self::Peer(_) => "a local session, a mesh or a client",
            Self::Connected(client) if client.session().is_none() => {
                "a client that has no match yet"
            }
            Self::Connected(_) => "the client of a server",
            Self::Authority(_) => "an authority",
            Self::SyncTest { .. } => "a sync test",
            Self::Replay(_) => "a replay",
        };
        Error::invalid(format_args!("{kind} cannot {action}"))
    }

    /// The session that predicts, if there is one.
    pub(super) fn session(&self) -> Option<&Session<ForeignGame>> {
        match self {
            Self::Peer(session) => Some(session),
            Self::Connected(client) => client.session(),
            _ => None,
        }
    }

    pub(super) fn session_mut(&mut self) -> Option<&mut Session<ForeignGame>> {
        match self {
            Self::Peer(session) => Some(session),
            Self::Connected(client) => client.session_mut(),
            _ => None,
        }
    }

    /// The session that predicts, or the error that `action` needs one.
    pub(super) fn session_for(&mut self, action: &str) -> Result<&mut Session<ForeignGame>> {
        if self.session().is_none() {
            return Err(self.cannot(action));
        }
        Ok(self.session_mut().expect("it was there a moment ago"))
    }
}

/// The seats whose bits are set.
pub(super) fn seats_in(bits: u64) -> Vec<usize> {
    (0..64).filter(|seat| bits >> seat & 1 == 1).collect()
}
