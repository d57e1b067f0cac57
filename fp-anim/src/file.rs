//! The two stored forms of a definition: JSON for people, and postcard for an asset's bytes.
//!
//! Postcard stores fields and variants by position, so a change to a definition's fields needs a
//! new [`Version`].

use crate::{
    Error,
    error::{ensure, invalid},
};
use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

const VERSION: u32 = 1;
const MAX_JSON_BYTES: usize = 256 << 20;
const LINE_WIDTH: usize = 100;

/// The first field of each stored definition. JSON may leave it out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Version;

impl TryFrom<u32> for Version {
    type Error = Error;

    fn try_from(found: u32) -> Result<Self, Error> {
        ensure!(
            found == VERSION,
            "the format is version {found}, and this release reads {VERSION}"
        );
        Ok(Self)
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        VERSION
    }
}

pub(crate) fn to_bytes(definition: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(definition).expect("every sequence in a definition knows its length")
}

pub(crate) fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    let damaged = |cause| invalid!("the bytes are damaged: {cause}");
    Version::try_from(postcard::from_bytes::<u32>(bytes).map_err(damaged)?)?;
    let (definition, rest) = postcard::take_from_bytes(bytes).map_err(damaged)?;
    ensure!(rest.is_empty(), "the bytes are damaged: {} are left over", rest.len());
    Ok(definition)
}

/// Reads UTF-8, or UTF-16.
pub(crate) fn from_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    ensure!(bytes.len() <= MAX_JSON_BYTES, "the file passes the limit of 256 MiB");
    let text = fp_arena::text::decode(bytes).map_err(|cause| invalid!("{cause}"))?;
    let parsed = serde_json::from_str(&text);
    // The message may quote a key of the file.
    parsed.map_err(|error| Error::Invalid(error.to_string().replace(char::is_control, "\u{fffd}")))
}

/// JSON without empty members, and with each list or object on one line where it fits.
pub(crate) fn to_json(definition: &impl Serialize) -> String {
    let mut value = serde_json::to_value(definition).expect("a definition has no map keys");
    drop_empty_members(&mut value);
    indented(&value, 0) + "\n"
}

fn drop_empty_members(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_empty_members),
        Value::Object(members) => members.retain(|_, member| {
            drop_empty_members(member);
            !member.is_null() && !member.as_array().is_some_and(Vec::is_empty)
        }),
        _ => {}
    }
}

fn indented(value: &Value, indent: usize) -> String {
    let line = value.to_string();
    let inner = indent + 2;
    let (open, entries, close): (_, Vec<_>, _) = match value {
        _ if indent + line.len() <= LINE_WIDTH => return line,
        Value::Array(items) => ('[', items.iter().map(|it| indented(it, inner)).collect(), ']'),
        Value::Object(members) => {
            let entries =
                members.iter().map(|(key, it)| format!("\"{key}\": {}", indented(it, inner)));
            ('{', entries.collect(), '}')
        }
        _ => return line,
    };
    let entries = entries.join(&format!(",\n{:inner$}", ""));
    format!("{open}\n{:inner$}{entries}\n{:indent$}{close}", "", "")
}
