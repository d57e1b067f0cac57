//! Hands the solver its bodies and contacts.

use super::solver::{Bounce, Edge, RollingResistance, ScalarRow, Solver};
use crate::{
    collision::{ContactOverrides, Hook, PendingEvents, manifold_of},
    foundation::{Coefficient, Length, Speed, Unit, Vector},
    geometry::{ContactRows, Convex, Dimension, Orientation, padded},
    state::{ContactOf, Editor, EventKind, EventRecord, Store, flag},
};
use alloc::vec::Vec;
use core::array;
use fp_math::Fp;

#[derive(Default)]
pub(crate) struct ShapeSlots {
    /// By shape, its body's slot; all bits are set unless the body is awake. It spares each contact
    /// two dependent loads a side.
    slots: Vec<u32>,
    filled: Vec<u32>,
}

pub(crate) fn prepare_solver<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    scratch: &mut ShapeSlots,
    solver: &mut Solver<D>,
    pending: &mut PendingEvents,
    hook: &mut Hook<'_, D>,
) {
    let (physics, store) = (world.physics, world.store());
    let counters = store.view.get(physics.counters);
    let awake = &store.view.get(physics.awake)[..counters.awake as usize];
    solver.clear(awake.len());
    solver.bodies.load(&store, awake, store.view.get(physics.forces));

    scratch.slots.resize(store.shapes.slots().len(), u32::MAX);
    for &index in awake {
        let body = store.body(index);
        let slot = body.slot | if body.is_movable() { 0 } else { Edge::IMMOVABLE };
        for shape in store.shapes_of(body) {
            scratch.slots[shape as usize] = slot;
            scratch.filled.push(shape);
        }
    }

    let (contacts, still) = (store.view.get(physics.contacts), counters.awake | Edge::IMMOVABLE);
    for &index in &store.view.get(physics.active)[..counters.active as usize] {
        let contact = &contacts[index as usize];
        let [a, b] = contact.pair.shapes;
        let ends = [scratch.slots[a as usize].min(still), scratch.slots[b as usize].min(still)];
        let mut edge = Edge { item: index, ends, tag: 0 };
        let can_move = ends[0] & ends[1] & Edge::IMMOVABLE == 0;
        if can_move
            && (contact.flags == 0 || adjust(&store, contact, &mut edge, solver, pending, hook))
        {
            solver.graph.add(edge, contact.rows.points().size_hint().0 == 1);
        }
    }

    scratch.filled.drain(..).for_each(|shape| scratch.slots[shape as usize] = u32::MAX);
    physics.forces.clear(world.arena);
}

/// Sets up what a contact needs beyond the lanes, and returns whether it is to be solved.
#[inline(never)]
fn adjust<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    contact: &ContactOf<D, S>,
    edge: &mut Edge,
    solver: &mut Solver<D>,
    pending: &mut PendingEvents,
    hook: &mut Hook<'_, D>,
) -> bool {
    let has = |flags: u32| contact.flags & flags != 0;
    if has(flag::PASSING) {
        return false;
    }
    let overrides = match has(flag::HOOK) {
        true => hook.ask(store.view, &contact.pair, contact.rows.normal()),
        false => ContactOverrides::default(),
    };
    if overrides.is_disabled {
        return false;
    }
    if has(flag::CONVEYOR) || overrides.friction.is_some() || overrides.surface_velocity.is_some() {
        edge.tag = solver.add_surface(surface(store, contact, &overrides));
    }
    if has(flag::BOUNCY | flag::EVENTS) || overrides.restitution.is_some() {
        impact(store, contact, edge, overrides.restitution, solver, pending);
    }
    if has(flag::ROLLING) {
        solver.rolls.extend(roll(store, contact, edge));
    }
    true
}

/// The quad that [`ContactRows::prepare`] takes.
fn surface<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    contact: &ContactOf<D, S>,
    overrides: &ContactOverrides,
) -> [i32; 4] {
    let to_vector = |velocity: [Fp; 3]| {
        let limit = Length::SPAN.to_fp();
        Vector::<D>::from_fn(|axis| Length::from_fp(velocity[axis].clamp(-limit, limit)))
    };
    let velocity = overrides.surface_velocity.map(to_vector).unwrap_or_else(|| {
        let parts = store.parts_of(&contact.pair);
        let [a, b] = [0, 1].map(|side| {
            let rotation = store.owner(contact.pair.shapes[side]).pose.rotation;
            rotation.rotate(to_vector(parts[side].material.surface_velocity))
        });
        b - a
    });
    let limit = Speed(200 << Speed::BITS);
    let mut quad = array::from_fn(|axis| match axis < D {
        true => Speed::clamped_to(store.scale.speed_of(velocity[axis]), limit).0,
        false => 0,
    });
    quad[3] = overrides
        .friction
        .map_or(-1, |friction| (friction.raw() << (Coefficient::BITS - 16)) as i32);
    quad
}

/// Notes how fast the points close before the solver stops them, for a bounce and a hit event.
fn impact<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    contact: &ContactOf<D, S>,
    edge: &Edge,
    restitution: Option<Fp>,
    solver: &mut Solver<D>,
    pending: &mut PendingEvents,
) {
    let scale = store.scale;
    let (mut closing, mut will_touch) = ([0; 4], [false; 4]);
    for (point, row) in contact.rows.points().enumerate() {
        closing[point] =
            -ScalarRow::normal(&contact.rows, &row, edge.slots()).speed(&solver.bodies.velocities);
        will_touch[point] = closing[point] * i64::from(scale.sub_steps) >= i64::from(row.gap.0);
    }
    let fastest = closing.into_iter().max().unwrap_or(0);
    let is_hit = |threshold: Speed| fastest > i64::from(threshold.0);
    if !is_hit(scale.bounce_threshold) && !is_hit(scale.hit_threshold) {
        return;
    }
    let [a, b] = store.parts_of(&contact.pair).map(|part| part.material.restitution);
    let restitution = Unit::from_fp(restitution.unwrap_or(a.max(b)));
    if restitution > Unit::ZERO && is_hit(scale.bounce_threshold) {
        solver.bounces.push(Bounce { edge: *edge, restitution, closing, will_touch });
    }

    let hardest = (0..4).filter(|&point| will_touch[point]).map(|point| closing[point]).max();
    let Some(speed) = hardest.filter(|&speed| speed > i64::from(scale.hit_threshold.0)) else {
        return;
    };
    if contact.flags & flag::EVENTS != 0 {
        let shapes = contact.pair.shapes;
        let manifold = manifold_of(store, &contact.pair);
        let offset = manifold.points().iter().fold(Vector::ZERO, |sum, point| sum + point.position);
        let origin = store.owner(shapes[0]).pose.position;
        let point = match manifold.points().len() {
            0 => store.centre(store.owner(shapes[1])),
            count => origin + offset / count as i64,
        };
        pending.events.push(EventRecord {
            kind: EventKind::Hit,
            shapes: shapes.map(|shape| store.shape_id(shape)),
            bodies: shapes.map(|shape| store.body_id(store.shape(shape).body)),
            point: padded(point.0.map(Length::to_fp)),
            normal: padded(contact.rows.normal().0.map(Unit::to_fp)),
            speed: scale.per_second(speed).to_fp(),
            ..Default::default()
        });
    }
}

fn roll<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    contact: &ContactOf<D, S>,
    edge: &Edge,
) -> Option<RollingResistance<D>> {
    let load: i64 = contact.rows.points().map(|row| i64::from(row.impulse.0)).sum();
    let [a, b] = store.parts_of(&contact.pair);
    let resistance = a.material.rolling_resistance.max(b.material.rolling_resistance);
    let bodies = contact.pair.shapes.map(|shape| store.owner(shape));
    // The radius of what rolls: the smaller of the movable shapes.
    let radii = [a, b].into_iter().zip(bodies).filter(|(_, body)| body.is_movable());
    let radius = radii.map(|(part, _)| part.convex.core().1).min()?;
    let sides = bodies.map(|body| store.side(body, body.pose.position));
    let limit = (load * resistance.raw()) >> 16;
    (limit > 0)
        .then(|| RollingResistance::new(edge.slots(), &sides, contact.rows.share(), radius, limit))
}
