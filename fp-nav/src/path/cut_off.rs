//! Finding out that a filter cuts a goal off, without searching all that can be reached.
//!
//! Component labels know nothing of filters. So each time that a search has doubled its steps, a
//! flood goes backwards from the goal, as far as is cheap beside those steps. If it ends before it
//! meets the start, no path leads into what it covered.

use super::BestCosts;
use crate::{
    polygon::{EdgeRef, Location},
    surface::Surface,
};
use alloc::vec::Vec;

/// The steps of a search before the first flood.
const FIRST_LOOK: u32 = 64;
/// A flood enters one polygon for this many steps.
const STEPS_PER_POLYGON: u32 = 2;
/// The most parts that one plan rules out. Each costs a search that starts over.
const MAX_PARTS: u32 = 16;

#[derive(Default)]
pub(super) struct CutOff {
    /// The polygons that are known to be out of reach, in order.
    known: Vec<u32>,
    parts: u32,
    /// The polygons that the flood from this goal has reached, and how many it has expanded.
    reached: Vec<u32>,
    places: BestCosts,
    expanded: usize,
    /// The floods from this goal so far.
    looks: u32,
    has_met_start: bool,
}

impl CutOff {
    pub(super) fn clear(&mut self) {
        self.known.clear();
        (self.parts, self.looks, self.has_met_start) = (0, 0, false);
    }

    pub(super) fn holds(&self, polygon: u32) -> bool {
        self.known.binary_search(&polygon).is_ok()
    }

    /// After how many steps of the search the next flood is due, if one is of any use.
    pub(super) fn next_look(&self, surface: &Surface<'_>) -> Option<u32> {
        let is_useful = surface.is_filtered() && !self.has_met_start && self.parts < MAX_PARTS;
        is_useful.then(|| FIRST_LOOK << self.looks)
    }

    /// Floods farther. If that shows the goal to be cut off, the next flood is from another goal.
    pub(super) fn look(&mut self, surface: &Surface<'_>, starts: &[u32], goal: Location) -> bool {
        if self.looks == 0 {
            self.reached.clear();
            self.places.clear();
            self.expanded = 0;
            surface.holding(goal).into_iter().for_each(|it| self.enter(it));
        }
        let most = ((FIRST_LOOK << self.looks) / STEPS_PER_POLYGON) as usize;
        self.looks += 1;
        while let Some(&polygon) = self.reached.get(self.expanded) {
            self.has_met_start = starts.contains(&polygon);
            if self.has_met_start || self.expanded >= most {
                return false;
            }
            self.expanded += 1;
            let sides = (0..surface.outline(polygon).0.len()).map(|it| EdgeRef::new(polygon, it));
            sides.filter_map(|it| surface.cross(it)).for_each(|twin| self.enter(twin.polygon));
            for jump in surface.jumps.iter().filter(|it| it.to.polygon == polygon) {
                if surface.allows(jump.area) && surface.is_open(jump.from.polygon) {
                    self.enter(jump.from.polygon);
                }
            }
        }
        self.known.append(&mut self.reached);
        self.known.sort_unstable();
        (self.parts, self.looks) = (self.parts + 1, 0);
        true
    }

    fn enter(&mut self, polygon: u32) {
        // Entries are numbered as they are made.
        if self.places.entry(polygon) == self.reached.len() {
            self.reached.push(polygon);
        }
    }
}
