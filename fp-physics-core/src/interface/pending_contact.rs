//! A contact as a hook sees it.

use super::{space::Space, world::World};
use crate::{
    collision::ContactOverrides,
    foundation::{BodyId, Direction, ShapeId},
    geometry::{Components, Material},
    state::Pair,
};
use fp_arena::View;
use fp_math::Fp;

/// A contact that is about to be solved. What a hook sets holds for this step only.
#[derive(Debug)]
pub struct PendingContact<'a, const D: usize, S: Space<D>> {
    world: World<D, S, View<'a>>,
    shapes: [ShapeId; 2],
    bodies: [BodyId; 2],
    user_data: [u64; 2],
    cell: Option<[u32; 2]>,
    normal: Direction<D>,
    overrides: ContactOverrides,
}

impl<'a, const D: usize, S: Space<D>> PendingContact<'a, D, S> {
    /// Shows a pair to the game's hook, and returns what that changed.
    pub(crate) fn ask(
        hook: &mut dyn FnMut(&mut PendingContact<'_, D, S>),
        world: World<D, S, View<'a>>,
        pair: &Pair,
        normal: Direction<D>,
    ) -> ContactOverrides {
        let store = world.physics.store(world.state);
        let own_data = |side: usize| store.shape(pair.shapes[side]).user_data;
        let mut contact = PendingContact {
            world,
            shapes: pair.shapes.map(|shape| store.shape_id(shape)),
            bodies: pair.shapes.map(|shape| store.body_id(store.shape(shape).body)),
            user_data: [store.parts_of(pair)[0].user_data.unwrap_or(own_data(0)), own_data(1)],
            cell: store.cell(pair.shapes[0], pair.part()),
            normal,
            overrides: ContactOverrides::default(),
        };
        hook(&mut contact);
        contact.overrides
    }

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

    /// The column and the row, if the first shape is a tile map. The second never is.
    pub fn cell(&self) -> Option<[u32; 2]> {
        self.cell
    }

    /// From the first shape to the second.
    pub fn normal(&self) -> S::Vector {
        Components::from_direction(self.normal)
    }

    /// Lets the two pass through each other. Their contact still begins and ends.
    pub fn disable(&mut self) {
        self.overrides.is_disabled = true;
    }

    /// Replaces the pair's friction. It is held to `0..=16`.
    pub fn set_friction(&mut self, friction: Fp) {
        self.overrides.friction = Some(friction.clamp(Fp::ZERO, Material::MAX_FRICTION));
    }

    /// Replaces the pair's restitution. It is held to `0..=16`.
    pub fn set_restitution(&mut self, restitution: Fp) {
        self.overrides.restitution = Some(restitution.clamp(Fp::ZERO, Material::MAX_RESTITUTION));
    }

    /// Replaces the velocity of the second shape's surface over the first's, in world axes. It is
    /// held to about 200 m/s.
    pub fn set_surface_velocity(&mut self, velocity: S::Vector) {
        self.overrides.surface_velocity = Some(velocity.to_padded());
    }
}
