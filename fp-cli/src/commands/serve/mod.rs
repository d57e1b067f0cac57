//! `serve`: a match server.

mod log;

use crate::{Options, Outcome, Playable, files, output};
use anyhow::{Context, Result};
use fp_net::{Certificate, Limits, Lineup, Server, ServerSettings, matchmaking::Rules};
use fp_rollback::{Authority, Game};
use std::{net::SocketAddr, path::PathBuf, sync::mpsc, time::Duration};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The UDP address. 0.0.0.0:4433 is open to the network, and port 0 takes a free one
    #[arg(long, default_value = "127.0.0.1:4433", value_name = "ADDR")]
    listen: SocketAddr,
    /// Seats in a match. An even number makes two teams for matchmaking [default: the game's own]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=64))]
    players: Option<u8>,
    /// The size of the match, for a game that has this choice
    #[arg(long, value_name = "N")]
    bodies: Option<u32>,
    /// The length of a match
    #[arg(long, default_value_t = 18_000, value_name = "N")]
    ticks: u32,
    /// Start a match with bots in its free seats after this wait
    #[arg(long, default_value_t = 20, value_name = "SECONDS")]
    bots_after: u32,
    /// Only relay inputs, and do not simulate
    #[arg(long)]
    relay: bool,
    /// Record each match in this folder
    #[arg(long, value_name = "FOLDER")]
    replays: Option<PathBuf>,
    /// The most connections from one address
    #[arg(long, default_value_t = Limits::default().connections_per_address, value_name = "N")]
    per_address: usize,
    /// Threads that the matches and connections share
    #[arg(long, default_value_t = 1, value_name = "N")]
    workers: usize,
    /// A certificate chain in PEM form. Without one, the server makes its own
    #[arg(long, requires = "key", value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// The certificate's private key in PEM form
    #[arg(long, requires = "certificate", value_name = "FILE")]
    key: Option<PathBuf>,
}

impl Arguments {
    fn certificate(&self) -> Result<Option<Certificate>> {
        let (Some(chain), Some(key)) = (&self.certificate, &self.key) else { return Ok(None) };
        let certificate = Certificate::from_pem(&files::read(chain)?, &files::read(key)?);
        certificate.map(Some).with_context(|| format!("{} and {}", chain.display(), key.display()))
    }

    fn rules(&self, players: usize) -> Rules {
        let teams = if players.is_multiple_of(2) { 2 } else { players };
        let rules = Rules::default().with_teams(teams).with_team_size(players / teams);
        rules.with_bots_after(Duration::from_secs(self.bots_after.into()))
    }
}

pub(crate) fn run<G: Game>(
    game: &Playable<G>,
    arguments: Arguments,
    program: &str,
    options: &Options,
) -> Result<Outcome> {
    let setup = game.setup(arguments.players, arguments.bodies)?;
    // A game that cannot start should say so now, and not to its first players.
    Authority::<G>::simulating(setup, game.settings()).context("check --players and --bodies")?;
    let settings = ServerSettings::default()
        .with_listen(arguments.listen)
        .with_certificate(arguments.certificate()?)
        .with_rules(arguments.rules(setup.players))
        .with_session(game.settings())
        .with_tick_rate(setup.tick_rate)
        .with_relay(arguments.relay)
        .with_ticks(arguments.ticks)
        .with_replays(arguments.replays)
        .with_limits(Limits::default().with_connections_per_address(arguments.per_address))
        .with_threads(arguments.workers);
    let (interrupt, interrupted) = mpsc::channel();
    ctrlc::set_handler(move || interrupt.send(()).unwrap_or_default())?;
    let _log = log::Log::start()?;

    let server = Server::start::<G>(settings, move |_: &Lineup| setup.config)?;
    let (listening, fingerprint) = (server.address(), server.fingerprint().to_string());
    if options.json {
        output::json(&serde_json::json!({ "listening": listening, "fingerprint": fingerprint }))?;
    } else {
        output::line(format_args!("Listening on {listening}. Ctrl-C stops the server. To play:"))?;
        output::line(format_args!("  {program} join {listening} --fingerprint {fingerprint}"))?;
    }
    interrupted.recv()?;
    Ok(Outcome::Success)
}
