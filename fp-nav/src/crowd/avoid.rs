//! Choosing a velocity among neighbours and walls.
//!
//! First an agent looks ahead, by optimal reciprocal collision avoidance (van den Berg, Guy, Lin
//! and Manocha, 2011), and accelerates towards the result. Then *contact* limits, which standing
//! still always meets, keep this one tick's move out of walls and other agents.

use super::{
    limits::{Limit, nearest_allowed},
    neighbours::{Body, MAX_NEIGHBOURS, Neighbourhood},
    settings::CrowdSettings,
    walker::{HOPS, Walker},
};
use crate::{
    plane::{FINE, NONE, Xz, root, square},
    polygon::Side,
    surface::Surface,
};
use core::cmp::{Ordering, Reverse};

/// In a jam, agents whose gap is under this part of their radii take turns.
const CLOSE: i32 = 4;
/// Agents that overlap by more than this part of their radii are in a heap.
const HEAPED: i32 = 128;
const MAX_WALLS: usize = 4;
/// The sine and cosine of 14°. An agent that must dodge bears right by this much, which breaks
/// the tie of a head-on meeting and sorts streams into lanes.
const BEAR_RIGHT: (i64, i64) = (259_761_657, 1_041_847_103);
/// An agent looks at most this many of its radii past its rim.
const SIGHT_RADII: i64 = 5;
/// Agents that overlap part at this many times the overlap a second.
const PARTING_RATE: i64 = 8;
/// Relative positions over the horizon are clamped to this, in raw units a second.
const FAR: i64 = 1 << 29;

/// A few limits, without the heap.
#[derive(Clone, Copy, Default)]
struct Limits {
    all: [Limit; MAX_WALLS + MAX_NEIGHBOURS],
    len: usize,
}

impl Limits {
    fn push(&mut self, limit: Limit) {
        self.all[self.len] = limit;
        self.len += 1;
    }

    fn as_mut(&mut self) -> &mut [Limit] {
        &mut self.all[..self.len]
    }
}

pub(super) struct Avoidance<'a> {
    neighbourhood: &'a Neighbourhood,
    tick_rate: i64,
    /// In seconds, and its inverse, with 16 fractional bits.
    horizon: i64,
    urgency: i64,
}

impl<'a> Avoidance<'a> {
    pub(super) fn new(neighbourhood: &'a Neighbourhood, settings: &CrowdSettings) -> Self {
        let (horizon, urgency) = (settings.horizon.raw(), settings.horizon.recip().raw());
        Self { neighbourhood, tick_rate: settings.tick_rate.into(), horizon, urgency }
    }

    /// Sets an agent's intent and velocity for this tick, given the velocity its route asks for.
    pub(super) fn steer(&self, surface: &Surface<'_>, own: &Body, walker: &mut Walker, wanted: Xz) {
        let agent = walker.agent;
        // An agent that was just given a lower top speed takes time to slow down.
        let is_too_fast = own.velocity.length_squared() > square(agent.speed);
        let speed = if is_too_fast { own.velocity.length() as i32 - 1 } else { agent.speed };
        let stride = i64::from(speed) / self.tick_rate + 1;
        let sight =
            ((2 * i64::from(speed) * self.horizon) >> 16).min(i64::from(own.radius) * SIGHT_RADII);
        let mut contacts = Limits::default();
        self.add_walls(surface, walker, stride, &mut contacts);
        let (mut ahead, walls, mut pusher) = (contacts, contacts.len, NONE);
        for other in
            self.neighbourhood.nearest(own, sight.max(2 * stride) as i32, surface.mesh.fit.height)
        {
            let distance = (other.vertex.at - own.vertex.at).length_squared();
            let (touching, is_mutual) =
                (own.radius + other.radius, other.can_move && other.avoids & own.layers != 0);
            if distance < square(touching + 2 * stride as i32) {
                let contact = self.contact(own, other, is_mutual);
                contacts.push(contact);
                if distance < square(touching - touching / HEAPED) {
                    // Those around a heap make room for it to spread.
                    ahead.push(contact);
                    pusher = 0;
                    continue;
                }
            }
            let is_close = distance <= square(touching + touching / CLOSE);
            let is_jam = is_close || own.claim.min(other.claim) != NONE;
            let rank = |body: &Body| (Reverse(body.priority), is_jam.then_some(body.claim));
            match if is_mutual { rank(own).cmp(&rank(other)) } else { Ordering::Greater } {
                Ordering::Less => {}
                Ordering::Greater if is_mutual && is_close => {
                    let limit = make_way(own, other, agent.speed);
                    ahead.push(limit);
                    if limit.least > 0 && other.claim & HOPS < HOPS && other.claim < pusher {
                        pusher = other.claim;
                        ahead.as_mut()[walls..].rotate_right(1);
                    }
                }
                _ if distance <= square(touching) => {}
                order => ahead.push(self.dodge(own, other, order == Ordering::Greater)),
            }
        }

        walker.borrowed_claim = pusher.wrapping_add(1);
        walker.intent = if ahead.as_mut()[walls..].iter().all(|limit| limit.allows(wanted)) {
            wanted
        } else {
            nearest_allowed(ahead.as_mut(), wanted.turned_right(BEAR_RIGHT), agent.speed)
        };
        let most = (i64::from(agent.acceleration) / self.tick_rate).max(1) as i32;
        let velocity = own.velocity + (walker.intent - own.velocity).clamp_length(most);
        let mut solved = contacts;
        let velocity = nearest_allowed(solved.as_mut(), velocity, speed);
        // Wedged between others, it may have had to drop a limit. Only a heap may do that.
        let is_safe = |limit: &Limit| {
            let is_deep = limit.least > i64::from(speed / 4);
            is_deep || Limit { least: limit.least.min(0), ..*limit }.allows(velocity)
        };
        walker.velocity = if contacts.as_mut().iter().all(is_safe) { velocity } else { Xz::ZERO };
    }

    /// Adds the walls of its polygon that an agent could run into this tick.
    fn add_walls(&self, surface: &Surface<'_>, walker: &Walker, stride: i64, limits: &mut Limits) {
        let (at, polygon) = (walker.spot.at(), walker.spot.polygon);
        for (index, a, b) in surface.outline(polygon).segments() {
            let (wall, offset) = (b - a, at - a);
            let is_near =
                wall.cross(offset) <= stride * (i64::from(wall.x.abs()) + i64::from(wall.z.abs()));
            // Beside its ends a wall does not count, or no agent could round a corner.
            if is_near
                && limits.len < MAX_WALLS
                && (1..wall.length_squared()).contains(&wall.dot(offset))
                && surface.cross(Side::new(polygon, index)).is_none()
            {
                let normal = wall.unit().left();
                limits.push(Limit {
                    normal,
                    least: -offset.along(normal).clamp(0, stride) * self.tick_rate,
                });
            }
        }
    }

    /// Lets an agent close its share of a gap, or makes it back out of an overlap.
    fn contact(&self, own: &Body, other: &Body, is_mutual: bool) -> Limit {
        let away = own.vertex.at - other.vertex.at;
        let gap = away.length() - i64::from(own.radius + other.radius);
        let normal = if away == Xz::ZERO { scatter(own.slot, other.slot) } else { away.unit() };
        let rate = if gap > 0 { self.tick_rate } else { self.tick_rate.min(PARTING_RATE) };
        Limit { normal, least: (-gap * rate / (1 + i64::from(is_mutual))).clamp(-FAR, FAR) }
    }

    /// The limit that keeps two agents, which do not touch, apart until the horizon.
    ///
    /// The relative velocities that would collide form a cone around the offset, cut off by a
    /// circle. The limit's edge is the tangent nearest to the relative velocity that they have.
    fn dodge(&self, own: &Body, other: &Body, yields: bool) -> Limit {
        let (offset, closing) = (other.vertex.at - own.vertex.at, own.velocity - other.velocity);
        let touching = own.radius + other.radius;
        let over_horizon =
            |length: i32| ((i64::from(length) * self.urgency) >> 16).clamp(-FAR, FAR);
        let from_centre =
            closing - Xz::new(over_horizon(offset.x) as i32, over_horizon(offset.z) as i32);
        let outward = from_centre.unit();
        let (normal, shortfall) = if offset.along(outward) < -i64::from(touching) {
            (outward, over_horizon(touching) - from_centre.along(outward))
        } else {
            let (axis, leg) = (offset.unit(), root(offset.length_squared() - square(touching)));
            let side = if offset.cross(from_centre) > 0 { axis.left() } else { -axis.left() };
            let slope = Xz::new(leg as i32, touching).unit();
            let normal = side.times(slope.x.into()) - axis.times(slope.z.into());
            (normal, -closing.along(normal))
        };
        Limit {
            normal,
            least: own.velocity.along(normal) + if yields { shortfall } else { shortfall / 2 },
        }
    }
}

/// The limit that keeps an agent ahead of where another, which goes first, means to go.
fn make_way(own: &Body, other: &Body, speed: i32) -> Limit {
    let normal = (own.vertex.at - other.vertex.at).unit();
    Limit { normal, least: other.intent.along(normal).min((speed / 2).into()) }
}

/// Opposite directions for two agents in the same place, and other ones for other pairs.
fn scatter(own: u32, other: u32) -> Xz {
    let bits =
        (own.min(other).wrapping_mul(0x85eb_ca6b) ^ own.max(other)).wrapping_mul(0x9e37_79b9);
    let direction = Xz::new((bits >> 16) as i16 as i32 | 1, (bits as i16).into()).unit();
    direction.times(if own < other { 1 << FINE } else { -1 << FINE })
}
