//! Stops a fast body just inside the first thing in its way. It keeps its velocity and loses the
//! rest of the tick; the contact that it then has deals with the impact.

use super::{
    Hook, StepStats,
    path::{Path, Paths, is_fast},
    touch::is_solid_side,
};
use crate::{
    Physics, Space,
    edit::Editor,
    number::{Bounds, Direction, Length, Unit},
    physics::ProfileOf,
    records::{Mark, Pair},
    shape::Part,
    space::{Convex, Frame, Orientation},
    store::Store,
    tree::{Cells, Layer, TreeMut},
};

/// After this many advances a body stops where it has got to, which is safe.
const MAX_ADVANCES: usize = 32;

pub(super) fn run<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    paths: &mut Paths<D>,
    hook: &mut Hook<'_, D, S>,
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
fn cover_paths<const D: usize, S: Space<D>>(world: &mut Editor<'_, D, S>, paths: &[Path<D>]) {
    let physics = world.physics;
    let ((nodes, places, proxies, census), rest) =
        world.arena.lend((physics.nodes, physics.places, physics.proxies, physics.census));
    let (store, mut tree) = (physics.store(rest), TreeMut { nodes, places });
    for (path, &index) in paths.iter().zip(rest.get(physics.awake)) {
        for shape in store.shapes_of(store.body(index)) {
            let proxy = &mut proxies[shape as usize];
            if store.scale.travel(path.travel) > proxy.room {
                let cells = Cells::around(swept_bounds(&store, shape, path));
                if !tree.as_ref().cells(shape).contains(&cells) {
                    tree.relocate(shape, cells);
                    proxy.raise(shape, Mark::Outgrown, &mut census.first_marked);
                }
            }
        }
    }
}

fn swept_bounds<const D: usize, S: Space<D>>(
    store: &Store<'_, D, S>,
    shape: u32,
    path: &Path<D>,
) -> Bounds<D> {
    let (body, parts) = (store.owner(shape), store.parts(store.shape(shape)));
    let profile = store.profile(body);
    let reach = parts.convex().map_or(profile.reach, |convex| convex.reach(profile.centre));
    parts
        .bounds(&body.pose)
        .swept(path.shift * path.fraction)
        .grown(path.sweep(reach).min(reach * 2))
}

/// A part on its way.
#[derive(Clone, Copy)]
struct Moving<'a, const D: usize, S: Space<D>> {
    part: Part<'a, D, S>,
    start: Frame<D, S>,
    profile: &'a ProfileOf<D, S>,
    path: Path<D>,
}

impl<const D: usize, S: Space<D>> Moving<'_, D, S> {
    fn at(&self, fraction: Unit) -> Frame<D, S> {
        self.path.at::<S>(&self.start, self.profile, fraction.min(self.path.fraction))
    }

    /// How far its turning can bring its surface nearer to something.
    fn turning(&self) -> Length {
        if self.path.turn.max_abs() == Length::ZERO {
            return Length::ZERO;
        }
        self.path.sweep(self.part.convex.reach(self.profile.centre))
    }
}

struct Sweeper<'a, 'm, 'h, const D: usize, S: Space<D>> {
    physics: &'a Physics<D, S>,
    store: Store<'a, D, S>,
    paths: &'m mut [Path<D>],
    hook: &'m mut Hook<'h, D, S>,
}

impl<'a, const D: usize, S: Space<D>> Sweeper<'a, '_, '_, D, S> {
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
            let mover = Moving { part, start: body.pose, profile: store.profile(body), path };
            let bounds = swept_bounds(&store, shape, &path);
            tree.near(Some(layer), &Cells::around(bounds), |other| {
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
        mut bounds: Bounds<D>,
        first: &mut (Unit, Option<u32>),
    ) {
        let store = self.store;
        let (record, body) = (store.shape(other), store.owner(other));
        let (profile, parts) = (store.profile(body), store.parts(record));
        let (mut start, mut path) =
            (body.pose, self.paths.get(body.slot as usize).copied().unwrap_or_default());
        if !is_fast(mover.path.travel + path.travel, mover.profile.inner)
            || !start.is_near(&mover.start)
        {
            return;
        }
        // A body that nothing can stop, or that barely moves, is met where it ends up.
        let stops_too = path.is_fast;
        if !stops_too {
            (start, path) = (path.at::<S>(&start, profile, path.fraction), Path::default());
        }
        bounds = bounds.grown(path.travel);
        parts.near(&start, bounds, |index| {
            let part = parts.part(index, store.material(record));
            if part.material.sensor || !part.material.filter.meets(mover.part.material.filter) {
                return;
            }
            let obstacle = Moving { part, start, profile, path };
            let Some((fraction, normal)) = first_touch(&obstacle, mover, first.0, store.scale.slop)
            else {
                return;
            };
            let pair = Pair { shapes: [other, shape], part: index, slack: 0 };
            let is_asked = part.material.hook || mover.part.material.hook;
            if !is_asked || !self.hook.ask(self.physics, &store, &pair, normal).is_disabled {
                *first = (fraction, stops_too.then_some(body.slot));
            }
        });
    }
}

/// Conservative advancement: the fraction, under `limit`, at which `b` has just sunk into `a`, and
/// the normal from `a` there.
fn first_touch<'a, const D: usize, S: Space<D>>(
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
    let slop = slop.min(b.profile.inner / 4);
    let (turning, mut fraction, mut target) = (a.turning() + b.turning(), Unit::ZERO, -slop);
    let mut normal = Direction::UP;
    for advance in 0..MAX_ADVANCES {
        let (pose_a, pose_b) = (a.at(fraction), b.at(fraction));
        let separation = a.part.convex.separation(b.part.convex, &pose_a.locate(&pose_b));
        normal = pose_a.rotation.rotate_direction(separation.normal);
        if advance == 0 && separation.distance < slop {
            // They have a contact already, which only needs guarding against going right through.
            target = (-b.profile.inner / 2).min(separation.distance - slop);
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
