//! Bones, sockets and hitboxes.

use crate::support::{Stage, assert_near, exact};
use fp_anim::{Bone, Clip, Machine, MachineState, Skeleton, Socket};
use fp_math::{Curve, Quat, Rng, Vec3, fp, vec3};
use glam::{DAffine3, DQuat};

#[test]
fn a_hitbox_follows_its_socket_while_its_window_is_open() {
    let mut stage = Stage::fighter();
    let names =
        |stage: &Stage| stage.get().hitboxes().map(|it| it.name).collect::<Vec<_>>().join(" ");
    let hurt = stage.get().hitboxes().next().unwrap();
    assert_eq!((hurt.start, hurt.end, hurt.radius), (vec3!(0, 1, 0), vec3!(0, 1.5, 0), fp!(0.4)));
    assert_near(stage.get().socket("fist").unwrap().translation, [0.0, 0.75, 0.0], 1e-4);

    stage.edit().play("jab").unwrap();
    let reach = 0.75 / 2f64.sqrt();
    assert_near(stage.step(2).socket("fist").unwrap().translation, [reach, 1.5 - reach, 0.0], 1e-4);
    assert_eq!(names(&stage), "hurt");
    assert_near(stage.step(2).hitboxes().last().unwrap().start, [0.75, 1.5, 0.0], 1e-4);
    assert_eq!(names(&stage), "hurt punch");
    stage.step(3);
    assert_eq!(names(&stage), "hurt");
}

#[test]
fn a_fade_blends_each_bone_with_the_rest_pose_where_a_clip_has_no_track() {
    let mut stage = Stage::fighter();
    stage.edit().set_number("speed", fp!(4)).unwrap();
    // Eight frames at 24 a second are 20 ticks.
    assert_eq!(stage.step(5).bone("body").unwrap().translation, vec3!(0, 1.25, 0));
}

#[test]
fn a_chain_of_twelve_bones_agrees_with_floats() {
    let mut rng = Rng::new(11);
    let mut point = || Vec3::ZERO.map(|_| rng.range(fp!(-0.5)..fp!(0.5)));
    let float =
        |rotation: Quat| DQuat::from_array(rotation.to_array().map(|it| it.to_f64())).normalize();
    let (mut skeleton, mut clip) = (Skeleton::default(), Clip::builder("wave", fp!(8)));
    let mut expected = DAffine3::IDENTITY;
    for index in 0..12 {
        let (name, offset) = (index.to_string(), point());
        let [from, to] = [point(), point()].map(|axis| Quat::from_scaled_axis(axis * 3));
        let bone = Bone::new(&name).at(offset);
        skeleton =
            skeleton.bone(if index == 0 { bone } else { bone.parent(&(index - 1).to_string()) });
        clip = clip.bone_rotation(&name, Curve::new([(fp!(0), from), (fp!(8), to)]).unwrap());
        expected *=
            DAffine3::from_rotation_translation(float(from).slerp(float(to), 0.375), exact(offset));
    }
    let skeleton = skeleton.socket(Socket::new("tip", "11").at(Vec3::X));
    let machine = Machine::builder().skeleton(skeleton).clip(clip).state(MachineState::new("wave"));
    let mut stage = Stage::new(machine.build().unwrap(), 60);
    let (animator, mut pose) = (stage.step(3), Vec::new());
    let tip = animator.socket("tip").unwrap().translation;
    assert_near(tip, expected.transform_point3(glam::DVec3::X), 5e-4);
    animator.pose(&mut pose);
    assert_eq!((pose.len(), pose[11]), (12, animator.bone("11").unwrap()));
}
