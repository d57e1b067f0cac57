//! Keeps a violently moving mechanism from gaining energy.
//!
//! A link that turns by radians in a sub-step outruns its Jacobians, and a few passes cannot take
//! back a warm start that a blow has made wrong. Either gives energy from nowhere. So such an island
//! gets a budget: its kinetic energy, the work of gravity and forces, and what its motors and springs
//! can give. A warm start of its joints that goes far past the budget is cut back. Velocities that
//! still pass it after a sub-step are scaled down to it, about the centre of mass.
//!
//! An island whose bodies are deep in each other gets a budget too.
//!
//! Sums over bodies are of integers, so the order of the slots cannot change them.

use super::{bodies::SolverBodies, constraint_graph::Edge, velocities::Velocities};
use crate::{
    dynamics::disjoint_sets::DisjointSets,
    foundation::{SoftFloat, Speed, Unit, spin_axes, wide},
};
use alloc::vec::Vec;

/// The fractional bits of a mass, as a part of the greatest in its island.
const WEIGHT_BITS: u32 = 30;
/// A gain of up to 2^-6 of the budget is the solver's ordinary error.
const MARGIN_BITS: i32 = 6;
/// Any island may move at 2^-3 m/s. Held quite still, a strained one could never settle, and would creep.
const CREEP_BITS: u32 = 3;

struct Member {
    root: u32,
    slot: u32,
    weight: i64,
    /// Its velocity before the joints' warm start.
    cold: [i32; 8],
}

/// Energies are doubled, in weights times raw speeds squared.
#[derive(Clone, Copy, Default)]
struct Island {
    is_watched: bool,
    /// Whether something of unknown strength drives it: a kinematic body, a conveyor or a bumper.
    is_driven: bool,
    greatest_mass: SoftFloat,
    /// The sum of its weights.
    weight: i64,
    /// As the tick began.
    kinetic: i128,
    /// Of gravity and forces, so far.
    work: i128,
    /// Of motors and springs.
    supply: SoftFloat,
}

#[derive(Default)]
pub(crate) struct EnergyLimiter {
    sets: DisjointSets,
    /// By root.
    islands: Vec<Island>,
    /// The bodies of the islands that have a budget, island by island.
    members: Vec<Member>,
}

impl EnergyLimiter {
    /// Begins a tick in which no island has a budget.
    pub(super) fn clear(&mut self) {
        self.islands.clear();
        self.members.clear();
    }

    /// Whether a slot's island has a budget, or is known to be driven and so can have none.
    pub(super) fn has_decided(&mut self, slot: u32) -> bool {
        !self.islands.is_empty() && {
            let island = &self.islands[self.sets.root(slot) as usize];
            island.is_watched || island.is_driven
        }
    }

    /// Whether any island has a budget.
    #[inline(always)]
    pub(super) fn is_active(&self) -> bool {
        !self.members.is_empty()
    }

    /// Gives a budget to the islands of the `watched` slots. Each edge comes with whether it drives.
    pub(super) fn start<const D: usize>(
        &mut self,
        watched: [&[u32]; 3],
        edges: &mut dyn Iterator<Item = (Edge, bool)>,
        mass_of: &dyn Fn(u32) -> SoftFloat,
        bodies: &SolverBodies<D>,
    ) {
        self.clear();
        let (Self { sets, islands, members }, slots) = (self, bodies.still_slot());
        sets.reset(slots);
        islands.resize(slots as usize, Island::default());
        watched.into_iter().flatten().for_each(|&slot| islands[slot as usize].is_watched = true);
        for (edge, drives) in edges {
            let [a, b] = edge.movable_slots();
            let [root, other] = sets.join(a, b).map(|it| it as usize);
            let is_carried = edge.has_immovable_end()
                && bodies.velocities.words(edge.immovable_slot()).iter().any(|&word| word != 0);
            islands[root].is_watched |= islands[other].is_watched;
            islands[root].is_driven |= islands[other].is_driven || drives || is_carried;
        }
        for slot in 0..slots {
            let root = sets.root(slot);
            let island = &mut islands[root as usize];
            island.is_watched &= !island.is_driven;
            if island.is_watched {
                island.greatest_mass = island.greatest_mass.max(mass_of(slot));
                members.push(Member { root, slot, weight: 0, cold: [0; 8] });
            }
        }
        members.sort_unstable_by_key(|it| (it.root, it.slot));
        for member in members {
            let island = &mut islands[member.root as usize];
            let part = mass_of(member.slot) / island.greatest_mass;
            member.weight = part.to_fixed(WEIGHT_BITS).max(1);
            island.weight += member.weight;
            island.kinetic += member.product(&bodies.velocities, &bodies.velocities);
        }
    }

    /// Adds to the budget of a slot's island, if it has one. The energy is in kilograms times raw
    /// speeds squared.
    pub(super) fn supply(&mut self, slot: u32, energy: impl FnOnce() -> SoftFloat) {
        let island = &mut self.islands[self.sets.root(slot) as usize];
        if island.is_watched {
            let doubled = (energy() / island.greatest_mass).shifted(WEIGHT_BITS as i32 + 1);
            island.supply = island.supply + doubled;
        }
    }

    /// Counts the work of a sub-step's move.
    pub(super) fn follow<const D: usize>(&mut self, bodies: &SolverBodies<D>) {
        for member in &self.members {
            self.islands[member.root as usize].work +=
                2 * member.product(&bodies.forces, &bodies.moved);
        }
    }

    /// Each island's bodies and its budget.
    fn budgets(&self) -> impl Iterator<Item = (&[Member], SoftFloat)> {
        self.members.chunk_by(|a, b| a.root == b.root).map(|members| {
            let island = &self.islands[members[0].root as usize];
            // Being pushed out of the ground is not paid for in speed.
            let earned = island.kinetic + island.work.max(-island.kinetic / 2);
            let least = wide(island.weight, 1 << (2 * (Speed::BITS - CREEP_BITS)));
            (members, SoftFloat::from_wide(earned.max(least), 0) + island.supply)
        })
    }

    pub(super) fn before_warm_start<const D: usize>(&mut self, velocities: &Velocities<D>) {
        for member in &mut self.members {
            member.cold[..Velocities::<D>::WORDS].copy_from_slice(velocities.words(member.slot));
        }
    }

    /// Where the joints' warm start has doubled the budget, keeps the part of it that leaves the least
    /// energy. Returns whether there was any such island. The first word of each slot of `cuts` is then
    /// the [`Unit`] part that its joints' impulses are to lose.
    pub(super) fn cut_warm_start<const D: usize>(
        &self,
        SolverBodies { velocities, moved: cuts, .. }: &mut SolverBodies<D>,
    ) -> bool {
        let mut is_any_cut = false;
        for (members, budget) in self.budgets() {
            if kinetic(members, velocities) <= budget.shifted(1) {
                continue;
            }
            let (mut slope, mut curvature) = (0, 0);
            for member in members {
                for (&warm, cold) in velocities.words(member.slot).iter().zip(member.cold) {
                    let change = i64::from(warm) - i64::from(cold);
                    slope += wide(member.weight, change * i64::from(warm));
                    curvature += wide(member.weight, change * change);
                }
            }
            let cut = SoftFloat::from_wide(slope.clamp(0, curvature), 0)
                / SoftFloat::from_wide(curvature.max(1), 0);
            if !core::mem::replace(&mut is_any_cut, true) {
                cuts.quads.fill([0; 4]);
            }
            for member in members {
                cuts.words_mut(member.slot)[0] = cut.to_fixed(Unit::BITS) as i32;
                for (word, cold) in velocities.words_mut(member.slot).iter_mut().zip(member.cold) {
                    *word -= cut.scale(i64::from(*word) - i64::from(cold)) as i32;
                }
            }
        }
        is_any_cut
    }

    /// Before a move. Its velocities also correct errors, so they get twice the budget and 3 m/s more.
    pub(super) fn limit_move<const D: usize>(&self, velocities: &mut Velocities<D>) {
        for (members, budget) in self.budgets() {
            let push = wide(members.iter().map(|it| it.weight).sum(), 9 << (2 * Speed::BITS));
            let (budget, kinetic) =
                (budget.shifted(1) + SoftFloat::from_wide(push, 0), kinetic(members, velocities));
            if kinetic > budget {
                slow_down(members, kinetic, budget, velocities);
            }
        }
    }

    /// After a sub-step, and after the tick's bounces.
    pub(super) fn limit<const D: usize>(&self, velocities: &mut Velocities<D>) {
        for (members, budget) in self.budgets() {
            let kinetic = kinetic(members, velocities);
            if kinetic > budget + budget.shifted(-MARGIN_BITS) {
                slow_down(members, kinetic, budget, velocities);
            }
        }
    }
}

fn kinetic<const D: usize>(members: &[Member], velocities: &Velocities<D>) -> SoftFloat {
    SoftFloat::from_wide(members.iter().map(|it| it.product(velocities, velocities)).sum(), 0)
}

impl Member {
    fn product<const D: usize>(&self, a: &Velocities<D>, b: &Velocities<D>) -> i128 {
        let words = a.words(self.slot).iter().zip(b.words(self.slot)).take(D + spin_axes(D));
        wide(self.weight, words.map(|(&a, &b)| i64::from(a) * i64::from(b)).sum())
    }
}

/// Keeps the island's momentum, unless that alone is over the budget.
#[cold]
fn slow_down<const D: usize>(
    members: &[Member],
    kinetic: SoftFloat,
    budget: SoftFloat,
    velocities: &mut Velocities<D>,
) {
    let weight: i64 = members.iter().map(|it| it.weight).sum();
    let mut mean = [0; 8];
    for (axis, mean) in mean.iter_mut().enumerate().take(D) {
        let momenta =
            members.iter().map(|it| wide(it.weight, velocities.words(it.slot)[axis].into()));
        *mean = (momenta.sum::<i128>() / i128::from(weight)) as i64;
    }
    let mut shared = SoftFloat::from_wide(wide(weight, mean.iter().map(|it| it * it).sum()), 0);
    if shared >= budget {
        (shared, mean) = (SoftFloat::ZERO, [0; 8]);
    }
    let kept = ((budget - shared) / (kinetic - shared)).sqrt();
    for member in members {
        for (word, mean) in velocities.words_mut(member.slot).iter_mut().zip(mean) {
            *word = Speed::clamped(mean + kept.scale(i64::from(*word) - mean)).0;
        }
    }
}
