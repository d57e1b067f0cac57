//! With the `overflow-panics` feature, whatever would saturate panics.

use std::hint::black_box;
use std::panic::catch_unwind;

use fp_math::{Fp, Vec2, fp};

#[test]
fn saturation_panics_and_checked_forms_do_not() {
    let overflows: [fn() -> Fp; 7] = [
        || black_box(Fp::MAX) + Fp::ONE,
        || black_box(Fp::MIN) - Fp::ONE,
        || black_box(Fp::MAX) * fp!(2),
        || black_box(Fp::ZERO) / Fp::ZERO,
        || fp!(1e5).mul_small(black_box(fp!(1e5))),
        || black_box(fp!(33)).exp(),
        || black_box(Vec2::MAX).length(),
    ];
    for (index, overflow) in overflows.into_iter().enumerate() {
        assert!(catch_unwind(overflow).is_err(), "case {index}");
    }
    assert_eq!(Fp::MAX.checked_mul(fp!(2)), None);
    assert_eq!(fp!(1e5) * fp!(1e5), fp!(1e10));
}
