use fp_math::{Curve, CurveError, Ease, Fp, Key, Quat, Vec2, fp, vec2};

use crate::support::*;

#[test]
fn each_ease_follows_its_formula_even_over_a_wide_range() {
    type Formula = fn(f64) -> f64;
    let eases: [(Ease, Formula); 6] = [
        (Ease::Linear, |t| t),
        (Ease::Step, |_| 0.0),
        (Ease::In, |t| t * t),
        (Ease::Out, |t| 1.0 - (1.0 - t).powi(2)),
        (Ease::InOut, |t| t * t * (3.0 - 2.0 * t)),
        (Ease::Bezier(fp!(2000), fp!(0)), |t| 6.0 * t * (1.0 - t).powi(2) + t.powi(3)),
    ];
    for (ease, formula) in eases {
        let keys = [Key::new(fp!(-1), fp!(0)).ease(ease), Key::new(fp!(99), fp!(1000))];
        let curve = Curve::new(keys).unwrap();
        cases(5_000, |rng| {
            let time = rng.range(fp!(-1)..fp!(99));
            assert_near(
                [curve.sample(time)],
                [1000.0 * formula((time.to_f64() + 1.0) / 100.0)],
                1.6,
            );
        });
        let ends = [Fp::MIN, curve.start(), curve.end(), Fp::MAX].map(|time| curve.sample(time));
        assert_eq!(ends, [fp!(0), fp!(0), fp!(1000), fp!(1000)]);
    }
}

#[test]
fn curves_hold_vectors_rotations_and_the_whole_range() {
    let path = [(fp!(0), vec2!(0, 0)), (fp!(1), vec2!(2, 4)), (fp!(3), vec2!(0, 8))];
    assert_eq!(Curve::new(path).unwrap().sample(fp!(2.5)), vec2!(0.5, 7));
    let turn = Curve::new([0, 2].map(|t| (Fp::from(t), Quat::from_rotation_z(t.into())))).unwrap();
    assert_same_rotation(turn.sample(fp!(0.5)), glam::DQuat::from_rotation_z(0.5), 2.0);
    let widest = Curve::new([(Fp::MIN, Fp::MIN), (Fp::MAX, Fp::MAX)]).unwrap();
    assert_eq!(widest.sample(Fp::ZERO), Fp::ZERO);
    assert_eq!(Curve::constant(Vec2::X).sample(fp!(5)), Vec2::X);
}

#[test]
fn mapping_a_curve_maps_its_control_values_too() {
    let first = Key::new(fp!(0), fp!(1)).ease(Ease::Bezier(fp!(9), fp!(-7)));
    let curve = Curve::new([first, Key::new(fp!(2), fp!(3))]).unwrap();
    // Half-way, a cubic is (start + 3 first + 3 second + end) / 8.
    assert_eq!(curve.map(|value| value * 8).sample(fp!(1)), fp!(10));
}

#[test]
fn keys_must_exist_and_rise() {
    assert_eq!(Curve::new(Vec::<Key>::new()), Err(CurveError::Empty));
    let error = serde_json::from_str::<Curve>("[[0, 1], [2, 1], [2, 3]]").unwrap_err();
    assert!(error.to_string().contains("key 2 is at 2"), "{error}");
}

#[test]
fn curves_round_trip_through_serde() {
    let text = r#"[[0,1],[0.5,2,"in_out"],[1,0,{"bezier":[0.1,0.2]}],[2,3]]"#;
    let curve: Curve = serde_json::from_str(text).unwrap();
    assert_eq!(curve.sample(fp!(0.25)), fp!(1.5));
    assert_eq!(serde_json::to_string(&curve).unwrap(), text);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&curve).unwrap()), Ok(curve));
}
