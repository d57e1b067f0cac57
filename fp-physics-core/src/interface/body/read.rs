//! Reading a body.

use crate::{
    foundation::{BodyId, Error, JointId, Length, Mass, ShapeId, require},
    geometry::{Components, Orientation, vector_in},
    interface::{pose::Pose, space::Space},
    state::{BodyKind, BodyOf, Locks, Store},
};
use core::fmt;
use fp_math::{Fp, Rot2};

/// A body of a world, borrowed for reading.
#[derive(Clone, Copy)]
pub struct BodyRef<'a, const D: usize, S: Space<D>> {
    store: Store<'a, D, S>,
    record: &'a BodyOf<D, S>,
    index: u32,
}

impl<'a, const D: usize, S: Space<D>> BodyRef<'a, D, S> {
    #[inline]
    pub(crate) fn new(store: Store<'a, D, S>, index: u32) -> Self {
        Self { store, record: store.body(index), index }
    }

    /// Its id.
    pub fn id(&self) -> BodyId {
        self.store.body_id(self.index)
    }

    /// What moves it.
    pub fn kind(&self) -> BodyKind {
        self.record.kind
    }

    /// Where its origin is and how it is turned, at full precision.
    pub fn pose(&self) -> Pose<D, S> {
        Pose(self.record.pose)
    }

    /// Where its origin is.
    pub fn position(&self) -> S::Vector {
        self.pose().position()
    }

    /// How it is turned.
    pub fn rotation(&self) -> S::Rotation {
        self.pose().rotation()
    }

    /// The velocity of its centre of mass.
    pub fn velocity(&self) -> S::Vector {
        Components::from_vector(self.store.velocity(self.record))
    }

    /// Radians a second: counter-clockwise in 2D, and about the world's axes in 3D.
    pub fn angular_velocity(&self) -> S::Angular {
        Components::from_vector(self.store.angular_velocity(self.record))
    }

    /// The velocity of a point of the world that moves with it.
    pub fn velocity_at(&self, point: S::Vector) -> Result<S::Vector, Error> {
        let arm = vector_in("a point", point, Length::WORLD)? - self.store.centre(self.record);
        require(arm.is_within(Length::SPAN), "a point is too far from its body")?;
        Ok(Components::from_vector(self.store.velocity_at(self.record, arm)))
    }

    /// Its mass, which is zero unless it is dynamic. A dynamic body whose shapes have none has 1 kg.
    pub fn mass(&self) -> Mass {
        Mass(self.store.mass_properties(self.record).mass)
    }

    /// Its centre of mass, in the world.
    pub fn centre_of_mass(&self) -> S::Vector {
        Components::from_vector(self.store.centre(self.record))
    }

    /// Its radii of gyration about the [principal axes](Self::principal_axes); zero about a locked one.
    pub fn gyration(&self) -> S::Angular {
        let inverses = self.store.mass_properties(self.record).inverse_gyration;
        Components::from_components(inverses.map(|it| it.recip().to_fp()))
    }

    /// The rotation from its principal axes of inertia to its own.
    pub fn principal_axes(&self) -> S::Rotation {
        Orientation::to_public(self.store.mass_properties(self.record).axes)
    }

    /// The rate at which its velocity decays.
    pub fn linear_damping(&self) -> Fp {
        self.store.body_settings(self.record).linear_damping
    }

    /// The rate at which its angular velocity decays.
    pub fn angular_damping(&self) -> Fp {
        self.store.body_settings(self.record).angular_damping
    }

    /// Its factor on gravity.
    pub fn gravity_scale(&self) -> Fp {
        self.store.body_settings(self.record).gravity_scale
    }

    /// The ways in which it may not move.
    pub fn locks(&self) -> Locks {
        self.store.body_settings(self.record).locks
    }

    /// Whether it is kept from passing through moving bodies.
    pub fn is_bullet(&self) -> bool {
        self.store.body_settings(self.record).bullet
    }

    /// Whether it may fall asleep.
    pub fn can_sleep(&self) -> bool {
        self.store.body_settings(self.record).can_sleep
    }

    /// Whether it sleeps. Static and disabled bodies do not.
    pub fn is_asleep(&self) -> bool {
        self.record.is_asleep()
    }

    /// Whether it takes part in the simulation.
    pub fn is_enabled(&self) -> bool {
        self.record.enabled
    }

    /// Whether it is held in place with its velocity kept.
    pub fn is_frozen(&self) -> bool {
        self.record.frozen
    }

    /// The game's own number.
    pub fn user_data(&self) -> u64 {
        self.record.user_data
    }

    /// Its shapes: any added later, the newest first, and then those it was made with, in order.
    pub fn shapes(&self) -> impl Iterator<Item = ShapeId> + use<'a, D, S> {
        let store = self.store;
        store.shapes_of(self.record).map(move |shape| store.shape_id(shape))
    }

    /// Its joints, the newest first.
    pub fn joints(&self) -> impl Iterator<Item = JointId> + use<'a, D, S> {
        let store = self.store;
        store.joints_of(self.record).map(move |(joint, _)| store.joint_id(joint))
    }
}

impl<S: Space<2, Rotation = Rot2>> BodyRef<'_, 2, S> {
    /// Its angle from +x, in `-π..=π`.
    pub fn angle(&self) -> Fp {
        self.pose().angle()
    }
}

impl<const D: usize, S: Space<D>> fmt::Debug for BodyRef<'_, D, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Body")
            .field("id", &self.id())
            .field("kind", &self.kind())
            .field("pose", &self.pose())
            .field("velocity", &self.velocity())
            .field("angular_velocity", &self.angular_velocity())
            .finish_non_exhaustive()
    }
}
