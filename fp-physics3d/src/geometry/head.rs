//! The fixed-size part of a shape, which can live in the arena.

use super::mesh::MAX_TRIANGLES;
use crate::number::{Length, Placement, Vector};
use fp_arena::state;

/// Which shape a [`Head`] describes, and what its `size` means.
#[state]
#[derive(Hash)]
pub(super) enum Kind {
    /// The size is unused.
    Ball,
    /// From the middle to one end, in the body's axes.
    Capsule,
    /// The half extents.
    Cuboid,
    /// The radius, the half height and zero.
    Cylinder,
    /// The cell's side, and the lowest and highest heights that it has had.
    HeightField,
}

/// All of a simple shape, and all of a height field but its heights.
#[state]
#[derive(Hash)]
pub struct Head {
    pub(super) placement: Placement,
    pub(super) size: Vector,
    pub(super) radius: Length,
    /// Of a height field.
    pub(super) columns: u32,
    pub(super) kind: Kind,
    /// Of a height field.
    pub(super) is_mirrored: bool,
    /// Whether the placement is other than the identity.
    pub(super) is_placed: bool,
}

impl Head {
    pub(super) fn new(kind: Kind, placement: Placement, size: Vector, radius: Length) -> Self {
        let is_placed = placement != Placement::IDENTITY;
        Self { kind, placement, size, radius, is_placed, ..Self::default() }
    }

    #[inline(always)]
    pub(super) fn frame(&self) -> Option<&Placement> {
        self.is_placed.then_some(&self.placement)
    }

    /// What is wrong with it, if anything. Safe on any bits.
    pub(super) fn fault(&self, heights: &[Length]) -> Option<&'static str> {
        let is_in_range = self.placement.is_valid(Length::SPAN * 3)
            && self.size.is_within(Length::SPAN * 2)
            && (Length::ZERO..=Length::SPAN).contains(&self.radius)
            && self.is_placed == (self.placement != Placement::IDENTITY);
        let [x, y, z] = self.size.0.map(|it| it > Length::ZERO);
        let is_solid = match self.kind {
            _ if !is_in_range => return Some("a shape is too large"),
            Kind::HeightField => return self.height_field_fault(heights),
            Kind::Ball | Kind::Capsule => self.radius > Length::ZERO,
            Kind::Cuboid => x && y && z,
            Kind::Cylinder => x && y,
        };
        (!is_solid || !heights.is_empty()).then_some("a shape has no volume")
    }

    fn height_field_fault(&self, heights: &[Length]) -> Option<&'static str> {
        let ([cell, lowest, highest], columns) = (self.size.0, self.columns as usize);
        if columns < 2 || heights.len() / 2 < columns || !heights.len().is_multiple_of(columns) {
            return Some("a height field needs at least two whole rows of at least two heights");
        }
        if heights.len() > MAX_TRIANGLES / 2 {
            return Some("a height field has at most 8,388,608 heights");
        }
        let cells = columns.max(heights.len() / columns) as i64 - 1;
        if cell <= Length::ZERO || cell > Length::SPAN / cells {
            return Some(
                "a height field is at most 4,194,304 units wide, in cells of positive size",
            );
        }
        let is_bounded = heights.iter().all(|height| (lowest..=highest).contains(height));
        (!is_bounded).then_some("a height is outside its field's bounds")
    }
}
