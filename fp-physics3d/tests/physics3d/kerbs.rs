//! A character meets a kerb at a slant.

use crate::support::*;

#[test]
fn it_gets_up_a_kerb_at_any_pace_and_heading() {
    let shapes = [
        Shape::capsule(fp!(0.55), fp!(0.35)),
        Shape::cylinder(fp!(0.9), fp!(0.35)),
        Shape::cuboid(vec3!(0.35, 0.9, 0.35)),
    ];
    for (kind, shape) in shapes.into_iter().enumerate() {
        for (rate, speed) in
            [(60, 0.1), (120, 0.1), (120, 0.2), (60, 0.5), (120, 1.0), (60, 1.5), (30, 8.0)]
        {
            for degrees in [0.0, 30.0, 45.0, 60.0, 75.0, 80.0] {
                let mut world = grounded(Settings::default().tick_rate(rate));
                world
                    .add_body(
                        Body::fixed()
                            .at(vec3!(41, 0.075, 0))
                            .shape(Shape::cuboid(vec3!(40, 0.075, 90))),
                    )
                    .unwrap();
                let hero = world
                    .add_body(Body::kinematic().at(vec3!(0.6, 0.91, 0)).shape(shape.clone()))
                    .unwrap();
                world.move_character(hero, &Mover::default(), Vec3::ZERO).unwrap();
                let (sine, cosine) = f64::to_radians(degrees).sin_cos();
                let velocity = point(speed * cosine, -10.0 / f64::from(rate), speed * sine);
                for _ in 0..(0.7 * f64::from(rate) / (speed * cosine)).ceil() as u32 {
                    world.move_character(hero, &Mover::default(), velocity).unwrap();
                }
                let end = world.position(hero);
                assert!(
                    end.x > 1.2 && (end.y - 1.06).abs() < 0.005,
                    "shape {kind}, {rate} Hz, {speed} m/s, {degrees}°: {end}"
                );
            }
        }
    }
}
