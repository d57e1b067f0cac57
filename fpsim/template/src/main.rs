//! The game's command line: try `--help`.

mod terminal;

use fp_cli::{Playable, Program};

fn main() -> std::process::ExitCode {
    let sumo = Playable::new(game::setup()).with_terminal(terminal::controls, terminal::picture);
    Program::new(env!("CARGO_PKG_NAME"))
        .game(sumo)
        .golden(game::golden(), include_str!("../golden.txt"))
        .run()
}
