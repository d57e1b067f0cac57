//! Digests of all that a step can read of a body or a shape. A result is reused only under the same ones.

use super::{body::BodyRecord, shape::Proxy, store::Store};
use crate::geometry::Dimension;
use alloc::vec::Vec;
use fp_arena::{State, bytes_of};

/// Bits of pi, so that no usual word makes a factor zero.
const SALTS: [u64; 4] =
    [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344, 0xa409_3822_299f_31d0, 0x082e_fa98_ec4e_6c89];

/// Folds a value into a digest, or into zero. It takes one wide multiplication for each 16 bytes, as wyhash does.
/// A step digests each body and contact, and on records so short XXH3 takes about twice the instructions.
#[inline(always)]
pub(crate) fn mix<T: State>(seed: u64, value: &T) -> u64 {
    finish(absorb(seed, value))
}

/// [`mix`] for all but the last of several values.
#[inline(always)]
pub(crate) fn absorb<T: State>(seed: u64, value: &T) -> u64 {
    let round = |digest: u64, block: &[u8; 16]| {
        let block = u128::from_le_bytes(*block);
        folded_product(block as u64 ^ SALTS[1], (block >> 64) as u64 ^ digest)
    };
    let (blocks, rest) = bytes_of(value).as_chunks();
    let (digest, mut last) = (blocks.iter().fold(seed ^ SALTS[0], round), [0; 16]);
    last[..rest.len()].copy_from_slice(rest);
    if rest.is_empty() { digest } else { round(digest, &last) }
}

/// Digests are summed, so no change may shift two of them by like amounts.
#[inline(always)]
pub(crate) fn finish(digest: u64) -> u64 {
    folded_product(digest ^ SALTS[2], digest.rotate_left(32) ^ SALTS[3])
}

#[inline(always)]
fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// Works each one out when it is first asked for.
#[derive(Default)]
pub(crate) struct Digests {
    /// Of the world's scale.
    seed: u64,
    /// A digest is current if it has this beside it.
    epoch: u64,
    bodies: Vec<(u64, u64)>,
    shapes: Vec<(u64, u64)>,
}

impl Digests {
    /// Forgets them all. It is due whenever a body may have changed.
    pub(crate) fn renew<const D: usize, S: Dimension<D>>(&mut self, store: &Store<'_, D, S>) {
        (self.seed, self.epoch) = (mix(0, store.scale), self.epoch + 1);
        self.bodies.resize(store.bodies.slots().len(), (0, 0));
        self.shapes.resize(store.shapes.slots().len(), (0, 0));
    }

    /// Its motion, mass and settings, but not its shapes.
    #[inline(always)]
    pub(crate) fn body<const D: usize, S: Dimension<D>>(
        &mut self,
        store: &Store<'_, D, S>,
        index: u32,
    ) -> u64 {
        match self.bodies[index as usize] {
            (epoch, known) if epoch == self.epoch => known,
            _ => self.new_body(store, index),
        }
    }

    #[inline(never)]
    fn new_body<const D: usize, S: Dimension<D>>(
        &mut self,
        store: &Store<'_, D, S>,
        index: u32,
    ) -> u64 {
        let found = finish(self.absorb_body(store, index));
        self.bodies[index as usize] = (self.epoch, found);
        found
    }

    /// The same, [unfinished](finish) and not kept.
    #[inline(always)]
    pub(crate) fn absorb_body<const D: usize, S: Dimension<D>>(
        &self,
        store: &Store<'_, D, S>,
        index: u32,
    ) -> u64 {
        let body = store.body(index);
        // Its places in lists depend on the rest of the world, and only sleep reads its rest.
        let &BodyRecord {
            ref pose,
            velocity,
            spin,
            first_shape,
            first_joint,
            kind,
            enabled,
            frozen,
            user_data: _,
            profile: _,
            tuning: _,
            slot: _,
            next_asleep: _,
            first_dormant: _,
            rest_ticks: _,
            tremor: _,
        } = body;
        let flags =
            u32::from_le_bytes([kind as u8, enabled.into(), frozen.into(), body.is_awake().into()]);
        let digest =
            absorb(absorb(self.seed ^ store.body_definition(body), pose), &[velocity, spin]);
        absorb(digest, &[index, first_shape, first_joint, flags])
    }

    /// Its geometry, material and age, and its body.
    #[inline(always)]
    pub(crate) fn shape<const D: usize, S: Dimension<D>>(
        &mut self,
        (store, proxies): (&Store<'_, D, S>, &[Proxy]),
        index: u32,
    ) -> u64 {
        match self.shapes[index as usize] {
            (epoch, known) if epoch == self.epoch => known,
            _ => self.new_shape(store, proxies[index as usize].serial, index),
        }
    }

    #[inline(never)]
    fn new_shape<const D: usize, S: Dimension<D>>(
        &mut self,
        store: &Store<'_, D, S>,
        serial: u32,
        index: u32,
    ) -> u64 {
        let shape = store.shape(index);
        let seed = self.body(store, shape.body) ^ store.shape_definition(shape);
        let found = mix(seed, &[index, serial, shape.next, 0]);
        self.shapes[index as usize] = (self.epoch, found);
        found
    }

    /// Of two shapes, in their order.
    #[inline(always)]
    pub(crate) fn pair<const D: usize, S: Dimension<D>>(
        &mut self,
        world: (&Store<'_, D, S>, &[Proxy]),
        [a, b]: [u32; 2],
    ) -> u64 {
        self.shape(world, a) ^ self.shape(world, b).rotate_left(21)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Records are mostly zeros and small numbers, and differ in few bits.
    #[test]
    fn like_values_and_their_sums_have_unlike_digests() {
        let flipped = |bit: usize| {
            let mut words = [0_u32; 11];
            words[bit / 32] = 1 << (bit % 32);
            words
        };
        let singles: Vec<_> = (0..352).map(|bit| mix(0, &flipped(bit))).collect();
        let pairs = (0..352).flat_map(|a| (0..a).map(move |b| [a, b]));
        let mut sums_of_two: Vec<_> =
            pairs.map(|[a, b]| singles[a].wrapping_add(singles[b])).collect();
        // Of 61,776 random numbers, two agree in 40 bits once in 576 trials.
        for shift in [0, 24] {
            sums_of_two.sort_unstable_by_key(|it| it << (24 - shift) >> 24);
            let is_twice = |pair: &[u64]| (pair[0] ^ pair[1]) << (24 - shift) >> 24 == 0;
            assert!(!sums_of_two.windows(2).any(is_twice));
        }
        // A flipped bit flips each bit of the digest by a coin's toss: 176 times, with a deviation of 9.4.
        let plain = mix(0, &[0_u32; 11]);
        for bit in 0..64 {
            let flips = singles.iter().filter(|&&it| (it ^ plain) >> bit & 1 == 1).count();
            assert!(flips.abs_diff(176) < 40, "bit {bit} flipped {flips} times");
        }
    }
}
