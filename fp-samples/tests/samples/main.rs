//! The sample games, played by bots and by scripts.

mod shove;
