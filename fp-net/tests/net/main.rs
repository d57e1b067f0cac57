//! Servers on loopback, and the matchmaking logic.

mod guards;
mod links;
mod matches;
mod matchmaking;
mod player_data;
mod proxy;
mod support;
