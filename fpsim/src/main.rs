//! The command line. Each subcommand is a file in `commands`.

#![forbid(unsafe_code)]

mod commands;
mod files;
mod nav;
mod output;

use clap::{Args, Parser};
use commands::Command;
use fp_physics_core::Simd;
use std::process::ExitCode;

/// Deterministic simulation for multiplayer games.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 success, 1 a check failed, 2 bad input.")]
struct Cli {
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Option<Command>,
}

/// What every subcommand takes.
#[derive(Args)]
#[command(next_help_heading = "Global options")]
struct Options {
    /// Print only JSON, one object a line
    #[arg(long, global = true)]
    json: bool,
    /// The solver's instruction set: auto, portable, avx2, avx512 or neon
    #[arg(long, global = true, default_value = "auto", value_name = "SET")]
    simd: Simd,
    /// Threads for each step, at most 64
    #[arg(long, global = true, default_value_t = 1, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=64))]
    threads: u16,
}

/// How a subcommand ended when its input was good. Bad input is an `Err`.
enum Outcome {
    Success,
    /// A desync, a mismatch or a difference, which the text describes.
    CheckFailed(String),
}

fn main() -> ExitCode {
    let Cli { options, command } = Cli::parse();
    fp_samples::set_defaults(options.simd, options.threads.into());
    match command.unwrap_or_default().run(&options) {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::CheckFailed(cause)) => {
            output::log(format_args!("fpsim: {cause}"));
            ExitCode::from(1)
        }
        Err(error) if error.is::<output::ReaderLeft>() => ExitCode::SUCCESS,
        Err(error) => {
            output::log(format_args!("fpsim: {error:#}"));
            ExitCode::from(2)
        }
    }
}
