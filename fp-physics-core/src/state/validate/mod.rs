//! Checking a state that comes from a peer or a file. What passes is safe to step and to edit.

mod derived;
mod durable;
mod joints;
mod rebuild;

use super::{editor::Editor, regions::Physics};
use crate::{foundation::Error, geometry::Dimension};
use derived::check_derived;
use durable::{check_durable, check_scale};
use fp_arena::{Arena, Part, View};
use rebuild::rebuild_derived;

impl<const D: usize, S: Dimension<D>> Part for Physics<D, S> {
    fn validate(&self, view: View<'_>) -> Result<(), fp_arena::Error> {
        let check = || {
            check_scale(self, view)?;
            check_durable(self, view)?;
            check_derived(self, &self.store(view))
        };
        check().map_err(damaged)
    }

    fn rebuild(&self, arena: &mut Arena) -> Result<(), fp_arena::Error> {
        rebuild_derived(&mut Editor { physics: self, arena }).map_err(damaged)
    }
}

fn damaged(error: Error) -> fp_arena::Error {
    match error {
        Error::Arena(error) => error,
        _ => fp_arena::Error::invalid(format_args!("the physics state is damaged: {error}")),
    }
}

/// Notes a visit to an index, and returns whether it is in range and the first.
pub(super) fn first_visit(seen: &mut [bool], index: u32) -> bool {
    seen.get_mut(index as usize).is_some_and(|seen| !core::mem::replace(seen, true))
}
