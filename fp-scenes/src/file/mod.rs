//! Reading a scene file.

mod body;
mod joint;
mod node;
mod options;
mod unique;

pub(crate) use node::quoted;

use crate::{Dimensions, Error, Scene};
use node::{Node, count, flag, number, vector};
use serde_json::Value;
use std::collections::BTreeMap;

impl Scene {
    /// The size of the largest scene file: 64 MiB.
    pub const MAX_FILE_BYTES: usize = 64 << 20;

    /// Reads a scene file in UTF-8 or UTF-16. The ranges of its numbers are checked when a world is
    /// built from it.
    pub fn from_json(file: impl AsRef<[u8]>) -> Result<Self, Error> {
        if file.as_ref().len() > Self::MAX_FILE_BYTES {
            return Err(Error::new("a scene file may be at most 64 MiB"));
        }
        let text = fp_arena::text::decode(file.as_ref()).map_err(Error::new)?;
        let malformed = |cause| malformed(&text, &cause);
        serde_json::from_str::<unique::UniqueKeys>(&text).map_err(malformed)?;
        read(Node::root(&serde_json::from_str(&text).map_err(malformed)?))
    }
}

/// Shows the text at the fault, as "expected value" does not say that it is a comment or a `NaN`.
fn malformed(text: &str, cause: &serde_json::Error) -> Error {
    let line = text.lines().nth(cause.line().saturating_sub(1)).unwrap_or_default();
    let rest = &line[line.floor_char_boundary(cause.column().saturating_sub(1))..];
    Error::new(format_args!("invalid JSON: {cause}, at {}", quoted(rest)))
}

fn read(node: Node<'_>) -> Result<Scene, Error> {
    node.allow(&[
        "dimensions",
        "tick_rate",
        "gravity",
        "sleep",
        "sub_steps",
        "continuous",
        "units_per_metre",
        "bodies",
        "joints",
        "user",
    ])?;
    let dimensions = node.required("dimensions", |node| match count(node)? {
        2 => Ok(Dimensions::Two),
        3 => Ok(Dimensions::Three),
        other => Err(node.refuse(format_args!("expected 2 or 3, found {other}"))),
    })?;
    let mut scene = Scene::new(dimensions);
    node.fill("tick_rate", &mut scene.tick_rate, count)?;
    node.fill("sub_steps", &mut scene.sub_steps, count)?;
    node.fill("continuous", &mut scene.continuous, flag)?;
    node.fill("units_per_metre", &mut scene.units_per_metre, number)?;
    scene.gravity *= scene.units_per_metre;
    node.fill("gravity", &mut scene.gravity, vector(dimensions))?;
    node.fill("sleep", &mut scene.sleep, flag)?;
    node.fill("user", &mut scene.user, user)?;
    node.fill("bodies", &mut scene.bodies, |list| list.list(|it| body::read(it, dimensions)))?;

    let mut names = BTreeMap::new();
    for (index, body) in scene.bodies.iter().enumerate() {
        if let Some(name) = body.name.as_deref()
            && let Some(first) = names.insert(name, index)
        {
            let cause = format!("{} is the name of bodies[{first}] too", quoted(name));
            return Err(Error::at(format_args!("bodies[{index}].name"), cause));
        }
    }
    node.fill("joints", &mut scene.joints, |list| {
        list.list(|it| joint::read(it, dimensions, &names))
    })?;
    Ok(scene)
}

/// Sorted, so that a game which walks it sees one order whatever the file's.
fn user(node: Node<'_>) -> Result<Value, Error> {
    let mut value = node.value.clone();
    value.sort_all_objects();
    Ok(value)
}
