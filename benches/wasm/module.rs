//! Our engine as a WebAssembly module, for `time.mjs`, which has the clock.

#![allow(unsafe_code, reason = "exports need `no_mangle`")]

use benches::{engines::ours, runner::Contender, workload::Workload};
use fp_physics_core::Simd;
use std::cell::RefCell;

struct Loaded {
    contender: Box<dyn Contender>,
    ticks_per_round: [u32; 2],
    is_in_motion: bool,
}

thread_local! {
    static NAME: RefCell<String> = const { RefCell::new(String::new()) };
    static LOADED: RefCell<Option<Loaded>> = const { RefCell::new(None) };
}

fn with_loaded<T>(work: impl FnOnce(&mut Loaded) -> T) -> T {
    LOADED.with_borrow_mut(|loaded| work(loaded.as_mut().expect("`load` comes first")))
}

/// Adds a letter to the name of the next scene.
#[unsafe(no_mangle)]
extern "C" fn spell(letter: u32) {
    NAME.with_borrow_mut(|name| name.extend(char::from_u32(letter)));
}

/// Builds and settles the scene that was spelled, and says whether it could.
#[unsafe(no_mangle)]
extern "C" fn load() -> bool {
    let loaded = Workload::named(&NAME.take()).and_then(|mut workload| {
        let (mut ticks_per_round, is_in_motion) =
            (workload.ticks_per_round(), workload.run_ticks > 0);
        if is_in_motion {
            (workload.settling_ticks, ticks_per_round[0]) = (0, workload.run_ticks);
        }
        let contender = ours::contender(&workload, Simd::best())?;
        Ok(Loaded { contender, ticks_per_round, is_in_motion })
    });
    let is_loaded = loaded.is_ok();
    LOADED.set(loaded.ok());
    is_loaded
}

/// If so, its first round of steps is its whole run.
#[unsafe(no_mangle)]
extern "C" fn is_in_motion() -> bool {
    with_loaded(|loaded| loaded.is_in_motion)
}

#[unsafe(no_mangle)]
extern "C" fn step_round() -> u32 {
    with_loaded(|Loaded { contender, ticks_per_round: [ticks, _], .. }| {
        (0..*ticks).for_each(|_| contender.step());
        *ticks
    })
}

#[unsafe(no_mangle)]
extern "C" fn fill_ring() {
    with_loaded(|loaded| loaded.contender.fill_ring());
}

#[unsafe(no_mangle)]
extern "C" fn rollback_round() -> u32 {
    with_loaded(|Loaded { contender, ticks_per_round: [_, ticks], .. }| {
        (0..*ticks).for_each(|_| contender.rollback_tick());
        *ticks
    })
}
