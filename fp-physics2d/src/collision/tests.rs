//! Collision against a float oracle.
