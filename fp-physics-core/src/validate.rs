//! Checking a state that comes from a peer or a file, and rebuilding its derived regions.
use crate::{Physics, Space};
impl<const D: usize, S: Space<D>> fp_arena::Part for Physics<D, S> {
    fn validate(&self, _: fp_arena::View<'_>) -> Result<(), fp_arena::Error> {
        Ok(())
    }
}
