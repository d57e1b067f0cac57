//! A small game whose state depends on every input, command and status.

use core::time::Duration;
use fp_arena::{Arena, List, Value, state};
use fp_math::{Fp, Rng};
use fp_rollback::{
    Event, Game, PeerId, Prompt, SeatStatus, Session, Settings, Setup, StartError, Tick,
    testing::{LinkProfile, Match, Simulation, Topology},
};

pub(crate) const TOPOLOGIES: [Topology; 3] = [Topology::Authority, Topology::Relay, Topology::Mesh];

pub(crate) fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

pub(crate) fn link(round_trip_ms: u64, jitter_ms: u64, loss: f64) -> LinkProfile {
    LinkProfile::new(ms(round_trip_ms), ms(jitter_ms), loss)
}

pub(crate) fn setup(players: usize, ticks: u32) -> Setup<Rules> {
    Setup::new(players, Rules::default()).with_ticks(ticks)
}

pub(crate) fn plan(players: usize, ticks: u32, topology: Topology) -> Match<Tally> {
    Match::new(setup(players, ticks)).with_topology(topology).with_link(link(100, 10, 0.05))
}

#[state]
pub(crate) struct Pad {
    pub(crate) x: i8,
    pub(crate) y: i8,
    pub(crate) fire: bool,
}

#[state]
pub(crate) struct Rules {
    /// The first seat to fire this often wins. 0 for no end.
    pub(crate) shots_to_win: u32,
    /// Words of noise that make the state large.
    pub(crate) ballast: u32,
}

#[state]
pub(crate) struct Player {
    pub(crate) x: i64,
    pub(crate) shots: u32,
    pub(crate) was_firing: bool,
    pub(crate) absent_ticks: u32,
}

pub(crate) struct Tally {
    pub(crate) players: List<Player>,
    pub(crate) commands: List<u32>,
    pub(crate) digest: Value<u64>,
}

impl Game for Tally {
    const NAME: &'static str = "tally";
    type Input = Pad;
    type Config = Rules;
    type Command = u32;
    /// The seat that fired or gave a command.
    type Event = usize;
    type Outcome = u8;

    fn start(arena: &mut Arena, setup: &Setup<Rules>) -> Result<Self, StartError> {
        let players = arena.add_list("players")?;
        players.resize(arena, setup.players, Player::default())?;
        let (ballast, mut rng) = (arena.add_list("ballast")?, Rng::new(setup.seed));
        (0..setup.config.ballast).try_for_each(|_| ballast.push(arena, rng.next_u32() & 0xff))?;
        let (commands, digest) = (arena.add_list("commands")?, arena.add_value("digest", 0)?);
        Ok(Self { players, commands, digest })
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        for (seat, pad) in tick.inputs().enumerate() {
            let player = &mut arena[self.players][seat];
            player.x += i64::from(pad.x);
            player.absent_ticks += u32::from(tick.status(seat) != SeatStatus::Playing);
            if pad.fire && !player.was_firing {
                player.shots += 1;
                tick.emit_predicted(seat as u64, seat);
                if player.shots == tick.setup().config.shots_to_win {
                    tick.finish(seat as u8);
                }
            }
            player.was_firing = pad.fire;
            if let Some(command) = tick.command(seat) {
                self.commands.push(arena, command).unwrap();
                tick.emit_confirmed(seat);
            }
            let word =
                u64::from_le_bytes([pad.x as u8, pad.y as u8, pad.fire.into(), 0, 0, 0, 0, 1]);
            arena[self.digest] = Rng::new(arena[self.digest] ^ word).next_u64();
        }
    }

    /// Changes its input six times a second.
    fn bot(&self, prompt: &Prompt<'_, Self>, rng: &mut Rng) -> Pad {
        if !rng.chance(Fp::from_ratio(1, 10)) {
            return prompt.previous;
        }
        pad(rng.range(-127..=127) as i8, rng.range(-127..=127) as i8, rng.chance(Fp::HALF))
    }
}

pub(crate) fn pad(x: i8, y: i8, fire: bool) -> Pad {
    Pad { x, y, fire }
}

/// Plays on until `until`, or to the end, and gives each machine's events.
pub(crate) fn run<G: Game>(
    simulation: &mut Simulation<G>,
    machines: usize,
    until: Duration,
) -> Vec<Vec<Event<G::Event, G::Outcome>>> {
    let mut events = vec![Vec::new(); machines];
    while simulation.now() < until && !simulation.is_over() {
        simulation.step();
        (0..machines).for_each(|at| events[at].extend_from_slice(simulation.events(at)));
    }
    events
}

/// Hands every waiting packet to the other of two peers, whose ids are 0 and 1.
pub(crate) fn exchange<A: Game, B: Game>(a: &mut Session<A>, b: &mut Session<B>, now: Duration) {
    while let Some(packet) = a.poll_packet() {
        b.receive(PeerId(0), &packet.bytes, now);
    }
    while let Some(packet) = b.poll_packet() {
        a.receive(PeerId(1), &packet.bytes, now);
    }
}

/// One of the two peers of [`exchange`].
pub(crate) fn peer<G: Game>(
    setup: Setup<G::Config>,
    settings: Settings,
    seat: usize,
) -> Session<G> {
    Session::mesh(setup, settings, &[seat], &[(1 - seat, PeerId(1 - seat as u32))]).unwrap()
}

/// Gives a changed packet the checksum of a first connection, so that it gets past that check.
pub(crate) fn reseal(packet: &mut Vec<u8>) {
    packet.truncate(packet.len().saturating_sub(3));
    let epoch = u64::from(packet.first().is_some_and(|&kind| kind >= 6));
    let sum = twox_hash::XxHash3_64::oneshot_with_seed(epoch, packet);
    packet.extend(&sum.to_le_bytes()[..3]);
}
