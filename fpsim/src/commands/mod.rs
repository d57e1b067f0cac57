//! The subcommands. Each file has its `Arguments` and a `run`.

mod bench;
mod diff;

use crate::{Options, Outcome};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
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
            Self::Diff(arguments) => diff::run(arguments, options),
        }
    }
}
