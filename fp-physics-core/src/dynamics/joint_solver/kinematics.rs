//! Where the bodies of a batch of joints are, followed through the sub-steps.
//!
//! A body's rotation is that of the sum of its turns so far, as its pose will be when the tick ends.
//! Its principal axes keep still for the tick, as they do for contacts.

use super::{
    lane_math::{ANGLE_BITS, Factor, UNIT_BITS, bounded, dot, mul, scaled},
    rotation::{LaneRotation, combine},
    setup::{LENGTH_BITS, TURN_BITS},
};
use crate::{
    foundation::{Lanes, spin_axes},
    geometry::LaneVelocity,
};

/// One body of each joint.
#[derive(Clone, Copy)]
pub(super) struct LaneBody<const D: usize, L> {
    start: LaneRotation<D, L>,
    frame: LaneRotation<D, L>,
    arm: [L; D],
    /// How far it has turned in this tick, about the world's axes.
    turn: [L; D],
    pub turn_per_spin: Factor<L>,
    pub jacobian_per_length: Factor<L>,
    /// Each principal axis, times its inverse radius of gyration over the greatest.
    pub axes: [[L; D]; D],
    /// The same, times the joint's radius: the angular Jacobians of a row that turns.
    pub turning: [[L; D]; D],
}

#[derive(Clone, Copy)]
pub(super) struct Kinematics<const D: usize, L> {
    pub bodies: [LaneBody<D, L>; 2],
    /// From the first centre to the second.
    apart: [L; D],
    length_per_speed: L,
    /// A hinge's angle, from the one that the joint has stored.
    pub angle: L,
    /// What that is about, in 3D.
    pub axle: [L; D],
}

/// The two bodies at one moment, in the world's axes.
pub(super) struct Anchors<const D: usize, L> {
    /// From each centre of mass to its anchor.
    pub arms: [[L; D]; 2],
    /// From the first anchor to the second.
    pub offset: [L; D],
    pub frames: [LaneRotation<D, L>; 2],
}

/// The vector in the first places of a quad.
#[inline(always)]
fn vector_of<const D: usize, L: Lanes>(quad: [L; 4]) -> [L; D] {
    let mut vector = [quad[0]; D];
    vector.copy_from_slice(&quad[..D]);
    vector
}

impl<const D: usize, L: Lanes> LaneBody<D, L> {
    /// `quads` are the body's rotation, axes, ratios and turning, and the joint's arm, frame and
    /// Jacobians. The first body's `sign` is negative.
    #[inline(always)]
    pub(super) fn new(quads: [[L; 4]; 7], sign: i32) -> Self {
        let [start, principal, ratios, turning, arm, frame, jacobians] = quads;
        let [fraction, radius] = if sign < 0 {
            [L::zero() - jacobians[0], L::zero() - jacobians[2]]
        } else {
            [jacobians[0], jacobians[2]]
        };
        let mut body = Self {
            start: LaneRotation(start),
            frame: LaneRotation(frame),
            arm: vector_of(arm),
            turn: [L::zero(); D],
            turn_per_spin: Factor { fraction: turning[0], scale: turning[1] },
            jacobian_per_length: Factor { fraction, scale: jacobians[1] },
            axes: [[L::zero(); D]; D],
            turning: [[radius; D]; D],
        };
        if D == 3 {
            for (index, axis) in LaneRotation::<D, L>(principal).axes().into_iter().enumerate() {
                body.axes[index] = scaled(axis, ratios[index], UNIT_BITS);
                body.turning[index] = scaled(body.axes[index], radius, UNIT_BITS);
            }
        }
        body
    }
}

impl<const D: usize, L: Lanes> Kinematics<D, L> {
    #[inline(always)]
    pub(super) fn blank() -> Self {
        let (zero, body) = (L::zero(), LaneBody::new([[L::zero(); 4]; 7], 1));
        Self {
            bodies: [body; 2],
            apart: [zero; D],
            length_per_speed: zero,
            angle: zero,
            axle: [zero; D],
        }
    }

    /// Begins a tick, once the bodies are set.
    #[inline(always)]
    pub(super) fn start(&mut self, apart: [L; 4], length_per_speed: L) {
        (self.apart, self.length_per_speed, self.angle) =
            (vector_of(apart), length_per_speed, apart[3]);
    }

    /// Moves on by a sub-step in which the bodies had these velocities.
    #[inline(always)]
    pub(super) fn advance(&mut self, moved: &[LaneVelocity<L>; 2]) {
        let mut relative = [L::zero(); D];
        for (body, velocity) in self.bodies.iter_mut().zip(moved) {
            let spin = if D == 2 { [velocity[D]; D] } else { combine(&body.axes, &velocity[D..]) };
            for axis in 0..spin_axes(D) {
                let turn = body.turn_per_spin.apply(spin[axis]);
                (body.turn[axis], relative[axis]) =
                    (bounded(body.turn[axis] + turn), turn - relative[axis]);
            }
        }
        let turned = match D {
            2 => relative[0].scale(L::splat(1), TURN_BITS - ANGLE_BITS),
            _ => dot(&relative, &self.axle, D, UNIT_BITS + TURN_BITS - ANGLE_BITS),
        };
        self.angle = bounded(self.angle + turned);
        for (axis, apart) in self.apart.iter_mut().enumerate() {
            let shift = mul(moved[1][axis] - moved[0][axis], self.length_per_speed, LENGTH_BITS);
            *apart = bounded(*apart + shift);
        }
    }

    /// The frames are left in their bodies unless they are needed.
    #[inline(always)]
    pub(super) fn anchors(&self, has_moved: bool, are_frames_needed: bool) -> Anchors<D, L> {
        let [a, b] = &self.bodies;
        let mut anchors =
            Anchors { arms: [a.arm, b.arm], offset: self.apart, frames: [a.frame, b.frame] };
        for (side, body) in self.bodies.iter().enumerate() {
            let rotation = if has_moved {
                LaneRotation::from_turn(&body.turn).compose(body.start)
            } else {
                body.start
            };
            anchors.arms[side] = combine(&rotation.axes(), &body.arm);
            if are_frames_needed {
                anchors.frames[side] = rotation.compose(body.frame);
            }
        }
        for (axis, offset) in anchors.offset.iter_mut().enumerate() {
            *offset = bounded(*offset + anchors.arms[1][axis] - anchors.arms[0][axis]);
        }
        anchors
    }
}
