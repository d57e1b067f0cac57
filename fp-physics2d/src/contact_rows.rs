//! A contact in the solver's lanes: up to two normal rows, and one friction row between them.
//! [`ContactRows`] defines the symbols.
//!
//! Nothing here can overflow Q11.20, which ends at 2,048. Bodies arrive within 500 on each axis, and
//! the linear part of `u` is held to 500 and the angular part to 512. A normal impulse is at most
//! `512 k` and friction `256 k`, so one row changes a relative speed by at most 512 and a spin by at
//! most 256. With a gap of 250, a point alone asks for a change within `500 + 512 + 250`, and the other
//! point adds at most 512 to that.

use crate::orientation::{UnitComplex, left};
use fp_arena::state;
use fp_physics_core::{
    foundation::{Coefficient, Direction, Speed, Unit},
    foundation::{Lanes, Quad},
    geometry::{ContactInput, ContactRows, LaneVelocity, Row, SolverContext},
};

const UNIT: u32 = Unit::BITS;
const COEFFICIENT: u32 = Coefficient::BITS;
/// The fractional bits of a [`Batch::block_gains`].
const GAIN_BITS: u32 = 23;

/// The normal's x and y, `share_a`, and the coefficient of friction.
const FRAME: usize = 0;
/// `l_a` and `l_b` of the first point, and of the second.
const JACOBIANS: usize = 1;
/// The two gaps, and then the two normal impulses.
const LOADS: usize = 2;
/// Friction's `l_a`, `l_b` and impulse, and the number of points.
const FRICTION: usize = 3;

/// What the arena keeps of a contact: four quads, each of which is one load.
#[state]
pub struct Rows([Quad; 4]);

/// One row in each lane.
#[derive(Clone, Copy)]
struct LaneRow<L> {
    jacobians: [L; 2],
    /// Each angular Jacobian times its body's share.
    responses: [L; 2],
    /// `k`; zero for a point that is not there.
    mass: L,
    impulse: L,
}

/// Contacts that are ready to solve.
#[derive(Clone, Copy)]
pub struct Batch<L> {
    normal: [L; 2],
    /// The normal times each body's share.
    pushes: [[L; 2]; 2],
    points: [LaneRow<L>; 2],
    gaps: [L; 2],
    /// For each point, the impulse there that undoes one at the other, as a [`Coefficient`].
    couplings: [L; 2],
    /// From the change that each point would make alone, to the second's when they are solved together.
    block_gains: [L; 2],
    friction_row: LaneRow<L>,
    friction: L,
    /// Along the tangent.
    surface_speed: L,
    rate: L,
    keep: L,
    count: L,
    /// Whether any lane has a second point.
    has_two: bool,
}

impl<L: Lanes> LaneRow<L> {
    #[inline(always)]
    fn new(jacobians: [L; 2], shares: [L; 2], impulse: L, is_there: L::Mask) -> Self {
        let responses = [jacobians[0].scale(shares[0], UNIT), jacobians[1].scale(shares[1], UNIT)];
        let mass =
            L::select(is_there, Self::response(responses, jacobians).reciprocal(), L::zero());
        Self { jacobians, responses, mass, impulse }
    }

    /// The most that a normal impulse can be: `512 k`.
    #[inline(always)]
    fn cap(&self) -> L {
        self.mass.shift_right(1)
    }

    /// As much of a change as keeps a normal impulse in its range.
    #[inline(always)]
    fn allowed(&self, change: L) -> L {
        change.max(L::zero() - self.impulse).min(self.cap() - self.impulse)
    }

    /// The entry of the inverse effective mass between it and another row along the same direction, in Q13.18.
    #[inline(always)]
    fn response(responses: [L; 2], jacobians: [L; 2]) -> L {
        L::narrow(responses[0].times(jacobians[0]) + responses[1].times(jacobians[1]), 32)
            + L::splat(1 << 18)
    }

    /// The angular part of `u`.
    #[inline(always)]
    fn turning(&self, bodies: &[LaneVelocity<L>; 2]) -> L {
        L::narrow_clamped(
            bodies[1][2].times(self.jacobians[1]) - bodies[0][2].times(self.jacobians[0]),
            COEFFICIENT,
        )
    }

    /// Takes a new impulse, turns the bodies by the change, and returns the change.
    #[inline(always)]
    fn set(&mut self, impulse: L, bodies: &mut [LaneVelocity<L>; 2]) -> L {
        let change = impulse - core::mem::replace(&mut self.impulse, impulse);
        bodies[0][2] = bodies[0][2] - change.scale(self.responses[0], COEFFICIENT);
        bodies[1][2] = bodies[1][2] + change.scale(self.responses[1], COEFFICIENT);
        change
    }
}

impl<L: Lanes> Batch<L> {
    /// The linear part of `u` for the normal rows.
    #[inline(always)]
    fn parting(&self, [a, b]: &[LaneVelocity<L>; 2]) -> L {
        let sum = (b[0] - a[0]).times(self.normal[0]) + (b[1] - a[1]).times(self.normal[1]);
        L::narrow(sum, UNIT).clamp_to(L::splat(Speed::LIMIT.0))
    }

    /// The linear part of `u` for the friction row.
    #[inline(always)]
    fn sliding(&self, [a, b]: &[LaneVelocity<L>; 2]) -> L {
        let sum = (b[1] - a[1]).times(self.normal[0]) - (b[0] - a[0]).times(self.normal[1]);
        (L::narrow(sum, UNIT) + self.surface_speed).clamp_to(L::splat(Speed::LIMIT.0))
    }

    /// Applies the linear part of a normal impulse and a friction impulse.
    #[inline(always)]
    fn push(&self, normal: L, tangent: L, [a, b]: &mut [LaneVelocity<L>; 2]) {
        let [[ax, ay], [bx, by]] = self.pushes;
        a[0] = a[0] - L::narrow(normal.times(ax) - tangent.times(ay), UNIT);
        a[1] = a[1] - L::narrow(normal.times(ay) + tangent.times(ax), UNIT);
        b[0] = b[0] + L::narrow(normal.times(bx) - tangent.times(by), UNIT);
        b[1] = b[1] + L::narrow(normal.times(by) + tangent.times(bx), UNIT);
    }

    /// What a point alone would change its impulse by, in the pass that pushes overlaps apart.
    #[inline(always)]
    fn soft_change(&self, point: usize, speed: L, max_push: L) -> L {
        let (row, gap, zero) = (&self.points[point], self.gaps[point], L::zero());
        // A gap may close, but no more. An overlap is a spring.
        let is_apart = zero.less_than(gap);
        let bias = L::select(is_apart, gap, gap.scale(self.rate, UNIT).max(zero - max_push));
        let rigid = row.impulse - (speed + bias).scale(row.mass, UNIT);
        L::select(is_apart, rigid, rigid.scale(self.keep, UNIT)) - row.impulse
    }

    /// The same in the rigid pass, which first moves its gap on.
    #[inline(always)]
    fn rigid_change(&mut self, point: usize, speed: L, moved: (L, &[LaneVelocity<L>; 2])) -> L {
        let (row, zero) = (&self.points[point], L::zero());
        let gap = (self.gaps[point] + moved.0 + row.turning(moved.1))
            .clamp_to(L::splat(Speed::GAP_LIMIT.0));
        self.gaps[point] = gap;
        zero - (speed + gap.max(zero)).scale(row.mass, UNIT)
    }

    /// Solves the points as a block, from the change that each would make alone at a speed. One after the other
    /// would leave a box that lands level spinning. Returns the sum of the changes.
    #[inline(always)]
    fn solve_points(
        &mut self,
        bodies: &mut [LaneVelocity<L>; 2],
        mut alone: impl FnMut(&mut Self, usize, L) -> L,
    ) -> L {
        let parting = self.parting(bodies);
        let first = alone(self, 0, parting + self.points[0].turning(bodies));
        if !self.has_two {
            let row = &mut self.points[0];
            return row.set(row.impulse + row.allowed(first), bodies);
        }
        let second = alone(self, 1, parting + self.points[1].turning(bodies));
        let ([a, b], [for_first, for_second]) = (&mut self.points, self.couplings);
        let foreseen = second.times(self.block_gains[1]) - first.times(self.block_gains[0]);
        let foreseen = b.allowed(L::narrow_clamped(foreseen, GAIN_BITS));
        let first = a.allowed(first - foreseen.scale(for_first, COEFFICIENT));
        let second = b.allowed(second - first.scale(for_second, COEFFICIENT));
        (a.impulse, b.impulse) = (a.impulse + first, b.impulse + second);
        let turn_a = first.times(a.responses[0]) + second.times(b.responses[0]);
        let turn_b = first.times(a.responses[1]) + second.times(b.responses[1]);
        bodies[0][2] = bodies[0][2] - L::narrow(turn_a, COEFFICIENT);
        bodies[1][2] = bodies[1][2] + L::narrow(turn_b, COEFFICIENT);
        first + second
    }
}

impl ContactRows<2, UnitComplex> for Rows {
    type Batch<L: Lanes> = Batch<L>;
    const CHANGED_QUADS: &'static [usize] = &[LOADS, FRICTION];

    #[inline]
    fn update(&mut self, touch: &ContactInput<'_, 2, UnitComplex>) {
        let (normal, points, [a, b]) =
            (touch.manifold.normal, touch.manifold.points(), &touch.sides);
        let (mut jacobians, mut loads) = ([0; 4], [0; 4]);
        for (index, point) in points.iter().enumerate().take(2) {
            jacobians[2 * index] = a.jacobians(point.position, normal)[0].0;
            jacobians[2 * index + 1] = b.jacobians(point.position, normal)[0].0;
            loads[index] = touch.gap(point.gap).0;
        }
        let position = touch.manifold.deepest().unwrap_or_default().position;
        let mut friction_row = [
            a.jacobians(position, left(normal))[0].0,
            b.jacobians(position, left(normal))[0].0,
            0,
            points.len() as i32,
        ];

        // After a sharp turn of the normal it is another contact.
        if self.normal().dot(normal) > Unit::HALF {
            let (old_jacobians, [.., first, second]) = (self.0[JACOBIANS], self.0[LOADS]);
            let apart = |old: usize, new: usize| {
                let change = |side: usize| {
                    u64::from(old_jacobians[2 * old + side].abs_diff(jacobians[2 * new + side]))
                };
                change(0) + change(1)
            };
            [loads[2], loads[3]] = match (self.0[FRICTION][3], points.len()) {
                (1, 2) if apart(0, 1) < apart(0, 0) => [0, first],
                (2, 1) if apart(1, 0) < apart(0, 0) => [second, 0],
                (2, 1) => [first, 0],
                _ => [first, second],
            };
            friction_row[2] = self.0[FRICTION][2];
        }
        self.0 = [
            [normal[0].0, normal[1].0, touch.share.0, touch.friction.0],
            jacobians,
            loads,
            friction_row,
        ];
    }

    #[inline]
    fn resembles(&self, other: &Self, tilt: Unit, angle: Unit, tolerance: Speed) -> bool {
        let is_near = |quad: usize, words: usize, most: i32| {
            (0..words).all(|word| self.0[quad][word].abs_diff(other.0[quad][word]) <= most as u32)
        };
        self.0[FRICTION][3] + other.0[FRICTION][3] == 4
            && self.0[FRAME][2..] == other.0[FRAME][2..]
            && is_near(FRAME, 2, tilt.0)
            && is_near(JACOBIANS, 4, angle.0 >> (UNIT - COEFFICIENT - 2))
            && is_near(LOADS, 2, tolerance.0)
    }

    #[inline]
    fn normal(&self) -> Direction<2> {
        Direction([Unit(self.0[FRAME][0]), Unit(self.0[FRAME][1])])
    }

    #[inline]
    fn share(&self) -> Unit {
        Unit(self.0[FRAME][2])
    }

    #[inline]
    fn points(&self) -> impl Iterator<Item = Row<2>> {
        (0..self.0[FRICTION][3].min(2) as usize).map(|point| Row {
            jacobians: [0, 1]
                .map(|side| [Coefficient(self.0[JACOBIANS][2 * point + side]), Coefficient::ZERO]),
            gap: Speed(self.0[LOADS][point]),
            impulse: Speed(self.0[LOADS][2 + point]),
        })
    }

    #[inline]
    fn release(&mut self) {
        [self.0[LOADS][2], self.0[LOADS][3], self.0[FRICTION][2]] = [0; 3];
    }

    fn is_valid(&self) -> bool {
        let [
            [.., share, friction],
            jacobians,
            [gaps @ .., first, second],
            [friction_jacobians @ .., friction_row, count],
        ] = self.0;
        let is_coefficient = |&jacobian: &i32| Coefficient(jacobian).is_within(Coefficient::LIMIT);
        self.normal().is_valid()
            && (0..=Unit::ONE.0).contains(&share)
            && (0..=16 * Coefficient::ONE.0).contains(&friction)
            && jacobians.iter().chain(&friction_jacobians).all(is_coefficient)
            && gaps.iter().all(|&gap| Speed(gap).is_within(Speed::GAP_LIMIT))
            && [first, second].iter().all(|load| (0..=Speed::IMPULSE_LIMIT.0).contains(load))
            && Speed(friction_row).is_within(Speed::IMPULSE_LIMIT)
            && (1..=2).contains(&count)
    }

    #[inline(always)]
    fn prepare<'a, L: Lanes>(
        rows: impl Fn(usize) -> &'a Self,
        surface: [L; 4],
        context: &SolverContext,
    ) -> Batch<L> {
        let [x, y, share, friction] = L::gather(
            #[inline(always)]
            |lane| rows(lane).0[FRAME],
        );
        let jacobians = L::gather(
            #[inline(always)]
            |lane| rows(lane).0[JACOBIANS],
        );
        let loads = L::gather(
            #[inline(always)]
            |lane| rows(lane).0[LOADS],
        );
        let [friction_a, friction_b, friction_impulse, count] = L::gather(
            #[inline(always)]
            |lane| rows(lane).0[FRICTION],
        );

        let (shares, zero) = ([share, L::splat(Unit::ONE.0) - share], L::zero());
        let (has_one, has_two) = (zero.less_than(count), L::splat(1).less_than(count));
        let mut first = LaneRow::new([jacobians[0], jacobians[1]], shares, loads[2], has_one);
        let mut second =
            LaneRow { jacobians: [zero; 2], responses: [zero; 2], mass: zero, impulse: zero };
        let (mut couplings, mut block_gains) = ([zero; 2], [zero; 2]);
        if L::any(has_two) {
            second = LaneRow::new([jacobians[2], jacobians[3]], shares, loads[3], has_two);
            let between = LaneRow::response(first.responses, second.jacobians);
            couplings[0] = L::narrow_clamped(between.times(first.mass), 18 + UNIT - COEFFICIENT);
            couplings[1] = L::narrow_clamped(between.times(second.mass), 18 + UNIT - COEFFICIENT);
            let product = couplings[0].scale(couplings[1], 2 * COEFFICIENT - 20);
            // 1 / (1 - product), held to 4 for points that all but coincide.
            let quarter = (L::splat(1 << 20) - product).max(L::splat(1 << 18)).reciprocal();
            let gain = quarter.shift_right(UNIT - 2 - GAIN_BITS);
            block_gains = [gain.scale(couplings[1], COEFFICIENT), gain];
        }
        let mut friction_row =
            LaneRow::new([friction_a, friction_b], shares, friction_impulse, has_one);
        // The angular Jacobians may have grown since the impulses were found.
        first.impulse = first.impulse.min(first.cap());
        second.impulse = second.impulse.min(second.cap());
        friction_row.impulse = friction_row.impulse.clamp_to(friction_row.cap().shift_right(1));

        let (rate, keep) = context.softness(share, surface[3]);
        Batch {
            normal: [x, y],
            pushes: [
                [x.scale(shares[0], UNIT), y.scale(shares[0], UNIT)],
                [x.scale(shares[1], UNIT), y.scale(shares[1], UNIT)],
            ],
            points: [first, second],
            gaps: [loads[0], loads[1]],
            couplings,
            block_gains,
            friction_row,
            friction: L::select(surface[3].less_than(zero), friction, surface[3]),
            surface_speed: L::narrow(surface[1].times(x) - surface[0].times(y), UNIT),
            rate,
            keep,
            count,
            has_two: L::any(has_two),
        }
    }

    #[inline(always)]
    fn warm_start<L: Lanes>(batch: &Batch<L>, bodies: &mut [LaneVelocity<L>; 2]) {
        let ([first, second], friction_row) = (&batch.points, &batch.friction_row);
        let turn_a =
            first.impulse.times(first.responses[0]) + second.impulse.times(second.responses[0]);
        let turn_b =
            first.impulse.times(first.responses[1]) + second.impulse.times(second.responses[1]);
        bodies[0][2] = bodies[0][2]
            - L::narrow(
                turn_a + friction_row.impulse.times(friction_row.responses[0]),
                COEFFICIENT,
            );
        bodies[1][2] = bodies[1][2]
            + L::narrow(
                turn_b + friction_row.impulse.times(friction_row.responses[1]),
                COEFFICIENT,
            );
        batch.push(first.impulse + second.impulse, friction_row.impulse, bodies);
    }

    /// Friction waits for the rigid pass, so that it never answers to the push.
    #[inline(always)]
    fn solve<L: Lanes>(
        batch: &mut Batch<L>,
        bodies: &mut [LaneVelocity<L>; 2],
        context: &SolverContext,
    ) {
        let max_push = L::splat(context.max_push.0);
        let change = batch.solve_points(
            bodies,
            #[inline(always)]
            |batch, point, speed| batch.soft_change(point, speed, max_push),
        );
        let ([a, b], [[ax, ay], [bx, by]]) = (bodies, batch.pushes);
        (a[0], a[1]) = (a[0] - change.scale(ax, UNIT), a[1] - change.scale(ay, UNIT));
        (b[0], b[1]) = (b[0] + change.scale(bx, UNIT), b[1] + change.scale(by, UNIT));
    }

    #[inline(always)]
    fn relax<L: Lanes>(
        batch: &mut Batch<L>,
        bodies: &mut [LaneVelocity<L>; 2],
        moved: &[LaneVelocity<L>; 2],
    ) {
        let moved = (batch.parting(moved), moved);
        let change = batch.solve_points(
            bodies,
            #[inline(always)]
            |batch, point, speed| batch.rigid_change(point, speed, moved),
        );
        let (sliding, friction_row) = (batch.sliding(bodies), &mut batch.friction_row);
        let load = batch.points[0].impulse + batch.points[1].impulse;
        let limit = L::narrow_clamped(load.times(batch.friction), COEFFICIENT)
            .min(friction_row.cap().shift_right(1));
        let impulse = friction_row.impulse
            - (sliding + friction_row.turning(bodies)).scale(friction_row.mass, UNIT);
        let slip = friction_row.set(impulse.clamp_to(limit), bodies);
        batch.push(change, slip, bodies);
    }

    #[inline(always)]
    fn changed<L: Lanes>(batch: &Batch<L>, quad: usize) -> [L; 4] {
        if quad == FRICTION {
            return [
                batch.friction_row.jacobians[0],
                batch.friction_row.jacobians[1],
                batch.friction_row.impulse,
                batch.count,
            ];
        }
        // What a missing point's gap came to depends on the other lanes, so it must not be kept.
        let second_gap = L::select(L::splat(1).less_than(batch.count), batch.gaps[1], L::zero());
        [batch.gaps[0], second_gap, batch.points[0].impulse, batch.points[1].impulse]
    }

    #[inline(always)]
    fn quads_mut(&mut self) -> &mut [Quad] {
        &mut self.0
    }
}
