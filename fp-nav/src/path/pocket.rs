//! Finding out that a goal lies behind gaps that are too narrow, without searching all that a wide
//! agent can reach.
//!
//! Each time that the search has doubled its steps, a shorter one goes backwards from the goal. If
//! that runs out of ground, the goal is in a *pocket*, and the search need only come near it.

use super::{Request, SearchResult, corridor};
use crate::Query;
use alloc::vec::Vec;

/// The steps of the search before the first look backwards, and before the last.
const FIRST_LOOK: u32 = 256;
const LAST_LOOK: u32 = 1 << 15;
/// The search backwards takes one step for this many.
const SHARE: u32 = 4;

#[derive(Default)]
pub(super) struct PocketFinder {
    backwards: corridor::Buffers,
    steps: u32,
    /// After how many steps of the search the next look is due, if one is of any use.
    pub(super) next_look: Option<u32>,
}

impl PocketFinder {
    pub(super) fn begin(&mut self, clearance: i32) {
        (self.steps, self.next_look) = (0, (clearance > 0).then_some(FIRST_LOOK));
    }

    /// Searches farther from the goal of `forwards`, and tells if it is in a pocket. Adds its work to `steps`.
    pub(super) fn look(
        &mut self,
        query: &Query<'_>,
        forwards: Request<'_>,
        cheapest: i64,
        steps: &mut u32,
    ) -> bool {
        let Some(due) = self.next_look else { return false };
        let Request { start: goal, starts: goals, goal: start, goals: starts, .. } = forwards;
        let request = Request { start, starts, goal, goals, pause_at: due / SHARE, ..forwards };
        let (result, total) =
            self.backwards.search(query, request, cheapest, due == FIRST_LOOK, &mut Vec::new());
        *steps += total.saturating_sub(core::mem::replace(&mut self.steps, total));
        self.next_look = (result == SearchResult::Paused && due < LAST_LOOK).then_some(2 * due);
        // A search backwards does not find the links that lead in.
        result == SearchResult::Nearest
            && !query.surface.jumps.iter().any(|it| self.backwards.has_reached(it.to.polygon))
    }
}
