//! Gyroscopic motion.

use crate::support::*;

/// The angular momentum about the centre of mass, for each kilogram.
pub(crate) fn momentum(world: &World, id: BodyId) -> DVec3 {
    let body = world.body(id).unwrap();
    let axes = world.rotation(id)
        * DQuat::from_array(body.principal_axes().to_array().map(float)).normalize();
    axes * (floats(body.gyration()).powf(2.0) * (axes.inverse() * world.spin(id)))
}

fn spun(shape: Shape, angular_velocity: Vec3) -> (World, BodyId) {
    let mut world = weightless();
    let id =
        world.add_body(Body::dynamic().angular_velocity(angular_velocity).shape(shape)).unwrap();
    (world, id)
}

#[test]
fn a_box_spun_about_its_middle_axis_flips_and_never_gains_energy() {
    let (mut world, id) = spun(Shape::cuboid(vec3!(0.1, 0.5, 1)), vec3!(0.05, 5, 0.05));
    let energy = |world: &World| momentum(world, id).dot(world.spin(id));
    let (start, start_momentum) = (energy(&world), momentum(&world, id));
    let (mut flips, mut side) = (0, 1.0);
    for _ in 0..3600 {
        world.step();
        // What is read through the API is rounded to 16 bits.
        assert!(energy(&world) < start * 1.0002);
        if (world.rotation(id) * DVec3::Y).y * side < -0.9 {
            (flips, side) = (flips + 1, -side);
        }
    }
    assert!(flips >= 10, "{flips}");
    assert!(energy(&world) > start * 0.99);
    let drift = momentum(&world, id).distance(start_momentum) / start_momentum.length();
    assert!(drift < 0.02, "{drift}");
}

#[test]
fn spin_about_the_long_or_short_axis_is_steady() {
    for axis in [DVec3::X, DVec3::Z] {
        let spin = axis * 5.0 + 0.05;
        let (mut world, id) =
            spun(Shape::cuboid(vec3!(0.1, 0.5, 1)), point(spin.x, spin.y, spin.z));
        for _ in 0..1200 {
            world.step();
            assert!((world.rotation(id) * axis).dot(axis) > 0.99);
        }
    }
}

#[test]
fn a_tossed_disc_wobbles_at_the_rate_of_its_momentum() {
    let (mut world, id) = spun(Shape::cylinder(fp!(0.05), fp!(1)), vec3!(1, 6, 0));
    let (momentum, across) = (momentum(&world, id), 0.25 + 0.01 / 12.0);
    world.run(120);
    let expected = DQuat::from_scaled_axis(momentum / across * 2.0) * DVec3::Y;
    let axis = world.rotation(id) * DVec3::Y;
    assert!(axis.distance(expected) < 0.01, "{axis} {expected}");
}

#[test]
fn a_turned_shape_spins_as_a_turned_body_does() {
    let (shape, rotation) = (Shape::cuboid(vec3!(0.3, 0.5, 1)), turn(0.4, -0.9, 0.3));
    let (mut world, inner) = spun(shape.clone().rotated(rotation), vec3!(1, 2, 3));
    let body =
        Body::dynamic().at(vec3!(9, 0, 0)).rotation(rotation).angular_velocity(vec3!(1, 2, 3));
    let outer = world.add_body(body.shape(shape)).unwrap();
    world.run(120);
    assert!(world.spin(inner).distance(world.spin(outer)) < 0.005);
    assert!(world.spin(inner).distance(DVec3::new(1.0, 2.0, 3.0)) > 0.3);
}

#[test]
fn a_fast_top_precesses_and_a_still_one_falls() {
    for (rate, stands) in [(40.0, true), (0.0, false)] {
        let mut world = grounded(sleepless());
        let top = Body::dynamic()
            .shape(Shape::cylinder(fp!(0.05), fp!(0.5)))
            .shape(Shape::capsule(fp!(0.2), fp!(0.02)).at(vec3!(0, -0.2, 0)));
        let spin = DQuat::from_rotation_z(0.2) * DVec3::Y * rate;
        let id = world
            .add_body(
                top.at(vec3!(0, 0.42, 0))
                    .rotation(turn(0.0, 0.0, 0.2))
                    .angular_velocity(point(spin.x, spin.y, spin.z)),
            )
            .unwrap();
        world.run(120);
        let axis = world.rotation(id) * DVec3::Y;
        assert_eq!(axis.y > 0.95, stands, "{axis}");
        // It goes round at g h / (k² ω), which is 0.84 rad/s.
        assert!(!stands || (axis.z.atan2(-axis.x) - 1.68).abs() < 0.35, "{axis}");
    }
}
