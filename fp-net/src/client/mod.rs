//! A session on a real connection, for a game loop to poll.

mod settings;
mod worker;

pub use settings::ClientSettings;

use crate::{
    Error, Place,
    protocol::{Request, Welcome},
    transport,
};
use core::{convert::Infallible, time::Duration};
use fp_rollback::{Game, PeerId, Prompt, Session, Settings, testing::SimulatedLink};
use quinn::{Connection, Endpoint};
use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    thread::JoinHandle,
    time::Instant,
};
use tokio::sync::{mpsc, oneshot};
use worker::{Worker, WorkerEvent};

/// The most datagrams that wait for an update.
const MAX_EVENTS: usize = 256;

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
    /// Simulated links in front of the real one: to the server, and from it.
    links: Option<[SimulatedLink; 2]>,
    opened: Instant,
    events: mpsc::Receiver<WorkerEvent>,
    worker: Option<(oneshot::Sender<Infallible>, JoinHandle<()>)>,
}

/// A free port that can reach `server`, and is open to the network only if that is needed.
fn local_address(server: SocketAddr) -> SocketAddr {
    let ip: IpAddr = match (server.is_ipv4(), server.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    (ip, 0).into()
}

impl<G: Game> Client<G> {
    /// Starts to connect, and returns at once.
    pub fn connect(address: SocketAddr, settings: ClientSettings) -> Result<Self, Error> {
        let ClientSettings { trust, join, seats, credentials, session, link } = settings;
        let request =
            Request { game: G::NAME.into(), version: G::VERSION, join, seats, credentials };
        request.validate()?;
        session.validate()?;
        let simulate =
            |profile| SimulatedLink::new(profile, u64::from_le_bytes(transport::random()));
        let links = match link {
            Some(profile) => Some([simulate(profile.clone())?, simulate(profile)?]),
            None => None,
        };

        let failed = |error| Error::Network(format!("cannot open a socket: {error}"));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(failed)?;
        let entered = runtime.enter();
        let mut endpoint = Endpoint::client(local_address(address)).map_err(failed)?;
        drop(entered);
        endpoint.set_default_client_config(transport::client_config(&trust, session.timeout)?);
        let ((sender, events), (stop, stopped)) = (mpsc::channel(MAX_EVENTS), oneshot::channel());
        let worker = Worker {
            endpoint,
            address,
            server_name: trust.server_name().into(),
            request,
            connect_timeout: session.connect_timeout,
            events: sender,
            connection: None,
            lost_at: None,
        };
        let thread = std::thread::Builder::new().name("fp-net client".into());
        let thread = thread.spawn(move || runtime.block_on(worker.run(stopped))).map_err(failed)?;
        Ok(Self {
            session: None,
            place: None,
            failure: None,
            settings: transport::fit_datagrams(&session),
            connection: None,
            links,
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
        let now = self.opened.elapsed();
        if let Some(session) = &mut self.session {
            while let Some(bytes) = self.links.as_mut().and_then(|[_, down]| down.receive(now)) {
                session.receive(PeerId::AUTHORITY, &bytes, now);
            }
            session.update(now, controls);
        }
        self.send(now);
        match &self.failure {
            Some(error) if !self.session.as_ref().is_some_and(Session::is_done) => {
                Err(error.clone())
            }
            _ => Ok(()),
        }
    }

    fn handle(&mut self, event: WorkerEvent) -> Result<(), Error> {
        match (event, &mut self.session, &mut self.links) {
            (WorkerEvent::Failed(error), ..) => return Err(error),
            (WorkerEvent::Joined(welcome, connection), ..) => {
                self.start_session(*welcome)?;
                self.connection = Some(connection);
            }
            (WorkerEvent::Datagram(bytes, at), _, Some([_, down])) => {
                down.send(bytes.into(), at - self.opened)
            }
            (WorkerEvent::Datagram(bytes, at), Some(session), None) => {
                session.receive(PeerId::AUTHORITY, &bytes, at - self.opened);
            }
            (WorkerEvent::Transfer(bytes, _receipt), Some(session), _) => {
                session.receive_reliable(&bytes)
            }
            (_, None, _) => {}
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

    fn send(&mut self, now: Duration) {
        let (Some(session), Some(connection)) = (&mut self.session, &self.connection) else {
            return;
        };
        // A datagram that cannot be sent is a lost packet, which the session repairs.
        let send = |bytes: Vec<u8>| drop(connection.send_datagram(bytes.into()));
        let packets = core::iter::from_fn(|| session.poll_packet()).map(|packet| packet.bytes);
        match &mut self.links {
            Some([up, _]) => {
                packets.for_each(|bytes| up.send(bytes, now));
                core::iter::from_fn(|| up.receive(now)).for_each(send);
            }
            None => packets.for_each(send),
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
        self.links = None;
        self.send(self.opened.elapsed());
        if let Some((stop, thread)) = self.worker.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
