//! Every instruction set of this CPU against plain integer arithmetic, extremes included.

use super::{Kernel, Lanes, Quad, Simd};
use alloc::vec::Vec;
use fp_math::Rng;

const EXTREMES: [i32; 9] =
    [i32::MIN, i32::MIN + 1, -(1 << 29), -1, 0, 1, 1 << 29, i32::MAX - 1, i32::MAX];

fn inputs() -> Vec<Quad> {
    let mut rng = Rng::new(7);
    let mut value = || match rng.next_u64() {
        bits if bits % 4 == 0 => EXTREMES[(bits >> 8) as usize % EXTREMES.len()],
        bits => (bits >> 32) as i32 >> ((bits >> 8) % 32),
    };
    (0..16 * 512).map(|_| [value(), value(), value(), value()]).collect()
}

/// Defines a test that `$lanes`, on every instruction set, gives `$exact` for each input.
macro_rules! agrees {
    ($name:ident, $prepare:expr, |$inputs:pat_param| $lanes:expr, $exact:expr) => {
        #[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
        #[cfg_attr(not(target_arch = "wasm32"), test)]
        fn $name() {
            struct Check(Vec<Quad>);
            impl Kernel for Check {
                type Output = Vec<Quad>;
                fn run<L: Lanes>(mut self) -> Vec<Quad> {
                    for batch in self.0.chunks_mut(L::WIDTH) {
                        let $inputs = L::gather(|lane| batch[lane]);
                        L::scatter($lanes, |lane, quad| batch[lane] = quad);
                    }
                    self.0
                }
            }
            let inputs: Vec<Quad> = inputs().into_iter().map($prepare).collect();
            for simd in Simd::available() {
                for (input, output) in inputs.iter().zip(simd.run(Check(inputs.clone()))) {
                    let $inputs = input.map(i64::from);
                    assert_eq!(output.map(i64::from), $exact, "{simd} on {input:?}");
                }
            }
        }
    };
}

fn rounded(value: i64, bits: u32) -> i64 {
    (value + (1 << (bits - 1))).div_euclid(1 << bits)
}

fn clamped(value: i64, bits: u32) -> i64 {
    let (exact, kept) = (rounded(value, bits), 1 << (32 - bits));
    (exact - exact.rem_euclid(kept)).clamp(-(1 << 29), (1 << 29) - kept) + exact.rem_euclid(kept)
}

agrees!(
    comparisons,
    |quad| quad,
    |[a, b, c, d]| [a.min(b), a.max(b), L::select(a.less_than(b), c, d), a.shift_right(7)],
    [a.min(b), a.max(b), if a < b { c } else { d }, a >> 7]
);

agrees!(
    sums,
    |quad| quad.map(|it| it / 2),
    |[a, b, c, _]| [a + b, a - b, L::splat(-5), a.clamp_to(c.max(L::zero()))],
    [a + b, a - b, -5, a.clamp(-c.max(0), c.max(0))]
);

agrees!(
    products,
    |[a, b, c, d]| [a, b, c >> 2, d >> 8],
    |[a, b, c, d]| [
        a.scale(b, 32),
        a.scale(c, 30),
        L::narrow(a.times(d) + b.times(d), 25),
        L::narrow(a.times(c) - b.times(d), 30),
    ],
    [
        rounded(a * b, 32),
        rounded(a * c, 30),
        rounded(a * d + b * d, 25),
        rounded(a * c - b * d, 30)
    ]
);

agrees!(
    clamped_products,
    |quad| quad,
    |[a, b, c, d]| [
        L::narrow_clamped(a.times(b), 3),
        L::narrow_clamped(a.times(b), 31),
        L::narrow_clamped(c.times(d), 30),
        L::narrow_clamped(a.times(b) - c.times(d), 25),
    ],
    [clamped(a * b, 3), clamped(a * b, 31), clamped(c * d, 30), clamped(a * b - c * d, 25)]
);

#[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
#[cfg_attr(not(target_arch = "wasm32"), test)]
fn any_sees_each_lane_and_reciprocals_are_close() {
    struct Check;
    impl Kernel for Check {
        type Output = ();
        fn run<L: Lanes>(self) {
            for set in 0..=L::WIDTH {
                let [lanes, ..] = L::gather(|lane| [i32::from(lane == set); 4]);
                assert_eq!(L::any(L::zero().less_than(lanes)), set < L::WIDTH);
            }
            for batch in inputs().chunks(L::WIDTH) {
                let value = |lane: usize| batch[lane][0].saturating_abs().saturating_add(1 << 18);
                let [lanes, ..] = L::gather(|lane| [value(lane); 4]);
                L::scatter([lanes.reciprocal(); 4], |lane, [inverse, ..]| {
                    let product = f64::from(inverse) * f64::from(value(lane)) / 2f64.powi(48);
                    assert!((product - 1.0).abs() < 3e-5 && inverse <= 1 << 30, "{}", value(lane));
                });
            }
        }
    }
    Simd::available().for_each(|simd| simd.run(Check));
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
#[cfg_attr(not(target_arch = "wasm32"), test)]
fn every_shift_count_agrees() {
    struct Check(Simd);
    impl Kernel for Check {
        type Output = ();
        fn run<L: Lanes>(self) {
            for (batch, bits) in inputs().chunks(L::WIDTH).zip((1..=32).cycle()) {
                let (shift, clamp_bits) = (bits - 1, bits.clamp(3, 31));
                let [a, b, c, _] = L::gather(|lane| batch[lane]);
                // At most 2^(bits - 1) in size, so that half of any value times it fits.
                let small = c.shift_right(32 - bits);
                let results = [
                    a.shift_right(shift),
                    a.scale(small, bits),
                    L::narrow_clamped(a.times(b), clamp_bits),
                    small,
                ];
                L::scatter(results, |lane, quad| {
                    let [a, b, c, _] = batch[lane].map(i64::from);
                    let small = c >> (32 - bits);
                    let exact =
                        [a >> shift, rounded(a * small, bits), clamped(a * b, clamp_bits), small];
                    assert_eq!(quad.map(i64::from), exact, "{} by {bits} bits", self.0);
                });
            }
        }
    }
    Simd::available().for_each(|simd| simd.run(Check(simd)));
}

/// Otherwise the tests above would pass on ARM64 and wasm by running the portable lanes alone.
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
#[cfg_attr(not(target_arch = "wasm32"), test)]
fn the_best_lanes_are_not_the_portable_ones() {
    struct Name;
    impl Kernel for Name {
        type Output = &'static str;
        fn run<L: Lanes>(self) -> &'static str {
            core::any::type_name::<L>()
        }
    }
    assert_ne!(Simd::best().run(Name), Simd::Portable.run(Name));
}
