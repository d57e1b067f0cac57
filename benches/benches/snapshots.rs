//! Saving, restoring and hashing by each method of `fpsim bench snapshot`, with criterion's statistics.

#[allow(dead_code)]
#[path = "../../fp-cli/src/commands/bench/methods.rs"]
mod methods;

use criterion::BenchmarkId;

fn main() {
    let mut criterion = benches::criterion();
    for bodies in [100, 1_000, 10_000, 100_000] {
        for (name, mut state) in methods::all(bodies).expect("the bodies fit in an arena") {
            let mut group = criterion.benchmark_group(name);
            let id = |operation| BenchmarkId::new(operation, bodies);
            state.save();
            group.bench_function(id("save"), |bencher| bencher.iter(|| state.save()));
            group.bench_function(id("restore"), |bencher| bencher.iter(|| state.restore()));
            group.bench_function(id("hash"), |bencher| bencher.iter(|| state.hash()));
        }
    }
    criterion.final_summary();
}
