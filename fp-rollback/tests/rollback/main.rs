//! Whole sessions, through the public API.

mod game;
mod matches;
