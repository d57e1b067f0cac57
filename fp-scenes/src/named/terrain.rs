//! Every kind of shape, against each other and against every kind of ground.

use super::{UNIT_BOX, point};
use crate::{Dimensions, Form, Motion, Scene, SceneShape};
use fp_math::{Fp, Quat, Vec3, fp, vec3};

/// One of each form that a dynamic body can have, about a metre across.
fn solids(scene: &Scene) -> Vec<Form> {
    let (half_height, radius) = (fp!(0.3), fp!(0.35));
    let corners = [
        vec3!(-0.5, -0.4, -0.4),
        vec3!(0.5, -0.4, -0.3),
        vec3!(0.6, 0.2, 0.4),
        vec3!(0, 0.5, -0.2),
        vec3!(-0.5, 0.2, 0.4),
        vec3!(0, -0.4, 0.5),
    ];
    let hull = Form::Convex(corners.map(|corner| scene.flatten(corner)).into());
    let mut forms =
        vec![Form::Ball(fp!(0.5)), UNIT_BOX, Form::Capsule { half_height, radius }, hull];
    forms.extend((!scene.is_flat()).then_some(Form::Cylinder { half_height, radius }));
    forms
}

/// Each form dropped on each form, and a compound that a lift carries through a sensor.
pub(super) fn shapes(dimensions: Dimensions) -> Scene {
    let mut scene = Scene::with_ground(dimensions, fp!(100));
    let forms = solids(&scene);
    let pairs =
        forms.iter().enumerate().flat_map(|(at, a)| forms[at..].iter().map(move |b| (a, b)));
    for (index, (lower, upper)) in (0..).zip(pairs) {
        scene.add(Motion::Dynamic, point(3 * index, 0, 0) + vec3!(0, 0.7, 0), lower.clone());
        let body =
            scene.add(Motion::Dynamic, point(3 * index, 2, 0) + vec3!(0.1, 0, 0.05), upper.clone());
        body.shapes[0].restitution = fp!(0.2) * (index % 3);
        (body.linear_damping, body.angular_damping) = (fp!(0.1), fp!(0.5));
    }
    scene.add(Motion::Kinematic, vec3!(-6, 0.25, 0), Form::Box(vec3!(2, 0.25, 2))).velocity =
        Vec3::Y;
    scene.add(Motion::Static, vec3!(-6, 2.5, 0), Form::Ball(fp!(0.5))).shapes[0].sensor = true;
    let hammer = scene.add(Motion::Dynamic, vec3!(-6.5, 1.2, 0), UNIT_BOX).call("hammer");
    let head = SceneShape::new(Form::Ball(fp!(0.3)));
    hammer.shapes.push(SceneShape { offset: vec3!(0.9, 0, 0), density: fp!(8), ..head });
    scene
}

/// Each form tumbling down waves: a chain in 2D; a mesh and a height field in 3D.
pub(super) fn hills(dimensions: Dimensions) -> Scene {
    const SIDE: i32 = 17;
    let mut scene = Scene::new(dimensions);
    let height = |x: i32, z: i32| {
        (fp!(0.7) * x).sin() / 2 + Fp::from_int((x - 8).pow(2) + (z - 8).pow(2)) / 24
    };
    let vertex = |index: i32| {
        point(index % SIDE, 0, index / SIDE) + Vec3::Y * height(index % SIDE, index / SIDE)
    };
    let grounds = if scene.is_flat() {
        vec![Form::Chain((8 * SIDE..9 * SIDE).map(|index| scene.flatten(vertex(index))).collect())]
    } else {
        let (side, vertices) = (SIDE as u32, (0..SIDE * SIDE).map(vertex).collect::<Vec<_>>());
        let cells = (0..side * (side - 1)).filter(|corner| corner % side != side - 1);
        let triangles =
            cells.flat_map(|at| [[at, at + side, at + 1], [at + 1, at + side, at + side + 1]]);
        let heights = vertices.iter().map(|vertex| vertex.y).collect();
        vec![
            Form::Mesh { vertices, triangles: triangles.collect() },
            Form::HeightField { columns: side, cell: Fp::ONE, heights },
        ]
    };
    for (index, ground) in (0..).zip(grounds) {
        let corner = point(20 * index, 0, 0);
        scene.add(Motion::Static, corner, ground);
        for (place, form) in (0..).zip(solids(&scene)) {
            let name = format!("roller-{index}-{place}");
            let body =
                scene.add(Motion::Dynamic, corner + point(4 + 2 * place, 3, 7), form).call(&name);
            body.angular_velocity = Vec3::Z * Fp::from_int(place - 2);
            match dimensions {
                Dimensions::Two => body.angle = Fp::from_int(place),
                Dimensions::Three => {
                    body.rotation = Quat::from_scaled_axis(point(place, 1, -place))
                }
            }
        }
    }
    scene
}

/// A pellet at a thin wall, two bullets head-on, and a shot into a tower.
pub(super) fn bullets(dimensions: Dimensions) -> Scene {
    const PELLET: Form = Form::Ball(fp!(0.025));
    let mut scene = Scene::with_ground(dimensions, fp!(100));
    scene.add(Motion::Static, vec3!(12, 5, 0), Form::Box(vec3!(0.025, 5, 5)));
    scene.add(Motion::Dynamic, vec3!(0, 8, 0), PELLET).call("pellet").velocity = vec3!(300, 0, 0);
    for (name, side) in [("left", -1), ("right", 1)] {
        let body =
            scene.add(Motion::Dynamic, point(8 * side, 12, 0), Form::Ball(fp!(0.1))).call(name);
        (body.velocity, body.bullet) = (point(-200 * side, 0, 0), true);
    }
    for level in 0..4 {
        scene.add(Motion::Dynamic, point(6, level, 0) + vec3!(0, 0.5, 0), UNIT_BOX);
    }
    let shot = scene.add(Motion::Dynamic, vec3!(-9, 1.7, 0.1), Form::Ball(fp!(0.1))).call("shot");
    (shot.velocity, shot.bullet, shot.shapes[0].density) = (vec3!(120, 0, 0), true, fp!(10));
    scene
}
