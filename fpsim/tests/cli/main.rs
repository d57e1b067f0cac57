//! The command line, run as a user runs it.

mod bench;
mod diff;
mod nav;
mod network;
mod new;
mod outputs;
mod play;
mod run;
mod support;
