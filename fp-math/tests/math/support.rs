//! Seeded inputs, and the comparison with a float reference.

use fp_math::{Fp, Quat, Rng, Vec3};
use glam::{DQuat, DVec3};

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

pub(crate) fn numbers<const N: usize>(rng: &mut Rng, bits: u32) -> [Fp; N] {
    [(); N].map(|()| number(rng, bits))
}

/// A vector with components in `-reach..reach`.
pub(crate) fn point(rng: &mut Rng, reach: i32) -> Vec3 {
    Vec3::ZERO.map(|_| rng.range(Fp::from(-reach)..Fp::from(reach)))
}

pub(crate) fn rotation(rng: &mut Rng) -> Quat {
    Quat::from_scaled_axis(point(rng, 4))
}

pub(crate) fn exact(vector: Vec3) -> DVec3 {
    vector.to_array().map(Fp::to_f64).into()
}

pub(crate) fn exact_quat(rotation: Quat) -> DQuat {
    DQuat::from_array(rotation.to_array().map(Fp::to_f64)).normalize()
}

/// Asserts that each component is within `raw_units` of its exact value.
#[track_caller]
pub(crate) fn assert_near<const N: usize>(
    actual: impl Into<[Fp; N]>,
    exact: impl Into<[f64; N]>,
    raw_units: f64,
) {
    let (actual, exact) = (actual.into(), exact.into());
    for (ours, theirs) in actual.iter().zip(exact) {
        let error = (ours.to_f64() - theirs).abs() * 65536.0;
        assert!(error <= raw_units, "{actual:?} is {error} raw units from {exact:?}");
    }
}

/// As [`assert_near`], where `q` and `-q` are the same.
#[track_caller]
pub(crate) fn assert_same_rotation(actual: Quat, exact: DQuat, raw_units: f64) {
    let sign = exact_quat(actual).dot(exact).signum();
    assert_near(actual.to_array(), exact * sign, raw_units);
}

/// Numbers of any size, half of them at the ends of the range or zero.
pub(crate) fn extremes<const N: usize>(rng: &mut Rng) -> [Fp; N] {
    let ends = [Fp::from_raw(i64::MIN), Fp::MIN, Fp::ZERO, Fp::MAX];
    [(); N].map(|()| ends.get(rng.range(0..8)).copied().unwrap_or_else(|| number(rng, 63)))
}
