//! Chains and cars.

use super::*;

#[test]
fn a_chain_swings_a_heavy_end_and_gains_no_energy() {
    let mut world = heavy();
    let (mut last, along) = (world.add_body(Body::fixed()).unwrap(), DVec3::new(0.6, 0.0, 0.8));
    for link in 0..=15 {
        let (anchor, kg) = (along * f64::from(link), if link == 15 { 50.0 } else { 1.0 });
        let body = weighing(Shape::cuboid(vec3!(0.1, 0.1, 0.5)), vector(anchor + along / 2.0), kg);
        let next = world.add_body(body.rotation(turn(0.0, 0.6f64.asin(), 0.0))).unwrap();
        world.add_joint(Joint::spherical(last, next, vector(anchor))).unwrap();
        last = next;
    }
    world.body_mut(last).unwrap().set_velocity(vec3!(-4, 0, 3)).unwrap();
    for _ in 0..600 {
        world.step();
        let energy = world.velocity(last).length_squared() / 2.0 + 10.0 * world.position(last).y;
        assert!(energy < 30.0 && widest_gap(&world) < 0.07, "{energy}, {}", widest_gap(&world));
    }
}

/// It faces +x. The front wheels come first.
fn car(world: &mut World, at: Vec3) -> (BodyId, [JointId; 4]) {
    let chassis = world.add_body(weighing(Shape::cuboid(vec3!(1.8, 0.2, 0.7)), at, 800.0)).unwrap();
    let axles = [(1.3, -0.9), (1.3, 0.9), (-1.3, -0.9), (-1.3, 0.9)].map(|(x, z)| {
        let hub = at + point(x, -0.4, z);
        let wheel = world.add_body(weighing(Shape::ball(fp!(0.4)).friction(fp!(1.5)), hub, 30.0));
        let joint = Joint::wheel(chassis, wheel.unwrap(), hub, Vec3::Y).spring(fp!(5), fp!(1.8));
        world.add_joint(joint.limits(fp!(-0.2), fp!(0.25))).unwrap()
    });
    (chassis, axles)
}

fn drive(world: &mut World, axles: &[JointId], metres_a_second: f64) {
    for &axle in axles {
        world.joint_mut(axle).unwrap().set_motor(number(-metres_a_second / 0.4), fp!(500)).unwrap();
    }
}

#[test]
fn a_car_crosses_a_height_field_and_parks() {
    let mut world = World::default();
    let [field, _] = terrains(80, 1.0, |x, z| 0.5 * (x / 3.0).sin() + 0.15 * (x / 2.0 + z).sin());
    world.add_body(Body::fixed().shape(field)).unwrap();
    let (chassis, axles) = car(&mut world, vec3!(-30, 1.5, 0));
    world.run(60);
    drive(&mut world, &axles, 6.0);
    for _ in 0..540 {
        world.step();
        assert!((world.rotation(chassis) * DVec3::Y).y > 0.9);
        assert!(world.joints().all(|it| it.swing() < fp!(0.02) && it.translation() < fp!(0.26)));
    }
    assert_near(world.position(chassis).x, 20.0, 4.0);
    drive(&mut world, &axles, 0.0);
    world.run(360);
    assert!(world.is_at_rest());
}

#[test]
fn a_steered_car_follows_the_circle_of_its_wheelbase() {
    let mut world = grounded(sleepless());
    let (chassis, axles) = car(&mut world, vec3!(0, 0.8, 0));
    // Each front wheel is square to a centre 10 m to the left of the rear axle's middle.
    for (axle, z) in axles.into_iter().zip([-0.9, 0.9]) {
        world.joint_mut(axle).unwrap().set_steering(number(2.6f64.atan2(10.0 + z))).unwrap();
    }
    drive(&mut world, &axles[3..], 3.27);
    world.run(300);
    assert_near(world.spin(chassis).y, 0.3, 0.015);
}
