//! Layer 5: islands, the contact and joint solvers, and integration.

mod disjoint_sets;
mod ground;
mod intake;
mod integrate;
mod islands;
mod joint_solver;
mod prepare;
mod reuse;
mod riders;
mod seams;
mod settling;
mod solver;
mod tremor;

pub(crate) use intake::report_impacts;
pub(crate) use integrate::{integrate_positions, plan_paths};
pub(crate) use islands::{Sleep, sleep_islands};
pub(crate) use joint_solver::{Joints, Reaction, SetupInputs};
pub(crate) use prepare::{Preparation, prepare_solver};
pub(crate) use reuse::{Advances, IslandResults, IslandReuse};
pub(crate) use solver::{AngularJacobian, ScalarRow, Solver, Velocities};
