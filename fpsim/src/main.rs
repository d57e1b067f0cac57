//! The command line: `fp-cli` with the sample games, and the subcommands in `commands`.

#![forbid(unsafe_code)]

mod commands;
mod nav;
mod shove_text;

use commands::Command;
use fp_arena::State;
use fp_cli::{Options, Outcome, Playable, Program, files, output};
use fp_rollback::Setup;
use fp_samples::{Dodgeball, Fighter, Joyride, Sample, Shove};
use std::process::ExitCode;

fn sample<G: Sample>() -> Playable<G> {
    Playable::new(Setup::new(G::PLAYERS, State::initial())).with_bodies(G::with_bodies)
}

fn program() -> Program {
    let demo = sample::<Shove>().with_terminal(shove_text::controls, shove_text::lines);
    let program = Program::new("fpsim").scenes(commands::run::source);
    program
        .game(demo)
        .game(sample::<Fighter>())
        .game(sample::<Dodgeball>())
        .game(sample::<Joyride>())
}

fn parser(program: &Program) -> clap::Command {
    let crates = "Crates in the demo game, at most 20,000";
    (program.command::<Command>())
        .about("Deterministic simulation for multiplayer games")
        .version(env!("CARGO_PKG_VERSION"))
        .mut_subcommands(|command| match command.get_name() {
            "match" => command.mut_arg("bodies", |it| it.help(format!("{crates} [default: 200]"))),
            "serve" => command.mut_arg("bodies", |it| it.help(crates).default_value("40")),
            _ => command,
        })
}

fn main() -> ExitCode {
    let program = program();
    program.run_with(parser(&program), Command::run)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_help_has_examples_that_parse() {
        let program = super::parser(&super::program());
        for command in program.get_subcommands().chain([&program]) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<_> = help.lines().filter(|it| it.starts_with("  fpsim")).collect();
            assert!(!examples.is_empty(), "{} has none", command.get_name());
            for example in examples {
                let line = example.replace("HEX", &"0".repeat(64));
                let error = program.clone().try_get_matches_from(line.split_whitespace()).err();
                assert!(error.is_none(), "{example}: {error:?}");
            }
        }
    }
}
