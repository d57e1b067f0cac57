//! The little that building a scene needs to know about a dimension.

use crate::{Dimensions, Form, SceneBody};
use fp_math::{Quat, Rot2, Vec3};
use fp_physics_core::{Shape, Space};

/// A physics engine that scenes can be built in: that of `fp-physics2d` or of `fp-physics3d`.
pub trait Engine<const D: usize>: Space<D> {
    /// The scenes that it takes.
    const DIMENSIONS: Dimensions;

    #[doc(hidden)]
    fn vector(vector: Vec3) -> Self::Vector;
    #[doc(hidden)]
    fn angular(vector: Vec3) -> Self::Angular;
    #[doc(hidden)]
    fn rotation(body: &SceneBody) -> Self::Rotation;
    /// A form that only this dimension has.
    #[doc(hidden)]
    fn special(form: &Form) -> Option<Shape<D, Self>>;
}

impl Engine<2> for fp_physics2d::Dim2 {
    const DIMENSIONS: Dimensions = Dimensions::Two;

    fn vector(vector: Vec3) -> Self::Vector {
        vector.truncate()
    }

    fn angular(vector: Vec3) -> Self::Angular {
        vector.z
    }

    fn rotation(body: &SceneBody) -> Rot2 {
        Rot2::from_angle(body.angle)
    }

    fn special(form: &Form) -> Option<Shape<2, Self>> {
        let Form::Chain(points) = form else { return None };
        Some(Shape::chain(points.iter().map(|point| point.truncate())))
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

    fn rotation(body: &SceneBody) -> Quat {
        body.rotation
    }

    fn special(form: &Form) -> Option<Shape<3, Self>> {
        Some(match form {
            &Form::Cylinder { half_height, radius } => Shape::cylinder(half_height, radius),
            Form::Mesh { vertices, triangles } => {
                Shape::mesh(vertices.iter().copied(), triangles.iter().copied())
            }
            Form::HeightField { columns, cell, heights } => {
                Shape::height_field(*columns, *cell, heights.iter().copied())
            }
            _ => return None,
        })
    }
}
