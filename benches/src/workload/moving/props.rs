//! Loose things, dropped in heaps and over the ground.

use crate::workload::{CHARACTER, add, flatten, point, wakeful};
use fp_math::{Fp, Quat, Rng, Vec3, fp, vec3};
use fp_scenes::{Dimensions, Form, Motion, Scene, SceneShape};

fn jitter(rng: &mut Rng, reach: Vec3) -> Vec3 {
    reach * Vec3::from_array([(); 3].map(|()| rng.range(-Fp::ONE..Fp::ONE)))
}

/// A hull of 14 corners in 3D, or 7 in 2D, about 1.2 m across. There are four of them.
pub(super) fn rock(dimensions: Dimensions, index: i32) -> Form {
    let (mut rng, count) = (Rng::new(index as u64 % 4), 7 * (dimensions as i32 - 1));
    // A spiral spreads them over the sphere.
    let corners = (0..count).map(|it| {
        let (z, angle) = match dimensions {
            Dimensions::Two => (Fp::ZERO, Fp::PI * 2 * it / count),
            Dimensions::Three => (Fp::from_int(2 * it + 1) / count - Fp::ONE, fp!(2.4) * it),
        };
        let corner = Vec3::new((Fp::ONE - z * z).sqrt(), Fp::ZERO, z);
        Quat::from_rotation_z(angle) * corner * rng.range(fp!(0.55)..fp!(0.65))
    });
    Form::Convex(corners.map(|it| flatten(dimensions, it)).collect())
}

pub(super) fn barrel(_: Dimensions, _: i32) -> Form {
    Form::Cylinder { half_height: fp!(0.45), radius: fp!(0.35) }
}

/// 500 of a form, which fall on each other in 20 layers.
pub(super) fn heap(form: fn(Dimensions, i32) -> Form) -> Scene {
    let (mut scene, mut rng) = (wakeful(Dimensions::Three), Rng::new(2));
    add(&mut scene, Motion::Static, vec3!(0, -1, 0), Form::Box(vec3!(100, 1, 100)));
    for index in 0..500 {
        let place = point(index % 5 - 2, index / 25 + 1, index / 5 % 5 - 2) * fp!(1.6);
        let place = place + jitter(&mut rng, vec3!(0.1, 0, 0.1));
        let body = add(&mut scene, Motion::Dynamic, place, form(Dimensions::Three, index));
        let axis = jitter(&mut rng, Vec3::ONE).normalize();
        scene.bodies[body].rotation = Quat::from_axis_angle(axis, rng.range(Fp::ZERO..Fp::PI));
    }
    scene
}

/// 480 boxes, balls, capsules and rocks, thrown over a scene's ground.
pub(super) fn scatter(mut scene: Scene) -> Scene {
    let (dimensions, mut rng) = (scene.dimensions, Rng::new(3));
    for index in 0..480 {
        let (column, layer) = (index % 120, index / 120);
        let place = match dimensions {
            Dimensions::Two => point(5 * column / 2 - 150, 3 * layer + 3, 0),
            Dimensions::Three => point(column % 12 * 3 - 17, 3 * layer + 3, column / 12 * 3 - 14),
        };
        let form = match (column + layer) % 4 {
            0 => Form::Box(vec3!(0.4, 0.5, 0.7)),
            1 => Form::Ball(fp!(0.5)),
            2 => Form::Capsule { half_height: fp!(0.5), radius: fp!(0.3) },
            _ => rock(dimensions, index / 4),
        };
        let body = add(&mut scene, Motion::Dynamic, place, form);
        scene.bodies[body].velocity = flatten(dimensions, jitter(&mut rng, vec3!(3, 0, 3)));
    }
    scene
}

/// 40 trunks of 12 tapered hulls each, 12 m tall, which topple.
pub(super) fn trees(mut scene: Scene) -> Scene {
    let mut rng = Rng::new(4);
    let log = |level: i32| {
        let corners = (0..12).map(|it| {
            let height = level + it / 6;
            let rim = Vec3::new(fp!(0.5) - fp!(0.03) * height, Fp::from_int(height), Fp::ZERO);
            Quat::from_rotation_y(Fp::PI * (it % 6) / 3) * rim
        });
        SceneShape::new(Form::Convex(corners.collect()))
    };
    for index in 0..40 {
        let place = point(index % 8 * 7 - 24, 1, index / 8 * 11 - 22);
        let tree = add(&mut scene, Motion::Dynamic, place, Form::Ball(Fp::ONE));
        scene.bodies[tree].shapes = (0..12).map(log).collect();
        scene.bodies[tree].angular_velocity = jitter(&mut rng, vec3!(1, 0, 1));
    }
    scene
}

/// 64 characters among 100 blocks, some low enough to step on.
pub(super) fn characters(mut scene: Scene) -> Scene {
    for index in 0..100 {
        let place = point(index % 10 * 6 - 27, 0, index / 10 * 6 - 27);
        let half = Vec3::new(Fp::ONE, fp!(0.25) * (1 + index % 7), Fp::ONE);
        add(&mut scene, Motion::Static, place, Form::Box(half));
    }
    for index in 0..64 {
        let place = point(index % 8 * 6 - 24, 2, index / 8 * 6 - 24);
        let form = Form::Capsule { half_height: fp!(0.5), radius: fp!(0.4) };
        let character = add(&mut scene, Motion::Kinematic, place, form);
        scene.bodies[character].user = CHARACTER.into();
    }
    scene
}
