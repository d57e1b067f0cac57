//! `fpsim new`: a small, working game in a crate of its own.

// Built in, so that the template always compiles and its pins are those of this release.
#[path = "../../template/src/lib.rs"]
#[allow(dead_code, unreachable_pub, reason = "it is the root of the new crate")]
mod game;

use crate::{Options, Outcome, files, output};
use anyhow::{Context, Result, ensure};
use std::{fs, path::PathBuf};

const FILES: [(&str, &str); 10] = [
    ("Cargo.toml", include_str!("../../template/Cargo.toml.in")),
    ("README.md", include_str!("../../template/README.md")),
    ("clippy.toml", include_str!("../../template/clippy.toml.in")),
    (".gitignore", "/target\n"),
    (".github/workflows/check.yml", include_str!("../../template/workflow.yml")),
    ("src/lib.rs", include_str!("../../template/src/lib.rs")),
    ("src/main.rs", include_str!("../../template/src/main.rs")),
    ("src/terminal.rs", include_str!("../../template/src/terminal.rs")),
    ("tests/golden.rs", include_str!("../../template/tests/golden.rs")),
    ("tests/rollback.rs", include_str!("../../template/tests/rollback.rs")),
];

/// Cargo has folders of these names beside its executables.
const RESERVED: [&str; 4] = ["build", "deps", "examples", "incremental"];

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A folder that does not exist yet. Its name is the game's
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Where Cargo finds these crates, such as file:///home/me/engine
    #[arg(long, value_name = "URL")]
    git: String,
}

pub(crate) fn run(Arguments { folder, git }: Arguments, options: &Options) -> Result<Outcome> {
    let (name, shown) =
        (folder.file_name().unwrap_or_default().to_string_lossy(), folder.display());
    let is_plain = name.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
    ensure!(
        is_plain && name.starts_with(char::is_alphabetic) && name.len() <= 64,
        "{name:?} cannot name a crate: use a letter, then up to 63 letters, digits, - and _"
    );
    ensure!(!RESERVED.contains(&&*name), "{name:?} cannot name a crate: Cargo reserves it");
    ensure!(
        git.contains("://") && !git.contains(char::is_control),
        "--git needs a URL, such as https://host/engine or file:///home/me/engine"
    );
    let (git, pins) = (serde_json::to_string(&git)?, game::golden().pins()?);

    fs::create_dir(&folder).with_context(|| format!("cannot make the folder {shown}"))?;
    let written = FILES.into_iter().chain([("golden.txt", &*pins)]).try_for_each(|(file, text)| {
        let path = folder.join(file);
        path.parent().map(fs::create_dir_all).transpose()?;
        files::write(&path, text.replace("{name}", &name).replace("{git}", &git).as_bytes())
    });
    written.inspect_err(|_| _ = fs::remove_dir_all(&folder))?;
    if options.json {
        output::json(&serde_json::json!({ "name": name, "folder": shown.to_string() }))?;
    } else {
        output::line(format_args!(
            "Made {shown}. In it, try `cargo test` and `cargo run -- match`."
        ))?;
    }
    Ok(Outcome::Success)
}
