//! Adding, breaking and removing joints; sleep, rollback and bad input.

use super::{assemblies::chain, *};

fn hang(a: BodyId, b: BodyId) -> Joint {
    Joint::revolute(a, b, vec2!(0, 2))
}

#[test]
fn a_joint_breaks_just_past_its_force_or_torque() {
    let arm = |a, b| Joint::weld(a, b, vec2!(-2, 0)).user_data(7);
    for (force, torque, breaks) in [(25.0, 50.0, false), (19.0, 50.0, true), (25.0, 39.0, true)] {
        let (mut world, body, joint) = rig(sleepless(), |a, b| {
            arm(a, b).breaking_force(fixed(force)).breaking_torque(fixed(torque))
        });
        let mut events = Vec::new();
        for _ in 0..60 {
            world.step();
            events.extend(world.events());
        }
        assert_eq!(world.joint(joint).is_err(), breaks);
        assert_eq!(position(&world, body).y < fp!(-4), breaks);
        assert_eq!(events.len(), usize::from(breaks));
        assert!(events.iter().all(|event| matches!(*event,
            Event::JointBroken { joint: id, bodies: [_, b], user_data: 7, .. } if (id, b) == (joint, body))));
    }
}

#[test]
fn a_blow_in_one_sub_step_breaks_a_joint() {
    let (mut world, body, _) = rig(weightless(), |a, b| hang(a, b).breaking_force(fp!(1000)));
    world.body_mut(body).unwrap().apply_impulse(vec2!(0, -10));
    world.step();
    assert_eq!(world.joint_count(), 0);
}

#[test]
fn joined_bodies_collide_only_when_asked_or_parted() {
    let mut world = World::default();
    let ground = add_fixed(&mut world, floor());
    let body = add(&mut world, unit_box(), vec2!(0, 0.5));
    run(&mut world, 60);
    let resting = world.snapshot();
    for (change, falls) in [(0, true), (1, false), (2, false)] {
        world.restore(&resting).unwrap();
        let joint = world.add_joint(Joint::ignore(ground, body)).unwrap();
        world.step();
        match change {
            1 => world.remove_joint(joint).unwrap(),
            2 => world.joint_mut(joint).unwrap().set_collide_connected(true).unwrap(),
            _ => {}
        }
        run(&mut world, 60);
        assert_eq!(position(&world, body).y < fp!(0.4), falls);
    }
}

#[test]
fn joined_bodies_sleep_and_wake_together() {
    let mut world = World::default();
    let weight = chain(&mut world, 3, vec2!(0, -1), 1.0, Vec2::ZERO);
    let (ground, top) = (world.bodies().next().unwrap().id(), world.joints().next().unwrap().id());
    run(&mut world, 120);
    assert_eq!(world.step().joints, 0);
    let asleep = world.snapshot();
    let wakers: [&dyn Fn(&mut World); 7] = [
        &|it| it.body_mut(weight).unwrap().apply_impulse(Vec2::X),
        &|it| it.body_mut(ground).unwrap().set_position(vec2!(0.1, 0)).unwrap(),
        &|it| it.body_mut(ground).unwrap().set_enabled(false),
        &|it| it.body_mut(ground).unwrap().set_kind(BodyKind::Dynamic).unwrap(),
        &|it| it.remove_body(ground).unwrap(),
        &|it| it.remove_joint(top).unwrap(),
        &|it| it.joint_mut(top).unwrap().set_motor(Fp::ONE, fp!(100)).unwrap(),
    ];
    for wake in wakers {
        world.restore(&asleep).unwrap();
        world.joint_mut(top).unwrap().set_limits(None).unwrap();
        assert!(world.body(weight).unwrap().is_asleep());
        wake(&mut world);
        run(&mut world, 20);
        assert!(world.bodies().all(|body| !body.is_asleep()));
        assert!(velocity(&world, weight).length() > fp!(0.01));
    }
}

#[test]
fn a_slow_motor_stays_awake_until_its_limit() {
    let (mut world, body, joint) = rig(World::default(), |a, b| {
        Joint::revolute(a, b, Vec2::ZERO).limits(Fp::ZERO, fp!(0.03)).motor(fp!(0.01), fp!(10))
    });
    run(&mut world, 240);
    assert_near(world.joint(joint).unwrap().angle(), 0.03, 0.0002);
    assert!(world.body(body).unwrap().is_asleep());
}

#[test]
fn damaged_joints_are_refused_or_safe_to_step() {
    const MARK: u64 = 0x1234_5678_9abc_def0;
    let (mut world, body, joint) = rig(sleepless(), |a, b| {
        hang(a, b).limits(fp!(-1), fp!(1)).spring(Fp::ONE, Fp::ONE).servo(fp!(3), fp!(2), fp!(9))
    });
    world.joint_mut(joint).unwrap().set_user_data(MARK);
    world.add_joint(Joint::target(body, Vec2::ZERO, fp!(5))).unwrap();
    run(&mut world, 3);
    let bytes = world.arena().state_bytes().to_vec();
    // The joints' options come just before the joints.
    let mark = bytes.windows(8).position(|it| it == MARK.to_le_bytes()).unwrap();
    let (mut accepted, mut refused) = (0, 0);
    for place in (mark.saturating_sub(1200)..mark + 200).step_by(4) {
        for word in [0, 1, u32::MAX, 1 << 31, 1 << 14] {
            let mut damaged = bytes.clone();
            damaged[place..place + 4].copy_from_slice(&word.to_le_bytes());
            if damaged == bytes {
                continue;
            } else if world.arena_mut().restore_bytes(&damaged).is_ok() {
                world.step();
                world.remove_body(body).unwrap();
                accepted += 1;
            } else {
                refused += 1;
            }
        }
    }
    assert!(accepted > 100 && refused > 100, "{accepted} accepted, {refused} refused");
}

#[test]
fn a_kinematic_body_carries_what_hangs_from_it() {
    let mut world = World::default();
    let crane = world.add_body(Body::kinematic()).unwrap();
    let load = add(&mut world, unit_box(), vec2!(0, -2));
    world.add_joint(Joint::revolute(crane, load, Vec2::ZERO)).unwrap();
    run(&mut world, 60);
    world.body_mut(crane).unwrap().set_velocity(vec2!(0, 3)).unwrap();
    run(&mut world, 60);
    assert_near(position(&world, load).y, 1.0, 0.001);
}

#[test]
fn a_removed_body_takes_its_joints_and_leaves_the_others() {
    let mut world = World::default();
    let hub = add_ground(&mut world);
    let spokes = [0.0, 2.0, 4.0].map(|x| add(&mut world, unit_box(), xy(x, 0.0)));
    let joints = spokes.map(|spoke| world.add_joint(hang(hub, spoke)).unwrap());
    world.remove_body(spokes[1]).unwrap();
    assert!(world.body(hub).unwrap().joints().eq([joints[2], joints[0]]));
    assert_eq!(world.remove_joint(joints[1]), Err(Error::StaleJoint(joints[1])));
    let mut lines = 0;
    world.debug_lines(|line| lines += usize::from(line.kind == LineKind::Joint));
    assert_eq!(lines, 4);
    run(&mut world, 1);
}

#[test]
fn joints_made_and_lost_in_a_rolled_back_span_come_out_the_same() {
    let play = |world: &mut World, weight: BodyId| -> Vec<_> {
        let tick = |tick: u32| {
            let mut made = None;
            if tick % 10 == 3 {
                let at = position(world, weight);
                let bob = add(world, unit_box(), at + vec2!(0, -3));
                let rod = Joint::distance(weight, bob, [at, at + vec2!(0, -3)]);
                made = world.add_joint(rod.breaking_force(fixed(f64::from(tick) * 9.0))).ok();
            } else if tick == 45 {
                let second = world.joints().nth(1).unwrap().id();
                world.remove_joint(second).unwrap();
            }
            world.step();
            (made, world.events().len(), world.hash())
        };
        (0..80).map(tick).collect()
    };
    let mut world = World::default();
    let weight = chain(&mut world, 4, Vec2::X, 5.0, Vec2::ZERO);
    run(&mut world, 30);
    let before = world.snapshot();
    let first = play(&mut world, weight);
    assert!(first.iter().any(|&(_, events, _)| events > 0));
    for mut world in [world, World::default()] {
        world.restore(&before).unwrap();
        assert_eq!(play(&mut world, weight), first);
    }
}

#[test]
fn bad_joints_are_refused_by_name_and_change_nothing() {
    let (mut world, b, joint) = rig(sleepless(), hang);
    let (a, gone) = (add_ground(&mut world), add_ground(&mut world));
    world.remove_body(gone).unwrap();
    let hash = world.hash();
    let refused = [
        (hang(gone, b), "stale"),
        (hang(b, b), "itself"),
        (Joint::revolute(a, b, vec2!(5e6, 0)), "anchor"),
        (Joint::revolute(a, b, Vec2::splat(Fp::MAX)), "anchor"),
        (hang(a, b).local_frames([Pose::at(vec2!(5e6, 0)); 2]), "anchor"),
        (Joint::prismatic(a, b, Vec2::ZERO, Vec2::ZERO), "axis is zero"),
        (Joint::spherical(a, b, Vec2::ZERO), "3D"),
        (hang(a, b).axis(Vec2::X), "2D"),
        (hang(a, b).limits(Fp::ONE, Fp::ZERO), "upper limit"),
        (hang(a, b).swing_limit(Fp::ONE), "swing limit"),
        (hang(a, b).motor(fp!(2000), Fp::ONE), "motor's speed"),
        (hang(a, b).motor(Fp::ONE, fp!(-1)), "greatest force"),
        (hang(a, b).spring(fp!(-1), Fp::ONE), "frequency"),
        (hang(a, b).breaking_force(fp!(-1)), "breaking force"),
        (Joint::weld(a, b, Vec2::ZERO).motor(Fp::ONE, Fp::ONE), "weld joints have no motor"),
        (Joint::rope(a, b, [Vec2::ZERO; 2], fp!(-1)), "upper limit"),
    ];
    for (joint, cause) in refused {
        let error = world.add_joint(joint).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let mut joint = world.joint_mut(joint).unwrap();
    assert!(joint.set_limits(Some([Fp::MIN, Fp::MAX])).is_err());
    assert!(joint.set_target(Vec2::ZERO).is_err() && joint.set_steering(Fp::ONE).is_err());
    assert_eq!(world.hash(), hash);
}
