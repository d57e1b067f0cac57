//! A box that moves along a line.

use crate::foundation::number::{Aabb, Direction, Length, spin_axes};
use fp_spatial::{BvhNode, LEAF, QuantisedAabb, StaticBvh};
use smallvec::SmallVec;

/// A box that moves from where it starts, for `distance` along `direction`.
#[derive(Clone, Copy, Debug)]
pub struct Sweep<const D: usize> {
    /// Where the box starts.
    pub start: Aabb<D>,
    /// Where it heads.
    pub direction: Direction<D>,
    distance: Length,
    /// Around all of the way.
    cells: QuantisedAabb<D>,
    /// Whether it goes no farther than the box is wide, so that it all but fills those cells.
    is_short: bool,
}

impl<const D: usize> Sweep<D> {
    /// A sweep of at most a few [`Length::SPAN`].
    #[inline]
    pub fn new(start: Aabb<D>, direction: Direction<D>, distance: Length) -> Self {
        let cells = start.swept(direction * distance).quantised();
        let is_short = distance <= (start.max - start.min).max_abs();
        Self { start, direction, distance, cells, is_short }
    }

    /// How far it goes.
    #[inline]
    pub fn distance(&self) -> Length {
        self.distance
    }

    /// Ends the sweep sooner, once something nearer has been hit.
    #[inline]
    pub fn shorten(&mut self, distance: Length) {
        *self = Self::new(self.start, self.direction, distance.min(self.distance));
    }

    /// The box around all of the way.
    #[inline]
    pub fn bounds(&self) -> Aabb<D> {
        self.start.swept(self.direction * self.distance)
    }

    /// Whether it may meet a box; if so, a rank that is lower for a box that comes sooner.
    #[inline(always)]
    pub(super) fn meets(&self, cells: &QuantisedAabb<D>) -> Option<Length> {
        match self.cells.overlaps(cells) {
            false => None,
            true if self.is_short => Some(Length::ZERO),
            true => self.crosses(cells),
        }
    }

    /// How far along the middle of a box is, unless its line passes that box by.
    fn crosses(&self, cells: &QuantisedAabb<D>) -> Option<Length> {
        // Cut down to what is near, so that no product overflows for a box that spans the world.
        let bounds = Aabb::from_quantised(cells).intersection(Aabb::from_quantised(&self.cells))?;
        let offset = bounds.centre() - self.start.centre();
        let half = bounds.half_extents() + self.start.half_extents();
        // The separating axes that remain are the direction crossed with each coordinate axis.
        let miss = offset.moment(self.direction);
        let reach = |i: usize, j: usize| half[i % D] * self.direction[j % D].abs();
        let slack = Length(1 << 20) + self.distance / (1 << 24);
        let is_met = (0..spin_axes(D)).all(|axis| {
            let (i, j) = if D == 2 { (0, 1) } else { (axis + 1, axis + 2) };
            miss[axis].abs() <= reach(i, j) + reach(j, i) + slack
        });
        is_met.then(|| offset.along(self.direction))
    }

    /// Visits at least the items of a tree whose boxes it meets. `visit` may shorten it.
    #[inline]
    pub fn through(&mut self, tree: &StaticBvh<D>, visit: impl FnMut(u32, &mut Self)) {
        search_along(tree.nodes(), self, visit);
    }
}

/// Visits the items below node 0 whose boxes the sweep may meet, roughly the nearest first.
#[inline]
pub(super) fn search_along<const D: usize>(
    nodes: &[BvhNode<D>],
    sweep: &mut Sweep<D>,
    mut visit: impl FnMut(u32, &mut Sweep<D>),
) {
    let mut later = SmallVec::<[(u32, &QuantisedAabb<D>); 64]>::new();
    let mut next = 0;
    loop {
        if next & LEAF == 0 {
            let BvhNode { boxes, children, .. } = &nodes[next as usize];
            match [sweep.meets(&boxes[0]), sweep.meets(&boxes[1])] {
                [None, None] => {}
                [Some(first), Some(second)] => {
                    let near = usize::from(second < first);
                    later.push((children[1 - near], &boxes[1 - near]));
                    next = children[near];
                    continue;
                }
                [first, _] => {
                    next = children[usize::from(first.is_none())];
                    continue;
                }
            }
        } else {
            visit(next & !LEAF, sweep);
        }
        // The sweep may have been shortened since these were put off.
        let mut waiting = core::iter::from_fn(|| later.pop());
        let Some((child, _)) = waiting.find(|(_, cells)| sweep.meets(cells).is_some()) else {
            return;
        };
        next = child;
    }
}
