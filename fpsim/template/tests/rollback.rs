//! The game under rollback.

use fp_rollback::testing::{LinkProfile, Match, sync_test};
use game::{Sumo, setup};

#[test]
fn all_state_is_in_the_arena() {
    sync_test::<Sumo>(setup().with_ticks(600), 8).unwrap();
}

#[test]
fn bots_stay_in_sync_over_a_bad_link() {
    let plan = Match::<Sumo>::new(setup().with_ticks(600)).with_link(LinkProfile::terrible());
    assert!(plan.play().unwrap().is_in_sync());
}
