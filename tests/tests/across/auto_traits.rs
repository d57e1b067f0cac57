//! Programs rely on what a type's private fields let the compiler derive, so a release cannot take that away.

use fp_rollback::testing::Match;
use std::panic::{RefUnwindSafe, UnwindSafe, catch_unwind};
use tests::studio::Studio;

const fn crosses_threads_and_panics<T: Send + Sync + UnwindSafe + RefUnwindSafe>() {}

const _: () = {
    crosses_threads_and_panics::<fp_rollback::Settings>();
    crosses_threads_and_panics::<fp_net::ClientSettings>();
    crosses_threads_and_panics::<fp_net::ServerSettings>();
};

#[test]
fn a_match_can_be_played_under_catch_unwind() {
    let plan = Match::<Studio>::new(fp_rollback::Setup::new(2, 10));
    assert!(catch_unwind(|| plan.play().unwrap().is_in_sync()).unwrap());
}
