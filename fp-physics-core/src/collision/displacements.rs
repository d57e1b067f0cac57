//! How far each shape has moved since its pairs were last looked at.

use crate::{
    foundation::{Length, Speed, Vector},
    state::{FAR, Scale, Travel},
};
use alloc::vec::Vec;

/// A shift along each axis, and in the last place how far turning moved the shape besides.
#[derive(Clone, Copy, Default)]
pub(crate) struct Displacement([Travel; 4]);

impl Displacement {
    /// Uses up any slack.
    pub(crate) const FAR: Self = Self([0, 0, 0, FAR]);

    /// Of the next tick, at this velocity.
    #[inline(always)]
    pub(crate) fn ahead<const D: usize>(
        velocity: &[Speed; D],
        turning: Length,
        scale: &Scale,
    ) -> Self {
        let mut parts = [0, 0, 0, scale.travel(turning)];
        for axis in 0..D {
            // At most 500 solver units a second, for a tenth of a second.
            // Without its sign, since a division branches on whether the number fits 32 bits.
            let speed = velocity[axis].0;
            let far = 16 * u64::from(speed.unsigned_abs()) / u64::from(scale.tick_rate);
            parts[axis] = (far as Travel).wrapping_mul(speed.signum());
        }
        let is_near = parts[..D].iter().all(|it| it.abs() <= 4 << 24);
        if is_near { Self(parts) } else { Self::FAR }
    }

    #[inline(always)]
    pub(crate) fn new<const D: usize>(shift: Vector<D>, turning: Length, scale: &Scale) -> Self {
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
pub(crate) struct Displacements {
    by_shape: Vec<Displacement>,
    moved: Vec<u32>,
}

impl Displacements {
    pub(crate) fn cover(&mut self, shapes: usize) {
        self.by_shape.resize(shapes, Displacement::default());
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, shape: u32, travel: Displacement) {
        self.by_shape[shape as usize] = travel;
        self.moved.push(shape);
    }

    /// How far one has moved as the other sees it: shapes that fall together keep their contact.
    #[inline(always)]
    pub(crate) fn between<const D: usize>(&self, shapes: [u32; 2]) -> Travel {
        self.measure::<D>()(shapes)
    }

    /// [`between`](Self::between) for a loop, which then keeps the list in registers.
    #[inline(always)]
    pub(crate) fn measure<const D: usize>(&self) -> impl Fn([u32; 2]) -> Travel + Copy {
        let by_shape = &self.by_shape[..];
        move |[a, b]| {
            let (Displacement(a), Displacement(b)) = (&by_shape[a as usize], &by_shape[b as usize]);
            (0..D).map(|axis| (a[axis] - b[axis]).abs()).sum::<Travel>() + a[3] + b[3]
        }
    }

    /// The same as a shift of the second in the world and a bound on the turning, unless it is far.
    #[inline]
    pub(crate) fn relative<const D: usize>(
        &self,
        [a, b]: [u32; 2],
        scale: &Scale,
    ) -> Option<(Vector<D>, Length)> {
        let (Displacement(a), Displacement(b)) =
            (&self.by_shape[a as usize], &self.by_shape[b as usize]);
        let shift = Vector::from_fn(|axis| scale.length_of(b[axis] - a[axis]));
        (a[3].max(b[3]) < FAR).then(|| (shift, scale.length_of(a[3] + b[3])))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.moved.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.moved
            .drain(..)
            .for_each(|shape| self.by_shape[shape as usize] = Displacement::default());
    }
}
