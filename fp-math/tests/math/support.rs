//! Seeded inputs, and the comparison with a float reference.

use fp_math::{Fp, Rng};

/// Runs `check` on `count` cases, the same ones every time.
pub(crate) fn cases(count: u32, mut check: impl FnMut(&mut Rng)) {
    let mut rng = Rng::new(2024);
    (0..count).for_each(|_| check(&mut rng));
}

/// A raw value of either sign and up to `bits` bits, each bit length equally likely.
pub(crate) fn raw(rng: &mut Rng, bits: u32) -> i64 {
    (rng.next_u64() as i64 >> rng.range(63 - bits..63)).max(-i64::MAX)
}

pub(crate) fn number(rng: &mut Rng, bits: u32) -> Fp {
    Fp::from_raw(raw(rng, bits))
}

/// Every value in a range of raw units.
pub(crate) fn every(raws: impl Iterator<Item = i64>) -> impl Iterator<Item = Fp> {
    raws.map(Fp::from_raw)
}

/// Asserts the documented accuracy: 0.51 raw units, plus one part in 4e9 for large results.
#[track_caller]
pub(crate) fn assert_accurate(input: impl std::fmt::Debug, actual: Fp, exact: f64) {
    let exact = exact * 65536.0;
    let error = (actual.raw() as f64 - exact).abs();
    assert!(error <= 0.51 + exact.abs() / 4e9, "{input:?} gave {actual}: {error} raw units off");
}
