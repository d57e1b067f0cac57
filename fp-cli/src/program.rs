//! Parsing the command line, and the exit status.

use crate::{
    Playable, Source,
    commands::{Command, verify},
    output,
    playable::AnyGame,
};
use anyhow::{Context, Result};
use clap::{
    Args, CommandFactory, FromArgMatches, Parser, Subcommand, builder::PossibleValuesParser,
};
use fp_arena::Cpu;
use fp_physics_core::Simd;
use fp_rollback::{Game, testing::Golden};
use std::{path::Path, process::ExitCode};

/// Stands for the program's name in [`examples`].
const PROGRAM: &str = "{program}";

/// Matches, replays, a server and determinism checks.
#[derive(Parser)]
struct Cli<Own: Subcommand> {
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Option<Command<Own>>,
}

/// What every subcommand takes.
#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub struct Options {
    /// Print only JSON, one object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// The solver's instruction set: auto, portable, avx2, avx512 or neon
    #[arg(long, global = true, default_value = "auto", value_name = "SET")]
    pub simd: Simd,
    /// Threads for each step, at most 64
    #[arg(long, global = true, default_value_t = 1, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=64))]
    pub threads: u16,
}

/// How a subcommand ended when its input was good. Bad input is an `Err`.
pub enum Outcome {
    /// Status 0.
    Success,
    /// A desync, a mismatch or a difference, which the text describes.
    CheckFailed(String),
}

/// The end of a help text: each of `lines` as a call of the program.
pub fn examples(lines: &[&str]) -> String {
    lines.iter().fold("Examples:".into(), |text, line| format!("{text}\n  {PROGRAM} {line}"))
}

/// A command line for your games.
pub struct Program {
    pub(crate) name: &'static str,
    games: Vec<Box<dyn AnyGame>>,
    golden: (Golden, &'static str),
    pub(crate) open_scene: Option<fn(&Path) -> Result<Source>>,
}

impl Program {
    /// `name` is that of the executable.
    pub fn new(name: &'static str) -> Self {
        Self { name, games: Vec::new(), golden: Default::default(), open_scene: None }
    }

    /// Adds a game. The first is the default of `match`, and the one that `serve` and `join` play.
    #[must_use]
    pub fn game<G: Game>(mut self, game: Playable<G>) -> Self {
        self.games.push(Box::new(game));
        self
    }

    /// Sets the scenes of `verify`, and the text of their pin file.
    #[must_use]
    pub fn golden(self, scenes: Golden, pins: &'static str) -> Self {
        Self { golden: (scenes, pins), ..self }
    }

    /// Lets `bench snapshot` take whatever `open` does, beside replays.
    #[doc(hidden)]
    #[must_use]
    pub fn scenes(self, open: fn(&Path) -> Result<Source>) -> Self {
        Self { open_scene: Some(open), ..self }
    }

    /// Runs the command that the process was given. The status is 0 for success, 1 if a check
    /// failed, and 2 for bad input.
    pub fn run(self) -> ExitCode {
        let (golden, pins) = &self.golden;
        self.run_with(self.command::<verify::Verify>(), |command, options| {
            verify::run(command, golden, pins, options)
        })
    }

    /// The parser, with the subcommands of `Own` in place of `verify`.
    #[doc(hidden)]
    pub fn command<Own: Subcommand>(&self) -> clap::Command {
        let closing = examples(&["match --rtt-ms 250 --loss 0.1", "verify"])
            + "\n\nExit status: 0 success, 1 a check failed, 2 bad input.";
        let named = |command: clap::Command| {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            command.after_help(help.replace(PROGRAM, self.name))
        };
        let names = || self.games.iter().map(|game| game.name());
        let games = |arg: clap::Arg| {
            arg.value_parser(PossibleValuesParser::new(names())).default_values(names().next())
        };
        named(Cli::<Own>::command().name(self.name).after_help(closing))
            .mut_subcommands(
                |it| if it.get_name() == "match" { it.mut_arg("game", games) } else { it },
            )
            .mut_subcommands(named)
    }

    /// As [`run`](Self::run), with a parser from [`command`](Self::command).
    #[doc(hidden)]
    pub fn run_with<Own: Subcommand>(
        &self,
        parser: clap::Command,
        run_own: impl FnOnce(Own, &Options) -> Result<Outcome>,
    ) -> ExitCode {
        let Cli { options, command } =
            Cli::from_arg_matches(&parser.get_matches()).unwrap_or_else(|error| error.exit());
        Cpu::from(options.simd).with_threads(options.threads).make_default();
        let (cause, status) = match command.unwrap_or_default().run(self, &options, run_own) {
            Ok(Outcome::Success) => return ExitCode::SUCCESS,
            Ok(Outcome::CheckFailed(cause)) => (cause, 1),
            Err(error) => (format!("{error:#}"), 2),
        };
        output::log(format_args!("{}: {cause}", self.name));
        ExitCode::from(status)
    }

    /// The game of this name, or the first.
    pub(crate) fn find(&self, name: Option<&str>) -> Result<&dyn AnyGame> {
        let game = self.games.iter().find(|game| name.is_none_or(|name| game.name() == name));
        game.map(Box::as_ref).with_context(|| format!("{} has no such game", self.name))
    }
}
