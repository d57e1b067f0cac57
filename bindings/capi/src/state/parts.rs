//! What is installed in an arena.

use crate::boundary::{Error, FpStatus, Result};
use core::fmt::Debug;
use fp_arena::dynamic::{DynamicList, DynamicPool, DynamicValue};
use std::collections::BTreeMap;

/// The Rust handles of an arena's regions. Its snapshots and views share them.
#[derive(Clone, Default)]
pub(crate) struct Parts {
    /// `None` in an arena of the caller's own.
    pub(crate) session_tick_rate: Option<u32>,
    pub(crate) physics: Physics,
    pub(crate) navigations: Keyed<fp_nav::Navigation>,
    pub(super) values: Keyed<DynamicValue>,
    /// Each with the size of an element.
    pub(super) lists: Keyed<(DynamicList, usize)>,
    pub(super) pools: Keyed<(DynamicPool, usize)>,
}

impl Parts {
    pub(crate) fn of_session(tick_rate: u32) -> Self {
        Self { session_tick_rate: Some(tick_rate), ..Self::default() }
    }

    /// The rate of a world or a navigation whose definition has `given`.
    pub(crate) fn tick_rate(&self, given: u32) -> u32 {
        if given == 0 { self.session_tick_rate.unwrap_or(60) } else { given }
    }
}

#[derive(Clone, Default)]
#[allow(clippy::large_enum_variant, reason = "there is one for each arena")]
pub(crate) enum Physics {
    #[default]
    None,
    Dim2(fp_physics2d::Physics),
    Dim3(fp_physics3d::Physics),
}

/// The key of a part is a hash of its name and type. So it serves in every arena that has the same
/// part, and is refused by any other.
pub(crate) fn key_of(name: &str, kind: impl Debug) -> u64 {
    twox_hash::XxHash3_64::oneshot(format!("{name:?}{kind:?}").as_bytes())
}

#[derive(Clone)]
pub(crate) struct Keyed<T>(BTreeMap<u64, T>);

impl<T> Default for Keyed<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Keyed<T> {
    pub(crate) fn insert(&mut self, key: u64, part: T) -> u64 {
        self.0.insert(key, part);
        key
    }

    pub(crate) fn get(&self, key: u64, kind: &str) -> Result<&T> {
        let absent = || Error::new(FpStatus::Stale, format_args!("this arena has no such {kind}"));
        self.0.get(&key).ok_or_else(absent)
    }
}
