//! Lag compensation with animated hitboxes and with the physics engines' shapes.

use fp_anim::{AnimatorId, Animators, Machine};
use fp_arena::Arena;
use fp_math::{
    Fp, Quat, Ray2, Ray3, Rng, Rot2, Transform2, Transform3, Vec2, Vec3, fp, vec2, vec3,
};
use fp_physics3d::{Pose, Shape};
use fp_rollback::lag::{History, Hitbox, HitboxHistory, Lag};

/// The fist goes out along x by 0.25 a tick, and is on from frame 4 to frame 8.
const BOXER: &str = r#"{
  "states": [{ "name": "jab" }],
  "skeleton": {
    "bones": [{ "name": "hips" }, { "name": "arm", "parent": "hips" }],
    "sockets": [
      { "name": "fist", "bone": "arm", "hitboxes": [{ "name": "fist", "radius": 0.125, "window": "hit" }] },
      { "name": "spine", "bone": "hips", "hitboxes": [{ "name": "body", "radius": 0.25, "end": [0, 1] }] },
      { "name": "neck", "bone": "hips", "translation": [0, 1.5], "hitboxes": [{ "name": "head", "radius": 0.25 }] }]
  },
  "clips": [{ "name": "jab", "frames": 16, "looping": true, "windows": [{ "name": "hit", "from": 4, "to": 8 }],
    "bones": [{ "name": "arm", "translation": [[0, [0, 1]], [16, [4, 1]]] }] }]
}"#;

const ALL: fn(u32, &str) -> bool = |_, _| true;

fn boxer() -> (Arena, Animators, AnimatorId) {
    let mut arena = Arena::new();
    let animators = Animators::install(&mut arena, 60).unwrap();
    let machine = arena.add_asset("boxer", Machine::from_json(BOXER).unwrap()).unwrap();
    let id = animators.add(&mut arena, machine).unwrap();
    (arena, animators, id)
}

fn point(rng: &mut Rng, size: Fp) -> Vec3 {
    Vec3::ZERO.map(|_| rng.range(-size..size))
}

fn turn(rng: &mut Rng) -> Quat {
    Quat::from_scaled_axis(point(rng, Fp::TWO))
}

#[test]
fn a_shot_meets_the_limb_where_it_was_and_only_while_it_was_on() {
    let start = || {
        let (mut arena, animators, id) = boxer();
        let history = HitboxHistory::<Vec3>::install(&mut arena, "past", animators, 12, 3).unwrap();
        (arena, animators, id, history)
    };
    let (mut shooter, animators, id, history) = start();
    for tick in 0..=12 {
        let frame = Transform3::from_translation(Vec3::new(Fp::from_int(tick), Fp::ZERO, fp!(10)));
        history.record(&mut shooter, tick as u32, &[(7, id, frame)]).unwrap();
        animators.step(&mut shooter);
    }
    // The judge is a late joiner.
    let mut arena = start().0;
    arena.restore_bytes(shooter.state_bytes()).unwrap();
    let shoot = |time, origin, accepts: fn(u32, &str) -> bool| {
        let past = history.rewind(arena.view(), Lag::between(time, 12));
        let hit = past.cast_ray(Ray3::new(origin, vec3!(0, 0, 100)), accepts);
        hit.map(|(hitbox, hit)| (hitbox.key, hitbox.name, hit.distance))
    };
    assert_eq!(shoot(fp!(6.5), vec3!(8.125, 1, 0), ALL), Some((7, "fist", fp!(9.875))));
    assert_eq!(shoot(fp!(6.5), vec3!(6.5, 0.5, 0), ALL), Some((7, "body", fp!(9.75))));
    assert_eq!(shoot(fp!(6.5), vec3!(6.5, 1.5, 0), ALL), Some((7, "head", fp!(9.75))));
    assert_eq!(shoot(fp!(6.5), vec3!(6.5, 1.5, 0), |_, name| name != "head"), None);
    assert_eq!(shoot(fp!(6.5), vec3!(6.5, 1.5, 0), |key, _| key != 7), None);
    assert_eq!(shoot(fp!(7), vec3!(8.125, 1, 0), ALL), None);
    assert_eq!(shoot(fp!(2), vec3!(2.5, 1, 0), ALL), None);
    assert_eq!(shoot(fp!(11), vec3!(13.75, 1, 0), ALL), None);
}

#[test]
fn in_2d_a_half_turn_faces_the_other_way() {
    use fp_physics2d::{Pose, Shape};
    let (mut arena, animators, id) = boxer();
    let history = HitboxHistory::<Vec2>::install(&mut arena, "past", animators, 0, 3).unwrap();
    (0..6).for_each(|_| animators.step(&mut arena));
    let frame = Transform3::new(vec3!(10, 0, 0), Quat::from_rotation_y(Fp::PI));
    history.record(&mut arena, 6, &[(0, id, frame)]).unwrap();
    let past = history.at(arena.view(), fp!(6));

    let (hitbox, hit) = past.cast_ray(Ray2::new(vec2!(0, 1), vec2!(20, 0)), ALL).unwrap();
    assert!(hitbox.name == "fist" && hit.distance.abs_diff_eq(fp!(8.375), fp!(0.001)));
    let spear = Shape::convex([vec2!(2, 0), vec2!(0, 0.1), vec2!(0, -0.1)]);
    let cast = past.cast_shape(&spear, Pose::at(vec2!(0, 1)), vec2!(20, 0), ALL);
    let (hitbox, hit) = cast.unwrap().unwrap();
    assert!(hitbox.name == "fist" && hit.distance.abs_diff_eq(fp!(6.375), fp!(0.001)));
    let touched = past.overlap_shape(&spear, Pose::at(vec2!(8, 1)), ALL).unwrap();
    assert!(touched.iter().map(|it| it.name).eq(["fist", "body"]));
}

#[test]
fn bad_records_and_queries_are_refused_by_name() {
    let (mut arena, animators, id) = boxer();
    let history = HitboxHistory::<Vec3>::install(&mut arena, "past", animators, 2, 3).unwrap();
    let (hash, frame) = (arena.hash(), Transform3::IDENTITY);
    let mut refusal = |characters: &[_]| history.record(&mut arena, 0, characters).unwrap_err();
    assert_eq!(refusal(&[(5, id, frame); 2]).to_string(), "the key 5 is recorded twice");
    assert!(refusal(&[(1, id, frame), (2, id, frame)]).to_string().contains("a history of 3"));
    assert!(
        refusal(&[(1, id, Transform3::from_translation(Vec3::X * Fp::MAX))])
            .to_string()
            .contains("frame of 1")
    );
    assert!(refusal(&[(1, AnimatorId::default(), frame)]).to_string().contains("animator"));
    assert_eq!(arena.hash(), hash);

    let mesh = Shape::mesh([Vec3::ZERO, Vec3::Z, Vec3::X], [[0, 1, 2]]);
    let error = history.at(arena.view(), Fp::ZERO).overlap_shape(&mesh, Pose::IDENTITY, ALL);
    assert!(error.unwrap_err().to_string().contains("must be convex"));
}

/// The oracle tests every hitbox of the animator itself, with the physics engine and no culling.
#[test]
fn queries_agree_with_the_animators_own_hitboxes() {
    let (mut arena, animators, id) = boxer();
    let history = HitboxHistory::<Vec3>::install(&mut arena, "past", animators, 0, 9).unwrap();
    let (rng, mut counts) = (&mut Rng::new(5), [0; 3]);
    for tick in 0..1200 {
        animators.step(&mut arena);
        let characters =
            [0, 1, 2].map(|key| (key, id, Transform3::new(point(rng, Fp::TWO), turn(rng))));
        history.record(&mut arena, tick, &characters).unwrap();
        let (past, animator) = (
            history.rewind(arena.view(), Lag::default()),
            animators.get(arena.view(), id).unwrap(),
        );
        let targets = characters.iter().flat_map(|&(key, _, frame)| {
            animator.hitboxes().map(move |it| {
                let ends = [it.start, it.end].map(|it| frame.transform_point(it));
                ((key, it.name), Shape::rounded_convex(ends, it.radius))
            })
        });
        let targets: Vec<_> = targets.collect();
        assert!(past.hitboxes().map(|it| (it.key, it.name)).eq(targets.iter().map(|it| it.0)));

        let radius = rng.range(fp!(0.05)..fp!(0.5));
        let probe = match tick % 5 {
            0 => Shape::ball(radius),
            1 => Shape::capsule(Fp::HALF, radius),
            2 => Shape::cuboid(vec3!(0.2, 0.9, 0.4)),
            3 => Shape::cylinder(Fp::HALF, radius),
            _ => Shape::convex([Vec3::X, Vec3::Y, Vec3::Z, -Vec3::ONE]),
        };
        let probe = probe.at(point(rng, Fp::ONE));
        let (pose, by) = (Pose::new(point(rng, Fp::TWO), turn(rng)), point(rng, fp!(3)));
        let first = |probe: &Shape| {
            let cast = |it: &Shape| it.cast_shape(Pose::IDENTITY, probe, pose, by).unwrap();
            targets.iter().filter_map(|it| Some(cast(&it.1)?.distance)).min()
        };
        let agree = |found: Option<Fp>, expected: Option<Fp>| {
            let is_near = found.zip(expected).is_some_and(|(a, b)| a.abs_diff_eq(b, fp!(0.005)));
            assert!(is_near || found == expected, "tick {tick}: {found:?} and {expected:?}");
            u32::from(is_near)
        };
        let found = past.cast_shape(&probe, pose, by, ALL).unwrap();
        counts[0] += agree(found.map(|it| it.1.distance), first(&probe));
        let found = past.cast_ball(Ray3::new(pose.position(), by), radius, ALL);
        counts[1] += agree(found.map(|it| it.1.distance), first(&Shape::ball(radius)));

        let touching = |probe: &Shape| -> Vec<_> {
            let touches = |it: &Shape| it.overlaps(Pose::IDENTITY, probe, pose).unwrap();
            targets.iter().filter(|it| touches(&it.1)).map(|it| it.0).collect()
        };
        let found = past.overlap_shape(&probe, pose, ALL).unwrap();
        assert!(found.iter().map(|it| (it.key, it.name)).eq(touching(&probe)), "tick {tick}");
        counts[2] += u32::from(!found.is_empty());
        let found = past.overlap_ball(pose.position(), radius, ALL).map(|it| (it.key, it.name));
        assert!(found.eq(touching(&Shape::ball(radius))), "tick {tick}");
    }
    assert!(counts.iter().all(|count| (50..1000).contains(count)), "{counts:?}");
}

#[test]
fn shapes_against_recorded_poses_agree_with_the_built_in_hitboxes() {
    let (mut arena, rng, mut hits) = (Arena::new(), &mut Rng::new(8), 0);
    let history = History::install(&mut arena, "past", 1, 4).unwrap();
    let half_extents = vec3!(0.3, 0.9, 0.5);
    let (cuboid, ball) = (Shape::cuboid(half_extents), Shape::ball(Fp::HALF));
    let shapes = |key| (key != 2).then_some(&cuboid);
    let hitboxes = |key| (key != 2).then(|| Hitbox::<Vec3>::cuboid(half_extents));
    for tick in 0..300 {
        let mut objects =
            [0, 1, 2, 3].map(|key| (key, Transform3::new(point(rng, Fp::TWO), turn(rng))));
        history.record(&mut arena, tick, &mut objects).unwrap();
        let past = history.rewind(arena.view(), Lag::from_ticks(rng.range(Fp::ZERO..Fp::ONE)));
        let ray = Ray3::between(point(rng, fp!(3)), point(rng, Fp::ONE));
        let pose = Pose::at(ray.origin);
        for (found, expected) in [
            (past.cast_ray_at_shapes(ray, shapes), past.cast_ray(ray, hitboxes)),
            (
                past.cast_shape(&ball, pose, ray.translation, shapes),
                past.cast_ball(ray, Fp::HALF, hitboxes),
            ),
        ] {
            let found = found.unwrap();
            assert_eq!(found.map(|it| it.0), expected.map(|it| it.key), "tick {tick}");
            if let Some(((_, found), expected)) = found.zip(expected) {
                assert!(found.distance.abs_diff_eq(expected.distance, fp!(0.005)), "tick {tick}");
                hits += 1;
            }
        }
        let found = past.overlap_shape(&ball, pose, shapes).unwrap();
        assert!(past.overlap_ball(ray.origin, Fp::HALF, hitboxes).eq(found), "tick {tick}");
    }
    assert!((100..550).contains(&hits), "{hits}");
}

#[test]
fn a_wedge_meets_the_corner_of_a_box_at_its_angle_between_ticks_in_2d() {
    use fp_physics2d::{Pose, Shape};
    let mut arena = Arena::new();
    let history = History::install(&mut arena, "past", 1, 1).unwrap();
    for (tick, angle) in [(0, Fp::ZERO), (1, Fp::FRAC_PI_2)] {
        let pose = Transform2::new(vec2!(5, 0), Rot2::from_angle(angle));
        history.record(&mut arena, tick, &mut [(0, pose)]).unwrap();
    }
    let wedge = Shape::convex([Vec2::ZERO, vec2!(1, -1), vec2!(1, 1)]);
    let (square, past) = (Shape::cuboid(Vec2::ONE), history.at(arena.view(), Fp::HALF));
    let cast = past.cast_shape(&wedge, Pose::IDENTITY, vec2!(9, 0), |_| Some(&square));
    assert!(cast.unwrap().unwrap().1.distance.abs_diff_eq(fp!(4) - Fp::SQRT_2, fp!(0.001)));
}
