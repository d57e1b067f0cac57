//! A JSON value that knows its place in the file.
//!
//! Serde's derive does not serve: which keys are allowed depends on `dimensions`, wherever that
//! stands, and its tagged enums buffer their contents, which loses the path to a fault in them.

use crate::{Dimensions, Error};
use fp_math::{Fp, Vec3};
use serde::Deserialize;
use serde_json::Value;
use std::fmt::{self, Display};

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) value: &'a Value,
    place: Place<'a>,
}

/// A chain to the root, so that a path costs nothing until an error prints it.
#[derive(Clone, Copy)]
enum Place<'a> {
    Root,
    Key(&'a Place<'a>, &'a str),
    Index(&'a Place<'a>, usize),
}

impl Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Key(Self::Root, key) => f.write_str(key),
            Self::Key(parent, key) => write!(f, "{parent}.{key}"),
            Self::Index(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

/// A user's text for a message: quoted, escaped and short.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(60).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

type Result<T> = std::result::Result<T, Error>;

impl<'a> Node<'a> {
    pub(super) fn root(value: &'a Value) -> Self {
        Self { value, place: Place::Root }
    }

    pub(super) fn refuse(self, cause: impl Display) -> Error {
        Error::at(self.place, cause)
    }

    fn expected(self, what: impl Display) -> Error {
        let found = match self.value {
            Value::Array(items) => format!("a list of {}", items.len()),
            Value::Object(_) => "an object".into(),
            Value::String(text) => quoted(text),
            other => other.to_string(),
        };
        self.refuse(format_args!("expected {what}, found {found}"))
    }

    fn keys(self) -> Result<impl Iterator<Item = &'a String>> {
        Ok(self.value.as_object().ok_or_else(|| self.expected("an object"))?.keys())
    }

    /// Checks that this is an object with no keys but these.
    pub(super) fn allow(self, known: &[&str]) -> Result<()> {
        match self.keys()?.find(|key| !known.contains(&key.as_str())) {
            Some(key) => Err(self.refuse(format_args!(
                "unknown key {}: the keys here are {}",
                quoted(key),
                known.join(", ")
            ))),
            None => Ok(()),
        }
    }

    /// The refusal of an object without a `type`. It lists the keys, as one may be a misspelling.
    pub(super) fn untyped(self) -> Error {
        let keys: Vec<_> =
            self.keys().into_iter().flatten().take(9).map(|key| quoted(key)).collect();
        self.refuse(format_args!("the key \"type\" is missing among [{}]", keys.join(", ")))
    }

    /// Reads a key, unless it is absent or null.
    pub(super) fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(Node<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        let value = self.keys().map(|_| self.value.get(key))?.filter(|value| !value.is_null());
        value.map(|value| read(Node { value, place: Place::Key(&self.place, key) })).transpose()
    }

    pub(super) fn required<T>(
        self,
        key: &str,
        read: impl FnOnce(Node<'_>) -> Result<T>,
    ) -> Result<T> {
        self.optional(key, read)?
            .ok_or_else(|| self.refuse(format_args!("the key {key:?} is missing")))
    }

    /// Replaces a default if the key is given.
    pub(super) fn fill<T>(
        self,
        key: &str,
        field: &mut T,
        read: impl FnOnce(Node<'_>) -> Result<T>,
    ) -> Result<()> {
        self.optional(key, read).map(|value| value.into_iter().for_each(|value| *field = value))
    }

    pub(super) fn list<T>(self, mut read: impl FnMut(Node<'_>) -> Result<T>) -> Result<Vec<T>> {
        let items =
            self.value.as_array().ok_or_else(|| self.expected("a list"))?.iter().enumerate();
        items
            .map(|(index, value)| read(Node { value, place: Place::Index(&self.place, index) }))
            .collect()
    }

    pub(super) fn array<T, const N: usize>(
        self,
        read: impl FnMut(Node<'_>) -> Result<T>,
    ) -> Result<[T; N]> {
        let refusal = || self.expected(format_args!("a list of {N}"));
        self.value.as_array().filter(|items| items.len() == N).ok_or_else(refusal)?;
        self.list(read)?.try_into().map_err(|_| refusal())
    }

    pub(super) fn text(self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.expected("a string"))
    }

    pub(super) fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let chosen = choices.iter().find(|(name, _)| self.value.as_str() == Some(name));
        chosen.map(|choice| choice.1).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
            self.expected(format_args!("one of {}", names.join(", ")))
        })
    }
}

pub(super) fn flag(node: Node<'_>) -> Result<bool> {
    node.value.as_bool().ok_or_else(|| node.expected("true or false"))
}

/// A number, or a decimal in a string for more digits than JSON readers keep.
pub(super) fn number(node: Node<'_>) -> Result<Fp> {
    match node.value {
        Value::Number(_) | Value::String(_) => {
            Fp::deserialize(node.value).map_err(|it| node.refuse(it))
        }
        _ => Err(node.expected("a number")),
    }
}

/// Takes `60.0` and `6e1` too, which is how some writers spell every number.
pub(super) fn count(node: Node<'_>) -> Result<u32> {
    let whole = Some(number(node)?).filter(|value| value.fract() == Fp::ZERO);
    let count = whole.and_then(|value| value.to_int().try_into().ok());
    count.ok_or_else(|| node.expected("a whole number from 0 to 4294967295"))
}

/// A reader of points and directions with as many numbers as the scene has dimensions.
pub(super) fn vector(dimensions: Dimensions) -> impl Fn(Node<'_>) -> Result<Vec3> + Copy {
    move |node| match dimensions {
        Dimensions::Two => node.array(number).map(|[x, y]| Vec3::new(x, y, Fp::ZERO)),
        Dimensions::Three => node.array(number).map(Vec3::from_array),
    }
}
