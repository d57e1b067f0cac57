//! `bench`: measurements on this machine.

mod methods;
mod records;
pub(crate) mod study;

use crate::{Options, Outcome, Program};
use anyhow::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Arguments {
    /// The cost of snapshots by method: over the ticks of a source, or else on made-up records
    Snapshot {
        /// Without a source: world sizes, each at most 1,000,000
        #[arg(long, value_name = "N,..", value_delimiter = ',', conflicts_with = "source")]
        #[arg(default_value = "100,1000,10000,100000")]
        #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
        bodies: Vec<u32>,
        #[command(flatten)]
        study: study::Arguments,
    },
}

pub(crate) fn run(program: &Program, arguments: Arguments, options: &Options) -> Result<Outcome> {
    let Arguments::Snapshot { bodies, study } = arguments;
    match &study.source {
        Some(source) => study::run(program, source, &study, options),
        None => records::run(bodies, options),
    }
}
