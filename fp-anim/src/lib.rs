//! Animation that decides gameplay, and so must roll back.
//!
//! A [`Clip`] holds keys, root motion, windows and events. A [`Machine`] joins clips into states,
//! and may pose a [`Skeleton`] that carries hitboxes. Both are assets. [`Animators`] keeps the
//! players of machines in an arena.
//!
//! ```
//! use fp_anim::{Animators, Clip, Condition, Machine, MachineState, Transition};
//! use fp_math::fp;
//!
//! let machine = Machine::builder()
//!     .clip(Clip::builder("idle", fp!(30)).looping())
//!     .clip(Clip::builder("jab", fp!(12)).window("hit", fp!(2)..fp!(5)))
//!     .trigger("attack")
//!     .state(MachineState::new("idle"))
//!     .state(MachineState::new("jab"))
//!     .transition(Transition::to("jab").from("idle").when(Condition::set("attack")))
//!     .transition(Transition::to("idle").from("jab").when(Condition::Finished))
//!     .build()?;
//!
//! let mut arena = fp_arena::Arena::new();
//! let animators = Animators::install(&mut arena, 60)?;
//! let machine = arena.add_asset("fighter", machine)?;
//! let fighter = animators.add(&mut arena, machine)?;
//!
//! animators.get_mut(&mut arena, fighter)?.trigger("attack")?;
//! (0..3).for_each(|_| animators.step(&mut arena));
//! assert!(animators.get(arena.view(), fighter)?.in_window("hit"));
//! # Ok::<(), fp_anim::Error>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(not(test), deny(clippy::disallowed_types, clippy::float_arithmetic))]

extern crate alloc;
#[cfg(feature = "gltf")]
extern crate std;

mod animator;
mod clip;
mod error;
mod file;
#[cfg(feature = "gltf")]
#[allow(clippy::disallowed_types, clippy::float_arithmetic)] // The conversion from floats.
mod gltf;
mod machine;
mod names;
mod skeleton;
mod spatial;

pub use animator::{
    Animator, AnimatorId, AnimatorMut, AnimatorRef, Animators, Layer, PlacedHitbox, RootMotion,
};
pub use clip::{Clip, ClipBuilder, Event, Window};
pub use error::Error;
#[cfg(feature = "gltf")]
pub use gltf::{GltfImport, Imported};
pub use machine::{Condition, Machine, MachineBuilder, MachineState, Transition};
pub use skeleton::{Bone, Hitbox, Skeleton, Socket};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../../docs/animation.md")]
struct Guide;
