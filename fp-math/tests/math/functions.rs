use std::f64::consts::{FRAC_PI_2, TAU};

use fp_math::{Fp, fp};

use crate::support::{assert_accurate, cases, every, number};

/// The sine and cosine of any `Fp`, though an `f64` holds only 53 of its bits.
fn exact_sin_cos(x: Fp) -> (f64, f64) {
    let ((sin_a, cos_a), (sin_b, cos_b)) =
        (x.trunc().to_f64().sin_cos(), x.fract().to_f64().sin_cos());
    (sin_a * cos_b + cos_a * sin_b, cos_a * cos_b - sin_a * sin_b)
}

#[test]
fn constants_are_correctly_rounded() {
    use std::f64::consts as exact;
    for (constant, value) in [
        (Fp::PI, exact::PI),
        (Fp::TAU, exact::TAU),
        (Fp::FRAC_PI_2, exact::FRAC_PI_2),
        (Fp::FRAC_PI_4, exact::FRAC_PI_4),
        (Fp::E, exact::E),
        (Fp::LN_2, exact::LN_2),
        (Fp::SQRT_2, exact::SQRT_2),
        (Fp::FRAC_1_SQRT_2, exact::FRAC_1_SQRT_2),
    ] {
        assert_eq!(constant.raw() as f64, (value * 65536.0).round());
    }
}

#[test]
fn sqrt_is_correctly_rounded() {
    assert_eq!(fp!(65025).sqrt(), fp!(255));
    assert_eq!(Fp::EPSILON.sqrt().raw(), 256);
    assert_eq!((Fp::ZERO.sqrt(), fp!(-4).sqrt()), (Fp::ZERO, Fp::ZERO));
    let check = |x: Fp| {
        let (twice, target) = (2 * i128::from(x.sqrt().raw()), i128::from(x.raw()) << 18);
        assert!((twice - 1).pow(2) < target && target < (twice + 1).pow(2), "{x}");
    };
    every(1..1 << 20).chain([Fp::MAX]).for_each(check);
    cases(500_000, |rng| check(number(rng, 63).abs().max(Fp::EPSILON)));
}

#[test]
fn sin_and_cos_are_accurate_and_symmetric_everywhere() {
    let check = |x: Fp| {
        let (sin, cos) = exact_sin_cos(x);
        assert_accurate(x, x.sin(), sin);
        assert_accurate(x, x.cos(), cos);
        assert_eq!((-x).sin_cos(), (-x.sin(), x.cos()));
    };
    every(0..2 * Fp::TAU.raw()).chain([fp!(1e9), Fp::MAX]).for_each(check);
    cases(300_000, |rng| check(number(rng, 63)));
}

fn check_tan(x: Fp) {
    assert_accurate(x, x.tan(), x.to_f64().tan());
    assert_eq!((-x).tan(), -x.tan());
}

#[test]
fn tan_is_accurate() {
    every(0..Fp::TAU.raw()).for_each(check_tan);
    cases(300_000, |rng| check_tan(number(rng, 36)));
}

#[test]
fn tan_is_accurate_beside_every_pole_up_to_two_to_the_twenty() {
    let poles = (1..).step_by(2).map(|odd| f64::from(odd) * FRAC_PI_2);
    for nearest in poles.take_while(|&pole| pole < 1_048_576.0).map(Fp::from_f64) {
        every(nearest.raw() - 1..=nearest.raw() + 1).for_each(check_tan);
    }
}

#[test]
fn asin_and_acos_are_accurate_for_every_input() {
    for x in every(-66_000..=66_000).chain([Fp::MIN, Fp::MAX]) {
        let clamped = x.to_f64().clamp(-1.0, 1.0);
        assert_accurate(x, x.asin(), clamped.asin());
        assert_accurate(x, x.acos(), clamped.acos());
        assert_eq!((-x).asin(), -x.asin());
    }
}

#[test]
fn atan_and_atan2_are_accurate() {
    assert_eq!(fp!(30000).atan2(Fp::EPSILON).raw(), 102_944);
    assert_eq!(Fp::ZERO.atan2(Fp::ZERO), Fp::ZERO);
    assert_eq!(Fp::ZERO.atan2(Fp::NEG_ONE), Fp::PI);
    every(-500_000..500_000).for_each(|x| assert_accurate(x, x.atan(), x.to_f64().atan()));
    cases(500_000, |rng| {
        let (y, x) = (number(rng, 63), number(rng, 63));
        assert_accurate((y, x), y.atan2(x), y.to_f64().atan2(x.to_f64()));
        assert_accurate(y, y.atan(), y.to_f64().atan());
        assert!(y == Fp::ZERO || (-y).atan2(x) == -y.atan2(x));
    });
}

#[test]
fn exp_and_exp2_are_accurate_for_every_input_that_does_not_saturate() {
    for x in every(fp!(-13).raw()..fp!(32.5779).raw()).chain([Fp::MIN]) {
        assert_accurate(x, x.exp(), x.to_f64().exp());
    }
    for x in every(fp!(-20).raw()..fp!(47).raw()).chain([Fp::MIN]) {
        assert_accurate(x, x.exp2(), x.to_f64().exp2());
    }
    for bit in 0..63 {
        let (power, value) = (Fp::from_int(bit - 16), Fp::from_raw(1 << bit));
        assert_eq!((power.exp2(), value.log2(), Fp::TWO.powf(power)), (value, power, value));
    }
}

#[test]
fn logarithms_are_accurate() {
    let check = |x: Fp| {
        assert_accurate(x, x.ln(), x.to_f64().ln());
        assert_accurate(x, x.log2(), x.to_f64().log2());
        assert_accurate(x, x.log10(), x.to_f64().log10());
    };
    every(1..1 << 19).chain([Fp::MAX]).for_each(check);
    cases(300_000, |rng| check(number(rng, 63).abs().max(Fp::EPSILON)));
}

#[test]
fn powf_is_accurate_even_for_huge_powers_of_numbers_near_one() {
    cases(300_000, |rng| {
        let near_one = Fp::ONE + number(rng, 15);
        for base in [near_one, number(rng, 63).abs().max(Fp::EPSILON)] {
            if base != Fp::ONE {
                let log2_of_result = rng.range(fp!(-20)..fp!(46.9)).to_f64();
                let exponent = Fp::from_f64(log2_of_result / base.to_f64().log2());
                let exact = base.to_f64().powf(exponent.to_f64());
                assert_accurate((base, exponent), base.powf(exponent), exact);
            }
        }
    });
}

#[test]
fn powf_defines_its_special_cases() {
    assert_eq!(Fp::ZERO.powf(Fp::ZERO), Fp::ONE);
    assert_eq!(Fp::ZERO.powf(Fp::HALF), Fp::ZERO);
    assert_eq!(Fp::ONE.powf(Fp::MAX), Fp::ONE);
    assert_eq!(Fp::HALF.powf(Fp::MAX), Fp::ZERO);
    assert_eq!(fp!(-3).powf(fp!(3)), fp!(-27));
    assert_eq!(fp!(-2).powf(fp!(-2)), fp!(0.25));
    assert_eq!(fp!(-2).powf(Fp::HALF), Fp::ZERO);
}

#[test]
fn angles_convert_and_wrap() {
    assert_eq!(fp!(180).to_radians(), Fp::PI);
    every(-Fp::PI.raw()..=Fp::PI.raw()).for_each(|x| assert_eq!(x.wrap_angle(), x));
    cases(100_000, |rng| {
        let x = number(rng, 50);
        assert_accurate(x, x.to_radians(), x.to_f64().to_radians());
        assert_accurate(x, x.to_degrees(), x.to_f64().to_degrees());
        let x = number(rng, 36);
        assert_accurate(x, x.wrap_angle(), x.to_f64() - (x.to_f64() / TAU).round() * TAU);
    });
}
