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
    Match(play::Arguments),
    /// Step a named scene, a scene file or a saved world
    Run(run::Arguments),
    /// Simulate a recorded match again, and check its hashes
    Replay(replay::Arguments),
    /// Run the golden scenes on this machine against the hashes built in
    Verify,
    /// Name the fields in which two saved worlds differ
    Diff(diff::Arguments),
    /// Bake a navmesh from a level or a grid
    Bake(bake::Arguments),
    /// Find shortest paths on a navmesh or a grid
    Path(path::Arguments),
    /// Run a match server for the demo game
    Serve(serve::Arguments),
    /// Play the demo game on a server, in the terminal or as a bot
    Join(join::Arguments),
    /// Measure on this machine
    #[command(subcommand)]
    Bench(bench::Arguments),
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
