//! `replay`: simulating a recorded match again, against its hashes.

use crate::{Options, Outcome, Playable, Program, files, output};
use anyhow::{Context, Result, ensure};
use fp_arena::SavedWorld;
use fp_rollback::{Error, Game, Replay};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// What `match --record` wrote
    file: PathBuf,
    /// Go to this tick from the nearest keyframe, instead of playing all of it
    #[arg(long, value_name = "TICK")]
    seek: Option<u32>,
    /// Write the state at that tick as a saved world, for `diff`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub(crate) fn run(
    program: &Program,
    Arguments { file, seek, save }: Arguments,
    options: &Options,
) -> Result<Outcome> {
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

    let known = program.find(Some(game)).ok();
    let played = known.map(|game| game.watch(&replay, seek));
    let played = played.with_context(|| {
        format!("{name} is of the unknown game {game:?}: use the `replay` of that game's program")
    })?;
    let Reached { tick, hash, world, differences, outcome } = match played {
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

pub(crate) struct Reached {
    tick: u32,
    hash: u64,
    world: SavedWorld,
    /// From the build that recorded it.
    differences: Vec<String>,
    outcome: Option<String>,
}

pub(crate) fn watch<G: Game>(
    game: &Playable<G>,
    replay: &Replay,
    seek: Option<u32>,
) -> Result<Reached, Error> {
    let mut playback = replay.play_with::<G>(&game.resources)?;
    if let Some(tick) = seek {
        playback.seek(tick)?;
    } else {
        let progress = output::progress("ticks", replay.ticks().into());
        while playback.step()? {
            progress.set_position(playback.tick().into());
        }
    }
    Ok(Reached {
        tick: playback.tick(),
        hash: playback.view().hash(),
        world: playback.game().saved_world(playback.view()),
        differences: playback.differences().to_vec(),
        outcome: playback.outcome().map(|outcome| format!("{outcome:?}")),
    })
}
