//! The names that both dimensions' crates export.

/// Exports the engine's types for one dimension, so that the two crates cannot drift apart.
#[doc(hidden)]
#[macro_export]
macro_rules! public_api {
    ($dimensions:literal, $space:ty, $vector:ty, $rotation:ty) => {
        pub use fp_arena::{SavedWorld, Snapshot};
        pub use $crate::{
            BodyId, BodyKind, Controls, Error, Falloff, Filter, Hit, Hits, JointId, JointKind,
            LineKind, Locks, Mass, QueryFilter, ShapeId, Simd, Stage, StepStats,
        };

        /// Bodies, their shapes and their joints: in an arena of its own, or in one that
        /// [`Physics::world`] lends it.
        pub type World<A = fp_arena::Arena> = $crate::World<$dimensions, $space, A>;
        /// Names a world inside an arena that it shares with the game.
        pub type Physics = $crate::Physics<$dimensions, $space>;
        /// How a world is set up.
        pub type Settings = $crate::Settings<$dimensions, $space>;
        /// A position and a rotation at the engine's full precision.
        pub type Pose = $crate::Pose<$dimensions, $space>;
        /// Something that happened in a step.
        pub type Event = $crate::Event<$vector>;
        /// A contact that a hook may disable or change.
        pub type PendingContact<'a> = $crate::PendingContact<'a, $dimensions, $space>;

        /// A contact of a world, borrowed for reading.
        pub type ContactRef<'a> = $crate::ContactRef<'a, $dimensions, $space>;
        /// One point of a contact.
        pub type ContactPoint = $crate::ContactPoint<$vector>;
        /// Where a ray or a moving shape first touches a shape.
        pub type CastHit = $crate::CastHit<$vector>;
        /// How near a point or a shape is to another shape.
        pub type Closest = $crate::Closest<$vector>;
        /// A line to draw.
        pub type DebugLine = $crate::DebugLine<$vector>;

        /// How a character moves.
        pub type Mover = $crate::Mover<$dimensions, $space>;
        /// What became of a character's move.
        pub type Movement = $crate::Movement<$vector>;
        /// What a character stands on.
        pub type Ground = $crate::Ground<$vector>;

        /// Describes the wheels of a body, and how they are sprung and driven.
        pub type Vehicle = $crate::Vehicle<$dimensions, $space>;
        /// Describes one wheel of a [`Vehicle`].
        pub type Wheel = $crate::Wheel<$dimensions, $space>;
        /// A wheel as the last step left it.
        pub type WheelState = $crate::WheelState<$dimensions, $space>;

        /// Describes an explosion.
        pub type Explosion<'a> = $crate::Explosion<'a, $dimensions, $space>;
        /// What an explosion did to a body.
        pub type Blast = $crate::Blast<$vector>;

        /// Describes a body.
        pub type Body = $crate::Body<$dimensions, $space>;
        /// A body of a world, borrowed for reading.
        pub type BodyRef<'a> = $crate::BodyRef<'a, $dimensions, $space>;
        /// A body of a world, borrowed for changing.
        pub type BodyMut<'a> = $crate::BodyMut<'a, $dimensions, $space>;

        /// Describes a joint.
        pub type Joint = $crate::Joint<$dimensions, $space>;
        /// A joint of a world, borrowed for reading.
        pub type JointRef<'a> = $crate::JointRef<'a, $dimensions, $space>;
        /// A joint of a world, borrowed for changing.
        pub type JointMut<'a> = $crate::JointMut<'a, $dimensions, $space>;

        /// Describes a shape.
        pub type Shape = $crate::Shape<$dimensions, $space>;
        /// One convex piece of a shape's geometry.
        pub type Primitive = $crate::Primitive<$vector, $rotation>;
        /// A shape of a world, borrowed for reading.
        pub type ShapeRef<'a> = $crate::ShapeRef<'a, $dimensions, $space>;
        /// A shape of a world, borrowed for changing.
        pub type ShapeMut<'a> = $crate::ShapeMut<'a, $dimensions, $space>;
    };
}
