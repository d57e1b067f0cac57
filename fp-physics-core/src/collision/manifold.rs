//! The contact manifold of a pair, and the solver's rows that follow from it.

use super::{
    path::is_fast,
    speculative::{gentle, is_bouncy},
};
use crate::{
    foundation::{Coefficient, Direction, Length, Unit, Vector},
    geometry::{
        ContactInput, ContactRows, Convex, Dimension, Manifold, Material, Orientation, Part,
        Placement, PlacementOf,
    },
    state::{BodyOf, ContactOf, Pair, Store, are_masses_unequal, flag, share},
};
use fp_math::{Fp, Rng};

/// A one-way shape stops what comes from within 60° of its solid side.
const SOLID_COSINE: Unit = Unit::HALF;

/// A friction of 0.1 holds on any slope that a kept normal can hide.
const HOLDING_FRICTION: Coefficient = Coefficient(Coefficient::ONE.0 / 10);
/// In weights of the pair's reduced mass: that of three equal boxes.
const COLUMN_LOAD: i64 = 6;

/// Where the parts of a pair touch, in world axes from the origin of the first one's body.
pub(crate) fn manifold_of<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    pair: &Pair,
) -> Manifold<D> {
    let mut manifold = Manifold::default();
    let bodies = store.owners(pair.shapes);
    if bodies[0].pose.is_near(&bodies[1].pose) {
        collide(
            store,
            (bodies, bodies.map(|it| &it.pose)),
            &store.parts_of(pair),
            || Length::ZERO,
            &mut manifold,
        );
    }
    manifold
}

#[inline(always)]
pub(super) fn inner_radius<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    [a, b]: [&BodyOf<D, S>; 2],
) -> Length {
    store.mass_properties(a).inner.min(store.mass_properties(b).inner)
}

/// If the parts touch, the manifold also gets the points that are up to `reach` further apart.
#[inline(always)]
pub(super) fn collide<'a, const D: usize, S: Dimension<D>>(
    store: &Store<'a, D, S>,
    (bodies, [a, b]): ([&BodyOf<D, S>; 2], [&PlacementOf<D, S>; 2]),
    parts: &[Part<'a, D, S>; 2],
    reach: impl Fn() -> Length,
    manifold: &mut Manifold<D>,
) -> Length {
    let mut tolerance = store.scale.tolerance(inner_radius(store, bodies));
    // 2D has one more point at most, which is cheaper to drop than to foresee.
    tolerance.reach = if D == 2 { Length::SPAN } else { reach() };
    let distance = parts[0].convex.collide(parts[1].convex, &a.locate(b), tolerance, manifold);
    if D == 2
        && let &[first, second] = manifold.points()
        && let excess @ Length(1..) = first.gap.max(second.gap) - tolerance.margin
        && excess > reach()
    {
        let near = if first.gap < second.gap { first } else { second };
        manifold.clear();
        manifold.push(near.position, near.gap);
    }
    if !manifold.points().is_empty() && a.rotation != Orientation::IDENTITY {
        manifold.place(&Placement { position: Vector::ZERO, rotation: a.rotation });
    }
    distance
}

/// Gives a pair new slack and, if it touches, new rows. Returns whether it does.
pub(crate) fn update_contact<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    contact: &mut ContactOf<D, S>,
    is_new: bool,
) -> bool {
    let (pair, scale) = (&mut contact.pair, store.scale);
    let (a, b) = (store.owner(pair.shapes[0]), store.owner(pair.shapes[1]));
    (pair.part, pair.slack) = (pair.part & !Pair::INSIDE, 0);
    if !a.pose.is_near(&b.pose) {
        return false;
    }
    let parts = store.parts_of(pair);
    let materials = [parts[0].material, parts[1].material];
    if materials[0].sensor || materials[1].sensor {
        let distance =
            parts[0].convex.separation(parts[1].convex, &a.pose.locate(&b.pose)).distance;
        pair.slack = scale.slack(distance.abs());
        pair.part |= if distance < Length::ZERO && is_new { Pair::INSIDE } else { 0 };
        return false;
    }
    let mut manifold = Manifold::default();
    let reach = || reach_ahead(store, [a, b]);
    let distance = collide(store, ([a, b], [&a.pose, &b.pose]), &parts, reach, &mut manifold);
    if manifold.points().is_empty() {
        pair.slack = scale.slack(distance - scale.margin());
        return false;
    }
    if is_passing_ball(store, [a, b], materials, &manifold) {
        return false;
    }
    set_manifold(store, contact, (materials, &mut manifold), is_new);
    true
}

/// Whether a ball that is clear of a shape goes past it so fast that a sweep must find if and where they meet. A
/// contact is a plane. It would stop a ball that misses, and send one that glances off at the wrong angle.
#[inline(always)]
fn is_passing_ball<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    bodies @ [a, b]: [&BodyOf<D, S>; 2],
    materials: [&Material; 2],
    manifold: &Manifold<D>,
) -> bool {
    let [point] = manifold.points() else { return false };
    if !bodies.iter().any(|it| store.mass_properties(it).is_ball() && store.is_swift(it))
        || point.gap * 4 <= store.scale.tolerance(inner_radius(store, bodies)).slop
    {
        return false;
    }
    let sideways = (store.shift_ahead(b) - store.shift_ahead(a)).across(manifold.normal).max_abs();
    let least = if is_bouncy(materials) { store.scale.slop } else { gentle(store, bodies) };
    store.scale.is_continuous && sideways > least
}

/// How much further the points of a contact must reach. The far end of a plank that is slapping down needs its
/// point before it arrives, and so does the far edge of a box that lands a little askew.
#[inline]
pub(super) fn reach_ahead<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    bodies @ [a, b]: [&BodyOf<D, S>; 2],
) -> Length {
    let is_ball = |body| store.mass_properties(body).is_ball();
    if is_ball(a) || is_ball(b) || !(store.is_swift(a) || store.is_swift(b)) {
        return Length::ZERO;
    }
    let turning = Some(store.turning_ahead(a) + store.turning_ahead(b))
        .filter(|&it| is_fast(it, inner_radius(store, bodies)));
    let closing = Some(store.closing_ahead(bodies)).filter(|&it| it > store.scale.margin());
    turning.unwrap_or_default() + closing.unwrap_or_default()
}

/// Gives a contact the slack, the rows and the flags of a manifold that has points.
#[inline(always)]
pub(super) fn set_manifold<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    contact: &mut ContactOf<D, S>,
    (materials, manifold): ([&Material; 2], &mut Manifold<D>),
    is_new: bool,
) {
    let (pair, scale) = (&mut contact.pair, store.scale);
    let bodies @ [a, b] = store.owners(pair.shapes);
    let (inner, depth) = (inner_radius(store, bodies), -manifold.deepest().unwrap_or_default().gap);
    if depth > inner && a.is_movable() && b.is_movable() && store.centre(a) == store.centre(b) {
        break_symmetry(store, pair, manifold);
    }
    pair.slack = scale.slack(scale.margin().min(inner / 16));
    let input = ContactInput {
        manifold,
        sides: [store.side(a, a.pose.position), store.side(b, a.pose.position)],
        share: share(store, a, b),
        friction: materials[0].friction_with(materials[1]),
        gap_per_length: scale.gap_per_length,
    };
    // Contacts are springs, on which a tall column would buckle. It feels its lean only through fresh
    // rows, so faces that friction holds keep their old ones until they have really moved.
    // Rows without a load may have missed a tick, and their gaps with it.
    let is_held = manifold.points().len() >= D
        && input.friction >= HOLDING_FRICTION
        && contact.rows.load() > 0;
    let old = is_held.then_some(contact.rows);
    contact.rows.update(&input);
    if let Some(old) = old {
        // In a stack, the compression of the contacts below tilts this one too.
        let below = if a.is_movable() && b.is_movable() { scale.sag() * 32 } else { Length::ZERO };
        let angle = reuse_angle(depth + below, inner, input.friction);
        // A column that is loaded off centre bends, and all of its faces tilt with it.
        let is_in_column = below > Length::ZERO && old.load() > COLUMN_LOAD * scale.weight();
        let tilt = if is_in_column { angle.max(held_angle(input.friction)) } else { angle };
        if old.resembles(&contact.rows, tilt, angle, input.gap(inner * angle / 4)) {
            contact.rows = old;
        }
    }
    let was_passing = contact.flags & flag::PASSING != 0;
    contact.flags = contact_flags(materials[0]);
    if !core::ptr::eq(materials[0], materials[1]) {
        contact.flags |= contact_flags(materials[1]);
    }
    if are_masses_unequal(input.share) {
        contact.flags |= flag::UNEQUAL;
    }
    if depth > inner / 8 {
        contact.flags |= flag::SUNK;
    }
    if depth > inner {
        contact.flags |= flag::BURIED;
    }
    if contact.flags & flag::PASSING != 0 {
        // What falls on it may be deep by the time it is found. What came through must be clear.
        let depth = if was_passing {
            scale.slop
        } else if is_new {
            inner + scale.slop
        } else {
            Length::SPAN
        };
        let is_on_top = manifold.points().iter().all(|point| point.gap >= -depth);
        let is_solid = is_on_top
            && is_solid_side(
                (store, [a, b]),
                materials,
                [a.pose.rotation, b.pose.rotation],
                manifold.normal,
            );
        contact.flags &= if is_solid { !flag::PASSING } else { !flag::EVENTS };
        if !is_solid {
            contact.rows.release();
        }
    }
}

/// Bodies at one point are as deep in each other along any axis. Each pair takes its own, or a crowd
/// of them would grow into a single column.
#[cold]
fn break_symmetry<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    pair: &Pair,
    manifold: &mut Manifold<D>,
) {
    let bodies @ [a, b] = store.owners(pair.shapes);
    let [first, second] = pair.shapes.map(u64::from);
    let (mut rng, reach) = (Rng::new(first << 32 | second), inner_radius(store, bodies).0 / 4);
    let nudge = Vector([(); D].map(|()| Length(rng.range(-reach..=reach))));
    let (pose, mut nudged) =
        (Placement { position: b.pose.position + nudge, ..b.pose }, Manifold::default());
    collide(store, (bodies, [&a.pose, &pose]), &store.parts_of(pair), || Length::ZERO, &mut nudged);
    if !nudged.points().is_empty() {
        *manifold = nudged;
    }
}

/// How far, in radians, faces may tilt and keep their rows. Small shapes tilt more as their springs give.
fn reuse_angle(depth: Length, inner: Length, friction: Coefficient) -> Unit {
    let tilt = (depth * 2).clamp(Length::ZERO, inner).ratio(inner);
    tilt.min(held_angle(friction)).max(Unit::per_mille(30))
}

/// A quarter of the slope that friction holds, and at most an eighth of a radian.
fn held_angle(friction: Coefficient) -> Unit {
    Unit(friction.0.min(Coefficient::ONE.0 / 2) << (Unit::BITS - Coefficient::BITS - 2))
}

/// Whether a normal from the first shape to the second meets no one-way shape from its open side.
pub(crate) fn is_solid_side<const D: usize, S: Dimension<D>>(
    (store, bodies): (&Store<'_, D, S>, [&BodyOf<D, S>; 2]),
    materials: [&Material; 2],
    rotations: [S::Orientation; 2],
    normal: Direction<D>,
) -> bool {
    [normal, -normal].into_iter().enumerate().all(|(side, outward)| {
        let solid = materials[side].solid_side();
        solid.is_none_or(|solid| {
            rotations[side].rotate_direction(solid).dot(outward) >= SOLID_COSINE
                && !store.body_settings(bodies[1 - side]).passes_one_way
        })
    })
}

/// The flags of its contacts, with `PASSING` if it is one-way.
#[inline(always)]
fn contact_flags(material: &Material) -> u8 {
    let when = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
    when(material.restitution != Fp::ZERO, flag::BOUNCY)
        | when(material.rolling_resistance != Fp::ZERO || material.is_conveyor(), flag::SURFACE)
        | when(material.hook, flag::HOOK)
        | when(material.events, flag::EVENTS)
        | when(material.is_one_way(), flag::PASSING)
}
