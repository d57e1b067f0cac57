//! The file of pinned hashes, `golden.txt`.

use crate::{Simd, run::Checkpoint, scenes};
use fp_arena::SIMULATION_VERSION;
use std::collections::BTreeMap;

const HEADER: &str = "\
# Scene, checkpoint, hash. Renew with: cargo run -p fp-verify --example renew
# A hash may change only with a new SIMULATION_VERSION, or while the version is marked unreleased.
";

#[derive(Default)]
pub(crate) struct Pins<'a> {
    version: u32,
    is_unreleased: bool,
    hashes: BTreeMap<(&'a str, &'a str), u64>,
}

impl<'a> Pins<'a> {
    /// A line that cannot be read pins nothing, and a checkpoint without a pin fails.
    pub(crate) fn parse(file: &'a str) -> Self {
        let mut pins = Self::default();
        for line in file.lines().filter(|line| !line.starts_with('#')) {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["simulation-version", version, ref mark @ ..] => {
                    pins.version = version.parse().unwrap_or(u32::MAX);
                    pins.is_unreleased = mark == ["unreleased"];
                }
                [scene, checkpoint, hash] => {
                    pins.hashes
                        .extend(u64::from_str_radix(hash, 16).map(|it| ((scene, checkpoint), it)));
                }
                _ => {}
            }
        }
        pins
    }

    pub(crate) fn get(&self, scene: &str, checkpoint: &str) -> Option<u64> {
        self.hashes.get(&(scene, checkpoint)).copied()
    }

    /// The file that pins these runs of this version.
    fn renewed(&self, version: u32, runs: &[(&str, Vec<Checkpoint>)]) -> Result<String, String> {
        let is_unreleased = self.is_unreleased && version == self.version;
        let may_change = is_unreleased || version > self.version;
        let mark = if is_unreleased { " unreleased" } else { "" };
        let mut file = format!("{HEADER}simulation-version {version}{mark}\n");
        for (scene, checkpoints) in runs {
            file.push('\n');
            for (checkpoint, hash) in checkpoints {
                if !may_change && self.get(scene, checkpoint).is_some_and(|pin| pin != *hash) {
                    return Err(format!(
                        "{scene} has changed at {checkpoint}: raise SIMULATION_VERSION above {}",
                        self.version
                    ));
                }
                file += &format!("{scene:<16} {checkpoint:<10} {hash:016x}\n");
            }
        }
        Ok(file)
    }
}

/// The new contents of the file of pins, from the portable lanes, which are the definition.
pub fn renew(old_file: &str) -> Result<String, String> {
    let runs = scenes::ALL.iter().map(|golden| match golden.run(Simd::Portable) {
        Ok(checkpoints) => Ok((golden.name, checkpoints)),
        Err(cause) => Err(format!("{} could not run: {cause}", golden.name)),
    });
    Pins::parse(old_file).renewed(SIMULATION_VERSION, &runs.collect::<Result<Vec<_>, _>>()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_released_hash_changes_only_with_a_new_version() {
        let renew = |header: &str, version, scene| {
            let old = format!("simulation-version {header}\nold tick-1 01");
            Pins::parse(&old).renewed(version, &[(scene, vec![("tick-1".into(), 2)])])
        };
        assert!(renew("3", 3, "old").unwrap_err().contains("raise SIMULATION_VERSION above 3"));
        assert!(renew("3", 3, "new").is_ok());
        assert!(renew("3 unreleased", 3, "old").unwrap().contains("version 3 unreleased\n"));
        let file = renew("3", 4, "old").unwrap();
        let pins = Pins::parse(&file);
        assert_eq!(
            (pins.version, pins.is_unreleased, pins.get("old", "tick-1")),
            (4, false, Some(2))
        );
    }

    #[test]
    fn the_pins_are_of_this_version() {
        assert_eq!(Pins::parse(include_str!("../golden.txt")).version, SIMULATION_VERSION);
    }
}
