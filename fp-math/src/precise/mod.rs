//! Functions on raw integers, for code that keeps finer formats than [`Fp`](crate::Fp).
//!
//! ```
//! use fp_math::precise;
//!
//! let eighth_turn = precise::atan2(5, 5); // radians, with 32 fractional bits
//! let (sin, cos) = precise::sin_cos(eighth_turn); // with 30 fractional bits
//! assert!((sin - cos).abs() <= 2);
//! ```

pub(crate) mod angle;
mod root;

pub use angle::{atan2, sin_cos};
pub use root::{inverse_sqrt, sqrt_u64, sqrt_u128};
