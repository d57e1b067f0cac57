//! Rapier with `enhanced-determinism`. Its two crates have one interface, so they share `world.rs`.

/// How a Rapier world is saved. Which is faster depends on the scene.
#[derive(Clone, Copy, Debug)]
pub enum Saving {
    /// By cloning the fields that hold state.
    Clone,
    /// With bincode, into a buffer that is reused.
    Bincode,
}

/// `rapier2d`.
#[cfg(feature = "rapier2d")]
pub mod flat {
    use rapier2d::{self as rapier, math::Vector};

    fn vector(vector: fp_math::Vec3) -> Vector {
        Vector::new(vector.x.to_f32(), vector.y.to_f32())
    }

    fn cuboid(half: Vector) -> ColliderBuilder {
        ColliderBuilder::cuboid(half.x, half.y)
    }

    fn hinge() -> GenericJointBuilder {
        GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES)
    }

    include!("world.rs");
}

/// `rapier3d`.
#[cfg(feature = "rapier3d")]
pub mod solid {
    use rapier3d::{self as rapier, math::Vector};

    fn vector(vector: fp_math::Vec3) -> Vector {
        Vector::new(vector.x.to_f32(), vector.y.to_f32(), vector.z.to_f32())
    }

    fn cuboid(half: Vector) -> ColliderBuilder {
        ColliderBuilder::cuboid(half.x, half.y, half.z)
    }

    fn hinge() -> GenericJointBuilder {
        GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES)
            .local_axis1(Vector::Z)
            .local_axis2(Vector::Z)
    }

    include!("world.rs");
}
