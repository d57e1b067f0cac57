//! The golden scenes, on every instruction set of this target.

use fp_verify::{Simd, verify};

#[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
#[cfg_attr(not(target_arch = "wasm32"), test)]
fn every_scene_has_its_pinned_hashes() {
    for simd in Simd::available() {
        let failures = verify(simd).filter(|report| !report.passed());
        let failures: Vec<_> = failures.map(|report| report.to_string()).collect();
        assert!(
            failures.is_empty(),
            "on {simd}: {failures:#?}\ngolden.txt says how to renew the pins"
        );
    }
}
