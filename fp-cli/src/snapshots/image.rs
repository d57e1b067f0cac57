//! A copy of a state's bytes.

use std::ops::{Deref, DerefMut};

/// A cache line. A state is a whole number of them.
pub(super) const LINE: usize = 64;

/// Aligned as the arena is, because a copy's speed depends on that.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line([u8; LINE]);

#[derive(Clone, Default)]
pub(super) struct Image(Vec<Line>);

impl Image {
    /// What it gains is zero.
    pub(super) fn resize(&mut self, bytes: usize) {
        self.0.resize(bytes / LINE, Line([0; LINE]));
    }

    pub(super) fn copy_from(&mut self, state: &[u8]) {
        self.resize(state.len());
        self.copy_from_slice(state);
    }
}

impl Deref for Image {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Image {
    fn deref_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
