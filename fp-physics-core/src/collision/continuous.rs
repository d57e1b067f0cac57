//! Stops a fast body just inside the first thing in its way. It keeps its velocity and loses the
//! rest of the tick; the contact that it then has deals with the impact.

use super::{
    hook::Hook,
    manifold::is_solid_side,
    path::{Path, Paths, is_fast},
};
use crate::{
    foundation::{Aabb, BvhMut, Direction, Layer, Length, Unit},
    geometry::{Convex, Dimension, Orientation, Part, PlacementOf},
    state::{Editor, Mark, MassPropertiesOf, Pair, Physics, StepStats, Store},
};

/// After this many advances a body stops where it has got to, which is safe.
const MAX_ADVANCES: usize = 32;

pub(crate) fn solve_continuous<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    paths: &mut Paths<D>,
    hook: &mut Hook<'_, D>,
    stats: &mut StepStats,
) {
    let physics = world.physics;
    if !world.arena[physics.settings].continuous {
        return;
    }
    stats.fast_bodies = paths.fast.len() as u32;
    let mut sweeper = Sweeper { physics, store: world.store(), paths: &mut paths.paths, hook };
    paths.fast.iter().for_each(|&slot| sweeper.sweep(slot, Layer::Static));
    if !paths.bullets.is_empty() {
        cover_paths(world, &paths.paths);
        let mut sweeper = Sweeper { physics, store: world.store(), paths: &mut paths.paths, hook };
        paths.bullets.iter().for_each(|&slot| sweeper.sweep(slot, Layer::Moving));
    }
}

/// Gives each shape that may leave its box one around all of its path, so that bullets find it.
fn cover_paths<const D: usize, S: Dimension<D>>(world: &mut Editor<'_, D, S>, paths: &[Path<D>]) {
    let physics = world.physics;
    let ((nodes, places, proxies, counters), rest) =
        world.arena.lend((physics.nodes, physics.places, physics.proxies, physics.counters));
    let (store, mut tree) = (physics.store(rest), BvhMut { nodes, places });
    for (path, &index) in paths.iter().zip(rest.get(physics.awake)) {
        for shape in store.shapes_of(store.body(index)) {
            let proxy = &mut proxies[shape as usize];
            if store.scale.travel(path.travel) > proxy.room {
                let quantised = swept_bounds(&store, shape, path).quantised();
                if !tree.as_ref().aabb(shape).contains(&quantised) {
                    tree.relocate(shape, quantised);
                    proxy.raise(shape, Mark::Outgrown, &mut counters.first_marked);
                }
            }
        }
    }
}

fn swept_bounds<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    shape: u32,
    path: &Path<D>,
) -> Aabb<D> {
    let (body, parts) = (store.owner(shape), store.parts(store.shape(shape)));
    let properties = store.mass_properties(body);
    let reach = parts.convex().map_or(properties.reach, |convex| convex.reach(properties.centre));
    parts
        .bounds(&body.pose)
        .swept(path.shift * path.fraction)
        .grown(path.sweep(reach).min(reach * 2))
}

/// A part on its way.
#[derive(Clone, Copy)]
struct Moving<'a, const D: usize, S: Dimension<D>> {
    part: Part<'a, D, S>,
    start: PlacementOf<D, S>,
    properties: &'a MassPropertiesOf<D, S>,
    path: Path<D>,
}

impl<const D: usize, S: Dimension<D>> Moving<'_, D, S> {
    fn at(&self, fraction: Unit) -> PlacementOf<D, S> {
        self.path.at::<S>(&self.start, self.properties, fraction.min(self.path.fraction))
    }

    /// How far its turning can bring its surface nearer to something.
    fn turning(&self) -> Length {
        if self.path.turn.max_abs() == Length::ZERO {
            return Length::ZERO;
        }
        self.path.sweep(self.part.convex.reach(self.properties.centre))
    }
}

struct Sweeper<'a, 'm, 'h, const D: usize, S: Dimension<D>> {
    physics: &'a Physics<D, S>,
    store: Store<'a, D, S>,
    paths: &'m mut [Path<D>],
    hook: &'m mut Hook<'h, D>,
}

impl<'a, const D: usize, S: Dimension<D>> Sweeper<'a, '_, '_, D, S> {
    /// Shortens the path of the body in `slot` to the first shape of a layer that it would hit.
    fn sweep(&mut self, slot: u32, layer: Layer) {
        let (store, tree) = (self.store, self.physics.tree(self.store.view));
        let index = store.view.get(self.physics.awake)[slot as usize];
        let (body, path) = (store.body(index), self.paths[slot as usize]);
        // The fraction, and the slot of a fast body that must stop there too.
        let mut first = (path.fraction, None);
        for shape in store.shapes_of(body) {
            let record = store.shape(shape);
            let part = store.parts(record).part(0, store.material(record));
            if part.material.sensor {
                continue;
            }
            let mover =
                Moving { part, start: body.pose, properties: store.mass_properties(body), path };
            let bounds = swept_bounds(&store, shape, &path);
            tree.near(Some(layer), &bounds.quantised(), |other| {
                if store.may_collide(index, store.shape(other).body) {
                    self.sweep_pair(other, (shape, &mover), bounds, &mut first);
                }
            });
        }
        self.paths[slot as usize].fraction = first.0;
        if let Some(other) = first.1 {
            let fraction = &mut self.paths[other as usize].fraction;
            *fraction = first.0.min(*fraction);
        }
    }

    fn sweep_pair(
        &mut self,
        other: u32,
        (shape, mover): (u32, &Moving<'a, D, S>),
        mut bounds: Aabb<D>,
        first: &mut (Unit, Option<u32>),
    ) {
        let store = self.store;
        let (record, body) = (store.shape(other), store.owner(other));
        let (properties, parts) = (store.mass_properties(body), store.parts(record));
        let (mut start, mut path) =
            (body.pose, self.paths.get(body.slot as usize).copied().unwrap_or_default());
        if !is_fast(mover.path.travel + path.travel, mover.properties.inner)
            || !start.is_near(&mover.start)
        {
            return;
        }
        // A body that nothing can stop, or that barely moves, is met where it ends up.
        let stops_too = path.is_fast;
        if !stops_too {
            (start, path) = (path.at::<S>(&start, properties, path.fraction), Path::default());
        }
        bounds = bounds.grown(path.travel);
        parts.near(&start, bounds, |index| {
            let part = parts.part(index, store.material(record));
            if part.material.sensor || !part.material.filter.meets(mover.part.material.filter) {
                return;
            }
            let obstacle = Moving { part, start, properties, path };
            let Some((fraction, normal)) =
                time_of_impact(&obstacle, mover, first.0, store.scale.slop)
            else {
                return;
            };
            let pair = Pair { shapes: [other, shape], part: index, slack: 0 };
            let is_asked = part.material.hook || mover.part.material.hook;
            if !is_asked || !self.hook.ask(store.view, &pair, normal).is_disabled {
                *first = (fraction, stops_too.then_some(body.slot));
            }
        });
    }
}

/// Conservative advancement: the fraction, under `limit`, at which `b` has just sunk into `a`, and
/// the normal from `a` there.
fn time_of_impact<'a, const D: usize, S: Dimension<D>>(
    a: &Moving<'a, D, S>,
    b: &Moving<'a, D, S>,
    limit: Unit,
    slop: Length,
) -> Option<(Unit, Direction<D>)> {
    let (core, inner) = b.part.convex.core();
    if let Some((point, front)) = a.part.convex.front() {
        // Sliding along a chain or a mesh is no impact, and neither is coming from behind.
        let height =
            |fraction| (a.at(fraction).locate(&b.at(fraction)).apply(core) - point).along(front);
        if height(Unit::ZERO) < Length::ZERO || height(Unit::ONE) > inner - inner / 4 {
            return None;
        }
    }
    let slop = slop.min(b.properties.inner / 4);
    let (turning, mut fraction, mut target) = (a.turning() + b.turning(), Unit::ZERO, -slop);
    let mut normal = Direction::UP;
    for advance in 0..MAX_ADVANCES {
        let (pose_a, pose_b) = (a.at(fraction), b.at(fraction));
        let separation = a.part.convex.separation(b.part.convex, &pose_a.locate(&pose_b));
        normal = pose_a.rotation.rotate_direction(separation.normal);
        if advance == 0 && separation.distance < slop {
            // They have a contact already, which only needs guarding against going right through.
            target = (-b.properties.inner / 2).min(separation.distance - slop);
            let is_one_way = |it: &Moving<'_, D, S>| it.part.material.solid_side::<D>().is_some();
            if is_one_way(a) || is_one_way(b) {
                return None;
            }
        }
        let left = separation.distance - target;
        if left <= slop / 2 {
            break;
        }
        let shift = |it: &Moving<'_, D, S>| {
            if fraction < it.path.fraction { it.path.shift.along(normal) } else { Length::ZERO }
        };
        // A body that stops early no longer gets away, so its retreat cannot be counted on.
        let retreats = a.path.fraction >= limit;
        let closing =
            if retreats { shift(a) } else { shift(a).max(Length::ZERO) } - shift(b) + turning;
        if closing <= left {
            return None;
        }
        let step = left.ratio(closing).max(Unit(1));
        if step >= limit - fraction {
            return None;
        }
        fraction += step;
    }
    let is_solid = is_solid_side(
        [a.part.material, b.part.material],
        [a.start.rotation, b.start.rotation],
        normal,
    );
    is_solid.then_some((fraction, normal))
}
