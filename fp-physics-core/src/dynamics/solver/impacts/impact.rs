//! The rows of one impact, in 64-bit scalars.

use crate::{
    collision::Meeting,
    dynamics::solver::{
        bodies::SolverBodies,
        constraint_graph::Edge,
        row::{AngularJacobian, ScalarRow},
        velocities::Velocities,
    },
    foundation::{
        Coefficient, Direction, Length, NONE, Quad, SoftFloat, Speed, Unit, Vector, round_shift,
    },
    geometry::{ContactRows, Dimension},
    state::{ContactOf, Pair, Store, are_masses_unequal, reduced_mass, share},
};
use fp_math::Fp;

/// 2,000 solver units a second: twice the fastest impact.
pub(super) const MAX_IMPULSE: i64 = 2000 << Speed::BITS;

/// The words of two bodies' velocities.
type PairVelocities = [[i32; 8]; 2];

/// Speeds and impulses are raw, and a gap is the speed that closes it in one sub-step.
#[derive(Clone, Copy, Default)]
pub(super) struct ImpactRow<const D: usize> {
    pub row: ScalarRow<D>,
    pub mass: SoftFloat,
    pub gap: i64,
    /// What gravity and forces add to its speed in a sub-step.
    pub acceleration: i64,
    /// How fast it was closing when its group first touched.
    pub closing: i64,
    /// The fastest closing that it has stopped; 0 until it has borne a load.
    pub stopped: i64,
    /// In the solve under way: the speed to reach, or `None` to be left out.
    pub target: Option<i64>,
    /// The speed before that solve, its impulse so far, and the last change to that.
    pub before: i64,
    pub impulse: i64,
    pub step: i64,
    /// The conjugate direction.
    pub momentum: i64,
    /// Whether it drove a speed to its limit, after which its impulse no longer tells its work.
    pub is_clamped: bool,
    /// While a blow is [propagated](super::propagation): what takes its speed back to before the blow, if
    /// it touches.
    pub offset: Option<i64>,
}

impl<const D: usize> ImpactRow<D> {
    fn new(row: ScalarRow<D>, bodies: &SolverBodies<D>) -> Self {
        Self { row, mass: row.mass(), acceleration: row.speed(&bodies.forces), ..Self::default() }
    }

    fn wanted(&self, velocities: &Velocities<D>) -> i64 {
        self.target
            .map_or(0, |target| self.impulse + self.mass.scale(target - self.row.speed(velocities)))
    }

    /// Takes a new total impulse, and returns the change.
    pub(super) fn set(&mut self, impulse: i64, velocities: &mut Velocities<D>) -> i64 {
        let change = impulse.clamp(-MAX_IMPULSE, MAX_IMPULSE) - self.impulse;
        if change != 0 {
            self.impulse += change;
            self.is_clamped |= self.row.apply(velocities, change);
        }
        change
    }
}

/// What an impact takes from its two shapes, or from the hook.
#[derive(Clone, Copy, Default)]
pub(crate) struct ImpactMaterial {
    pub friction: Coefficient,
    pub restitution: Fp,
    /// Of the second surface over the first, raw.
    pub surface_velocity: Quad,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Impact<const D: usize> {
    pub(super) edge: Edge,
    /// The normal rows, then those of friction, and then the locks. A joint has only the last.
    rows: [ImpactRow<D>; 6],
    points: usize,
    first_lock: usize,
    count: usize,
    friction: Coefficient,
    /// The most impulse that friction may give in the solve under way.
    pub(super) friction_limit: i64,
    /// The two bodies' velocities before that solve.
    saved: PairVelocities,
    /// The same before a blow is propagated.
    pub(super) before_blow: PairVelocities,
    pub(super) restitution: SoftFloat,
    /// The pair's reduced mass.
    pub(super) mass: SoftFloat,
    /// The energy that its normal rows have taken from the bodies.
    pub(super) absorbed: SoftFloat,
    /// Whether it closes by more than the margin in a sub-step.
    pub(super) is_hard: bool,
    /// Whether it is between two movable balls, and bounces.
    pub(super) is_between_balls: bool,
    /// If it is sure to bounce, the part of the tick that has gone by when it touches.
    pub(super) bounce: Option<Unit>,
    /// Its group, and then its place among all impacts.
    pub(super) order: [u32; 2],
}

impl<const D: usize> Impact<D> {
    fn blank<S: Dimension<D>>(store: &Store<'_, D, S>, pair: &Pair, edge: Edge) -> Self {
        Self { edge, mass: reduced_mass(store, store.owners(pair.shapes)), ..Self::default() }
    }

    /// The locks of a joint, which pass on a blow.
    pub(crate) fn joint(
        edge: Edge,
        mass: SoftFloat,
        rows: impl Iterator<Item = ScalarRow<D>>,
        bodies: &SolverBodies<D>,
    ) -> Self {
        let mut impact = Self { edge: Edge { item: NONE, ..edge }, mass, ..Self::default() };
        rows.for_each(|row| impact.push(ImpactRow::new(row, bodies)));
        impact
    }

    pub(crate) fn new<S: Dimension<D>>(
        store: &Store<'_, D, S>,
        meeting: &Meeting<D, S>,
        edge: Edge,
        material: ImpactMaterial,
        bodies: &SolverBodies<D>,
    ) -> Self {
        let (scale, Meeting { pair, fraction, manifold, poses }) = (store.scale, meeting);
        let [a, b] = store.owners(pair.shapes);
        let sides = [
            store.side_at(a, &poses[0], poses[0].position),
            store.side_at(b, &poses[1], poses[0].position),
        ];
        let share = share(store, a, b);
        // Each body is pushed at its own surface. Midway across a gap, friction would have too long an arm.
        let half_gap = manifold.normal * (manifold.deepest().unwrap_or_default().gap / 2);
        let row_at = |point: Vector<D>, direction: Direction<D>| {
            let points = [point - half_gap, point + half_gap];
            let jacobians =
                [0, 1].map(|it| AngularJacobian(sides[it].jacobians(points[it], direction)));
            ImpactRow::new(ScalarRow { slots: edge.slots(), direction, jacobians, share }, bodies)
        };

        let mut impact = Self::blank(store, pair, edge);
        (impact.friction, impact.restitution) =
            (material.friction, SoftFloat::from_fp(material.restitution));
        let sure_bounce = scale.slowest_bounce(material.restitution >= Fp::ONE)
            + scale.weight() * i64::from(scale.sub_steps);
        impact.is_between_balls = material.restitution > Fp::ZERO && store.are_loose_balls(pair);
        let sub_steps = fraction.to_soft_float() * SoftFloat::from_int(scale.sub_steps.into());
        for point in manifold.points() {
            let mut row = row_at(point.position, manifold.normal);
            // The gap is followed back from the meeting to the start of the tick.
            let closing = (-row.row.speed(&bodies.velocities)).max(0);
            impact.is_hard |= closing > scale.hard_blow();
            if material.restitution > Fp::ZERO && closing > sure_bounce {
                impact.bounce = Some(*fraction);
            }
            row.gap = scale.gap_per_length.scale(point.gap.0) + sub_steps.scale(closing);
            impact.push(row);
        }
        impact.points = impact.count;

        if material.friction > Coefficient::ZERO {
            let centre = manifold.centre(scale.slop);
            for tangent in tangents(manifold.normal) {
                let carried = (0..D)
                    .map(|axis| {
                        i64::from(material.surface_velocity[axis]) * i64::from(tangent[axis].0)
                    })
                    .sum();
                impact.push(ImpactRow {
                    gap: round_shift(carried, Unit::BITS),
                    ..row_at(centre, tangent)
                });
            }
            // With one mass for both, friction at its limit opposes the slip.
            let mass = impact.rows[impact.points..impact.count].iter().map(|it| it.mass).min();
            impact.rows[impact.points..]
                .iter_mut()
                .for_each(|it| it.mass = mass.unwrap_or_default());
        }
        impact.first_lock = impact.count;
        impact
    }

    /// An ordinary contact that backs a body up while it is struck, once that has sunk in by the gap `give`.
    pub(super) fn support<S: Dimension<D>>(
        store: &Store<'_, D, S>,
        (contact, give): (&ContactOf<D, S>, i64),
        edge: Edge,
        bodies: &SolverBodies<D>,
    ) -> Self {
        let mut impact = Self::blank(store, &contact.pair, edge);
        for point in contact.rows.points() {
            let row =
                ImpactRow::new(ScalarRow::normal(&contact.rows, &point, edge.slots()), bodies);
            impact.push(ImpactRow { gap: i64::from(point.gap.0) + give, ..row });
        }
        (impact.points, impact.first_lock) = (impact.count, impact.count);
        impact
    }

    /// A contact that has opened too far to count as a meeting, but that a blow may close within the tick.
    pub(crate) fn open<S: Dimension<D>>(
        store: &Store<'_, D, S>,
        contact: &ContactOf<D, S>,
        (edge, restitution): (Edge, Fp),
        bodies: &SolverBodies<D>,
    ) -> Self {
        let impact = Self::support(store, (contact, 0), Edge { item: NONE, ..edge }, bodies);
        let is_between_balls = store.are_loose_balls(&contact.pair);
        Self { restitution: SoftFloat::from_fp(restitution), is_between_balls, ..impact }
    }

    fn push(&mut self, row: ImpactRow<D>) {
        self.rows[self.count] = row;
        self.count += 1;
    }

    pub(super) fn rows(&mut self) -> &mut [ImpactRow<D>] {
        &mut self.rows[..self.count]
    }

    pub(super) fn points(&mut self) -> &mut [ImpactRow<D>] {
        &mut self.rows[..self.points]
    }

    /// The `gap` of each is the speed of the surface.
    pub(super) fn friction_rows(&mut self) -> &mut [ImpactRow<D>] {
        &mut self.rows[self.points..self.first_lock]
    }

    pub(super) fn locks(&mut self) -> &mut [ImpactRow<D>] {
        &mut self.rows[self.first_lock..self.count]
    }

    /// Those that bear the blow: all but friction's.
    pub(super) fn bearing_rows(&mut self) -> &mut [ImpactRow<D>] {
        if self.is_joint() { self.locks() } else { self.points() }
    }

    pub(super) fn is_joint(&self) -> bool {
        self.points == 0
    }

    /// Whether one of its two movable bodies is much the heavier.
    pub(super) fn has_unequal_masses(&self) -> bool {
        are_masses_unequal(self.rows[0].row.share)
    }

    /// Whether it is with a bumper or a conveyor.
    pub(super) fn is_powered(&self) -> bool {
        self.restitution > SoftFloat::ONE
            || self.rows[self.points..self.count].iter().any(|row| row.gap != 0)
    }

    /// The fastest closing that it has stopped, raw.
    pub(crate) fn speed(&self) -> i64 {
        self.rows[..self.points].iter().map(|row| row.stopped).max().unwrap_or(0)
    }

    pub(super) fn velocities(&self, all: &Velocities<D>) -> PairVelocities {
        let mut pair = PairVelocities::default();
        for (words, slot) in pair.iter_mut().zip(self.edge.slots()) {
            words[..Velocities::<D>::WORDS].copy_from_slice(all.words(slot));
        }
        pair
    }

    pub(super) fn set_velocities(&self, pair: &PairVelocities, all: &mut Velocities<D>) {
        for (words, slot) in pair.iter().zip(self.edge.slots()) {
            all.words_mut(slot).copy_from_slice(&words[..Velocities::<D>::WORDS]);
        }
    }

    pub(super) fn save(&mut self, velocities: &Velocities<D>) {
        self.saved = self.velocities(velocities);
    }

    /// Goes back to the velocities that it saved, with no impulses.
    pub(super) fn restart(&mut self, velocities: &mut Velocities<D>) {
        self.set_velocities(&self.saved, velocities);
        self.friction_limit = 0;
        self.rows()
            .iter_mut()
            .for_each(|row| (row.impulse, row.momentum, row.is_clamped) = (0, 0, false));
    }

    /// One Gauss-Seidel pass. Friction's limit follows the load only if asked: an off-centre blow can
    /// jam, with each raising the other without end.
    pub(super) fn iterate(&mut self, velocities: &mut Velocities<D>, follows_load: bool) {
        self.locks()
            .iter_mut()
            .for_each(|row| row.step = row.set(row.wanted(velocities), velocities));
        let mut load = 0;
        for row in self.points() {
            row.step = row.set(row.wanted(velocities).max(0), velocities);
            load += row.impulse;
        }
        if follows_load {
            self.friction_limit =
                round_shift(load * i64::from(self.friction.0), Coefficient::BITS).min(MAX_IMPULSE);
        }
        let limit = self.friction_limit;
        let mut wanted = [0; 2];
        for (wanted, row) in wanted.iter_mut().zip(self.friction_rows()).filter(|_| limit > 0) {
            *wanted = row.wanted(velocities);
        }
        if wanted[0].abs() + wanted[1].abs() > limit {
            let length = Vector(wanted.map(Length)).length().0.max(limit);
            let shrink = SoftFloat::ratio(limit, length);
            wanted = wanted.map(|it| shrink.scale(it));
        }
        for (row, wanted) in self.friction_rows().iter_mut().zip(wanted) {
            row.step = row.set(wanted, velocities);
        }
    }
}

/// Directions at right angles to a normal and to each other.
fn tangents<const D: usize>(normal: Direction<D>) -> impl Iterator<Item = Direction<D>> {
    let least = (0..D).min_by_key(|&axis| normal[axis].abs()).unwrap_or(0);
    let first = (Direction::axis(least) * Length::ONE).across(normal).direction().unwrap_or(normal);
    [first, Direction(normal.cross(first))].into_iter().take(D - 1)
}
