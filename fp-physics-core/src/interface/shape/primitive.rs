//! Reading a shape's geometry back, for renderers, editors and navigation meshes.

use super::{builder::Shape, read::ShapeRef};
use crate::{
    foundation::Error,
    geometry::{Components, Convex, Parts},
    interface::{pose::Pose, space::Space},
};
use alloc::vec::Vec;
use fp_math::Fp;

/// One convex piece of a shape, in its body's frame. `V` is `Vec2` or `Vec3`, and `R` is `Rot2` or
/// `Quat`.
///
/// It is what collides, not what was asked for: offsets, turns and mirrors are applied, and a
/// `convex` with two points is a capsule. `rounding` is the radius by which a piece is grown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of the constructors of `Shape`")]
pub enum Primitive<V, R> {
    /// A ball, which in 2D is a disc.
    Ball { centre: V, radius: Fp },
    /// The points within a radius of a line.
    Capsule { ends: [V; 2], radius: Fp },
    /// A box.
    Cuboid { centre: V, rotation: R, half_extents: V, rounding: Fp },
    /// In 3D: a cylinder along its own y.
    Cylinder { centre: V, rotation: R, half_height: Fp, radius: Fp, rounding: Fp },
    /// The corners of a hull; in 2D, counter-clockwise.
    Convex { points: Vec<V>, rounding: Fp },
    /// In 2D: a line. A chain's link is one-sided, and solid on its right.
    Segment { ends: [V; 2], is_one_sided: bool },
    /// In 3D: part of a mesh or a height field, counter-clockwise seen from outside.
    Triangle { corners: [V; 3], rounding: Fp },
}

fn primitives<const D: usize, S: Space<D>>(
    parts: Parts<'_, D, S>,
) -> impl ExactSizeIterator<Item = Primitive<S::Vector, S::Rotation>> {
    parts.indices().map(move |index| S::primitive(parts.convex_part(index)))
}

fn triangles<const D: usize, S: Space<D>>(
    parts: Parts<'_, D, S>,
    pose: Pose<D, S>,
) -> Vec<[S::Vector; 3]> {
    let (frame, mut triangles) = (pose.to_placement(), Vec::new());
    for index in parts.indices() {
        parts.convex_part(index).triangles(&mut |corners| {
            triangles.push(corners.map(|it| Components::from_vector(frame.apply(it))));
        });
    }
    triangles
}

impl<'a, const D: usize, S: Space<D>> ShapeRef<'a, D, S> {
    /// Its geometry, in its body's frame: one piece if it is convex, and one for each link, triangle,
    /// member or tile of a chain, a mesh, a height field, a level or a tile map.
    pub fn primitives(
        &self,
    ) -> impl ExactSizeIterator<Item = Primitive<S::Vector, S::Rotation>> + use<'a, D, S> {
        primitives(self.store.parts(self.store.shape(self.index)))
    }

    /// Counter-clockwise triangles that fill it in 2D and cover it in 3D, were its body at `pose`.
    ///
    /// Curves become chords that lie inside them. A line has no triangles, and those of a rounded
    /// mesh are moved out along their normals. This is slow, so keep the result.
    pub fn triangles(&self, pose: Pose<D, S>) -> Vec<[S::Vector; 3]> {
        triangles(self.store.parts(self.store.shape(self.index)), pose)
    }
}

impl<const D: usize, S: Space<D>> Shape<D, S> {
    /// Its geometry, as [`ShapeRef::primitives`] gives it.
    pub fn primitives(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = Primitive<S::Vector, S::Rotation>>, Error> {
        self.parts().map(primitives)
    }

    /// Its triangles at `pose`, as [`ShapeRef::triangles`] gives them.
    pub fn triangles(&self, pose: Pose<D, S>) -> Result<Vec<[S::Vector; 3]>, Error> {
        self.parts().map(|parts| triangles(parts, pose))
    }
}
