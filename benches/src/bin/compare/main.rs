//! Runs our engine and its peers in turn, and reports how they compare.

mod allocator;
mod copies;
mod growth;
mod markdown;
mod moving;
mod plot;
mod rapier_simd8;
mod scenes;
mod targets;
mod threads;
mod wasm;

use anyhow::{Context, Result, ensure};
use benches::{engines::Peer, workload, write_file};
use clap::{Parser, ValueEnum};
use fp_physics_core::Simd;
use serde::Serialize;
use std::fs;

/// Compares our engine with the peers that this build has, and prints the tables.
#[derive(Parser)]
struct Options {
    /// The scenes to time, by name or as scene files
    #[arg(long, value_delimiter = ',', default_values = [&workload::MOVING[..], &workload::COMPARED].concat())]
    scenes: Vec<String>,
    /// The peers to run, of those in this build [default: all]
    #[arg(long, value_delimiter = ',')]
    peers: Vec<Peer>,
    /// What to measure beside the scenes' steps and rollback ticks [default: all]
    #[arg(long, value_delimiter = ',', num_args = 0..)]
    with: Option<Vec<Extra>>,
    /// The turns that each engine takes, of which the best counts
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=1000))]
    rounds: u32,
    /// The whole runs that each engine makes of a scene in motion
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=1000))]
    runs: u32,
    /// Write the tables into docs/performance.md, and the JSON and the plot beside it
    #[arg(long)]
    write: bool,
    /// Print only our mean tick to Rapier's in each scene in motion, as JSON
    #[arg(long, hide = true)]
    rapier_ratios: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Extra {
    /// Our other instruction sets
    Simd,
    /// Save and restore against memcpy
    Copies,
    /// Instructions and bytes as a world grows; needs valgrind
    Growth,
    /// Two threads against one; needs the feature rayon
    Threads,
    /// WebAssembly; needs Node
    Wasm,
    /// Rapier's simd8, in a second build
    RapierSimd8,
}

/// All that was measured. Times are in seconds.
#[derive(Serialize)]
struct Report {
    cpu: String,
    simd: &'static str,
    rounds: u32,
    moving: Vec<moving::Race>,
    scenes: Vec<scenes::Outcome>,
    copies: Vec<copies::Copies>,
    growth: Vec<growth::Growth>,
    threads: Vec<threads::Threads>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    ensure!(!cfg!(debug_assertions), "times need an optimised build: add --release");
    allocator::keep_freed_memory();
    let report = measure(&options)?;
    if options.rapier_ratios {
        let ratios = report.moving.iter().map(|it| it.ratio(Peer::Rapier, |run| run.mean));
        println!("{}", serde_json::to_string(&ratios.collect::<Vec<_>>())?);
        return Ok(());
    }
    let tables = markdown::tables(&report);
    println!("{tables}");
    if options.write {
        let docs = benches::workspace().join("docs");
        let page =
            fs::read_to_string(docs.join("performance.md")).context("docs/performance.md")?;
        write_file(&docs.join("performance.md"), &markdown::splice(&page, &tables)?)?;
        write_file(
            &docs.join("performance.json"),
            &(serde_json::to_string_pretty(&report)? + "\n"),
        )?;
        write_file(&docs.join("performance.svg"), &plot::svg(&report))?;
    }
    Ok(())
}

fn measure(options: &Options) -> Result<Report> {
    let wants = |extra| options.with.as_ref().is_none_or(|chosen| chosen.contains(&extra));
    let peers = if options.peers.is_empty() { Peer::value_variants() } else { &options.peers };
    let mut sets: Vec<Simd> = Simd::available().collect();
    sets.reverse();
    // The headline is on what the peers have.
    sets.sort_by_key(|&simd| simd != Simd::Avx2);
    sets.truncate(if wants(Extra::Simd) { sets.len() } else { 1 });
    let workloads = options.scenes.iter().map(|name| workload::Workload::named(name));
    let workloads = workloads.collect::<Result<Vec<_>>>()?;

    let mut report = Report {
        cpu: cpu(),
        simd: sets[0].name(),
        rounds: options.rounds,
        moving: Vec::new(),
        scenes: Vec::new(),
        copies: Vec::new(),
        growth: Vec::new(),
        threads: Vec::new(),
    };
    for (name, workload) in options.scenes.iter().zip(&workloads) {
        eprintln!("timing {name}");
        if workload.run_ticks > 0 {
            let race = moving::measure(name, workload, &sets, peers, options.runs);
            report.moving.push(race.with_context(|| name.clone())?);
            continue;
        }
        let outcome = scenes::measure(name, workload, &sets, peers, options.rounds);
        report.scenes.push(outcome.with_context(|| name.clone())?);
        if wants(Extra::Copies) {
            report.copies.push(copies::measure(name, workload, options.rounds)?);
        }
    }
    if wants(Extra::Threads) && cfg!(feature = "rayon") {
        eprintln!("timing threads");
        report.threads = threads::measure(options.rounds)?;
    }
    // These need other tools. A missing one must not cost the figures above.
    if wants(Extra::Wasm) {
        eprintln!("timing WebAssembly");
        wasm::measure(&mut report, options.rounds).unwrap_or_else(|it| left_out("wasm", it));
    }
    let has_rapier = report.moving.iter().any(|it| it.peer(Peer::Rapier).is_some());
    if wants(Extra::RapierSimd8) && has_rapier {
        eprintln!("timing Rapier with simd8");
        rapier_simd8::measure(&mut report, options.runs).unwrap_or_else(|it| left_out("simd8", it));
    }
    if wants(Extra::Growth) {
        eprintln!("counting instructions");
        report.growth = growth::measure().unwrap_or_else(|it| left_out("growth", it));
    }
    Ok(report)
}

fn left_out<T: Default>(what: &str, error: anyhow::Error) -> T {
    eprintln!("warning: {what} is not measured: {error:#}");
    T::default()
}

fn cpu() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{} ({cores} cores in use)", model.map_or(std::env::consts::ARCH, |it| it.1.trim()))
}
