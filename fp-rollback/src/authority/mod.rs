//! The machine that puts everybody's inputs in order.

mod desync_check;
mod handshake;
mod run;
mod seat;
mod transfer;

use crate::{
    AuthorityStats, CloseReason, Ending, Error, Game, LinkStats, Packet, PeerId, SeatStatus,
    Settings, Setup,
    asset_digests::{AssetNames, asset_names},
    clock::UpdateClock,
    error::check_range,
    event::Queue,
    game::Output,
    identity::Identity,
    link::PacketQueue,
    replay::Recorder,
    seat_input::{SeatInput, Seats},
    wire::{CloseCode, MessageBuffer, RowWriter},
    world::World,
};
use core::time::Duration;
use fp_arena::View;
use fp_math::Fp;
use handshake::AdmittedClient;
use seat::Seat;
use std::collections::{BTreeMap, VecDeque};

/// The most clients of one authority, spectators included.
const MAX_CLIENTS: usize = 256;

/// Something that happened at an [`Authority`]. `O` is the game's [outcome](Game::Outcome).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum AuthorityEvent<O> {
    /// A client's handshake succeeded.
    Connected { peer: PeerId },
    /// A client's handshake failed.
    Refused { peer: PeerId, reason: CloseReason },
    /// Comes before a `Refused` over assets. `names` are those here that the client lacks or has
    /// with other contents.
    AssetsDiffer { peer: PeerId, names: Vec<String> },
    /// A client's connection ended. After a time-out or leaving, it may connect again.
    Disconnected { peer: PeerId, reason: CloseReason },
    /// The countdown to tick 0 has begun.
    Started,
    /// A client's state of `tick` was wrong.
    Desync { peer: PeerId, tick: u32 },
    /// The inputs for a client need about `needed_kbit_per_s`, which is more than
    /// [`Settings::max_kbit_per_s`], so it falls behind. It comes once a connection.
    BandwidthExceeded { peer: PeerId, needed_kbit_per_s: u32 },
    /// The match is over. Keep updating until [`Authority::is_done`].
    Finished(Ending<O>),
}

/// Collects the clients' inputs, fills in for late ones, and sends each tick's to all.
///
/// It is driven like a [`Session`](crate::Session). The match starts once every admitted player
/// has connected, or after [`Settings::connect_timeout`].
pub struct Authority<G: Game> {
    setup: Setup<G::Config>,
    settings: Settings,
    identity: Identity,
    asset_names: AssetNames,
    /// `None` in a relay.
    world: Option<World<G>>,
    /// A relay's rows from tick 0, until they outgrow a transfer.
    history: Option<MessageBuffer>,
    clients: BTreeMap<PeerId, AdmittedClient<G>>,
    seats: Vec<Seat<G>>,
    /// The tick of the next row.
    tick: u32,
    /// The clock in ticks, once the match has started. It is negative during the countdown.
    position: Option<Fp>,
    update_clock: UpdateClock,
    first_update: Option<Duration>,
    /// Recent ticks, each with its hash unless the players disagreed.
    hashes: VecDeque<(u32, Option<u64>)>,
    ending: Option<Ending<G::Outcome>>,
    writer: RowWriter<G>,
    row: Vec<SeatInput<G>>,
    changes: MessageBuffer,
    output: Output<G>,
    recorder: Option<Recorder<G>>,
    packets: PacketQueue,
    events: Queue<AuthorityEvent<G::Outcome>>,
    stats: AuthorityStats,
}

impl<G: Game> Authority<G> {
    /// An authority that runs the game too. It decides the result, gives a late joiner its state,
    /// and repairs a client that desyncs.
    pub fn simulating(setup: Setup<G::Config>, settings: Settings) -> Result<Self, Error> {
        settings.validate()?;
        let world = World::start(setup, &settings.resources)?;
        Ok(Self {
            identity: Identity::for_handshake(&world, &settings),
            asset_names: asset_names(world.arena.view()),
            recorder: Recorder::if_wanted(&world, &settings),
            writer: RowWriter::new(&world.format),
            world: Some(world),
            history: None,
            clients: BTreeMap::new(),
            seats: (0..setup.players).map(|_| Seat::new(SeatStatus::Vacant)).collect(),
            tick: 0,
            position: None,
            update_clock: UpdateClock::default(),
            first_update: None,
            hashes: VecDeque::new(),
            ending: None,

            row: SeatInput::blank_row(setup.players),
            changes: MessageBuffer::default(),
            output: Output::default(),
            packets: PacketQueue::default(),
            events: Queue::new(),
            stats: AuthorityStats::default(),
            setup,
            settings,
        })
    }

    /// An authority that only orders inputs. It takes hashes and the result from the majority of
    /// the players, and a late joiner simulates the whole match so far.
    pub fn relay(setup: Setup<G::Config>, settings: Settings) -> Result<Self, Error> {
        let history = Some(MessageBuffer::default());
        Ok(Self { world: None, history, ..Self::simulating(setup, settings)? })
    }

    /// Lets `peer` connect and play `seats`, or watch if there are none. Whoever held one of those
    /// seats is removed. At most 256 clients are admitted at a time.
    pub fn admit(&mut self, peer: PeerId, seats: &[usize]) -> Result<(), Error> {
        let seats = Seats::from_list(seats, self.setup.players)?;
        let replaced =
            self.clients.iter().filter(|(id, it)| **id == peer || it.seats.overlaps(seats));
        let replaced: Vec<_> = replaced.map(|(&id, _)| id).collect();
        check_range(
            "the number of clients",
            self.clients.len() - replaced.len() + 1,
            0..=MAX_CLIENTS,
        )?;
        // Packets of the peer's earlier connections must not pass for those of its next.
        let epoch = self.clients.get(&peer).map_or(0, |client| client.epoch);
        replaced.into_iter().for_each(|peer| self.remove(peer));
        self.clients.insert(
            peer,
            AdmittedClient { seats, epoch, link: None, next_transfer: Duration::ZERO },
        );
        Ok(())
    }

    /// Tells the game something about a seat that the server has checked, such as its player's name
    /// and loadout. It arrives as [`Tick::authority_command`](crate::Tick::authority_command) on the
    /// next tick, taken or not. Each tick carries one, and at most 64 wait.
    pub fn command(&mut self, seat: usize, command: G::Command) -> Result<(), Error> {
        check_range("a seat", seat, 0..=self.seats.len() - 1)?;
        self.seats[seat].command(command)
    }

    /// Ends a client's admission, and frees its seats.
    pub fn remove(&mut self, peer: PeerId) {
        self.kick(peer, CloseCode::Removed, CloseReason::Removed);
    }

    /// The next packet to send.
    pub fn poll_packet(&mut self) -> Option<Packet> {
        self.packets.pop()
    }

    /// The next event. At most 4,096 wait.
    pub fn poll_event(&mut self) -> Option<AuthorityEvent<G::Outcome>> {
        self.events.pop()
    }

    /// What the match was started with.
    pub fn setup(&self) -> &Setup<G::Config> {
        &self.setup
    }

    /// The setup as a lobby sends it.
    #[doc(hidden)]
    pub fn setup_bytes(&self) -> Vec<u8> {
        self.writer.format.declaration.setup_to_bytes(&self.setup)
    }

    /// How many ticks have their inputs fixed.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The game and its state at [`tick`](Self::tick), unless this is a relay.
    pub fn state(&self) -> Option<(&G, View<'_>)> {
        self.world.as_ref().map(|world| (&world.game, world.arena.view()))
    }

    /// How the match ended, once it has. If a relay's players have no majority, it has no outcome.
    pub fn ending(&self) -> Option<&Ending<G::Outcome>> {
        self.ending.as_ref()
    }

    /// Whether the match has ended and every client has gone.
    pub fn is_done(&self) -> bool {
        self.ending.is_some() && self.clients.values().all(|client| client.link.is_none())
    }

    /// The counters so far.
    pub fn stats(&self) -> AuthorityStats {
        AuthorityStats { dropped_packets: self.packets.dropped, ..self.stats }
    }

    /// Measurements of the connection to a client, while there is one.
    pub fn link_stats(&self, peer: PeerId) -> Option<LinkStats> {
        Some(self.clients.get(&peer)?.link.as_ref()?.connection.stats())
    }

    /// Adds the latest ticks to the replay's bytes, which else wait for up to 59 more. Call it
    /// before giving up on a match that has not ended.
    pub fn flush_replay(&mut self) {
        self.recorder.iter_mut().for_each(Recorder::flush);
    }

    /// The bytes of the replay since the last call, under [`Settings::record`]. Append them to a
    /// file: it can be read at any length.
    pub fn take_replay_bytes(&mut self) -> Vec<u8> {
        self.recorder.as_mut().map(Recorder::take).unwrap_or_default()
    }
}
