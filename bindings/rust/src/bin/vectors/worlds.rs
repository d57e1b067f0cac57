//! The hashes of worlds that the C tests build too. Between them, each field of a definition is
//! used at its default and at another value.

use anyhow::Result;
use fp_arena::Arena;
use fp_math::{Fp, Quat, Vec3, fp, vec2, vec3};
use fp_nav::{
    Agent, CrowdSettings, Filter as Costs, Formation, Grid, Link, Mark, Navigation, Obstacle,
    Traversal,
};
use fp_physics3d::{
    Body, BodyKind, Controls, Filter, Joint, Locks, Mass, Mover, Pose, Settings, Shape, Vehicle,
    Wheel, World,
};

pub(crate) fn physics() -> Result<u64> {
    let settings =
        Settings::default().tick_rate(50).gravity(vec3!(0, -19, 1)).units_per_metre(fp!(2));
    let settings = settings.bounce_threshold(fp!(0.5)).hit_threshold(fp!(3)).sub_steps(3);
    let mut world = World::new(settings.sleep(false).continuous(false))?;
    let turn = Quat::from_axis_angle(vec3!(1, 2, 3), fp!(0.5));

    let corners = [vec3!(-30, 0, -30), vec3!(-30, 0, 30), vec3!(30, 0, 30), vec3!(30, 0, -30)];
    let ground =
        world.add_body(Body::fixed().shape(Shape::mesh(corners, [[0, 1, 2], [0, 2, 3]])))?;
    let shape = Shape::cuboid(vec3!(1, 0.5, 0.75))
        .rounded(fp!(0.125))
        .at(vec3!(0.25, 0, 0))
        .rotated(turn)
        .density(fp!(3))
        .friction(fp!(0.25))
        .restitution(fp!(0.5))
        .rolling_resistance(fp!(0.125))
        .surface_velocity(vec3!(1, 0, 0))
        .one_way(vec3!(0, -1, 0))
        .user_data(5)
        .filter(Filter::new(3, 5).in_group(-2))
        .contact_events(true);
    let sensor = Shape::ball(fp!(2)).sensor(true).continuous_sensing(true);
    let body = Body::dynamic()
        .at(vec3!(0, 4, 0))
        .rotation(turn)
        .velocity(vec3!(1, 2, 3))
        .angular_velocity(vec3!(3, 2, 1))
        .linear_damping(fp!(0.25))
        .angular_damping(fp!(0.5))
        .gravity_scale(fp!(2))
        .mass(Mass::from_kg(fp!(7)))
        .user_data(9)
        .locks(Locks::Z | Locks::ROTATION_X)
        .bullet(true)
        .can_sleep(false);
    let first = world.add_body(body.shapes([shape, sensor]))?;
    let wheel = world
        .add_body(Body::dynamic().at(vec3!(5, 3, 0)).shape(Shape::cylinder(fp!(0.5), fp!(1))))?;
    world.add_body(Body::dynamic().enabled(false).shape(Shape::convex([
        Vec3::ZERO,
        Vec3::X,
        Vec3::Y,
        Vec3::Z,
    ])))?;
    let walker = world
        .add_body(Body::kinematic().at(vec3!(-9, 2, 0)).shape(Shape::capsule(fp!(1), fp!(0.5))))?;

    let hinge = Joint::revolute(ground, wheel, vec3!(5, 3, 1))
        .axis(Vec3::X)
        .limits(fp!(-1), fp!(2))
        .spring(fp!(3), fp!(0.5))
        .rest(fp!(0.25))
        .motor(fp!(1), fp!(40))
        .breaking_force(fp!(9000))
        .breaking_torque(fp!(8000))
        .collide_connected(true)
        .user_data(11);
    let hinge = world.add_joint(hinge)?;
    world.add_joint(Joint::rope(first, wheel, [vec3!(0, 4, 0), vec3!(5, 3, 0)], fp!(6)))?;
    world.add_joint(Joint::spherical(ground, first, vec3!(0, 6, 0)).swing_limit(fp!(1)))?;

    let mover = Mover::default()
        .up(vec3!(0, 8, 1))
        .max_slope(fp!(1))
        .step_height(fp!(0.5))
        .snap_distance(fp!(0.25))
        .push_force(fp!(50))
        .displacement(vec3!(0, 0, 0.125));
    for tick in 0..60 {
        if tick == 30 {
            world.joint_mut(hinge)?.set_servo(fp!(1), fp!(2), fp!(30))?;
            let mut body = world.body_mut(wheel)?;
            body.set_pose(Pose::new(vec3!(5, 3.125, 0), Quat::IDENTITY))?;
            body.set_velocity(vec3!(0, 1, 0))?;
            body.set_angular_velocity(vec3!(1, 0, 0))?;
            body.apply_impulse_at(vec3!(0, 0, 1), vec3!(5, 4, 0))?;
            body.apply_angular_impulse(vec3!(0, 1, 0));
            body.apply_force_at(vec3!(2, 0, 0), vec3!(5, 2, 0))?;
            body.apply_torque(vec3!(3, 0, 0))?;
            body.set_linear_damping(fp!(1))?;
            body.set_angular_damping(fp!(2))?;
            body.set_gravity_scale(fp!(3))?;
            body.set_mass(Some(Mass::from_kg(fp!(4))))?;
            body.set_locks(Locks::X | Locks::Y | Locks::ROTATION_Y | Locks::ROTATION_Z)?;
            body.set_user_data(6);
        }
        world.step();
        world.move_character(walker, &mover, vec3!(1, -3, 0))?;
    }
    Ok(world.hash())
}

/// The changes and the geometry that [`physics`] leaves out.
pub(crate) fn edits() -> Result<u64> {
    let mut world = World::default();
    let field = Shape::height_field(2, fp!(4), [fp!(0), fp!(1), fp!(0.5), fp!(0)]);
    let level = Shape::level([Shape::ball(fp!(1)).user_data(1), Shape::ball(fp!(2)).at(Vec3::X)]);
    let ground = world.add_body(Body::fixed().shapes([field, level]))?;
    let ball = |x| Body::dynamic().at(vec3!(Fp::from_int(x), 9, 0)).shape(Shape::ball(fp!(1)));
    let [a, b, c, d] = [0, 3, 6, 9].map(|x| world.add_body(ball(x)).unwrap_or_default());
    let slider =
        world.add_joint(Joint::prismatic(ground, a, Vec3::Y, Vec3::X).motor(fp!(1), fp!(2)))?;
    let wheel = world.add_joint(Joint::wheel(a, b, vec3!(3, 9, 0), Vec3::Y))?;
    let target = world.add_joint(Joint::target(b, vec3!(3, 9, 0), fp!(50)))?;
    world.add_joint(Joint::weld(c, d, Vec3::Y))?;
    world.add_joint(Joint::ignore(b, c))?;

    world.set_gravity(vec3!(1, -2, 0))?;
    world.joint_mut(slider)?.set_limits(Some([fp!(-1), fp!(2)]))?;
    world.joint_mut(slider)?.set_spring(fp!(2), fp!(0.5))?;
    world.joint_mut(slider)?.set_rest(fp!(1))?;
    world.joint_mut(slider)?.remove_motor()?;
    world.joint_mut(wheel)?.set_motor(fp!(3), fp!(4))?;
    world.joint_mut(wheel)?.set_steering(fp!(0.25))?;
    world.joint_mut(target)?.set_target(vec3!(4, 9, 1))?;
    let shape = world.body_mut(a)?.add_shape(Shape::ball(fp!(0.5)))?;
    world.shape_mut(shape)?.set_friction(fp!(0.25))?;
    world.shape_mut(shape)?.set_restitution(fp!(0.5))?;
    world.shape_mut(shape)?.set_surface_velocity(Vec3::Z)?;
    world.shape_mut(shape)?.set_filter(Filter::new(2, 4).in_group(1))?;
    let spare = world.body_mut(b)?.add_shape(Shape::ball(fp!(0.5)))?;
    world.remove_shape(spare)?;
    world.body_mut(c)?.set_kind(BodyKind::Kinematic)?;
    world.body_mut(c)?.move_to(Pose::at(vec3!(6, 9.125, 0)))?;
    world.body_mut(d)?.set_enabled(false);
    world.body_mut(b)?.set_frozen(true);
    world.step();
    Ok(world.hash())
}

pub(crate) fn navigation() -> Result<u64> {
    // A wall with a gap, and a strip of area 1.
    let cell = |x, z| (x != 8 || z == 1).then(|| Mark::new().area((x == 3).into()));
    let mesh = Grid::from_fn(16, 8, cell)?.placed(vec2!(-1, -2), fp!(2)).bake(fp!(0.25))?;
    let settings =
        CrowdSettings::new(30).step_budget(900).carve_budget(50).horizon(fp!(2)).patience(fp!(3));
    let arena = &mut Arena::new();
    let nav = Navigation::install(arena, "land", mesh.clone(), settings)?;
    Navigation::install(arena, "sea", mesh, CrowdSettings::new(60))?;

    let costs = nav.add_filter(arena, Costs::new().cost(0, Fp::ONE).cost(1, fp!(4)).exclude(2))?;
    let agent = Agent::new()
        .radius(fp!(0.25))
        .speed(fp!(5))
        .acceleration(fp!(20))
        .arrival_distance(fp!(0.5))
        .filter(costs)
        .user_data(3)
        .layers(2, 6)
        .priority(4);
    let first = nav.add_agent(arena, vec3!(1, 0, 9), agent)?;
    let second = nav.add_agent(arena, vec3!(2, 0, 2), Agent::new())?;
    let third = nav.add_agent(arena, vec3!(3, 0, 5), Agent::new())?;
    nav.add_obstacle(
        arena,
        Obstacle::rectangle(vec3!(9, 0, 5), vec2!(1, 2)).angle(fp!(0.5)).height(fp!(3)),
    )?;
    nav.add_obstacle(arena, Obstacle::circle(vec3!(22, 0, 5), fp!(1)))?;
    let link = Link::new(vec3!(14, 0, 11), vec3!(18, 0, 11)).cost(fp!(1)).area(3).one_way();
    nav.add_link(arena, link.traversal(Traversal::Instant))?;

    nav.set_group_goal(arena, &[first, second], vec3!(27, 0, 9), Formation::Kept)?;
    nav.follow(arena, third, first)?;
    (0..120).try_for_each(|_| nav.step(arena))?;
    nav.steer(arena, first, vec3!(1, 0, 0))?;
    nav.stop(arena, third)?;
    nav.teleport(arena, second, vec3!(4, 0, 4))?;
    nav.follow_body(arena, third, vec3!(5, 0, 5))?;
    nav.set_agent(arena, first, Agent::new())?;
    let moved = nav.add_obstacle(arena, Obstacle::circle(vec3!(22, 0, 9), fp!(1)))?;
    nav.set_obstacle(arena, moved, Obstacle::circle(vec3!(24, 0, 9), fp!(1)))?;
    let removed = nav.add_obstacle(arena, Obstacle::circle(vec3!(24, 0, 9), fp!(1)))?;
    nav.remove_obstacle(arena, removed)?;
    let closed = nav.add_link(arena, Link::new(Vec3::ZERO, Vec3::X))?;
    nav.set_link_open(arena, closed, false)?;
    let removed = nav.add_link(arena, Link::new(Vec3::ZERO, Vec3::X))?;
    nav.remove_link(arena, removed)?;
    nav.set_region_open(arena, 7, false)?;
    Ok(arena.hash())
}

pub(crate) fn vehicles() -> Result<u64> {
    let mut world = World::default();
    world.add_body(Body::fixed().at(vec3!(0, -1, 0)).shape(Shape::cuboid(vec3!(50, 1, 50))))?;
    let walker = Body::kinematic().at(vec3!(3, 1, 0)).shape(Shape::cuboid(vec3!(0.5, 1, 0.5)));
    let walker = world.add_body(walker)?;
    let wheel = |[x, z]: [i32; 2]| {
        let hub = Vec3::new(Fp::from_int(x), fp!(-0.5), Fp::from_int(z));
        Wheel::new(hub, fp!(0.5)).steered(x > 0).driven(x < 0)
    };
    let plain = Vehicle::new([[1, 1], [1, -1], [-1, 1], [-1, -1]].map(wheel));
    let tuned = (plain.clone())
        .suspension(fp!(2), fp!(0.75))
        .travel(fp!(0.25))
        .anti_roll(fp!(1))
        .friction(fp!(3))
        .max_steering(fp!(0.5))
        .acceleration(fp!(4))
        .top_speed(fp!(20))
        .round_wheels(true)
        .can_tip(true);
    let mut add_car = |z: Fp, vehicle: &Vehicle| {
        let chassis = Body::dynamic().at(vec3!(0, 1, z)).shape(Shape::cuboid(vec3!(2, 0.25, 1)));
        let car = world.add_body(chassis)?;
        world.add_vehicle(car, vehicle).map(|()| car)
    };
    let cars = [add_car(fp!(0), &plain)?, add_car(fp!(9), &tuned)?, add_car(fp!(-9), &plain)?];
    world.remove_vehicle(cars[2])?;

    let controls = Controls::default().throttle(fp!(1));
    world.drive(cars[0], controls)?;
    world.drive(cars[1], controls.steering(fp!(0.5)).brake(fp!(0.25)).handbrake(true))?;
    let mover = Mover::default().mass(Mass::from_kg(fp!(2)));
    for _ in 0..60 {
        world.step();
        world.move_character(walker, &mover, vec3!(0, -1, 0))?;
    }
    Ok(world.hash())
}
