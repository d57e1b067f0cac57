//! What snapshots that follow change cost: beside a still backdrop, and when everything moves.

use anyhow::{Result, ensure};
use benches::{
    callgrind::Counter,
    clock::{median, show, wall_seconds},
    copies,
    engines::ours::Ours,
    runner::Contender,
    workload::Workload,
};
use clap::Parser;
use fp_physics_core::Simd;
use fp_scenes::Engine;
use std::hint::black_box;

const BACKDROPS: [&str; 4] = ["sleepers", "tiles", "forest", "scattered"];
const STILL_BODIES: u32 = 20_000;
const ALL_MOVING: [&str; 7] =
    ["game-2d", "pyramid-2d", "pile-2d", "drum-2d", "pyramid-3d", "pile-3d", "heaps-10000-3d"];
/// Several, since a game does not share its caches with the other worlds.
const TICKS_PER_TURN: u32 = 10;
const COUNTED_TICKS: u32 = 4;

/// Prints the tables of docs/snapshot-cost.md.
#[derive(Parser)]
struct Options {
    /// The turns that each world takes. The median of all its ticks counts
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    rounds: u32,
    /// Count instructions beside the backdrops, and time nothing; needs valgrind
    #[arg(long)]
    instructions: bool,
}

fn main() -> Result<()> {
    let Options { rounds, instructions } = Options::parse();
    ensure!(!cfg!(debug_assertions), "times need an optimised build: add --release");
    if instructions {
        return count_backdrops();
    }
    println!("| Scene | Bytes | Rollback tick | Hash |\n|---|---|---|---|");
    time_backdrops::<2, fp_physics2d::Dim2>(rounds)?;
    time_backdrops::<3, fp_physics3d::Dim3>(rounds)?;

    println!("\n| Scene | Bytes | Copied | Save | Restore |\n|---|---|---|---|---|");
    for name in ALL_MOVING {
        let times = copies::measure(&Workload::named(name)?, rounds.div_ceil(4))?;
        let [save, restore] = [times.save, times.restore].map(|[ours, bare]| cell(ours, bare));
        println!("| {name} | {} | {} | {save} | {restore} |", times.bytes, times.copied_bytes);
    }
    Ok(())
}

/// The pyramid alone, then beside each backdrop.
fn scenes(dimensions: usize) -> impl Iterator<Item = String> {
    let beside = BACKDROPS.map(|backdrop| format!("{backdrop}-{STILL_BODIES}-{dimensions}d"));
    [format!("sleepers-0-{dimensions}d")].into_iter().chain(beside)
}

fn cell(seconds: f64, base: f64) -> String {
    format!("{} ({:.2}×)", show(seconds), seconds / base)
}

fn time_backdrops<const D: usize, S: Engine<D>>(rounds: u32) -> Result<()> {
    let mut worlds = Vec::new();
    for name in scenes(D) {
        let mut runner = Ours::<D, S>::settled(&Workload::named(&name)?, Simd::best())?;
        runner.fill_ring();
        worlds.push((name, runner, Vec::new(), Vec::new()));
    }
    // In turns, so that a change in the machine's speed favours no world.
    for _ in 0..rounds {
        for (_, runner, ticks, hashes) in &mut worlds {
            for _ in 0..TICKS_PER_TURN {
                ticks.push(wall_seconds(|| runner.rollback_tick()));
                hashes.push(wall_seconds(|| _ = black_box(runner.engine.world.hash())));
            }
        }
    }
    let mut alone = None;
    for (name, runner, ticks, hashes) in worlds {
        let (tick, hash) = (median(ticks), median(hashes));
        let alone = *alone.get_or_insert((tick, hash));
        let bytes = runner.engine.world.arena().state_bytes().len();
        println!("| {name} | {bytes} | {} | {} |", cell(tick, alone.0), cell(hash, alone.1));
    }
    Ok(())
}

fn count_backdrops() -> Result<()> {
    let counter = Counter::new()?;
    println!("| Scene | Bytes | Rollback tick | Hash |\n|---|---|---|---|");
    for dimensions in [2, 3] {
        let mut alone = None;
        for name in scenes(dimensions) {
            let plain = counter.count(&name, true, COUNTED_TICKS)?;
            let hashed = counter.count_with(&name, &["--rollback", "--hash"], COUNTED_TICKS)?;
            let counts = [plain.instructions, hashed.instructions - plain.instructions];
            let alone = *alone.get_or_insert(counts);
            let [tick, hash] = [0, 1]
                .map(|at| format!("{} ({:.2}×)", counts[at], counts[at] as f64 / alone[at] as f64));
            println!("| {name} | {} | {tick} | {hash} |", plain.bytes);
        }
    }
    Ok(())
}
