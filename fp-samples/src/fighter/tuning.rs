//! The numbers that a designer changes, read from `tuning.json`.

use fp_arena::Tuning;
use fp_math::{Fp, Vec2};
use serde::{Deserialize, Serialize};

/// In metres, seconds and ticks.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Numbers {
    pub(super) gravity: Fp,
    pub(super) fall_speed: Fp,
    pub(super) run_speed: Fp,
    pub(super) ground_acceleration: Fp,
    pub(super) air_acceleration: Fp,
    pub(super) jump_speed: Fp,
    pub(super) air_jumps: u8,
    /// The damage at which a blow launches twice as fast.
    pub(super) doubling_damage: Fp,
    pub(super) hit_stop_ticks: u32,
    /// For each metre a second of the launch.
    pub(super) stun_ticks: Fp,
    pub(super) invincible_ticks: u32,
    pub(super) shot_velocity: Vec2,
    pub(super) shot_launch: Vec2,
    pub(super) shot_damage: Fp,
    pub(super) shot_ticks: u32,
    /// A fighter further than this from the stage's middle, on either axis, loses a stock.
    pub(super) blast_zone: Vec2,
}

impl Tuning for Numbers {
    const KIND: &'static str = "fp-samples/fighter";

    fn check(&self) -> Result<(), String> {
        let is_sound = self.doubling_damage.is_positive() && self.shot_ticks > 0;
        is_sound.then_some(()).ok_or("doubling_damage and shot_ticks must be above 0".into())
    }
}
