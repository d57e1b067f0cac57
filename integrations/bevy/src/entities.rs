//! An entity for each body, and its `Transform`.

use crate::{Choices, Match, PhysicsHandle};
use bevy_ecs::prelude::*;
use bevy_time::{Real, Time};
use bevy_transform::components::Transform;
use fp_math::Transform3;
use fp_physics_core::{BodyId, BodyTag};
use fp_rollback::{
    Game,
    view::{Change, Roster, Smoother},
};
use std::collections::BTreeMap;

/// On the entity of a body of the predicted state. The plugin spawns and despawns these entities.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Transform)]
#[non_exhaustive]
pub struct LinkedBody {
    /// The body.
    pub id: BodyId,
    /// The body's. If that changes, the body gets a new entity.
    pub user_data: u64,
}

#[derive(Component)]
pub(crate) struct Smoothing(Smoother<Transform3>);

/// Finds a body's entity.
#[derive(Resource, Default)]
pub struct BodyEntities {
    entities: BTreeMap<BodyId, Entity>,
    roster: Roster<BodyTag, u64>,
}

impl BodyEntities {
    /// The entity of a body of the predicted state.
    pub fn get(&self, body: BodyId) -> Option<Entity> {
        self.entities.get(&body).copied()
    }
}

/// Spawns and despawns entities until they are the bodies of the predicted state.
pub(crate) fn link<G: Game<Event: Sync>, P: PhysicsHandle>(
    mut commands: Commands,
    session: Option<ResMut<Match<G>>>,
    choices: Res<Choices<G, P>>,
    mut links: ResMut<BodyEntities>,
) {
    if !session.as_ref().is_some_and(|it| it.is_linked) {
        for entity in std::mem::take(&mut *links).entities.into_values() {
            commands.entity(entity).try_despawn();
        }
    }
    let Some(mut session) = session else { return };
    session.is_linked = true;
    let (plugin, view) = (&choices.0, session.predicted());
    let physics = (plugin.physics)(session.game());
    let BodyEntities { entities, roster } = &mut *links;
    for change in roster.update(physics.list(view)) {
        if let Change::Vanished(id) | Change::Replaced(id) = change
            && let Some(entity) = entities.remove(id)
        {
            commands.entity(entity).try_despawn();
        }
        if let Change::Appeared(id) | Change::Replaced(id) = *change
            && let Some(user_data) = physics.user_data(view, id)
        {
            let smoother =
                Smoother::new(plugin.fade, plugin.teleport(physics.units_per_metre(view)));
            entities.insert(
                id,
                commands.spawn((LinkedBody { id, user_data }, Smoothing(smoother))).id(),
            );
        }
    }
}

pub(crate) fn place<G: Game<Event: Sync>, P: PhysicsHandle>(
    session: Option<Res<Match<G>>>,
    choices: Res<Choices<G, P>>,
    time: Res<Time<Real>>,
    mut bodies: Query<(&LinkedBody, &mut Smoothing, &mut Transform)>,
) {
    let Some(session) = session else { return };
    let physics = (choices.0.physics)(session.game());
    for (body, mut smoothing, mut transform) in &mut bodies {
        let pose = |view| physics.pose(view, body.id, body.user_data);
        let Some(current) = pose(session.predicted()) else { continue };
        if let Some((before, after)) = session.correction()
            && let (Some(before), Some(after)) = (pose(before), pose(after))
        {
            smoothing.0.correct(before, after);
        }
        let previous = pose(session.previous()).unwrap_or(current);
        let Transform3 { translation, rotation } =
            smoothing.0.sample(previous, current, session.alpha(), time.delta());

        let mut drawn =
            Transform { translation: translation.into(), rotation: rotation.into(), ..*transform };
        if P::IS_FLAT {
            drawn.translation.z = transform.translation.z;
        }
        drawn.rotation = drawn.rotation.normalize();
        // A body at rest must not set off Bevy's change detection.
        transform.set_if_neq(drawn);
    }
}
