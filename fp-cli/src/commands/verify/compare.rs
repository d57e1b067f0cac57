//! Comparing every tick on other CPUs with this one's.

use super::targets::{TARGETS, Target};
use crate::{Options, Outcome, files, output};
use anyhow::{Context, Result, ensure};
use fp_arena::SavedWorld;
use fp_rollback::testing::Golden;
use std::path::{Path, PathBuf};

const FOLDER: &str = "target/golden";
const LISTED_FIELDS: usize = 5;

/// The first tick at which a target differs from this machine.
#[derive(serde::Serialize)]
struct Divergence {
    scene: String,
    tick: u32,
    fields: Vec<String>,
    /// This machine's, then the target's.
    worlds: [PathBuf; 2],
}

#[derive(serde::Serialize)]
#[serde(tag = "result", rename_all = "lowercase")]
enum Verdict {
    Same { states: usize },
    Different(Divergence),
    Missing { needs: Vec<String> },
    Failed { cause: String },
}

impl Verdict {
    fn describe(&self) -> String {
        match self {
            Self::Same { states } => format!("same in all {states} states"),
            Self::Different(it) => format!("DIFFERENT from tick {} of {}", it.tick, it.scene),
            Self::Missing { needs } => format!("not run: it needs {}", needs.join(", and ")),
            Self::Failed { cause } => format!("FAILED: {cause}"),
        }
    }
}

/// With no `names`, a target that is not installed is reported and fails nothing, unless all are.
pub(super) fn run(golden: &Golden, names: &[String], options: &Options) -> Result<Outcome> {
    ensure!(
        Path::new("Cargo.toml").exists(),
        "--targets must run in the folder of the game's crate"
    );
    let ours = golden.answer("hashes")?;
    let chosen =
        TARGETS.iter().filter(|it| names.is_empty() || names.iter().any(|name| name == it.name));
    let verdicts: Vec<_> =
        chosen.map(|target| (target.name, judge(golden, &ours, target))).collect();
    print(&verdicts, options)?;

    let is_missing = |verdict: &Verdict| matches!(verdict, Verdict::Missing { .. });
    let may_skip = names.is_empty() && !verdicts.iter().all(|it| is_missing(&it.1));
    let failure = verdicts.iter().find(|(_, verdict)| {
        !(matches!(verdict, Verdict::Same { .. }) || may_skip && is_missing(verdict))
    });
    Ok(failure.map_or(Outcome::Success, |(name, verdict)| {
        Outcome::CheckFailed(format!("{name}: {}", verdict.describe()))
    }))
}

fn judge(golden: &Golden, ours: &str, target: &Target) -> Verdict {
    let needs = target.missing();
    if !needs.is_empty() {
        return Verdict::Missing { needs };
    }
    let compare = || match first_difference(ours, &target.ask("hashes")?)? {
        None => Ok(Verdict::Same { states: hashes(ours).count() }),
        Some((scene, tick)) => explain(golden, target, scene, tick).map(Verdict::Different),
    };
    compare().unwrap_or_else(|cause: anyhow::Error| Verdict::Failed { cause: format!("{cause:#}") })
}

/// Each line is a scene, a tick and a hash.
fn hashes(answer: &str) -> impl Iterator<Item = &str> {
    answer.lines().filter_map(|line| line.strip_prefix("fp-hash "))
}

fn first_difference<'a>(ours: &'a str, theirs: &str) -> Result<Option<(&'a str, u32)>> {
    let (wanted, found) = (hashes(ours).count(), hashes(theirs).count());
    ensure!(found > 0, "the test `golden` does not use `golden_test!`");
    let Some((line, _)) = hashes(ours).zip(hashes(theirs)).find(|(ours, theirs)| ours != theirs)
    else {
        ensure!(found == wanted, "it went through {found} states, and this machine {wanted}");
        return Ok(None);
    };
    let mut words = line.split(' ');
    words
        .next()
        .zip(words.next().and_then(|tick| tick.parse().ok()))
        .map(Some)
        .context("a line has no tick")
}

fn explain(golden: &Golden, target: &Target, scene: &str, tick: u32) -> Result<Divergence> {
    std::fs::create_dir_all(FOLDER).with_context(|| format!("cannot make {FOLDER}"))?;
    let request = format!("{scene} {tick}");
    let save = |answer: String, side: &str| {
        let world = answer.lines().find_map(|line| line.strip_prefix("fp-world "));
        let bytes =
            hex::decode(world.with_context(|| format!("it has no tick {tick} of {scene}"))?)?;
        let path = Path::new(FOLDER).join(format!("{}-{side}.world", target.name));
        files::write(&path, &bytes)?;
        anyhow::Ok((SavedWorld::from_bytes(&bytes)?, path))
    };
    let (ours, theirs) =
        (save(golden.answer(&request)?, "here")?, save(target.ask(&request)?, "there")?);
    let fields = ours.0.diff(&theirs.0, LISTED_FIELDS).iter().map(ToString::to_string).collect();
    Ok(Divergence { scene: scene.into(), tick, fields, worlds: [ours.1, theirs.1] })
}

fn print(verdicts: &[(&str, Verdict)], options: &Options) -> Result<()> {
    if options.json {
        return verdicts.iter().try_for_each(|(name, verdict)| {
            let mut object = serde_json::to_value(verdict)?;
            object["target"] = (*name).into();
            output::json(&object)
        });
    }
    output::line("")?;
    let rows = verdicts.iter().map(|(name, verdict)| [name.to_string(), verdict.describe()]);
    let titles = ["target".into(), format!("against this {}", std::env::consts::ARCH)];
    output::table([titles].into_iter().chain(rows))?;
    for (name, verdict) in verdicts {
        let Verdict::Different(Divergence { fields, worlds: [a, b], .. }) = verdict else {
            continue;
        };
        output::line("")?;
        output::line(format_args!(
            "Here != {name}, saved as {} and {}:",
            a.display(),
            b.display()
        ))?;
        fields.iter().try_for_each(|field| output::line(format_args!("  {field}")))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::first_difference;

    #[test]
    fn a_run_that_is_skipped_or_short_does_not_pass() {
        let ours = "fp-hash a 0 01\nfp-hash a 1 02\nfp-hash a 2 03\n";
        assert_eq!(first_difference(ours, &format!("running 1 test\n{ours}ok")).unwrap(), None);
        assert_eq!(first_difference(ours, &ours.replace("02", "09")).unwrap(), Some(("a", 1)));
        assert!(first_difference(ours, "running 0 tests").is_err());
        assert!(first_difference(ours, "fp-hash a 0 01").is_err());
    }
}
