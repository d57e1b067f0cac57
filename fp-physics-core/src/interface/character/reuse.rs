//! Reuses a character's move from an earlier run of the tick. A move follows from what is asked of it, and
//! from the shapes within its reach.

use super::{
    slide::CharacterShape,
    walk::{Outcome, Request},
};
use crate::{
    foundation::{History, Length, Memo},
    interface::space::Space,
    state::{absorb, mix},
};

/// The moves of the last ticks.
#[derive(Default)]
pub(super) struct Moves<const D: usize>(History<Memo<Outcome<D>>>);

impl<const D: usize> Moves<D> {
    /// What [`CharacterShape::walk`] gives. If the tick has been simulated before, it also returns whether the
    /// move was reused.
    pub(super) fn walk<S: Space<D>>(
        &mut self,
        character: &mut CharacterShape<'_, D, S>,
        request: &Request<D>,
        length: u32,
    ) -> (Outcome<D>, Option<bool>) {
        let (physics, store) = character.world;
        let (moves, is_known_tick) = self.0.claim(store.view[physics.tick], length);
        if !is_known_tick || moves.len() > 2 * store.bodies.len() {
            moves.clear();
        }
        // A tick's first move files an empty run under its body, which tells the later runs apart.
        let name = mix(0, &character.body);
        let is_repeat = moves.get(name).is_some();
        moves.insert(name, []);

        let reach = character.usual_reach(request);
        let key = key(character, request, reach);
        if let Some(outcome) = moves.get_one(key) {
            return (outcome.clone(), Some(true));
        }
        let outcome = character.walk(request);
        if character.reach <= reach {
            moves.insert(key, [outcome.clone()]);
        }
        (outcome, is_repeat.then_some(false))
    }
}

fn key<const D: usize, S: Space<D>>(
    character: &CharacterShape<'_, D, S>,
    request: &Request<D>,
    reach: Length,
) -> u64 {
    let (physics, store) = character.world;
    let own = [character.body, store.body(character.body).first_shape, request.was_standing.into()];
    let mut key = mix(character.settings.digest(mix(mix(0, &own), store.scale)), &request.velocity);
    if let Some((body, to)) = &request.carrier {
        key = mix(mix(key, body), to);
    }
    // Its own shapes are among these. The sum does not depend on the shape of the tree.
    let digest = |&index: &u32| {
        let (shape, body) = (store.shape(index), store.owner(index));
        let definitions =
            store.shape_definition(shape) ^ store.body_definition(body).rotate_left(42);
        let kind = (body.kind as u32) << 1 | u32::from(body.is_movable());
        let name = absorb(definitions, &[index, shape.body, shape.next, kind]);
        mix(absorb(name, &body.pose), &[body.velocity, body.spin])
    };
    let bounds = character.bounds().grown(reach).quantised();
    physics.tree(store.view).near_in_batches(None, &bounds, |shapes| {
        key = shapes.iter().map(digest).fold(key, u64::wrapping_add);
    });
    key
}
