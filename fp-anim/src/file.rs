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
use fp_math::Fp;
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, DeserializeOwned},
};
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

/// Reads a count, which text may spell as `30` or `30.0`.
pub(crate) fn whole_number<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    if !from.is_human_readable() {
        return u32::deserialize(from);
    }
    let number = Fp::deserialize(from)?;
    let whole = u32::try_from(number.to_int()).ok().filter(|_| number.fract() == Fp::ZERO);
    whole.ok_or_else(|| de::Error::custom(format_args!("expected a whole number, not {number}")))
}

/// JSON without empty members, and with each list or object on one line where it fits.
pub(crate) fn to_json(definition: &impl Serialize) -> String {
    let value = serde_json::to_value(definition).expect("a definition has no map keys");
    print(&value, 0) + "\n"
}

fn print(value: &Value, indent: usize) -> String {
    let inner = indent + 2;
    let (open, entries, close): (_, Vec<_>, _) = match value {
        Value::Array(items) => ("[", items.iter().map(|it| print(it, inner)).collect(), "]"),
        Value::Object(members) => {
            let is_empty = |it: &Value| it.is_null() || it.as_array().is_some_and(Vec::is_empty);
            let mut members: Vec<_> = members.iter().filter(|it| !is_empty(it.1)).collect();
            // The name leads, and what is long comes last.
            members.sort_by_key(|(key, it)| (*key != "name", it.is_array() || it.is_object()));
            let entries =
                members.iter().map(|(key, it)| format!("\"{key}\": {}", print(it, inner)));
            ("{", entries.collect(), "}")
        }
        _ => return value.to_string(),
    };
    if indent + entries.iter().map(|entry| entry.len() + 2).sum::<usize>() <= LINE_WIDTH {
        return format!("{open}{}{close}", entries.join(", "));
    }
    let entries = entries.join(&format!(",\n{:inner$}", ""));
    format!("{open}\n{:inner$}{entries}\n{:indent$}{close}", "", "")
}
