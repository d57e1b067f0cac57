//! A short, seeded run of each fuzzing harness.

use fp_math::Rng;
use std::panic::catch_unwind;
use tests::Reader;

const MUTANTS: u32 = 250;
/// Every seed is a few kilobytes.
const MOST_BYTES: u64 = 64 << 20;

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.range(0..bytes.len() as u32) as usize;
    match rng.range(0..12_u32) {
        0 => bytes.truncate(at + 1),
        1 => bytes.insert(at, b'0' + rng.range(0..10_u8)),
        2 => bytes[at..].iter_mut().take(4).for_each(|byte| *byte = 0xff),
        3..6 => bytes[at] = rng.next_u32() as u8,
        _ => bytes[at] ^= 1 << rng.range(0..8_u32),
    }
}

fn survives(Reader { name, seeds, read }: &Reader) {
    let seeds = seeds();
    assert!(seeds.iter().all(|seed| read(seed).is_some()), "{name} refuses a seed");
    let mut rng = Rng::new(1);
    for (number, seed) in (0..MUTANTS).zip(seeds.iter().cycle()) {
        let mut bytes = seed.clone();
        (0..=number % 3).for_each(|_| mutate(&mut bytes, &mut rng));
        let used = allocation_counter::measure(|| {
            if catch_unwind(|| read(&bytes)).is_err() {
                let path = format!("{}/{name}-{number}", env!("CARGO_TARGET_TMPDIR"));
                std::fs::write(&path, &bytes).unwrap();
                panic!("{name} panicked on {path}");
            }
        });
        assert!(
            used.bytes_max < MOST_BYTES,
            "{name} took {} bytes for mutant {number}",
            used.bytes_max
        );
    }
}

#[test]
fn damaged_input_is_refused_or_safe_to_use() {
    std::thread::scope(|scope| {
        tests::READERS.iter().for_each(|reader| _ = scope.spawn(|| survives(reader)));
    });
}
