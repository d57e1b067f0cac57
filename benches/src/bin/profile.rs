//! Where the time of a step goes, on one scene and with no peers.

use anyhow::Result;
use benches::{
    callgrind::{self, Summary},
    clock::show,
    engines::ours::Ours,
    runner::{Contender, DEPTH, Runner},
    workload::Workload,
};
use clap::Parser;
use fp_physics_core::{Simd, Stage, StepStats};
use fp_scenes::{Dimensions, Engine};
use std::{collections::BTreeMap, hint::black_box, time::Instant};

/// Prints the time that each stage of a step takes.
///
/// Under `valgrind --tool=callgrind --instr-atstart=no`, only the measured ticks are counted.
#[derive(Parser)]
struct Options {
    /// Such as pyramid-2d, pile-3d, ragdolls-2d, game-3d, heaps-10000-2d or a scene file
    scene: String,
    /// Ticks to measure, after the scene has settled [default: 120, or the whole run of a scene in motion]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    ticks: Option<u32>,
    /// Steps to take before measuring [default: the scene's own]
    #[arg(long)]
    settle: Option<u32>,
    /// Measure rollback ticks: a restore, then eight steps with a save after each
    #[arg(long)]
    rollback: bool,
    /// Hash the state after each tick
    #[arg(long)]
    hash: bool,
    /// The instruction set: auto, portable, avx2, avx512 or neon
    #[arg(long, default_value = "auto")]
    simd: Simd,
    /// Threads for each step. More than one needs the feature `rayon`
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Read no clocks, and print only the size of the state, as JSON
    #[arg(long)]
    json: bool,
}

/// What time is spent on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Restore,
    Edits,
    Step(Stage),
    Save,
    Hash,
}

/// Seconds, for each part.
type Laps = BTreeMap<Part, f64>;

fn main() -> Result<()> {
    let options = Options::parse();
    let mut workload = Workload::named(&options.scene)?;
    let (settle, ticks) = match (options.ticks, workload.run_ticks) {
        (None, whole @ 1..) => (0, whole),
        (ticks, _) => (workload.settling_ticks, ticks.unwrap_or(120)),
    };
    workload.settling_ticks = options.settle.unwrap_or(settle);
    match workload.scene.dimensions {
        Dimensions::Two => run::<2, fp_physics2d::Dim2>(&options, &workload, ticks),
        Dimensions::Three => run::<3, fp_physics3d::Dim3>(&options, &workload, ticks),
    }
}

fn run<const D: usize, S: Engine<D>>(
    options: &Options,
    workload: &Workload,
    ticks: u32,
) -> Result<()> {
    let mut runner = Ours::<D, S>::settled(workload, options.simd)?;
    runner.engine.world.set_threads(options.threads)?;
    if options.rollback {
        runner.fill_ring();
    }
    if options.hash {
        // The first hash of a large state reads all of it.
        runner.engine.world.hash();
    }
    if options.json {
        let tick = if options.rollback { Runner::rollback_tick } else { Runner::step };
        callgrind::counted(|| {
            for _ in 0..ticks {
                tick(&mut runner);
                black_box(options.hash.then(|| runner.engine.world.hash()));
            }
        });
        let bytes = runner.engine.world.arena().state_bytes().len();
        println!("{}", serde_json::to_string(&Summary { bytes })?);
        return Ok(());
    }

    let ticks: Vec<Laps> =
        callgrind::counted(|| (0..ticks).map(|_| timed_tick(&mut runner, options)).collect());
    let kind = if options.rollback { "rollback ticks" } else { "steps" };
    println!("{} on {}, {} {kind}\n", options.scene, options.simd, ticks.len());
    print_times(&ticks);

    let world = &runner.engine.world;
    let StepStats { awake_bodies, contacts, near_pairs, collisions, colours, fast_bodies, .. } =
        runner.engine.stats;
    println!(
        "\nlast step: {awake_bodies} awake bodies ({fast_bodies} fast), {contacts} contacts in \
         {colours} colours, {near_pairs} near pairs, {collisions} pairs collided"
    );
    let bodies = workload.moving_bodies().max(1);
    let (saved, live) = (world.arena().state_bytes().len(), world.arena().live_bytes());
    println!("state: {saved} bytes, {} a body ({} in use)", saved / bodies, live / bodies);
    println!("hash: {:016x}", world.hash());
    Ok(())
}

fn timed_tick<const D: usize, S: Engine<D>>(
    runner: &mut Runner<Ours<D, S>>,
    &Options { rollback: is_rollback, hash, .. }: &Options,
) -> Laps {
    let mut marks = Vec::with_capacity(256);
    let start = Instant::now();
    let mut finished = |part| marks.push((part, Instant::now()));
    if is_rollback {
        runner.restore();
        finished(Part::Restore);
    }
    for _ in 0..if is_rollback { DEPTH } else { 1 } {
        runner.play_script();
        finished(Part::Edits);
        let ours = &mut runner.engine;
        ours.stats = ours.world.step_profiled(|stage| finished(Part::Step(stage)));
        if is_rollback {
            runner.save();
            finished(Part::Save);
        }
    }
    if hash {
        black_box(runner.engine.world.hash());
        finished(Part::Hash);
    }

    let (mut laps, mut previous) = (Laps::new(), start);
    for (part, time) in marks {
        *laps.entry(part).or_default() += (time - previous).as_secs_f64();
        previous = time;
    }
    laps
}

/// The median shrugs off other processes; the mean shows work that comes only now and then.
fn print_times(ticks: &[Laps]) {
    let median_and_mean = |mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        (times[times.len() / 2], times.iter().sum::<f64>() / times.len() as f64)
    };
    let total = median_and_mean(ticks.iter().map(|laps| laps.values().sum()).collect());
    let print = |name: &str, (median, mean): (f64, f64)| {
        let share = 100.0 * median / total.0;
        println!("{name:<13}{:>10}{share:>6.0}%{:>11}", show(median), show(mean));
    };
    println!("{:<13}{:>10}{:>7}{:>11}", "stage", "median", "share", "mean");
    for part in ticks[0].keys() {
        let name = match part {
            Part::Restore => "restore".into(),
            Part::Edits => "edits".into(),
            Part::Step(stage) => stage.to_string(),
            Part::Save => "save".into(),
            Part::Hash => "hash".into(),
        };
        let times = ticks.iter().map(|laps| laps.get(part).copied().unwrap_or(0.0));
        print(&name, median_and_mean(times.collect()));
    }
    print("total", total);
}
