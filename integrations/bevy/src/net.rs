//! Driving a match through the client of `fp-net`.

use crate::{Controls, Match, session::Source};
use bevy_ecs::prelude::*;
use fp_net::{Client, Error, Place};
use fp_rollback::{Game, Session};

/// A client that waits for a place on a server. Insert it to join, and remove it to give up.
///
/// The plugin removes it when it fails, or when it has a place and becomes the [`Match`].
///
/// ```
/// use bevy_ecs::prelude::*;
/// use fp_bevy::{ConnectionFailed, Joining};
/// use fp_net::{Client, ClientSettings, Error, Trust};
/// use fp_rollback::Game;
/// use std::net::SocketAddr;
///
/// fn join<G: Game<Event: Sync>>(world: &mut World, at: SocketAddr, trust: Trust) -> Result<(), Error> {
///     let client = Client::<G>::connect(at, ClientSettings::new(trust))?;
///     world.insert_resource(Joining::new(client));
///     Ok(())
/// }
///
/// fn report(mut failures: MessageReader<ConnectionFailed>) {
///     failures.read().for_each(|failure| eprintln!("{}", failure.0));
/// }
/// ```
#[derive(Resource)]
pub struct Joining<G: Game<Event: Sync>>(Option<Client<G>>);

impl<G: Game<Event: Sync>> Joining<G> {
    /// Takes over a client, which may have its place already.
    pub fn new(client: Client<G>) -> Self {
        Self(Some(client))
    }
}

/// The server refused the client, or is out of reach for good. It is written once for a client.
/// A [`Match`] stays until you remove it.
#[derive(Message, Clone, Debug)]
pub struct ConnectionFailed(pub Error);

/// A client that has a session, which it then never loses.
pub(crate) struct Joined<G: Game> {
    client: Client<G>,
    has_failed: bool,
}

impl<G: Game> Joined<G> {
    pub(crate) fn session(&self) -> &Session<G> {
        self.client.session().expect("a client keeps its session")
    }

    pub(crate) fn session_mut(&mut self) -> &mut Session<G> {
        self.client.session_mut().expect("a client keeps its session")
    }
}

impl<G: Game<Event: Sync>> Match<G> {
    /// The match, seats and token that the server gave, if this came from a [`Joining`].
    pub fn place(&self) -> Option<&Place> {
        match &self.source {
            Source::Session(_) => None,
            Source::Client(joined) => joined.client.place(),
        }
    }
}

pub(crate) fn join<G: Game<Event: Sync>>(
    mut commands: Commands,
    joining: Option<ResMut<Joining<G>>>,
    controls: Res<Controls<G>>,
    mut failures: MessageWriter<ConnectionFailed>,
) {
    let Some(mut joining) = joining else { return };
    let Some(mut client) = joining.0.take() else { return };
    let result = client.update(|prompt| controls.get(prompt.seat));
    if client.session().is_some() {
        // A client repeats its error, so `update` reports any in the next frame.
        let source = Source::Client(Box::new(Joined { client, has_failed: false }));
        commands.insert_resource(Match { source, is_linked: false });
    } else if let Err(error) = result {
        failures.write(ConnectionFailed(error));
    } else {
        joining.0 = Some(client);
        return;
    }
    commands.remove_resource::<Joining<G>>();
}

pub(crate) fn update<G: Game<Event: Sync>>(
    session: Option<ResMut<Match<G>>>,
    controls: Res<Controls<G>>,
    mut failures: MessageWriter<ConnectionFailed>,
) {
    let Some(mut session) = session else { return };
    let Source::Client(joined) = &mut session.source else { return };
    if let Err(error) = joined.client.update(|prompt| controls.get(prompt.seat))
        && !std::mem::replace(&mut joined.has_failed, true)
    {
        failures.write(ConnectionFailed(error));
    }
}
