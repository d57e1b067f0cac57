//! A body's mass properties, from its shapes and options.

use super::{
    body::{BodyKind, BodySettings, Locks},
    joint::JointKind,
    regions::{BodyOf, MassPropertiesOf},
    scale::Scale,
    store::Store,
};
use crate::{
    foundation::{
        Aabb, Direction, Error, Length, Mass, SoftFloat, Speed, Unit, Vector, require, spin_axes,
    },
    geometry::{Convex, ConvexOf, Dimension, MassData, Orientation, Parts},
};
use core::array;
use fp_arena::State;
use fp_math::Fp;

/// The fastest that a body turns about an axis, in radians a second.
pub(crate) const MAX_ANGULAR_SPEED: i64 = 1024;

pub(crate) fn check_mass(mass: SoftFloat) -> Result<(), Error> {
    if mass < SoftFloat::ratio(999, 1_000_000_000_000)
        || mass > SoftFloat::from_int(1_000_000_000_000_000)
    {
        let mass = Mass(mass);
        return Err(Error::invalid(format_args!("a mass of {mass} is outside 1 µg to 1e15 kg")));
    }
    Ok(())
}

/// The mass properties of a body with these shapes, each with its density. `min_gyration` is
/// asked once the centre of mass and the principal axes are known.
pub(crate) fn compute_mass_properties<'a, const D: usize, S: Dimension<D>>(
    kind: BodyKind,
    settings: &BodySettings,
    shapes: impl Iterator<Item = (Parts<'a, D, S>, Fp)> + Clone,
    min_gyration: impl FnOnce(&MassPropertiesOf<D, S>) -> [SoftFloat; D],
    scale: &Scale,
) -> Result<MassPropertiesOf<D, S>, Error> {
    let mut properties = MassPropertiesOf::<D, S> {
        axes: Orientation::IDENTITY,
        inner: Length::SPAN,
        ..State::ZERO
    };
    if kind == BodyKind::Static {
        return Ok(properties);
    }
    let mut radii = [SoftFloat::ZERO; D];
    if kind == BodyKind::Dynamic {
        radii = sum_mass_data::<D, S>(&mut properties, settings, shapes.clone(), scale)?;
    }
    for (parts, _) in shapes {
        let (reach, rounding, inner) = match parts.convex() {
            Some(convex) => (convex.reach(properties.centre), convex.rounding(), convex.core().1),
            None => (
                parts.local_bounds().max.max(-parts.local_bounds().min).length(),
                Length::ZERO,
                Length::ZERO,
            ),
        };
        properties.core_reach = properties.core_reach.max(reach);
        if D == 3 {
            let own = parts
                .convex()
                .map_or(Vector::splat(reach), |it| axis_reaches::<D, S>(it, &properties));
            properties.axis_reaches = Vector(properties.axis_reaches).max(own).0;
        }
        properties.reach = properties.reach.max(reach + rounding);
        // A shape with no inside, such as a segment, cannot be sunk into.
        let inner = if inner > Length::ZERO { inner.max(scale.slop / 10) } else { scale.slop * 8 };
        properties.inner = properties.inner.min(inner);
    }

    let reach = if properties.reach > Length::ZERO { properties.reach } else { scale.metre }
        .to_soft_float();
    let min_gyration = min_gyration(&properties);
    for (axis, radius) in radii.into_iter().enumerate().take(spin_axes(D)) {
        if kind == BodyKind::Dynamic && settings.locks.holds_spin::<D>(axis) {
            continue;
        }
        // The floor bounds every angular Jacobian, and so keeps contacts within 32 bits.
        let mut radius = if radius.is_zero() { reach } else { radius.max(reach.shifted(-5)) };
        if radius < min_gyration[axis] {
            (radius, properties.raised_gyration[axis]) = (min_gyration[axis], min_gyration[axis]);
        }
        let by_surface = (radius / reach).min(SoftFloat::ONE).scale(Speed::LIMIT.0.into());
        let by_angle =
            scale.speed_of((radius * SoftFloat::from_int(MAX_ANGULAR_SPEED)).to_length());
        properties.inverse_gyration[axis] = radius.recip();
        properties.turn_per_spin[axis] = properties.inverse_gyration[axis] * scale.length_per_speed;
        properties.spin_limit[axis] = by_surface.min(by_angle);
    }
    let greatest = properties.inverse_gyration.into_iter().max().unwrap_or_default();
    properties.greatest_inverse_gyration = greatest;
    for (ratio, inverse) in properties.gyration_ratios.iter_mut().zip(properties.inverse_gyration) {
        *ratio = if inverse == greatest {
            Unit::ONE
        } else {
            Unit((inverse / greatest).to_fixed(Unit::BITS) as i32)
        };
    }
    let sub_steps = SoftFloat::from_int(scale.sub_steps.into());
    properties.precession = S::precession(properties.turn_per_spin.map(|it| it * sub_steps));
    Ok(properties)
}

/// A bound on how far a part reaches from each principal axis, without its rounding.
fn axis_reaches<const D: usize, S: Dimension<D>>(
    convex: ConvexOf<'_, D, S>,
    properties: &MassPropertiesOf<D, S>,
) -> Vector<D> {
    let extents = Vector::<D>::from_fn(|axis| {
        let axis = properties.axes.rotate_direction(Direction::axis(axis));
        let centre = properties.centre.along(axis);
        (convex.extent(axis) - centre).max(convex.extent(-axis) + centre) - convex.rounding()
    });
    Vector::from_fn(|axis| {
        let mut across = extents;
        across[axis] = Length::ZERO;
        across.length()
    })
}

/// Sets the mass, centre and axes, and returns the radii of gyration; zero where there are none.
fn sum_mass_data<'a, const D: usize, S: Dimension<D>>(
    properties: &mut MassPropertiesOf<D, S>,
    settings: &BodySettings,
    shapes: impl Iterator<Item = (Parts<'a, D, S>, Fp)> + Clone,
    scale: &Scale,
) -> Result<[SoftFloat; D], Error> {
    let limit =
        (scale.metre * SoftFloat::from_fp(BodySettings::REACH_METRES)).min(Length::SPAN / 2);
    // If nothing has density, the shapes still say how the mass is spread.
    let has_density = shapes.clone().any(|(_, density)| density > Fp::ZERO);
    let mut whole = MassData::<D> {
        volume: SoftFloat::ZERO,
        centre: Vector::ZERO,
        spread: [[SoftFloat::ZERO; D]; D],
    };
    for (parts, density) in shapes {
        let not_convex =
            "a dynamic body cannot have a chain, a mesh, a height field, a level or a tile map";
        let convex = parts.convex().ok_or_else(|| Error::invalid(not_convex))?;
        let bounds = parts.local_bounds();
        let is_near = bounds.min.is_within(limit) && bounds.max.is_within(limit);
        require(is_near, "a dynamic body's shape reaches more than 2 km from its origin")?;
        let mut mass_data = convex.mass_data();
        mass_data.volume = mass_data.volume
            * if has_density { SoftFloat::from_fp(density) } else { SoftFloat::ONE };
        whole = joined(whole, mass_data);
    }

    let cubic_metre = (0..D).fold(SoftFloat::ONE, |volume, _| volume * scale.metre.to_soft_float());
    properties.mass = match settings.mass.is_zero() {
        false => settings.mass,
        true if has_density && !whole.volume.is_zero() => whole.volume / cubic_metre,
        true => SoftFloat::ONE,
    };
    check_mass(properties.mass)?;
    properties.centre = match settings.has_centre {
        true => Vector::from_fn(|axis| Length::from_fp(settings.centre[axis])),
        false => whole.centre,
    };

    if settings.gyration != [Fp::ZERO; 3] {
        return Ok(array::from_fn(|axis| SoftFloat::from_fp(settings.gyration[axis])));
    }
    let is_locked = [Locks::ROTATION_X, Locks::ROTATION_Y, Locks::ROTATION_Z]
        .map(|it| settings.locks.contains(it));
    if D == 3 && is_locked.contains(&true) {
        // A lock names one of the body's own axes, so those serve as the principal ones.
        let spread = |axis: usize| whole.spread[axis % D][axis % D];
        return Ok(array::from_fn(|axis| (spread(axis + 1) + spread(axis + 2)).sqrt()));
    }
    let (axes, squares) = S::principal_axes(whole.spread);
    properties.axes = axes;
    Ok(squares.map(SoftFloat::sqrt))
}

/// Two parts as one, by the parallel axis theorem.
fn joined<const D: usize>(a: MassData<D>, b: MassData<D>) -> MassData<D> {
    if a.volume.is_zero() || b.volume.is_zero() {
        return if b.volume.is_zero() { a } else { b };
    }
    let volume = a.volume + b.volume;
    let (part_a, part_b, apart) = (a.volume / volume, b.volume / volume, b.centre - a.centre);
    let spread = array::from_fn(|i| {
        array::from_fn(|j| {
            let between = apart[i].to_soft_float() * apart[j].to_soft_float() * (part_a * part_b);
            a.spread[i][j] * part_a + b.spread[i][j] * part_b + between
        })
    });
    MassData { volume, centre: a.centre + apart * part_b, spread }
}

impl<'a, const D: usize, S: Dimension<D>> Store<'a, D, S> {
    /// What [`compute_mass_properties`] needs to know about a shape.
    pub(crate) fn parts_and_density(&self, shape: u32) -> (Parts<'a, D, S>, Fp) {
        (self.parts(self.shape(shape)), self.material(self.shape(shape)).density)
    }

    /// The mass properties that a body's shapes would give it with this kind and settings.
    pub(crate) fn mass_properties_as(
        &self,
        body: &BodyOf<D, S>,
        kind: BodyKind,
        settings: &BodySettings,
    ) -> Result<MassPropertiesOf<D, S>, Error> {
        self.mass_properties_of(
            body,
            kind,
            settings,
            self.shapes_of(body).map(|it| self.parts_and_density(it)),
        )
    }

    /// The same with other shapes.
    pub(crate) fn mass_properties_of(
        &self,
        body: &BodyOf<D, S>,
        kind: BodyKind,
        settings: &BodySettings,
        shapes: impl Iterator<Item = (Parts<'a, D, S>, Fp)> + Clone,
    ) -> Result<MassPropertiesOf<D, S>, Error> {
        compute_mass_properties(
            kind,
            settings,
            shapes,
            |it| self.min_gyration(body, it),
            self.scale,
        )
    }

    /// The least radius of gyration about each principal axis that a body's joints allow.
    ///
    /// A body that turns almost freely between its anchors, as a small bead on a long string does,
    /// spins faster than sub-steps can follow. So it gets 1/6 of the span of its anchors, which is a
    /// third of the inertia of a rod between them. And 1/32 of the longest arm bounds the angular
    /// Jacobians, as it does for contacts.
    fn min_gyration(
        &self,
        body: &BodyOf<D, S>,
        properties: &MassPropertiesOf<D, S>,
    ) -> [SoftFloat; D] {
        let (mut longest, mut anchors) = (Length::ZERO, None::<Aabb<D>>);
        for (index, side) in self.joints_of(body) {
            let (joint, kind) = (self.joint(index), self.options(self.joint(index)).kind);
            let arm = joint.frames[side].position - properties.centre;
            let at = Aabb::point(properties.axes.unrotate(arm));
            if kind != JointKind::Ignore {
                longest = longest.max(arm.length());
            }
            // A hand that drags it is no part of a mechanism.
            if kind != JointKind::Ignore && kind != JointKind::Target {
                anchors = Some(anchors.map_or(at, |it| it.union(at)));
            }
        }
        array::from_fn(|axis| {
            let mut span = anchors.map_or(Vector::ZERO, |it| it.max - it.min);
            if D == 3 {
                span[axis] = Length::ZERO;
            }
            // Five significant bits, so that the links of a chain share their mass properties.
            let radius = (span.length() / 6).max(longest / 32).0;
            let dropped = radius.checked_ilog2().unwrap_or(0).saturating_sub(4);
            Length(radius >> dropped << dropped).to_soft_float()
        })
    }
}
