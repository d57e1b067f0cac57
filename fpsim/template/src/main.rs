//! The game's command line: try `--help`.

use fp_cli::{Playable, Program};

fn main() -> std::process::ExitCode {
    Program::new(env!("CARGO_PKG_NAME"))
        .game(Playable::<game::Sumo>::new(game::setup()))
        .golden(game::golden(), include_str!("../golden.txt"))
        .run()
}
