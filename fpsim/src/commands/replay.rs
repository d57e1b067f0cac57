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
    let replay = files::parse(&file, Replay::from_bytes)?;
    let (name, game, last) = (file.display(), replay.game(), replay.ticks());
    ensure!(
        seek.is_none_or(|tick| tick <= last),
        "{name} ends at tick {last}, before that of --seek"
    );

    let played = fp_samples::visit(game, Watch { replay: &replay, seek });
    let (tick, hash, world) =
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
    if options.json {
        output::json(&serde_json::json!({ "tick": tick, "hash": hash, "complete": complete }))?;
    } else {
        output::line(format_args!("{game}  tick {tick}  hash {hash}"))?;
    }
    Ok(Outcome::Success)
}

struct Watch<'a> {
    replay: &'a Replay,
    seek: Option<u32>,
}

impl Visitor for Watch<'_> {
    /// The tick that was reached, its hash and its state.
    type Output = Result<(u32, u64, SavedWorld), Error>;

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
        Ok((playback.tick(), playback.view().hash(), SavedWorld::new(playback.view())))
    }
}
