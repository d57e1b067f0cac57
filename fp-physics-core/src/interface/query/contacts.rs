//! Reading a world's contacts.

use crate::{
    foundation::{BodyId, ShapeId, SoftFloat},
    geometry::{Components, ContactRows},
    interface::{space::Space, world::World},
    state::{BodyKind, ContactOf, Mark, Pair, Store, flag},
};
use core::fmt;
use fp_arena::AsView;
use fp_math::Fp;

/// Two shapes that were within 2 cm of each other after the last step.
#[derive(Clone, Copy)]
pub struct ContactRef<'a, const D: usize, S: Space<D>> {
    store: Store<'a, D, S>,
    record: &'a ContactOf<D, S>,
}

/// One point of a contact. `V` is `Vec2` or `Vec3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContactPoint<V> {
    /// In the world, half-way between the two surfaces.
    pub position: V,
    /// Between the surfaces; negative in overlap.
    pub distance: Fp,
}

impl<const D: usize, S: Space<D>, A: AsView> World<D, S, A> {
    /// Every contact, those of sleeping bodies too. A chain or a level has one for each part that is
    /// touched, and a mesh for each triangle that bears the other shape.
    pub fn contacts(&self) -> impl Iterator<Item = ContactRef<'_, D, S>> {
        let (store, proxies) = (self.store(), self.view().get(self.physics.proxies));
        let is_current = move |record: &&ContactOf<D, S>| {
            let is_void = |&shape: &u32| proxies[shape as usize].mark == Mark::Reset;
            record.pair != Pair::FREE
                && record.flags & flag::PASSING == 0
                && !record.pair.shapes.iter().any(is_void)
        };
        let records = self.view().get(self.physics.contacts).iter().filter(is_current);
        records.map(move |record| ContactRef { store, record })
    }
}

impl<const D: usize, S: Space<D>> ContactRef<'_, D, S> {
    /// The two shapes.
    pub fn shapes(&self) -> [ShapeId; 2] {
        self.record.pair.shapes.map(|shape| self.store.shape_id(shape))
    }

    /// Their bodies.
    pub fn bodies(&self) -> [BodyId; 2] {
        self.record.pair.shapes.map(|shape| self.store.body_id(self.store.shape(shape).body))
    }

    /// The column and the row, if the first shape is a tile map. The second never is.
    pub fn cell(&self) -> Option<[u32; 2]> {
        self.store.cell(self.record.pair.shapes[0], self.record.pair.part())
    }

    /// From the first shape to the second.
    pub fn normal(&self) -> S::Vector {
        Components::from_direction(self.record.rows.normal())
    }

    /// Where the shapes touch now: up to two points in 2D, and four in 3D.
    pub fn points(&self) -> impl Iterator<Item = ContactPoint<S::Vector>> + use<D, S> {
        let manifold = (S::compiled().manifold)(&self.store, &self.record.pair);
        let origin = self.store.owner(self.record.pair.shapes[0]).pose.position;
        (0..manifold.points().len()).map(move |index| {
            let point = manifold.points()[index];
            ContactPoint {
                position: Components::from_vector(origin + point.position),
                distance: point.gap.to_fp(),
            }
        })
    }

    /// The force along the normal at the end of the last step. An impact that was over by then
    /// shows in a hit event instead.
    pub fn force(&self) -> Fp {
        let bodies = self.record.pair.shapes.map(|shape| self.store.owner(shape));
        let movable =
            bodies.into_iter().filter(|body| body.kind == BodyKind::Dynamic && !body.frozen);
        let mass = movable
            .map(|body| self.store.mass_properties(body).mass.recip())
            .sum::<SoftFloat>()
            .recip();
        let impulse = self.record.rows.load();
        let scale = self.store.scale;
        (scale.per_second(impulse).to_soft_float()
            * mass
            * SoftFloat::from_int(scale.sub_step_rate()))
        .to_fp()
    }
}

impl<const D: usize, S: Space<D>> fmt::Debug for ContactRef<'_, D, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contact")
            .field("shapes", &self.shapes())
            .field("normal", &self.normal())
            .finish_non_exhaustive()
    }
}
