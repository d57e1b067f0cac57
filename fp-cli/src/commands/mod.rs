//! The subcommands that serve any game. Each file has its `Arguments` and a `run`.

pub(crate) mod bench;
mod diff;
pub(crate) mod join;
pub(crate) mod play;
pub(crate) mod replay;
pub(crate) mod serve;
pub(crate) mod verify;

use crate::{Options, Outcome, Program, examples};
use anyhow::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command<Own: clap::Subcommand> {
    /// Bots play a game over a simulated link, each on its own world. This is the default
    #[command(after_help = examples(&[
        "match --rtt-ms 250 --loss 0.1",
        "match --players 8 --topology mesh --record final.replay",
    ]))]
    Match(play::Arguments),
    /// Simulate a recorded match again, and check its hashes
    #[command(after_help = examples(&[
        "replay final.replay",
        "replay final.replay --seek 300 --save middle.world",
    ]))]
    Replay(replay::Arguments),
    /// Name the fields in which two saved worlds differ
    #[command(after_help = examples(&[
        "diff ours.world theirs.world",
    ]))]
    Diff(diff::Arguments),
    /// Run a match server
    #[command(after_help = examples(&[
        "serve",
        "serve --listen 0.0.0.0:4433 --players 2 --replays matches",
    ]))]
    Serve(serve::Arguments),
    /// Play on a server
    #[command(after_help = examples(&[
        "join 127.0.0.1:4433 --fingerprint HEX",
        "join 127.0.0.1:4433 --fingerprint HEX --bot --ticks 600",
    ]))]
    Join(join::Arguments),
    /// Measure on this machine
    #[command(subcommand)]
    #[command(after_help = examples(&[
        "bench snapshot --bodies 1000,10000",
        "bench snapshot final.replay --depth 8 --plot cost.svg",
    ]))]
    Bench(bench::Arguments),
    #[command(flatten)]
    Own(Own),
}

impl<Own: clap::Subcommand> Default for Command<Own> {
    fn default() -> Self {
        Self::Match(play::Arguments::default())
    }
}

impl<Own: clap::Subcommand> Command<Own> {
    pub(crate) fn run(
        self,
        program: &Program,
        options: &Options,
        run_own: impl FnOnce(Own, &Options) -> Result<Outcome>,
    ) -> Result<Outcome> {
        match self {
            Self::Match(arguments) => {
                program.find(arguments.game.as_deref())?.play(&arguments, options)
            }
            Self::Replay(arguments) => replay::run(program, arguments, options),
            Self::Diff(arguments) => diff::run(arguments, options),
            Self::Serve(arguments) => program.find(None)?.serve(arguments, program.name, options),
            Self::Join(arguments) => program.find(None)?.join(arguments, options),
            Self::Bench(arguments) => bench::run(program, arguments, options),
            Self::Own(command) => run_own(command, options),
        }
    }
}
