//! Speculative contacts: finds the pairs that are apart now and will meet hard within the tick, so
//! that the solver can stop them as they touch. Both bodies feel the blow, and neither loses time.
//!
//! Each comes from a sweep along the bodies' present motion. So there is none for what a body will
//! only pass close by.

use super::{
    displacements::{Displacement, Displacements},
    events::PendingEvents,
    manifold::{collide, inner_radius, is_solid_side},
    path::Path,
    reuse::CollisionReuse,
    surface::{SortedContacts, each_triangle},
    time_of_impact::{Moving, approach, time_of_impact},
};
use crate::{
    foundation::{Aabb, Length, Runs, Selection, Unit},
    geometry::{Convex, Dimension, Manifold, Material, Orientation, PlacementOf, Separation},
    state::{
        BodyKind, BodyOf, Digests, Editor, Pair, Physics, Store, arriving_aabb, mix, swept_aabb,
        tight_aabb,
    },
};
use alloc::vec::Vec;

/// Where a pair will touch.
#[derive(Clone, Copy)]
pub(crate) struct Meeting<const D: usize, S: Dimension<D>> {
    pub pair: Pair,
    /// The part of the tick that has gone by then.
    pub fraction: Unit,
    /// In world axes, from the origin of the first body.
    pub manifold: Manifold<D>,
    pub poses: [PlacementOf<D, S>; 2],
}

impl<const D: usize, S: Dimension<D>> Meeting<D, S> {
    /// That of a pair that touches already.
    pub(crate) fn now(store: &Store<'_, D, S>, pair: Pair) -> Option<Self> {
        Self::at(store, pair, Unit::ZERO, store.owners(pair.shapes).map(|body| body.pose))
    }

    /// That of a pair with its bodies at these poses, if it touches there.
    fn at(
        store: &Store<'_, D, S>,
        pair: Pair,
        fraction: Unit,
        poses: [PlacementOf<D, S>; 2],
    ) -> Option<Self> {
        let bodies = store.owners(pair.shapes);
        let mut manifold = Manifold::default();
        let reach = || {
            store.closing_ahead(bodies)
                + store.turning_ahead(bodies[0])
                + store.turning_ahead(bodies[1])
        };
        collide(store, (bodies, poses.each_ref()), &store.parts_of(&pair), reach, &mut manifold);
        (!manifold.points().is_empty()).then_some(Self { pair, fraction, manifold, poses })
    }
}

#[derive(Default)]
pub(crate) struct Speculation<const D: usize, S: Dimension<D>> {
    /// In [solving order](Pair::order).
    pub meetings: Vec<Meeting<D, S>>,
    /// The pairs of a continuous sensor and a shape that may cross it.
    pub sensed: Vec<Pair>,
    sleepers: Vec<u32>,
    selection: Selection,
}

/// Returns whether it woke a body that is about to be hit.
pub(crate) fn speculate<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    Speculation { meetings, sensed, sleepers, selection }: &mut Speculation<D, S>,
    displacements: &mut Displacements,
    mut reuse: CollisionReuse<'_, D, S>,
) -> bool {
    let (physics, store) = (world.physics, world.store());
    meetings.clear();
    sensed.clear();
    let near = store.view.get(physics.near);
    if near.is_empty() || !store.scale.is_continuous {
        return false;
    }
    let awake = &store.view.get(physics.awake)[..store.view.get(physics.counters).awake as usize];
    for &slot in selection.of(awake.iter(), |&index| store.is_swift(store.body(index))) {
        displace(&store, store.body(awake[slot as usize]), displacements);
    }
    if displacements.is_empty() {
        return false;
    }
    let proxies = store.view.get(physics.proxies);
    let between = displacements.measure::<D>();
    let closing = selection.of(near.iter(), move |it| between(it.shapes) > it.slack);
    for pair in closing.iter().map(|&place| &near[place as usize]) {
        let key =
            |digests: &mut Digests| mix(digests.pair((&store, proxies), pair.shapes), &pair.part);
        if D == 3 && pair.is_surface() {
            let key = |digests: &mut Digests| {
                let key = mix(key(digests), physics.tree(store.view).aabb(pair.shapes[1]));
                let sorted = SortedContacts::of(physics, &store);
                sorted.between(pair).fold(key, |key, it| mix(key, &it.pair.part))
            };
            reuse_or_sweep(&mut reuse, key, meetings, |meetings| {
                meet_surface(physics, &store, pair, displacements, meetings);
            });
        } else if let Some(start) = may_meet(&store, pair, displacements, sensed) {
            reuse_or_sweep(&mut reuse, key, meetings, |meetings| {
                meetings.extend(meeting(&store, pair, start));
            });
        }
    }
    displacements.clear();
    meetings.sort_unstable_by_key(|it| it.pair.order(proxies));
    let bodies = meetings.iter().flat_map(|it| it.pair.shapes).map(|shape| store.shape(shape).body);
    sleepers.extend(
        bodies.filter(|&it| store.body(it).is_asleep() && store.body(it).kind == BodyKind::Dynamic),
    );
    sleepers.drain(..).map(|body| world.wake(body)).count() > 0
}

/// Adds what a sweep finds, or found under the same key in the tick's last run.
#[inline(always)]
fn reuse_or_sweep<const D: usize, S: Dimension<D>>(
    reuse: &mut CollisionReuse<'_, D, S>,
    key: impl FnOnce(&mut Digests) -> u64,
    meetings: &mut Vec<Meeting<D, S>>,
    sweep: impl FnOnce(&mut Vec<Meeting<D, S>>),
) {
    let Some((digests, Runs { earlier, now })) = reuse else { return sweep(meetings) };
    let (key, first) = (key(digests), meetings.len());
    match earlier.meetings.get(key) {
        Some(known) => meetings.extend_from_slice(known),
        None => sweep(meetings),
    }
    now.meetings.insert(key, meetings[first..].iter().copied());
}

/// Notes where a body's shapes are about to go.
#[inline(always)]
fn displace<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    body: &BodyOf<D, S>,
    displacements: &mut Displacements,
) {
    let mut path = None;
    for shape in store.shapes_of(body) {
        let displacement = if store.is_compound(body)
            && let Some(convex) = store.parts(store.shape(shape)).convex()
        {
            let path = path.get_or_insert_with(|| Path::ahead(store, body));
            let (shift, turning) = path.of_part(store, body, convex);
            Displacement::new(shift, turning, store.scale)
        } else {
            Displacement::ahead(&body.velocity, store.turning_ahead(body), store.scale)
        };
        displacements.set(shape, displacement);
    }
}

/// Whether a pair is worth a sweep, and if so, its separation if that is known. One with a continuous sensor joins
/// `sensed` instead.
#[inline(never)]
fn may_meet<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    pair: &Pair,
    displacements: &Displacements,
    sensed: &mut Vec<Pair>,
) -> Option<Option<Separation<D>>> {
    let (scale, materials) = (store.scale, store.materials_of(pair));
    if materials.iter().any(|it| it.sensor) {
        let is_sensed = materials.iter().any(|it| it.sensor && it.continuous) && !pair.is_inside();
        sensed.extend(is_sensed.then_some(*pair));
        return None;
    }
    let bodies @ [a, b] = store.owners(pair.shapes);
    if !needs_sweep(store, pair, displacements, is_bouncy(materials)) {
        return None;
    }
    if let Some((shift, turning)) = displacements.relative(pair.shapes, scale) {
        // The displacement of a slow body was left out.
        let is_slow = |body: &BodyOf<D, S>| body.is_awake() && !store.is_swift(body);
        let slow = if is_slow(a) || is_slow(b) { scale.margin() / 2 } else { Length::ZERO };
        let ([first, second], depth) = (store.parts_of(pair), depth(store, bodies, materials));
        let approach = approach(a.pose.rotation, (shift, turning + slow), depth);
        return first.convex.approach(second.convex, &a.pose.locate(&b.pose), &approach).map(Some);
    }
    Some(None)
}

/// The depth that an ordinary contact can push out the right way, and soon.
#[inline(always)]
pub(super) fn gentle<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    bodies: [&BodyOf<D, S>; 2],
) -> Length {
    (inner_radius(store, bodies) / 2).min(store.scale.metre / 10)
}

/// A gentle meeting can wait for an ordinary contact, unless a bounce must start from the surface.
#[inline(always)]
fn needs_sweep<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    pair: &Pair,
    displacements: &Displacements,
    is_bouncy: bool,
) -> bool {
    let bodies @ [a, b] = store.owners(pair.shapes);
    let gentle = store.scale.travel(gentle(store, bodies));
    (is_bouncy || displacements.between::<D>(pair.shapes) > gentle)
        && (a.is_movable() || b.is_movable())
        && a.pose.is_near(&b.pose)
}

/// Sweeps against the triangles of a surface pair that have no contact.
#[inline(never)]
fn meet_surface<const D: usize, S: Dimension<D>>(
    physics: &Physics<D, S>,
    store: &Store<'_, D, S>,
    pair: &Pair,
    displacements: &Displacements,
    meetings: &mut Vec<Meeting<D, S>>,
) {
    let ([surface, shape], [a, b]) =
        (pair.shapes.map(|it| store.shape(it)), store.owners(pair.shapes));
    let is_bouncy = store.material(shape).may_bounce()
        || store.parts(surface).may_bounce(store.material(surface));
    if !needs_sweep(store, pair, displacements, is_bouncy) {
        return;
    }
    let bounds = match a.is_awake() {
        true => arriving_aabb(
            store,
            a,
            Aabb::from_quantised(physics.tree(store.view).aabb(pair.shapes[1])),
        ),
        false => swept_aabb(store, b, tight_aabb(store.parts(shape), &b.pose, store.scale)).0,
    };
    let sorted = SortedContacts::of(physics, store);
    let places = sorted.places_of(pair);
    // What moves less than its own radius and along a triangle meets that gently too.
    let (inner, gentle) = (inner_radius(store, [a, b]), gentle(store, [a, b]));
    let short_move = displacements.relative(pair.shapes, store.scale);
    let short_move = short_move.filter(|it| !is_bouncy && it.0.length_bound() < inner);
    let short_move = short_move.map(|(shift, turning)| (a.pose.rotation.unrotate(shift), turning));
    each_triangle(store, pair.shapes, bounds, |part, triangle| {
        if let Some((shift, turning)) = short_move
            && triangle.front().is_some_and(|it| turning - shift.along(it.1) <= gentle)
        {
            return;
        }
        let pair = &Pair { part, ..*pair };
        if sorted.find(places.clone(), part).is_none()
            && let Some(start) = may_meet(store, pair, displacements, &mut Vec::new())
        {
            meetings.extend(meeting(store, pair, start));
        }
    });
}

pub(super) fn is_bouncy(materials: [&Material; 2]) -> bool {
    materials.iter().any(|it| it.may_bounce())
}

/// How far a sweep lets a pair sink in.
fn depth<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    bodies: [&BodyOf<D, S>; 2],
    materials: [&Material; 2],
) -> Length {
    let slop = store.scale.slop;
    (if is_bouncy(materials) { slop / 4 } else { slop }).min(inner_radius(store, bodies) / 4)
}

#[inline(never)]
fn meeting<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    pair: &Pair,
    start: Option<Separation<D>>,
) -> Option<Meeting<D, S>> {
    let (bodies, parts) = (store.owners(pair.shapes), store.parts_of(pair));
    if let Some((point, front)) = parts[0].convex.front() {
        let core = bodies[0].pose.locate(&bodies[1].pose).apply(parts[1].convex.core().0);
        if (core - point).along(front) < Length::ZERO {
            return None;
        }
    }
    let moving = |side: usize| {
        Moving::new(store, bodies[side], parts[side].convex, Path::ahead(store, bodies[side]))
    };
    let materials = [parts[0].material, parts[1].material];
    let (fraction, poses) =
        time_of_impact(&[moving(0), moving(1)], depth(store, bodies, materials), start)?;
    let meeting = Meeting::at(store, *pair, fraction, poses)?;
    is_solid_side((store, bodies), materials, poses.map(|it| it.rotation), meeting.manifold.normal)
        .then_some(meeting)
}

/// Reports the shapes that have entered a continuous sensor on their way, wherever they end up.
pub(crate) fn sense_crossings<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    sensed: &[Pair],
    paths: &[Path<D>],
    pending: &mut PendingEvents,
) {
    for pair in sensed {
        let (bodies, parts) = (store.owners(pair.shapes), store.parts_of(pair));
        let moving = [0, 1].map(|side| {
            let path = paths.get(bodies[side].slot as usize).copied().unwrap_or_default();
            Moving::new(store, bodies[side], parts[side].convex, path)
        });
        let depth = store.scale.slop.min(inner_radius(store, bodies)) / 4;
        if bodies[0].pose.is_near(&bodies[1].pose) && time_of_impact(&moving, depth, None).is_some()
        {
            pending.brush(pair);
        }
    }
}
