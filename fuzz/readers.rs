//! Fuzzes the reader that the variable `READER` names. One binary serves all, as each would link
//! the whole engine.

#![no_main]

use fp_math::Rng;
use std::sync::LazyLock;
use tests::{READERS, Reader};

static READER: LazyLock<&Reader> = LazyLock::new(|| {
    let (wanted, names) =
        (std::env::var("READER").unwrap_or_default(), READERS.iter().map(|it| it.name));
    let found = READERS.iter().find(|reader| reader.name == wanted);
    found.unwrap_or_else(|| panic!("set READER to one of {:?}", names.collect::<Vec<_>>()))
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (READER.read)(bytes);
});

// libFuzzer's own mutations mostly shift a state's bytes, and it is refused at the first check.
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], len: usize, max_len: usize, seed: u32| {
    let mut rng = Rng::new(seed.into());
    if len < 64 || len > max_len || bytes[..len].is_ascii() || rng.range(0..4) == 0 {
        return libfuzzer_sys::fuzzer_mutate(bytes, len, max_len);
    }
    match rng.range(0..2) {
        0 => edit_number::<4>(&mut bytes[..len], &mut rng),
        _ => edit_number::<8>(&mut bytes[..len], &mut rng),
    }
    len
});

/// Sets a number of `N` bytes to an extreme, a near value, or that of another.
fn edit_number<const N: usize>(bytes: &mut [u8], rng: &mut Rng) {
    // A state's numbers are aligned, and a file's may not be.
    let skipped = if rng.range(0..2) == 0 { 0 } else { rng.range(0..N as u32) as usize };
    let numbers = bytes[skipped..].as_chunks_mut::<N>().0;
    let [at, other] = [(); 2].map(|()| rng.range(0..numbers.len() as u32) as usize);
    let read = |at: usize| numbers[at].iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte));
    let (old, power) = (read(at), 1_u64 << rng.range(0..8 * N as u32));
    let top = 1 << (8 * N - 1);
    let (up, down, negated) = (old.wrapping_add(1), old.wrapping_sub(1), old.wrapping_neg());
    let values =
        [0, !0, top, top - 1, power, power - 1, !power + 1, up, down, negated, read(other)];
    let value = values[rng.range(0..values.len() as u32) as usize];
    numbers[at].copy_from_slice(&value.to_le_bytes()[..N]);
}
