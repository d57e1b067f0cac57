//! Finding the routes and guides that a change of the surface has cut, or may have opened.

use super::{QUICK_STEPS, Scheduler, leg::Leg};
use crate::{
    AgentStatus, Navigation, PathStatus,
    bounds::Bounds,
    crowd::{
        record::{AgentRecord, PlanStage},
        route::RouteEnd,
        settings::Crowd,
    },
    path::Reach,
    plane::Xz,
};
use fp_arena::Arena;

/// With more new walls than this in a tick, only the box around them all is kept.
const MAX_BOXES: usize = 32;

impl Navigation {
    /// Tells the next step where to look for routes that are cut.
    pub(crate) fn note_new_walls(&self, arena: &mut Arena, walls: &[Bounds]) {
        let Some(around) = walls.iter().copied().reduce(Bounds::union) else { return };
        if walls.iter().all(|it| arena[self.new_walls].contains(it)) {
            return;
        }
        let (count, crowd) = (arena[self.new_walls].len(), &mut arena[self.crowd]);
        let had_walls = core::mem::replace(&mut crowd.has_new_walls, true);
        crowd.new_walls = if had_walls { crowd.new_walls.union(around) } else { around };
        let is_listed = (!had_walls || count > 0) && count + walls.len() <= MAX_BOXES;
        if !is_listed || self.new_walls.extend_from_slice(arena, walls).is_err() {
            self.new_walls.clear(arena);
        }
    }
}

impl Scheduler<'_, '_> {
    pub(super) fn review(&mut self, crowd: &Crowd, boxes: &[Bounds]) {
        let is_near_walls = |a: Xz, b: Xz, margin: i32| {
            let leg = Bounds::of([a, b]).grown(margin);
            crowd.has_new_walls
                && leg.overlaps(crowd.new_walls)
                && (boxes.is_empty() || boxes.iter().any(|&it| leg.overlaps(it)))
        };
        self.review_guides(is_near_walls);
        for (_, record) in self.agents.iter_mut().filter(|it| it.1.is_walking()) {
            let (surface, route) = (self.surfaces.surface(record), &record.route);
            let clearance = record.agent.clearance(surface.mesh);
            let is_near =
                route.legs_from(record.spot.at()).any(|(a, b)| is_near_walls(a, b, 2 * clearance));
            let falls_short =
                record.status == AgentStatus::Unreachable || route.end == RouteEnd::Closest;
            if falls_short && record.guide == 0 && !record.needs_plan {
                (record.needs_plan, record.stage) = (true, PlanStage::New);
            }
            // A wall beside its way may have made a gap too narrow, or a new area raised its cost.
            record.needs_plan |= is_near && (clearance > 0 || record.agent.filter.is_some());
            if route.end == RouteEnd::Landing && record.usable_link(&surface).is_none()
                || is_near && route.is_cut(&surface, record.spot)
            {
                record.lose_route();
            }
        }
    }

    fn review_guides(&mut self, is_near_walls: impl Fn(Xz, Xz, i32) -> bool) {
        for index in 0..self.memory.guides.all.len() {
            let guides = &mut self.memory.guides;
            let guide = guides.all[index];
            let is_near = |leg: &[super::GuidePoint]| {
                is_near_walls(leg[0].vertex.at, leg[1].vertex.at, 2 * guide.leg.clearance)
            };
            if !guide.is_cut && guides.points(&guide).windows(2).any(is_near) {
                (guides.all[index].is_cut, guides.has_changed) = (true, true);
            }
            if !guide.is_partial {
                continue;
            }
            let query =
                self.surfaces.query(&crate::Agent { filter: guide.filter, ..Default::default() });
            let (surface, end) = (&query.surface, guides.end(&guide));
            let (planner, steps) = (&mut self.memory.quick, &mut self.steps);
            let is_still_nearest = surface.nearest(end.into()).is_some_and(|end| {
                let is_at_end =
                    |at: Xz| at.distance(end.at()) <= i64::from(guide.leg.clearance) * 2 + 4;
                let reach = Reach::new(surface, &[end.polygon]);
                let target = reach.target(surface, end, guide.leg.wanted(), steps);
                if !target.is_goal && is_at_end(target.location.at()) {
                    return true;
                }
                // For wide agents only a long search can tell, which waits until they are there.
                if guide.leg.clearance > 0 {
                    let is_member = |it: &&AgentRecord| usize::from(it.guide) == index + 1;
                    let mut members = self.agents.iter().map(|it| it.1).filter(is_member);
                    (guides.all[index].is_outdated, guides.has_changed) = (true, true);
                    return members.all(|it| it.route.end != RouteEnd::Closest);
                }
                // Labels know nothing of filters, but a search from the end soon finds out.
                Leg { start: end, ..guide.leg }.begin(&query, planner, steps);
                let status = planner.resume(&query, QUICK_STEPS);
                *steps += planner.steps;
                status == Some(PathStatus::Partial)
                    && planner.route.last().is_some_and(|it| is_at_end(it.vertex.at))
            });
            if !is_still_nearest {
                self.dissolve(index as u16 + 1);
            }
        }
    }
}
