//! The subcommands that `fp-cli` does not have. Each file has its `Arguments` and a `run`.

mod bake;
mod new;
mod path;
pub(crate) mod run;
mod verify;

use crate::{Options, Outcome};
use fp_cli::examples;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Make a small two-player game of your own, with its tests and command line
    #[command(after_help = examples(&[
        "new my-game --git file:///home/me/engine",
    ]))]
    New(new::Arguments),
    /// Step a named scene, a scene file or a saved world
    #[command(after_help = examples(&[
        "run pile-3d --ticks 120 --rollback 8",
        "run level.json --ticks 300 --save half.world",
        "run half.world --every 60 --json",
    ]))]
    Run(run::Arguments),
    /// Run the golden scenes on this machine against the hashes built in
    #[command(after_help = examples(&[
        "verify",
        "verify --simd portable --json",
    ]))]
    Verify,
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
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> anyhow::Result<Outcome> {
        match self {
            Self::New(arguments) => new::run(arguments, options),
            Self::Run(arguments) => run::run(arguments, options),
            Self::Verify => verify::run(options),
            Self::Bake(arguments) => bake::run(arguments, options),
            Self::Path(arguments) => path::run(arguments, options),
        }
    }
}
