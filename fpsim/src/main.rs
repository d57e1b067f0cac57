//! The command line. Each subcommand is a file in `commands`.

#![forbid(unsafe_code)]

mod commands;
mod files;
mod nav;
mod output;

use clap::{Args, Parser};
use commands::Command;
use fp_arena::Cpu;
use fp_physics_core::Simd;
use std::process::ExitCode;

/// Deterministic simulation for multiplayer games.
#[derive(Parser)]
#[command(version, after_help = closing_help())]
struct Cli {
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Option<Command>,
}

fn closing_help() -> String {
    let lines = ["match --rtt-ms 250 --loss 0.1", "run pile-3d --rollback 8", "verify"];
    commands::examples(&lines) + "\n\nExit status: 0 success, 1 a check failed, 2 bad input."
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
    Cpu::from(options.simd).with_threads(options.threads).make_default();
    match command.unwrap_or_default().run(&options) {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::CheckFailed(cause)) => {
            output::log(format_args!("fpsim: {cause}"));
            ExitCode::from(1)
        }
        Err(error) => {
            output::log(format_args!("fpsim: {error:#}"));
            ExitCode::from(2)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Cli;
    use clap::{CommandFactory, Parser};

    #[test]
    fn every_help_has_examples_that_parse() {
        let program = Cli::command();
        for command in program.get_subcommands().chain([&program]) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<_> = help.lines().filter(|it| it.starts_with("  fpsim")).collect();
            assert!(!examples.is_empty(), "{} has none", command.get_name());
            for example in examples {
                let line = example.replace("HEX", &"0".repeat(64));
                let error = Cli::try_parse_from(line.split_whitespace()).err();
                assert!(error.is_none(), "{example}: {error:?}");
            }
        }
    }
}
