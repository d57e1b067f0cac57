//! The tests, in the x-y plane.

use super::{
    Vector,
    engine::{Body, BodyKind, Settings, Shape, World},
};
use fp_anim::{Machine, Skeleton};
use fp_math::{Fp, Quat, Transform3, Vec3, fp, vec3};
use fp_ragdoll::{Limb, Ragdoll, Rig};

const FIGURE: &str = r#"{ "states": [{ "name": "idle" }], "clips": [{ "name": "idle", "frames": 1 }], "skeleton": { "bones": [
  { "name": "root" },
  { "name": "hips", "parent": "root", "translation": [0, 1] },
  { "name": "chest", "parent": "hips", "translation": [0, 0.25] },
  { "name": "head", "parent": "chest", "translation": [0, 0.4] },
  { "name": "shoulder", "parent": "chest", "translation": [0.1, 0.25], "rotation": -1.2 },
  { "name": "arm", "parent": "shoulder", "translation": [0, 0.1] },
  { "name": "forearm", "parent": "arm", "translation": [0, 0.3] },
  { "name": "hand", "parent": "forearm", "translation": [0, 0.3] },
  { "name": "thigh", "parent": "hips", "translation": [0, -0.1], "rotation": 3.1 },
  { "name": "shin", "parent": "thigh", "translation": [0, 0.4] },
  { "name": "foot", "parent": "shin", "translation": [0, 0.4] }
] } }"#;
const ARM: usize = 5;
const FOREARM: usize = 6;
const HAND: usize = 7;

fn skeleton() -> Skeleton {
    Machine::from_json(FIGURE).unwrap().skeleton().clone()
}

fn rig() -> Rig {
    let bent = |bone| Limb::new(bone, fp!(0.05)).hinge(Vec3::Z, Fp::ZERO, fp!(2.3));
    let trunk =
        [Limb::new("hips", fp!(0.12)), Limb::new("chest", fp!(0.13)), Limb::new("head", fp!(0.1))];
    let limbs =
        [Limb::new("arm", fp!(0.05)), bent("forearm"), Limb::new("thigh", fp!(0.07)), bent("shin")];
    Rig::new(&skeleton(), limbs.into_iter().chain(trunk)).unwrap()
}

/// At a place, with the arm and the elbow turned from rest.
fn pose(place: Vec3, [arm, elbow]: [Fp; 2]) -> Vec<Transform3> {
    let (bones, mut pose) = (skeleton().bones, Vec::<Transform3>::new());
    for (index, bone) in bones.iter().enumerate() {
        let parent = bones.iter().position(|it| Some(&it.name) == bone.parent.as_ref());
        let angle = [(ARM, arm), (FOREARM, elbow)]
            .iter()
            .find(|it| it.0 == index)
            .map_or(Fp::ZERO, |it| it.1);
        let local = Transform3::new(bone.translation, bone.rotation * Quat::from_rotation_z(angle));
        pose.push(parent.map_or(Transform3::new(place, Quat::IDENTITY), |it| pose[it]) * local);
    }
    pose
}

fn weightless() -> World {
    World::new(Settings::default().gravity(Vector::ZERO)).unwrap()
}

fn read(world: &World, ragdoll: &Ragdoll) -> Vec<Transform3> {
    let mut pose = pose(Vec3::ZERO, [Fp::ZERO; 2]);
    rig().read_pose(world, ragdoll, &mut pose).unwrap();
    pose
}

#[track_caller]
fn assert_alike(actual: &[Transform3], expected: &[Transform3], tolerance: Fp) {
    for (bone, (actual, expected)) in actual.iter().zip(expected).enumerate() {
        let error = actual
            .translation
            .distance(expected.translation)
            .max(actual.rotation.angle_between(expected.rotation));
        assert!(error <= tolerance, "bone {bone}: {actual:?} is not {expected:?}");
    }
}

#[test]
fn it_starts_in_the_animated_pose_and_stays_there_even_past_a_limit() {
    for angles in [[fp!(0.5), fp!(1)], [fp!(1.3), fp!(-0.4)]] {
        let (mut world, now) = (weightless(), pose(vec3!(30, 2, 0), angles));
        let ragdoll = rig().spawn(&mut world, &now, &now).unwrap();
        assert_alike(&read(&world, &ragdoll), &now, fp!(0.001));
        (0..60).for_each(|_| _ = world.step());
        assert_alike(&read(&world, &ragdoll), &now, fp!(0.01));
    }
}

#[test]
fn it_goes_on_as_the_animation_was_going() {
    let at = |tick: i32| pose(vec3!(0.1, 0.05, 0) * tick, [Fp::ZERO, fp!(1) + fp!(0.05) * tick]);
    let mut world = weightless();
    let ragdoll = rig().spawn(&mut world, &at(-1), &at(0)).unwrap();
    world.step();
    // The hand goes 11 cm with the body, and 1.5 cm about the elbow.
    assert!(
        read(&world, &ragdoll)[HAND].translation.distance(at(1)[HAND].translation) < fp!(0.003)
    );
}

#[test]
fn thrown_it_keeps_together_and_within_its_limits_and_sleeps() {
    for speed in [0, 5, 20, 40] {
        let mut world = World::default();
        world
            .add_body(Body::fixed().at(Vector::NEG_Y * 500).shape(Shape::cuboid(Vector::ONE * 500)))
            .unwrap();
        let [before, now] = [-speed, 0].map(|it| {
            pose(Vec3::new(Fp::from_int(it) / 60, Fp::ONE, Fp::ZERO), [Fp::ZERO, Fp::ONE])
        });
        let ragdoll = rig().spawn(&mut world, &before, &now).unwrap();
        for _ in 0..900 {
            world.step();
        }
        let rest = read(&world, &ragdoll);
        assert!(ragdoll.bodies().all(|it| world.body(it).unwrap().is_asleep()), "{speed} m/s");
        assert!(
            (rest[ARM].translation.distance(rest[FOREARM].translation) - fp!(0.3)).abs()
                < fp!(0.01)
        );
        let (axis, bend) = (rest[ARM].rotation.inverse() * rest[FOREARM].rotation).to_axis_angle();
        assert!(
            bend < fp!(0.05) || (axis.z > fp!(0.98) && bend < fp!(2.35)),
            "{bend} about {axis}"
        );
        assert!(
            rest[1..].iter().all(|it| (Fp::ZERO..Fp::ONE).contains(&it.translation.y)),
            "{rest:?}"
        );
    }
}

#[test]
fn driven_it_takes_up_a_pose_and_let_go_it_drops_it() {
    let (mut world, now) = (World::default(), pose(Vec3::ZERO, [Fp::ZERO; 2]));
    let (ragdoll, wanted) =
        (rig().spawn(&mut world, &now, &now).unwrap(), pose(Vec3::ZERO, [fp!(0.6), fp!(0.7)]));
    world
        .body_mut(rig().body(&ragdoll, 2).unwrap())
        .unwrap()
        .set_kind(BodyKind::Kinematic)
        .unwrap();
    rig().drive(&mut world, &ragdoll, &wanted, fp!(20)).unwrap();
    (0..120).for_each(|_| _ = world.step());
    assert_alike(&read(&world, &ragdoll), &wanted, fp!(0.06));
    rig().drive(&mut world, &ragdoll, &wanted, Fp::ZERO).unwrap();
    (0..120).for_each(|_| _ = world.step());
    assert!(read(&world, &ragdoll)[HAND].translation.y < wanted[HAND].translation.y - fp!(0.3));
}

#[test]
fn one_that_faces_left_is_read_back_and_driven_so_at_any_stiffness() {
    let left = |angles| {
        pose(Vec3::ZERO, angles)
            .into_iter()
            .map(|it| Transform3::from_rotation(Quat::from_rotation_y(Fp::PI)) * it)
    };
    let [now, wanted]: [Vec<_>; 2] =
        [[Fp::ZERO; 2], [fp!(0.6), fp!(0.7)]].map(|it| left(it).collect());
    for hertz in [fp!(20), fp!(1000)] {
        let mut world = World::default();
        let ragdoll = rig().spawn(&mut world, &now, &now).unwrap();
        assert_alike(&read(&world, &ragdoll), &now, fp!(0.001));
        world
            .body_mut(rig().body(&ragdoll, 2).unwrap())
            .unwrap()
            .set_kind(BodyKind::Kinematic)
            .unwrap();
        rig().drive(&mut world, &ragdoll, &wanted, hertz).unwrap();
        (0..120).for_each(|_| _ = world.step());
        assert_alike(&read(&world, &ragdoll), &wanted, fp!(0.06));
    }
}

#[test]
fn bad_input_is_refused_by_name_and_changes_nothing() {
    let limb = |bone| Limb::new(bone, fp!(0.1));
    for (limbs, cause) in [
        (vec![], "needs a limb"),
        (vec![limb("tail")], "\"tail\""),
        (vec![limb("hips"), limb("hips")], "two limbs"),
        (vec![limb("arm"), limb("thigh")], "\"thigh\" hangs from no other"),
        (vec![limb("hips"), limb("arm").hinge(Vec3::ZERO, Fp::ZERO, Fp::ONE)], "no axis"),
    ] {
        let error = Rig::new(&skeleton(), limbs).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let (mut world, now) = (World::default(), pose(Vec3::ZERO, [Fp::ZERO; 2]));
    let (hash, far) = (world.hash(), pose(vec3!(100, 0, 0), [Fp::ZERO; 2]));
    let thin = Rig::new(&skeleton(), [limb("hips"), Limb::new("shin", Fp::ZERO)]).unwrap();
    for (rig, before, cause) in
        [(rig(), &now[1..], "10 bones"), (rig(), &far, "velocity"), (thin, &now, "\"shin\"")]
    {
        let error = rig.spawn(&mut world, before, &now).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(world.hash(), hash);
    rig().spawn(&mut world, &now, &now).unwrap().remove(&mut world);
    assert_eq!((world.body_count(), world.joints().count()), (0, 0));
}
