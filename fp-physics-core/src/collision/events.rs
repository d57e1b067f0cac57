//! Turns the pairs that met and parted into events. Two shapes touch for as long as any of their
//! parts do, so crossing the seam of a chain reports nothing.

use crate::{
    geometry::Dimension,
    state::{Editor, EventKind, EventRecord, Pair, ReportedPair, StepStats, flag},
};
use alloc::vec::Vec;

const BEGIN: [EventKind; 2] = [EventKind::ContactBegin, EventKind::SensorEnter];
const END: [EventKind; 2] = [EventKind::ContactEnd, EventKind::SensorExit];

#[derive(Default)]
pub(crate) struct PendingEvents {
    /// Two shapes, and how many more of their parts touch.
    changes: Vec<([u32; 2], i32)>,
    /// Two shapes that touched within the tick, sorted by the time that they are reported.
    brushes: Vec<[u32; 2]>,
    /// Not yet in the arena.
    pub events: Vec<EventRecord>,
}

impl PendingEvents {
    #[inline(always)]
    pub(crate) fn change(&mut self, pair: &Pair, counted: bool, counts: bool) {
        if counted != counts {
            self.changes.push((key(pair), if counts { 1 } else { -1 }));
        }
    }

    /// Notes a touch within the tick. If it is over by the end, its start and its end are both reported.
    pub(crate) fn brush(&mut self, pair: &Pair) {
        self.brushes.push(key(pair));
    }
}

/// A shape that is replaced may change sides in its pairs, and must stay the same touch.
fn key(pair: &Pair) -> [u32; 2] {
    let [a, b] = pair.shapes;
    [a.min(b), a.max(b)]
}

pub(crate) fn report_events<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    pending: &mut PendingEvents,
    stats: &mut StepStats,
) {
    let physics = world.physics;
    if core::mem::take(&mut world.arena[physics.counters].recount_touches) {
        recount(world, pending);
    }
    pending.brushes.sort_unstable();
    pending.changes.extend(pending.brushes.iter().map(|&shapes| (shapes, 0)));
    pending.changes.sort_unstable();
    for changes in pending.changes.chunk_by(|a, b| a.0 == b.0) {
        let shapes = changes[0].0;
        let old = world.arena.get(physics.touches).get(&shapes).copied().unwrap_or_default();
        let parts = old.parts.saturating_add_signed(changes.iter().map(|change| change.1).sum());
        let store = world.store();
        let is_brush =
            parts == 0 && !old.is_reported && pending.brushes.binary_search(&shapes).is_ok();
        let new = ((parts > 0 || is_brush)
            && shapes.iter().all(|&it| store.shapes.id_at(it).is_some()))
        .then(|| ReportedPair {
            shapes: shapes.map(|shape| store.shape_id(shape)),
            bodies: shapes.map(|shape| store.body_id(store.shape(shape).body)),
            are_sensors: shapes.map(|shape| store.material(store.shape(shape)).sensor),
            is_reported: true,
            parts,
            ..Default::default()
        });
        let goes_on = new == Some(ReportedPair { parts, ..old });
        if old.is_reported && !goes_on {
            announce(&old, END, &mut pending.events);
        }
        match new {
            None => drop(physics.touches.remove(world.arena, &shapes)),
            Some(new) if is_brush => [BEGIN, END]
                .into_iter()
                .for_each(|kinds| announce(&new, kinds, &mut pending.events)),
            Some(new) if physics.touches.insert(world.arena, shapes, new).is_err() => {
                (stats.is_arena_full, world.arena[physics.counters].recount_touches) = (true, true);
            }
            Some(new) if !goes_on => announce(&new, BEGIN, &mut pending.events),
            Some(_) => {}
        }
    }
    pending.changes.clear();
    pending.brushes.clear();
    stats.is_arena_full |= physics.events.extend_from_slice(world.arena, &pending.events).is_err();
    pending.events.clear();
}

/// Replaces the changes with a count of every pair from nothing.
fn recount<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    pending: &mut PendingEvents,
) {
    let physics = world.physics;
    pending.changes.clear();
    for (&shapes, touching) in world.arena.get_mut(physics.touches).iter_mut() {
        touching.parts = 0;
        pending.changes.push((shapes, 0));
    }
    for contact in &world.arena[physics.contacts] {
        pending.change(&contact.pair, false, contact.flags & flag::EVENTS != 0);
    }
    world.arena[physics.near].iter().for_each(|pair| pending.change(pair, false, pair.is_inside()));
}

fn announce(
    touching: &ReportedPair,
    [of_contact, of_sensor]: [EventKind; 2],
    events: &mut Vec<EventRecord>,
) {
    let ReportedPair { mut shapes, mut bodies, are_sensors, .. } = *touching;
    if are_sensors == [false; 2] {
        events.push(EventRecord { kind: of_contact, shapes, bodies, ..Default::default() });
    }
    for is_sensor in are_sensors {
        if is_sensor {
            events.push(EventRecord { kind: of_sensor, shapes, bodies, ..Default::default() });
        }
        shapes.reverse();
        bodies.reverse();
    }
}
