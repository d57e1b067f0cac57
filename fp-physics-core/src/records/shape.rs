//! A shape's records.

use crate::{
    Error, Filter,
    error::{in_range, require},
    ids::NONE,
    number::{Direction, Length, Lever},
    scale::Travel,
};
use core::array;
use fp_arena::{AssetId, State, state};
use fp_math::{Fp, fp, precise::sqrt_u64};

#[state]
pub(crate) struct ShapeRecord {
    pub user_data: u64,
    pub body: u32,
    /// The body's next shape, or `NONE`.
    pub next: u32,
    pub geometry: u32,
    pub material: u32,
}

/// Either an asset, or a head and a run of the shared list of elements.
#[state]
pub(crate) struct GeometryRecord<H, L> {
    pub head: H,
    pub level: Option<AssetId<L>>,
    pub start: u32,
    pub len: u32,
}

/// A shape's options.
#[state(no_default)]
pub(crate) struct Material {
    pub density: Fp,
    pub friction: Fp,
    pub restitution: Fp,
    pub rolling_resistance: Fp,
    /// In the body's frame.
    pub surface_velocity: [Fp; 3],
    /// In the body's frame; zero if the shape is solid from every side.
    pub one_way: [Fp; 3],
    /// Kept so that mixing two frictions takes no root.
    pub friction_root: Lever,
    pub filter: Filter,
    pub sensor: bool,
    pub events: bool,
    pub hook: bool,
}

impl Default for Material {
    fn default() -> Self {
        let mut material = Self { density: Fp::ONE, filter: Filter::default(), ..Self::ZERO };
        material.set_friction(fp!(0.6));
        material
    }
}

impl Material {
    pub(crate) const MAX_FRICTION: Fp = fp!(16);

    pub(crate) fn set_friction(&mut self, friction: Fp) {
        self.friction = friction;
        self.friction_root = Self::root(friction);
    }

    fn root(friction: Fp) -> Lever {
        let friction = friction.clamp(Fp::ZERO, Self::MAX_FRICTION).raw() as u64;
        Lever(sqrt_u64(friction << (2 * Lever::BITS - 16)) as i32)
    }

    /// The geometric mean of the two frictions.
    #[inline(always)]
    pub(crate) fn friction_with(&self, other: &Self) -> Lever {
        let product = i64::from(self.friction_root.0) * i64::from(other.friction_root.0);
        Lever((product >> Lever::BITS) as i32)
    }

    /// The side from which a one-way shape is solid.
    #[inline]
    pub(crate) fn solid_side<const D: usize>(&self) -> Option<Direction<D>> {
        let side = array::from_fn(|axis| self.one_way[axis].raw());
        if side == [0; D] { None } else { Direction::toward(side) }
    }

    /// `speed_limit` is in game units a second.
    pub(crate) fn check(&self, speed_limit: Length) -> Result<(), Error> {
        in_range("the density", self.density, Fp::ZERO, fp!(1e12))?;
        in_range("the friction", self.friction, Fp::ZERO, Self::MAX_FRICTION)?;
        in_range("the restitution", self.restitution, Fp::ZERO, Fp::ONE)?;
        in_range("the rolling resistance", self.rolling_resistance, Fp::ZERO, Fp::ONE)?;
        let limit = (speed_limit / 5).to_fp();
        for speed in self.surface_velocity {
            in_range("the surface velocity", speed, -limit, limit)?;
        }
        require(self.friction_root == Self::root(self.friction), "the friction is damaged")
    }
}

/// Why the broad phase must look at a shape again. Each includes those before it.
#[state]
#[derive(PartialOrd, Ord)]
pub(crate) enum Mark {
    Clean,
    /// It may have new neighbours.
    Outgrown,
    /// Its contacts are out of date.
    Moved,
    /// It was removed or replaced: its contacts are void.
    Reset,
}

/// What the broad phase keeps for each slot of the shape pool.
#[state]
pub(crate) struct Proxy {
    /// How far the shape can move before it might leave its box in the tree.
    pub room: Travel,
    /// The next marked shape, or `NONE`.
    pub next_marked: u32,
    pub mark: Mark,
}

impl Proxy {
    pub(crate) const CLEAN: Self = Self { next_marked: NONE, ..Self::ZERO };

    /// Marks the proxy of `shape`, and adds it to the chain that starts at `first`.
    #[inline]
    pub(crate) fn raise(&mut self, shape: u32, mark: Mark, first: &mut u32) {
        if self.mark == Mark::Clean {
            self.next_marked = core::mem::replace(first, shape);
        }
        self.mark = self.mark.max(mark);
    }
}
