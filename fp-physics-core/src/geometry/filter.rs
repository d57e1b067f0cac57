//! Which shapes meet.

use fp_arena::state;

/// Decides which shapes collide.
///
/// Two shapes of the same positive group always do, and of the same negative group never.
/// Otherwise each one's mask must include a layer of the other.
#[state(no_default, no_padding)]
#[derive(Hash)]
#[must_use]
pub struct Filter {
    pub(crate) layers: u32,
    pub(crate) mask: u32,
    pub(crate) group: i32,
}

impl Default for Filter {
    /// On layer bit 0, colliding with every layer, in no group.
    fn default() -> Self {
        Self::new(1, u32::MAX)
    }
}

impl Filter {
    /// On the layers whose bits are set in `layers`, colliding with those in `mask`.
    pub const fn new(layers: u32, mask: u32) -> Self {
        Self { layers, mask, group: 0 }
    }

    /// In a group; 0 is none.
    pub const fn in_group(self, group: i32) -> Self {
        Self { group, ..self }
    }

    /// The layers that the shape is on.
    pub const fn layers(self) -> u32 {
        self.layers
    }

    /// The layers that it collides with.
    pub const fn mask(self) -> u32 {
        self.mask
    }

    /// Its group, or 0.
    pub const fn group(self) -> i32 {
        self.group
    }

    /// Whether shapes with these two filters collide.
    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        if self.group != 0 && self.group == other.group {
            return self.group > 0;
        }
        self.mask & other.layers != 0 && other.mask & self.layers != 0
    }
}
