//! Layer 3: the records in the arena, and the operations that keep them consistent.
//!
//! Every byte that a step writes is copied on each save, so records are small, and what bodies and shapes have in
//! common is interned.

mod body;
mod character;
mod digests;
mod editor;
mod event;
mod interner;
mod joint;
mod mass;
mod mass_update;
mod pair;
mod per_world;
mod proxy;
mod regions;
mod retain;
mod scale;
mod settings;
mod shape;
mod stats;
mod store;
mod validate;
mod vehicle;
mod velocity;

pub(crate) use body::{AppliedForce, BodyRecord, BodySettings, Tremor};
pub use body::{BodyKind, Locks};
pub(crate) use character::GroundAnchor;
pub(crate) use digests::{Digests, absorb, finish, mix};
pub(crate) use editor::Editor;
pub(crate) use event::{EventKind, EventRecord};
pub(crate) use interner::{Interner, digest};
pub use joint::JointKind;
pub(crate) use joint::{
    JointOf, JointRecord, MAX_ANGLE, MotorMode, Options, OptionsOf, UNBREAKABLE, are_frames_valid,
    clamped_offset, hinge_angle, joint_and_side, link_joint, remove_joint, remove_joints_of,
    slide_axis, swing, unwrapped,
};
pub(crate) use mass::{check_mass, compute_mass_properties};
pub(crate) use mass_update::{refresh_contacts, set_mass_properties, update_inertia};
pub(crate) use pair::{Contact, Pair, PairOrder, ReportedPair, flag};
pub(crate) use per_world::PerWorld;
pub(crate) use proxy::{Refit, arriving_aabb, swept_aabb, tight_aabb};
pub use regions::Physics;
pub(crate) use regions::{BodyOf, ContactOf, GeometryOf, MassPropertiesOf};
pub(crate) use retain::retain;
pub(crate) use scale::{FAR, Scale, Travel};
pub(crate) use settings::SettingsRecord;
pub(crate) use shape::{Mark, Proxy, ShapeRecord, check_size, creation_order};
pub use stats::{Stage, StepStats};
pub(crate) use store::{Store, are_masses_unequal, reduced_mass, shape_list, share};
pub use vehicle::Controls;
pub(crate) use vehicle::{MAX_WHEELS, VehicleRecord, WheelRecord};
pub(crate) use velocity::{
    angular_velocity_in, clamped_velocity, raw_vector, raw_velocity, speed_bound, swing_of, to_spin,
};
