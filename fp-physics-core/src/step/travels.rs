//! How far each shape has moved since its pairs were last looked at.

use crate::{
    number::{Length, Vector},
    scale::{FAR, Scale, Travel},
};
use alloc::vec::Vec;

/// A shift along each axis, and in the last place how far turning moved the shape besides.
#[derive(Clone, Copy, Default)]
pub(super) struct Move([Travel; 4]);

impl Move {
    /// Uses up any slack.
    pub(super) const FAR: Self = Self([0, 0, 0, FAR]);

    #[inline(always)]
    pub(super) fn new<const D: usize>(shift: Vector<D>, turning: Length, scale: &Scale) -> Self {
        if !shift.is_within(scale.metre * 4) {
            return Self::FAR;
        }
        // Each shape ages a little, so that rounding in a kept contact cannot add up for ever.
        let mut parts = [0, 0, 0, scale.travel(turning + scale.slop / 256)];
        (0..D).for_each(|axis| parts[axis] = scale.travel(shift[axis]));
        Self(parts)
    }
}

/// By shape. Between two steps it is all zero.
#[derive(Default)]
pub(super) struct Travels {
    by_shape: Vec<Move>,
    moved: Vec<u32>,
}

impl Travels {
    pub(super) fn cover(&mut self, shapes: usize) {
        self.by_shape.resize(shapes, Move::default());
    }

    #[inline(always)]
    pub(super) fn set(&mut self, shape: u32, travel: Move) {
        self.by_shape[shape as usize] = travel;
        self.moved.push(shape);
    }

    /// How far one has moved as the other sees it: shapes that fall together keep their contact.
    #[inline(always)]
    pub(super) fn between<const D: usize>(&self, [a, b]: [u32; 2]) -> Travel {
        let (Move(a), Move(b)) = (&self.by_shape[a as usize], &self.by_shape[b as usize]);
        (0..D).map(|axis| (a[axis] - b[axis]).abs()).sum::<Travel>() + a[3] + b[3]
    }

    pub(super) fn clear(&mut self) {
        self.moved.drain(..).for_each(|shape| self.by_shape[shape as usize] = Move::default());
    }
}
