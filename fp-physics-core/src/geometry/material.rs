//! A shape's surface, density and collision options.

use super::filter::Filter;
use crate::foundation::{Coefficient, Direction, Error, Length, in_range, require};
use core::array;
use fp_arena::{State, state};
use fp_math::{Fp, fp, precise::sqrt_u64};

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
    pub friction_root: Coefficient,
    pub filter: Filter,
    pub sensor: bool,
    pub events: bool,
    pub hook: bool,
    /// Whether, as a sensor, it sees what crosses it within a tick.
    pub continuous: bool,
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
    pub(crate) const MAX_RESTITUTION: Fp = fp!(16);

    pub(crate) fn set_friction(&mut self, friction: Fp) {
        self.friction = friction;
        self.friction_root = Self::root(friction);
    }

    fn root(friction: Fp) -> Coefficient {
        let friction = friction.clamp(Fp::ZERO, Self::MAX_FRICTION).raw() as u64;
        Coefficient(sqrt_u64(friction << (2 * Coefficient::BITS - 16)) as i32)
    }

    /// The geometric mean of the two frictions.
    #[inline(always)]
    pub(crate) fn friction_with(&self, other: &Self) -> Coefficient {
        let product = i64::from(self.friction_root.0) * i64::from(other.friction_root.0);
        Coefficient((product >> Coefficient::BITS) as i32)
    }

    /// Whether it stops all that its filter meets.
    #[inline(always)]
    pub(crate) fn is_always_solid(&self) -> bool {
        !self.sensor && !self.hook && !self.is_one_way()
    }

    #[inline(always)]
    pub(crate) fn is_one_way(&self) -> bool {
        is_set(self.one_way)
    }

    #[inline(always)]
    pub(crate) fn is_conveyor(&self) -> bool {
        is_set(self.surface_velocity)
    }

    /// Whether a contact with it may bounce.
    #[inline(always)]
    pub(crate) fn may_bounce(&self) -> bool {
        self.restitution > Fp::ZERO || self.hook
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
        in_range("the restitution", self.restitution, Fp::ZERO, Self::MAX_RESTITUTION)?;
        in_range("the rolling resistance", self.rolling_resistance, Fp::ZERO, Fp::ONE)?;
        let limit = (speed_limit / 5).to_fp();
        for speed in self.surface_velocity {
            in_range("the surface velocity", speed, -limit, limit)?;
        }
        require(self.friction_root == Self::root(self.friction), "the friction is damaged")
    }
}

#[inline(always)]
fn is_set([x, y, z]: [Fp; 3]) -> bool {
    x.raw() | y.raw() | z.raw() != 0
}
