//! A session on a real connection, for a game loop to poll.

mod settings;
mod worker;

pub use settings::ClientSettings;

use crate::{
    Error, Place,
    error::check_range,
    protocol::{Request, Welcome},
    transport::{self, Route},
};
use core::{convert::Infallible, time::Duration};
use fp_rollback::{Declaration, Game, PeerId, Prompt, Session, Settings};
use quinn::Connection;
use std::{net::SocketAddr, thread::JoinHandle, time::Instant};
use tokio::sync::{mpsc, oneshot};
use worker::{Worker, WorkerEvent};

/// The most datagrams that wait for an update.
const MAX_EVENTS: usize = 256;

const MAX_ADDRESSES: usize = 16;

/// The longest simulated round trip: what a session's input delay and prediction can cover.
const MAX_ROUND_TRIP: Duration = Duration::from_secs(4);

/// One machine's connection to a [`Server`](crate::Server). A thread of its own does the I/O, and
/// gets a lost connection back.
///
/// Dropping it leaves the match, which blocks for at most about a quarter of a second.
pub struct Client<G: Game> {
    session: Option<Session<G>>,
    place: Option<Place>,
    failure: Option<Error>,
    settings: Settings,
    connection: Option<Connection>,
    opened: Instant,
    events: mpsc::Receiver<WorkerEvent>,
    worker: Option<(oneshot::Sender<Infallible>, JoinHandle<()>)>,
}

impl<G: Game> Client<G> {
    /// Starts to connect, and returns at once.
    pub fn connect(address: SocketAddr, settings: ClientSettings) -> Result<Self, Error> {
        Self::connect_any(&[address], settings)
    }

    /// Like [`connect`](Self::connect), for a host name that has 1 to 16 addresses. They are tried
    /// in order, 200 ms apart, and the first to complete the handshake is used.
    pub fn connect_any(addresses: &[SocketAddr], settings: ClientSettings) -> Result<Self, Error> {
        let ClientSettings { trust, join, seats, credentials, session, link } = settings;
        let Declaration { name: game, version, .. } = Declaration::of::<G>(&session.resources);
        let request = Request { game, version, join, seats, credentials };
        request.validate()?;
        session.validate()?;
        check_range("the number of addresses", addresses.len(), 1..=MAX_ADDRESSES)?;
        if let Some(link) = &link {
            link.validate()?;
            let longest = link.round_trip + 2 * link.jitter;
            check_range("the round trip with jitter", longest, Duration::ZERO..=MAX_ROUND_TRIP)?;
        }

        let failed = |error| Error::Network(format!("cannot open a socket: {error}"));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(failed)?;
        let (config, entered) = (transport::client_config(&trust, &session)?, runtime.enter());
        // A machine with no IPv6 cannot open a socket for some of the addresses.
        let (mut routes, mut failure) = (Vec::new(), None);
        for &address in addresses {
            match Route::open(address, config.clone(), link.as_ref()) {
                Ok(route) => routes.push(route),
                Err(error) => failure = Some(error),
            }
        }
        drop(entered);
        if let Some(error) = failure.filter(|_| routes.is_empty()) {
            return Err(failed(error));
        }
        let ((sender, events), (stop, stopped)) = (mpsc::channel(MAX_EVENTS), oneshot::channel());
        let worker = Worker {
            routes,
            server_name: trust.server_name().into(),
            request,
            connect_timeout: session.connect_timeout,
            events: sender,
            connection: None,
            lost: None,
        };
        let thread = std::thread::Builder::new().name("fp-net client".into());
        let thread = thread.spawn(move || runtime.block_on(worker.run(stopped))).map_err(failed)?;
        Ok(Self {
            session: None,
            place: None,
            failure: None,
            settings: transport::fit_datagrams(&session),
            connection: None,
            opened: Instant::now(),
            events,
            worker: Some((stop, thread)),
        })
    }

    /// Receives, [updates](Session::update) the session and sends. Call it once a frame.
    ///
    /// An error means that the server is out of reach for good, and is given from then on. A session
    /// that has finished or closed tells so by its own events.
    pub fn update(
        &mut self,
        controls: impl FnMut(&Prompt<'_, G>) -> G::Input,
    ) -> Result<(), Error> {
        for _ in 0..MAX_EVENTS {
            let Ok(event) = self.events.try_recv() else { break };
            if let Err(error) = self.handle(event) {
                self.failure.get_or_insert(error);
            }
        }
        if let Some(session) = &mut self.session {
            session.update(self.opened.elapsed(), controls);
        }
        self.send();
        match &self.failure {
            Some(error) if !self.session.as_ref().is_some_and(Session::is_done) => {
                Err(error.clone())
            }
            _ => Ok(()),
        }
    }

    fn handle(&mut self, event: WorkerEvent) -> Result<(), Error> {
        match (event, &mut self.session) {
            (WorkerEvent::Failed(error), _) => return Err(error),
            (WorkerEvent::Joined(welcome, connection), _) => {
                self.start_session(*welcome)?;
                self.connection = Some(connection);
            }
            (WorkerEvent::Datagram(bytes, at), Some(session)) => {
                let now = at.saturating_duration_since(self.opened);
                session.receive(PeerId::AUTHORITY, &bytes, now);
            }
            (WorkerEvent::Transfer(bytes, _receipt), Some(session)) => {
                session.receive_reliable(&bytes);
            }
            (_, None) => {}
        }
        Ok(())
    }

    fn start_session(&mut self, welcome: Welcome) -> Result<(), Error> {
        match &self.place {
            Some(former) if *former == welcome.place => Ok(()),
            Some(_) => Err(Error::Network("the match ended while the connection was lost".into())),
            None => {
                self.session = Some(welcome.session(self.settings.clone())?);
                self.place = Some(welcome.place);
                Ok(())
            }
        }
    }

    fn send(&mut self) {
        let (Some(session), Some(connection)) = (&mut self.session, &self.connection) else {
            return;
        };
        while let Some(packet) = session.poll_packet() {
            // A datagram that cannot be sent is a lost packet, which the session repairs.
            let _ = connection.send_datagram(packet.bytes.into());
        }
    }

    /// The client's match, seats and token, once the server has given them.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    /// The session, for drawing and statistics, once the client has a place.
    pub fn session(&self) -> Option<&Session<G>> {
        self.session.as_ref()
    }

    /// The session, for events and commands, once the client has a place.
    pub fn session_mut(&mut self) -> Option<&mut Session<G>> {
        self.session.as_mut()
    }
}

impl<G: Game> Drop for Client<G> {
    fn drop(&mut self) {
        self.session.iter_mut().for_each(Session::leave);
        self.send();
        if let Some((stop, thread)) = self.worker.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
