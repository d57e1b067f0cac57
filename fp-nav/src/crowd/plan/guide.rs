//! Guides: the one long path that a group shares.
//!
//! A member does not walk the guide itself. It plans a short path of its own to a point some way
//! along it, as far to the side as it is now, and does so again when it is half-way there.

use super::{Scheduler, leg::Leg};
use crate::{
    Agent, Error, FilterId, Query,
    crowd::record::{AgentRecord, PlanStage},
    error::ensure,
    frame::RANGE,
    path::Waypoint,
    plane::{NONE, Vertex, Xz, centre, fraction, project, square},
};
use alloc::{borrow::ToOwned, vec::Vec};
use fp_arena::state;

const MIN_MEMBERS: usize = 4;
const MAX_GUIDES: usize = 4096;
/// Lengths along a guide drop this many bits, to fit 32.
const COARSE: u32 = 8;
/// Where its guide bends, a member plans this many times as far.
const BEND_LOOKAHEADS: i64 = 3;

/// How far along its guide an agent plans: 48 radii, or 2 seconds if that is farther.
pub(in crate::crowd) fn lookahead(agent: &Agent) -> i64 {
    (48 * i64::from(agent.radius)).max(2 * i64::from(agent.speed)).max(1 << (COARSE + 4))
}

#[state]
pub(crate) struct Guide {
    pub(super) filter: Option<FilterId>,
    /// The sum of the squared radii of all that were sent to its goal with it.
    pub(super) pack_area: i64,
    /// From the member nearest to the group's middle, to its goal.
    pub(super) leg: Leg,
    /// Its range of points, which is empty until it is planned.
    first: u32,
    count: u32,
    pub(super) members: u32,
    /// How many have been given a [place](super::packing), and the farthest aside that one was.
    pub(super) placed: u32,
    pub(super) half_width: i32,
    pub(super) is_used: bool,
    pub(super) is_partial: bool,
    /// Whether a wall has come near it since it was planned.
    pub(super) is_cut: bool,
    /// Whether it falls short, and a way may have opened since that was last looked into.
    pub(super) is_outdated: bool,
}

#[state(no_padding)]
pub(crate) struct GuidePoint {
    pub(super) vertex: Vertex,
    /// From the first point. A link has no length, so no member aims at the middle of one.
    #[state(fraction_bits = 8)]
    distance: u32,
}

/// Where a member is, relative to its guide.
pub(super) struct Progress {
    /// The guide's length, and the part of it that is ahead.
    pub(super) total: i64,
    pub(super) left: i64,
    /// How far to its left the member is.
    pub(super) aside: i64,
}

impl Guide {
    pub(super) fn is_planned(&self) -> bool {
        self.count > 0
    }
}

/// A tick's working copy of the guides. An agent's `guide` is an index plus one.
#[derive(Default)]
pub(super) struct Guides {
    pub(super) all: Vec<Guide>,
    pub(super) points: Vec<GuidePoint>,
    pub(super) has_changed: bool,
    /// The bytes that they may still grow by.
    spare: usize,
}

impl Guides {
    pub(super) fn load(&mut self, all: &[Guide], points: &[GuidePoint], spare: usize) {
        all.clone_into(&mut self.all);
        points.clone_into(&mut self.points);
        (self.has_changed, self.spare) = (false, spare);
    }

    pub(super) fn of(&self, record: &AgentRecord) -> Option<&Guide> {
        self.all.get(usize::from(record.guide).checked_sub(1)?)
    }

    pub(super) fn points(&self, guide: &Guide) -> &[GuidePoint] {
        &self.points[guide.first as usize..][..guide.count as usize]
    }

    pub(super) fn end(&self, guide: &Guide) -> Vertex {
        self.points(guide).last().map_or(guide.leg.wanted, |it| it.vertex)
    }

    pub(super) fn length(&self, guide: &Guide) -> i64 {
        self.points(guide).last().map_or(0, |it| i64::from(it.distance) << COARSE)
    }

    fn take_room(&mut self, bytes: usize) -> Option<()> {
        self.spare = self.spare.checked_sub(bytes)?;
        self.has_changed = true;
        Some(())
    }

    fn add(&mut self, guide: Guide) -> Option<u16> {
        let index = self.all.iter().position(|it| !it.is_used).unwrap_or(self.all.len());
        self.take_room(size_of::<Guide>()).filter(|()| index < MAX_GUIDES)?;
        self.all.resize(self.all.len().max(index + 1), guide);
        self.all[index] = guide;
        Some(index as u16 + 1)
    }

    /// Stores a guide's path, if there is room.
    pub(super) fn set_path(
        &mut self,
        index: usize,
        path: &[Waypoint],
        is_partial: bool,
    ) -> Option<()> {
        self.take_room(path.len() * size_of::<GuidePoint>())?;
        let (first, count) = (self.points.len() as u32, path.len() as u32);
        self.all[index] = Guide { first, count, is_partial, is_cut: false, ..self.all[index] };
        let (mut before, mut way) = (path[0], 0);
        for &point in path {
            way +=
                if before.link.is_some() { 0 } else { before.vertex.at.distance(point.vertex.at) };
            let distance = (way >> COARSE).min(u32::MAX.into()) as u32;
            self.points.push(GuidePoint { vertex: point.vertex, distance });
            before = point;
        }
        Some(())
    }

    fn remove(&mut self, index: usize) {
        let Guide { first, count, .. } = core::mem::take(&mut self.all[index]);
        self.points.drain(first as usize..(first + count) as usize);
        self.all.iter_mut().filter(|it| it.first > first).for_each(|it| it.first -= count);
        self.has_changed = true;
    }

    /// Where a member should head until it has a route.
    pub(super) fn first_aim(&self, record: &AgentRecord) -> Xz {
        let at = record.spot.at();
        let Some(guide) = self.of(record).filter(|it| it.is_planned()) else {
            return record.goal.at;
        };
        let Some(Progress { total, left, .. }) = self.progress(guide, record) else { return at };
        let (points, aim) =
            (self.points(guide), (total - left + lookahead(&record.agent) / 4) >> COARSE);
        points.iter().find(|it| i64::from(it.distance) >= aim).map_or(at, |it| it.vertex.at)
    }

    /// The unit direction of the last stretch of a guide, of at least this length if it has that.
    pub(super) fn final_direction(&self, guide: &Guide, length: i64) -> Xz {
        let (points, end) = (self.points(guide), self.end(guide).at);
        let far = points.iter().rev().find(|it| it.vertex.at.distance(end) >= length);
        far.or(points.first()).map_or(Xz::ZERO, |it| (end - it.vertex.at).unit())
    }

    /// Projects a member onto the stretch of its guide around the point that it last planned to.
    pub(super) fn progress(&self, guide: &Guide, record: &AgentRecord) -> Option<Progress> {
        let (points, at) = (self.points(guide), record.spot.at());
        let (total, reach) =
            (i64::from(points.last()?.distance), lookahead(&record.agent) >> COARSE);
        let last_aim = (total - i64::from(record.beyond_route)).max(0);
        let behind = reach + reach.max(record.route.length_from(at) >> COARSE);
        let first = points.partition_point(|it| i64::from(it.distance) < last_aim - behind);
        let legs = points[first.saturating_sub(1)..].windows(2);
        let near_legs = legs.take_while(|leg| i64::from(leg[0].distance) <= last_aim + reach);
        let (_, way, aside) = near_legs
            .map(|leg| {
                let (a, b) = (leg[0].vertex.at, leg[1].vertex.at);
                let length = i64::from(leg[1].distance - leg[0].distance);
                let part = if length == 0 { 0 } else { project(a, b, at) };
                let offset = at - a.mix(b, part);
                let way = i64::from(leg[0].distance) + ((length * part) >> crate::plane::FINE);
                (offset.length_squared(), -way, offset.along((b - a).unit().left()))
            })
            .min()?;
        Some(Progress { total: total << COARSE, left: (total + way) << COARSE, aside })
    }

    /// The point that a member plans to, and the way left after it. `None` near the end.
    pub(super) fn point_ahead(
        &self,
        query: &Query<'_>,
        guide: &Guide,
        record: &AgentRecord,
    ) -> Option<(Vertex, u32)> {
        let (points, Progress { total, left, aside }) =
            (self.points(guide), self.progress(guide, record)?);
        let (here, near) = (total - left, lookahead(&record.agent));
        if left <= near {
            return None;
        }
        let far = (BEND_LOOKAHEADS * near).min(left - near / 2).max(near);
        let [from, to] = [here, here + far].map(|it| point_along(points, it).0.at);
        let reach = match record.beyond_route {
            // All plan their first leg in one tick. Their walk spreads the later ones out.
            u32::MAX => near * 2 / 3,
            // Lanes form only around a corner that a route leads well past.
            _ if from.distance(to) < far - far / 16 => far,
            _ => near,
        };
        let (surface, (on_guide, forward)) = (&query.surface, point_along(points, here + reach));
        let mut location = surface.nearest(on_guide.into())?;
        // Beside the guide may lie costly ground, or a gap that is too narrow.
        if guide.leg.clearance == 0 && !query.is_weighted() {
            let most = (lookahead(&record.agent) / 2).min(RANGE.into());
            let offset = forward.left().times(aside.clamp(-most, most));
            location = surface.walk_by(location, offset);
        }
        Some((location.vertex, ((left - reach) >> COARSE) as u32))
    }
}

/// The point at a distance along a guide of two points or more, and its unit direction there.
fn point_along(points: &[GuidePoint], distance: i64) -> (Vertex, Xz) {
    let distance = distance >> COARSE;
    let next = points.partition_point(|it| i64::from(it.distance) <= distance);
    let next = next.clamp(1, points.len() - 1);
    let (a, b) = (points[next - 1], points[next]);
    let part = fraction(distance - i64::from(a.distance), (b.distance - a.distance).into());
    (a.vertex.mix(b.vertex, part), (b.vertex.at - a.vertex.at).unit())
}

pub(super) fn check(guides: &[Guide], points: &[GuidePoint]) -> Result<(), Error> {
    let mut ranges: Vec<_> =
        guides.iter().filter(|it| it.is_planned()).map(|it| (it.first, it.count)).collect();
    ranges.sort_unstable();
    let end = ranges.into_iter().try_fold(0, |next, (first, count)| {
        let own = points.get(next..)?.get(..count as usize)?;
        let is_sound = first as usize == next && own.is_sorted_by_key(|it| it.distance);
        is_sound.then_some(next + own.len())
    });
    let is_sound = end == Some(points.len())
        && guides.len() <= MAX_GUIDES
        && guides
            .iter()
            .all(|it| it.leg.is_valid() && it.pack_area >= 0 && (it.is_planned() || it.first == 0))
        && points.iter().all(|it| it.vertex.is_in_range());
    ensure!(is_sound, "the groups' paths are damaged");
    Ok(())
}

impl Scheduler<'_, '_> {
    /// Drops the guides that have no members, and gives one to each cluster of new orders.
    pub(super) fn form_groups(&mut self) {
        let (guides, surface) = (&mut self.memory.guides, &self.surfaces.all.surface);
        let (mut has_members, mut new) = (alloc::vec![false; guides.all.len()], Vec::new());
        for (id, record) in self.agents.iter_mut() {
            if let Some(index) = usize::from(record.guide).checked_sub(1) {
                has_members[index] = true;
            } else if record.stage == PlanStage::New && record.needs_plan && record.is_walking() {
                record.stage = PlanStage::Quick;
                let way = (record.agent.filter, record.agent.clearance(surface.mesh));
                let order = (
                    record.goal,
                    record.goal_has_height,
                    way,
                    surface.component(record.spot.polygon),
                );
                new.push((order, record.spot.at(), id.index()));
            }
        }
        for index in (0..has_members.len()).filter(|&it| !has_members[it]) {
            if guides.all[index] != Guide::default() {
                guides.remove(index);
            }
        }
        while guides.all.pop_if(|it| *it == Guide::default()).is_some() {
            guides.has_changed = true;
        }
        new.sort_unstable();
        for alike in new.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() >= MIN_MEMBERS) {
            self.group_clusters(alike.iter().map(|it| (it.1, it.2)).collect());
            self.lay_out_pack(alike.iter().map(|it| it.2 as usize));
        }
    }

    /// Takes positions in order of x, with their slots. A cluster spans the lookahead in x, and
    /// twice that in z, around its first member.
    fn group_clusters(&mut self, mut rest: Vec<(Xz, u32)>) {
        let records = self.agents.slots_mut();
        let areas = rest.iter().map(|it| square(records[it.1 as usize].agent.radius));
        let (pack_area, mut members) = (areas.fold(0, i64::saturating_add), Vec::new());
        let (mut leaders, mut strays) = (Vec::new(), Vec::new());
        for first in 0..rest.len() {
            let (origin, slot) = rest[first];
            let Some(seed) = records.get(slot as usize) else { continue };
            let span = lookahead(&seed.agent) * 5 / 4;
            let window =
                rest[first..].iter_mut().take_while(|it| i64::from(it.0.x - origin.x) <= span);
            members.clear();
            for entry in
                window.filter(|it| it.1 != NONE && i64::from(it.0.z - origin.z).abs() <= span)
            {
                members.push((entry.0, core::mem::replace(&mut entry.1, NONE) as usize));
            }
            let middle = centre(members.iter().map(|it| it.0));
            let leader = members.iter().min_by_key(|it| (it.0 - middle).length_squared());
            let Some(leader) = leader.filter(|_| members.len() >= MIN_MEMBERS) else {
                strays.extend(members.iter().map(|it| (it.0, it.1, span)));
                continue;
            };
            let (leader, mesh) = (&records[leader.1], self.surfaces.all.surface.mesh);
            let leg = Leg::new(leader.spot, leader.goal(), leader.agent.clearance(mesh));
            let leg = Leg { is_greedy: true, ..leg };
            let guide = Guide {
                filter: leader.agent.filter,
                leg,
                pack_area,
                members: members.len() as u32,
                is_used: true,
                ..Guide::default()
            };
            let Some(number) = self.memory.guides.add(guide) else { return };
            members.iter().for_each(|it| records[it.1].join(number));
            leaders.push((leg.start.at(), number));
        }
        // The edge of a cluster may cut a few off an army, which would each search alone.
        for (at, slot, span) in strays {
            let nearest = leaders.iter().min_by_key(|it| (it.0 - at).length_squared());
            if let Some(&(_, number)) = nearest.filter(|it| it.0.distance(at) <= span) {
                records[slot].join(number);
                self.memory.guides.all[usize::from(number) - 1].members += 1;
            }
        }
    }

    /// Has the members of a group form a new one, with a new search, in the next tick.
    pub(super) fn dissolve(&mut self, guide: u16) {
        for (_, record) in self.agents.iter_mut().filter(|it| it.1.guide == guide) {
            (record.guide, record.stage, record.needs_plan) = (0, PlanStage::New, true);
        }
    }
}

impl AgentRecord {
    fn join(&mut self, guide: u16) {
        self.guide = guide;
        self.drop_packed_place();
        // One that has settled is near the start of any guide that it would stay put for.
        if self.status != crate::AgentStatus::Unreachable {
            self.beyond_route = u32::MAX;
        }
    }
}
