//! `fpsim run`: stepping a named scene, a scene file or a saved world.

use crate::{Options, Outcome, files, output};
use anyhow::{Context, Result, bail, ensure};
use fp_arena::{SavedWorld, Snapshot, SnapshotRing};
use fp_cli::Source;
use fp_scenes::{BodyState, Scene, Simulation};
use std::{
    collections::BTreeMap,
    num::NonZeroU32,
    path::{Path, PathBuf},
};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A scene file, a saved world, or a name such as pyramid-2d
    scene: PathBuf,
    /// How many more ticks to step
    #[arg(long, default_value_t = 600, value_name = "N")]
    ticks: u32,
    /// Report after every K ticks, as well as at the end
    #[arg(long, value_name = "K")]
    every: Option<NonZeroU32>,
    /// On every tick, go back D ticks and check that they repeat. At most 120
    #[arg(long, default_value_t = 0, value_name = "D")]
    #[arg(value_parser = clap::value_parser!(u8).range(..=120))]
    rollback: u8,
    /// Write the last state as a saved world
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub(crate) fn run(arguments: Arguments, options: &Options) -> Result<Outcome> {
    let Arguments { scene, ticks, every, rollback, save } = arguments;
    save.as_deref().map(files::check_writable).transpose()?;
    let mut simulation = open(&scene, save.as_deref())?;
    simulation.set_simd(options.simd)?;
    simulation.set_threads(options.threads.into())?;
    let mut past = (rollback > 0).then(|| Past::new(rollback, &simulation));

    let progress = output::progress("ticks", ticks.into());
    for done in 1..=ticks {
        simulation.step();
        if let Some(past) = &mut past
            && let Some(difference) = past.repeat(done.into(), &mut simulation)?
        {
            let tick = simulation.tick();
            return Ok(Outcome::CheckFailed(format!(
                "tick {tick} differs after a rollback: {difference}"
            )));
        }
        if done < ticks && every.is_some_and(|every| done % every == 0) {
            progress.suspend(|| report(&simulation, options))?;
            if output::is_closed() && save.is_none() && past.is_none() {
                break;
            }
        }
        progress.inc(1);
    }
    drop(progress);
    if let Some(path) = save {
        files::write(&path, &simulation.save().to_bytes()?)?;
    }
    report(&simulation, options).map(|()| Outcome::Success)
}

/// A scene or a saved world, for `bench snapshot` to play again and again.
pub(crate) fn source(path: &Path) -> Result<Source> {
    let start = open(path, None)?;
    Ok(Box::new(move |ticks, observe| {
        let mut simulation = start.clone();
        for tick in 0..ticks.end {
            simulation.step();
            if tick >= ticks.start {
                observe(simulation.arena());
            }
        }
        Ok(())
    }))
}

/// A file wins over a named scene. Only a saved world may be the same file as `save`.
fn open(path: &Path, save: Option<&Path>) -> Result<Simulation> {
    if !path.is_file()
        && let Some(scene) = path.to_str().and_then(Scene::named)
    {
        return Ok(Simulation::new(&scene)?);
    }
    if !path.try_exists().with_context(|| format!("cannot read {}", path.display()))? {
        let names = Scene::names().collect::<Vec<_>>().join(", ");
        bail!("{}: no such file, and no such scene among {names}", path.display());
    }
    files::parse(path, |bytes| {
        ensure!(!bytes.is_empty(), "the file is empty");
        if !SavedWorld::has_signature(bytes) {
            save.map(|save| files::check_distinct(save, path)).transpose()?;
            return Ok(Simulation::new(&Scene::from_json(bytes)?)?);
        }
        let (simulation, loaded) = Simulation::load(&SavedWorld::from_bytes(bytes)?)?;
        loaded.changes.iter().for_each(|change| output::log(format_args!("note: {change}")));
        if loaded.rebuilt {
            output::log("note: contacts were rebuilt, so hashes may differ from an unbroken run's");
        }
        Ok(simulation)
    })
}

/// The latest states, by the number of ticks stepped in this run.
struct Past {
    depth: u64,
    ring: SnapshotRing,
    first_time: Snapshot,
}

impl Past {
    fn new(depth: u8, simulation: &Simulation) -> Self {
        let mut ring = SnapshotRing::new(usize::from(depth) + 1);
        ring.save(0, simulation.arena());
        Self { depth: depth.into(), ring, first_time: Snapshot::default() }
    }

    /// Simulates the ticks up to `now` again, and names a field that comes out differently.
    fn repeat(&mut self, now: u64, simulation: &mut Simulation) -> Result<Option<String>> {
        simulation.arena().save(&mut self.first_time);
        let start = now.saturating_sub(self.depth);
        self.ring.restore(start, simulation.arena_mut())?;
        for tick in start + 1..=now {
            simulation.step();
            self.ring.save(tick, simulation.arena());
        }
        // Equal states may differ in spare capacity, so the bytes are only a shortcut.
        if self.first_time.bytes() == simulation.arena().state_bytes() {
            return Ok(None);
        }
        Ok(self.first_time.diff(simulation.arena(), 1).first().map(ToString::to_string))
    }
}

#[derive(serde::Serialize)]
struct Report<'a> {
    tick: u64,
    hash: String,
    state_bytes: usize,
    simd: &'static str,
    bodies: BTreeMap<&'a str, BodyState>,
}

fn report(simulation: &Simulation, options: &Options) -> Result<()> {
    let report = Report {
        tick: simulation.tick(),
        hash: output::hex(simulation.arena().hash()),
        state_bytes: simulation.arena().state_bytes().len(),
        simd: options.simd.name(),
        bodies: simulation.named_bodies().collect(),
    };
    if options.json {
        return output::json(&report);
    }
    let Report { tick, hash, state_bytes, simd, bodies } = report;
    output::line(format_args!("tick {tick}  hash {hash}  {state_bytes} bytes  {simd}"))?;
    output::table(bodies.into_iter().map(|(name, state)| {
        let (at, velocity, asleep) = match state {
            BodyState::Two { position, velocity, asleep, .. } => {
                (position.to_string(), velocity.to_string(), asleep)
            }
            BodyState::Three { position, velocity, asleep, .. } => {
                (position.to_string(), velocity.to_string(), asleep)
            }
        };
        let motion = if asleep { "asleep".into() } else { format!("moving {velocity}") };
        [format!("  {name}"), format!("at {at}"), motion]
    }))
}
