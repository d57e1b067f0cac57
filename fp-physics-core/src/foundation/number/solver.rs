//! The two 32-bit formats of the solver's lanes.

use super::{Length, SoftFloat, additive};
use bytemuck::{Pod, Zeroable};
use fp_arena::state;

/// Solver units a second, in Q11.20. A solver unit is the power of two at or just above a metre.
///
/// Three more things are measured as speeds, which is what lets them fit 32 bits at any mass:
/// a *spin* is an angular velocity times the radius of gyration; an *impulse* is divided by the
/// pair's reduced mass; and a *gap* is the speed that would close it in one sub-step.
#[state(fraction_bits = 20)]
#[derive(PartialOrd, Ord, Hash, Pod, Zeroable)]
pub struct Speed(pub i32);

additive!(Speed);

impl Speed {
    /// Fractional bits.
    pub const BITS: u32 = 20;
    /// Each component of a body's velocity and spin is held to this.
    pub const LIMIT: Self = Self(500 << Self::BITS);
    /// Gaps are held to this.
    pub const GAP_LIMIT: Self = Self(250 << Self::BITS);
    /// No accumulated impulse passes this.
    pub const IMPULSE_LIMIT: Self = Self(512 << Self::BITS);

    /// A raw value, held to [`LIMIT`](Self::LIMIT).
    #[inline(always)]
    pub fn clamped(raw: i64) -> Self {
        Self::clamped_to(raw, Self::LIMIT)
    }

    /// A raw value, held to `limit`.
    #[inline(always)]
    pub fn clamped_to(raw: i64, limit: Self) -> Self {
        Self(raw.min(limit.0.into()).max(-i64::from(limit.0)) as i32)
    }
}

/// A row coefficient in Q6.25: an arm over a radius of gyration, or a friction coefficient.
#[state(fraction_bits = 25)]
#[derive(PartialOrd, Ord, Hash, Pod, Zeroable)]
pub struct Coefficient(pub i32);

additive!(Coefficient);

impl Coefficient {
    /// Fractional bits.
    pub const BITS: u32 = 25;
    /// One.
    pub const ONE: Self = Self(1 << Self::BITS);
    /// Angular Jacobians are held to this. Radii of gyration are at least 1/32 of a body's reach, so only
    /// the speculative contacts of the smallest bodies meet it.
    pub const LIMIT: Self = Self(48 << Self::BITS);

    /// `arm * inverse_gyration`, held to [`LIMIT`](Self::LIMIT).
    #[inline(always)]
    pub fn new(arm: Length, inverse_gyration: SoftFloat) -> Self {
        let limit = i64::from(Self::LIMIT.0);
        let raw = inverse_gyration.shifted(Self::BITS as i32 - Length::BITS as i32).scale(arm.0);
        Self(raw.clamp(-limit, limit) as i32)
    }
}
