//! Links: ladders, jumps and teleporters.

use crate::{
    Error, Point,
    error::ensure,
    filter::check_area,
    frame::{MAX_EXTENT, QueryPoint},
    path::Waypoint,
    polygon::Location,
    surface::Surface,
};
use fp_arena::{Id, state};
use fp_math::{Fp, Vec3};

/// Names a link.
pub type LinkId = Id<Link>;

/// How an agent gets across a link.
#[state]
#[non_exhaustive]
pub enum Traversal {
    /// In a straight line, at its top speed.
    Glide,
    /// Within one step.
    Instant,
    /// It waits at the start until the game calls [`finish_link`](crate::Navigation::finish_link).
    Manual,
}

/// A way between two points of the surface that does not lead over it.
#[state]
pub struct Link {
    ends: [Vec3; 2],
    /// Negative for the distance between the ends.
    cost: Fp,
    has_height: bool,
    is_one_way: bool,
    pub(super) is_closed: bool,
    area: u8,
    traversal: Traversal,
}

/// One direction of a usable link.
#[state]
pub(crate) struct LinkEdge {
    pub(crate) from: Location,
    pub(crate) to: Location,
    #[state(fraction_bits = 16)]
    pub(crate) cost: i64,
    pub(crate) link: LinkId,
    pub(crate) area: u8,
    pub(crate) traversal: Traversal,
}

impl LinkEdge {
    pub(crate) const MAX_COST: Fp = Fp::from_int(2 * MAX_EXTENT);

    pub(crate) fn takeoff(&self) -> Waypoint {
        Waypoint { vertex: self.from.vertex, link: Some(self.link) }
    }
}

impl Link {
    /// A link that works both ways and costs its length.
    pub fn new<P: Point>(from: P, to: P) -> Self {
        let ends = [from.to_world(), to.to_world()];
        Self { ends, cost: Fp::MIN, has_height: P::HAS_HEIGHT, ..Self::default() }
    }

    /// Lets it be taken only from its first point to its second.
    #[must_use]
    pub const fn one_way(self) -> Self {
        Self { is_one_way: true, ..self }
    }

    /// Sets the distance that it counts as, up to 60,000. Less than 0 counts as 0.
    #[must_use]
    pub const fn cost(self, cost: Fp) -> Self {
        Self { cost: cost.max(Fp::ZERO), ..self }
    }

    /// Sets its area type, by which filters price or forbid it. The default is 0.
    #[must_use]
    pub const fn area(self, area: u8) -> Self {
        Self { area, ..self }
    }

    /// Sets how agents get across. The default is [`Traversal::Glide`].
    #[must_use]
    pub const fn traversal(self, traversal: Traversal) -> Self {
        Self { traversal, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let (cost, most) = (self.cost, LinkEdge::MAX_COST);
        ensure!(cost <= most, "the link's cost is {cost}, past the limit of {most}");
        check_area(self.area)
    }

    pub(super) fn jumps(
        &self,
        link: LinkId,
        surface: &Surface<'_>,
    ) -> impl Iterator<Item = LinkEdge> + use<> {
        let attach = |end: usize| {
            let vertex = surface.mesh.frame.local(self.ends[end]);
            let probe = QueryPoint { vertex, has_height: self.has_height };
            surface.nearest(probe).filter(|spot| surface.is_within_snap(spot.vertex, probe))
        };
        let ends = (!self.is_closed).then(|| attach(0).zip(attach(1))).flatten();
        let Self { area, traversal, cost, is_one_way, .. } = *self;
        let forth = ends.map(|(from, to)| {
            let cost =
                if cost.is_negative() { from.vertex.distance(to.vertex) } else { cost.raw() };
            LinkEdge { from, to, cost, link, area, traversal, ..LinkEdge::default() }
        });
        let back =
            forth.filter(|_| !is_one_way).map(|it| LinkEdge { from: it.to, to: it.from, ..it });
        forth.into_iter().chain(back)
    }
}
