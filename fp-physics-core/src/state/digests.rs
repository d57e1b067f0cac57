//! Digests of all that a step can read of a body or a shape. A result is reused only under the same ones.

use super::{body::BodyRecord, interner::digest, shape::Proxy, store::Store};
use crate::geometry::Dimension;
use alloc::vec::Vec;

/// Folds a word into a digest.
#[inline(always)]
pub(crate) fn mix(seed: u64, word: u64) -> u64 {
    digest(seed, &word)
}

/// Two indices as one word.
#[inline(always)]
pub(crate) fn packed([a, b]: [u32; 2]) -> u64 {
    u64::from(a) << 32 | u64::from(b)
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
        (self.seed, self.epoch) = (digest(0, store.scale), self.epoch + 1);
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
        let body = store.body(index);
        // Its places in lists depend on the rest of the world, and only sleep reads its rest.
        let (next_asleep, first_dormant, rest_ticks, tremor) = Default::default();
        let slot = body.is_awake().into();
        let own = BodyRecord {
            user_data: index.into(),
            slot,
            next_asleep,
            first_dormant,
            rest_ticks,
            tremor,
            ..*body
        };
        let found = digest(self.seed ^ store.body_definition(body), &own);
        self.bodies[index as usize] = (self.epoch, found);
        found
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
        let found = digest(seed, &[index, serial, shape.next, 0]);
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
