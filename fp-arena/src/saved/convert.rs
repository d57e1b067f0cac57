//! Turning an element of an older type into one of today's, field by field.

use crate::{
    Error, Id, Schema,
    diff::pair_up,
    schema::{Scale, Shape, Variant},
    short_string::text_in,
    wire::{sign_and_magnitude, unsigned},
};
use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::ops::Range;

/// What to do with each field that both types have. It is worked out once for a column.
pub(crate) enum Conversion<'a> {
    Copy,
    Integer {
        from: (bool, Scale),
        to: (bool, Scale),
    },
    /// Each old value's name, and the value that this name has now.
    Enum(BTreeMap<u32, (&'a str, Option<u32>)>),
    /// An id that is no longer optional, and what stands in for `None`.
    Required {
        dangling: u64,
    },
    Array {
        sizes: (usize, usize),
        element: alloc::boxed::Box<Self>,
    },
    Struct(Vec<(Range<usize>, Range<usize>, Self)>),
    Text,
    /// By the old tag, which takes `tag_size` bytes.
    Union {
        tag_size: usize,
        variants: BTreeMap<u32, (&'a str, Option<NewVariant<'a>>)>,
    },
}

/// What an old variant has become.
pub(crate) struct NewVariant<'a> {
    tag: u8,
    initial: &'a [u8],
    fields: Conversion<'a>,
}

/// Why a value has no counterpart, and the offset of its field in the new element.
pub(crate) type FieldError = (usize, String);

impl<'a> Conversion<'a> {
    /// Appends a line to `changes` for each field that is added or dropped.
    pub(crate) fn new(
        old: &'a Schema,
        new: &'a Schema,
        path: &str,
        changes: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let required = |optional: bool, dangling| match optional {
            true => Self::Copy,
            false => Self::Required { dangling },
        };
        Ok(match (&old.shape, &new.shape) {
            _ if old == new => Self::Copy,
            (&Shape::Integer { signed, scale }, &Shape::Integer { signed: s, scale: to }) => {
                Self::Integer { from: (signed, scale), to: (s, to) }
            }
            (Shape::Enum(old), Shape::Enum(new)) => {
                let now: BTreeMap<_, _> = new.iter().map(|(name, value)| (name, *value)).collect();
                let variants = old.iter().map(|it| (it.1, (&*it.0, now.get(&it.0).copied())));
                Self::Enum(variants.collect())
            }
            (Shape::Id { .. }, &Shape::Id { optional }) => {
                required(optional, Id::<()>::DANGLING.to_bits())
            }
            (Shape::Asset { kind: was, .. }, Shape::Asset { optional, kind }) if was == kind => {
                required(*optional, crate::asset::DANGLING_BITS)
            }
            (Shape::Array(of_old), Shape::Array(of_new)) => {
                let (was, len) = (old.size / of_old.size, new.size / of_new.size);
                if was != len {
                    changes.push(format!("{path} had {was} elements, and now has {len}"));
                }
                let element = Self::new(of_old, of_new, &format!("{path}[]"), changes)?.into();
                Self::Array { sizes: (of_old.size, of_new.size), element }
            }
            (Shape::Struct(old), Shape::Struct(new)) => {
                let mut fields = Vec::new();
                for (name, new, old) in pair_up(new, old, |field| field.name.as_str()) {
                    let path = format!("{path}.{}", name.escape_debug());
                    let (Some(old), Some(new)) = (old, new) else {
                        changes.push(added_or_dropped(&path, new.is_some()));
                        continue;
                    };
                    let conversion = Self::new(&old.schema, &new.schema, &path, changes)?;
                    fields.push((old.range(), new.range(), conversion));
                }
                Self::Struct(fields)
            }
            (Shape::Text, Shape::Text) => Self::Text,
            (Shape::Union(old), Shape::Union(new)) => {
                let old = (0..).zip(old).map(|(tag, it)| (tag, &*it.name, &it.fields));
                Self::union(1, old, new, path, changes)?
            }
            (Shape::Enum(variants), Shape::Union(new)) => {
                static NO_FIELDS: Schema = Schema { size: 0, shape: Shape::Struct(Vec::new()) };
                let variants = variants.iter().map(|(name, tag)| (*tag, &**name, &NO_FIELDS));
                Self::union(old.size, variants, new, path, changes)?
            }
            (was, now) => {
                let (was, now) = (was.describe(), now.describe());
                return Err(Error::Invalid(format!("{path} was {was}, and is now {now}")));
            }
        })
    }

    fn union(
        tag_size: usize,
        old: impl Iterator<Item = (u32, &'a str, &'a Schema)>,
        new: &'a [Variant],
        path: &str,
        changes: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let mut variants = BTreeMap::new();
        for (old_tag, name, fields) in old {
            let now = (0..=u8::MAX).zip(new).find(|(_, now)| now.name == name).map(|(tag, now)| {
                let fields = Self::new(fields, &now.fields, &format!("{path}.{name}"), changes)?;
                Ok::<_, Error>(NewVariant { tag, initial: &now.initial, fields })
            });
            variants.insert(old_tag, (name, now.transpose()?));
        }
        Ok(Self::Union { tag_size, variants })
    }

    /// Writes the fields of `old` over those of `new`, and leaves the others as they are.
    pub(crate) fn apply(&self, old: &[u8], new: &mut [u8]) -> Result<(), FieldError> {
        let shifted = |by: usize| move |(offset, cause)| (by + offset, cause);
        let value = match self {
            Self::Copy => {
                new.copy_from_slice(old);
                return Ok(());
            }
            Self::Array { sizes, element } => {
                let pairs = old.chunks_exact(sizes.0).zip(new.chunks_exact_mut(sizes.1));
                return pairs.enumerate().try_for_each(|(index, (old, new))| {
                    element.apply(old, new).map_err(shifted(index * sizes.1))
                });
            }
            Self::Struct(fields) => {
                return fields.iter().try_for_each(|(from, to, field)| {
                    field.apply(&old[from.clone()], &mut new[to.clone()]).map_err(shifted(to.start))
                });
            }
            Self::Text => {
                let text = text_in(old).ok_or((0, "is not UTF-8 followed by zeros".into()))?;
                new.fill(0);
                let place = new.get_mut(..text.len());
                let place = place.ok_or((0, "has a text that its new type cannot hold".into()))?;
                place.copy_from_slice(text.as_bytes());
                return Ok(());
            }
            Self::Union { tag_size, variants } => {
                let (tag, old) = old.split_at(*tag_size);
                let now = match variants.get(&(unsigned(tag) as u32)) {
                    Some((_, Some(now))) => now,
                    Some((name, None)) => {
                        return Err((0, format!("is {name:?}, a variant now gone")));
                    }
                    None => return Err((0, "is no variant of its enum".into())),
                };
                new[0] = now.tag;
                new[1..].copy_from_slice(now.initial);
                return now.fields.apply(old, &mut new[1..]).map_err(shifted(1));
            }
            &Self::Integer { from, to } => rescale(old, from, to, new.len())
                .ok_or_else(|| (0, "has a value that its new type cannot hold".into()))?,
            Self::Enum(variants) => match variants.get(&(unsigned(old) as u32)) {
                Some(&(_, Some(value))) => value.into(),
                Some((name, None)) => return Err((0, format!("is {name:?}, a variant now gone"))),
                None => return Err((0, "is no variant of its enum".into())),
            },
            &Self::Required { dangling } => match unsigned(old) {
                0 => dangling.into(),
                id => id,
            },
        };
        new.copy_from_slice(&value.to_le_bytes()[..new.len()]);
        Ok(())
    }
}

pub(crate) fn added_or_dropped(path: &str, is_added: bool) -> String {
    format!("{path} {}", if is_added { "is new, and has its default" } else { "was dropped" })
}

/// The same number in an integer of `size` bytes, rounded to nearest.
fn rescale(old: &[u8], from: (bool, Scale), to: (bool, Scale), size: usize) -> Option<u128> {
    let (negative, magnitude) = sign_and_magnitude(old, from.0);
    let (had, has) = (from.1.fraction_bits(), to.1.fraction_bits());
    let magnitude = match had.checked_sub(has + 1) {
        Some(shift) => (magnitude >> shift).div_ceil(2),
        None => magnitude.checked_mul(1 << (has - had))?,
    };
    let bits = if negative { magnitude.wrapping_neg() } else { magnitude };
    let kept = sign_and_magnitude(&bits.to_le_bytes()[..size], to.0);
    (kept == (negative && magnitude != 0, magnitude)).then_some(bits)
}
