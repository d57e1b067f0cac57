//! Where a body is.

use super::space::Space;
use crate::{
    foundation::{Error, Length, Vector, require},
    geometry::{Components, Orientation, Placement, PlacementOf, vector_in},
};
use core::fmt;
use fp_arena::state;
use fp_math::{Fp, Rot2};

/// Coordinates saturate here: outside the world, so that they are refused, and far from overflow.
const BEYOND: Length = Length(1_060_000_000 << Length::BITS);

/// A position and a rotation at the engine's full precision, so that reading a body's pose and
/// writing it back changes nothing. It can be kept in game state.
#[state(no_default, no_debug)]
pub struct Pose<const D: usize, S: Space<D>>(pub(crate) Placement<D, S::Orientation>);

fn saturating<const D: usize>(vector: impl Components<D>) -> Vector<D> {
    let limit = BEYOND.to_fp();
    Vector(vector.to_components().map(|it| Length::from_fp(it.clamp(-limit, limit))))
}

impl<const D: usize, S: Space<D>> Pose<D, S> {
    /// At the origin, and not turned.
    pub const IDENTITY: Self = Self(Placement::IDENTITY);

    /// From a position and a rotation, which is scaled to length 1; zero is no rotation. A world
    /// refuses a position past ±1.05e9.
    pub fn new(position: S::Vector, rotation: S::Rotation) -> Self {
        Self::at(position).with_rotation(rotation)
    }

    /// At a position, and not turned.
    pub fn at(position: S::Vector) -> Self {
        Self(Placement::at(saturating(position)))
    }

    /// The same rotation at another position.
    #[must_use]
    pub fn with_position(self, position: S::Vector) -> Self {
        Self(Placement { position: saturating(position), ..self.0 })
    }

    /// Another rotation at the same position.
    #[must_use]
    pub fn with_rotation(self, rotation: S::Rotation) -> Self {
        let rotation = Orientation::from_public(rotation).unwrap_or(Orientation::IDENTITY);
        Self(Placement { rotation, ..self.0 })
    }

    /// Moved by an offset, with none of the position's precision lost.
    #[must_use]
    pub fn moved(self, offset: S::Vector) -> Self {
        let Placement { position, rotation } = self.valid_or_identity();
        let (position, limit) = (position + saturating(offset), Vector::splat(BEYOND));
        Self(Placement { position: position.min(limit).max(-limit), rotation })
    }

    /// The position, rounded to the nearest `Fp`.
    pub fn position(self) -> S::Vector {
        Components::from_vector(self.0.position)
    }

    /// The rotation, rounded to the nearest `Fp`s.
    pub fn rotation(self) -> S::Rotation {
        self.valid_or_identity().rotation.to_public()
    }

    /// A point of this frame, in the world's. Coordinates saturate at ±2^28.
    pub fn transform_point(self, point: S::Vector) -> S::Vector {
        Components::from_vector(self.valid_or_identity().apply(near(saturating(point))))
    }

    /// A point of the world, in this frame. Offsets saturate at ±2^28.
    pub fn inverse_transform_point(self, point: S::Vector) -> S::Vector {
        let Placement { position, rotation } = self.valid_or_identity();
        Components::from_vector(rotation.unrotate(near(saturating(point) - position)))
    }

    /// The pose a fraction of the way to `end`, turning the short way. The fraction is held to `0..=1`.
    #[must_use]
    pub fn lerp(self, end: Self, fraction: Fp) -> Self {
        Self(self.valid_or_identity().lerp(&end.valid_or_identity(), fraction.max(Fp::ZERO)))
    }

    /// The engine's form.
    #[doc(hidden)]
    pub fn to_placement(self) -> PlacementOf<D, S> {
        self.valid_or_identity()
    }

    /// The placement, if a body can have it.
    pub(crate) fn checked(self) -> Result<PlacementOf<D, S>, Error> {
        if !self.0.position.is_within(Length::WORLD) {
            vector_in("a position", self.position(), Length::WORLD)?;
        }
        require(self.0.is_valid(Length::WORLD), "the pose is damaged").map(|()| self.0)
    }

    /// Game state comes from peers, so a pose may hold any bits.
    fn valid_or_identity(self) -> PlacementOf<D, S> {
        if self.0.is_valid(BEYOND) { self.0 } else { Placement::IDENTITY }
    }
}

fn near<const D: usize>(offset: Vector<D>) -> Vector<D> {
    let limit = Vector::splat(Length::ONE * (1 << 28));
    offset.min(limit).max(-limit)
}

impl<const D: usize, S: Space<D>> Default for Pose<D, S> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl<const D: usize, S: Space<D>> fmt::Debug for Pose<D, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pose").field(&self.position()).field(&self.rotation()).finish()
    }
}

impl<S: Space<2, Rotation = Rot2>> Pose<2, S> {
    /// Turned counter-clockwise from +x by this many radians, at the same position.
    #[must_use]
    pub fn with_angle(self, angle: Fp) -> Self {
        let is_small = angle.abs() < Fp::from_int(1 << 20);
        let angle = if is_small { angle } else { Rot2::from_angle(angle).to_angle() };
        Self(Placement { rotation: Orientation::from_turn(saturating(angle)), ..self.0 })
    }

    /// The angle from +x, in `-π..=π`.
    pub fn angle(self) -> Fp {
        self.valid_or_identity().rotation.to_turn()[0].to_fp()
    }
}
