//! Games with their tick as a callback, and the sessions that run them.

mod connect;
mod drive;
mod driver;
mod event;
mod game;
mod server;
mod settings;
mod start;
mod tick;
mod view;

use crate::{
    boundary::{Error, FpStatus, Handle, Out, Result, guard},
    state::FpArena,
};
use driver::Driver;
use event::Events;
use game::GameType;
use std::sync::Arc;
pub(crate) use view::FpView;

/// One machine's part in a match, a sync test, or a replay being played.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct FpSession {
    id: u64,
}

handle!(FpSession, SessionObject, "session");

pub(crate) struct SessionObject {
    driver: Driver,
    game: Arc<GameType>,
    /// Whether any seat is played here.
    has_players: bool,
    /// What ended a sync test, or a connection to a server.
    failure: Option<Error>,
    events: Events,
    /// What the caller was last given a pointer to.
    packet: Vec<u8>,
    /// Recorded, and not yet taken.
    replay: Vec<u8>,
    /// The handles that the caller has asked for.
    views: Vec<(FpView, FpArena)>,
}

impl Drop for SessionObject {
    fn drop(&mut self) {
        self.views.iter().for_each(|(_, arena)| drop(arena.reclaim()));
    }
}

impl Out<FpSession> {
    fn start(self, make: impl FnOnce() -> Result<(Arc<GameType>, Driver, bool)>) -> FpStatus {
        guard(|| {
            self.fill("session", || {
                let (game, driver, has_players) = make()?;
                let (failure, events, packet, replay, views) = Default::default();
                let object = SessionObject {
                    driver,
                    game,
                    has_players,
                    failure,
                    events,
                    packet,
                    replay,
                    views,
                };
                Ok(FpSession::create(object))
            })
        })
    }
}

/// Destroys a session and its views. One that is connected to a server leaves its match, which
/// blocks for up to a quarter of a second.
#[unsafe(no_mangle)]
extern "C" fn fp_session_destroy(session: FpSession) -> FpStatus {
    guard(|| session.destroy())
}
