//! What a contact needs beyond the lanes: the hook's word, a conveyor, a bounce, rolling resistance
//! and a hit event.

use super::{
    disjoint_sets::DisjointSets,
    seams::Seams,
    solver::{Edge, Impact, ImpactMaterial, RollingResistance, ScalarRow, Solver},
};
use crate::{
    collision::{ContactOverrides, Hook, Meeting, PendingEvents},
    foundation::{Coefficient, Direction, Length, NONE, Speed, Unit, Vector},
    geometry::{ContactRows, Convex, Dimension, Orientation, padded},
    state::{Contact, ContactOf, EventKind, EventRecord, Pair, Store, flag},
};
use alloc::vec::Vec;
use core::array;
use fp_math::Fp;

pub(super) struct Intake<'a, 'm, 'h, const D: usize, S: Dimension<D>> {
    pub store: Store<'a, D, S>,
    pub solver: &'m mut Solver<D>,
    pub pending: &'m mut PendingEvents,
    pub hook: &'m mut Hook<'h, D>,
    /// The contacts that became impacts.
    pub stale: &'m mut Vec<u32>,
    pub elastic: &'m mut ElasticContacts,
    /// The contacts at which a heavy body runs into a light one. They wait to see whether it is pinned.
    pub rammed: &'m mut Vec<(Edge, ContactOverrides)>,
    /// By slot, whether it is a jointed body that is fast enough for a hard blow. Empty if none is.
    pub is_fast_jointed: &'m [bool],
}

/// Elastic contacts, and those between bouncy balls, that are not about to bounce. In the lanes they would swallow a blow that reaches
/// them within the tick, so they wait to see whether one can.
#[derive(Default)]
pub(super) struct ElasticContacts {
    waiting: Vec<(Edge, ContactOverrides)>,
    /// The slots that they and the impacts connect.
    sets: DisjointSets,
    /// By root.
    has_impact: Vec<bool>,
}

impl<const D: usize, S: Dimension<D>> Intake<'_, '_, '_, D, S> {
    /// Returns whether it is solved in the lanes.
    #[inline(always)]
    pub(super) fn add_contact(&mut self, contact: &ContactOf<D, S>, mut edge: Edge) -> bool {
        if contact.flags & !flag::SUNK != 0 || self.has_fast_jointed_end(&edge) {
            // On a copy, so that a plain contact's edge stays in registers.
            let mut adjusted = edge;
            if !self.adjust(contact, &mut adjusted) {
                return false;
            }
            edge.tag = adjusted.tag;
        }
        self.add_to_lanes(contact, edge);
        true
    }

    #[inline(always)]
    fn has_fast_jointed_end(&self, edge: &Edge) -> bool {
        !self.is_fast_jointed.is_empty()
            && edge.movable_slots().iter().any(|&it| self.is_fast_jointed[it as usize])
    }

    #[inline(always)]
    fn add_to_lanes(&mut self, contact: &ContactOf<D, S>, edge: Edge) {
        self.solver.graph.add(edge, contact.rows.points().size_hint().0 == 1);
    }

    /// Whether the heavier body moves toward the lighter by more than the margin in a tick.
    fn is_ramming(&self, contact: &ContactOf<D, S>, edge: &Edge) -> bool {
        let (light, toward) = lighter_side(contact);
        let words = self.solver.bodies.velocities.words(edge.slots()[1 - light]);
        let speed = Vector::<D>::from_fn(|axis| Length(words[axis].into())).along(toward);
        speed.0 > 2 * i64::from(self.store.scale.swift.0)
    }

    /// After the ground's contacts and meetings. In the lanes, a light body that is pinned to the ground would stop a
    /// heavy one only by its own mass in each pass, and the load that builds up would throw that back like a spring.
    pub(super) fn add_rammed(&mut self, contacts: &[ContactOf<D, S>], seams: &Seams<D>) {
        let mut rammed = core::mem::take(self.rammed);
        for (mut edge, overrides) in rammed.drain(..) {
            let contact = &contacts[edge.item as usize];
            let (light, toward) = lighter_side(contact);
            if seams.opposes(&self.store, contact.pair.shapes[light], toward)
                && let Some(meeting) = Meeting::now(&self.store, contact.pair)
            {
                self.add_as_impact(&meeting, edge, &overrides);
            } else if self.route(contact, &mut edge, overrides) {
                self.add_to_lanes(contact, edge);
            }
        }
        *self.rammed = rammed;
    }

    /// After all contacts and meetings. Those left in the lanes that have an immovable end join `grounded`.
    pub(super) fn add_elastic(&mut self, contacts: &[ContactOf<D, S>], grounded: &mut Vec<Edge>) {
        if self.elastic.waiting.is_empty() {
            return;
        }
        let (mut elastic, slots) = (core::mem::take(self.elastic), self.solver.bodies.still_slot());
        let ElasticContacts { waiting, sets, has_impact } = &mut elastic;
        sets.reset(slots);
        for [a, b] in waiting.iter().map(|it| it.0.movable_slots()) {
            sets.join(a, b);
        }
        has_impact.clear();
        has_impact.resize(slots as usize, false);
        for slot in self.solver.impacts.edges().flat_map(|it| it.0.movable_slots()) {
            has_impact[sets.root(slot) as usize] = true;
        }
        for (mut edge, overrides) in waiting.drain(..) {
            let contact = &contacts[edge.item as usize];
            if !has_impact[sets.root(edge.movable_slots()[0]) as usize] {
                self.add_surface(contact, &mut edge, &overrides);
                self.add_to_lanes(contact, edge);
                grounded.extend(edge.has_immovable_end().then_some(edge));
            } else if let Some(meeting) = Meeting::now(&self.store, contact.pair) {
                self.add_as_impact(&meeting, edge, &overrides);
            } else {
                let restitution = restitution(&self.store, &contact.pair, &overrides);
                let impact =
                    Impact::open(&self.store, contact, (edge, restitution), &self.solver.bodies);
                self.solver.impacts.add(impact);
                self.stale.push(edge.item);
            }
        }
        *self.elastic = elastic;
    }

    /// Takes a contact out of the lanes for this tick.
    fn add_as_impact(&mut self, meeting: &Meeting<D, S>, edge: Edge, overrides: &ContactOverrides) {
        self.add_impact(meeting, Edge { item: NONE, ..edge }, overrides);
        self.stale.push(edge.item);
    }

    /// The edge's item is the meeting's index.
    #[inline(never)]
    pub(super) fn add_meeting(&mut self, meeting: &Meeting<D, S>, edge: Edge) {
        let is_hooked = self.store.materials_of(&meeting.pair).iter().any(|it| it.hook);
        let overrides = self.overrides(is_hooked, &meeting.pair, meeting.manifold.normal);
        if !overrides.is_disabled {
            self.add_impact(meeting, edge, &overrides);
        }
    }

    fn overrides(
        &mut self,
        is_hooked: bool,
        pair: &Pair,
        normal: Direction<D>,
    ) -> ContactOverrides {
        if is_hooked {
            self.hook.ask(self.store.view, pair, normal)
        } else {
            ContactOverrides::default()
        }
    }

    fn add_impact(&mut self, meeting: &Meeting<D, S>, edge: Edge, overrides: &ContactOverrides) {
        let ([a, b], surface) = (
            self.store.materials_of(&meeting.pair),
            surface(&self.store, &meeting.pair, overrides),
        );
        let material = ImpactMaterial {
            friction: if surface[3] < 0 { a.friction_with(b) } else { Coefficient(surface[3]) },
            restitution: restitution(&self.store, &meeting.pair, overrides),
            surface_velocity: surface,
        };
        self.solver.impacts.add(Impact::new(
            &self.store,
            meeting,
            edge,
            material,
            &self.solver.bodies,
        ));
    }

    /// Returns whether it is to be solved in the lanes.
    #[inline(never)]
    fn adjust(&mut self, contact: &ContactOf<D, S>, edge: &mut Edge) -> bool {
        let (store, pair, has) =
            (self.store, &contact.pair, |flags: u8| contact.flags & flags != 0);
        if has(flag::PASSING) {
            return false;
        }
        let overrides = self.overrides(has(flag::HOOK), pair, contact.rows.normal());
        if overrides.is_disabled {
            return false;
        }
        let is_bouncy = overrides.restitution.map_or(has(flag::BOUNCY), |it| it > Fp::ZERO);
        let is_fast_jointed = self.has_fast_jointed_end(edge);
        if is_bouncy || has(flag::EVENTS) || is_fast_jointed {
            let [fastest, hardest] = self.closing_speeds(contact, edge);
            let is_elastic = || restitution(&store, pair, &overrides) >= Fp::ONE;
            let will_bounce = is_bouncy && fastest > store.scale.slowest_bounce(is_elastic());
            let is_hit = has(flag::EVENTS) && hardest > i64::from(store.scale.hit_threshold.0);
            // Only an impact gives a mechanism its further passes and its energy budget.
            let is_impact = will_bounce || (is_fast_jointed && hardest > store.scale.hard_blow());
            if (is_impact || is_hit)
                && let Some(meeting) = Meeting::now(&store, *pair)
            {
                self.pending.events.extend(is_hit.then(|| hit_event(&store, &meeting, hardest)));
                if is_impact {
                    self.add_as_impact(&meeting, *edge, &overrides);
                    return false;
                }
            }
        }
        if has(flag::BURIED) {
            self.solver.buried.push(edge.movable_slots()[0]);
        }
        if has(flag::UNEQUAL) && self.is_ramming(contact, edge) {
            self.rammed.push((*edge, overrides));
            return false;
        }
        self.route(contact, edge, overrides)
    }

    /// Has a contact wait if it may pass on a blow. Otherwise it readies it for the lanes, and returns `true`.
    fn route(
        &mut self,
        contact: &ContactOf<D, S>,
        edge: &mut Edge,
        overrides: ContactOverrides,
    ) -> bool {
        let (store, pair) = (&self.store, &contact.pair);
        let passes_blows = contact.flags & (flag::BOUNCY | flag::HOOK) != 0
            && contact.flags & flag::BURIED == 0
            && match restitution(store, pair, &overrides) {
                Fp::ZERO => false,
                // Balls side by side, as in a rack. Those of a heap need the lanes to bear their load.
                it if it < Fp::ONE => {
                    contact.rows.load() <= store.scale.negligible_load()
                        && store.are_loose_balls(pair)
                }
                _ => true,
            };
        if passes_blows {
            self.elastic.waiting.push((*edge, overrides));
        } else {
            self.add_surface(contact, edge, &overrides);
        }
        !passes_blows
    }

    /// Gives a contact in the lanes its conveyor, its hook's friction and its rolling resistance.
    fn add_surface(
        &mut self,
        contact: &ContactOf<D, S>,
        edge: &mut Edge,
        overrides: &ContactOverrides,
    ) {
        let has_surface = contact.flags & flag::SURFACE != 0;
        if (has_surface && self.store.materials_of(&contact.pair).iter().any(|it| it.is_conveyor()))
            || overrides.friction.is_some()
            || overrides.surface_velocity.is_some()
        {
            edge.tag = self.solver.add_surface(surface(&self.store, &contact.pair, overrides));
        }
        if has_surface {
            self.solver.rolls.extend(roll(&self.store, contact, edge));
        }
    }

    /// The raw speed of the point that may come to close fastest in this tick, and the present speed
    /// of the fastest that will touch.
    fn closing_speeds(&self, contact: &ContactOf<D, S>, edge: &Edge) -> [i64; 2] {
        let (bodies, sub_steps) = (&self.solver.bodies, i64::from(self.store.scale.sub_steps));
        let (mut fastest, mut hardest) = (0, 0);
        for point in contact.rows.points() {
            let row = ScalarRow::normal(&contact.rows, &point, edge.slots());
            let closing = -row.speed(&bodies.velocities);
            // A point that bears a load is not falling.
            let gained = if point.impulse.0 == 0 && closing > 0 {
                -row.speed(&bodies.forces).min(0)
            } else {
                0
            };
            fastest = fastest.max(closing + gained * sub_steps);
            if closing * (sub_steps + 1) >= i64::from(point.gap.0) {
                hardest = hardest.max(closing);
            }
        }
        [fastest, hardest]
    }
}

/// Which of a contact's bodies is the lighter, and the normal toward that one.
fn lighter_side<const D: usize, R: ContactRows<D, O>, O: Orientation<D>>(
    contact: &Contact<R>,
) -> (usize, Direction<D>) {
    let normal = contact.rows.normal();
    if contact.rows.share() > Unit::HALF { (0, -normal) } else { (1, normal) }
}

/// Reports the speculative contacts that were struck, which may have parted again by now.
pub(crate) fn report_impacts<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    meetings: &[Meeting<D, S>],
    solver: &Solver<D>,
    pending: &mut PendingEvents,
) {
    for (item, speed) in solver.impacts.blows() {
        let Some(meeting) = meetings.get(item as usize) else { continue };
        if store.materials_of(&meeting.pair).iter().any(|it| it.events) {
            pending.brush(&meeting.pair);
            let is_hit = speed > i64::from(store.scale.hit_threshold.0);
            pending.events.extend(is_hit.then(|| hit_event(store, meeting, speed)));
        }
    }
}

/// `speed` is raw.
fn hit_event<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    Meeting { pair, manifold, poses, .. }: &Meeting<D, S>,
    speed: i64,
) -> EventRecord {
    let offset = manifold.centre(store.scale.margin());
    EventRecord {
        kind: EventKind::Hit,
        shapes: pair.shapes.map(|shape| store.shape_id(shape)),
        bodies: pair.shapes.map(|shape| store.body_id(store.shape(shape).body)),
        point: padded((poses[0].position + offset).0.map(Length::to_fp)),
        normal: padded(manifold.normal.0.map(Unit::to_fp)),
        speed: store.scale.per_second(speed).to_fp(),
        user_data: EventRecord::pack_cell(store.cell(pair.shapes[0], pair.part())),
        ..Default::default()
    }
}

fn restitution<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    pair: &Pair,
    overrides: &ContactOverrides,
) -> Fp {
    let [a, b] = store.materials_of(pair);
    overrides.restitution.unwrap_or(a.restitution.max(b.restitution))
}

/// The quad that [`ContactRows::prepare`] takes.
fn surface<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    pair: &Pair,
    overrides: &ContactOverrides,
) -> [i32; 4] {
    let to_vector = |velocity: [Fp; 3]| {
        let limit = Length::SPAN.to_fp();
        Vector::<D>::from_fn(|axis| Length::from_fp(velocity[axis].clamp(-limit, limit)))
    };
    let velocity = overrides.surface_velocity.map(to_vector).unwrap_or_else(|| {
        let materials = store.materials_of(pair);
        let [a, b] = [0, 1].map(|side| {
            let rotation = store.owner(pair.shapes[side]).pose.rotation;
            rotation.rotate(to_vector(materials[side].surface_velocity))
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

fn roll<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    contact: &ContactOf<D, S>,
    edge: &Edge,
) -> Option<RollingResistance<D>> {
    let [a, b] = store.parts_of(&contact.pair);
    let resistance = a.material.rolling_resistance.max(b.material.rolling_resistance);
    if resistance == Fp::ZERO {
        return None;
    }
    let bodies = store.owners(contact.pair.shapes);
    // The radius of what rolls: the smaller of the movable shapes.
    let radii = [a, b].into_iter().zip(bodies).filter(|(_, body)| body.is_movable());
    let radius = radii.map(|(part, _)| part.convex.rolling_radius()).min()?;
    let sides = bodies.map(|body| store.side(body, body.pose.position));
    let strength = (resistance, contact.rows.load(), contact.rolling);
    Some(RollingResistance::new(edge, &sides, contact.rows.share(), radius, strength))
}
