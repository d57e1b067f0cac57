//! Many joints at once.

use super::*;

/// Links of 1 kg and 1 m from the origin along `step`, and then a weight. All is moved by `offset`.
pub(super) fn chain(world: &mut World, links: u32, step: Vec2, kg: f64, offset: Vec2) -> BodyId {
    let mut last = world.add_body(Body::fixed().at(offset)).unwrap();
    for link in 0..=links {
        let anchor = offset + step * fixed(link.into());
        let (shape, kg) = match link == links {
            true => (Shape::ball(fp!(0.45)), kg),
            false => (Shape::cuboid(step.abs() * fp!(0.4) + vec2!(0.1, 0.1)), 1.0),
        };
        let next = add_weighing(world, shape, anchor + step * fp!(0.5), kg);
        world.add_joint(Joint::revolute(last, next, anchor)).unwrap();
        last = next;
    }
    last
}

#[test]
fn a_chain_comes_to_rest_under_a_heavy_end() {
    let mut world = World::default();
    let weight = chain(&mut world, 10, vec2!(0, -1), 100.0, Vec2::ZERO);
    run(&mut world, 600);
    assert_near(position(&world, weight).y, -10.5, 0.16);
    assert!(world.body(weight).unwrap().is_asleep());
    assert_near(world.joints().next().unwrap().reaction_force().y, 1100.0, 60.0);
}

#[test]
fn a_chain_swings_a_heavy_end_and_gains_no_energy() {
    let mut world = sleepless();
    let weight = chain(&mut world, 20, Vec2::X, 100.0, Vec2::ZERO);
    for _ in 0..900 {
        world.step();
        let (height, speed) = (position(&world, weight).y, velocity(&world, weight).length());
        assert!(speed * speed / fp!(2) + height * fp!(10) < fp!(12), "{speed} at {height}");
        assert!(widest_gap(&world) < 0.07, "{}", widest_gap(&world));
    }
}

#[test]
fn joints_move_the_same_anywhere_in_the_world() {
    let ends = [Vec2::ZERO, vec2!(1048576, -1048576), vec2!(-1e9, 1e9)].map(|offset| {
        let mut world = sleepless();
        let weight = chain(&mut world, 6, Vec2::X, 5.0, offset);
        run(&mut world, 200);
        (world.body(weight).unwrap().pose().moved(-offset), velocity(&world, weight))
    });
    assert_eq!([ends[0]; 3], ends);
}

#[test]
fn a_rope_bridge_bears_a_crate_and_sleeps() {
    let mut world = World::default();
    let ground = add_ground(&mut world);
    let mut last = ground;
    for plank in 0..20 {
        let body = Body::dynamic().at(xy(f64::from(plank) + 0.5, 0.0)).linear_damping(fp!(0.5));
        let shape = Shape::cuboid(vec2!(0.5, 0.125)).density(fp!(20));
        let next = world.add_body(body.shape(shape)).unwrap();
        world.add_joint(Joint::revolute(last, next, xy(plank.into(), 0.0))).unwrap();
        last = next;
    }
    let end = world.add_joint(Joint::revolute(ground, last, vec2!(20, 0))).unwrap();
    let load = add_weighing(&mut world, unit_box(), vec2!(10, 2), 50.0);
    run(&mut world, 1500);
    assert!(world.body(load).unwrap().is_asleep());
    assert!(widest_gap(&world) < 0.015, "{}", widest_gap(&world));
    assert_near(position(&world, load).y, 0.0, 1.0);
    assert_near(world.joint(end).unwrap().reaction_force().y, 750.0, 25.0);
}

#[test]
fn a_car_drives_at_the_speed_of_its_wheels_and_brakes() {
    let mut world = World::default();
    add_fixed(&mut world, floor());
    let chassis = add_weighing(&mut world, Shape::cuboid(vec2!(1.5, 0.3)), vec2!(0, 0.8), 400.0);
    let axles = [-1.2, 1.2].map(|x| {
        let wheel = add_weighing(&mut world, Shape::ball(fp!(0.4)), xy(x, 0.4), 20.0);
        let joint = Joint::wheel(chassis, wheel, xy(x, 0.4), Vec2::Y).spring(fp!(6), fp!(2));
        world.add_joint(joint.limits(fp!(-0.25), fp!(0.25)).motor(fp!(-25), fp!(300))).unwrap()
    });
    run(&mut world, 360);
    assert_near(velocity(&world, chassis).x, 10.0, 0.02);
    let stiffness = 400.0 * 20.0 / 420.0 * (6.0 * std::f64::consts::TAU).powi(2);
    for axle in axles {
        assert_near(world.joint(axle).unwrap().translation(), 2000.0 / stiffness, 0.01);
        world.joint_mut(axle).unwrap().set_motor(Fp::ZERO, fp!(300)).unwrap();
    }
    run(&mut world, 360);
    assert!(world.body(chassis).unwrap().is_asleep());
}

#[test]
fn a_pendulum_in_pixels_swings_as_one_in_metres() {
    let [metres, pixels] = [1.0, 50.0].map(|unit| {
        let mut world = World::new(Settings::default().units_per_metre(fixed(unit))).unwrap();
        let ground = add_ground(&mut world);
        let bob = add(&mut world, Shape::ball(fixed(unit / 2.0)), xy(2.0 * unit, 0.0));
        let hinge = Joint::revolute(ground, bob, Vec2::ZERO).spring(fp!(0.3), fp!(0.1));
        let joint = world.add_joint(hinge.motor(Fp::ZERO, fixed(unit * unit))).unwrap();
        run(&mut world, 100);
        let joint = world.joint(joint).unwrap();
        (joint.angle(), joint.reaction_force().y / fixed(unit))
    });
    assert_near(pixels.0, float(metres.0), 0.001);
    assert_near(pixels.1, float(metres.1), 0.01);
}
