//! What frames with wrong guesses cost: with results reused, in full, and on the peers.

use anyhow::{Result, ensure};
use benches::{
    clock::show,
    engines::ours::Ours,
    frames::{RING, Times, play},
    workload::MatchWorkload,
};
use clap::Parser;
use fp_physics_core::Simd;
use fp_scenes::{Dimensions, Engine};

/// What a frame may take, for the size of the largest match.
const BUDGET_SECONDS: f64 = 0.004;
/// The most crates that are tried.
const MAX_CRATES: u32 = 20_000;

/// Prints the tables of docs/resimulation.md.
#[derive(Parser)]
struct Options {
    /// The length of each match
    #[arg(long, default_value_t = 600, value_parser = clap::value_parser!(u16).range(60..))]
    frames: u16,
    /// How often each match is played. Each frame counts with its best time
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// Also find the most crates with which 99 frames in 100 take under 4 ms
    #[arg(long)]
    largest: bool,
}

/// Plays a match, or gives `None` for one that it cannot play.
type Contender = fn(&MatchWorkload, usize) -> Result<Option<Times>>;

const CONTENDERS: &[(&str, Contender)] = &[
    ("Ours, in full", |game, frames| ours(game, frames, 0)),
    ("Ours", |game, frames| ours(game, frames, RING as u32)),
    #[cfg(feature = "box2d")]
    ("Box2D", |game, frames| flat_peer(game, frames, benches::engines::box2d::Box2d::new)),
    #[cfg(feature = "rapier2d")]
    ("Rapier", |game, frames| {
        use benches::engines::rapier::{Saving, flat::Rapier};
        flat_peer(game, frames, |scene| Rapier::new(scene, Saving::Clone))
    }),
];

fn ours(game: &MatchWorkload, frames: usize, reuse_ticks: u32) -> Result<Option<Times>> {
    fn on<const D: usize, S: Engine<D>>(
        game: &MatchWorkload,
        frames: usize,
        reuse_ticks: u32,
    ) -> Result<Times> {
        let simd = Simd::available().find(|&it| it == Simd::Avx2).unwrap_or(Simd::best());
        let mut engine = Ours::<D, S>::settled(&game.workload, simd)?.engine;
        engine.world.arena_mut().set_reuse_ticks(reuse_ticks);
        Ok(play(&mut engine, game.players, frames))
    }
    Ok(Some(match game.workload.scene.dimensions {
        Dimensions::Two => on::<2, fp_physics2d::Dim2>(game, frames, reuse_ticks)?,
        Dimensions::Three => on::<3, fp_physics3d::Dim3>(game, frames, reuse_ticks)?,
    }))
}

/// The 3D match has characters, and no two movers do the same work.
#[cfg(any(feature = "box2d", feature = "rapier2d"))]
fn flat_peer<E: benches::engines::Engine>(
    game: &MatchWorkload,
    frames: usize,
    build: impl Fn(&fp_scenes::Scene) -> Result<E>,
) -> Result<Option<Times>> {
    if game.workload.scene.dimensions == Dimensions::Three {
        return Ok(None);
    }
    let mut engine =
        benches::runner::Runner::settle(build(&game.workload.scene)?, &game.workload).engine;
    Ok(Some(play(&mut engine, game.players, frames)))
}

fn main() -> Result<()> {
    let options = Options::parse();
    ensure!(!cfg!(debug_assertions), "times need an optimised build: add --release");
    println!(
        "| Match | Engine | A tick simulated again | Mean frame | Worst frame |\n|---|---|---|---|---|"
    );
    let games = [
        ("12 players, 1,500 crates", MatchWorkload::shove(12, 1500)),
        ("32 characters, 2,000 props, 3D", MatchWorkload::yard(32, 2000)),
        ("One heap of 400, stirred", MatchWorkload::heap(400)),
    ];
    for (title, game) in games {
        let mut in_full = None;
        for (name, contender) in CONTENDERS {
            let Some(times) = best(*contender, &game, &options)? else { continue };
            let figures =
                [mean(&times.repeats), mean(&times.frames), percentile(times.frames, 100)];
            let base = *in_full.get_or_insert(figures);
            let cells = [0, 1, 2]
                .map(|at| format!("{} ({:.2}×)", show(figures[at]), figures[at] / base[at]));
            println!("| {title} | {name} | {} |", cells.join(" | "));
        }
    }
    if options.largest {
        println!("\n| Engine | Crates |\n|---|---|");
        for (name, contender) in CONTENDERS {
            println!("| {name} | {} |", most_crates(*contender, &options)?);
        }
    }
    Ok(())
}

fn best(contender: Contender, game: &MatchWorkload, options: &Options) -> Result<Option<Times>> {
    let mut best = contender(game, options.frames.into())?;
    for _ in 1..options.rounds {
        if let (Some(best), Some(next)) = (&mut best, contender(game, options.frames.into())?) {
            let pairs = best
                .frames
                .iter_mut()
                .zip(next.frames)
                .chain(best.repeats.iter_mut().zip(next.repeats));
            pairs.for_each(|(best, next)| *best = best.min(next));
        }
    }
    Ok(best)
}

/// Of 12 players, in steps of a quarter. It is 0 if not even 50 fit.
fn most_crates(contender: Contender, options: &Options) -> Result<u32> {
    let mut most = 0;
    for crates in
        std::iter::successors(Some(50), |it| Some(it * 5 / 4)).take_while(|&it| it <= MAX_CRATES)
    {
        let times = best(contender, &MatchWorkload::shove(12, crates), options)?;
        if times.is_none_or(|it| percentile(it.frames, 99) > BUDGET_SECONDS) {
            break;
        }
        most = crates;
    }
    Ok(most)
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len().max(1) as f64
}

fn percentile(mut times: Vec<f64>, percent: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(times.len() - 1) * percent / 100]
}
