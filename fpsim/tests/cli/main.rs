//! The command line, run as a user runs it.

mod diff;
mod support;
