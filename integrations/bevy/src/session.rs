//! Driving the session from Bevy's clock.

use bevy_ecs::prelude::*;
use bevy_time::{Real, Time};
use fp_arena::State;
use fp_rollback::{Event, Game, Session};
use std::{
    collections::BTreeMap,
    ops::{Deref, DerefMut},
};

/// The running session, which it dereferences to. The plugin updates it and polls its events.
#[derive(Resource)]
pub struct Match<G: Game<Event: Sync>> {
    pub(crate) source: Source<G>,
    /// Until then, any entities are those of an earlier match.
    pub(crate) is_linked: bool,
}

/// What owns a match's session.
pub(crate) enum Source<G: Game> {
    Session(Box<Session<G>>),
    #[cfg(feature = "net")]
    Client(Box<crate::net::Joined<G>>),
}

impl<G: Game<Event: Sync>> Match<G> {
    /// Wraps a session of any kind.
    pub fn new(session: Session<G>) -> Self {
        Self { source: Source::Session(Box::new(session)), is_linked: false }
    }
}

impl<G: Game<Event: Sync>> Deref for Match<G> {
    type Target = Session<G>;

    fn deref(&self) -> &Session<G> {
        match &self.source {
            Source::Session(session) => session,
            #[cfg(feature = "net")]
            Source::Client(joined) => joined.session(),
        }
    }
}

impl<G: Game<Event: Sync>> DerefMut for Match<G> {
    fn deref_mut(&mut self) -> &mut Session<G> {
        match &mut self.source {
            Source::Session(session) => session,
            #[cfg(feature = "net")]
            Source::Client(joined) => joined.session_mut(),
        }
    }
}

/// What each local seat holds down. A seat that was never set has the default input.
#[derive(Resource)]
pub struct Controls<G: Game>(BTreeMap<usize, G::Input>);

impl<G: Game> Default for Controls<G> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<G: Game> Controls<G> {
    /// Holds an input down until it is set again.
    pub fn set(&mut self, seat: usize, input: G::Input) {
        self.0.insert(seat, input);
    }

    /// What a seat holds down.
    pub fn get(&self, seat: usize) -> G::Input {
        self.0.get(&seat).copied().unwrap_or_else(State::initial)
    }
}

/// An event of the session. A tick that is simulated again does not repeat its events.
#[derive(Message)]
pub struct SessionMessage<G: Game<Event: Sync>>(pub Event<G::Event, G::Outcome>);

pub(crate) fn advance<G: Game<Event: Sync>>(
    session: Option<ResMut<Match<G>>>,
    controls: Res<Controls<G>>,
    time: Res<Time<Real>>,
    mut messages: MessageWriter<SessionMessage<G>>,
) {
    let Some(mut session) = session else { return };
    match &mut session.source {
        Source::Session(own) => own.update(time.elapsed(), |prompt| controls.get(prompt.seat)),
        // A client updates its session itself, by the clock that times its packets.
        #[cfg(feature = "net")]
        Source::Client(_) => {}
    }
    while let Some(event) = session.poll_event() {
        messages.write(SessionMessage(event));
    }
}
