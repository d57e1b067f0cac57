//! `fpsim replay`: simulating a recorded match again, against its hashes.

use crate::{Options, Outcome, files, output};
use anyhow::{Context, Result, ensure};
use fp_arena::SavedWorld;
use fp_rollback::{Error, Replay};
use fp_samples::{Sample, Visitor};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// What `fpsim match --record` wrote
    file: PathBuf,
    /// Go to this tick from the nearest keyframe, instead of playing all of it
    #[arg(long, value_name = "TICK")]
    seek: Option<u32>,
    /// Write the state at that tick as a saved world, for `fpsim diff`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub(crate) fn run(Arguments { file, seek, save }: Arguments, options: &Options) -> Result<Outcome> {
    if let Some(path) = &save {
        files::check_writable(path)?;
        files::check_distinct(path, &file)?;
    }
    let replay = files::parse(&file, Replay::from_bytes)?;
    let (name, game, last) = (file.display(), replay.game(), replay.ticks());
    ensure!(
        seek.is_none_or(|tick| tick <= last),
        "{name} ends at tick {last}, before that of --seek"
    );

    let played = fp_samples::visit(game, Watch { replay: &replay, seek });
    let Reached { tick, hash, world, differences, outcome } =
        match played.with_context(|| format!("{name} is of the unknown game {game:?}"))? {
            Err(error @ Error::ReplayDiverged { .. }) => {
                return Ok(Outcome::CheckFailed(format!("{name}: {error}")));
            }
            played => played.with_context(|| name.to_string())?,
        };
    if let Some(path) = save {
        files::write(&path, &world.to_bytes()?)?;
    }
    let (hash, complete) = (output::hex(hash), replay.is_complete());
    if !complete {
        output::log(format_args!("note: {name} stops at tick {last}, before the end of the match"));
    }
    let exact = differences.is_empty();
    if !exact {
        output::log(format_args!(
            "note: another build recorded {name}, so it is approximate between keyframes:"
        ));
        differences.iter().for_each(|line| output::log(format_args!("  {line}")));
    }
    if options.json {
        output::json(&serde_json::json!({
            "tick": tick, "hash": hash, "complete": complete,
            "exact": exact, "differences": differences, "outcome": outcome,
        }))?;
    } else {
        let outcome = outcome.map(|it| format!("  outcome {it}")).unwrap_or_default();
        output::line(format_args!("{game}  tick {tick}  hash {hash}{outcome}"))?;
    }
    Ok(Outcome::Success)
}

struct Reached {
    tick: u32,
    hash: u64,
    world: SavedWorld,
    /// From the build that recorded it.
    differences: Vec<String>,
    outcome: Option<String>,
}

struct Watch<'a> {
    replay: &'a Replay,
    seek: Option<u32>,
}

impl Visitor for Watch<'_> {
    type Output = Result<Reached, Error>;

    fn visit<G: Sample>(self) -> Self::Output {
        let mut playback = self.replay.play::<G>()?;
        if let Some(tick) = self.seek {
            playback.seek(tick)?;
        } else {
            let progress = output::progress("ticks", self.replay.ticks().into());
            while playback.step()? {
                progress.set_position(playback.tick().into());
            }
        }
        Ok(Reached {
            tick: playback.tick(),
            hash: playback.view().hash(),
            world: SavedWorld::new(playback.view()),
            differences: playback.differences().to_vec(),
            outcome: playback.outcome().map(|outcome| format!("{outcome:?}")),
        })
    }
}
