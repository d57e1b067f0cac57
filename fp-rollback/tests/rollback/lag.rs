//! Shots against the past.

use fp_arena::Arena;
use fp_math::{
    Fp, Quat, Ray2, Ray3, Rng, Rot2, Transform2, Transform3, Vec2, Vec3, fp, vec2, vec3,
};
use fp_rollback::lag::{Ballistics, History, Hitbox, Lag, LagFilter, Projectile2, Projectile3};

/// Up to tick 40, target 7 has run along x at 1 m a tick, 10 m away.
fn runner() -> (Arena, History<Transform3>) {
    let mut arena = Arena::new();
    let history = History::install(&mut arena, "history", 12, 2).unwrap();
    for tick in 0..=40 {
        let pose = Transform3::from_translation(Vec3::new(Fp::from_int(tick), Fp::ZERO, fp!(10)));
        let mut objects = vec![(7, pose)];
        objects
            .extend((tick % 2 == 0).then_some((3, Transform3::from_translation(vec3!(0, 9, 0)))));
        history.record(&mut arena, tick as u32, &mut objects).unwrap();
    }
    (arena, history)
}

#[test]
fn a_shot_is_judged_against_exactly_the_pose_between_two_ticks() {
    let (shooter, history) = runner();
    // The judge is a late joiner, which has nothing but the state.
    let mut arena = Arena::new();
    History::<Transform3>::install(&mut arena, "history", 12, 2).unwrap();
    arena.restore_bytes(shooter.state_bytes()).unwrap();
    let past = history.rewind(arena.view(), Lag::between(fp!(33.25), 40));
    assert_eq!(past.pose(7).unwrap().translation, vec3!(33.25, 0, 10));

    let shoot = |x| {
        let ray = Ray3::new(Vec3::X * x, vec3!(0, 0, 100));
        past.cast_ray(ray, |_| Some(Hitbox::<Vec3>::cuboid(vec3!(0.125, 1, 0.5))))
    };
    let hit = shoot(fp!(33.375)).unwrap();
    assert_eq!((hit.key, hit.distance, hit.point), (7, fp!(9.5), vec3!(33.375, 0, 9.5)));
    assert!(shoot(fp!(33.125)).is_some());
    assert_eq!((shoot(fp!(33.375) + Fp::EPSILON), shoot(fp!(33.125) - Fp::EPSILON)), (None, None));
}

#[test]
fn a_history_is_capped_and_refuses_what_does_not_fit() {
    let (mut arena, history) = runner();
    assert_eq!(history.rewind(arena.view(), Lag::from_ticks(Fp::MAX)).time(), fp!(28));
    assert_eq!(history.at(arena.view(), fp!(99)).poses().count(), 2);
    let (hash, pose) = (arena.hash(), Transform3::IDENTITY);
    assert!(history.record(&mut arena, 41, &mut [(1, pose), (1, pose)]).is_err());
    assert!(history.record(&mut arena, 41, &mut [(1, pose), (2, pose), (3, pose)]).is_err());
    assert_eq!(arena.hash(), hash);
    let mut smaller = Arena::new();
    History::<Transform3>::install(&mut smaller, "history", 12, 1).unwrap();
    assert!(arena.restore_bytes(smaller.state_bytes()).is_err());
}

#[test]
fn sweeps_agree_with_the_distance_to_a_capsule() {
    let (mut arena, mut rng, mut hits) = (Arena::new(), Rng::new(3), 0);
    let history = History::install(&mut arena, "history", 0, 1).unwrap();
    let capsule = |_| Some(Hitbox::<Vec3>::capsule(Fp::ONE, Fp::HALF));
    for _ in 0..500 {
        let mut point = |size: Fp| Vec3::from_array([(); 3].map(|()| rng.range(-size..size)));
        let pose = Transform3::new(point(Fp::ONE), Quat::from_scaled_axis(point(Fp::TWO)));
        let (origin, radius) = (point(fp!(9)), point(Fp::HALF).x.max(Fp::ZERO));
        let ray = Ray3::new(origin, point(Fp::TWO) - origin * fp!(1.5));
        history.record(&mut arena, 0, &mut [(1, pose)]).unwrap();
        let axis = Ray3::between(pose.transform_point(Vec3::Y), pose.transform_point(-Vec3::Y));
        let gap = |point: Vec3| axis.closest_point(point).distance(point) - Fp::HALF - radius;
        let past = history.rewind(arena.view(), Lag::default());
        let hit = past.cast_ball(ray, radius, capsule);
        let clear = hit.map_or(ray.length(), |hit| hit.distance);
        let mut samples = (0..200).map(|at| ray.point_at(clear * Fp::from_ratio(at, 200)));
        assert!(clear == Fp::ZERO || samples.all(|point| gap(point) > fp!(-0.001)));
        if let Some(hit) = hit {
            assert!(gap(hit.point) < fp!(0.001));
            assert!(past.overlap_ball(hit.point, radius + fp!(0.002), capsule).eq([1]));
            hits += 1;
        } else {
            assert_eq!(past.overlap_ball(ray.end(), radius, capsule).count(), 0);
        }
    }
    assert!((100..450).contains(&hits), "{hits}");
}

#[test]
fn a_turning_box_is_hit_at_its_angle_between_ticks_in_2d() {
    let mut arena = Arena::new();
    let history = History::install(&mut arena, "history", 1, 1).unwrap();
    for (tick, angle) in [(0, Fp::ZERO), (1, Fp::FRAC_PI_2)] {
        let pose = Transform2::new(vec2!(5, 0), Rot2::from_angle(angle));
        history.record(&mut arena, tick, &mut [(0, pose)]).unwrap();
    }
    let (ray, square) = (Ray2::new(Vec2::ZERO, vec2!(9, 0)), Hitbox::<Vec2>::cuboid(Vec2::ONE));
    let hit = history.at(arena.view(), Fp::HALF).cast_ray(ray, |_| Some(square)).unwrap();
    assert!(hit.distance.abs_diff_eq(fp!(5) - Fp::SQRT_2, fp!(0.001)));
}

#[test]
fn rounds_fall_and_slow_as_mechanics_says() {
    let mut lobbed = Projectile2::new(Vec2::ZERO, vec2!(30, 40), Lag::default());
    let mut fired = Projectile3::new(Vec3::ZERO, vec3!(800, 0, 0), Lag::default());
    for _ in 0..300 {
        lobbed.fly(&Ballistics::new(60, vec2!(0, -10)));
        fired.fly(&Ballistics::new(60, Vec3::ZERO).with_drag_length(fp!(1000)));
    }
    assert!(lobbed.position.abs_diff_eq(vec2!(150, 75), fp!(0.01)));
    // v = v0 / (1 + v0 t / L) and x = L ln(1 + v0 t / L).
    assert!(fired.velocity.x.abs_diff_eq(fp!(160), fp!(0.01)));
    assert!(fired.position.x.abs_diff_eq(fp!(1609.438), fp!(0.05)));
}

#[test]
fn a_round_keeps_its_shooters_time() {
    let (mut arena, history) = runner();
    // Seen at x = 34, and ten ticks away: the shooter leads the target by nine metres.
    let mut round = Projectile3::new(vec3!(43, 0, 0), vec3!(0, 0, 60), Lag::between(fp!(34), 40));
    let hit_at = (40..60).find(|&tick| {
        let pose = Transform3::from_translation(Vec3::new(Fp::from_int(tick), Fp::ZERO, fp!(10)));
        if tick > 40 {
            history.record(&mut arena, tick as u32, &mut [(7, pose)]).unwrap();
        }
        let (past, path) =
            (history.rewind(arena.view(), round.lag), round.fly(&Ballistics::new(60, Vec3::ZERO)));
        past.cast_ray(path, |_| Some(Hitbox::<Vec3>::ball(fp!(0.25)))).is_some()
    });
    assert_eq!(hit_at, Some(49));
}

#[test]
fn a_claim_may_drift_but_not_jump() {
    let mut filter = LagFilter::default();
    let mut admit = |claim, tick| filter.admit(Lag::from_ticks(claim), tick, Fp::TWO).ticks();
    assert_eq!(admit(fp!(6), 0), fp!(6));
    assert_eq!(admit(fp!(15), 16), fp!(9));
    assert_eq!(admit(fp!(0), 32), fp!(4));
    assert_eq!((33..200).map(|tick| admit(fp!(15), tick)).last(), Some(fp!(15)));
}
