//! The colours of everything drawn, as 0xRRGGBB.

/// Added to a colour that is seen through.
pub(crate) const GLASS: u32 = 1 << 24;

pub(crate) const GROUND: u32 = 0x46_52_6b;
pub(crate) const WALL: u32 = 0x6b_79_96;
pub(crate) const KINEMATIC: u32 = 0x9a_8c_f0;
pub(crate) const SENSOR: u32 = 0x5f_d6_a0 | GLASS;
pub(crate) const AWAKE: u32 = 0xf2_a6_4a;
pub(crate) const ASLEEP: u32 = 0x5b_7d_b8;
pub(crate) const BODIES: [u32; 5] = [0xf2_a6_4a, 0xf4_c0_6b, 0xec_84_54, 0x5c_c4_c0, 0xf3_dd_b0];

pub(crate) const CONTACT: u32 = 0xff_3d_6e;
pub(crate) const JOINT: u32 = 0xff_ff_ff;
pub(crate) const BOUNDS: u32 = 0x5f_d6_a0;

pub(crate) const SEATS: [u32; 4] = [0x4d_a3_ff, 0xff_6b_6b, 0x5f_d6_a0, 0xf4_c0_6b];
pub(crate) const SEAT_NAMES: [&str; 4] = ["Blue", "Red", "Green", "Yellow"];
pub(crate) const CRATE: u32 = 0xc9_9a_62;
pub(crate) const BALL: u32 = 0xff_ff_ff;
pub(crate) const DANGER: u32 = 0xff_d2_3f;
/// Where a rollback found that something was not.
pub(crate) const GHOST: u32 = 0xff_4f_d8;
