//! Where the pins of a batch are, followed through the sub-steps, and the levers that this gives.
//!
//! In a sub-step a body turns by `θ`, and what is fixed in it moves by
//!
//! ```text
//! Δr = (1 - θ²/6 + θ⁴/120) θ × r + (1/2 - θ²/24) θ × (θ × r)
//! ```
//!
//! With the spin in place of the `θ` next to `r`, that is the speed at which the anchor moved, so a
//! gap is followed without the true length of either arm.

#![expect(clippy::needless_range_loop, reason = "one index serves several small arrays")]

use super::{ANGLE_BITS, GAIN_BITS, TURN_BITS, seed::Seed};
use crate::{
    foundation::{Coefficient, Lanes, Quad, Speed, Unit, spin_axes},
    geometry::LaneVelocity,
};

/// What [`Lanes::narrow_clamped`] holds its result to. With every factor held so, no sum overflows.
pub(super) const BOUND: i32 = 1 << 29;

/// `a·b / 2^bits`, over the first `count` components.
#[inline(always)]
pub(super) fn dot<L: Lanes>(a: &[L], b: &[L], count: usize, bits: u32) -> L {
    let mut sum = a[0].times(b[0]);
    for index in 1..count {
        sum = sum + a[index].times(b[index]);
    }
    L::narrow_clamped(sum, bits)
}

/// `turn × vector / 2^bits`, for an [angular](spin_axes) `turn`.
#[inline(always)]
fn cross<const D: usize, L: Lanes>(turn: &[L; D], vector: &[L; D], bits: u32) -> [L; D] {
    let mut result = *vector;
    for axis in 0..D {
        result[axis] = L::narrow_clamped(cross_part(turn, vector, axis), bits);
    }
    result
}

#[inline(always)]
fn cross_part<const D: usize, L: Lanes>(turn: &[L; D], vector: &[L; D], axis: usize) -> L::Wide {
    let (next, last) = ((axis + 1) % D, (axis + 2) % D);
    match (D, axis) {
        (2, 0) => (L::zero() - turn[0]).times(vector[1]),
        (2, _) => turn[0].times(vector[0]),
        _ => turn[next].times(vector[last]) - turn[last].times(vector[next]),
    }
}

/// The vector in each lane's quad, and what is in the last place.
#[inline(always)]
fn gather<const D: usize, L: Lanes>(quad: impl Fn(usize) -> Quad) -> ([L; D], L) {
    let (parts, mut vector) = (L::gather(quad), [L::zero(); D]);
    vector.copy_from_slice(&parts[..D]);
    (vector, parts[3])
}

/// A body's turn in one sub-step.
struct Turn<const D: usize, L> {
    angles: [L; D],
    /// The two factors of the module's formula, the second times `θ`.
    along: L,
    inward: [L; D],
}

impl<const D: usize, L: Lanes> Turn<D, L> {
    #[inline(always)]
    fn new(angles: [L; D]) -> Self {
        const ONE: i32 = 1 << TURN_BITS;
        let square = dot(&angles, &angles, spin_axes(D), TURN_BITS);
        let slope = L::splat(ONE / 6) - square.scale(L::splat(ONE / 120), TURN_BITS);
        let half = L::splat(ONE / 2) - square.scale(L::splat(ONE / 24), TURN_BITS);
        let mut inward = angles;
        for axis in 0..spin_axes(D) {
            inward[axis] = angles[axis].scale(half, TURN_BITS);
        }
        Self { angles, along: L::splat(ONE) - square.scale(slope, TURN_BITS), inward }
    }

    /// Bends a tangent `θ × r` into the chord `Δr`.
    #[inline(always)]
    fn chord(&self, tangent: [L; D]) -> [L; D] {
        let mut chord = tangent;
        for axis in 0..D {
            let sum = self.along.times(tangent[axis]) + cross_part(&self.inward, &tangent, axis);
            chord[axis] = L::narrow_clamped(sum, TURN_BITS);
        }
        chord
    }

    #[inline(always)]
    fn rotate(&self, direction: &mut [L; D]) {
        let chord = self.chord(cross(&self.angles, direction, TURN_BITS));
        for axis in 0..D {
            direction[axis] = (direction[axis] + chord[axis]).clamp_to(L::splat(BOUND));
        }
    }
}

/// One body of each pin. The fields are those of [`Seed`].
#[derive(Clone, Copy)]
struct Side<const D: usize, L> {
    arm: [L; D],
    turn_per_speed: L,
    radius: L,
    axes: [[L; D]; D],
}

#[derive(Clone, Copy)]
pub(super) struct Anchors<const D: usize, L> {
    sides: [Side<D, L>; 2],
    pub gap: [L; D],
    pub gain: L,
    /// How far a hinge has turned in this tick.
    pub angle: L,
    frame: [[L; D]; D],
    axle: [L; D],
}

impl<const D: usize, L: Lanes> Anchors<D, L> {
    #[inline(always)]
    pub(super) fn blank() -> Self {
        let (zero, vector) = (L::zero(), [L::zero(); D]);
        let side = Side { arm: vector, turn_per_speed: zero, radius: zero, axes: [vector; D] };
        Self {
            sides: [side; 2],
            gap: vector,
            gain: zero,
            angle: zero,
            frame: [vector; D],
            axle: vector,
        }
    }

    /// `radii` are the last two of the seeds' weights.
    #[inline(always)]
    pub(super) fn fill(&mut self, seeds: &[&Seed<D>], radii: [L; 2], has_hinges: bool) {
        macro_rules! gather {
            ($($field:tt)+) => {
                gather(
                    #[inline(always)]
                    |lane| seeds[lane].$($field)+,
                )
            };
        }
        for index in 0..2 {
            let side = &mut self.sides[index];
            (side.arm, side.turn_per_speed) = gather!(arms[index]);
            side.radius = radii[index];
            for axis in 0..if D == 3 { D } else { 0 } {
                side.axes[axis] = gather!(axes[index][axis]).0;
            }
        }
        (self.gap, self.gain) = gather!(gap);
        self.angle = L::zero();
        if D == 3 && has_hinges {
            for axis in 0..D {
                self.frame[axis] = gather!(frame[axis]).0;
            }
            self.axle = gather!(axle).0;
        }
    }

    /// Moves on by a sub-step in which the bodies `moved` so.
    #[inline(always)]
    pub(super) fn follow(&mut self, moved: &[LaneVelocity<L>; 2], has_hinges: bool) {
        let (bound, mut turned) = (L::splat(BOUND), [L::zero(); D]);
        let mut change = [L::zero(); D];
        for index in 0..2 {
            let (side, motion) = (&mut self.sides[index], &moved[index]);
            let (mut spin, mut angles) = ([motion[D]; D], [L::zero(); D]);
            for axis in 0..spin_axes(D) {
                if D == 3 {
                    let parts = [side.axes[0][axis], side.axes[1][axis], side.axes[D - 1][axis]];
                    spin[axis] = dot(&parts, &motion[D..], D, Unit::BITS);
                }
                angles[axis] =
                    L::narrow_clamped(spin[axis].times(side.turn_per_speed), Speed::BITS);
                turned[axis] = angles[axis] - turned[axis];
            }
            let turn = Turn::new(angles);
            let chord = turn.chord(cross(&spin, &side.arm, Coefficient::BITS));
            for axis in 0..D {
                let bits = Speed::BITS + TURN_BITS - Coefficient::BITS;
                let moved = L::narrow_clamped(chord[axis].times(side.turn_per_speed), bits);
                side.arm[axis] = (side.arm[axis] + moved).clamp_to(bound);
                change[axis] = (motion[axis] + chord[axis]).clamp_to(bound) - change[axis];
            }
            match index {
                _ if D == 2 || !has_hinges => {}
                0 => {
                    for direction in &mut self.frame {
                        turn.rotate(direction);
                    }
                }
                _ => turn.rotate(&mut self.axle),
            }
        }
        for axis in 0..D {
            self.gap[axis] = (self.gap[axis] + change[axis]).clamp_to(bound);
        }
        if has_hinges {
            let about = match D {
                2 => turned[0].shift_right(TURN_BITS - ANGLE_BITS),
                _ => dot(&turned, &self.frame[0], D, 2 * TURN_BITS - ANGLE_BITS),
            };
            self.angle = (self.angle + about).clamp_to(bound);
        }
    }

    /// For each of a body's principal axes, its levers in the rows that pin the point.
    #[inline(always)]
    pub(super) fn point_levers(&self, side: usize, axis: usize) -> [L; D] {
        let Side { arm, axes, .. } = &self.sides[side];
        let mut levers = *arm;
        match D {
            2 => (levers[0], levers[1]) = (L::zero() - arm[1], arm[0]),
            _ => levers = cross(&axes[axis], arm, Unit::BITS),
        }
        levers
    }

    /// A body's lever about a principal axis, in a row that turns about an axis of the first frame.
    #[inline(always)]
    pub(super) fn turn_lever(&self, side: usize, axis: usize, about: usize) -> L {
        let Side { radius, axes, .. } = &self.sides[side];
        if D == 2 {
            return *radius;
        }
        let cosine = dot(&axes[axis], &self.frame[about], D, Unit::BITS);
        L::narrow_clamped(cosine.times(*radius), TURN_BITS)
    }

    /// How far the second axle has leant about the first frame's y or z axis, as a gap.
    #[inline(always)]
    pub(super) fn lean(&self, about: usize) -> L {
        let sine = dot(&self.axle, &self.frame[D - about], D, TURN_BITS);
        let sine = if about == 1 { L::zero() - sine } else { sine };
        L::narrow_clamped(sine.times(self.gain), TURN_BITS + GAIN_BITS - Speed::BITS)
    }
}
