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
    use rapier2d::{
        self as rapier,
        math::{Pose, Vector},
    };

    fn vector(vector: Vec3) -> Vector {
        Vector::new(vector.x.to_f32(), vector.y.to_f32())
    }

    fn placed(builder: RigidBodyBuilder, body: &SceneBody) -> RigidBodyBuilder {
        builder
            .pose(Pose::new(vector(body.position), body.angle.to_f32()))
            .angvel(body.angular_velocity.z.to_f32())
    }

    /// The forms that differ between the dimensions.
    fn special(shape: &SceneShape) -> ColliderBuilder {
        match (&shape.form, shape.options.rounded) {
            (Form::Box(half), None) => ColliderBuilder::cuboid(half.x.to_f32(), half.y.to_f32()),
            (Form::Box(half), Some(radius)) => {
                ColliderBuilder::round_cuboid(half.x.to_f32(), half.y.to_f32(), radius.to_f32())
            }
            (Form::Chain(points) | Form::ClosedChain(points), _) => {
                let count = points.len() as u32;
                let lines = count - u32::from(matches!(shape.form, Form::Chain(_)));
                let lines = (0..lines).map(|it| [it, (it + 1) % count]).collect();
                ColliderBuilder::polyline(vectors(points), Some(lines))
            }
            _ => unreachable!("the scene is plain"),
        }
    }

    fn pin(_: &SceneJoint) -> GenericJointBuilder {
        GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES)
    }

    fn free_axes(_: &SceneJoint) -> &'static [JointAxis] {
        &[JointAxis::AngX]
    }

    include!("world.rs");
}

/// `rapier3d`.
#[cfg(feature = "rapier3d")]
pub mod solid {
    use fp_scenes::JointKind;
    use rapier3d::{
        self as rapier,
        math::{Pose, Rotation, Vector},
        parry::{
            shape::{HeightFieldFlags, TriMeshFlags},
            utils::Array2,
        },
    };

    fn vector(vector: Vec3) -> Vector {
        Vector::new(vector.x.to_f32(), vector.y.to_f32(), vector.z.to_f32())
    }

    fn placed(builder: RigidBodyBuilder, body: &SceneBody) -> RigidBodyBuilder {
        let rotation = Rotation::from_array(plain::quaternion(body.rotation));
        builder
            .pose(Pose::from_parts(vector(body.position), rotation))
            .angvel(vector(body.angular_velocity))
    }

    /// The forms that differ between the dimensions.
    fn special(shape: &SceneShape) -> ColliderBuilder {
        match &shape.form {
            Form::Box(half) => {
                ColliderBuilder::cuboid(half.x.to_f32(), half.y.to_f32(), half.z.to_f32())
            }
            Form::Cylinder { half_height, radius } => {
                ColliderBuilder::cylinder(half_height.to_f32(), radius.to_f32())
            }
            Form::Mesh { vertices, triangles } => {
                let flags = TriMeshFlags::FIX_INTERNAL_EDGES;
                ColliderBuilder::trimesh_with_flags(vectors(vertices), triangles.clone(), flags)
                    .expect("the mesh is valid")
            }
            Form::HeightField { columns, cell, heights } => {
                // Rapier's is centred, and stored column by column.
                let (columns, rows) = (*columns as usize, heights.len() / *columns as usize);
                let heights =
                    (0..heights.len()).map(|it| heights[it % rows * columns + it / rows].to_f32());
                let heights = Array2::new(rows, columns, heights.collect());
                let size =
                    Vector::new((columns - 1) as f32, 0.0, (rows - 1) as f32) * cell.to_f32();
                let flags = HeightFieldFlags::FIX_INTERNAL_EDGES;
                ColliderBuilder::heightfield_with_flags(heights, size + Vector::Y, flags)
                    .translation(size / 2.0)
            }
            _ => unreachable!("the scene is plain"),
        }
    }

    fn pin(joint: &SceneJoint) -> GenericJointBuilder {
        let locked = match joint.kind {
            JointKind::Revolute => JointAxesMask::LOCKED_REVOLUTE_AXES,
            _ => JointAxesMask::LIN_AXES,
        };
        let axis = vector(joint.axis).normalize();
        let builder = GenericJointBuilder::new(locked).local_axis1(axis).local_axis2(axis);
        match joint.options.swing_limit {
            Some(swing) => builder
                .coupled_axes(JointAxesMask::ANG_Y | JointAxesMask::ANG_Z)
                .limits(JointAxis::AngY, [0.0, swing.to_f32()]),
            None => builder,
        }
    }

    fn free_axes(joint: &SceneJoint) -> &'static [JointAxis] {
        match joint.kind {
            JointKind::Revolute => &[JointAxis::AngX],
            _ => &[JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ],
        }
    }

    include!("world.rs");
}
