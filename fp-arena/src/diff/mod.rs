//! Naming the fields in which two states differ.

mod containers;
mod fields;
mod value;

pub use value::FieldValue;

use crate::{AsView, View, contents::Contents, lists::Owners};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::{
    fmt::{self, Write},
    ops::ControlFlow,
};

/// A field that differs between two states. It prints as `bodies[17].velocity.x: 1.5 != 1.50002`.
///
/// Names from files are escaped, so it is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Region, element and field. A container's own bookkeeping is in parentheses, as in
    /// `events.(length)`.
    pub path: String,
    /// The value in the first state.
    pub a: FieldValue,
    /// The value in the second state.
    pub b: FieldValue,
    /// What the game calls the element, if a saved world has a [label](crate::SavedWorld::with_label)
    /// for it.
    pub label: Option<String>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} != {}", self.path, self.a, self.b)?;
        self.label.iter().try_for_each(|label| write!(f, " ({label})"))
    }
}

impl View<'_> {
    /// The first `limit` fields in which `other` differs from this state.
    ///
    /// Regions and fields are matched by name, and durable regions come before derived ones. With
    /// equal layouts the result is empty exactly when the hashes are equal.
    ///
    /// ```
    /// # use fp_math::{fp, vec2};
    /// # let mut arena = fp_arena::Arena::new();
    /// let wind = arena.add_value("wind", vec2!(1.5, 0))?;
    /// let before = arena.snapshot();
    /// arena[wind].x = fp!(1.50002);
    /// assert_eq!(before.diff(&arena, 10)[0].to_string(), "wind.x: 1.5 != 1.50002");
    /// # Ok::<(), fp_arena::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If a region is lent out.
    pub fn diff(self, other: impl AsView, limit: usize) -> Vec<Difference> {
        let mut differ = Differ::new(limit);
        let _ = differ.regions(&self.contents(), &other.view().contents());
        differ.found
    }
}

/// `Break` once the limit is reached.
pub(crate) type Walk = ControlFlow<()>;
const CONTINUE: Walk = ControlFlow::Continue(());

/// Walks two states side by side.
pub(crate) struct Differ {
    path: String,
    limit: usize,
    pub(crate) found: Vec<Difference>,
}

impl Differ {
    pub(crate) fn new(limit: usize) -> Self {
        Self { path: String::new(), limit, found: Vec::new() }
    }

    /// Runs `walk` with one more step on the path.
    fn within(&mut self, step: fmt::Arguments<'_>, walk: impl FnOnce(&mut Self) -> Walk) -> Walk {
        let len = self.path.len();
        let _ = self.path.write_fmt(step);
        let flow = walk(self);
        self.path.truncate(len);
        flow
    }

    /// Records two values one step further down, if they differ.
    pub(crate) fn compare(
        &mut self,
        step: fmt::Arguments<'_>,
        a: FieldValue,
        b: FieldValue,
    ) -> Walk {
        if a != b && self.found.len() < self.limit {
            let path = alloc::format!("{}{step}", self.path);
            self.found.push(Difference { path, a, b, label: None });
        }
        if self.found.len() < self.limit { CONTINUE } else { ControlFlow::Break(()) }
    }

    pub(crate) fn regions(&mut self, a: &[Contents<'_>], b: &[Contents<'_>]) -> Walk {
        let mut pairs = pair_up(a, b, |region| region.name);
        pairs.sort_by_key(|(_, a, b)| a.or(*b).is_some_and(|region| region.derived));
        let all = [a, b];
        pairs.into_iter().try_for_each(|(name, a, b)| {
            if let Some((a, b)) = a.zip(b).filter(|(a, b)| a.kind == b.kind && a != b)
                && let Some(owners) = Owners::of(a, all[0]).zip(Owners::of(b, all[1]))
            {
                let before = self.found.len();
                let step = format_args!("{}", owners.0.name.escape_debug());
                self.within(step, |differ| differ.owned_lists(a, b, &owners))?;
                // Otherwise it is the spare capacity that differs, which is shown as it is stored.
                if self.found.len() > before || owners.0.places != owners.1.places {
                    return CONTINUE;
                }
            }
            self.within(format_args!("{}", name.escape_debug()), |differ| differ.region(a, b))
        })
    }
}

/// Matches items by key: first those of `a` in their order, then those that only `b` has.
pub(crate) fn pair_up<T, K: Ord>(
    a: impl IntoIterator<Item = T>,
    b: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Option<T>, Option<T>)> {
    let mut unmatched: BTreeMap<_, _> = b.into_iter().map(|item| (key(&item), item)).collect();
    let mut pairs = Vec::new();
    for item in a {
        let key = key(&item);
        let partner = unmatched.remove(&key);
        pairs.push((key, Some(item), partner));
    }
    pairs.extend(unmatched.into_iter().map(|(key, item)| (key, None, Some(item))));
    pairs
}
