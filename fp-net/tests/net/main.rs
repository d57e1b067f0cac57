//! Servers on loopback, and the matchmaking logic.

mod guards;
mod matches;
mod matchmaking;
mod support;
