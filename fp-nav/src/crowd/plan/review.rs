//! Finding the routes and guides that a change of the surface has cut, or may have opened.

use super::{Guide, GuidePoint, Planning, QUICK_STEPS, Scheduler, leg::Leg};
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
        self.mark_cut_guides(is_near_walls);
        if crowd.has_opened {
            self.review_partial_guides();
        }
        for (_, record) in self.agents.iter_mut().filter(|it| it.1.is_walking()) {
            let (surface, route) = (self.surfaces.surface(record), &record.route);
            let clearance = record.agent.clearance(surface.mesh);
            let is_near =
                route.legs_from(record.spot.at()).any(|(a, b)| is_near_walls(a, b, 2 * clearance));
            let falls_short =
                record.status == AgentStatus::Unreachable || route.end == RouteEnd::Closest;
            if crowd.has_opened && falls_short && record.guide == 0 && !record.needs_plan {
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

    fn mark_cut_guides(&mut self, is_near_walls: impl Fn(Xz, Xz, i32) -> bool) {
        let guides = &mut self.memory.guides;
        for index in 0..guides.all.len() {
            let guide = guides.all[index];
            let is_near = |leg: &[GuidePoint]| {
                is_near_walls(leg[0].vertex.at, leg[1].vertex.at, 2 * guide.leg.clearance)
            };
            if !guide.is_cut && guides.points(&guide).windows(2).any(is_near) {
                (guides.all[index].is_cut, guides.has_changed) = (true, true);
            }
        }
    }

    fn review_partial_guides(&mut self) {
        for number in 1..=self.memory.guides.all.len() as u16 {
            let guides = &mut self.memory.guides;
            let guide = &mut guides.all[usize::from(number) - 1];
            if !guide.is_partial {
                continue;
            }
            (guide.is_outdated, guides.has_changed) = (true, true);
            // A search for wide agents is dear, so it waits until the first of them is there.
            let is_there =
                |it: &AgentRecord| it.guide == number && it.route.end == RouteEnd::Closest;
            if guide.leg.clearance == 0 || self.agents.iter().any(|it| is_there(it.1)) {
                self.look_for_opening(number);
            }
        }
    }

    /// Dissolves a group whose guide falls short, if another may now lead nearer to its goal.
    pub(super) fn look_for_opening(&mut self, number: u16) {
        let (guides, index) = (&mut self.memory.guides, usize::from(number) - 1);
        (guides.all[index].is_outdated, guides.has_changed) = (false, true);
        if !self.is_still_nearest(self.memory.guides.all[index]) {
            self.dissolve(number);
        }
    }

    fn is_still_nearest(&mut self, guide: Guide) -> bool {
        let (Planning { quick: planner, guides, .. }, Guide { filter, leg, .. }) =
            (&mut *self.memory, guide);
        let query = self.surfaces.query(&crate::Agent { filter, ..Default::default() });
        let surface = &query.surface;
        let Some(end) = surface.nearest(guides.end(&guide).into()) else { return false };
        let is_at_end = |at: Xz| at.distance(end.at()) <= i64::from(leg.clearance) * 2 + 4;
        let reach = Reach::new(surface, &[end.polygon]);
        let target = reach.target(surface, end, leg.wanted(), &mut self.steps);
        if !target.is_goal && is_at_end(target.location.at()) {
            return true;
        }
        // Labels know nothing of filters or sizes, but a search from the end soon finds out.
        Leg { start: end, ..leg }.begin(&query, planner, &mut self.steps);
        let status =
            planner.resume(&query, (self.budget / 4).saturating_sub(self.steps).max(QUICK_STEPS));
        self.steps += planner.steps;
        status == Some(PathStatus::Partial)
            && planner.route.last().is_some_and(|it| is_at_end(it.vertex.at))
    }
}
