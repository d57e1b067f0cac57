//! `diff`: the fields in which two saved worlds differ.

use crate::{Options, Outcome, files, output};
use anyhow::Result;
use fp_arena::{Difference, FieldValue, SavedWorld};
use serde_json::Value;
use std::{num::NonZeroUsize, path::PathBuf};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A saved world
    a: PathBuf,
    /// Another
    b: PathBuf,
    /// Stop after this many fields
    #[arg(long, default_value = "1000", value_name = "N")]
    limit: NonZeroUsize,
}

pub(crate) fn run(Arguments { a, b, limit }: Arguments, options: &Options) -> Result<Outcome> {
    let limit = limit.get();
    let first = files::parse(&a, SavedWorld::from_bytes)?;
    let second = files::parse(&b, SavedWorld::from_bytes)?;
    let differences = first.diff(&second, limit.saturating_add(1));
    for difference in differences.iter().take(limit) {
        if options.json {
            output::line(as_json(difference))?;
        } else {
            output::line(difference)?;
        }
    }
    Ok(match differences.len() {
        0 if options.json => Outcome::Success,
        0 => output::line("no field differs").map(|()| Outcome::Success)?,
        1 => Outcome::CheckFailed("1 field differs".into()),
        count if count <= limit => Outcome::CheckFailed(format!("{count} fields differ")),
        _ => Outcome::CheckFailed(format!("more than {limit} fields differ: see --limit")),
    })
}

/// Written by hand, because a number may have more digits than `serde_json` keeps.
fn as_json(Difference { path, a, b, label, .. }: &Difference) -> String {
    let value = |value: &FieldValue| match value {
        FieldValue::Absent => Value::Null.to_string(),
        FieldValue::Bool(_) | FieldValue::Number(_) => value.to_string(),
        _ => Value::from(value.to_string()).to_string(),
    };
    let label = label.as_deref().map(|it| format!(r#","label":{}"#, Value::from(it)));
    let (path, label) = (Value::from(path.as_str()), label.unwrap_or_default());
    format!(r#"{{"path":{path},"a":{},"b":{}{label}}}"#, value(a), value(b))
}
