//! One joint in each lane, through the sub-steps of a tick.
//!
//! The rows are made again after every move. Kept for a whole tick, a taut chain would shake itself
//! apart under a sixteenth of the load.

use super::{
    block::{Block, JointSoftness},
    body::JointBody,
    drives::Drives,
    kinematics::{Kinematics, LaneBody},
    lane_math::{Factor, MATRIX_BITS, UNIT_BITS, abs, is_longer, mul, per_mille, rough_length},
    layout::{Layout, part},
    rotation::LaneRotation,
    setup::{GAIN_BITS, JACOBIAN_BITS, JointSetup, TURN_BITS},
};
use crate::{
    dynamics::solver::MAX_WIDTH,
    foundation::{Lanes, Speed, Unit, spin_axes},
    geometry::LaneVelocity,
    state::JointKind,
};

/// What a tick leaves of a joint: its impulses, and then its angle, whether its motor is running,
/// whether it broke, and the speed that would close its worst lock, or its rope, in a sub-step.
pub(super) type Outcome<T> = [[T; 4]; 4];

#[derive(Clone, Copy)]
pub(super) struct JointBatch<const D: usize, L> {
    pub layout: Layout,
    pub kinematics: Kinematics<D, L>,
    pub block: Block<D, L>,
    pub drives: Drives<D, L>,
    pub angular_gain: L,
    pub rod_length: L,
    /// For each body and principal axis, the geometric stiffness that a unit of impulse gives.
    stiffnesses: [[L; D]; 2],
    greatest_stiffness: L,
    /// Nonzero once it has broken.
    broken: L,
}

/// The fractional bits of a geometric stiffness.
const STIFFNESS_BITS: u32 = 20;

impl<const D: usize, L: Lanes> JointBatch<D, L> {
    #[inline(always)]
    pub(super) fn blank() -> Self {
        let zero = L::zero();
        Self {
            layout: Layout::new::<D>(JointKind::Ignore, 0),
            kinematics: Kinematics::blank(),
            block: Block::blank(),
            drives: Drives::blank(),
            angular_gain: zero,
            rod_length: zero,
            stiffnesses: [[zero; D]; 2],
            greatest_stiffness: zero,
            broken: zero,
        }
    }

    /// Takes a joint and its two bodies for each lane. All have the layout of the first.
    #[inline(always)]
    pub(super) fn fill(&mut self, joints: &[(&JointSetup, [&JointBody<D>; 2]); MAX_WIDTH]) {
        macro_rules! gather {
            ($($field:tt)+) => {
                L::gather(
                    #[inline(always)]
                    |lane| joints[lane].$($field)+,
                )
            };
        }
        let (first, zero) = (joints[0].0, L::zero());
        if (first.kind, first.parts) != (self.layout.kind, self.layout.parts) {
            self.layout = Layout::new::<D>(first.kind, first.parts);
        }
        let (mut has_several, mut is_calm) = ([zero; 2], L::splat(1));
        for side in 0..2 {
            let (arm, turning) = (gather!(0.arms[side]), gather!(1[side].turning));
            let [axes, ratios] =
                if D == 3 { [gather!(1[side].axes), gather!(1[side].ratios)] } else { [arm; 2] };
            let quads = [
                gather!(1[side].rotation),
                axes,
                ratios,
                turning,
                arm,
                gather!(0.frames[side]),
                gather!(0.jacobians[side]),
            ];
            self.kinematics.bodies[side] = LaneBody::new(quads, 2 * side as i32 - 1);
            (self.block.shares[side], has_several[side]) = (arm[3], turning[2]);
            is_calm = is_calm.min(turning[3]);
        }
        self.block.softness =
            JointSoftness::new(self.layout.has(part::STRUCK), zero.less_than(is_calm));
        // Joints that share a body are over-relaxed: see `JointSoftness::new`.
        let is_coupled = zero.less_than(has_several[0].max(has_several[1]));
        // Over many passes, as much would bias the reactions.
        let relaxation = if self.layout.has(part::STRUCK) { 1300 } else { 1600 };
        self.block.relaxation = L::select(is_coupled, per_mille(relaxation), per_mille(1000));
        let [linear_gain, angular_gain, length_per_speed, rod_length] = gather!(0.gains);
        self.kinematics.start(gather!(0.apart), length_per_speed);
        (self.angular_gain, self.rod_length, self.broken) = (angular_gain, rod_length, zero);

        let (layout, mut impulses) = (&self.layout, [[zero; 4]; 3]);
        for (index, quad) in impulses.iter_mut().enumerate().take(D) {
            *quad = gather!(0.impulses[index]);
        }
        if layout.has(!part::STRUCK) {
            (self.drives.motor, self.drives.limits) = (gather!(0.motor), gather!(0.limits));
            self.drives.limit_stiffness = gather!(0.jacobians[0])[3];
            if layout.has(part::SPRING) {
                (self.drives.spring, self.drives.rest_rotation) =
                    (gather!(0.spring), LaneRotation(gather!(0.rest_rotation)));
            }
            self.drives.load(layout, impulses.as_flattened());
        }
        for (index, row) in
            self.block.rows.as_flattened_mut().iter_mut().enumerate().take(layout.count)
        {
            row.gain = if layout.rows[index].0.is_linear() { linear_gain } else { angular_gain };
            row.impulse = if index < layout.locks {
                impulses.as_flattened()[index]
            } else {
                self.drives.impulse(layout, index)
            };
            if index < D && layout.has_point() {
                row.direction = [zero; D];
                row.direction[index] = per_mille(1000);
            }
        }
        let points = self.linearise(&{ self.layout }, false);
        // A rod or a rope holds its anchors in one direction only, so their mass steadies no body.
        if self.layout.kind == JointKind::Distance {
            has_several = [L::splat(1); 2];
        }
        self.set_stiffnesses(&points, has_several);
        if self.layout.count > self.layout.locks && !self.layout.has(part::STRUCK) {
            self.set_drive_keep(&points, is_coupled);
        }
    }

    /// If a drive's load decayed with the locks' own, the steady torque of a limit would pull a chain open. In a blow, in a
    /// lone joint and on an arm of over four radii of gyration, it must: the two balance, and either alone would spin the body.
    #[inline(always)]
    fn set_drive_keep(&mut self, points: &[[[L; D]; D]; 2], is_coupled: L::Mask) {
        let mut longest = L::select(is_coupled, L::zero(), L::splat(i32::MAX));
        for jacobians in points.iter().flat_map(|it| &it[..spin_axes(D)]) {
            longest = longest.max(rough_length(jacobians));
        }
        let softness = &mut self.block.softness;
        let is_short = longest.less_than(L::splat(4 << JACOBIAN_BITS));
        softness.drive_keep = L::select(is_short, per_mille(1000), softness.keep);
    }

    /// A tension `T` on an arm `r` is a torsion spring of stiffness `T r`, which the Jacobians know
    /// nothing of. Over the inertia and times the sub-step squared, it must stay well under 1.
    #[inline(always)]
    fn set_stiffnesses(&mut self, points: &[[[L; D]; D]; 2], has_several: [L; 2]) {
        /// Two joints pull on a link, and the margin is a factor of two.
        const SAFETY_BITS: u32 = 2;
        self.greatest_stiffness = L::zero();
        for (side, body) in self.kinematics.bodies.iter().enumerate() {
            // A body on a single joint cannot turn without moving, so its mass steadies it.
            let share = L::select(
                L::zero().less_than(has_several[side]),
                self.block.shares[side],
                L::zero(),
            );
            for axis in 0..spin_axes(D) {
                let mut arm = rough_length(&points[side][axis]).scale(share, UNIT_BITS);
                if D == 3 {
                    arm = mul(arm, rough_length(&body.axes[axis]), UNIT_BITS);
                }
                let excess_bits =
                    JACOBIAN_BITS + TURN_BITS - Speed::BITS - STIFFNESS_BITS - SAFETY_BITS;
                self.stiffnesses[side][axis] =
                    body.turn_per_spin.apply(arm.shift_right(excess_bits));
                self.greatest_stiffness = self.greatest_stiffness.max(self.stiffnesses[side][axis]);
            }
        }
    }

    /// Applies the last sub-step's impulses.
    #[inline(always)]
    pub(super) fn warm_start(&mut self, bodies: &mut [LaneVelocity<L>; 2]) {
        self.layout.specialised::<D>(
            #[inline(always)]
            |layout| self.block.apply(layout, &self.block.impulses(), bodies),
        );
    }

    /// Takes a [`Unit`] part off every impulse.
    #[inline(always)]
    pub(super) fn cut_impulses(&mut self, cut: L) {
        let (layout, kept) = (&self.layout, L::splat(Unit::ONE.0) - cut);
        self.drives.scale_impulses(kept);
        for (index, row) in
            self.block.rows.as_flattened_mut().iter_mut().enumerate().take(layout.count)
        {
            row.impulse = match index < layout.locks {
                true => row.impulse.scale(kept, Unit::BITS),
                false => self.drives.impulse(layout, index),
            };
        }
    }

    /// Factorises the rows that [`linearise`](Self::linearise) made.
    #[inline(always)]
    pub(super) fn factorise(&mut self, mobilities: &[[L; D]; 2]) {
        self.layout.specialised::<D>(
            #[inline(always)]
            |layout| {
                self.block.factorise(layout, mobilities);
                let rows = self.block.rows.as_flattened();
                for index in layout.locks..layout.count {
                    self.drives.place(layout, index, &rows[index], &self.block.softness);
                }
            },
        );
    }

    #[inline(always)]
    pub(super) fn undamped(&self) -> [[L; D]; 2] {
        [[self.block.shares[0]; D], [self.block.shares[1]; D]]
    }

    /// Where the geometric stiffness is too great for the sub-step, integrates it implicitly. That
    /// damps the body's spin, and makes it as much harder for the rows to turn (Andrews, Teichmann
    /// and Kry, *Geometric Stiffness for Real-time Constrained Multibody Dynamics*, 2017). Returns
    /// the mobilities to factorise with, if any lane needs it.
    #[inline(always)]
    pub(super) fn damp(&self, bodies: &mut [LaneVelocity<L>; 2]) -> Option<[[L; D]; 2]> {
        let (rows, one) = (self.block.rows.as_flattened(), L::splat(1 << MATRIX_BITS));
        let mut linear = [L::zero(); D];
        match self.layout.has_point() {
            true => (0..D).for_each(|axis| linear[axis] = rows[axis].impulse),
            false => linear = self.block.resultant(&self.layout, &self.block.impulses(), true),
        }
        let (tension, bits) = (rough_length(&linear), Speed::BITS + STIFFNESS_BITS - MATRIX_BITS);
        if !L::any(one.less_than(mul(tension, self.greatest_stiffness, bits))) {
            return None;
        }
        let mut mobilities = self.undamped();
        for side in 0..2 {
            for axis in 0..spin_axes(D) {
                let stiffness = mul(tension, self.stiffnesses[side][axis], bits);
                let is_damped =
                    one.less_than(L::select(L::zero().less_than(self.broken), one, stiffness));
                let inverse = Factor::inverse(stiffness.max(one));
                for value in [&mut mobilities[side][axis], &mut bodies[side][D + axis]] {
                    *value = L::select(is_damped, inverse.apply(*value), *value);
                }
            }
        }
        Some(mobilities)
    }

    /// Has the springs and motors aim from where the bodies now are.
    #[inline(always)]
    pub(super) fn aim(&mut self) {
        for index in self.layout.locks..self.layout.count {
            self.drives.aim(&self.layout, index, &self.block.rows.as_flattened()[index]);
        }
    }

    /// Takes the joints whose load has passed what breaks them out of the rest of the tick.
    #[inline(always)]
    pub(super) fn break_overloaded(&mut self) {
        let impulses = self.block.impulses();
        for (is_linear, limit) in [(true, self.drives.motor[3]), (false, self.drives.limits[3])] {
            let is_over =
                is_longer(&self.block.resultant(&self.layout, &impulses, is_linear), limit);
            self.broken = L::select(is_over, L::splat(1), self.broken);
            self.block.disable(is_over);
        }
    }

    #[inline(always)]
    pub(super) fn outcome(&self) -> Outcome<L> {
        let mut outcome = [[L::zero(); 4]; 4];
        for (stored, row) in outcome
            .as_flattened_mut()
            .iter_mut()
            .zip(self.block.rows.as_flattened())
            .take(self.layout.locks)
        {
            *stored = row.impulse;
        }
        self.drives.store(&self.layout, outcome.as_flattened_mut());
        let mut strain = self.drives.stretch(&self.layout);
        for row in self.block.rows.as_flattened().iter().take(self.layout.locks) {
            strain = strain.max(abs(mul(row.position, row.gain, GAIN_BITS)));
        }
        outcome[3] =
            [self.kinematics.angle, self.drives.running(&self.layout), self.broken, strain];
        outcome
    }
}
