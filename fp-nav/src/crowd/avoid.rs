//! Choosing a velocity among neighbours and walls.
//!
//! First an agent looks ahead, by optimal reciprocal collision avoidance (van den Berg, Guy, Lin
//! and Manocha, 2011), and accelerates towards the result. Then *contact* half-planes, which standing
//! still always meets, keep this one tick's move out of walls and other agents. Those that go the
//! same way [queue](super::queue) instead of looking ahead.

use super::{
    chase::Ring,
    linear_program::{HalfPlane, nearest_allowed},
    neighbours::{MAX_NEIGHBOURS, Neighbour},
    queue::keep_behind,
    record::AgentRecord,
    retreat::{leave_gap, needs_gap},
    settings::CrowdSettings,
    surroundings::Activity,
};
use crate::{
    plane::{FINE, NONE, Xz, root, square},
    polygon::EdgeRef,
    surface::Surface,
};
use core::cmp::{Ordering, Reverse};
use smallvec::SmallVec;

/// In a jam, agents whose gap is under this part of their radii take turns.
const CLOSE: i32 = 4;
/// An overlap of more than the sum of the radii over this is deep, and is resolved first.
const DEEP_OVERLAP: i32 = 128;
/// Among agents that go the same way, or with one at rest, the horizon is shorter by this factor.
const HASTE: i64 = 4;
/// One that yields in a jam lets the gap shrink by this many times its size a second.
const CLOSING_RATE: i64 = 6;
const MAX_WALLS: usize = 4;
/// The sine and cosine of 14°. An agent that must dodge bears right by this much, which breaks
/// the tie of a head-on meeting and sorts streams into lanes.
const PASSING_BIAS: (i64, i64) = (259_761_657, 1_041_847_103);
/// Within this many radii of goals of their own, agents that are held up bear right too.
const FAN_RADII: i64 = 48;
/// An agent looks at most this many of its radii past its rim.
const SIGHT_RADII: i64 = 5;
/// Agents that overlap part at this many times the overlap a second.
const SEPARATION_RATE: i64 = 8;
/// Relative positions over the horizon are clamped to this, in raw units a second.
const FAR: i64 = 1 << 29;

/// A few half-planes, without allocation.
#[derive(Clone, Copy, Default)]
struct HalfPlanes {
    all: [HalfPlane; MAX_WALLS + MAX_NEIGHBOURS],
    len: usize,
}

impl HalfPlanes {
    fn push(&mut self, limit: HalfPlane) {
        self.all[self.len] = limit;
        self.len += 1;
    }

    fn as_mut(&mut self) -> &mut [HalfPlane] {
        &mut self.all[..self.len]
    }
}

/// The agents around one.
#[derive(Clone, Copy)]
pub(super) struct Others<'a> {
    pub(super) near: &'a [&'a Neighbour],
    /// By slot: where each is now, which for some is after this tick's move.
    pub(super) positions: &'a [Xz],
    /// By slot.
    pub(super) activities: &'a [Activity],
    /// The slot of the one that it chases, and so does not dodge.
    pub(super) quarry: u32,
}

impl Others<'_> {
    /// Whether a move takes an agent of this radius deep into one of them, or deeper.
    pub(super) fn is_run_into(&self, radius: i32, from: Xz, to: Xz) -> bool {
        self.near.iter().any(|other| {
            let (at, touching) = (self.positions[other.slot as usize], radius + other.radius);
            let least =
                square(touching - touching / DEEP_OVERLAP).min((from - at).length_squared());
            (to - at).length_squared() < least
        })
    }
}

pub(super) struct Avoidance {
    tick_rate: i64,
    /// In seconds, and its inverse, with 16 fractional bits.
    horizon: i64,
    inverse_horizon: i64,
}

impl Avoidance {
    pub(super) fn new(settings: &CrowdSettings) -> Self {
        let (horizon, inverse_horizon) = (settings.horizon.raw(), settings.horizon.recip().raw());
        Self { tick_rate: settings.tick_rate.into(), horizon, inverse_horizon }
    }

    /// The fastest that an agent may go. One that was just given a lower top speed takes time to
    /// slow down.
    fn top_speed(own: &Neighbour, record: &AgentRecord) -> i32 {
        let is_too_fast = own.velocity.length_squared() > square(record.agent.speed);
        if is_too_fast { own.velocity.length() as i32 - 1 } else { record.agent.speed }
    }

    /// How far past its rim an agent looks for others.
    pub(super) fn sight(&self, own: &Neighbour, record: &AgentRecord) -> i32 {
        let speed = i64::from(Self::top_speed(own, record));
        let sight = ((2 * speed * self.horizon) >> 16).min(i64::from(own.radius) * SIGHT_RADII);
        sight.max(2 * (speed / self.tick_rate + 1)) as i32
    }

    /// Sets an agent's intent and velocity for this tick.
    pub(super) fn steer(
        &self,
        surface: &Surface<'_>,
        own: &Neighbour,
        record: &mut AgentRecord,
        others: Others<'_>,
        wanted: Xz,
        heeds_only_contacts: bool,
    ) {
        let (agent, speed) = (record.agent, Self::top_speed(own, record));
        let stride = i64::from(speed) / self.tick_rate + 1;
        let mut contacts = HalfPlanes::default();
        match agent.clearance(surface.mesh) {
            0 => self.add_walls(surface, record, stride, &mut contacts),
            clearance => self.add_wide_walls(surface, record, clearance, stride, &mut contacts),
        }
        let (mut ahead, walls, mut pusher) = (contacts, contacts.len, NONE);
        let mut gaps = SmallVec::<[_; MAX_WALLS + MAX_NEIGHBOURS]>::new();
        let (activity, mut is_crossed) = (&others.activities[own.slot as usize], false);
        record.is_in_throng = false;
        for &other in others.near {
            let distance = (other.vertex.at - own.vertex.at).length_squared();
            let (touching, is_mutual) =
                (own.radius + other.radius, other.can_move && other.avoids & own.layers != 0);
            let away = own.vertex.at - others.positions[other.slot as usize];
            record.is_in_throng |= distance < square(touching + 2 * stride as i32);
            if away.length_squared() < square(touching + stride as i32) {
                let contact = self.contact(own, other, away);
                contacts.push(contact);
                if away.length_squared() < square(touching - touching / DEEP_OVERLAP) {
                    ahead.push(contact);
                    pusher = 0;
                    continue;
                }
            }
            if other.slot == others.quarry || heeds_only_contacts {
                continue;
            }
            let theirs = &others.activities[other.slot as usize];
            // Giving way to its own chaser would drive it across the map.
            if (activity.is_resting || activity.ring == Ring::Joined) && theirs.quarry == own.slot {
                continue;
            }
            // Only contacts hold those of a ring apart.
            if [activity.ring, theirs.ring] == [Ring::Joined; 2] && theirs.quarry == activity.quarry
            {
                continue;
            }
            let pair = [(own, activity), (other, theirs)];
            if is_mutual && needs_gap(pair, others.activities) {
                if let Some(limit) = leave_gap(pair, agent.speed) {
                    ahead.push(limit);
                    gaps.push(limit);
                }
                continue;
            }
            let is_in_stream = activity.goes_with(theirs);
            // The paths to goals of their own cross at the end, though they set out as one stream.
            let is_fanning_out = activity.goal != theirs.goal
                && activity.last_leg.max(theirs.last_leg) < FAN_RADII * i64::from(own.radius);
            is_crossed |= !is_in_stream || !other.can_move || is_fanning_out && own.claim != NONE;
            if is_in_stream
                && is_mutual
                && own.priority == other.priority
                && activity.shift == 0
                && theirs.shift == 0
            {
                if let Some(limit) =
                    keep_behind(&agent, self.tick_rate, (own, activity), (other, theirs))
                {
                    ahead.push(limit);
                }
                continue;
            }
            let is_close = distance <= square(touching + touching / CLOSE);
            let is_jam = is_close || own.claim.min(other.claim) != NONE;
            let rank = |body: &Neighbour| (Reverse(body.priority), is_jam.then_some(body.claim));
            match if is_mutual { rank(own).cmp(&rank(other)) } else { Ordering::Greater } {
                Ordering::Less => {}
                Ordering::Greater if is_mutual && is_close => {
                    let limit = give_way(own, other, agent.speed);
                    ahead.push(limit);
                    if limit.bound > 0 && other.claim < pusher {
                        // The half-planes are met in order.
                        pusher = other.claim;
                        ahead.as_mut()[walls..].rotate_right(1);
                    }
                }
                _ if distance <= square(touching) => {}
                // One that makes way does all of the dodging.
                _ if is_mutual && !activity.is_resting && theirs.yielding > 0 => {}
                order => {
                    let may_come_close = is_in_stream
                        || is_mutual && (activity.is_resting || theirs.is_resting)
                        || other.intent.dot(wanted) > square(agent.speed) / 4;
                    let inverse_horizon =
                        self.inverse_horizon * if may_come_close { HASTE } else { 1 };
                    ahead.push(orca_half_plane(
                        own,
                        other,
                        inverse_horizon,
                        order == Ordering::Greater,
                    ));
                }
            }
        }

        if activity.is_resting {
            // Others make room while it gets out of an overlap, and others for those in turn.
            record.borrowed_claim.pass_push_on(pusher);
        }
        // Those in the way of one that makes way take their cue from its intent, so only its aim
        // heeds the gaps that it leaves.
        let is_making_way = activity.is_resting && record.borrowed_claim.level() > 0;
        record.intent =
            if is_making_way || ahead.as_mut()[walls..].iter().all(|limit| limit.allows(wanted)) {
                wanted
            } else {
                let wanted = if is_crossed { wanted.turned_right(PASSING_BIAS) } else { wanted };
                nearest_allowed(ahead.as_mut(), wanted, agent.speed)
            };
        let aim = if is_making_way && !gaps.is_empty() {
            gaps.insert_from_slice(0, &contacts.all[..walls]);
            nearest_allowed(&mut gaps, wanted, agent.speed)
        } else {
            record.intent
        };
        let most = (i64::from(agent.acceleration) / self.tick_rate).max(1) as i32;
        let velocity = own.velocity + (aim - own.velocity).clamp_length(most);
        let mut solved = contacts;
        let velocity = nearest_allowed(solved.as_mut(), velocity, speed);
        // If the program was infeasible, a contact was dropped. Allow that only for deep overlaps.
        let is_safe = |limit: &HalfPlane| {
            let is_deep = limit.bound > i64::from(speed / 4);
            is_deep || HalfPlane { bound: limit.bound.min(0), ..*limit }.allows(velocity)
        };
        record.velocity = if contacts.as_mut().iter().all(is_safe) { velocity } else { Xz::ZERO };
    }

    /// Adds the walls of its polygon that an agent could run into this tick.
    fn add_walls(
        &self,
        surface: &Surface<'_>,
        record: &AgentRecord,
        stride: i64,
        limits: &mut HalfPlanes,
    ) {
        let (at, polygon) = (record.spot.at(), record.spot.polygon);
        for (index, a, b) in surface.outline(polygon).segments() {
            let (wall, offset) = (b - a, at - a);
            let is_near =
                wall.cross(offset) <= stride * (i64::from(wall.x.abs()) + i64::from(wall.z.abs()));
            // Beside its ends a wall does not count, or no agent could round a corner.
            if is_near
                && limits.len < MAX_WALLS
                && (1..wall.length_squared()).contains(&wall.dot(offset))
                && surface.cross(EdgeRef::new(polygon, index)).is_none()
            {
                let normal = wall.unit().left();
                limits.push(HalfPlane {
                    normal,
                    bound: -offset.along(normal).clamp(0, stride) * self.tick_rate,
                });
            }
        }
    }

    /// Adds the nearest walls that an agent wider than the mesh's own could touch this tick.
    fn add_wide_walls(
        &self,
        surface: &Surface<'_>,
        record: &AgentRecord,
        clearance: i32,
        stride: i64,
        limits: &mut HalfPlanes,
    ) {
        for wall in
            surface.nearest_walls(record.spot, clearance + stride as i32).iter().take(MAX_WALLS)
        {
            let gap = i64::from(wall.distance - clearance);
            let rate = if gap > 0 { self.tick_rate } else { self.tick_rate.min(SEPARATION_RATE) };
            let bound = (-gap * rate).min((record.agent.speed / 4).into());
            limits.push(HalfPlane { normal: wall.normal, bound });
        }
    }

    /// Lets an agent close the gap to another, or makes it back out of an overlap.
    fn contact(&self, own: &Neighbour, other: &Neighbour, away: Xz) -> HalfPlane {
        let gap = away.length() - i64::from(own.radius + other.radius);
        let normal = if away == Xz::ZERO { scatter(own.slot, other.slot) } else { away.unit() };
        // Each of the two backs out of half of an overlap.
        let rate = if gap > 0 { 2 * self.tick_rate } else { self.tick_rate.min(SEPARATION_RATE) };
        HalfPlane { normal, bound: (-gap * rate / 2).clamp(-FAR, FAR) }
    }
}

/// The half-plane that keeps two agents, which do not touch, apart until the horizon.
///
/// The relative velocities that would collide form a cone around the offset, cut off by a
/// circle. The half-plane's edge is the tangent nearest to the relative velocity that they have.
fn orca_half_plane(
    own: &Neighbour,
    other: &Neighbour,
    inverse_horizon: i64,
    yields: bool,
) -> HalfPlane {
    let (offset, closing) = (other.vertex.at - own.vertex.at, own.velocity - other.velocity);
    let touching = own.radius + other.radius;
    let over_horizon = |length: i32| ((i64::from(length) * inverse_horizon) >> 16).clamp(-FAR, FAR);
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
    HalfPlane {
        normal,
        bound: own.velocity.along(normal) + if yields { shortfall } else { shortfall / 2 },
    }
}

/// The half-plane that keeps an agent ahead of where another, which goes first, means to go.
fn give_way(own: &Neighbour, other: &Neighbour, speed: i32) -> HalfPlane {
    let normal = (own.vertex.at - other.vertex.at).unit();
    let touching = own.radius + other.radius;
    let gap = (own.vertex.at - other.vertex.at).along(normal) - i64::from(touching + touching / 32);
    let bound = other.intent.along(normal).min((speed / 2).into()) - gap.max(0) * CLOSING_RATE;
    HalfPlane { normal, bound }
}

/// Opposite directions for two agents in the same place, and other ones for other pairs.
fn scatter(own: u32, other: u32) -> Xz {
    let bits =
        (own.min(other).wrapping_mul(0x85eb_ca6b) ^ own.max(other)).wrapping_mul(0x9e37_79b9);
    let bits = (bits ^ bits >> 15).wrapping_mul(0x85eb_ca6b);
    let direction = Xz::new((bits >> 16) as i16 as i32 | 1, ((bits ^ bits >> 13) as i16).into());
    direction.unit().times(if own < other { 1 << FINE } else { -1 << FINE })
}
