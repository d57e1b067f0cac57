//! Holds the instruction counts of some scenes against the recorded ones.

use anyhow::{Context, Result, bail, ensure};
use benches::{callgrind::Counter, workspace, write_file};
use clap::Parser;
use std::fs;

const RECORD: &str = "benches/instructions.txt";
const ALLOWED_RISE_PERCENT: u64 = 10;
const STEPS: u32 = 20;
const ROLLBACK_TICKS: u32 = 12;

/// Counts instructions under callgrind, on the AVX2 path, and fails on a rise of 10%.
#[derive(Parser)]
struct Options {
    /// Record the present counts in benches/instructions.txt
    #[arg(long)]
    renew: bool,
}

/// A line of the record.
#[derive(Debug, PartialEq)]
struct Entry<'a> {
    scene: &'a str,
    kind: &'a str,
    instructions: u64,
}

fn parse(line: &str) -> Result<Entry<'_>> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [scene, kind @ ("step" | "rollback"), count] => {
            Ok(Entry { scene, kind, instructions: count.parse()? })
        }
        _ => bail!("expected a scene, `step` or `rollback`, and a count"),
    }
}

fn has_risen(recorded: u64, counted: u64) -> bool {
    u128::from(counted) * 100 >= u128::from(recorded) * u128::from(100 + ALLOWED_RISE_PERCENT)
}

fn main() -> Result<()> {
    let options = Options::parse();
    let path = workspace().join(RECORD);
    let record = fs::read_to_string(&path).context(RECORD)?;
    let counter = Counter::new()?;
    let (mut renewed, mut risen) = (String::new(), 0);
    for (index, line) in record.lines().enumerate() {
        if line.is_empty() || line.starts_with('#') {
            renewed += &format!("{line}\n");
            continue;
        }
        let Entry { scene, kind, instructions: recorded } =
            parse(line).with_context(|| format!("{RECORD}, line {}", index + 1))?;
        let is_rollback = kind == "rollback";
        let ticks = if is_rollback { ROLLBACK_TICKS } else { STEPS };
        let counted = counter.count(scene, is_rollback, ticks)?.instructions;

        let line = format!("{scene:<26}{kind:<10}{counted:>10}");
        println!("{line}{:>+9.1}%", 100.0 * (counted as f64 / recorded as f64 - 1.0));
        renewed += &(line + "\n");
        risen += usize::from(has_risen(recorded, counted));
    }
    if options.renew {
        return write_file(&path, &renewed);
    }
    ensure!(
        risen == 0,
        "{risen} of the counts rose by {ALLOWED_RISE_PERCENT}% or more. If that is meant, run \
         `cargo run --release -p benches --bin instructions -- --renew`"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rise_of_a_tenth_fails() {
        assert_eq!([500, 1099, 1100].map(|counted| has_risen(1000, counted)), [false, false, true]);
    }

    #[test]
    fn lines_are_read_strictly() {
        let entry = Entry { scene: "pile-2d", kind: "step", instructions: 12 };
        assert_eq!(parse("pile-2d  step 12").unwrap(), entry);
        for line in ["pile-2d step", "pile-2d walk 12", "pile-2d step -1", "pile-2d step 1 2"] {
            assert!(parse(line).is_err(), "{line}");
        }
    }
}
