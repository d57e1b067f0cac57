//! A relay server under load, on loopback, and the matchmaking queue.
//!
//! `cargo bench -p benches --features server --bench server [-- queue|load|churn] [MATCHES]`
//!
//! The server is a child process with one thread, so its processor time and memory are its own.
//! The clients need more processor time than it does, so 100 matches need two idle cores.

use fp_arena::{Arena, Value};
use fp_math::{Fp, Rng};
use fp_net::{
    Client, ClientSettings, Join, Limits, Lineup, Server, ServerSettings, Trust,
    matchmaking::{Queue, Rules, Ticket},
};
use fp_rollback::{Game, PeerId, Phase, Prompt, Session, Setup, StartError, Tick};
use std::{
    io::{self, BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

const TOO_BUSY: &str = "the machine is too busy for so many matches";
const PLAYERS: usize = 4;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// A relay never runs the game, so this one is as cheap for the clients as can be.
struct Sum(Value<u64>);

impl Game for Sum {
    const NAME: &'static str = "sum";
    type Input = [u8; 3];
    type Config = ();
    type Command = ();
    type Event = ();
    type Outcome = ();

    fn start(arena: &mut Arena, _: &Setup<()>) -> Result<Self, StartError> {
        Ok(Self(arena.add_value("sum", 0)?))
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        arena[self.0] += tick.inputs().flatten().map(u64::from).sum::<u64>();
    }

    fn bot(&self, prompt: &Prompt<'_, Self>, rng: &mut Rng) -> [u8; 3] {
        let changes = rng.chance(Fp::from_ratio(1, 10));
        if changes { [(); 3].map(|()| rng.next_u32() as u8) } else { prompt.previous }
    }
}

/// The child: prints how to reach it, then a [`Reading`] for each line of its input.
fn serve(ticks: u32) {
    let limits = Limits::default().with_connections_per_address(4096);
    let settings = ServerSettings::default().with_relay(true).with_ticks(ticks).with_limits(limits);
    let server = Server::start::<Sum>(settings, |_: &Lineup| ()).unwrap();
    println!("{} {}", server.address(), server.fingerprint());
    for _ in io::stdin().lines() {
        let (stats, memory) = (server.stats(), memory_stats::memory_stats().unwrap().physical_mem);
        let seconds = cpu_time::ProcessTime::now().as_duration().as_secs_f64();
        let (sent, received) = (stats.sent_bytes, stats.received_bytes);
        let (open, replaced) = (stats.connections + stats.matches, stats.replaced_inputs);
        println!("{seconds} {memory} {sent} {received} {open} {replaced}");
    }
}

struct Reading {
    processor_seconds: f64,
    memory_kib: f64,
    sent_and_received_kbit: [f64; 2],
    is_idle: bool,
    replaced_inputs: f64,
}

struct Remote {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    greeting: String,
}

impl Remote {
    fn start(ticks: u32) -> Self {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["serve", &ticks.to_string()]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self { greeting: lines.next().unwrap().unwrap(), child, lines }
    }

    fn read(&mut self) -> Reading {
        writeln!(self.child.stdin.as_mut().unwrap()).unwrap();
        let line = self.lines.next().unwrap().unwrap();
        let numbers: Vec<f64> = line.split(' ').map(|word| word.parse().unwrap()).collect();
        Reading {
            processor_seconds: numbers[0],
            memory_kib: numbers[1] / 1024.0,
            sent_and_received_kbit: [numbers[2] / 125.0, numbers[3] / 125.0],
            is_idle: numbers[4] == 0.0,
            replaced_inputs: numbers[5],
        }
    }

    /// Lets the clients leave, all at once, and reads the server when it has seen them go.
    fn dismiss(&mut self, clients: Vec<Client<Sum>>) -> Reading {
        let sessions = clients.iter().map(|client| client.session().unwrap());
        sessions.for_each(|it| assert_eq!(*it.phase(), Phase::Finished, "{TOO_BUSY}"));
        std::thread::scope(|scope| {
            clients.into_iter().for_each(|it| drop(scope.spawn(|| drop(it))))
        });
        let readings = std::iter::repeat_with(|| {
            std::thread::sleep(Duration::from_millis(200));
            self.read()
        });
        readings.take(300).find(|reading| reading.is_idle).expect("the server did not go idle")
    }

    /// Connects one more client in each frame, and plays until all are done.
    fn play(
        &mut self,
        round: usize,
        matches: usize,
        mut on_frame: impl FnMut(&mut Self, &[Client<Sum>]),
    ) -> Reading {
        let (mut clients, mut rng, mut next_frame) = (Vec::new(), Rng::new(1), Instant::now());
        let is_done = |client: &Client<Sum>| client.session().is_some_and(Session::is_done);
        while clients.len() < matches * PLAYERS || !clients.iter().all(is_done) {
            if clients.len() < matches * PLAYERS {
                let (address, fingerprint) = self.greeting.split_once(' ').unwrap();
                let settings = ClientSettings::new(Trust::Pinned(fingerprint.parse().unwrap()));
                let room = Join::Room(format!("{round}_{}", clients.len() / PLAYERS));
                clients.push(
                    Client::connect(address.parse().unwrap(), settings.with_join(room)).unwrap(),
                );
            }
            clients
                .iter_mut()
                .for_each(|it| it.update(|prompt| prompt.bot(&mut rng)).expect(TOO_BUSY));
            on_frame(self, &clients);
            next_frame = (next_frame + FRAME).max(Instant::now());
            std::thread::sleep(next_frame.saturating_duration_since(Instant::now()));
        }
        self.dismiss(clients)
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        // Closes its input, which stops it.
        self.child.wait().unwrap();
    }
}

fn load(matches: usize) {
    const TICKS: u32 = 1800;
    let mut remote = Remote::start(TICKS);
    // Else the server is one among hundreds of client threads, and does not get its core.
    let lowered =
        Command::new("renice").args(["15", "-p", &std::process::id().to_string()]).output();
    if !lowered.is_ok_and(|it| it.status.success()) {
        eprintln!("note: renice failed, so the clients compete with the server");
    }
    let (idle, mut readings) = (remote.read(), Vec::new());
    let (mut round_trips, mut delays) = (Vec::new(), Vec::new());
    let end = remote.play(0, matches, |remote, clients| {
        // The steady stretch: from when the last match runs until the first is about to end.
        let ticks = || clients.iter().map(|it| it.session().map_or(0, Session::confirmed_tick));
        if clients.len() < matches * PLAYERS || !ticks().all(|it| (240..TICKS - 60).contains(&it)) {
            return;
        }
        if readings.last().is_none_or(|(at, _): &(Instant, _)| at.elapsed().as_secs() >= 1) {
            readings.push((Instant::now(), remote.read()));
            for session in clients.iter().filter_map(Client::session) {
                round_trips.extend(session.link_stats(PeerId::AUTHORITY).map(|it| it.round_trip));
                let ahead = session.predicted_tick() - session.confirmed_tick();
                delays.push(FRAME * (ahead + session.stats().input_delay));
            }
        }
    });
    let [(first_at, first), .., (last_at, last)] = &readings[..] else { panic!("{TOO_BUSY}") };
    let share =
        (last.processor_seconds - first.processor_seconds) / (*last_at - *first_at).as_secs_f64();
    let (matches, inputs) = (matches as f64, (matches * PLAYERS) as f64 * f64::from(TICKS));
    let [down, up] = end.sent_and_received_kbit.map(|kbit| kbit * 60.0 / inputs);
    println!("{matches} relayed matches of {PLAYERS} players:");
    println!(
        "  processor: {:.1}% of a core, {:.2} ms a second a match",
        share * 100.0,
        share * 1000.0 / matches
    );
    println!("  memory: {:.0} KiB a match", (last.memory_kib - idle.memory_kib) / matches);
    println!("  on the wire, a client: {up:.1} kbit/s up, {down:.1} down");
    println!("  inputs replaced: {:.3}%", end.replaced_inputs * 100.0 / inputs);
    for (name, mut times) in [("round trip", round_trips), ("input to confirmation", delays)] {
        times.sort_unstable();
        let [median, tail] = [50, 99].map(|percent| times[times.len() * percent / 100]);
        println!("  {name}: median {median:.1?}, 99th percentile {tail:.1?}");
    }
}

fn churn(matches: usize) {
    let mut remote = Remote::start(30);
    for round in 1..=1000_usize.div_ceil(matches) {
        let memory = remote.play(round, matches, |_, _| {}).memory_kib;
        println!("after {} short matches: {memory:.0} KiB", round * matches);
    }
}

fn queue() {
    let (mut rng, start) = (Rng::new(1), Instant::now());
    let mut queue = Queue::new(Rules::default()).unwrap();
    for id in 0..10_000 {
        let ticket = Ticket::new(id, rng.range(0..1500) + rng.range(0..1500));
        let location = [rng.range(0..300), rng.range(0..300)];
        queue.add(ticket.with_location(location), Duration::ZERO).unwrap();
    }
    let matches = queue.poll(Duration::ZERO).len();
    println!("10,000 waiting players: {matches} matches in {:.1?}", start.elapsed());
}

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let [command, ticks] = &words[..]
        && command == "serve"
    {
        return serve(ticks.parse().unwrap());
    }
    let (counts, names): (Vec<_>, Vec<_>) =
        words.iter().partition(|it| it.parse::<usize>().is_ok());
    let matches = counts.first().map_or(100, |count| count.parse().unwrap());
    assert!((1..=1024).contains(&matches), "a server takes 1 to 1,024 matches");
    let parts = [("queue", (|_| queue()) as fn(usize)), ("load", load), ("churn", churn)];
    for name in &names {
        assert!(parts.iter().any(|part| part.0 == *name), "{name} is not queue, load or churn");
    }
    for (name, run) in parts {
        if names.is_empty() || names.iter().any(|it| *it == name) {
            run(matches);
        }
    }
}
