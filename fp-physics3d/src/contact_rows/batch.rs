//! Contacts in lanes, with their angular Jacobians and masses worked out for a tick.

use super::{
    ARM_BITS, ARM_LIMIT, Rows, quad,
    triple::{Triple, columns, dot, each},
};
use fp_physics_core::{
    foundation::Unit,
    foundation::{Lanes, Quad},
    geometry::SolverContext,
};

/// Fractional bits of every direction, angular Jacobian, mass and coupling in a batch.
pub(super) const BITS: u32 = 24;
/// Fractional bits of an inverse mass, as [`Lanes::reciprocal`] takes it.
const INVERSE_BITS: u32 = 18;
/// The twist row's mass is at most `2^3`. A smaller patch than that allows is held more softly.
const TWIST_BITS: u32 = 3;

/// A row's angular Jacobians in each body.
pub(super) type AngularJacobians<L> = [Triple<L>; 2];

/// A contact in each lane. A point that a lane does not use has no mass, and so gets no impulse.
#[derive(Clone, Copy)]
pub struct Batch<L> {
    /// The most points that any lane has.
    pub(super) points: usize,
    pub(super) count: L,
    /// `share_a`, in Q30.
    pub(super) share: L,
    /// The softness, in Q30.
    pub(super) rate: L,
    pub(super) keep: L,
    pub(super) normal: Triple<L>,
    pub(super) jacobians: [AngularJacobians<L>; 4],
    pub(super) masses: [L; 4],
    /// For points `j < i`, at `i (i - 1) / 2 + j`: the impulse at `i` that undoes one at `j`.
    pub(super) couplings: [L; 6],
    /// Each point's part in the best impulse for all to take alike, and the impulse there that undoes one at every
    /// later point.
    pub(super) common_parts: [L; 4],
    pub(super) later_couplings: [L; 3],
    pub(super) gaps: [L; 4],
    pub(super) impulses: [L; 4],

    /// A `Coefficient`.
    pub(super) friction: L,
    pub(super) tangents: [Triple<L>; 2],
    /// Along each tangent, and of twist.
    pub(super) friction_jacobians: [AngularJacobians<L>; 3],
    /// One for both tangents, so that sliding friction is exactly against the slip.
    pub(super) slip_mass: L,
    pub(super) twist_mass: L,
    /// The speed of a conveyor along each tangent.
    pub(super) surface: [L; 2],
    pub(super) friction_impulses: [L; 3],
}

/// An [`Anchor`](super::Anchor) in lanes.
struct Anchor<L> {
    /// The angular Jacobians of a unit moment about each axis of the contact frame, in Q30.
    turns: [Triple<L>; 3],
    arm: Triple<L>,
    radius: L,
    coefficient: L,
}

impl<L: Lanes> Anchor<L> {
    #[inline(always)]
    fn new([frame, [x, y, z, radius], gyration_ratios]: [[L; 4]; 3]) -> Self {
        let axes = columns(frame);
        let turns = each!(about in [0, 1, 2] => each!(axis in [0, 1, 2] => axes[about][axis].scale(gyration_ratios[axis], Unit::BITS)));
        Self { turns, arm: [x, y, z], radius, coefficient: gyration_ratios[3] }
    }

    /// The angular Jacobians of a push along an axis of the contact frame, given the other two axes in
    /// right-handed order and the arm along them.
    #[inline(always)]
    fn jacobians(&self, [j, k]: [usize; 2], [along_j, along_k]: [L; 2]) -> Triple<L> {
        each!(axis in [0, 1, 2] => {
            let moment = self.turns[j][axis].times(along_k) - self.turns[k][axis].times(along_j);
            L::narrow(moment, Unit::BITS + ARM_BITS - BITS)
        })
    }

    #[inline(always)]
    fn point_jacobians(&self, [x, z]: [L; 2]) -> Triple<L> {
        let limit = L::splat(ARM_LIMIT);
        let x = (self.arm[0] + L::narrow_clamped(x.times(self.radius), ARM_BITS)).clamp_to(limit);
        let z = (self.arm[2] + L::narrow_clamped(z.times(self.radius), ARM_BITS)).clamp_to(limit);
        self.jacobians([2, 0], [z, x])
    }
}

/// Each body's angular Jacobians times its share.
#[inline(always)]
fn shared<L: Lanes>(jacobians: &AngularJacobians<L>, shares: [L; 2]) -> AngularJacobians<L> {
    each!(side in [0, 1] => each!(axis in [0, 1, 2] => jacobians[side][axis].scale(shares[side], Unit::BITS)))
}

/// The speed that turning gives one row, for a unit impulse along another. It is under 3,250.
#[inline(always)]
fn response<L: Lanes>(shared: &AngularJacobians<L>, other: &AngularJacobians<L>) -> L {
    L::narrow(dot(&shared[0], &other[0]) + dot(&shared[1], &other[1]), 2 * BITS - INVERSE_BITS)
}

/// Each entry of a symmetric matrix's `diagonal` over the sum of all entries, which is at least 4. `right` has a
/// sixteenth of each row's sum right of the diagonal.
#[inline(always)]
fn common_parts_of<L: Lanes>(diagonal: &[L; 4], right: &[L; 3]) -> [L; 4] {
    let (own, above) = (
        each!(point in [0, 1, 2, 3] => diagonal[point].shift_right(4)),
        right[0] + right[1] + right[2],
    );
    let sixteenth = (own[0] + own[1] + own[2] + own[3] + above + above).min(L::splat(i32::MAX / 4));
    let quarter = (sixteenth + sixteenth + sixteenth + sixteenth).max(L::splat(1 << INVERSE_BITS));
    let inverse = quarter.reciprocal();
    each!(point in [0, 1, 2, 3] => {
        L::narrow_clamped(diagonal[point].times(inverse), INVERSE_BITS + Unit::BITS + 2 - BITS)
    })
}

impl<L: Lanes> Batch<L> {
    #[inline(always)]
    pub(super) fn new<'a>(
        rows: impl Fn(usize) -> &'a Rows,
        surface: [L; 4],
        context: &SolverContext,
    ) -> Self {
        macro_rules! load {
            ($quad:expr) => {
                L::gather(
                    #[inline(always)]
                    |lane| bytemuck::cast_ref::<_, [Quad; quad::COUNT]>(rows(lane))[$quad],
                )
            };
        }
        let (zero, one) = (L::zero(), L::splat(1 << INVERSE_BITS));
        let anchors = each!(side in [0, 1] => Anchor::new(each!(part in [0, 1, 2] => load!(quad::SIDES + 3 * side + part))));
        let (share, friction) = (anchors[0].coefficient, anchors[1].coefficient);
        let shares = [share, L::splat(Unit::ONE.0) - share];
        let (rate, keep) = context.softness(share, surface[3]);
        let [along_x, along_z, twist, count] = load!(quad::FRICTION);
        let frame = columns(load!(quad::FRAME));
        let half = L::splat(1 << (Unit::BITS - BITS - 1));
        let axes = each!(column in [0, 1, 2] => each!(row in [0, 1, 2] => (frame[column][row] + half).shift_right(Unit::BITS - BITS)));

        let offsets = [load!(quad::OFFSETS), load!(quad::OFFSETS + 1)];
        let (mut jacobians, mut masses, mut couplings) =
            ([[[zero; 3]; 2]; 4], [zero; 4], [zero; 6]);
        // Entries of the inverse effective mass: its diagonal, and a sixteenth of the sums right of that.
        let (mut points, mut diagonal, mut right) = (0, [zero; 4], [zero; 3]);
        while points < 4 && L::any(L::splat(points as i32).less_than(count)) {
            let (offset, is_used) = (
                [offsets[0][points], offsets[1][points]],
                L::splat(points as i32).less_than(count),
            );
            jacobians[points] = each!(side in [0, 1] => anchors[side].point_jacobians(offset));
            let own = shared(&jacobians[points], shares);
            let inverse = one + response(&own, &jacobians[points]);
            let mass = L::select(is_used, inverse.reciprocal(), zero);
            for earlier in 0..points {
                let entry = L::select(is_used, one + response(&own, &jacobians[earlier]), zero);
                couplings[points * (points - 1) / 2 + earlier] =
                    entry.scale(mass, INVERSE_BITS + Unit::BITS - BITS);
                right[earlier] = right[earlier] + entry.shift_right(4);
            }
            (masses[points], diagonal[points]) =
                (mass.shift_right(Unit::BITS - BITS), L::select(is_used, inverse, zero));
            points += 1;
        }
        let (mut common_parts, mut later_couplings) = ([zero; 4], [zero; 3]);
        if points > 1 {
            common_parts = common_parts_of(&diagonal, &right);
            later_couplings = each!(point in [0, 1, 2] => {
                L::narrow_clamped(right[point].times(masses[point]), INVERSE_BITS - 4)
            });
        }

        let slips = [
            each!(side in [0, 1] => anchors[side].jacobians([1, 2], [anchors[side].arm[1], anchors[side].arm[2]])),
            each!(side in [0, 1] => anchors[side].jacobians([0, 1], [anchors[side].arm[0], anchors[side].arm[1]])),
        ];
        let own = [shared(&slips[0], shares), shared(&slips[1], shares)];
        // No less than the greater eigenvalue of the two rows' matrix, so a step never overshoots.
        let across = response(&own[0], &slips[1]);
        let slip_response = response(&own[0], &slips[0]).max(response(&own[1], &slips[1]))
            + across.max(zero - across);

        let (mut twist_jacobians, mut twist_mass) = ([[zero; 3]; 2], zero);
        if points > 1 {
            twist_jacobians = each!(side in [0, 1] => each!(axis in [0, 1, 2] => {
                anchors[side].turns[1][axis].scale(anchors[side].radius, Unit::BITS + ARM_BITS - BITS)
            }));
            let least = L::splat(1 << (INVERSE_BITS - TWIST_BITS));
            let response = response(&shared(&twist_jacobians, shares), &twist_jacobians).max(least);
            let response =
                response.min(L::splat(i32::MAX >> TWIST_BITS)).scale(L::splat(2 << TWIST_BITS), 1);
            let mass = response.reciprocal().shift_right(Unit::BITS - BITS - TWIST_BITS);
            twist_mass = L::select(L::splat(1).less_than(count), mass, zero);
        }

        let velocity = [surface[0], surface[1], surface[2]];
        Self {
            points,
            count,
            share,
            rate,
            keep,
            normal: axes[1],
            jacobians,
            masses,
            couplings,
            common_parts,
            later_couplings,
            gaps: load!(quad::GAPS),
            impulses: load!(quad::IMPULSES),
            friction: L::select(surface[3].less_than(zero), friction, surface[3]),
            tangents: [axes[0], axes[2]],
            friction_jacobians: [slips[0], slips[1], twist_jacobians],
            slip_mass: (one + slip_response).reciprocal().shift_right(Unit::BITS - BITS),
            twist_mass,
            surface: each!(tangent in [0, 1] => L::narrow(dot(&velocity, &axes[2 * tangent]), BITS)),
            friction_impulses: [along_x, along_z, twist],
        }
    }

    /// The gaps, with zero for unused points: whether those moved depends on the other lanes.
    #[inline(always)]
    pub(super) fn used_gaps(&self) -> [L; 4] {
        each!(point in [0, 1, 2, 3] => {
            L::select(L::splat(point as i32).less_than(self.count), self.gaps[point], L::zero())
        })
    }
}
