use fp_math::{EulerRot, Fp, Quat, Rot2, Vec2, Vec3, Vec4, fp, vec2, vec3};
use glam::{DQuat, DVec2};

use crate::support::*;

#[test]
fn tiny_and_huge_vectors_keep_their_length_and_direction() {
    let tiny = Vec2::new(Fp::from_raw(3), Fp::from_raw(4));
    let huge = vec2!(3e13, 4e13);
    assert_eq!((tiny.length().raw(), huge.length()), (5, fp!(5e13)));
    assert_eq!([tiny.normalize(), huge.normalize()], [vec2!(0.6, 0.8); 2]);
    assert!(vec2!(3, 4).angle_between(vec2!(-3, -4)).raw().abs_diff(205_887) <= 1);
    assert_eq!((Vec3::ZERO.try_normalize(), Vec3::ZERO.normalize()), (None, Vec3::ZERO));
    assert_eq!(Vec4::MIN.normalize(), Vec4::splat(fp!(-0.5)));
}

#[test]
fn products_and_lengths_are_rounded_once() {
    cases(100_000, |rng| {
        let [a, b] = [(); 2].map(|()| Vec3::from(numbers(rng, 25)));
        assert_near([a.dot(b), a.length()], [exact(a).dot(exact(b)), exact(a).length()], 0.5);
        assert_near(a.cross(b), exact(a).cross(exact(b)), 0.5);
        assert_near([a.truncate().perp_dot(b.truncate())], [exact(a).cross(exact(b)).z], 0.5);
    });
}

#[test]
fn directions_and_angles_are_accurate_at_any_scale() {
    cases(50_000, |rng| {
        let [a, b] = [(); 2].map(|()| Vec3::from(numbers(rng, 63)));
        if a == Vec3::ZERO || b == Vec3::ZERO {
            return;
        }
        let (unit_a, unit_b) = (exact(a).normalize(), exact(b).normalize());
        assert_near(a.normalize(), unit_a, 0.51);
        let angle = unit_a.cross(unit_b).length().atan2(unit_a.dot(unit_b));
        assert_near([a.angle_between(b)], [angle], 0.51);
        let (first, second) = a.any_orthonormal_pair();
        assert_near(first.cross(second), unit_a, 3.0);
        let short = point(rng, 1000);
        assert_near(short.project_onto(b), exact(short).project_onto(exact(b)), 0.6);
        assert_near(a.clamp_length(fp!(100), fp!(100)), unit_a * 100.0, 0.51);
    });
}

#[test]
fn moving_and_turning_land_exactly() {
    let (mut position, target) = (Vec3::ZERO, vec3!(1, -2, 2));
    let (mut heading, goal) = (Quat::IDENTITY, Quat::from_rotation_y(fp!(3)));
    let mut flat = Rot2::IDENTITY;
    for step in 1..=8 {
        position = position.move_towards(target, fp!(0.4));
        heading = heading.rotate_towards(goal, fp!(0.4));
        flat = flat.rotate_towards(Rot2::from_angle(fp!(-3)), fp!(0.4));
        let arrived = [position == target, heading == goal, flat == Rot2::from_angle(fp!(-3))];
        assert_eq!(arrived, [step == 8; 3]);
    }
    assert_eq!(vec2!(3, -4).reflect(Vec2::Y), vec2!(3, 4));
}

#[test]
fn plane_rotations_follow_their_angles() {
    cases(30_000, |rng| {
        let [a, b] = [(); 2].map(|()| rng.range(fp!(-1.5)..fp!(1.5)));
        let (from, to, t) = (Rot2::from_angle(a), Rot2::from_angle(b), rng.next_fp());
        assert_near((from * to).direction(), DVec2::from_angle((a + b).to_f64()), 2.0);
        assert_near([from.angle_to(to)], [(b - a).to_f64()], 2.0);
        assert_near([from.slerp(to, t).to_angle()], [a.lerp(b, t).to_f64()], 4.0);
    });
}

#[test]
fn quaternions_agree_with_glam() {
    cases(20_000, |rng| {
        let (axis, vector, t) = (point(rng, 4), point(rng, 1), rng.next_fp());
        let (a, b) = (Quat::from_scaled_axis(axis), rotation(rng));
        assert_same_rotation(a, DQuat::from_scaled_axis(exact(axis)), 1.0);
        assert_same_rotation(a * b, exact_quat(a) * exact_quat(b), 2.5);
        assert_same_rotation(a.slerp(b, t), exact_quat(a).slerp(exact_quat(b), t.to_f64()), 3.0);
        assert_same_rotation(Quat::from_scaled_axis(a.to_scaled_axis()), exact_quat(a), 1.5);
        assert_near(a * vector, exact_quat(a) * exact(vector), 7.0);
        let turned = Quat::from_rotation_arc(axis, vector) * axis.normalize();
        assert_near(turned, exact(vector).normalize(), 6.0);
    });
    assert_near(Quat::from_rotation_arc(Vec3::X, Vec3::NEG_X) * Vec3::X, [-1.0, 0.0, 0.0], 2.0);
}

#[test]
fn euler_angles_agree_with_glam_and_survive_gimbal_lock() {
    use glam::EulerRot as Glam;
    for (order, theirs) in [
        (EulerRot::XYZ, Glam::XYZ),
        (EulerRot::XZY, Glam::XZY),
        (EulerRot::YXZ, Glam::YXZ),
        (EulerRot::YZX, Glam::YZX),
        (EulerRot::ZXY, Glam::ZXY),
        (EulerRot::ZYX, Glam::ZYX),
    ] {
        cases(2_000, |rng| {
            let Vec3 { x: a, y: any, z: c } = point(rng, 3);
            for b in [any, Fp::FRAC_PI_2, -Fp::FRAC_PI_2] {
                let ours = Quat::from_euler(order, a, b, c);
                let expected = DQuat::from_euler(theirs, a.to_f64(), b.to_f64(), c.to_f64());
                assert_same_rotation(ours, expected, 2.5);
                let (a, b, c) = ours.to_euler(order);
                assert_same_rotation(Quat::from_euler(order, a, b, c), expected, 5.0);
            }
        });
    }
}

#[test]
fn no_input_makes_vectors_or_rotations_panic() {
    cases(30_000, |rng| {
        let [a, b] = [(); 2].map(|()| Vec4::from(extremes(rng)));
        let (p, q) = (Quat::from_array(a.into()), Quat::from_array(b.into()));
        let (u, v) = (a.truncate(), b.truncate());
        std::hint::black_box((
            (a.dot(b), a.length(), a.project_onto(b), a.reflect(b), a.move_towards(b, a.w)),
            (u.cross(v), u.angle_between(v), u.truncate().rotate(v.truncate()), a.lerp(b, a.w)),
            (p * q, p * v, p.slerp(q, a.w), p.lerp(q, a.w), p.to_euler(EulerRot::XYZ)),
            (Quat::from_axis_angle(u, b.w), Quat::from_rotation_arc(u, v), a.x.powf(a.y)),
            (a.x.tan(), a.x.exp(), a.x.mul_div(a.y, a.z), a.x.to_degrees(), a.x.to_radians()),
        ));
        assert!(p.normalize().is_normalized());
    });
}
