//! Area types, regions, and what they cost to cross.

use crate::{Error, error::ensure};
use fp_arena::{Id, state};
use fp_math::{Fp, fp};

/// The number of area types. Area 0 is the default.
pub const AREAS: usize = 32;

/// Names a filter that agents can share.
pub type FilterId = Id<Filter>;

/// What a piece of surface is: its area type, which filters price, and its region, which can be
/// closed at run time. Both default to 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    pub(crate) area: u8,
    pub(crate) region: u16,
}

impl Mark {
    /// Area 0 and region 0.
    pub const fn new() -> Self {
        Self { area: 0, region: 0 }
    }

    /// Sets the area type, which must be under [`AREAS`].
    #[must_use]
    pub const fn area(self, area: u8) -> Self {
        Self { area, ..self }
    }

    /// Sets the region.
    #[must_use]
    pub const fn region(self, region: u16) -> Self {
        Self { region, ..self }
    }

    /// The mark as one number, for baking.
    pub(crate) fn label(self) -> Result<u32, Error> {
        check_area(self.area)?;
        Ok(u32::from(self.area) | u32::from(self.region) << 8)
    }

    pub(crate) fn from_label(label: u32) -> Self {
        Self { area: label as u8, region: (label >> 8) as u16 }
    }
}

pub(crate) fn check_area(area: u8) -> Result<(), Error> {
    ensure!(usize::from(area) < AREAS, "area {area} does not exist: the last is {}", AREAS - 1);
    Ok(())
}

/// Which area types may be entered, and what each costs for a unit of distance.
///
/// The default allows all at a cost of 1.
#[state]
pub struct Filter {
    /// What each cost has over 1, so that all zeros are the default.
    #[state(fraction_bits = 16)]
    surcharges: [i32; 32],
    excluded: u32,
}

impl Filter {
    const MIN_COST: Fp = fp!(0.0625);
    const MAX_COST: Fp = fp!(1024);

    /// Allows every area at a cost of 1.
    pub const fn new() -> Self {
        <Self as fp_arena::State>::ZERO
    }

    /// Sets an area's cost, clamped to between 1/16 and 1024. No surface has an area of [`AREAS`]
    /// or more, so those are ignored.
    #[must_use]
    pub fn cost(mut self, area: u8, cost: Fp) -> Self {
        if let Some(surcharge) = self.surcharges.get_mut(usize::from(area)) {
            *surcharge = (cost.clamp(Self::MIN_COST, Self::MAX_COST) - Fp::ONE).raw() as i32;
        }
        self
    }

    /// Forbids an area, both its surface and its links.
    #[must_use]
    pub fn exclude(mut self, area: u8) -> Self {
        self.excluded |= 1_u32.checked_shl(area.into()).unwrap_or(0);
        self
    }

    /// One bit for each forbidden area.
    pub(crate) fn excluded(&self) -> u32 {
        self.excluded
    }

    /// The cost of an area, with 16 fractional bits.
    pub(crate) fn rate(&self, area: u8) -> i64 {
        i64::from(self.surcharges[usize::from(area)]) + Fp::ONE.raw()
    }

    /// The lowest and highest [`rate`](Self::rate) among the allowed ones of a set of areas.
    pub(crate) fn rates(&self, areas: u32) -> (i64, i64) {
        let allowed = (0..AREAS as u8).filter(|area| (areas & !self.excluded) >> area & 1 == 1);
        let rates = allowed.map(|area| self.rate(area));
        rates.fold((Self::MAX_COST.raw(), 0), |(low, high), rate| (low.min(rate), high.max(rate)))
    }

    pub(crate) fn is_valid(&self) -> bool {
        let (low, high) = (Self::MIN_COST.raw(), Self::MAX_COST.raw());
        (0..AREAS as u8).all(|area| (low..=high).contains(&self.rate(area)))
    }
}
