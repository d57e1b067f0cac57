//! Rotations and rigid placements at the engine's precision.

use crate::foundation::{Aabb, Direction, Length, Unit, Vector};
use core::hash::Hash;
use fp_arena::{State, state};
use fp_math::Fp;

/// A rotation with 30 fractional bits. Its size is a multiple of 8 bytes.
pub trait Orientation<const D: usize>: State + Hash {
    /// The rotation type of the public API.
    type Public;
    /// No rotation.
    const IDENTITY: Self;

    /// The public rotation, scaled to length 1; `None` if it is zero.
    fn from_public(rotation: Self::Public) -> Option<Self>;

    /// The nearest public rotation.
    fn to_public(self) -> Self::Public;

    /// The components: cosine and sine, or x, y, z and w.
    fn components(&self) -> &[Unit];

    /// The inverse of [`components`](Self::components); `None` unless [sound](Self::is_valid).
    fn from_components(components: &[Unit]) -> Option<Self>;

    /// Whether untrusted bits are a rotation.
    fn is_valid(self) -> bool;

    /// The rotation by an [angular](crate::foundation::spin_axes) vector of any size, in radians.
    fn from_turn(turn: Vector<D>) -> Self;

    /// The inverse of [`from_turn`](Self::from_turn), the short way round.
    fn to_turn(self) -> Vector<D>;

    /// The opposite rotation.
    fn inverse(self) -> Self;

    /// `inner`, and then `self`. Rounding errors add up until it is [renormalized](Self::renormalized).
    fn compose(self, inner: Self) -> Self;

    /// Back at length 1, from very near it.
    fn renormalized(self) -> Self;

    /// Rotates a vector. The identity leaves it exactly as it is.
    fn rotate(self, vector: Vector<D>) -> Vector<D>;

    /// Rotates a direction.
    fn rotate_direction(self, direction: Direction<D>) -> Direction<D>;

    /// Rotates a vector back.
    #[inline(always)]
    fn unrotate(self, vector: Vector<D>) -> Vector<D> {
        self.inverse().rotate(vector)
    }

    /// Rotates an angular quantity, which in 2D changes nothing.
    #[inline(always)]
    fn rotate_angular(self, angular: Vector<D>) -> Vector<D> {
        if D == 2 { angular } else { self.rotate(angular) }
    }

    /// Turned further by an angular vector in the outer frame.
    #[inline(always)]
    fn turned(self, turn: Vector<D>) -> Self {
        if turn == Vector::ZERO { self } else { Self::from_turn(turn).compose(self).renormalized() }
    }

    /// The angular vector, in the outer frame, that turns `self` to `end` the short way.
    #[inline]
    fn turn_to(self, end: Self) -> Vector<D> {
        if self == end { Vector::ZERO } else { end.compose(self.inverse()).to_turn() }
    }
}

/// A frame within an outer one.
#[state]
#[derive(Hash)]
pub struct Placement<const D: usize, O> {
    /// Where its origin is.
    pub position: Vector<D>,
    /// How it is turned.
    pub rotation: O,
}

impl<const D: usize, O: Orientation<D>> Placement<D, O> {
    /// The outer frame itself.
    pub const IDENTITY: Self = Self::at(Vector::ZERO);

    /// Moved and not turned.
    #[inline(always)]
    pub const fn at(position: Vector<D>) -> Self {
        Self { position, rotation: O::IDENTITY }
    }

    /// A point of this frame, in the outer one.
    #[inline(always)]
    pub fn apply(&self, point: Vector<D>) -> Vector<D> {
        self.position + self.rotation.rotate(point)
    }

    /// A point of the outer frame, in this one. It must be within [`Length::WORLD`] of the origin.
    #[inline(always)]
    pub fn unapply(&self, point: Vector<D>) -> Vector<D> {
        self.rotation.unrotate(point - self.position)
    }

    /// A frame within this one, in the outer one.
    #[inline(always)]
    pub fn compose(&self, inner: &Self) -> Self {
        Self {
            position: self.apply(inner.position),
            rotation: self.rotation.compose(inner.rotation),
        }
    }

    /// Another frame, as seen from this one. Only the difference of the positions enters, so the
    /// result is the same anywhere in the world.
    #[inline(always)]
    pub fn locate(&self, other: &Self) -> Self {
        let rotation = self.rotation.inverse().compose(other.rotation);
        Self { position: self.unapply(other.position), rotation }
    }

    /// The outer frame, as seen from this one.
    #[inline(always)]
    pub fn inverse(&self) -> Self {
        let rotation = self.rotation.inverse();
        Self { position: -rotation.rotate(self.position), rotation }
    }

    /// The same frame seen in a mirror that reverses x, with its own x reversed too.
    pub fn mirrored(mut self) -> Self {
        let mut components =
            smallvec::SmallVec::<[Unit; 4]>::from_slice(self.rotation.components());
        // The sine in 2D; y and z in 3D.
        components[1..D].iter_mut().for_each(|it| *it = -*it);
        self.position[0] = -self.position[0];
        self.rotation = O::from_components(&components).unwrap_or(self.rotation);
        self
    }

    /// Whether the two origins are close enough for [`locate`](Self::locate) and for collision.
    #[inline(always)]
    pub fn is_near(&self, other: &Self) -> bool {
        (other.position - self.position).is_within(Length::SPAN * 4)
    }

    /// A box in the outer frame around a box of this one.
    #[inline]
    pub fn apply_bounds(&self, bounds: Aabb<D>) -> Aabb<D> {
        if self.rotation == O::IDENTITY {
            return bounds.moved(self.position);
        }
        let (half, mut extents) = (bounds.half_extents(), Vector::ZERO);
        for axis in 0..D {
            let turned = self.rotation.rotate_direction(Direction::axis(axis)) * half[axis];
            extents += Vector::from_fn(|component| turned[component].abs());
        }
        Aabb::centred(self.apply(bounds.centre()), extents)
    }

    /// A box in this frame around a box of the outer one.
    #[inline]
    pub fn unapply_bounds(&self, bounds: Aabb<D>) -> Aabb<D> {
        let back = Self { position: Vector::ZERO, rotation: self.rotation.inverse() };
        back.apply_bounds(bounds.moved(-self.position))
    }

    /// The frame a fraction of the way to `end`, turning the short way.
    pub fn lerp(&self, end: &Self, fraction: Fp) -> Self {
        let fraction = Unit::from_fp(fraction);
        if fraction == Unit::ONE {
            return *end;
        }
        let rotation = self.rotation.turned(self.rotation.turn_to(end.rotation) * fraction);
        Self { position: self.position.lerp(end.position, fraction), rotation }
    }

    /// Whether untrusted bits are a placement within `limit` of the origin.
    pub fn is_valid(&self, limit: Length) -> bool {
        self.position.is_within(limit) && self.rotation.is_valid()
    }
}
