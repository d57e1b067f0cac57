//! Compiling the engine once.
//!
//! Generic code is compiled in each crate that calls it. So a public method that does much work
//! calls it through this table, and the table is a `static` of the dimension's crate. A game then
//! compiles only the thin methods, and gets the engine at that crate's level of optimisation.

use super::{
    body::{Body, add_body, remove_body, set_body_settings, set_enabled, set_pose},
    character::{Movement, Mover, move_character},
    debug::{DebugLine, debug_lines},
    explosion::{Blast, Explosion, explode},
    joint::{Joint, add_joint, set_joint_options},
    pose::Pose,
    query::{
        CastHit, Closest, Hits, PartHit, QueryFilter, QueryShape, cast_at_shape, cast_in_world,
        near_in_world, nearest_on_shape,
    },
    shape::{
        Baked, Redefine, Shape, add_shape, bake, bake_level, rebake, remove_shape, replace_shape,
        set_material,
    },
    space::Space,
    vehicle::drive_and_step,
    world::World,
};
use crate::{
    collision::{Hook, manifold_of},
    dynamics::Reaction,
    foundation::{BodyId, Error, JointId, Length, ShapeId, Speed},
    geometry::{Manifold, Material, PlacementOf, ShapeDefinition},
    state::{
        BodyKind, BodySettings, Editor, OptionsOf, Pair, Physics, SettingsRecord, Stage, StepStats,
        Store, remove_joint, update_inertia,
    },
};
use fp_arena::{Arena, View};

macro_rules! entry_points {
    ($($name:ident: $signature:ty = $function:expr;)+) => {
        /// The functions behind the public methods of one dimension.
        #[doc(hidden)]
        pub struct EntryPoints<const D: usize, S: Space<D>> {
            $(pub(crate) $name: $signature,)+
        }

        impl<const D: usize, S: Space<D>> EntryPoints<D, S> {
            /// Using this compiles the engine.
            pub const NEW: Self = Self { $($name: $function,)+ };
        }
    };
}

type Fallible<T = ()> = Result<T, Error>;
type Edit<'e, 'w, const D: usize, S> = &'e mut Editor<'w, D, S>;
type Borrowed<'a, const D: usize, S> = &'a World<D, S, View<'a>>;

entry_points! {
    install: fn(&mut Arena, &str, SettingsRecord) -> Fallible<Physics<D, S>> = Physics::install_regions;
    step: fn(&Physics<D, S>, &mut Arena, Hook<'_, D>, &mut dyn FnMut(Stage)) -> StepStats = drive_and_step::<D, S>;

    add_body: fn(Edit<D, S>, &Body<D, S>) -> Fallible<BodyId> = add_body::<D, S>;
    remove_body: fn(Edit<D, S>, BodyId) -> Fallible = remove_body::<D, S>;
    set_body_settings: fn(Edit<D, S>, u32, BodyKind, BodySettings) -> Fallible = set_body_settings::<D, S>;
    set_pose: fn(Edit<D, S>, u32, PlacementOf<D, S>) = set_pose::<D, S>;
    set_enabled: fn(Edit<D, S>, u32, bool) = set_enabled::<D, S>;
    move_character: fn(Edit<D, S>, BodyId, &Mover<D, S>, S::Vector) -> Fallible<Movement<S::Vector>> = move_character::<D, S>;
    explode: fn(Edit<D, S>, &Explosion<'_, D, S>) -> Fallible<Hits<Blast<S::Vector>>> = explode::<D, S>;

    bake: fn(ShapeDefinition<D, S::Orientation>) -> Fallible<Baked<D, S>> = bake::<D, S>;
    rebake: fn(Baked<D, S>, Redefine<D, S>) -> Fallible<Baked<D, S>> = rebake::<D, S>;
    bake_level: fn(&mut dyn Iterator<Item = Shape<D, S>>) -> Fallible<Baked<D, S>> = bake_level::<D, S>;
    add_shape: fn(Edit<D, S>, u32, &Shape<D, S>) -> Fallible<ShapeId> = add_shape::<D, S>;
    remove_shape: fn(Edit<D, S>, ShapeId) -> Fallible = remove_shape::<D, S>;
    replace_shape: fn(Edit<D, S>, u32, &Shape<D, S>) -> Fallible = replace_shape::<D, S>;
    set_material: fn(Edit<D, S>, u32, Material) -> Fallible = set_material::<D, S>;

    add_joint: fn(Edit<D, S>, &Joint<D, S>) -> Fallible<JointId> = add_joint::<D, S>;
    remove_joint: fn(Edit<D, S>, u32) = remove_joint::<D, S>;
    set_joint_options: fn(Edit<D, S>, u32, OptionsOf<D, S>) -> Fallible = set_joint_options::<D, S>;
    update_inertia: fn(Edit<D, S>, u32) = update_inertia::<D, S>;
    set_speeds: fn(&mut Editor<'_, D, S>, u32, [Speed; D], [Speed; D]) = |editor, body, velocity, spin| editor.set_speeds(body, velocity, spin);
    joint_load: fn(&Store<'_, D, S>, u32) -> Reaction<D> = Reaction::of::<S>;

    cast_in_world: fn(Borrowed<D, S>, &QueryShape<D, S>, S::Vector, QueryFilter<'_>, bool) -> Fallible<Hits<CastHit<S::Vector>>> = cast_in_world::<D, S>;
    near_in_world: fn(Borrowed<D, S>, &QueryShape<D, S>, Length, QueryFilter<'_>, bool) -> Hits<Closest<S::Vector>> = near_in_world::<D, S>;
    cast_at_shape: fn(&Shape<D, S>, Pose<D, S>, &QueryShape<D, S>, S::Vector) -> Fallible<Option<CastHit<S::Vector>>> = cast_at_shape::<D, S>;
    nearest_on_shape: fn(&Shape<D, S>, Pose<D, S>, &QueryShape<D, S>, Length) -> Fallible<Option<PartHit<D>>> = nearest_on_shape::<D, S>;
    manifold: fn(&Store<'_, D, S>, &Pair) -> Manifold<D> = manifold_of::<D, S>;
    debug_lines: fn(Borrowed<D, S>, &mut dyn FnMut(DebugLine<S::Vector>)) = debug_lines::<D, S>;
}
