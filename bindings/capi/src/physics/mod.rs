//! Rigid bodies. What does not depend on the dimension is in `common`. `dim_n` is compiled once for
//! each, with `N` in its names standing for 2 and for 3.

#![allow(clippy::duplicate_mod, non_snake_case, reason = "one folder serves both dimensions")]

mod common;
mod dim2;
mod dim3;
mod scene;
