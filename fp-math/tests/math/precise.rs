use fp_math::precise::{atan2, inverse_sqrt, sin_cos, sqrt_u64, sqrt_u128};

use crate::support::{cases, raw};

const Q30: f64 = (1u64 << 30) as f64;
const Q32: f64 = (1u64 << 32) as f64;

#[test]
fn sin_cos_is_within_its_stated_error_and_symmetric() {
    assert_eq!(sin_cos(0), (0, 1 << 30));
    cases(500_000, |rng| {
        let angle = raw(rng, 53);
        let (sin, cos) = sin_cos(angle);
        let exact = (angle as f64 / Q32).sin_cos();
        assert!((f64::from(sin) - exact.0 * Q30).abs() <= 1.2, "sin of {angle}");
        assert!((f64::from(cos) - exact.1 * Q30).abs() <= 1.2, "cos of {angle}");
        assert_eq!(sin_cos(-angle), (-sin, cos));
    });
}

#[test]
fn atan2_is_within_its_stated_error_at_any_scale() {
    let check = |y: i64, x: i64| {
        let error = atan2(y, x) as f64 - (y as f64).atan2(x as f64) * Q32;
        assert!(error.abs() <= 4.0, "atan2({y}, {x}) is {error} off");
    };
    let ends = [i64::MIN, -1, 0, 1, i64::MAX];
    ends.iter().for_each(|&y| ends.iter().for_each(|&x| check(y, x)));
    cases(300_000, |rng| {
        check(raw(rng, 63), raw(rng, 63));
        let shift = rng.range(0..63);
        check(rng.next_u64() as i64 >> shift, rng.next_u64() as i64 >> shift);
    });
}

#[test]
fn roots_are_the_exact_floor() {
    let check = |x: u128| {
        assert_eq!(sqrt_u128(x), x.isqrt(), "{x}");
        assert_eq!(sqrt_u64(x as u64), (x as u64).isqrt(), "{x}");
    };
    (0..70_000).for_each(check);
    for bits in 0..128 {
        (0..3).for_each(|step| check((u128::MAX >> bits).wrapping_sub(step)));
        check(1 << bits);
    }
    cases(300_000, |rng| {
        // The floor changes at squares, so their neighbours are the hard cases.
        for root in [rng.next_u64() >> rng.range(0..64), rng.next_u64() >> 32].map(u128::from) {
            [root * root, (root * root).saturating_sub(1), root * root + root]
                .into_iter()
                .for_each(check);
        }
    });
}

#[test]
#[ignore = "takes a minute in release mode"]
fn sqrt_u64_is_right_on_both_sides_of_every_square() {
    for root in 1..=u64::from(u32::MAX) {
        assert_eq!((sqrt_u64(root * root - 1), sqrt_u64(root * root)), (root - 1, root));
    }
}

#[test]
fn inverse_sqrt_has_thirty_bits() {
    assert_eq!(inverse_sqrt(0).0, 0);
    assert_eq!(inverse_sqrt(16), (1 << 30, 32));
    let check = |x: u64| {
        let (mantissa, shift) = inverse_sqrt(x);
        assert!((1 << 30..1 << 31).contains(&mantissa) && (30..=62).contains(&shift), "{x}");
        let ratio = f64::from(mantissa) / 2f64.powi(shift as i32) * (x as f64).sqrt();
        assert!((ratio - 1.0).abs() <= 1.0 / Q30, "{x}");
    };
    (0..64).for_each(|bits| [1 << bits, u64::MAX >> bits].into_iter().for_each(check));
    cases(500_000, |rng| check((rng.next_u64() >> rng.range(0..64)).max(1)));
}
