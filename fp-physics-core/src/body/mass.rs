//! A body's mass properties, from its shapes and options.

use crate::{
    BodyKind, Error, Locks, Mass, Space,
    error::require,
    number::{Length, Real, Speed, Vector, spin_axes},
    physics::ProfileOf,
    records::Tuning,
    scale::Scale,
    shape::Parts,
    space::{Bulk, Convex, Orientation},
};
use core::array;
use fp_arena::State;
use fp_math::Fp;

/// The fastest that a body turns about an axis, in radians a second.
pub(super) const MAX_ANGULAR_SPEED: i64 = 1024;

pub(super) fn check(mass: Real) -> Result<(), Error> {
    if mass < Real::ratio(999, 1_000_000_000_000) || mass > Real::from_int(1_000_000_000_000_000) {
        let mass = Mass(mass);
        return Err(Error::invalid(format_args!("a mass of {mass} is outside 1 µg to 1e15 kg")));
    }
    Ok(())
}

/// The profile of a body with these shapes, each with its density.
pub(crate) fn profile_of<'a, const D: usize, S: Space<D>>(
    kind: BodyKind,
    tuning: &Tuning,
    shapes: impl Iterator<Item = (Parts<'a, D, S>, Fp)> + Clone,
    scale: &Scale,
) -> Result<ProfileOf<D, S>, Error> {
    let mut profile =
        ProfileOf::<D, S> { axes: Orientation::IDENTITY, inner: Length::SPAN, ..State::ZERO };
    if kind == BodyKind::Static {
        return Ok(profile);
    }
    let mut radii = [Real::ZERO; D];
    if kind == BodyKind::Dynamic {
        radii = weigh::<D, S>(&mut profile, tuning, shapes.clone(), scale)?;
    }
    for (parts, _) in shapes {
        let (reach, rounding, inner) = match parts.convex() {
            Some(convex) => (convex.reach(profile.centre), convex.rounding(), convex.core().1),
            None => (
                parts.local_bounds().max.max(-parts.local_bounds().min).length(),
                Length::ZERO,
                Length::ZERO,
            ),
        };
        profile.core_reach = profile.core_reach.max(reach);
        profile.reach = profile.reach.max(reach + rounding);
        // A shape with no inside, such as a segment, cannot be sunk into.
        let inner = if inner > Length::ZERO { inner.max(scale.slop / 10) } else { scale.slop * 8 };
        profile.inner = profile.inner.min(inner);
    }

    let reach = if profile.reach > Length::ZERO { profile.reach } else { scale.metre }.to_real();
    for (axis, radius) in radii.into_iter().enumerate().take(spin_axes(D)) {
        if kind == BodyKind::Dynamic && tuning.locks.holds_spin::<D>(axis) {
            continue;
        }
        // The floor bounds every lever, and so keeps contacts within 32 bits.
        let radius = if radius.is_zero() { reach } else { radius.max(reach.shifted(-5)) };
        let by_surface = (radius / reach).min(Real::ONE).scale(Speed::LIMIT.0.into());
        let by_angle = scale.speed_of((radius * Real::from_int(MAX_ANGULAR_SPEED)).to_length());
        profile.inverse_gyration[axis] = radius.recip();
        profile.turn_per_spin[axis] = profile.inverse_gyration[axis] * scale.length_per_speed;
        profile.spin_limit[axis] = by_surface.min(by_angle);
    }
    Ok(profile)
}

/// Sets the mass, centre and axes, and returns the radii of gyration; zero where there are none.
fn weigh<'a, const D: usize, S: Space<D>>(
    profile: &mut ProfileOf<D, S>,
    tuning: &Tuning,
    shapes: impl Iterator<Item = (Parts<'a, D, S>, Fp)> + Clone,
    scale: &Scale,
) -> Result<[Real; D], Error> {
    let limit = (scale.metre * Real::from_fp(Tuning::REACH_METRES)).min(Length::SPAN / 2);
    // If nothing has density, the shapes still say how the mass is spread.
    let has_density = shapes.clone().any(|(_, density)| density > Fp::ZERO);
    let mut whole =
        Bulk::<D> { volume: Real::ZERO, centre: Vector::ZERO, spread: [[Real::ZERO; D]; D] };
    for (parts, density) in shapes {
        let not_convex = "a dynamic body cannot have a chain, a mesh, a height field or a level";
        let convex = parts.convex().ok_or_else(|| Error::invalid(not_convex))?;
        let bounds = parts.local_bounds();
        let is_near = bounds.min.is_within(limit) && bounds.max.is_within(limit);
        require(is_near, "a dynamic body's shape reaches more than 2 km from its origin")?;
        let mut bulk = convex.bulk();
        bulk.volume = bulk.volume * if has_density { Real::from_fp(density) } else { Real::ONE };
        whole = joined(whole, bulk);
    }

    let cubic_metre = (0..D).fold(Real::ONE, |volume, _| volume * scale.metre.to_real());
    profile.mass = match tuning.mass.is_zero() {
        false => tuning.mass,
        true if has_density && !whole.volume.is_zero() => whole.volume / cubic_metre,
        true => Real::ONE,
    };
    check(profile.mass)?;
    profile.centre = match tuning.has_centre {
        true => Vector::from_fn(|axis| Length::from_fp(tuning.centre[axis])),
        false => whole.centre,
    };

    if tuning.gyration != [Fp::ZERO; 3] {
        return Ok(array::from_fn(|axis| Real::from_fp(tuning.gyration[axis])));
    }
    let is_locked = [Locks::ROTATION_X, Locks::ROTATION_Y, Locks::ROTATION_Z]
        .map(|it| tuning.locks.contains(it));
    if D == 3 && is_locked.contains(&true) {
        // A lock names one of the body's own axes, so those serve as the principal ones.
        let spread = |axis: usize| whole.spread[axis % D][axis % D];
        return Ok(array::from_fn(|axis| (spread(axis + 1) + spread(axis + 2)).sqrt()));
    }
    let (axes, squares) = S::principal_axes(whole.spread);
    profile.axes = axes;
    Ok(squares.map(Real::sqrt))
}

/// Two bulks as one, by the parallel axis theorem.
fn joined<const D: usize>(a: Bulk<D>, b: Bulk<D>) -> Bulk<D> {
    if a.volume.is_zero() || b.volume.is_zero() {
        return if b.volume.is_zero() { a } else { b };
    }
    let volume = a.volume + b.volume;
    let (part_a, part_b, apart) = (a.volume / volume, b.volume / volume, b.centre - a.centre);
    let spread = array::from_fn(|i| {
        array::from_fn(|j| {
            let between = apart[i].to_real() * apart[j].to_real() * (part_a * part_b);
            a.spread[i][j] * part_a + b.spread[i][j] * part_b + between
        })
    });
    Bulk { volume, centre: a.centre + apart * part_b, spread }
}
