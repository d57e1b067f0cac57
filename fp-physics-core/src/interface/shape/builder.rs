//! Describing a shape.

use super::bake::Baked;
use crate::{
    foundation::{Error, Length, Vector, in_range},
    geometry::{
        Components, Filter, Form, Material, Orientation, Parts, Placement, ShapeDefinition,
        vector_in,
    },
    interface::space::Space,
};
use alloc::{sync::Arc, vec::Vec};
use fp_math::Fp;

/// Describes a shape, for a body or a query.
///
/// Making one cannot fail: what is wrong with it is reported by the call that uses it. Its geometry
/// is prepared as it is described, so keep a costly one and clone it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Shape<const D: usize, S: Space<D>> {
    pub(crate) baked: Result<Baked<D, S>, Error>,
    /// What [`rotated`](Self::rotated) turns it about.
    origin: Vector<D>,
    pub(crate) material: Material,
    pub(crate) user_data: u64,
    pub(super) name: Option<Arc<str>>,
}

/// A radius or a half size.
pub(super) fn size(name: &'static str, value: Fp) -> Result<Length, Error> {
    in_range(name, value, Fp::from_raw(1), Length::SPAN.to_fp()).map(Length::from_fp)
}

pub(super) fn points_in<const D: usize>(
    points: impl IntoIterator<Item = impl Components<D>>,
) -> Result<Vec<Vector<D>>, Error> {
    points.into_iter().map(|it| vector_in("a point of a shape", it, Length::SPAN)).collect()
}

impl<const D: usize, S: Space<D>> Shape<D, S> {
    pub(super) fn from_baked(baked: Result<Baked<D, S>, Error>) -> Self {
        Self {
            baked,
            origin: Vector::ZERO,
            material: Material::default(),
            user_data: 0,
            name: None,
        }
    }

    /// From a form and the radius that it is grown by.
    pub(super) fn from_form(describe: impl FnOnce() -> Result<(Form<D>, Length), Error>) -> Self {
        Self::from_baked(describe().and_then(|(form, radius)| {
            let definition =
                ShapeDefinition { form, radius, mirrored: false, placement: Placement::IDENTITY };
            (S::compiled().bake)(definition)
        }))
    }

    /// A ball, which in 2D is a disc.
    pub fn ball(radius: Fp) -> Self {
        Self::from_form(|| Ok((Form::Ball, size("a radius", radius)?)))
    }

    /// A box that reaches `half_extents` from its middle.
    pub fn cuboid(half_extents: S::Vector) -> Self {
        Self::from_form(|| {
            let mut sizes = Vector::ZERO;
            for (axis, half) in half_extents.to_components().into_iter().enumerate() {
                sizes[axis] = size("a half extent", half)?;
            }
            Ok((Form::Cuboid { half_extents: sizes }, Length::ZERO))
        })
    }

    /// A capsule along y, whose round ends have their middles `half_height` from its own.
    pub fn capsule(half_height: Fp, radius: Fp) -> Self {
        if half_height == Fp::ZERO {
            return Self::ball(radius);
        }
        Self::from_form(|| {
            let half_height = size("a half height", half_height)?;
            Ok((Form::Capsule { half_height }, size("a radius", radius)?))
        })
    }

    /// A capsule whose round ends have their middles at these points.
    pub fn capsule_between(start: S::Vector, end: S::Vector, radius: Fp) -> Self {
        if start == end {
            return Self::ball(radius).at(start);
        }
        let end_in = |point| vector_in("an end of a capsule", point, Length::SPAN);
        Self::from_form(|| {
            Ok((Form::Segment([end_in(start)?, end_in(end)?]), size("a radius", radius)?))
        })
    }

    /// The convex hull of points in any order. It must not be flat. In 3D it is an asset.
    pub fn convex(points: impl IntoIterator<Item = S::Vector>) -> Self {
        Self::rounded_convex(points, Fp::ZERO)
    }

    /// The convex hull of points, grown by a radius. One point makes a ball, and two a capsule.
    pub fn rounded_convex(points: impl IntoIterator<Item = S::Vector>, radius: Fp) -> Self {
        Self::from_form(|| Ok((Form::Convex(points_in(points)?), rounding(radius)?)))
    }

    /// Many shapes as one asset, for a static or kinematic body. Snapshots are no larger for them.
    ///
    /// Each keeps its own surface, filter and user data. None may be a sensor.
    pub fn level(shapes: impl IntoIterator<Item = Self>) -> Self {
        Self::from_baked((S::compiled().bake_level)(&mut shapes.into_iter()))
    }

    /// Changes each definition, and bakes again.
    fn rebaked(
        mut self,
        change: impl Fn(&mut ShapeDefinition<D, S::Orientation>) -> Result<(), Error>,
    ) -> Self {
        self.baked = self.baked.and_then(|baked| (S::compiled().rebake)(baked, &change));
        self
    }

    /// With its origin at this point of the body's frame.
    pub fn at(mut self, offset: S::Vector) -> Self {
        match vector_in("a shape's offset", offset, Length::SPAN) {
            Ok(origin) if origin == self.origin => self,
            Ok(origin) => {
                let shift = origin - core::mem::replace(&mut self.origin, origin);
                self.rebaked(|definition| {
                    definition.placement.position += shift;
                    Ok(())
                })
            }
            Err(error) => Self { baked: self.baked.and(Err(error)), ..self },
        }
    }

    /// Turned about its own origin.
    pub fn rotated(self, rotation: S::Rotation) -> Self {
        let (origin, rotation) = (self.origin, S::Orientation::from_public(rotation));
        self.rebaked(|definition| {
            let rotation = rotation.ok_or_else(|| Error::invalid("a shape's rotation is zero"))?;
            let old = definition.placement;
            definition.placement.position = origin + rotation.rotate(old.position - origin);
            definition.placement.rotation = rotation.compose(old.rotation).renormalized();
            Ok(())
        })
    }

    /// Reflected from the body's +x side to its -x side, offset and all: a character that faces the
    /// other way. A chain or a mesh keeps its solid side.
    pub fn mirrored(mut self) -> Self {
        self.origin[0] = -self.origin[0];
        self.material.surface_velocity[0] = -self.material.surface_velocity[0];
        self.material.one_way[0] = -self.material.one_way[0];
        self.rebaked(|definition| {
            definition.mirrored = !definition.mirrored;
            definition.placement = definition.placement.mirrored();
            Ok(())
        })
    }

    /// Grown by a radius all round, which rounds its corners.
    pub fn rounded(self, radius: Fp) -> Self {
        self.rebaked(|definition| rounding(radius).map(|radius| definition.radius += radius))
    }

    /// Kilograms a square metre in 2D and a cubic metre in 3D, up to 1e12. The default is 1.
    pub fn density(mut self, density: Fp) -> Self {
        self.material.density = density;
        self
    }

    /// From 0 to 16; the default is 0.6. A pair's friction is the geometric mean.
    pub fn friction(mut self, friction: Fp) -> Self {
        self.material.set_friction(friction);
        self
    }

    /// The part of an impact's speed that comes back, from 0 (the default) to 16: above 1 it is a
    /// bumper. A pair's is the larger.
    pub fn restitution(mut self, restitution: Fp) -> Self {
        self.material.restitution = restitution;
        self
    }

    /// The torque against rolling, over the load times the radius: from 0 (the default) to 1. A
    /// pair's is the larger.
    pub fn rolling_resistance(mut self, resistance: Fp) -> Self {
        self.material.rolling_resistance = resistance;
        self
    }

    /// Makes it a conveyor, whose surface moves at this velocity in the body's frame, up to 100 m/s.
    pub fn surface_velocity(mut self, velocity: S::Vector) -> Self {
        self.material.surface_velocity = velocity.to_padded();
        self
    }

    /// Makes it a one-way platform, which stops only what comes from this side of the body's frame.
    pub fn one_way(mut self, solid_side: S::Vector) -> Self {
        self.material.one_way = solid_side.to_padded();
        self
    }

    /// Which shapes it collides with.
    pub fn filter(mut self, filter: Filter) -> Self {
        self.material.filter = filter;
        self
    }

    /// A sensor pushes nothing, and reports the shapes that enter and leave it.
    pub fn sensor(mut self, is_sensor: bool) -> Self {
        self.material.sensor = is_sensor;
        self
    }

    /// Whether its contacts give begin, end and hit events. By default they do not.
    pub fn contact_events(mut self, enabled: bool) -> Self {
        self.material.events = enabled;
        self
    }

    /// Whether, as a sensor, it also sees a body that crosses it within one tick. That gives an enter
    /// and an exit event in the same step. By default it looks only at the end of each tick.
    pub fn continuous_sensing(mut self, enabled: bool) -> Self {
        self.material.continuous = enabled;
        self
    }

    /// Whether its contacts go to the hook of `World::step_with`. By default they do not.
    pub fn contact_hook(mut self, enabled: bool) -> Self {
        self.material.hook = enabled;
        self
    }

    /// A number for the game's own use.
    pub fn user_data(mut self, user_data: u64) -> Self {
        self.user_data = user_data;
        self
    }

    /// Names it, if it is an asset, in the error that a peer or a file without it gives.
    pub fn named(mut self, name: &str) -> Self {
        self.name = Some(name.into());
        self
    }

    /// What is wrong with its geometry, if anything. A world also checks its size and options.
    pub fn check(&self) -> Result<(), Error> {
        self.parts().map(drop)
    }

    pub(crate) fn parts(&self) -> Result<Parts<'_, D, S>, Error> {
        self.baked.as_ref().map(Baked::parts).map_err(Error::clone)
    }
}

fn rounding(radius: Fp) -> Result<Length, Error> {
    if radius == Fp::ZERO { Ok(Length::ZERO) } else { size("a radius", radius) }
}
