//! A small game, and clients that play it in real time.

use fp_arena::{Arena, Value};
use fp_net::{
    Client, ClientSettings, Error, Join, Lineup, Server, ServerSettings, Trust, matchmaking::Rules,
};
use fp_rollback::{Game, Phase, Setup, StartError, Tick};
use std::time::{Duration, Instant};

/// Mixes all inputs into one number, in a state of `KB` kilobytes that do not compress. It panics
/// on tick `Config`, unless that is 0.
pub(crate) struct Mix<const KB: usize = 16>(Value<u64>);

impl<const KB: usize> Game for Mix<KB> {
    const NAME: &'static str = "mix";
    type Input = u8;
    type Config = u32;
    type Command = ();
    type Event = ();
    type Outcome = ();

    fn start(arena: &mut Arena, _: &Setup<u32>) -> Result<Self, StartError> {
        let (noise, mut rng) = (arena.add_list("noise")?, fp_math::Rng::new(1));
        (0..KB * 125).try_for_each(|_| noise.push(arena, rng.next_u64()))?;
        Ok(Self(arena.add_value("mix", 1)?))
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        assert!(tick.number() + 1 != tick.setup().config, "the game has a bug");
        for input in tick.inputs() {
            arena[self.0] = arena[self.0].wrapping_mul(31).wrapping_add(input.into());
        }
    }
}

pub(crate) fn settings(players: usize, ticks: u32) -> ServerSettings {
    let rules = Rules::default().with_teams(players).with_team_size(1);
    ServerSettings::default().with_rules(rules).with_ticks(ticks)
}

pub(crate) fn serve(settings: ServerSettings) -> Server {
    Server::start::<Mix>(settings, |_: &Lineup| 0).unwrap()
}

pub(crate) fn pinned(server: &Server) -> ClientSettings {
    ClientSettings::new(Trust::Pinned(server.fingerprint()))
}

pub(crate) fn connect(server: &Server, settings: ClientSettings) -> Client<Mix> {
    Client::connect(server.address(), settings).unwrap()
}

pub(crate) fn join(server: &Server, join: Join) -> Client<Mix> {
    connect(server, pinned(server).with_join(join))
}

pub(crate) fn room(code: &str) -> Join {
    Join::Room(code.into())
}

pub(crate) fn wait_until(mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(8));
    }
}

pub(crate) fn update<const KB: usize>(client: &mut Client<Mix<KB>>) -> Result<(), Error> {
    client.update(|prompt| (prompt.tick / 7) as u8 ^ prompt.seat as u8)
}

/// Plays until all have confirmed `tick`.
pub(crate) fn play_to<const KB: usize>(clients: &mut [Client<Mix<KB>>], tick: u32) {
    wait_until(|| {
        clients.iter_mut().for_each(|client| update(client).unwrap());
        clients.iter().all(|it| it.session().is_some_and(|it| it.confirmed_tick() >= tick))
    });
}

/// Plays to the end, and gives the hash that all must have reached.
pub(crate) fn finish(clients: &mut [Client<Mix>]) -> u64 {
    wait_until(|| {
        clients.iter_mut().for_each(|client| update(client).unwrap());
        clients.iter().all(|client| client.session().is_some_and(|session| session.is_done()))
    });
    let sessions = clients.iter().map(|client| client.session().unwrap());
    let ends: Vec<_> = sessions.map(|it| (it.phase().clone(), it.confirmed().hash())).collect();
    assert_eq!(ends, vec![(Phase::Finished, ends[0].1); ends.len()]);
    ends[0].1
}

/// Why a client is turned away.
pub(crate) fn refusal(mut client: Client<Mix>) -> String {
    wait_until(|| update(&mut client).is_err());
    update(&mut client).unwrap_err().to_string()
}
