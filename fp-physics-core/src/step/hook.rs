//! The game's say in a step.

use super::Stage;
use crate::{
    BodyId, Physics, ShapeId, Space, World,
    number::Direction,
    records::{Material, Pair},
    space::Components,
    store::Store,
};
use fp_arena::View;
use fp_math::Fp;

type ContactHook<'a, const D: usize, S> = &'a mut dyn FnMut(&mut PendingContact<'_, D, S>);

/// The callbacks of a step.
#[derive(Default)]
pub struct Hook<'a, const D: usize, S: Space<D>> {
    pub(crate) contact: Option<ContactHook<'a, D, S>>,
    pub(crate) stage: Option<&'a mut dyn FnMut(Stage)>,
}

/// What a hook decided.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Verdict {
    pub is_disabled: bool,
    pub friction: Option<Fp>,
    pub restitution: Option<Fp>,
    pub surface_velocity: Option<[Fp; 3]>,
}

impl<const D: usize, S: Space<D>> Hook<'_, D, S> {
    #[inline(always)]
    pub(super) fn finished(&mut self, stage: Stage) {
        if let Some(finished) = &mut self.stage {
            finished(stage);
        }
    }

    pub(super) fn ask(
        &mut self,
        physics: &Physics<D, S>,
        store: &Store<'_, D, S>,
        pair: &Pair,
        normal: Direction<D>,
    ) -> Verdict {
        let Some(hook) = &mut self.contact else { return Verdict::default() };
        let own_data = |side: usize| store.shape(pair.shapes[side]).user_data;
        let mut contact = PendingContact {
            world: physics.world(store.view),
            shapes: pair.shapes.map(|shape| store.shape_id(shape)),
            bodies: pair.shapes.map(|shape| store.body_id(store.shape(shape).body)),
            user_data: [store.parts_of(pair)[0].user_data.unwrap_or(own_data(0)), own_data(1)],
            normal,
            verdict: Verdict::default(),
        };
        hook(&mut contact);
        contact.verdict
    }
}

/// A contact that is about to be solved. What a hook sets holds for this step only.
#[derive(Debug)]
pub struct PendingContact<'a, const D: usize, S: Space<D>> {
    world: World<D, S, View<'a>>,
    shapes: [ShapeId; 2],
    bodies: [BodyId; 2],
    user_data: [u64; 2],
    normal: Direction<D>,
    verdict: Verdict,
}

impl<'a, const D: usize, S: Space<D>> PendingContact<'a, D, S> {
    /// The world, with the poses and velocities that the step started from.
    pub fn world(&self) -> &World<D, S, View<'a>> {
        &self.world
    }

    /// The whole arena, for the game's own state.
    pub fn view(&self) -> View<'a> {
        self.world.state
    }

    /// The two shapes.
    pub fn shapes(&self) -> [ShapeId; 2] {
        self.shapes
    }

    /// Their bodies.
    pub fn bodies(&self) -> [BodyId; 2] {
        self.bodies
    }

    /// The shapes' user data; for a level, that of the member.
    pub fn user_data(&self) -> [u64; 2] {
        self.user_data
    }

    /// From the first shape to the second.
    pub fn normal(&self) -> S::Vector {
        Components::from_direction(self.normal)
    }

    /// Lets the two pass through each other. Their contact still begins and ends.
    pub fn disable(&mut self) {
        self.verdict.is_disabled = true;
    }

    /// Replaces the pair's friction. It is held to `0..=16`.
    pub fn set_friction(&mut self, friction: Fp) {
        self.verdict.friction = Some(friction.clamp(Fp::ZERO, Material::MAX_FRICTION));
    }

    /// Replaces the pair's restitution. It is held to `0..=1`.
    pub fn set_restitution(&mut self, restitution: Fp) {
        self.verdict.restitution = Some(restitution.clamp(Fp::ZERO, Fp::ONE));
    }

    /// Replaces the velocity of the second shape's surface over the first's, in world axes. It is
    /// held to about 200 m/s.
    pub fn set_surface_velocity(&mut self, velocity: S::Vector) {
        self.verdict.surface_velocity = Some(velocity.to_padded());
    }
}
