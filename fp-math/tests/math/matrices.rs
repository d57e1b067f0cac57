use fp_math::{Fp, Mat2, Mat3, Mat4, Quat, Rot2, Transform2, Transform3, Vec3, fp, vec2, vec3};
use glam::{DMat2, DMat3, DMat4};

use crate::support::*;

macro_rules! agrees_with_glam {
    ($($test:ident: $Mat:ident, $Exact:ident;)+) => {$(
        #[test]
        fn $test() {
            cases(3_000, |rng| {
                let [a, b] = [(); 2].map(|()| $Mat::from_cols_array(&numbers(rng, 22)));
                let exact = |m: $Mat| $Exact::from_cols_array(&m.to_cols_array().map(Fp::to_f64));
                assert_near((a * b).to_cols_array(), (exact(a) * exact(b)).to_cols_array(), 0.5);
                assert_eq!(exact(a.transpose() + b - a), exact(a).transpose() + exact(b) - exact(a));
                assert_near([a.determinant()], [exact(a).determinant()], 0.501);
                if a.determinant().abs() > fp!(0.01) {
                    assert_near(a.inverse().to_cols_array(), exact(a).inverse().to_cols_array(), 0.51);
                }
                let singular = $Mat { y_axis: a.x_axis * 3, ..a };
                assert_eq!((singular.try_inverse(), singular.inverse()), (None, $Mat::ZERO));

                let wild = $Mat::from_cols_array(&extremes(rng));
                let mut swapped = wild;
                std::mem::swap(&mut swapped.x_axis, &mut swapped.y_axis);
                assert_eq!(swapped.determinant(), -wild.determinant());
                assert_eq!(swapped.try_inverse().is_some(), wild.try_inverse().is_some());
            });
        }
    )+};
}

agrees_with_glam! {
    mat2_is_correctly_rounded: Mat2, DMat2;
    mat3_is_correctly_rounded: Mat3, DMat3;
    mat4_is_correctly_rounded: Mat4, DMat4;
}

#[test]
fn a_matrix_whose_determinant_vanishes_or_saturates_still_inverts() {
    let [small, large] = [Fp::EPSILON, fp!(65536)].map(|s| Mat4::from_scale(Vec3::splat(s)));
    assert_eq!((small.determinant(), large.determinant()), (Fp::ZERO, Fp::MAX));
    assert_eq!((small.inverse(), large.inverse()), (large, small));
    let far = vec3!(1e12, -0.1, 3);
    assert_eq!(Mat4::from_translation(far).inverse(), Mat4::from_translation(-far));

    let signs = [[1, 1, 1, 1], [1, -1, 1, -1], [1, 1, -1, -1], [1, -1, -1, 1]];
    let largest = Mat4::from_cols_array_2d(&signs.map(|column| column.map(|sign| Fp::MAX * sign)));
    assert_eq!((largest.determinant(), largest.inverse()), (Fp::MAX, Mat4::ZERO));
}

#[test]
fn affine_maps_compose_and_split() {
    cases(5_000, |rng| {
        let (turn, shift, probe) = (rotation(rng), point(rng, 100), point(rng, 1));
        let mirror = Vec3::new(Fp::ONE.copysign(probe.x), Fp::ONE, Fp::ONE);
        let scale = (point(rng, 1) + Vec3::splat(fp!(2))) * mirror;
        let map = Mat4::from_scale_rotation_translation(scale, turn, shift);
        let turned = exact_quat(turn) * (exact(scale) * exact(probe));
        assert_near(map.transform_point3(probe), turned + exact(shift), 20.0);
        assert_near(map.transform_vector3(probe), turned, 20.0);
        let (scale_back, turn_back, shift_back) = map.to_scale_rotation_translation();
        assert_near(scale_back, exact(scale), 13.0);
        assert_same_rotation(turn_back, exact_quat(turn), 3.0);
        assert_same_rotation(Quat::from_mat3(&Mat3::from_quat(turn)), exact_quat(turn), 2.5);
        assert_eq!(shift_back, shift);
    });
    let flat = Mat3::from_scale_angle_translation(vec2!(2, 3), Fp::FRAC_PI_2, vec2!(10, 0));
    assert_eq!(flat.transform_point2(vec2!(1, 1)), vec2!(7, 2));
    assert_eq!(flat.transform_vector2(vec2!(1, 1)), vec2!(-3, 2));
}

#[test]
fn transforms_compose_and_invert_anywhere() {
    cases(5_000, |rng| {
        let [a, b] = [(); 2].map(|()| Transform3::new(point(rng, 1), rotation(rng)));
        let probe = point(rng, 1);
        let nested = a.transform_point(b.transform_point(probe));
        assert_near((a * b).transform_point(probe), exact(nested), 20.0);
        assert_near(a.inverse().transform_point(a.transform_point(probe)), exact(probe), 14.0);
        assert_near(Mat4::from(a).transform_point3(probe), exact(a.transform_point(probe)), 2.5);
        let far = Transform3::from_translation(vec3!(1e9, 1e9, 1e9));
        assert_eq!((far * a).inverse_mul(far * b), a.inverse_mul(b));
    });
}

#[test]
fn glam_conversions_mean_the_same_and_round_trip() {
    let flat = Transform2::new(vec2!(1, 2), Rot2::from_angle(fp!(0.7)));
    let solid = Transform3::new(vec3!(1, 2, 3), Quat::from_rotation_x(fp!(0.7)));
    let (affine2, affine3) = (glam::Affine2::from(flat), glam::Affine3A::from(solid));
    let (probe, close) = (vec3!(0.5, -1, 0.25), fp!(0.0001));
    let moved = affine2.transform_point2(probe.truncate().into());
    assert!(flat.transform_point(probe.truncate()).abs_diff_eq(moved.into(), close));
    let moved = affine3.transform_point3(probe.into());
    assert!(solid.transform_point(probe).abs_diff_eq(moved.into(), close));
    assert!(Mat3::from(Transform2::from(affine2)).abs_diff_eq(flat.into(), close));
    assert!(Mat4::from(Transform3::from(affine3)).abs_diff_eq(solid.into(), close));
    assert_eq!(Mat4::from(glam::Mat4::from(Mat4::from(solid))), solid.into());
    assert_eq!(Quat::from(glam::Quat::from(solid.rotation)), solid.rotation);
}
