//! What 2D and 3D physics have in common. Each test is written once, in the x-y plane, and runs in both.

#![allow(clippy::duplicate_mod)]

macro_rules! suite {
    () => {
        mod bad_input;
        mod characters;
        mod continuous;
        mod edits;
        mod events;
        mod explosions;
        mod filters;
        mod footing;
        mod geometry;
        mod hinges;
        mod islands;
        mod queries;
        mod random_worlds;
        mod reuse;
        mod rollback;
        mod setters;
        mod support;
        mod tracking;
        mod vehicles;
        mod walker;
        mod weight;
    };
}

#[path = "."]
mod in_2d {
    use fp_physics2d::{self as engine, Fp, Rot2, Shape, Vec2 as Vector};

    fn vector([x, y, _]: [Fp; 3]) -> Vector {
        Vector::new(x, y)
    }

    fn angular([.., z]: [Fp; 3]) -> Fp {
        z
    }

    fn turn(angle: Fp) -> Rot2 {
        Rot2::from_angle(angle)
    }

    /// A one-sided surface over these points, from left to right.
    fn terrain(points: &[Vector]) -> Shape {
        Shape::chain(points.iter().copied())
    }

    suite!();
}

#[path = "."]
mod in_3d {
    use fp_physics3d::{self as engine, Fp, Quat, Shape, Vec3 as Vector, vec3};

    fn vector(components: [Fp; 3]) -> Vector {
        Vector::from_array(components)
    }

    fn angular(components: [Fp; 3]) -> Vector {
        vector(components)
    }

    fn turn(angle: Fp) -> Quat {
        Quat::from_rotation_z(angle)
    }

    fn terrain(points: &[Vector]) -> Shape {
        let vertices =
            points.iter().flat_map(|&point| [point - vec3!(0, 0, 5), point + vec3!(0, 0, 5)]);
        let quads = (0..points.len() as u32 - 1).map(|it| 2 * it);
        Shape::mesh(vertices, quads.flat_map(|it| [[it, it + 1, it + 2], [it + 2, it + 1, it + 3]]))
    }

    suite!();
}
