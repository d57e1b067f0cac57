//! The little that building a scene needs to know about a dimension.

use crate::{Dimensions, Form};
use fp_math::{Fp, Quat, Rot2, Vec3};
use fp_physics_core::{Error, Shape, Space};

/// A physics engine that scenes can be built in: that of `fp-physics2d` or of `fp-physics3d`.
pub trait Engine<const D: usize>: Space<D> {
    /// The scenes that it takes.
    const DIMENSIONS: Dimensions;

    #[doc(hidden)]
    fn vector(vector: Vec3) -> Self::Vector;
    #[doc(hidden)]
    fn angular(vector: Vec3) -> Self::Angular;
    #[doc(hidden)]
    fn rotation(angle: Fp, rotation: Quat) -> Self::Rotation;
    /// A form that only this dimension has.
    #[doc(hidden)]
    fn special(form: &Form) -> Option<Result<Vec<Shape<D, Self>>, Error>>;
}

impl Engine<2> for fp_physics2d::Dim2 {
    const DIMENSIONS: Dimensions = Dimensions::Two;

    fn vector(vector: Vec3) -> Self::Vector {
        vector.truncate()
    }

    fn angular(vector: Vec3) -> Self::Angular {
        vector.z
    }

    fn rotation(angle: Fp, _: Quat) -> Rot2 {
        Rot2::from_angle(angle)
    }

    fn special(form: &Form) -> Option<Result<Vec<Shape<2, Self>>, Error>> {
        let flat = |points: &[Vec3]| points.iter().map(|it| it.truncate()).collect::<Vec<_>>();
        Some(Ok(vec![match form {
            Form::Chain(points) => Shape::chain(flat(points)),
            Form::ClosedChain(points) => Shape::closed_chain(flat(points)),
            Form::Segment([start, end]) => Shape::segment(start.truncate(), end.truncate()),
            Form::Outline(points) => return Some(Shape::outline(flat(points))),
            _ => return None,
        }]))
    }
}

impl Engine<3> for fp_physics3d::Dim3 {
    const DIMENSIONS: Dimensions = Dimensions::Three;

    fn vector(vector: Vec3) -> Vec3 {
        vector
    }

    fn angular(vector: Vec3) -> Vec3 {
        vector
    }

    fn rotation(_: Fp, rotation: Quat) -> Quat {
        rotation
    }

    fn special(form: &Form) -> Option<Result<Vec<Shape<3, Self>>, Error>> {
        Some(Ok(vec![match form {
            &Form::Cylinder { half_height, radius } => Shape::cylinder(half_height, radius),
            Form::Mesh { vertices, triangles } => {
                Shape::mesh(vertices.iter().copied(), triangles.iter().copied())
            }
            Form::HeightField { columns, cell, heights } => {
                Shape::height_field(*columns, *cell, heights.iter().copied())
            }
            _ => return None,
        }]))
    }
}
