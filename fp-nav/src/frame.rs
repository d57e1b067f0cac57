//! World coordinates, and their conversion to a mesh's own.

use crate::{
    Error,
    error::ensure,
    plane::{UNIT, Vertex, Xz},
};
use core::fmt::{Debug, Display};
use fp_math::{Fp, Vec2, Vec3};

/// A position in the world: a [`Vec3`] with y up, or a [`Vec2`] that stands for its x and z.
///
/// Queries answer in the type they were asked in. A `Vec2` matches a floor of any height.
pub trait Point: Copy + Debug + Display + PartialEq + sealed::Sealed {}

impl Point for Vec2 {}
impl Point for Vec3 {}

pub(crate) mod sealed {
    use super::{Fp, Vec2, Vec3};

    pub trait Sealed {
        const HAS_HEIGHT: bool;
        fn to_world(self) -> Vec3;
        fn from_world(point: Vec3) -> Self;
    }

    impl Sealed for Vec2 {
        const HAS_HEIGHT: bool = false;

        fn to_world(self) -> Vec3 {
            Vec3::new(self.x, Fp::ZERO, self.y)
        }

        fn from_world(point: Vec3) -> Self {
            point.xz()
        }
    }

    impl Sealed for Vec3 {
        const HAS_HEIGHT: bool = true;

        fn to_world(self) -> Vec3 {
            self
        }

        fn from_world(point: Vec3) -> Self {
            point
        }
    }
}

/// The most that a mesh measures along any axis, in world units.
pub(crate) const MAX_EXTENT: i32 = 30_000;
/// No mesh coordinate is larger than this, in raw units.
pub(crate) const MESH_RANGE: i32 = (MAX_EXTENT / 2 + 1) * UNIT;
/// No coordinate of a query or an obstacle is larger than this, in raw units.
pub(crate) const RANGE: i32 = 16_100 * UNIT;
/// No origin is farther out than this, in world units, so adding it never saturates.
const MAX_ORIGIN: i64 = 1 << 46;

impl Vertex {
    pub(crate) fn is_in_range(self) -> bool {
        [self.at.x, self.at.z, self.height].iter().all(|c| (-RANGE..=RANGE).contains(c))
    }
}

impl Xz {
    /// The sum, clamped to [`RANGE`] on each axis.
    pub(crate) fn offset_in_range(self, offset: Xz) -> Xz {
        let add = |a: i32, b: i32| a.saturating_add(b).clamp(-RANGE, RANGE);
        Xz::new(add(self.x, offset.x), add(self.z, offset.z))
    }
}

/// A point to look for on the mesh.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct QueryPoint {
    pub(crate) vertex: Vertex,
    /// Without a height, any floor matches.
    pub(crate) has_height: bool,
}

impl From<Vertex> for QueryPoint {
    fn from(vertex: Vertex) -> Self {
        Self { vertex, has_height: true }
    }
}

/// Where a mesh's coordinates have their zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MeshFrame {
    pub(crate) origin: Vec3,
}

impl MeshFrame {
    pub(crate) fn new(origin: Vec3) -> Result<Self, Error> {
        let is_near = origin.to_array().iter().all(|c| c.to_int().abs() <= MAX_ORIGIN);
        ensure!(is_near, "the mesh lies more than 2^46 units from the origin");
        Ok(Self { origin })
    }

    /// The frame in the middle of some points.
    pub(crate) fn around(mut points: impl Iterator<Item = Vec3>) -> Result<Self, Error> {
        let first = points.next().ok_or(Error::NothingWalkable("the input is empty"))?;
        let (min, max) = points.fold((first, first), |(min, max), p| (min.min(p), max.max(p)));
        for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
            let (low, high) = (min[axis], max[axis]);
            let fits = high.checked_sub(low).is_some_and(|size| size <= Fp::from_int(MAX_EXTENT));
            ensure!(fits, "{name} runs from {low} to {high}, past the limit of {MAX_EXTENT} units");
        }
        Self::new(min.midpoint(max).floor())
    }

    fn offset(self, point: Vec3) -> [i128; 3] {
        [0, 1, 2].map(|axis| i128::from(point[axis].raw()) - i128::from(self.origin[axis].raw()))
    }

    /// A point in this frame, clamped to [`RANGE`].
    pub(crate) fn local(self, point: impl Point) -> Vertex {
        let clamp = |c: i128| c.clamp((-RANGE).into(), RANGE.into()) as i32;
        let [x, height, z] = self.offset(point.to_world()).map(clamp);
        Vertex::new(Xz::new(x, z), height)
    }

    pub(crate) fn probe<P: Point>(self, point: P) -> QueryPoint {
        QueryPoint { vertex: self.local(point), has_height: P::HAS_HEIGHT }
    }

    /// The end of a ray from `from` towards `to`, cut short at [`RANGE`] without turning it.
    pub(crate) fn ray_end(self, from: Xz, to: impl Point) -> Xz {
        let [x, _, z] = self.offset(to.to_world());
        let (mut dx, mut dz) = (x - i128::from(from.x), z - i128::from(from.z));
        let range = i128::from(RANGE);
        let shorten = |start: i32, main: &mut i128, other: &mut i128| {
            let allowed = (i128::from(start) + *main).clamp(-range, range) - i128::from(start);
            if allowed != *main {
                (*main, *other) = (allowed, *other * allowed / *main);
            }
        };
        shorten(from.x, &mut dx, &mut dz);
        shorten(from.z, &mut dz, &mut dx);
        from + Xz::new(dx as i32, dz as i32)
    }

    pub(crate) fn world<P: Point>(self, vertex: Vertex) -> P {
        P::from_world(self.origin + direction::<Vec3>(vertex.at, vertex.height))
    }
}

/// A difference of positions, or a velocity, in world units.
pub(crate) fn direction<P: Point>(level: Xz, rise: i32) -> P {
    P::from_world(Vec3::from_array([level.x, rise, level.z].map(|c| Fp::from_raw(c.into()))))
}
