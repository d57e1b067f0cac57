//! Which bytes are values of a type.

use super::{Schema, Shape, variant_name};
use crate::{short_string::text_in, wire::unsigned};
use alloc::{borrow::Cow, string::String, vec::Vec};
use core::ops::Range;

/// A rule for some bytes of a value. Integers need none, so most types have few.
pub(crate) struct ByteCheck<'a> {
    pub(crate) range: Range<usize>,
    rule: Rule<'a>,
}

enum Rule<'a> {
    Bool,
    Padding,
    Variant(Cow<'a, [(String, u32)]>),
    Id,
    Text,
    /// The checks of each variant, on the bytes after the tag.
    Union(Vec<Vec<ByteCheck<'a>>>),
}

impl ByteCheck<'_> {
    pub(crate) fn is_padding(&self) -> bool {
        matches!(self.rule, Rule::Padding)
    }

    pub(crate) fn into_owned(self) -> ByteCheck<'static> {
        let owned = |checks: Vec<Self>| checks.into_iter().map(Self::into_owned).collect();
        let rule = match self.rule {
            Rule::Bool => Rule::Bool,
            Rule::Padding => Rule::Padding,
            Rule::Variant(variants) => Rule::Variant(variants.into_owned().into()),
            Rule::Id => Rule::Id,
            Rule::Text => Rule::Text,
            Rule::Union(variants) => Rule::Union(variants.into_iter().map(owned).collect()),
        };
        ByteCheck { range: self.range, rule }
    }

    /// What is wrong with `value`, if it breaks the rule.
    pub(crate) fn fault(&self, value: &[u8]) -> Option<&'static str> {
        let bytes = &value[self.range.clone()];
        let is_zero = || bytes.iter().all(|&byte| byte == 0);
        match &self.rule {
            Rule::Bool => (bytes[0] > 1).then_some("is neither true nor false"),
            Rule::Padding => (!is_zero()).then_some("has padding that is not zero"),
            Rule::Variant(variants) => {
                let found = unsigned(bytes) as u32;
                variant_name(variants, found).is_none().then_some("is no variant of its enum")
            }
            Rule::Id => is_zero().then_some("is an id of zero"),
            Rule::Text => text_in(bytes).is_none().then_some("is not UTF-8 followed by zeros"),
            Rule::Union(variants) => match variants.get(usize::from(bytes[0])) {
                Some(checks) => checks.iter().find_map(|check| check.fault(&bytes[1..])),
                None => Some("is no variant of its enum"),
            },
        }
    }
}

impl Schema {
    /// Whether `bytes` are a value of this type.
    pub fn accepts(&self, bytes: &[u8]) -> bool {
        bytes.len() == self.size && self.checks().iter().all(|check| check.fault(bytes).is_none())
    }

    pub(crate) fn checks(&self) -> Vec<ByteCheck<'_>> {
        let mut checks = Vec::new();
        self.collect_checks(0, &mut checks);
        checks
    }

    fn collect_checks<'a>(&'a self, start: usize, checks: &mut Vec<ByteCheck<'a>>) {
        let end = start + self.size;
        let (range, rule) = match &self.shape {
            Shape::Integer { .. }
            | Shape::Id { optional: true }
            | Shape::Asset { optional: true, .. } => return,
            Shape::Bool => (start..end, Rule::Bool),
            Shape::Enum(variants) => (start..end, Rule::Variant(variants.into())),
            Shape::Id { .. } | Shape::Asset { .. } => (start..end, Rule::Id),
            Shape::Text => (start..end, Rule::Text),
            Shape::Union(variants) => {
                (start..end, Rule::Union(variants.iter().map(|it| it.fields.checks()).collect()))
            }
            Shape::Array(element) => {
                let starts = (start..end).step_by(element.size.max(1));
                return starts.for_each(|start| element.collect_checks(start, checks));
            }
            Shape::Struct(fields) => {
                let mut covered = start;
                for field in fields {
                    if covered < start + field.offset {
                        let range = covered..start + field.offset;
                        checks.push(ByteCheck { range, rule: Rule::Padding });
                    }
                    field.schema.collect_checks(start + field.offset, checks);
                    covered = start + field.range().end;
                }
                (covered..end, Rule::Padding)
            }
        };
        if !range.is_empty() {
            checks.push(ByteCheck { range, rule });
        }
    }
}
