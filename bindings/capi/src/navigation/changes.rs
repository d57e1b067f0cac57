//! Changing the surface: obstacles, links and regions.

use super::FpNav;
use crate::{
    boundary::{FpStatus, Growable, In, Out, Result, Size},
    math::{FpOptional, FpVec2, FpVec3},
    state::FpArena,
};
use fp_math::Fp;
use fp_nav::{Link, LinkId, Obstacle, ObstacleId, Traversal};

/// Names an obstacle, or with 0 none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct FpObstacleId {
    bits: u64,
}

id!(FpObstacleId, ObstacleId);

/// Names a link, or with 0 none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct FpLinkId {
    bits: u64,
}

id!(FpLinkId, LinkId);

/// A footprint that is cut out of the mesh, grown by the mesh's agent radius.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpObstacleDef {
    size: u32,
    /// The middle of its base.
    position: FpVec3,
    /// Of a rectangle, along x and z.
    half_extents: FpVec2,
    /// If it is set, the footprint is a circle.
    radius: FpOptional,
    /// How far it is turned, in radians from x toward z.
    angle: Fp,
    /// How far it rises above its position. If it is unset, 2.
    height: FpOptional,
}

impl Growable for FpObstacleDef {}

impl From<FpObstacleDef> for Obstacle {
    fn from(def: FpObstacleDef) -> Self {
        let obstacle = match def.radius.get() {
            Some(radius) => Self::circle(def.position, radius),
            None => Self::rectangle(def.position, def.half_extents),
        };
        def.height.apply(obstacle.angle(def.angle), Self::height)
    }
}

enumeration! {
    /// How an agent gets across a link.
    enum FpTraversal {
        /// In a straight line, at its top speed.
        Glide = 0,
        /// Within one step.
        Instant = 1,
        /// It waits at the start until the game finishes the link.
        Manual = 2,
    }
}

mirror!(FpTraversal, Traversal: Glide, Instant, Manual);

/// A way between two points that does not lead over the surface: a ladder, a jump or a teleporter.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpLinkDef {
    size: u32,
    /// The default is to glide.
    traversal: FpTraversal,
    /// One end.
    start: FpVec3,
    /// The other.
    end: FpVec3,
    /// The distance that it counts as. If it is unset, its length.
    cost: FpOptional,
    /// Its area type, below 32.
    area: u8,
    /// Whether it leads only from its start to its end.
    one_way: bool,
}

impl Growable for FpLinkDef {}

impl FpLinkDef {
    fn to_link(self) -> Result<Link> {
        let link =
            Link::new(self.start, self.end).area(self.area).traversal(self.traversal.try_into()?);
        Ok(self.cost.apply(if self.one_way { link.one_way() } else { link }, Link::cost))
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
extern "C" fn fp_obstacle_def_init(def: Out<FpObstacleDef>, size: Size) -> FpStatus {
    def.init(size)
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
extern "C" fn fp_link_def_init(def: Out<FpLinkDef>, size: Size) -> FpStatus {
    def.init(size)
}

/// Cuts an obstacle out of the mesh. Agents under it step aside.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_add_obstacle(
    arena: FpArena,
    nav: FpNav,
    def: In<FpObstacleDef>,
    obstacle: Out<FpObstacleId>,
) -> FpStatus {
    nav.edit(arena, |nav, arena| {
        obstacle.fill("obstacle", || Ok(nav.add_obstacle(arena, def.def("def")?.into())?.into()))
    })
}

/// Moves or reshapes an obstacle.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_set_obstacle(
    arena: FpArena,
    nav: FpNav,
    obstacle: FpObstacleId,
    def: In<FpObstacleDef>,
) -> FpStatus {
    nav.edit(arena, |nav, arena| {
        Ok(nav.set_obstacle(arena, obstacle.into(), def.def("def")?.into())?)
    })
}

/// Gives back the surface under an obstacle.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_remove_obstacle(
    arena: FpArena,
    nav: FpNav,
    obstacle: FpObstacleId,
) -> FpStatus {
    nav.edit(arena, |nav, arena| Ok(nav.remove_obstacle(arena, obstacle.into())?))
}

/// Adds a link. It is unusable while either end is off the open surface.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_add_link(
    arena: FpArena,
    nav: FpNav,
    def: In<FpLinkDef>,
    link: Out<FpLinkId>,
) -> FpStatus {
    nav.edit(arena, |nav, arena| {
        link.fill("link", || Ok(nav.add_link(arena, def.def("def")?.to_link()?)?.into()))
    })
}

/// Switches a link on or off. An agent that is on it still gets across.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_set_link_open(
    arena: FpArena,
    nav: FpNav,
    link: FpLinkId,
    open: bool,
) -> FpStatus {
    nav.edit(arena, |nav, arena| Ok(nav.set_link_open(arena, link.into(), open)?))
}

/// Removes a link.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_remove_link(arena: FpArena, nav: FpNav, link: FpLinkId) -> FpStatus {
    nav.edit(arena, |nav, arena| Ok(nav.remove_link(arena, link.into())?))
}

/// Opens or closes all surface that was baked with this region, such as a door.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_set_region_open(
    arena: FpArena,
    nav: FpNav,
    region: u16,
    open: bool,
) -> FpStatus {
    nav.edit(arena, |nav, arena| Ok(nav.set_region_open(arena, region, open)?))
}
