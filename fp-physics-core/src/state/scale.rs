//! The constants that follow from the settings, and conversions to and from the solver's units.

use super::settings::SettingsRecord;
use crate::{
    foundation::{Error, Length, SoftFloat, Speed, Vector, round_shift},
    geometry::{Components, Softness, SolverContext, Tolerance, vector_in},
};
use fp_arena::state;
use fp_math::Fp;

/// A short distance in 2^-24 solver units: how far a shape has moved, or may move unchecked.
pub(crate) type Travel = i32;

/// Displacements are held to this, 32 solver units, so that sums of a few fit.
pub(crate) const FAR: Travel = 1 << 29;

#[state]
pub(crate) struct Scale {
    /// The raw length that one raw unit of speed covers in a sub-step.
    pub length_per_speed: SoftFloat,
    /// Its inverse.
    pub gap_per_length: SoftFloat,
    pub metre: Length,
    /// 5 mm: distances under this do not matter.
    pub slop: Length,
    /// A body that moves less than this in a tick is at rest: 5 cm a second.
    pub rest_travel: Length,
    pub context: SolverContext,
    /// What gravity adds in a sub-step.
    pub gravity: [Speed; 3],
    pub bounce_threshold: Speed,
    pub hit_threshold: Speed,
    /// The speed that covers half the margin in a tick.
    pub swift: Speed,
    /// A solver unit is `2^unit_bits` of the game's.
    pub unit_bits: u32,
    pub tick_rate: u32,
    pub sub_steps: u32,
    pub is_continuous: bool,
}

impl Scale {
    /// The settings must have passed their check.
    pub(crate) fn new(settings: &SettingsRecord) -> Self {
        let metre = Length::from_fp(settings.units_per_metre);
        let unit_bits = (metre.0 as u64).next_power_of_two().ilog2() - Length::BITS;
        let rate = i64::from(settings.tick_rate * settings.sub_steps);
        let speed_bits = Length::BITS - Speed::BITS + unit_bits;
        let length_per_speed = SoftFloat::ratio(1 << speed_bits, rate);
        let speed = |metres_per_second: Fp| {
            Speed::clamped(round_shift(
                (metre * SoftFloat::from_fp(metres_per_second)).0,
                speed_bits,
            ))
        };
        // Contacts are springs of 40 Hz by default. Softer ones let tall stacks buckle, and ones
        // nearer the sub-step rate ring under heavy loads.
        let cycles = SoftFloat::ratio(1, 6).min(SoftFloat::ratio(120, rate));
        let damping_ratio = SoftFloat::from_int(10);
        let per_sub_step = SoftFloat::ratio(1 << 16, rate << speed_bits);
        Self {
            length_per_speed,
            gap_per_length: length_per_speed.recip(),
            metre,
            slop: metre / 200,
            rest_travel: metre / (20 * i64::from(settings.tick_rate)),
            context: SolverContext {
                soft: Softness::new(cycles, damping_ratio),
                firm: Softness::new(cycles.shifted(1), damping_ratio),
                max_push: speed(Fp::from_int(3)),
                ..Default::default()
            },
            gravity: settings.gravity.map(|it| Speed::clamped(per_sub_step.scale(it.raw()))),
            bounce_threshold: speed(settings.bounce_threshold),
            hit_threshold: speed(settings.hit_threshold),
            swift: speed(Fp::from_int(settings.tick_rate as i32) / Fp::from_int(100)),
            unit_bits,
            tick_rate: settings.tick_rate,
            sub_steps: settings.sub_steps,
            is_continuous: settings.continuous,
            ..Self::default()
        }
    }

    /// 2 cm: shapes closer than this have a contact.
    #[inline(always)]
    pub(crate) fn margin(&self) -> Length {
        self.slop * 4
    }

    /// The tolerances for shapes that hold a ball of this radius.
    #[inline(always)]
    pub(crate) fn tolerance(&self, inner: Length) -> Tolerance {
        Tolerance { margin: self.margin(), slop: self.slop.min(inner / 8), reach: Length::ZERO }
    }

    /// The raw speed that closes the margin in a sub-step, and at most the 4.8 m/s that it is by default.
    #[inline]
    pub(crate) fn hard_blow(&self) -> i64 {
        self.gap_per_length.scale(self.margin().0).min(i64::from(self.context.max_push.0) * 8 / 5)
    }

    /// What gravity adds to a speed in a sub-step, raw. It is the impulse that bears a body's weight.
    #[inline]
    pub(crate) fn weight(&self) -> i64 {
        self.gravity.iter().map(|it| i64::from(it.0).abs()).sum()
    }

    /// A raw impulse that bears nothing: 6 mm/s, or a seventh of the weight with the default settings.
    #[inline]
    pub(crate) fn negligible_load(&self) -> i64 {
        i64::from(self.context.max_push.0) / 512
    }

    /// About how far a contact gives under one body's weight.
    #[inline]
    pub(crate) fn sag(&self) -> Length {
        Length(self.length_per_speed.scale(self.weight()))
    }

    /// The fastest that a body moves along an axis, in game units a second.
    #[inline]
    pub(crate) fn speed_limit(&self) -> Length {
        self.metre * 500
    }

    /// Whether a body that has been at rest for so many ticks may sleep: after half a second.
    #[inline]
    pub(crate) fn has_rested(&self, rest_ticks: u8) -> bool {
        u32::from(rest_ticks) >= self.tick_rate / 2
    }

    /// The raw speed up to which an impact does not bounce. The threshold ends a run of ever smaller
    /// bounces. An elastic one has no such run, and each that is cut off drains its scene.
    #[inline]
    pub(crate) fn slowest_bounce(&self, is_elastic: bool) -> i64 {
        i64::from(self.bounce_threshold.0) / if is_elastic { 8 } else { 1 }
    }

    /// Sub-steps a second.
    #[inline]
    pub(crate) fn sub_step_rate(&self) -> i64 {
        i64::from(self.tick_rate * self.sub_steps)
    }

    /// A raw speed in game units a second.
    #[inline(always)]
    pub(crate) fn per_second(&self, speed: i64) -> Length {
        Length(speed << (Length::BITS - Speed::BITS + self.unit_bits))
    }

    /// Game units a second as a raw speed, which may pass [`Speed::LIMIT`].
    #[inline(always)]
    pub(crate) fn speed_of(&self, per_second: Length) -> i64 {
        round_shift(per_second.0, Length::BITS - Speed::BITS + self.unit_bits)
    }

    /// A public velocity, refused if it is over the limit.
    #[inline]
    pub(crate) fn velocity_in<const D: usize>(
        &self,
        velocity: impl Components<D>,
    ) -> Result<Vector<D>, Error> {
        vector_in("a velocity", velocity, self.speed_limit())
    }

    /// A distance rounded up. A negative one must be within 32 solver units.
    #[inline(always)]
    pub(crate) fn travel(&self, distance: Length) -> Travel {
        let shift = 8 + self.unit_bits;
        ((distance.0 + (1 << shift) - 1) >> shift).min(FAR.into()) as Travel
    }

    /// The inverse of [`travel`](Self::travel).
    #[inline(always)]
    pub(crate) fn length_of(&self, travel: Travel) -> Length {
        Length(i64::from(travel) << (8 + self.unit_bits))
    }

    /// How far a raw speed goes in a tick, or 0 if the margin covers that.
    #[inline(always)]
    pub(crate) fn travel_at(&self, speed: i64) -> Travel {
        if speed <= i64::from(self.swift.0) {
            0
        } else {
            (16 * speed / i64::from(self.tick_rate)).min(FAR.into()) as Travel
        }
    }

    /// A distance rounded down, so that any greater [`travel`](Self::travel) uses it up.
    #[inline(always)]
    pub(crate) fn slack(&self, distance: Length) -> Travel {
        (distance.0 >> (8 + self.unit_bits)).clamp(0, i64::from(FAR) - 1) as Travel
    }
}
