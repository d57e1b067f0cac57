//! `join`: plays on a server, as a bot or through the game's frontend.

use crate::{Options, Outcome, Playable, output, playable::Screen, terminal::RECONNECTING};
use anyhow::{Context, Result, bail, ensure};
use fp_math::Rng;
use fp_net::{Client, ClientSettings, Fingerprint, Join, Place, Token, Trust};
use fp_rollback::{Event, Game, testing::LinkProfile};
use std::{
    io::IsTerminal,
    net::{SocketAddr, ToSocketAddrs},
    time::{Duration, Instant},
};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// How many of a host name's addresses are tried, of IPv4 and of IPv6 each.
const ADDRESSES_PER_FAMILY: usize = 8;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The server, as HOST:PORT
    #[arg(value_name = "ADDR")]
    address: String,
    /// What the server printed. Without it, the server needs a certificate that this system trusts
    #[arg(long, value_name = "HEX")]
    fingerprint: Option<Fingerprint>,
    /// Let a bot play, and draw nothing
    #[arg(long)]
    bot: bool,
    /// Leave once this tick is confirmed, and print its hash. The default is the match's last
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Play with those who give the same code, instead of joining the queue
    #[arg(long, group = "way", value_name = "CODE")]
    room: Option<String>,
    /// Watch the running match with this code
    #[arg(long, group = "way", value_name = "CODE")]
    watch: Option<String>,
    /// Take back a seat, with the token that was logged on joining
    #[arg(long, group = "way")]
    token: Option<Token>,
    /// Add this much to the round trip, at most 4,000
    #[arg(long, default_value_t = 0, value_name = "MS")]
    rtt_ms: u64,
    /// Vary each packet's delay by up to this much either way
    #[arg(long, default_value_t = 0, value_name = "MS")]
    jitter_ms: u64,
    /// Lose this share of the packets each way
    #[arg(long, default_value_t = 0.0, value_name = "0..1", allow_negative_numbers = true)]
    loss: f64,
}

impl Arguments {
    fn connect<G: Game>(&self, game: &Playable<G>) -> Result<Client<G>> {
        let not_found = || format!("cannot find {}, which must be HOST:PORT", self.address);
        // A name may stand for both families, and a server listens on IPv4 by default.
        let found = self.address.to_socket_addrs().with_context(not_found)?;
        let (ipv4, ipv6): (Vec<_>, Vec<_>) = found.partition(SocketAddr::is_ipv4);
        let in_turn =
            (0..ADDRESSES_PER_FAMILY).flat_map(|index| [ipv4.get(index), ipv6.get(index)]);
        let addresses: Vec<_> = in_turn.flatten().copied().collect();
        ensure!(!addresses.is_empty(), not_found());
        let host = self.address.rsplit_once(':').unwrap_or_default().0.trim_matches(['[', ']']);
        let trust = self.fingerprint.map_or_else(|| Trust::Name(host.into()), Trust::Pinned);

        let join = (self.token.clone().map(Join::Reclaim))
            .or(self.room.clone().map(Join::Room))
            .or(self.watch.clone().map(Join::Watch));
        let [round_trip, jitter] = [self.rtt_ms, self.jitter_ms].map(Duration::from_millis);
        let link = Some(LinkProfile::new(round_trip, jitter, self.loss));
        let settings = ClientSettings::new(trust)
            .with_session(game.settings())
            .with_join(join.unwrap_or_default())
            .with_link(link.filter(|link| *link != LinkProfile::default()));
        Ok(Client::connect_any(&addresses, settings)?)
    }
}

/// A confirmed tick and its hash, and the first desync on the way there.
struct Reached {
    tick: u32,
    hash: u64,
    desync: Option<String>,
}

pub(crate) fn run<G: Game>(
    game: &Playable<G>,
    arguments: Arguments,
    options: &Options,
) -> Result<Outcome> {
    let has_terminal = std::io::stdin().is_terminal() && std::io::stderr().is_terminal();
    match game.screen {
        _ if arguments.bot => {}
        None => bail!("{} has no controls here: use --bot", G::NAME),
        Some(Screen::Terminal(..)) if !has_terminal => {
            bail!("playing needs a terminal: use --bot without one")
        }
        Some(_) => {}
    }
    let mut client = arguments.connect(game)?;
    let place = wait_for_place(&mut client, &arguments)?;
    let Reached { tick, hash, desync } = play(game, &mut client, &arguments)?;

    let (id, seat, hash) = (place.match_id, place.seats.first(), output::hex(hash));
    if options.json {
        output::json(
            &serde_json::json!({ "match": id, "seat": seat, "tick": tick, "hash": hash }),
        )?;
    } else {
        let seat = seat.map_or("watching".into(), |seat| format!("seat {seat}"));
        output::line(format_args!("match {id}, {seat}: tick {tick}, hash {hash}"))?;
    }
    Ok(desync.map_or(Outcome::Success, Outcome::CheckFailed))
}

fn wait_for_place<G: Game>(client: &mut Client<G>, arguments: &Arguments) -> Result<Place> {
    output::log("waiting for a match");
    loop {
        match client.update(|prompt| prompt.previous) {
            Err(error @ fp_net::Error::Network(_)) if arguments.fingerprint.is_none() => {
                bail!("{error}; a server that made its own certificate needs --fingerprint")
            }
            result => result?,
        }
        if let Some(place) = client.place() {
            let token = place.token.as_ref().map(|it| format!("; rejoin with --token {it}"));
            let (id, code, token) = (place.match_id, &place.code, token.unwrap_or_default());
            output::log(format_args!("in match {id}; watch with --watch {code}{token}"));
            return Ok(place.clone());
        }
        std::thread::sleep(FRAME);
    }
}

fn play<G: Game>(
    game: &Playable<G>,
    client: &mut Client<G>,
    arguments: &Arguments,
) -> Result<Reached> {
    let mut frontend =
        game.screen.as_ref().filter(|_| !arguments.bot).map(Screen::open).transpose()?;
    let (mut rng, mut desync) = (Rng::new(std::process::id().into()), None);
    if let Some((session, tick)) = client.session_mut().zip(arguments.ticks) {
        session.request_hash(tick);
    }
    let mut next_frame = Instant::now();
    loop {
        client.update(|prompt| {
            frontend.as_mut().map_or_else(|| prompt.bot(&mut rng), |it| it.input())
        })?;
        let session = client.session_mut().context("the client has no session")?;
        while let Some(event) = session.poll_event() {
            frontend.iter_mut().for_each(|frontend| frontend.event(&event));
            match event {
                Event::Hashed { tick, hash } => return Ok(Reached { tick, hash, desync }),
                Event::Finished(end) => {
                    return Ok(Reached { tick: end.tick, hash: end.hash, desync });
                }
                Event::Desync(found) => desync = desync.or(Some(found.to_string())),
                Event::Loaded { tick } if arguments.ticks.is_some_and(|wanted| wanted < tick) => {
                    bail!("the match is at tick {tick} already, which is past --ticks")
                }
                Event::BandwidthExceeded { needed_kbit_per_s: needed, .. } => {
                    output::log(format_args!(
                        "warning: the match falls behind, as its inputs need {needed} kbit/s"
                    ))
                }
                // A frontend owns the screen, and has been told.
                Event::Reconnecting if frontend.is_none() => output::log(RECONNECTING),
                Event::Started if frontend.is_none() => output::log("playing"),
                Event::Closed(reason) => bail!("the session stopped: {reason}"),
                _ => {}
            }
        }
        if let Some(frontend) = &mut frontend
            && frontend.frame(session)?.is_break()
        {
            let (tick, hash) = (session.confirmed_tick(), session.confirmed().hash());
            return Ok(Reached { tick, hash, desync });
        }
        next_frame = (next_frame + FRAME).max(Instant::now());
        std::thread::sleep(next_frame.saturating_duration_since(Instant::now()));
    }
}
