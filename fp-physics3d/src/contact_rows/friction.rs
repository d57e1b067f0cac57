//! The twist row and the two friction rows. Each is limited by the friction times the whole load.

use super::{
    batch::{BITS, Batch},
    passes::{Bodies, Change, relative_velocity, turning},
    triple::{dot, each},
};
use fp_physics_core::{foundation::Coefficient, foundation::Lanes};

impl<L: Lanes> Batch<L> {
    #[inline(always)]
    pub(super) fn solve_friction(&mut self, bodies: &mut Bodies<L>) {
        let load = self.impulses[0] + self.impulses[1] + self.impulses[2] + self.impulses[3];
        let limit = L::narrow_clamped(load.times(self.friction), Coefficient::BITS);
        if self.points > 1 {
            let speed = L::narrow_clamped(turning(&self.friction_jacobians[2], bodies), BITS);
            let new = (self.friction_impulses[2]
                - L::narrow_clamped(speed.times(self.twist_mass), BITS))
            .clamp_to(limit);
            let pushes = self.pushes(new - self.friction_impulses[2]);
            self.friction_impulses[2] = new;
            Change::new(self.friction_jacobians[2].each_ref(), pushes)
                .apply(bodies, Change::<L>::SPIN);
        }

        let velocity = relative_velocity(bodies);
        let wanted = each!(row in [0, 1] => {
            let slip = dot(&self.tangents[row], &velocity) + turning(&self.friction_jacobians[row], bodies);
            self.friction_impulses[row] - (L::narrow_clamped(slip, BITS) + self.surface[row]).scale(self.slip_mass, BITS)
        });
        let new = within_circle(wanted, limit);
        let pushes = each!(row in [0, 1] => self.pushes(new[row] - self.friction_impulses[row]));
        [self.friction_impulses[0], self.friction_impulses[1]] = new;

        let mut velocity = Change::new([&self.tangents[0]; 2], pushes[0]);
        velocity.add([&self.tangents[1]; 2], pushes[1]);
        velocity.apply(bodies, Change::<L>::VELOCITY);
        let mut spin = Change::new(self.friction_jacobians[0].each_ref(), pushes[0]);
        spin.add(self.friction_jacobians[1].each_ref(), pushes[1]);
        spin.apply(bodies, Change::<L>::SPIN);
    }
}

/// A vector with components under 1.4 × 2^30, shortened to `radius` if it is longer.
#[inline(always)]
pub(super) fn within_circle<L: Lanes>([x, y]: [L; 2], radius: L) -> [L; 2] {
    /// Fractional bits of what follows the scaling.
    const Q: u32 = 27;
    const fn constant(thousandths: i64) -> i32 {
        ((thousandths << Q) / 1000) as i32
    }
    let zero = L::zero();
    let is_outside =
        L::narrow_clamped(radius.times(radius) - x.times(x) - y.times(y), 3).less_than(zero);
    if !L::any(is_outside) {
        return [x, y];
    }
    // A power of two brings the larger component to 1..2.
    let (mut size, mut scale) = (x.max(zero - x).max(y.max(zero - y)), L::splat(1 << 30));
    for bits in [16, 8, 4, 2, 1] {
        let is_small = size.less_than(L::splat(1 << bits));
        size = L::select(is_small, size, size.shift_right(bits));
        scale = L::select(is_small, scale, scale.shift_right(bits));
    }
    let scaled = [x.scale(scale, 30 - Q), y.scale(scale, 30 - Q)];
    let square = L::narrow(scaled[0].times(scaled[0]) + scaled[1].times(scaled[1]), Q);
    // Two lines are within 5% of 1/√square on 1..8. Newton's steps then stay just under it.
    let steep = L::splat(constant(1175)) - square.scale(L::splat(constant(215)), Q);
    let mut inverse = steep.max(L::splat(constant(700)) - square.scale(L::splat(constant(45)), Q));
    for _ in 0..2 {
        let error = square.scale(inverse, Q).scale(inverse, Q);
        inverse = inverse.scale(L::splat(constant(3000)) - error, Q + 1);
    }
    let length = radius.scale(inverse, Q).min(radius);
    each!(axis in [0, 1] => L::select(is_outside, scaled[axis].scale(length, Q).clamp_to(radius), [x, y][axis]))
}
