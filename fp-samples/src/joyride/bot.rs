//! A bot that plays as a person on a keyboard would.

use super::{Input, Joyride, people::DOOR_REACH};
use fp_arena::View;
use fp_math::{Fp, Rng, Vec3, fp};

/// The chance on each tick that the bot looks again: about twelve times a second.
const ATTENTION: Fp = fp!(0.2);

/// The key for a value, if it is past a threshold.
fn key(value: Fp, threshold: Fp) -> i8 {
    i8::from(value > threshold) - i8::from(value < -threshold)
}

impl Joyride {
    pub(super) fn choose(
        &self,
        view: View<'_>,
        seat: usize,
        previous: Input,
        rng: &mut Rng,
    ) -> Option<Input> {
        if !rng.chance(ATTENTION) {
            return Some(Input { door: false, act: false, ..previous });
        }
        let (player, world, beacon) =
            (self.player(view, seat).ok()?, self.physics.world(view), view[self.beacon]);
        let own = world.body(player.mover()).ok()?;
        if player.car.is_some() {
            let (goal, speed) =
                (own.pose().inverse_transform_point(beacon), own.velocity().length());
            let is_upset = (own.rotation() * Vec3::Y).y < Fp::HALF;
            // It backs up for a while if it is stuck, or if the beacon is inside its turning circle.
            let must_turn = speed < Fp::HALF || (goal.length() < fp!(7) && goal.x < goal.z.abs());
            let reverses = if previous.z > 0 {
                rng.chance(fp!(0.9))
            } else {
                must_turn && rng.chance(fp!(0.3))
            };
            let steering = key(goal.z, goal.x.max(Fp::ZERO) / 12);
            let throttle = key(fp!(6) + goal.x.max(Fp::ZERO) / 2 - speed, Fp::ONE).max(0);
            let [x, z] = if reverses { [-steering, 1] } else { [steering, -throttle] };
            return Some(Input { x, z, door: is_upset, act: false });
        }

        let place = own.position();
        let car = self
            .nearest_free_car(view, place)
            .filter(|it| it.0 * 2 < beacon.distance(place) || it.0 < fp!(8));
        let goal = car.and_then(|it| world.body(it.1).ok()).map_or(beacon, |it| it.position());
        let heading = (goal - place).normalize_or_zero();
        let is_near = |car| world.body(car).is_ok_and(|it| it.position().distance(place) < fp!(4));
        Some(Input {
            x: key(heading.x, fp!(0.38)),
            z: key(heading.z, fp!(0.38)),
            door: car.is_some_and(|it| it.0 < DOOR_REACH),
            act: view[self.players].iter().filter_map(|it| it.car).any(is_near),
        })
    }
}
