//! The last guard against tunnelling, for what [speculative contacts](super::speculative) could not
//! foresee: a body that was deflected within the tick, or is pressed into the ground.
//!
//! A shape whose core, a point well inside it, stays outside an obstacle is pushed out the right way
//! by its contact. So a path that would take a core in is bent along the obstacle. The body keeps its
//! turn and its progress along the surface. It keeps its velocity too, for its contact to answer,
//! unless the core began the tick at the ground, where no contact has held it.

use super::{
    hook::Hook,
    manifold::is_solid_side,
    path::{Path, Paths, is_fast},
    time_of_impact::point_of_impact,
};
use crate::{
    foundation::{Aabb, Direction, Layer, Length, SoftFloat, Speed, Unit, Vector},
    geometry::{Convex, Dimension, Orientation, Placement},
    state::{BodyKind, Editor, Pair, PairOrder, Physics, Scale, StepStats, Store, raw_vector},
};
use alloc::vec::Vec;

/// A body that still meets something after so many bends is in a wedge, and stays where it is.
const MAX_BENDS: usize = 4;

pub(crate) fn solve_continuous<const D: usize, S: Dimension<D>>(
    world: &Editor<'_, D, S>,
    Paths { paths, guarded, bullets, unforeseen, bent }: &mut Paths<D>,
    hook: &mut Hook<'_, D>,
    stats: &mut StepStats,
) {
    if (guarded.is_empty() && bullets.is_empty()) || !world.arena[world.physics.scale].is_continuous
    {
        return;
    }
    stats.fast_bodies = guarded.len() as u32;
    // Each round reads only the paths that the last one left, so the order of bodies does not matter.
    let store = world.store();
    unforeseen.clear();
    for (slots, are_bullets) in [(&*guarded, false), (&*bullets, true)] {
        if are_bullets && !slots.is_empty() {
            find_unforeseen(world, (paths, guarded), unforeseen);
        }
        let mut guard =
            Guard { physics: world.physics, store, paths, unforeseen, are_bullets, hook };
        bent.extend(slots.iter().filter_map(|&slot| Some((slot, guard.bend(slot)?))));
        bent.drain(..).for_each(|(slot, path)| paths[slot as usize] = path);
    }
}

/// Lists the bullets near each body that gathered speed within the tick, such as a flipper. Its boxes in the tree
/// cover only the move that was foreseen.
#[inline(never)]
fn find_unforeseen<const D: usize, S: Dimension<D>>(
    world: &Editor<'_, D, S>,
    (paths, fast): (&[Path<D>], &[u32]),
    found: &mut Vec<[u32; 2]>,
) {
    let store = world.store();
    let (tree, awake) = (world.physics.tree(store.view), store.view.get(world.physics.awake));
    for &slot in fast {
        let (body, travel) = (store.body(awake[slot as usize]), paths[slot as usize].travel);
        if !is_fast(travel - Path::ahead(&store, body).travel, store.mass_properties(body).inner) {
            continue;
        }
        for shape in store.shapes_of(body) {
            let bounds = Aabb::from_quantised(tree.aabb(shape)).grown(travel);
            tree.near(None, &bounds.quantised(), |other| {
                let other = store.owner(other);
                if paths.get(other.slot as usize).is_some_and(|it| it.is_bullet)
                    && other.slot != slot
                {
                    found.push([other.slot, shape]);
                }
            });
        }
    }
    found.sort_unstable();
    found.dedup();
}

/// Where a core first meets an obstacle.
struct Breach<const D: usize> {
    /// The earliest is the least, whatever the shape of the tree.
    order: (Unit, PairOrder),
    /// Moves the end of the path back outside.
    correction: Vector<D>,
    /// The normal of still ground at which the core already was.
    ground: Option<Direction<D>>,
}

struct Guard<'a, 'm, 'h, const D: usize, S: Dimension<D>> {
    physics: &'a Physics<D, S>,
    store: Store<'a, D, S>,
    paths: &'m [Path<D>],
    unforeseen: &'m [[u32; 2]],
    /// Whether dynamic bodies are obstacles too.
    are_bullets: bool,
    hook: &'m mut Hook<'h, D>,
}

impl<const D: usize, S: Dimension<D>> Guard<'_, '_, '_, D, S> {
    /// A new path for the body in `slot`, if it needs one.
    fn bend(&mut self, slot: u32) -> Option<Path<D>> {
        let index = self.store.view.get(self.physics.awake)[slot as usize];
        let mut breach = self.first_breach(index, &self.paths[slot as usize])?;
        let mut path = Path { is_blocked: true, ..self.paths[slot as usize] };
        for _ in 0..MAX_BENDS {
            path.bend(path.shift + breach.correction, path.turn);
            if let Some(normal) = breach.ground {
                stop_along(&mut path.speeds.velocity, normal);
                pay_for_lift(&mut path.speeds.spin, breach.correction, self.store.scale);
            }
            let Some(next) = self.first_breach(index, &path) else { return Some(path) };
            breach = next;
        }
        path.bend(Vector::ZERO, Vector::ZERO);
        Some(path)
    }

    #[inline(never)]
    fn first_breach(&mut self, index: u32, path: &Path<D>) -> Option<Breach<D>> {
        let (store, body) = (self.store, self.store.body(index));
        let properties = store.mass_properties(body);
        let layer = (!self.are_bullets && !path.is_on_kinematic).then_some(Layer::Static);
        let (mut end, mut first) = (None, None);
        for shape in store.shapes_of(body) {
            let part = store.part(shape, 0);
            if part.material.sensor {
                continue;
            }
            let own = part.convex.core().0;
            let core = if own == Vector::ZERO && properties.centre == Vector::ZERO {
                [body.pose.position, body.pose.position + path.shift]
            } else {
                let end =
                    end.get_or_insert_with(|| path.at::<S>(&body.pose, properties, Unit::ONE));
                [body.pose.apply(own), end.apply(own)]
            };
            let bounds = Aabb::around(core).grown(properties.inner / 4);
            let (tree, unforeseen) = (self.physics.tree(store.view), self.unforeseen);
            let mut meet = |other: u32| {
                if (self.are_bullets || store.owner(other).kind != BodyKind::Dynamic)
                    && store.may_collide(index, store.shape(other).body)
                {
                    self.sweep([other, shape], core, properties.inner, &mut first);
                }
            };
            tree.near(layer, &bounds.quantised(), &mut meet);
            let onward = &unforeseen[unforeseen.partition_point(|it| it[0] < body.slot)..];
            onward.iter().take_while(|it| it[0] == body.slot).for_each(|it| meet(it[1]));
        }
        first
    }

    /// Sweeps the core of the second shape against the first, as the first sees it move.
    #[inline(never)]
    fn sweep(
        &mut self,
        shapes: [u32; 2],
        core: [Vector<D>; 2],
        inner: Length,
        first: &mut Option<Breach<D>>,
    ) {
        let store = self.store;
        let bodies @ [obstacle, mover] = store.owners(shapes);
        if !obstacle.pose.is_near(&mover.pose) {
            return;
        }
        let path = self.paths.get(obstacle.slot as usize);
        let end = path.map_or(obstacle.pose, |it| {
            it.at::<S>(&obstacle.pose, store.mass_properties(obstacle), Unit::ONE)
        });
        // A lighter body can stand in a bullet's way, but needs a motor to carry it along.
        let is_lighter = obstacle.is_movable()
            && store.mass_properties(obstacle).mass < store.mass_properties(mover).mass
            && !store.joints_of(obstacle).any(|it| store.options(store.joint(it.0)).has_motor());
        let start = if is_lighter { &end } else { &obstacle.pose };
        let (from, to) = (start.unapply(core[0]), end.unapply(core[1]));
        let bounds = Aabb::around([from, to]).grown(inner / 4);
        store.parts(store.shape(shapes[0])).near(&Placement::IDENTITY, bounds, |part| {
            let pair = Pair { shapes, part, slack: 0 };
            let [a, b] = store.parts_of(&pair);
            if a.material.sensor || !a.material.filter.meets(b.material.filter) {
                return;
            }
            let Some((fraction, met)) =
                point_of_impact::<D, S>(a.convex, (from, to - from), inner / 4)
            else {
                return;
            };
            let (materials, normal) =
                ([a.material, b.material], end.rotation.rotate_direction(met.normal));
            let is_passing = materials.iter().any(|it| it.solid_side::<D>().is_some())
                && (!is_solid_side(
                    (&store, bodies),
                    materials,
                    bodies.map(|it| it.pose.rotation),
                    normal,
                ) || a
                    .convex
                    .separation(b.convex, &obstacle.pose.locate(&mover.pose))
                    .distance
                    < -inner / 2);
            let anchor =
                store.view.get(self.physics.ground_anchors).get(&store.shape(shapes[0]).body);
            let is_rider =
                anchor.is_some_and(|it| it.ground.index() == store.shape(shapes[1]).body);
            if is_passing
                || is_rider
                || (materials.iter().any(|it| it.hook)
                    && self.hook.ask(store.view, &pair, normal).is_disabled)
            {
                return;
            }
            let order = (fraction, pair.order(store.view.get(self.physics.proxies)));
            if first.as_ref().is_none_or(|it| order < it.order) {
                let depth = inner / 2 - (to - met.point).along(met.normal);
                let was_there = (from - met.point).along(met.normal) < inner * 5 / 8;
                let ground =
                    (was_there && obstacle.kind != BodyKind::Dynamic && obstacle.is_still())
                        .then_some(normal);
                *first = Some(Breach { order, correction: normal * depth, ground });
            }
        });
    }
}

/// Takes away the part of a velocity that goes against a normal.
fn stop_along<const D: usize>(velocity: &mut [Speed; D], normal: Direction<D>) {
    let raw = raw_vector(*velocity);
    let stopped = raw - normal * raw.along(normal).min(Length::ZERO);
    *velocity = stopped.0.map(|it| Speed::clamped(it.0));
}

/// Takes the energy of a shift against gravity out of a body's spin. Lifted for nothing in each tick, a body
/// would rock for ever.
fn pay_for_lift<const D: usize>(spin: &mut [Speed; D], shift: Vector<D>, scale: &Scale) {
    let raw = |speed: Speed| SoftFloat::from_int(speed.0.into());
    let gap = |axis: usize| SoftFloat::from_int(scale.gap_per_length.scale(shift[axis].0));
    let work: SoftFloat = (0..D).map(|axis| gap(axis) * raw(scale.gravity[axis])).sum();
    let kinetic = spin.iter().map(|&it| raw(it) * raw(it)).sum::<SoftFloat>().shifted(-1);
    if work < SoftFloat::ZERO && !kinetic.is_zero() {
        let kept = ((kinetic + work).max(SoftFloat::ZERO) / kinetic).sqrt();
        *spin = spin.map(|it| Speed::clamped(kept.scale(it.0.into())));
    }
}
