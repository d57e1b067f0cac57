//! Bodies that are spawned at one point. Each overlaps all the others, so their pairs would grow with
//! the square of their number. A few pairs each are enough to push them apart.

use crate::{
    geometry::{Convex, Dimension},
    state::{Pair, Proxy, Store},
};
use alloc::vec::Vec;

/// A shape is crowded when it is sunk into more than this many, and then keeps this many.
const MOST_PAIRS: usize = 24;

/// Thins out the pairs that one shape has just added to `found`, from `first` on. A crowded shape keeps
/// those with immovable shapes and with the shapes nearest to it in age. It also leaves a pair with
/// itself, without slack, as a sign that it must look again after the next step.
#[inline(always)]
pub(super) fn thin_out<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    proxies: &[Proxy],
    shape: u32,
    found: &mut Vec<Pair>,
    first: usize,
) {
    if found.len() - first > MOST_PAIRS && is_crowded(store, shape, &found[first..]) {
        let age = |pair: &Pair| match neighbour(store, shape, pair) {
            Some(other) => {
                1 + u64::from(
                    proxies[other as usize].serial.abs_diff(proxies[shape as usize].serial),
                )
            }
            None => 0,
        };
        let kept = MOST_PAIRS + found[first..].iter().filter(|pair| age(pair) == 0).count();
        found[first..].select_nth_unstable_by_key(kept, |pair| (age(pair), pair.order(proxies)));
        found.truncate(first + kept);
        found.push(Pair { shapes: [shape; 2], part: 0, slack: 0 });
    }
}

/// The other shape of a pair, if both are solid and movable.
fn neighbour<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    shape: u32,
    pair: &Pair,
) -> Option<u32> {
    let is_loose =
        |&it: &u32| store.owner(it).is_movable() && !store.material(store.shape(it)).sensor;
    pair.shapes.iter().all(is_loose).then(|| pair.shapes[usize::from(pair.shapes[0] == shape)])
}

/// Only the balls inside the shapes count, since the boxes of a heap of sticks all overlap too.
#[inline(never)]
fn is_crowded<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    shape: u32,
    pairs: &[Pair],
) -> bool {
    let core = |shape: u32| {
        let (centre, radius) = store.part(shape, 0).convex.core();
        (store.owner(shape).pose.apply(centre), radius)
    };
    let others = pairs.iter().filter_map(|pair| neighbour(store, shape, pair));
    let (centre, radius) = core(shape);
    let mut sunk = others.filter(|&other| {
        let (other_centre, other_radius) = core(other);
        (centre - other_centre).length() < radius.min(other_radius) * 3 / 2
    });
    sunk.nth(MOST_PAIRS).is_some()
}
