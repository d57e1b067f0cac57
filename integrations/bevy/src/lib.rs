#![doc = include_str!("../README.md")]

mod entities;
#[cfg(feature = "net")]
mod net;
mod physics;
mod session;

pub use entities::{BodyEntities, LinkedBody};
#[cfg(feature = "net")]
pub use net::{ConnectionFailed, Joining};
pub use physics::PhysicsHandle;
pub use session::{Controls, Match, SessionMessage};

use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::*;
use fp_math::{Fp, fp};
use fp_rollback::Game;
use std::time::Duration;

/// The plugin's systems, in `Update`. Set controls and receive packets before it; read entities and
/// messages, and send packets, after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SessionSystems;

/// Drives a [`Match`] of the game `G`, and mirrors the bodies of its physics `P` as entities.
/// It needs Bevy's `TimePlugin`.
pub struct SessionPlugin<G, P> {
    physics: fn(&G) -> P,
    fade: Duration,
    teleport: Option<Fp>,
}

/// The plugin's choices, for its systems.
#[derive(Resource)]
struct Choices<G: Game, P: PhysicsHandle>(SessionPlugin<G, P>);

impl<G: Game, P: PhysicsHandle> SessionPlugin<G, P> {
    /// `physics` finds the physics among the game's handles.
    pub fn new(physics: fn(&G) -> P) -> Self {
        Self { physics, fade: Duration::from_millis(100), teleport: None }
    }

    /// A correction fades out over `fade`. A jump longer than `teleport`, in the world's length
    /// unit, is shown at once. The defaults are 100 ms and 2 m.
    pub fn smoothing(self, fade: Duration, teleport: Fp) -> Self {
        Self { fade, teleport: Some(teleport), ..self }
    }

    fn teleport(&self, units_per_metre: Fp) -> Fp {
        self.teleport.unwrap_or(fp!(2) * units_per_metre)
    }
}

impl<G: Game<Event: Sync>, P: PhysicsHandle> Plugin for SessionPlugin<G, P> {
    fn build(&self, app: &mut App) {
        let systems = (session::advance::<G>, entities::link::<G, P>, entities::place::<G, P>);
        app.insert_resource(Choices(Self { ..*self }))
            .init_resource::<Controls<G>>()
            .init_resource::<BodyEntities>()
            .add_message::<SessionMessage<G>>()
            .add_systems(Update, systems.chain().in_set(SessionSystems));
        #[cfg(feature = "net")]
        app.add_message::<ConnectionFailed>().add_systems(
            Update,
            (net::update::<G>, net::join::<G>)
                .chain()
                .before(session::advance::<G>)
                .in_set(SessionSystems),
        );
    }
}
