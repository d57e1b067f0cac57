//! A small game: 20 props in a yard, and 10 balls in flight that are replaced in turn.

use super::{add, flatten, point, wakeful};
use fp_math::{Fp, Vec3, fp, vec3};
use fp_scenes::{Dimensions, Form, Motion, Scene};

/// A ball that enters the game. It has the default material of a scene.
#[derive(Clone, Copy, Debug)]
pub struct Throw {
    /// Where it starts.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
}

impl Throw {
    /// Of the ball, in metres.
    pub const RADIUS: Fp = fp!(0.3);
    /// When there are this many, a new one replaces the oldest.
    pub const BALLS: usize = 10;
    /// The throws repeat after this long.
    pub const CYCLE_TICKS: u32 = Self::BALLS as u32 * Self::INTERVAL_TICKS;
    const INTERVAL_TICKS: u32 = 6;

    /// The ball thrown at this tick, if any. They come from each side in turn.
    pub fn at(dimensions: Dimensions, tick: u32) -> Option<Self> {
        let number = (tick / Self::INTERVAL_TICKS % Self::BALLS as u32) as i32;
        let (side, lane) = (number % 2 * 2 - 1, number / 2 - 2);
        tick.is_multiple_of(Self::INTERVAL_TICKS).then(|| Self {
            position: flatten(dimensions, point(7 * side, 6 + lane, lane)),
            velocity: flatten(dimensions, point(-10 * side, -4, -lane)),
        })
    }
}

pub(super) fn scene(dimensions: Dimensions) -> Scene {
    let mut scene = wakeful(dimensions);
    add(&mut scene, Motion::Static, vec3!(0, -1, 0), Form::Box(vec3!(10, 1, 6)));
    for side in [-1, 1] {
        add(&mut scene, Motion::Static, point(9 * side, 6, 0), Form::Box(vec3!(0.5, 6, 6)));
        if dimensions == Dimensions::Three {
            add(&mut scene, Motion::Static, point(0, 6, 5 * side), Form::Box(vec3!(8.5, 6, 0.5)));
        }
    }
    let crate_ = Form::Box(Vec3::splat(fp!(0.5)));
    let figure = Form::Capsule { half_height: fp!(0.25), radius: fp!(0.25) };
    for index in 0..20 {
        let (column, row) = (index % 10, index / 10);
        let form = if row == 1 && column % 3 == 0 { &figure } else { &crate_ };
        let position = point(6 * column - 27, 4 * row + 2, 4 * (column % 3 - 1)) * fp!(0.25);
        add(&mut scene, Motion::Dynamic, position, form.clone());
    }
    scene
}
