//! `bench snapshot SOURCE`: a [`Study`] of a replay, a scene or a saved world.

use crate::{
    Options, Outcome, Playable, Program, files, output,
    snapshots::{Case, Study, plot},
};
use anyhow::{Context, Result, ensure};
use fp_arena::Arena;
use fp_rollback::{Game, Replay};
use std::{
    ops::Range,
    path::{Path, PathBuf},
};

/// Simulates from its start, and shows the state after each tick in the range. It may end early.
pub type Source = Box<dyn FnMut(Range<u32>, &mut dyn FnMut(&Arena)) -> Result<()>>;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A replay or, in fpsim, a scene file, a saved world or a name such as pile-2d
    pub(super) source: Option<PathBuf>,
    /// How many ticks of the source to measure, at most 100,000
    #[arg(long, default_value_t = 300, value_name = "N", requires = "source")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    ticks: u32,
    /// How many ticks to simulate first
    #[arg(long, default_value_t = 0, value_name = "N", requires = "source")]
    skip: u32,
    /// Block sizes: powers of two from 64 to 65,536
    #[arg(long, value_name = "N,..", value_delimiter = ',', requires = "source")]
    #[arg(default_values_t = Study::default().block_bytes)]
    block_bytes: Vec<usize>,
    /// How many states a ring holds, from 2 to 128
    #[arg(long, value_name = "N,..", value_delimiter = ',', requires = "source")]
    #[arg(default_values_t = Study::default().depths)]
    depth: Vec<usize>,
    /// Draw the results as SVG
    #[arg(long, value_name = "FILE", requires = "source")]
    plot: Option<PathBuf>,
}

pub(super) fn run(
    program: &Program,
    path: &Path,
    arguments: &Arguments,
    options: &Options,
) -> Result<Outcome> {
    if let Some(picture) = &arguments.plot {
        files::check_writable(picture)?;
        files::check_distinct(picture, path)?;
    }
    let study =
        (Study::default().with_block_bytes(&*arguments.block_bytes)).with_depths(&*arguments.depth);
    let ticks = arguments.skip..arguments.skip.saturating_add(arguments.ticks);
    let mut source = open(program, path)?;
    let progress = output::progress("runs", study.plays() as u64);
    let cases = study.run(|observe| {
        progress.inc(1);
        source(ticks.clone(), observe).with_context(|| path.display().to_string())
    })?;
    drop(progress);
    if let Some(picture) = &arguments.plot {
        files::write(picture, plot(&cases)?.as_bytes())?;
    }
    if options.json { cases.iter().try_for_each(output::json) } else { print_table(&cases) }?;
    Ok(Outcome::Success)
}

fn open(program: &Program, path: &Path) -> Result<Source> {
    if let Some(open_scene) = program.open_scene
        && !(path.is_file() && Replay::has_signature(&files::read(path)?))
    {
        return open_scene(path);
    }
    let replay = files::parse(path, Replay::from_bytes)?;
    let (name, game) = (path.display(), replay.game());
    let known = program.find(Some(game)).ok().with_context(|| {
        format!("{name} is of the unknown game {game:?}: use that game's program")
    })?;
    if !replay.is_complete() {
        let last = replay.ticks();
        output::log(format_args!("note: {name} stops at tick {last}, before the end of the match"));
    }
    Ok(known.replay_source(replay))
}

pub(crate) fn replay_source<G: Game>(game: &Playable<G>, replay: Replay) -> Source {
    let resources = game.resources.clone();
    Box::new(move |ticks, observe| {
        let last = replay.ticks();
        ensure!(ticks.start < last, "it ends at tick {last}, and --skip is {}", ticks.start);
        let mut playback = replay.play_with::<G>(&resources)?;
        playback.seek(ticks.start)?;
        while playback.tick() < ticks.end && playback.step()? {
            observe(playback.arena());
        }
        Ok(())
    })
}

fn print_table(cases: &[Case]) -> Result<()> {
    let titles = [
        "depth",
        "method",
        "block",
        "changed",
        "ticks",
        "copied",
        "ring",
        "save µs",
        "p99",
        "restore µs",
        "p99",
    ];
    let micros = |ns: u64| format!("{:.2}", ns as f64 / 1e3);
    let percent = |fraction: f64| (100.0 * fraction) as f32;
    let rows = cases.iter().map(|case| {
        [
            case.depth.to_string(),
            case.method.to_string(),
            case.block_bytes.map_or_else(String::new, |size| size.to_string()),
            match case.class {
                Some([low, high]) => format!("{} to {}%", percent(low), percent(high)),
                None => format!("mean {:.2}%", percent(case.changed)),
            },
            case.ticks.to_string(),
            case.copied_bytes.to_string(),
            case.ring_bytes.to_string(),
            micros(case.save_ns.median),
            micros(case.save_ns.p99),
            micros(case.restore_ns.median),
            micros(case.restore_ns.p99),
        ]
    });
    output::table([titles.map(String::from)].into_iter().chain(rows))
}
