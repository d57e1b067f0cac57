//! A rotation in the plane, at the engine's precision.

use fp_arena::state;
use fp_math::{
    Rot2,
    precise::{atan2, sin_cos},
};
use fp_physics_core::{
    foundation::{Direction, Length, Unit, Vector, round_shift},
    geometry::Orientation,
};

/// The cosine and the sine of an angle.
#[state]
#[derive(Hash)]
pub struct UnitComplex([Unit; 2]);

impl Orientation<2> for UnitComplex {
    type Public = Rot2;
    const IDENTITY: Self = Self([Unit::ONE, Unit::ZERO]);

    fn from_public(rotation: Rot2) -> Option<Self> {
        match rotation {
            Rot2::IDENTITY => Some(Self::IDENTITY),
            _ => Direction::toward([rotation.cos.raw(), rotation.sin.raw()]).map(|it| Self(it.0)),
        }
    }

    #[inline]
    fn to_public(self) -> Rot2 {
        Rot2::from_sin_cos(self.0[1].to_fp(), self.0[0].to_fp())
    }

    fn components(&self) -> &[Unit] {
        &self.0
    }

    fn from_components(components: &[Unit]) -> Option<Self> {
        components.try_into().ok().map(Self).filter(|turn| turn.is_valid())
    }

    #[inline]
    fn is_valid(self) -> bool {
        Direction(self.0).is_valid()
    }

    #[inline]
    fn from_turn(turn: Vector<2>) -> Self {
        // Nearly every turn in a tick is small, and then two terms of each series are exact.
        if turn[0].is_within(Length::ONE / 128) {
            let angle = turn[0].0;
            let square = round_shift(angle * angle, 32);
            let sine = angle - round_shift(angle * (square / 6), 32);
            return Self([
                Unit::ONE - Unit(round_shift(square, 3) as i32),
                Unit(round_shift(sine, 2) as i32),
            ]);
        }
        let (sine, cosine) = sin_cos(turn[0].0);
        Self([Unit(cosine), Unit(sine)])
    }

    #[inline]
    fn to_turn(self) -> Vector<2> {
        Vector([Length(atan2(self.0[1].0.into(), self.0[0].0.into())), Length::ZERO])
    }

    #[inline(always)]
    fn inverse(self) -> Self {
        Self([self.0[0], -self.0[1]])
    }

    #[inline(always)]
    fn compose(self, inner: Self) -> Self {
        Self(self.rotate_direction(Direction(inner.0)).0)
    }

    /// One Newton step toward the inverse of the length.
    #[inline(always)]
    fn renormalized(self) -> Self {
        let square = self.0[0].times(self.0[0]) + self.0[1].times(self.0[1]);
        let factor = Unit::from_products(((3 << 60) - square) >> 1);
        Self([self.0[0] * factor, self.0[1] * factor])
    }

    #[inline(always)]
    fn rotate(self, vector: Vector<2>) -> Vector<2> {
        let [cosine, sine] = self.0;
        Vector([vector.along(Direction([cosine, -sine])), vector.along(Direction([sine, cosine]))])
    }

    #[inline(always)]
    fn rotate_direction(self, Direction([x, y]): Direction<2>) -> Direction<2> {
        let [cosine, sine] = self.0;
        Direction([
            Unit::from_products(x.times(cosine) - y.times(sine)),
            Unit::from_products(x.times(sine) + y.times(cosine)),
        ])
    }
}

/// A quarter turn counter-clockwise.
#[inline(always)]
pub(crate) fn left(Direction([x, y]): Direction<2>) -> Direction<2> {
    Direction([-y, x])
}
