//! A body's records.

use crate::{
    foundation::{
        BodyId, Error, Length, NONE, SoftFloat, Speed, Unit, Vector, in_range, require, round_wide,
    },
    geometry::{Orientation, Placement, Precession},
};
use core::ops::BitOr;
use fp_arena::state;
use fp_math::{Fp, fp};

/// What moves a body.
#[state]
#[derive(Hash)]
#[non_exhaustive]
pub enum BodyKind {
    /// Nothing: it stays where it is put.
    Static,
    /// Its own velocity, which nothing else changes.
    Kinematic,
    /// Gravity, forces, contacts and joints.
    Dynamic,
}

/// Ways in which a body may not move. Combine them with `|`.
#[state]
#[derive(Hash)]
pub struct Locks(u8);

impl Locks {
    /// Free in every way.
    pub const NONE: Self = Self(0);
    /// No movement along the world's x axis.
    pub const X: Self = Self(1);
    /// No movement along the world's y axis.
    pub const Y: Self = Self(2);
    /// No movement along the world's z axis.
    pub const Z: Self = Self(4);
    /// No turning about the body's x axis.
    pub const ROTATION_X: Self = Self(8);
    /// No turning about the body's y axis.
    pub const ROTATION_Y: Self = Self(16);
    /// No turning about the body's z axis, which is the only one in 2D.
    pub const ROTATION_Z: Self = Self(32);
    /// No turning at all.
    pub const ROTATION: Self = Self(56);

    /// Whether all of `other`'s locks are among these.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub(crate) fn holds_axis(self, axis: usize) -> bool {
        self.0 >> axis & 1 != 0
    }

    pub(crate) fn holds_any_axis(self) -> bool {
        self.0 & 7 != 0
    }

    /// By the index of an angular component.
    pub(crate) fn holds_spin<const D: usize>(self, axis: usize) -> bool {
        if D == 2 { self.contains(Self::ROTATION_Z) } else { self.holds_axis(3 + axis) }
    }
}

impl BitOr for Locks {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[state(axes)]
pub(crate) struct BodyRecord<const D: usize, O> {
    /// The position and rotation of the body's origin.
    pub pose: Placement<D, O>,
    /// The velocity of the centre of mass.
    pub velocity: Velocity<D>,
    /// About each principal axis, the angular velocity times the radius of gyration.
    pub spin: Velocity<D>,
    pub user_data: u64,
    /// An index of the interned [`MassProperties`]. Saved worlds fix this name and the next.
    pub profile: u32,
    /// An index of the interned [`BodySettings`].
    pub tuning: u32,
    pub first_shape: u32,
    pub first_joint: u32,
    /// Its place in the list of awake bodies, or `NONE`.
    pub slot: u32,
    /// While it sleeps, the next in the ring of its island; otherwise `NONE`.
    pub next_asleep: u32,
    /// While it sleeps, the head of a chain of contacts that wake with it.
    pub first_dormant: u32,
    /// For how long it has been at rest.
    pub rest_ticks: u8,
    pub kind: BodyKind,
    pub enabled: bool,
    pub frozen: bool,
    pub tremor: Tremor,
}

/// Where a slow body has stayed.
#[state]
pub(crate) struct Tremor {
    /// The low bits of its position and rotation.
    pub place: [i8; 7],
    /// How many checks in a row have found it there.
    pub checks: u8,
}

/// One speed for each axis.
pub(crate) type Velocity<const D: usize> = [Speed; D];

impl<const D: usize, O: Orientation<D>> BodyRecord<D, O> {
    #[inline(always)]
    pub(crate) fn is_awake(&self) -> bool {
        self.slot != NONE
    }

    #[inline(always)]
    pub(crate) fn is_asleep(&self) -> bool {
        self.next_asleep != NONE
    }

    /// Starts its wait for sleep again.
    #[inline(always)]
    pub(crate) fn restart_rest(&mut self) {
        (self.rest_ticks, self.tremor.checks) = (0, 0);
    }

    /// Whether contacts and joints can push it.
    #[inline(always)]
    pub(crate) fn is_movable(&self) -> bool {
        self.kind == BodyKind::Dynamic && !self.frozen
    }

    /// Whether a step would leave it where it is, were nothing to push it.
    #[inline]
    pub(crate) fn is_still(&self) -> bool {
        self.frozen || (self.velocity, self.spin) == ([Speed::ZERO; D], [Speed::ZERO; D])
    }

    /// Whether it is either awake or asleep.
    #[inline(always)]
    pub(crate) fn is_simulated(&self) -> bool {
        self.kind != BodyKind::Static && self.enabled
    }
}

/// A body's options.
#[state(no_default)]
pub(crate) struct BodySettings {
    pub gravity_scale: Fp,
    pub linear_damping: Fp,
    pub angular_damping: Fp,
    /// Zero takes the mass from the shapes.
    pub mass: SoftFloat,
    /// Used if `has_centre`.
    pub centre: [Fp; 3],
    /// All zero takes the radii of gyration from the shapes.
    pub gyration: [Fp; 3],
    pub has_centre: bool,
    pub locks: Locks,
    pub bullet: bool,
    pub can_sleep: bool,
    /// Set for a character with a mass that is on its way through a one-way shape.
    pub passes_one_way: bool,
}

impl Default for BodySettings {
    fn default() -> Self {
        Self { gravity_scale: Fp::ONE, can_sleep: true, ..<Self as fp_arena::State>::ZERO }
    }
}

impl BodySettings {
    /// How far a dynamic body's shapes may reach from its origin on an axis.
    pub(crate) const REACH_METRES: Fp = fp!(2000);

    pub(crate) fn check(&self, metre: Length) -> Result<(), Error> {
        let reach = metre.to_fp() * Self::REACH_METRES;
        in_range("the gravity scale", self.gravity_scale, fp!(-100), fp!(100))?;
        in_range("the linear damping", self.linear_damping, Fp::ZERO, fp!(1000))?;
        in_range("the angular damping", self.angular_damping, Fp::ZERO, fp!(1000))?;
        for axis in 0..3 {
            in_range("the centre of mass", self.centre[axis], -reach, reach)?;
            in_range("a radius of gyration", self.gyration[axis], Fp::ZERO, reach)?;
        }
        require(self.mass.is_valid(), "the mass is damaged")
    }

    /// Whether its velocity changes between sub-steps by more than gravity.
    #[inline(always)]
    pub(crate) fn is_damped_or_locked(&self) -> bool {
        let damping = self.linear_damping.raw() | self.angular_damping.raw();
        damping != 0 || self.locks.holds_any_axis()
    }
}

/// Mass, inertia and extents: what follows from a body's shapes and settings.
#[state]
pub(crate) struct MassProperties<const D: usize, O> {
    /// In kilograms. Bodies that nothing can push have one too.
    pub mass: SoftFloat,
    /// The centre of mass, in the body's frame.
    pub centre: Vector<D>,
    /// From the principal axes to the body's.
    pub axes: O,
    /// Zero about a locked axis.
    pub inverse_gyration: [SoftFloat; D],
    /// The greatest of those, and in 3D each over that.
    pub greatest_inverse_gyration: SoftFloat,
    pub gyration_ratios: [Unit; 3],
    pub precession: Precession,
    /// The raw angle that one raw unit of spin turns it by in a sub-step.
    pub turn_per_spin: [SoftFloat; D],
    /// The radius of gyration about each axis where the body's joints raised it, and otherwise zero.
    pub raised_gyration: [SoftFloat; D],
    /// The fastest spin about each axis, as a raw [`Speed`].
    pub spin_limit: [i64; D],
    /// No point of the body is farther from the centre.
    pub reach: Length,
    /// The same without the shapes' rounding.
    pub core_reach: Length,
    /// In 3D, the same from each principal axis. A log that rolls moves its outline far less than one that topples.
    pub axis_reaches: [Length; D],
    /// Each of its shapes holds a ball of about this radius.
    pub inner: Length,
}

impl<const D: usize, O: Orientation<D>> MassProperties<D, O> {
    /// From the principal axes to the world's.
    #[inline(always)]
    pub(crate) fn world_axes(&self, rotation: O) -> O {
        if D == 2 || self.axes == O::IDENTITY { rotation } else { rotation.compose(self.axes) }
    }

    /// Whether no turn changes its outline.
    #[inline(always)]
    pub(crate) fn is_ball(&self) -> bool {
        self.core_reach == Length::ZERO && self.reach > Length::ZERO
    }

    /// The most that a turn about the principal axes moves its outline.
    #[inline(always)]
    pub(crate) fn turning(&self, turn: Vector<D>) -> Length {
        let whole = turn.arc(self.core_reach);
        let by_axis = Vector::from_fn(|axis| turn[axis].abs()).dot_wide(Vector(self.axis_reaches));
        if D == 2 { whole } else { whole.min(Length(round_wide(by_axis, Length::BITS))) }
    }

    /// From the body's origin to its centre of mass, in world axes.
    #[inline(always)]
    pub(crate) fn arm(&self, rotation: O) -> Vector<D> {
        if self.centre == Vector::ZERO { self.centre } else { rotation.rotate(self.centre) }
    }

    /// Raw spins, held to their limits.
    #[inline(always)]
    pub(crate) fn clamped_spin(&self, spin: [i64; D]) -> [Speed; D] {
        core::array::from_fn(|axis| {
            Speed::clamped_to(spin[axis], Speed(self.spin_limit[axis] as i32))
        })
    }
}

/// What forces add to a body in each sub-step of the next tick.
#[state]
pub(crate) struct AppliedForce<const D: usize> {
    pub body: BodyId,
    pub velocity: [Speed; D],
    pub spin: [Speed; D],
}
