//! A ragdoll of eleven capsules.

use super::*;

/// Standing, with its feet at `origin`.
fn ragdoll(world: &mut World, origin: Vec3, velocity: Vec3) -> Vec<BodyId> {
    let mut bones = Vec::new();
    // From the joint's end to the other, and the bone that it hangs from.
    let mut bone = |[x, from, to]: [f64; 3], radius: f64, parent: Option<BodyId>, bend: f64| {
        let shape = Shape::capsule(number((to - from).abs() / 2.0 - radius / 2.0), number(radius));
        let body = Body::dynamic().at(origin + point(x, (from + to) / 2.0, 0.0)).velocity(velocity);
        let body = world.add_body(body.shape(shape.density(fp!(1000)))).unwrap();
        if let Some(parent) = parent {
            let anchor = origin + point(x, from, 0.0);
            let joint = match bend < 0.0 {
                true => Joint::revolute(parent, body, anchor).limits(number(bend), Fp::ZERO),
                false => Joint::spherical(parent, body, anchor)
                    .axis(Vec3::Y)
                    .swing_limit(number(bend))
                    .limits(fp!(-0.4), fp!(0.4)),
            };
            world.add_joint(joint.motor(Fp::ZERO, fp!(0.5))).unwrap();
        }
        bones.push(body);
        Some(body)
    };
    let hips = bone([0.0, 0.95, 1.15], 0.12, None, 0.0);
    let chest = bone([0.0, 1.15, 1.5], 0.13, hips, 0.5);
    bone([0.0, 1.55, 1.8], 0.1, chest, 0.6);
    for side in [-1.0, 1.0] {
        let thigh = bone([0.1 * side, 0.93, 0.5], 0.07, hips, 1.2);
        bone([0.1 * side, 0.5, 0.05], 0.05, thigh, -2.3);
        let arm = bone([0.22 * side, 1.45, 1.15], 0.05, chest, 2.0);
        bone([0.22 * side, 1.15, 0.85], 0.04, arm, -2.3);
    }
    bones
}

/// How far any joint is past a limit.
fn worst_excess(world: &World) -> f64 {
    let excess = |joint: JointRef<'_>| {
        let ([low, high], angle) = (joint.limits().unwrap(), joint.angle());
        float(
            (low - angle)
                .max(angle - high)
                .max(joint.swing() - joint.swing_limit().unwrap_or_default()),
        )
    };
    world.joints().map(excess).fold(0.0, f64::max)
}

fn on_stairs(origin: Vec3, push: Vec3) -> (World, Vec<BodyId>) {
    let mut world = World::default();
    let step = |it: i32| {
        let centre = point(f64::from(it) * 0.25 - 2.0, -f64::from(it) * 0.25 - 0.125, 0.0);
        Shape::cuboid(vec3!(2.1, 0.125, 4)).at(centre).friction(fp!(0.3))
    };
    let floor = Shape::cuboid(vec3!(30, 1, 30)).at(vec3!(0, -4, 0));
    world.add_body(Body::fixed().at(origin).shapes((0..12).map(step)).shape(floor)).unwrap();
    let bones = ragdoll(&mut world, origin, push);
    (world, bones)
}

#[test]
fn a_ragdoll_falls_down_stairs_and_sleeps() {
    for push in [vec3!(1.5, 0, 0), vec3!(2, 0, 0.5), vec3!(2.5, 1, -1), vec3!(4, 0, 0.2)] {
        let (mut world, bones) = on_stairs(Vec3::ZERO, push);
        let (mut gap, mut excess) = (0f64, 0f64);
        for _ in 0..600 {
            world.step();
            (gap, excess) = (gap.max(widest_gap(&world)), excess.max(worst_excess(&world)));
        }
        assert!(world.is_at_rest() && world.position(bones[0]).y < -2.0, "{push}");
        assert!(gap < 0.15 && excess < 0.4, "{gap} m and {excess} rad on the way");
        let (gap, excess) = (widest_gap(&world), worst_excess(&world));
        assert!(gap < 0.003 && excess < 0.02, "{gap} m and {excess} rad at rest");
    }
}

#[test]
fn a_ragdoll_falls_the_same_anywhere_and_after_a_rollback() {
    let offset = vec3!(1048576, -1048576, 1048576);
    let [(mut near, bones), (mut far, _)] =
        [Vec3::ZERO, offset].map(|it| on_stairs(it, vec3!(2, 0, 0.5)));
    let play = |world: &mut World| {
        let neck = world.body(bones[2]).unwrap().joints().next().unwrap();
        world.remove_joint(neck).unwrap();
        let anchor = world.body(bones[4]).unwrap().position();
        let tied = world.add_joint(Joint::rope(bones[4], bones[2], [anchor; 2], Fp::ONE)).unwrap();
        world.run(60);
        (tied, world.hash())
    };
    near.run(50);
    far.run(50);
    let (snapshot, mut fresh) = (near.snapshot(), World::default());
    fresh.restore(&snapshot).unwrap();
    assert_eq!(play(&mut near), play(&mut fresh));
    play(&mut far);
    for &bone in &bones {
        assert_eq!(far.body(bone).unwrap().pose().moved(-offset), near.body(bone).unwrap().pose());
    }
}
