//! Impacts that share bodies, solved together until they agree. One pass at a time would leave a box
//! that lands level spinning.
//!
//! Restitution is energetic, after Stronge: the blow is first stopped, and the energy that this takes
//! is counted. At the end of the tick the bodies get back e² of it, however many rows shared the blow.

use super::impact::{Impact, ImpactRow, MAX_IMPULSE};
use crate::{
    dynamics::solver::velocities::Velocities,
    foundation::{SoftFloat, Speed, wide},
    state::Scale,
};

/// The most passes in a solve, and the most over a group's impacts that more than the fewest may cost.
const PASSES: [usize; 2] = [8, 192];
const WORK: usize = 768;
/// The passes in which friction's limit is found.
const FRICTION_PASSES: usize = 4;
/// The fewest parts in which a bounce is given to a group that has joints or unequal masses, and about the most raw
/// impulse in one.
const MIN_PARTS: i64 = 8;
const MAX_PART: i64 = 64 << Speed::BITS;

pub(super) struct Group<'a, const D: usize>(pub &'a mut [Impact<D>]);

/// The energy that impulses gave, as `linear × s + square × s²` had they been `s` times as strong.
#[derive(Clone, Copy, Default)]
struct Work {
    linear: SoftFloat,
    square: SoftFloat,
}

impl Work {
    /// Per unit of mass. Bodies move in steps, and so keep the energy of a speed half a sub-step on
    /// from their last move: `lead` is 1 for impulses after a move and -1 for those before the next.
    fn of<const D: usize>(rows: &[ImpactRow<D>], lead: i64, velocities: &Velocities<D>) -> Self {
        let (mut linear, mut square) = (0, 0);
        for row in rows.iter().filter(|row| row.impulse != 0) {
            linear += wide(row.impulse, 2 * row.before + lead * row.acceleration);
            square += wide(row.impulse, row.row.speed(velocities) - row.before);
        }
        Self { linear: SoftFloat::from_wide(linear, 1), square: SoftFloat::from_wide(square, 1) }
    }

    fn total(self) -> SoftFloat {
        self.linear + self.square
    }
}

impl<const D: usize> Group<'_, D> {
    pub(super) fn points(&mut self) -> impl Iterator<Item = &mut ImpactRow<D>> {
        self.0.iter_mut().flat_map(Impact::points)
    }

    pub(super) fn rows(&mut self) -> impl Iterator<Item = &mut ImpactRow<D>> {
        self.0.iter_mut().flat_map(Impact::rows)
    }

    fn has_touched(&self) -> bool {
        self.0.iter().any(|impact| impact.speed() > 0)
    }

    /// Whether the slot of any of its movable bodies is marked.
    pub(super) fn has_any(&self, is_marked: &[bool]) -> bool {
        self.0.iter().flat_map(|it| it.edge.movable_slots()).any(|slot| is_marked[slot as usize])
    }

    /// Lets no gap do more than close in the coming sub-step.
    pub(super) fn hold_apart(&mut self, velocities: &mut Velocities<D>) {
        self.points().for_each(|row| row.target = Some(-row.gap.max(0)));
        self.absorb(-1, velocities);
    }

    pub(super) fn follow(&mut self, moved: &Velocities<D>) {
        self.points().for_each(|row| row.gap += row.row.speed(moved));
    }

    /// Ends the tick: stops what has touched, and bounces it.
    pub(super) fn finish(&mut self, velocities: &mut Velocities<D>, scale: &Scale) {
        if !self.has_touched() {
            return;
        }
        let slop = scale.gap_per_length.scale(scale.slop.0);
        self.points()
            .for_each(|row| row.target = (row.stopped > 0 || row.gap <= slop).then_some(0));
        self.absorb(1, velocities);

        let mut budget = SoftFloat::ZERO;
        let is_gentle = |it: &Impact<D>| {
            it.restitution.is_zero()
                || it.speed() <= scale.slowest_bounce(it.restitution >= SoftFloat::ONE)
        };
        // What shares a blow shares its bounce, though its own part was gentle.
        if self.0.iter().all(is_gentle) {
            return;
        }
        let greatest = self.0.iter().map(|it| it.restitution).max().unwrap_or_default();
        for impact in self.0.iter_mut() {
            // A joint's work is only a part of that of the contacts which load it.
            let restitution = if impact.is_joint() { greatest } else { impact.restitution };
            // A contact that gave energy, as one that a body was leaving, gave it to the others.
            let part = if impact.absorbed < SoftFloat::ZERO { greatest } else { restitution };
            budget = budget + impact.absorbed * part * part;
            for row in impact.points() {
                // The speeds of one instant fit a rigid motion. They do not cover a second blow.
                let closing = if 2 * row.closing > row.stopped { row.closing } else { row.stopped };
                row.target = row.target.map(|_| restitution.scale(closing));
            }
        }
        let is_lossless = self.0.iter().all(|it| it.is_joint() || it.restitution >= SoftFloat::ONE);
        let most = if self.propagate(velocities) && !is_lossless {
            // Each ball that passed the blow on has lost its own part of the energy.
            SoftFloat::ONE
        } else if is_lossless || self.0.iter().all(|impact| impact.edge.has_immovable_end()) {
            SoftFloat::from_int(4)
        } else {
            // More than a little would ram a light body into whatever lies behind it.
            SoftFloat::ratio(5, 4)
        };
        if self.solve(velocities) {
            self.spend(budget, most, velocities);
        }
    }

    /// Scales the last solve's impulses by up to `most`, so that they give this much energy.
    fn spend(&mut self, mut budget: SoftFloat, most: SoftFloat, velocities: &mut Velocities<D>) {
        let mut all = Work::default();
        for impact in self.0.iter_mut() {
            let work = Work::of(impact.bearing_rows(), 1, velocities);
            all = Work {
                linear: all.linear + work.linear * impact.mass,
                square: all.square + work.square * impact.mass,
            };
            budget = budget - impact.mass * friction_gain(impact, velocities);
        }
        let discriminant =
            all.linear * all.linear + (all.square * budget.max(SoftFloat::ZERO)).shifted(2);
        if all.square > SoftFloat::ZERO {
            let strength = ((discriminant.sqrt() - all.linear) / all.square.shifted(1)).min(most);
            self.rows().for_each(|row| row.step = strength.scale(row.impulse));
            // Friction that has stopped a slip must not reverse it.
            for row in self.0.iter_mut().flat_map(Impact::friction_rows) {
                row.step = strength.min(SoftFloat::ONE).scale(row.impulse);
            }
            // From the start, since the great opposed impulses of a wedge cannot be taken back singly.
            self.restart(velocities);
            if !self.apply_steps(velocities) {
                self.restart(velocities);
            }
        }
    }

    /// Gives each row's step as an impulse, and returns whether every speed stayed in range. None is cut short, since a
    /// light body between two opposed ones would get the difference.
    fn apply_steps(&mut self, velocities: &mut Velocities<D>) -> bool {
        let strongest = self.rows().map(|row| row.step.abs()).max().unwrap_or(0);
        // A light body passes on many times the speed of the blow, so it takes that in parts.
        let is_passed_on = self.0.iter().any(|it| it.is_joint() || it.has_unequal_masses());
        let parts = match is_passed_on || strongest > MAX_IMPULSE {
            true => MIN_PARTS.max(strongest / MAX_PART),
            false => 1,
        };
        (0..parts).all(|part| {
            self.rows().all(|it| {
                !it.row.apply(velocities, it.step * (part + 1) / parts - it.step * part / parts)
            })
        })
    }

    fn restart(&mut self, velocities: &mut Velocities<D>) {
        self.0.iter_mut().for_each(|impact| impact.restart(velocities));
    }

    /// A solve that counts the energy and the speeds that it takes.
    fn absorb(&mut self, lead: i64, velocities: &mut Velocities<D>) {
        if !self.solve(velocities) {
            return;
        }
        if !self.has_touched() {
            self.points().for_each(|row| row.closing = -row.before);
        }
        for impact in self.0.iter_mut() {
            let gain = Work::of(impact.bearing_rows(), lead, velocities).total()
                + friction_gain(impact, velocities);
            impact.absorbed = impact.absorbed - gain * impact.mass;
            for row in impact.points().iter_mut().filter(|row| row.impulse > 0) {
                row.stopped = row.stopped.max(-row.before).max(1);
            }
        }
    }

    /// Brings each row to its target or above, and returns whether any needed it.
    pub(super) fn solve(&mut self, velocities: &mut Velocities<D>) -> bool {
        let mut is_needed = false;
        for row in self.points() {
            row.before = row.row.speed(velocities);
            // A few raw units are rounding.
            is_needed |= row.target.is_some_and(|target| row.before < target - 16);
        }
        if !is_needed {
            return false;
        }
        for row in self.0.iter_mut().flat_map(Impact::friction_rows) {
            (row.before, row.target) = (row.row.speed(velocities), Some(-row.gap));
        }
        // The lanes correct a joint's errors. Here it only passes the blow on.
        for row in self.0.iter_mut().flat_map(Impact::locks) {
            row.before = row.row.speed(velocities);
            row.target = Some(row.before);
        }
        for impact in self.0.iter_mut() {
            impact.save(velocities);
            impact.restart(velocities);
        }
        if !self.converge(velocities) || self.rows().any(|row| row.is_clamped) {
            // The rows ask for the impossible, as in a wedge. Plain passes without friction stay bounded.
            self.restart(velocities);
            (0..PASSES[0]).for_each(|_| {
                self.0.iter_mut().for_each(|impact| impact.iterate(velocities, false))
            });
        }
        true
    }

    /// Projected Gauss-Seidel, sped up by conjugate gradients as in Silcowitz-Hansen, Niebe and Erleben
    /// (2010). Returns whether it came out no worse than its first pass.
    fn converge(&mut self, velocities: &mut Velocities<D>) -> bool {
        let is_bouncy = self.0.iter().any(|impact| !impact.restitution.is_zero());
        // A light body between a heavy one and the ground passes on only a little of the blow in each pass.
        let is_pinned = self.0.iter().any(Impact::has_unequal_masses)
            && self.0.iter().any(|impact| impact.edge.has_immovable_end());
        let (passes, precision_bits) = match (is_bouncy, is_pinned) {
            (false, false) => (PASSES[0], 16),
            _ => {
                ((WORK / self.0.len()).clamp(PASSES[0], PASSES[1]), if is_bouncy { 34 } else { 24 })
            }
        };
        let (mut first, mut last, mut enough) = (0, 0, 0);
        for pass in 1..=passes {
            self.0
                .iter_mut()
                .for_each(|impact| impact.iterate(velocities, pass <= FRICTION_PASSES));
            let change: i128 = self.rows().map(|row| wide(row.step, row.step)).sum();
            if pass == 1 {
                first = change;
                enough = (change >> precision_bits) + 16;
            }
            if change <= enough || pass == passes {
                return change <= first;
            }
            let is_converging = change < last && pass > FRICTION_PASSES;
            let kept = if is_converging {
                SoftFloat::from_wide(change, 0) / SoftFloat::from_wide(last, 0)
            } else {
                SoftFloat::ZERO
            };
            for row in self.rows() {
                let onward = row.set(row.impulse + kept.scale(row.momentum), velocities);
                row.momentum = if is_converging { onward + row.step } else { 0 };
            }
            last = change;
        }
        false
    }
}

/// Friction can seem to give energy when a blow reverses the slip. The bounce pays for that.
fn friction_gain<const D: usize>(impact: &mut Impact<D>, velocities: &Velocities<D>) -> SoftFloat {
    let rows = impact.friction_rows();
    let carried = rows.iter().map(|row| wide(row.impulse, row.gap)).sum();
    (Work::of(rows, 0, velocities).total() + SoftFloat::from_wide(carried, 0)).max(SoftFloat::ZERO)
}
