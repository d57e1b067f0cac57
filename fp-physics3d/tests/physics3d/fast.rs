//! Continuous collision and bouncing.

use crate::support::*;

#[test]
fn a_thin_wall_stops_small_fast_things() {
    let mut rng = Rng::new(3);
    let [field, mesh] = terrains(8, 1.0, |_, _| 0.025);
    for wall in
        [Shape::cuboid(vec3!(4, 0.025, 4)), Shape::cylinder(fp!(0.025), fp!(4)), field, mesh]
    {
        for kind in 0..18 {
            let mut world = weightless();
            world.add_body(Body::fixed().shape(wall.clone())).unwrap();
            let body = Body::dynamic()
                .at(vec3!(0, 9, 0) + within(&mut rng, 2.0))
                .rotation(any_rotation(&mut rng));
            let id = world
                .add_body(body.velocity(vec3!(0, -300, 0)).shape(assorted(kind, 0.025, &mut rng)))
                .unwrap();
            for _ in 0..10 {
                world.step();
                let position = world.position(id);
                assert!(
                    position.y > 0.0 || position.with_y(0.0).length() > 4.0,
                    "shape {kind}: {position}"
                );
            }
        }
    }
}

#[test]
fn two_bullets_meet_head_on() {
    let mut world = weightless();
    let [left, right] = [-1.0, 1.0].map(|side| {
        let bullet = Body::dynamic().bullet(true).shape(Shape::ball(fp!(0.05)));
        world
            .add_body(bullet.at(point(side * 11.0, 0.0, 0.0)).velocity(point(
                side * -200.0,
                0.0,
                0.0,
            )))
            .unwrap()
    });
    world.run(10);
    assert!(
        world.position(left).x < world.position(right).x && world.velocity(left).length() < 1.0
    );
}

#[test]
fn a_perfect_ball_rebounds_at_its_speed_whatever_the_phase() {
    for (speed, phase) in
        [5.0, 40.0, 300.0].into_iter().flat_map(|it| (0..8).map(move |phase| (it, phase)))
    {
        let mut world = grounded(sleepless().gravity(Vec3::ZERO));
        let ball = Body::dynamic().at(point(
            0.0,
            0.25 + speed / 60.0 * (2.0 + f64::from(phase) / 8.0),
            0.0,
        ));
        let id = world
            .add_body(
                ball.velocity(point(0.0, -speed, 0.0))
                    .shape(Shape::ball(fp!(0.25)).restitution(Fp::ONE)),
            )
            .unwrap();
        world.run(8);
        assert!(
            (world.velocity(id).y / speed - 1.0).abs() < 0.02,
            "{speed} at {phase}: {}",
            world.velocity(id)
        );
    }
}

#[test]
fn a_box_that_lands_flat_bounces_level() {
    let mut world = grounded(sleepless());
    let id = drop_at(&mut world, cube().restitution(fp!(0.5)), vec3!(0, 5.5, 0));
    world.run(90);
    assert!(
        (world.position(id).y - 1.75).abs() < 0.1 && world.spin(id).length() < 0.05,
        "{} {}",
        world.position(id),
        world.spin(id)
    );
}
