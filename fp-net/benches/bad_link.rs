//! Times late joins and recoveries from outages, through a UDP proxy on loopback.
//!
//! ```sh
//! cargo bench -p fp-net --bench bad_link --profile dev
//! ```

#[path = "../tests/net/proxy.rs"]
mod proxy;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/net/support.rs"]
mod support;

use fp_net::{Client, Lineup, Server};
use fp_rollback::testing::LinkProfile;
use proxy::Proxy;
use std::time::{Duration, Instant};
use support::{Mix, pinned, play_to, room, settings, update, wait_until};

const RUNS: u64 = 9;

/// A running match, with one player on a perfect link and one who starts to join through a proxy.
struct Trial<const KB: usize> {
    clients: Vec<Client<Mix<KB>>>,
    proxy: Proxy,
    _server: Server,
}

impl<const KB: usize> Trial<KB> {
    fn new(loss: f64, seed: u64) -> Self {
        let mut settings = settings(2, 100_000);
        settings.rules.bots_after = Duration::ZERO;
        let server = Server::start::<Mix<KB>>(settings, |_: &Lineup| 0).unwrap();
        let connect = |to| Client::connect(to, pinned(&server).with_join(room("a"))).unwrap();
        let mut clients = vec![connect(server.address())];
        play_to(&mut clients, 10);
        let link = LinkProfile::new(Duration::from_millis(150), Duration::ZERO, loss);
        let proxy = Proxy::new(server.address(), &link, seed);
        clients.push(connect(proxy.address));
        Self { clients, proxy, _server: server }
    }

    fn confirmed_tick(&self, client: usize) -> u32 {
        self.clients[client].session().map_or(0, |session| session.confirmed_tick())
    }

    fn play_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        wait_until(|| {
            self.clients.iter_mut().for_each(|client| update(client).unwrap());
            is_so(self)
        });
    }

    /// The time until the distant player has confirmed a tick that is now still to come.
    fn catch_up(&mut self) -> Duration {
        let (start, tick) = (Instant::now(), self.confirmed_tick(0));
        self.play_until(|it| it.confirmed_tick(1) > tick);
        start.elapsed()
    }

    fn recover_from(&mut self, outage: Duration) -> Duration {
        self.catch_up();
        let start = Instant::now();
        self.play_until(|_| start.elapsed() > Duration::from_secs(1));
        self.proxy.cut(true);
        self.play_until(|_| start.elapsed() > Duration::from_secs(1) + outage);
        self.proxy.cut(false);
        self.catch_up()
    }
}

fn report(title: &str, times: impl Iterator<Item = Duration>) {
    let mut times: Vec<_> = times.collect();
    times.sort_unstable();
    let (median, longest) = (times[times.len() / 2], times[times.len() - 1]);
    println!("{title}: median {median:.2?}, longest {longest:.2?}");
}

fn main() {
    for loss in [0.0, 0.05] {
        println!("150 ms round trip, {}% loss", loss * 100.0);
        report("  join, 400 kB", (0..RUNS).map(|seed| Trial::<400>::new(loss, seed).catch_up()));
        report("  join, 1.5 MB", (0..RUNS).map(|seed| Trial::<1500>::new(loss, seed).catch_up()));
        for seconds in [2, 8, 14, 22] {
            // These mostly wait, so they run side by side.
            let outage = move |seed| Duration::from_millis(1000 * seconds + 110 * seed);
            let run = move |seed| Trial::<16>::new(loss, seed).recover_from(outage(seed));
            let runs: Vec<_> = (0..RUNS).map(|it| std::thread::spawn(move || run(it))).collect();
            let title = format!("  resume after an outage of {seconds} to {} s", seconds + 1);
            report(&title, runs.into_iter().map(|run| run.join().unwrap()));
        }
    }
}
