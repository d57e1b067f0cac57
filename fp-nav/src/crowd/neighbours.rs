//! Finding each agent's nearest neighbours, through a grid that is built anew every tick.

use super::record::AgentRecord;
use crate::plane::{Vertex, Xz, square};
use alloc::vec::Vec;

/// The most neighbours that an agent heeds.
pub(super) const MAX_NEIGHBOURS: usize = 8;

/// An agent as the others see it during a tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Neighbour {
    pub(super) vertex: Vertex,
    pub(super) velocity: Xz,
    pub(super) intent: Xz,
    /// The length of its route, while it is held up. The lowest goes first.
    pub(super) claim: u32,
    pub(super) radius: i32,
    pub(super) slot: u32,
    pub(super) layers: u16,
    pub(super) avoids: u16,
    pub(super) priority: u8,
    pub(super) can_move: bool,
}

impl Neighbour {
    pub(super) fn of(slot: u32, record: &AgentRecord) -> Self {
        let AgentRecord { agent, velocity, .. } = *record;
        Self {
            vertex: record.spot.vertex,
            velocity,
            intent: record.intent,
            claim: record.claim(),
            radius: agent.radius,
            slot,
            layers: agent.layers,
            avoids: agent.avoids,
            priority: agent.priority,
            can_move: agent.speed > 0,
        }
    }

    /// Whether it overlaps one that it avoids, within `rise` of its height.
    pub(super) fn overlaps(&self, other: &Self, rise: i32) -> bool {
        (other.vertex.at - self.vertex.at).length_squared() < square(self.radius + other.radius)
            && other.layers & self.avoids != 0
            && (other.vertex.height - self.vertex.height).abs() < rise
    }
}

/// The bodies in order of cell. The grid wraps around, so its size follows their number alone.
#[derive(Default)]
pub(super) struct NeighbourGrid {
    pub(super) unsorted: Vec<Neighbour>,
    bodies: Vec<Neighbour>,
    /// Where each cell's bodies start, and where the last end.
    starts: Vec<u32>,
    cell_bits: u32,
    side_bits: u32,
    largest_radius: i32,
}

impl NeighbourGrid {
    fn cell(&self, x: i32, z: i32) -> usize {
        let mask = (1 << self.side_bits) - 1;
        ((z & mask) << self.side_bits | x & mask) as usize
    }

    fn cell_of(&self, body: &Neighbour) -> usize {
        self.cell(body.vertex.at.x >> self.cell_bits, body.vertex.at.z >> self.cell_bits)
    }

    /// Files the `unsorted` bodies.
    pub(super) fn sort(&mut self) {
        let (count, radii) =
            (self.unsorted.len().max(1), || self.unsorted.iter().map(|it| it.radius));
        let mean_radius = radii().map(i64::from).sum::<i64>() / count as i64;
        self.largest_radius = radii().max().unwrap_or(0);
        self.cell_bits = (mean_radius * 7).max(1).ilog2();
        self.side_bits = count.ilog2() / 2 + 1;
        self.starts.clear();
        self.starts.resize((1 << (2 * self.side_bits)) + 2, 0);
        for index in 0..self.unsorted.len() {
            let cell = self.cell_of(&self.unsorted[index]);
            self.starts[cell + 2] += 1;
        }
        for cell in 1..self.starts.len() {
            self.starts[cell] += self.starts[cell - 1];
        }
        self.bodies.resize(self.unsorted.len(), Neighbour::default());
        for index in 0..self.unsorted.len() {
            let cell = self.cell_of(&self.unsorted[index]);
            self.bodies[self.starts[cell + 1] as usize] = self.unsorted[index];
            self.starts[cell + 1] += 1;
        }
    }

    /// The bodies that `own` avoids, within `sight` of its rim and `rise` of its height, nearest
    /// first.
    pub(super) fn nearest(
        &self,
        own: &Neighbour,
        sight: i32,
        rise: i32,
    ) -> impl Iterator<Item = &Neighbour> + use<'_> {
        let found = self.search(own, sight, rise, |_| true);
        (0..found.1).map(move |place| &self.bodies[found.0[place].1 as usize])
    }

    /// The same, among those that `accept` takes.
    pub(super) fn nearest_where(
        &self,
        own: &Neighbour,
        sight: i32,
        rise: i32,
        accept: fn(&Neighbour) -> bool,
    ) -> impl Iterator<Item = &Neighbour> + use<'_> {
        let found = self.search(own, sight, rise, accept);
        (0..found.1).map(move |place| &self.bodies[found.0[place].1 as usize])
    }

    /// The rank and index of each one found, and their number.
    #[inline]
    fn search(
        &self,
        own: &Neighbour,
        sight: i32,
        rise: i32,
        accept: impl Fn(&Neighbour) -> bool,
    ) -> ([(i64, u32); MAX_NEIGHBOURS], usize) {
        let (at, reach) = (own.vertex.at, i64::from(own.radius + sight + self.largest_radius));
        let side = 1 << self.side_bits;
        let cells = |centre: i32| {
            let [low, high] =
                [-reach, reach].map(|it| ((i64::from(centre) + it) >> self.cell_bits) as i32);
            (low, (high - low + 1).min(side))
        };
        let ((left, width), (near, depth)) = (cells(at.x), cells(at.z));
        let before_wrap = width.min(side - (left & (side - 1)));
        let (mut best, mut count) = ([(0, 0); MAX_NEIGHBOURS], 0);
        for z in near..near + depth {
            for (x, width) in [(left, before_wrap), (0, width - before_wrap)] {
                let cell = self.cell(x, z);
                let (first, end) = (self.starts[cell], self.starts[cell + width as usize]);
                for (index, other) in (first..).zip(&self.bodies[first as usize..end as usize]) {
                    let (distance, touching) =
                        ((other.vertex.at - at).length_squared(), own.radius + other.radius);
                    // Sorts touching agents first as the gap would, without a square root.
                    let rank = distance - square(touching);
                    if distance > square(touching + sight)
                        || count == MAX_NEIGHBOURS && rank >= best[MAX_NEIGHBOURS - 1].0
                        || other.slot == own.slot
                        || !accept(other)
                        || other.layers & own.avoids == 0
                        || (other.vertex.height - own.vertex.height).abs() >= rise
                    {
                        continue;
                    }
                    let mut place = count.min(MAX_NEIGHBOURS - 1);
                    while place > 0 && best[place - 1].0 > rank {
                        best[place] = best[place - 1];
                        place -= 1;
                    }
                    (best[place], count) = ((rank, index), (count + 1).min(MAX_NEIGHBOURS));
                }
            }
        }
        (best, count)
    }
}
