//! The subcommands. Each file has its `Arguments` and a `run`.

mod bake;
mod bench;
mod diff;
mod join;
mod path;
mod play;
mod replay;
mod run;
mod serve;
mod verify;

use crate::{Options, Outcome};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Bots play a game over a simulated link, each on its own world. This is the default
    #[command(after_help = examples(&[
        "match --game fighter --rtt-ms 250 --loss 0.1",
        "match --players 8 --topology mesh --record final.replay",
    ]))]
    Match(play::Arguments),
    /// Step a named scene, a scene file or a saved world
    #[command(after_help = examples(&[
        "run pile-3d --ticks 120 --rollback 8",
        "run level.json --ticks 300 --save half.world",
        "run half.world --every 60 --json",
    ]))]
    Run(run::Arguments),
    /// Simulate a recorded match again, and check its hashes
    #[command(after_help = examples(&[
        "replay final.replay",
        "replay final.replay --seek 300 --save middle.world",
    ]))]
    Replay(replay::Arguments),
    /// Run the golden scenes on this machine against the hashes built in
    #[command(after_help = examples(&[
        "verify",
        "verify --simd portable --json",
    ]))]
    Verify,
    /// Name the fields in which two saved worlds differ
    #[command(after_help = examples(&[
        "diff ours.world theirs.world",
    ]))]
    Diff(diff::Arguments),
    /// Bake a navmesh from a level or a grid
    #[command(after_help = examples(&[
        "bake level.obj --out level.nav --radius 0.4 --svg level.svg",
    ]))]
    Bake(bake::Arguments),
    /// Find shortest paths on a navmesh or a grid
    #[command(after_help = examples(&[
        "path level.nav --from 0,0,0 --to 12,3,-8",
        "path arena.map --scen arena.scen --check",
    ]))]
    Path(path::Arguments),
    /// Run a match server for the demo game
    #[command(after_help = examples(&[
        "serve",
        "serve --listen 0.0.0.0:4433 --players 2 --replays matches",
    ]))]
    Serve(serve::Arguments),
    /// Play the demo game on a server, in the terminal or as a bot
    #[command(after_help = examples(&[
        "join 127.0.0.1:4433 --fingerprint HEX",
        "join 127.0.0.1:4433 --fingerprint HEX --bot --ticks 600",
    ]))]
    Join(join::Arguments),
    /// Measure on this machine
    #[command(subcommand)]
    #[command(after_help = examples(&[
        "bench snapshot --bodies 1000,10000",
    ]))]
    Bench(bench::Arguments),
}

/// The end of a help text: each of `lines` as a call of the program.
pub(crate) fn examples(lines: &[&str]) -> String {
    lines.iter().fold("Examples:".into(), |text, line| format!("{text}\n  fpsim {line}"))
}

impl Default for Command {
    fn default() -> Self {
        Self::Match(play::Arguments::default())
    }
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> anyhow::Result<Outcome> {
        match self {
            Self::Match(arguments) => play::run(arguments, options),
            Self::Run(arguments) => run::run(arguments, options),
            Self::Replay(arguments) => replay::run(arguments, options),
            Self::Bench(arguments) => bench::run(arguments, options),
            Self::Bake(arguments) => bake::run(arguments, options),
            Self::Path(arguments) => path::run(arguments, options),
            Self::Serve(arguments) => serve::run(arguments, options),
            Self::Join(arguments) => join::run(arguments, options),
            Self::Verify => verify::run(options),
            Self::Diff(arguments) => diff::run(arguments, options),
        }
    }
}
