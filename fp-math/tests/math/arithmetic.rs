use fp_math::{Fp, Rng, fp};

use crate::support::{cases, every, number};

/// `numerator / denominator` to nearest, with ties away from zero, by way of the remainder.
fn nearest(numerator: i128, denominator: i128) -> i128 {
    let away = 2 * (numerator % denominator).unsigned_abs() >= denominator.unsigned_abs();
    numerator / denominator + i128::from(away) * numerator.signum() * denominator.signum()
}

/// Checks the saturating, checked and wrapping forms of one operation against its exact result.
#[track_caller]
fn assert_forms(inputs: (Fp, Fp), exact: i128, forms: (Fp, Option<Fp>, Fp)) {
    let limit = i128::from(i64::MAX);
    let clamped = Fp::from_raw(exact.clamp(-limit, limit) as i64);
    let expected = (clamped, (exact.abs() <= limit).then_some(clamped), Fp::from_raw(exact as i64));
    assert_eq!(forms, expected, "{inputs:?}");
}

fn check_pair(a: Fp, b: Fp) {
    let (x, y) = (i128::from(a.raw()), i128::from(b.raw()));
    assert_forms((a, b), x + y, (a + b, a.checked_add(b), a.wrapping_add(b)));
    assert_forms((a, b), x - y, (a - b, a.checked_sub(b), a.wrapping_sub(b)));
    assert_forms((a, b), nearest(x * y, 1 << 16), (a * b, a.checked_mul(b), a.wrapping_mul(b)));
    if y != 0 {
        assert_forms((a, b), nearest(x << 16, y), (a / b, a.checked_div(b), a.wrapping_div(b)));
        assert_eq!(i128::from((a % b).raw()), x % y);
        assert_eq!(i128::from(a.rem_euclid(b).raw()), x.rem_euclid(y));
    }
    if a >= Fp::MIN {
        assert_eq!((-a * b, -a / b), (-(a * b), -(a / b)));
    }
    if (a * b).abs() < fp!(2147483647) {
        assert_eq!(a.mul_small(b), a * b);
    }
}

#[test]
fn the_four_operations_are_exactly_rounded_over_the_whole_range() {
    let powers = (0..63).flat_map(|bit| [(1 << bit) - 1, 1 << bit, (1 << bit) + 1]);
    let edges: Vec<_> =
        every(powers.chain([i64::MAX]).flat_map(|raw| [raw, -raw]).chain([i64::MIN])).collect();
    edges.iter().for_each(|&a| edges.iter().for_each(|&b| check_pair(a, b)));
    every(-300..300).for_each(|a| every(-300..300).for_each(|b| check_pair(a * 128, b)));
    cases(500_000, |rng| check_pair(number(rng, 63), number(rng, 63)));
}

#[test]
fn overflow_and_division_by_zero_saturate() {
    assert_eq!(fp!(100000) * fp!(100000), fp!(1e10));
    assert_eq!([Fp::MAX + Fp::ONE, Fp::MAX * 2, Fp::ONE / Fp::ZERO, Fp::ONE / 0], [Fp::MAX; 4]);
    assert_eq!([Fp::MIN - Fp::ONE, Fp::MAX * fp!(-2), fp!(-1) / Fp::ZERO], [Fp::MIN; 3]);
    assert_eq!([Fp::ZERO / Fp::ZERO, Fp::ONE % Fp::ZERO], [Fp::ZERO; 2]);
    assert_eq!([fp!(33).exp(), fp!(47).exp2(), fp!(10).powf(fp!(15))], [Fp::MAX; 3]);
    assert_eq!([Fp::ZERO.ln(), fp!(-1).log2(), fp!(-10).powf(fp!(15))], [Fp::MIN; 3]);
    assert_eq!(Fp::ONE.checked_div(Fp::ZERO), None);
    assert_eq!([Fp::MAX, Fp::MAX, Fp::MIN].iter().sum::<Fp>(), Fp::MAX);
}

#[test]
fn integer_operands_act_as_their_fp_values() {
    cases(200_000, |rng| {
        let (x, n) = (number(rng, 63), rng.next_u32() as i32 >> rng.range(0..32));
        assert_eq!((x * n, x / n), (x * Fp::from(n), x / Fp::from_int(n)), "{x} {n}");
    });
}

#[test]
fn compound_operations_round_once() {
    cases(200_000, |rng| {
        let [a, b, c] = [(); 3].map(|()| number(rng, 39));
        let [x, y, z] = [a, b, c].map(|value| i128::from(value.raw()));
        if z.abs() >= 1 << 16 {
            assert_eq!(i128::from(a.mul_div(b, c).raw()), nearest(x * y, z));
        }
        let t = rng.next_fp();
        assert_eq!(i128::from(a.lerp(b, t).raw()), x + nearest((y - x) * t.raw() as i128, 1 << 16));
    });
    assert_eq!(Fp::MIN.lerp(Fp::MAX, Fp::ONE), Fp::MAX);
}

#[test]
fn rounding_to_whole_numbers_matches_floats() {
    for x in every(-200_000..200_000) {
        let (ours, float) = ([x.floor(), x.ceil(), x.round(), x.trunc(), x.fract()], x.to_f64());
        let expected = [float.floor(), float.ceil(), float.round(), float.trunc(), float.fract()];
        assert_eq!((ours.map(Fp::to_f64), x.to_int()), (expected, float as i64));
    }
}

#[test]
fn floats_convert_to_nearest_and_saturate() {
    cases(200_000, |rng| {
        let float = number(rng, 52).to_f64() / 1024.0;
        assert_eq!(Fp::from_f64(float).raw() as f64, (float * 65536.0).round());
    });
    let odd = [f64::NAN, f64::INFINITY, -1e300];
    assert_eq!(odd.map(Fp::from_f64), [Fp::ZERO, Fp::MAX, Fp::MIN]);
    assert_eq!(odd.map(Fp::checked_from_f64), [None; 3]);
}

#[test]
fn the_generator_is_splitmix64() {
    let mut rng = Rng::new(0);
    assert_eq!([rng.next_u64(), rng.next_u64()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
}

#[test]
fn random_ranges_are_unbiased() {
    // Scaling 64 bits to three quarters of their range would make every third value twice as likely.
    let (mut rng, mut by_residue, mut by_third) = (Rng::new(1), [0; 3], [0; 3]);
    for _ in 0..90_000 {
        let value = rng.range(0..3u64 << 62);
        by_residue[(value % 3) as usize] += 1;
        by_third[(value >> 62) as usize] += 1;
    }
    assert!(by_residue.iter().chain(&by_third).all(|count| (29_400..30_600).contains(count)));
    assert_eq!([rng.range(5..5), rng.range(5..=5), rng.range(5..6)], [5; 3]);
    assert_eq!(rng.choose::<u8>(&[]), None);
    assert!((0..100).all(|_| rng.chance(Fp::ONE) && !rng.chance(Fp::ZERO)));
}

#[test]
fn every_shuffle_is_equally_likely() {
    let mut counts = std::collections::BTreeMap::new();
    cases(60_000, |rng| {
        let mut items = [0, 1, 2];
        rng.shuffle(&mut items);
        *counts.entry(items).or_insert(0) += 1;
    });
    assert!(counts.len() == 6 && counts.values().all(|count| (9_650..10_350).contains(count)));
}

#[test]
fn a_negative_literal_works_within_another_macro() {
    macro_rules! down {
        () => {
            fp!(-1.5)
        };
    }
    assert_eq!(down!(), -fp!(1.5));
}
