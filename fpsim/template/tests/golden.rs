//! `cargo run -- verify --targets` runs this test on other CPUs too.

fp_rollback::golden_test!(game::golden(), include_str!("../golden.txt"));
