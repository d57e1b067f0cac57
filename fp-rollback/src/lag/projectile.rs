//! Rounds that take time to arrive.

use super::Lag;
use crate::clock::from_tick;
use fp_arena::state;
use fp_math::{Fp, Ray2, Ray3, Vec2, Vec3};

/// What acts on a round in flight. `V` is [`Vec2`] or [`Vec3`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ballistics<V> {
    /// Ticks a second.
    pub tick_rate: u32,
    /// In m/s².
    pub gravity: V,
    /// The distance in metres over which drag, which grows with the square of the speed, slows a
    /// round by a factor of e. The default, 0, is no drag.
    pub drag_length: Fp,
}

impl<V> Ballistics<V> {
    /// Flight in a vacuum.
    pub fn new(tick_rate: u32, gravity: V) -> Self {
        Self { tick_rate, gravity, drag_length: Fp::ZERO }
    }

    setters! {
        with_drag_length(drag_length: Fp);
    }
}

macro_rules! projectile {
    ($Projectile:ident, $Vec:ident, $Ray:ident) => {
        /// A round that flies in its shooter's time: each tick, cast the ray that it
        /// [flies](Self::fly) against the past of its `lag`.
        #[state]
        pub struct $Projectile {
            /// In metres.
            pub position: $Vec,
            /// In m/s.
            pub velocity: $Vec,
            /// The shooter's lag when it was fired.
            pub lag: Lag,
            /// The ticks that it has flown.
            pub age: u32,
        }

        impl $Projectile {
            /// A round that has just been fired.
            pub fn new(position: $Vec, velocity: $Vec, lag: Lag) -> Self {
                Self { position, velocity, lag, ..Self::default() }
            }

            /// Moves it on by one tick, and gives the path.
            pub fn fly(&mut self, ballistics: &Ballistics<$Vec>) -> $Ray {
                let rate = from_tick(ballistics.tick_rate.max(1));
                let (before, mut after) = (self.velocity, self.velocity);
                if ballistics.drag_length.is_positive() {
                    // v / (1 + |v| dt / length) solves the drag alone exactly, at any speed.
                    let scale = ballistics.drag_length * rate;
                    let divisor = scale + before.length();
                    after = before.map(|speed| speed.mul_div(scale, divisor));
                }
                self.velocity = after + ballistics.gravity / rate;
                let path = $Ray::new(self.position, (before + self.velocity) / (rate + rate));
                (self.position, self.age) = (path.end(), self.age.saturating_add(1));
                path
            }
        }
    };
}

projectile!(Projectile2, Vec2, Ray2);
projectile!(Projectile3, Vec3, Ray3);
