//! `fpsim serve`: a match server for the demo game.

mod log;

use crate::{Options, Outcome, files, output};
use anyhow::{Context, Result};
use fp_net::{Certificate, Limits, Lineup, Server, ServerSettings, matchmaking::Rules};
use fp_samples::{Shove, shove::Config};
use std::{net::SocketAddr, path::PathBuf, sync::mpsc, time::Duration};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The UDP address. 0.0.0.0:4433 is open to the network, and port 0 takes a free one
    #[arg(long, default_value = "127.0.0.1:4433", value_name = "ADDR")]
    listen: SocketAddr,
    /// Seats in a match. An even number makes two teams for matchmaking
    #[arg(long, default_value_t = 4, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=64))]
    players: u8,
    /// Crates on the pitch
    #[arg(long, default_value_t = 40, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=i64::from(Config::MAX_CRATES)))]
    bodies: u32,
    /// The length of a match, at 60 ticks a second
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

    fn rules(&self) -> Rules {
        let players = usize::from(self.players);
        let teams = if players % 2 == 0 { 2 } else { players };
        let rules = Rules::default().with_teams(teams).with_team_size(players / teams);
        rules.with_bots_after(Duration::from_secs(self.bots_after.into()))
    }
}

pub(crate) fn run(arguments: Arguments, options: &Options) -> Result<Outcome> {
    let settings = ServerSettings::default()
        .with_listen(arguments.listen)
        .with_certificate(arguments.certificate()?)
        .with_rules(arguments.rules())
        .with_relay(arguments.relay)
        .with_ticks(arguments.ticks)
        .with_replays(arguments.replays)
        .with_limits(Limits::default().with_connections_per_address(arguments.per_address))
        .with_threads(arguments.workers);
    let (interrupt, interrupted) = mpsc::channel();
    ctrlc::set_handler(move || interrupt.send(()).unwrap_or_default())?;
    let _log = log::Log::start()?;

    let config = Config { crates: arguments.bodies };
    let server = Server::start::<Shove>(settings, move |_: &Lineup| config)?;
    let (listening, fingerprint) = (server.address(), server.fingerprint().to_string());
    if options.json {
        output::json(&serde_json::json!({ "listening": listening, "fingerprint": fingerprint }))?;
    } else {
        output::line(format_args!("Listening on {listening}. Ctrl-C stops the server. To play:"))?;
        output::line(format_args!("  fpsim join {listening} --fingerprint {fingerprint}"))?;
    }
    interrupted.recv()?;
    Ok(Outcome::Success)
}
