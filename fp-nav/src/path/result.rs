//! A path as the caller gets it.

use super::{Outcome, Waypoint};
use crate::{LinkId, Point, frame::MeshFrame};
use fp_math::{Fp, Vec3};
use smallvec::SmallVec;

/// Whether a path gets to its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathStatus {
    /// It ends at the goal, or beside a goal that lies in the margin kept for the agent's radius.
    Complete,
    /// The goal is off the mesh or out of reach. The path ends as near to it as one can get.
    Partial,
    /// The search met its limit. The path ends at the most promising point it had found.
    OutOfSteps,
}

/// Straight segments from a start towards a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<P> {
    points: SmallVec<[P; 8]>,
    links: SmallVec<[(usize, LinkId); 2]>,
    length: Fp,
    status: PathStatus,
    steps: u32,
}

impl<P: Point> Path<P> {
    pub(crate) fn new(frame: MeshFrame, route: &[Waypoint], outcome: Outcome) -> Self {
        let points: SmallVec<[P; 8]> = route.iter().map(|it| frame.world(it.vertex)).collect();
        let segment = |pair: &[P]| Vec3::distance(pair[0].to_world(), pair[1].to_world());
        let links = route.iter().enumerate().filter_map(|(index, it)| Some((index, it.link?)));
        let length = points.windows(2).map(segment).sum();
        Self {
            points,
            links: links.collect(),
            length,
            status: outcome.status,
            steps: outcome.steps,
        }
    }

    /// The start, each turn, and the end; only one point if start and end are the same.
    ///
    /// All lie on the mesh. Between them the floor may rise and fall.
    pub fn points(&self) -> &[P] {
        &self.points
    }

    /// The links taken, each with the index of the point where it starts. It ends at the next.
    pub fn links(&self) -> &[(usize, LinkId)] {
        &self.links
    }

    /// The sum of the distances between the points.
    pub fn length(&self) -> Fp {
        self.length
    }

    /// Whether it gets to the goal, and if not, why.
    pub fn status(&self) -> PathStatus {
        self.status
    }

    /// Whether the status is [`PathStatus::Complete`].
    pub fn is_complete(&self) -> bool {
        self.status == PathStatus::Complete
    }

    /// The work that the search took, in the unit of [`Query::max_steps`](crate::Query::max_steps).
    pub fn steps(&self) -> u32 {
        self.steps
    }
}
