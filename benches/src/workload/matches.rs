//! Scenes that players move about in.

use super::{CHARACTER, Workload, add, point};
use fp_math::{Fp, Vec3, fp, vec3};
use fp_scenes::{Dimensions, Form, Motion, Scene};

/// The scene's first moving bodies, or else its characters, are the players.
pub struct MatchWorkload {
    /// What is played.
    pub workload: Workload,
    /// How many play.
    pub players: usize,
}

fn add_walls(scene: &mut Scene, half: Fp) {
    for side in [Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y] {
        let extents = Vec3::ONE + Vec3::new(side.y.abs(), side.x.abs(), Fp::ZERO) * half;
        add(scene, Motion::Static, side * (half + Fp::ONE), Form::Box(extents));
    }
}

/// The place of an item in a square grid about the origin.
fn grid(index: u32, count: u32) -> [Fp; 2] {
    let side = count.isqrt() + 1;
    [index % side, index / side].map(|it| Fp::from_int(2 * it as i32 + 1 - side as i32) / 2)
}

fn add_player(scene: &mut Scene, position: Vec3) -> usize {
    let player = add(scene, Motion::Dynamic, position, Form::Ball(fp!(0.6)));
    scene.bodies[player].linear_damping = fp!(3);
    scene.bodies[player].shapes[0].density = fp!(20);
    player
}

impl MatchWorkload {
    fn new(scene: Scene, players: usize) -> Self {
        Self { workload: Workload { settling_ticks: 60, ..Workload::in_motion(scene, 0) }, players }
    }

    /// The bodies of the sample game `shove`, seen from above, with the players in a ring around the crates.
    pub fn shove(players: usize, crates: u32) -> Self {
        let mut scene = Scene::new(Dimensions::Two);
        scene.gravity = Vec3::ZERO;
        let half = fp!(0.55) * (crates.isqrt() as i32 + 1);
        for player in 0..players as i32 {
            let (sine, cosine) = (Fp::TAU * player / players as i32).sin_cos();
            let outward = Vec3::new(cosine, sine, Fp::ZERO) / sine.abs().max(cosine.abs());
            add_player(&mut scene, outward * (half + Fp::ONE));
        }
        for index in 0..crates {
            let [x, y] = grid(index, crates);
            let place = Vec3::new(x, y, Fp::ZERO) * fp!(1.1);
            let body = add(&mut scene, Motion::Dynamic, place, Form::Box(Vec3::splat(fp!(0.4))));
            (scene.bodies[body].linear_damping, scene.bodies[body].angular_damping) =
                (fp!(1), fp!(2));
        }
        add_walls(&mut scene, half + fp!(2));
        Self::new(scene, players)
    }

    /// One heap in a bin, with two players inside it. Any correction reaches all of it.
    pub fn heap(boxes: u32) -> Self {
        let mut scene = Scene::new(Dimensions::Two);
        let half = fp!(0.45) * (boxes.isqrt() as i32 + 1) + fp!(1.5);
        for x in [-2, 2] {
            add_player(&mut scene, Vec3::new(Fp::from_int(x), fp!(0.7) - half, Fp::ZERO));
        }
        for index in 0..boxes {
            let [x, y] = grid(index, boxes);
            let place = Vec3::new(x, y, Fp::ZERO) * fp!(0.9);
            add(&mut scene, Motion::Dynamic, place, Form::Box(Vec3::splat(fp!(0.4))));
        }
        add_walls(&mut scene, half);
        Self::new(scene, 2)
    }

    /// Characters who run through crates, barrels and balls on a floor.
    pub fn yard(players: usize, props: u32) -> Self {
        let mut scene = Scene::new(Dimensions::Three);
        add(&mut scene, Motion::Static, point(0, -1, 0), Form::Box(vec3!(200, 1, 200)));
        let forms = [
            Form::Box(Vec3::splat(fp!(0.4))),
            Form::Cylinder { half_height: fp!(0.4), radius: fp!(0.3) },
            Form::Box(vec3!(0.6, 0.4, 0.2)),
            Form::Ball(fp!(0.4)),
        ];
        for index in 0..props {
            let [x, z] = grid(index, props);
            let place = Vec3::new(x * 2, fp!(0.4), z * 2);
            let body = add(&mut scene, Motion::Dynamic, place, forms[index as usize % 4].clone());
            scene.bodies[body].angular_damping = fp!(1);
        }
        for index in 0..players as u32 {
            let [x, z] = grid(index, players as u32);
            let form = Form::Capsule { half_height: fp!(0.5), radius: fp!(0.4) };
            let body = add(
                &mut scene,
                Motion::Kinematic,
                Vec3::new(x * 12 + Fp::ONE, fp!(0.92), z * 12 + Fp::ONE),
                form,
            );
            scene.bodies[body].user = CHARACTER.into();
        }
        Self::new(scene, players)
    }
}
