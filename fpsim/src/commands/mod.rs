//! The subcommands. Each file has its `Arguments` and a `run`.

mod bench;
mod diff;
mod verify;

use crate::{Options, Outcome};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Run the golden scenes on this machine against the hashes built in
    Verify,
    /// Name the fields in which two saved worlds differ
    Diff(diff::Arguments),
    /// Measure on this machine
    #[command(subcommand)]
    Bench(bench::Arguments),
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> anyhow::Result<Outcome> {
        match self {
            Self::Bench(arguments) => bench::run(arguments, options),
            Self::Verify => verify::run(options),
            Self::Diff(arguments) => diff::run(arguments, options),
        }
    }
}
