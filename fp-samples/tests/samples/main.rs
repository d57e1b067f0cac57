//! The sample games, played by bots and by scripts.

mod dodgeball;
mod fighter;
mod joyride;
mod shove;
mod support;
