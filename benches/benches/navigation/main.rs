//! Paths against polyanya, crowds against Detour, and the cost of carving.
//!
//! ```sh
//! cargo bench -p benches --features navigation --bench navigation -- [paths [MESH SCEN] | crowds | carving | army [MAP]]
//! ```
//!
//! `paths` takes a `.mesh` file of format 2 and its `.scen` file, and `army` a Moving AI `.map`
//! file. Without, each makes a map of its own.

mod army;
mod carving;
mod crowds;
mod detour;
mod paths;

use std::time::Duration;

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Fallible {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => [paths::generated, crowds::run, carving::run, || army::run(None)]
            .iter()
            .try_for_each(|run| run()),
        ["army"] => army::run(None),
        ["army", map] => army::run(Some(map)),
        ["paths"] => paths::generated(),
        ["paths", mesh, scenarios] => paths::from_files(mesh, scenarios),
        ["crowds"] => crowds::run(),
        ["carving"] => carving::run(),
        _ => Err("expected `paths [MESH SCEN]`, `crowds`, `carving` or `army [MAP]`".into()),
    }
}

/// Set `ROUNDS=1` to count instructions.
fn rounds() -> u32 {
    std::env::var("ROUNDS").ok().and_then(|rounds| rounds.parse().ok()).unwrap_or(5)
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

fn float(value: fp_math::Fp) -> f32 {
    value.raw() as f32 / 65536.0
}
