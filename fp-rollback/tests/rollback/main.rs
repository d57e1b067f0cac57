//! Whole sessions, through the public API.

mod added_assets;
mod army;
mod declared;
mod desync;
mod events;
mod faults;
mod game;
mod golden;
mod handshake;
mod lag;
mod link;
mod load;
mod matches;
mod packets;
mod patched;
mod random;
mod replay;
mod view;
