//! The angles of the steered wheels. After Ackermann, all their axles point at one centre.

use crate::state::{Scale, VehicleRecord, WheelRecord};
use fp_math::{Fp, fp};

/// In m/s²: full lock asks the tyres for no more than this times the root of their friction, a little above what
/// they have on ordinary ground.
const CORNERING: Fp = fp!(9);
/// Radians, for the front tyres' slip angle.
const SLIP: Fp = fp!(0.04);

/// `speed` is in the game's units.
pub(super) fn steer<const D: usize>(
    vehicle: &VehicleRecord,
    wheels: &mut [WheelRecord],
    speed: Fp,
    scale: &Scale,
) {
    if D == 2 || vehicle.controls.steering == Fp::ZERO {
        return wheels.iter_mut().for_each(|it| it.steering = Fp::ZERO);
    }
    // The centre is level with the wheels that do not steer, or with the middle if all do.
    let are_all_steered = wheels.iter().all(|it| it.is_steered);
    let straight = || wheels.iter().filter(|it| are_all_steered || !it.is_steered);
    let [pivot, middle] = [0, 2]
        .map(|axis| straight().map(|it| it.hub[axis]).sum::<Fp>() / straight().count() as i32);
    let steered = wheels.iter().filter(|it| it.is_steered);
    let wheelbase = steered.map(|it| (it.hub[0] - pivot).abs()).max().unwrap_or_default();

    let metre = scale.metre.to_fp();
    let (speed, cornering) =
        ((speed / metre).abs().max(fp!(0.1)), CORNERING * vehicle.friction.sqrt());
    let lock = vehicle.max_steering.min(wheelbase / metre * cornering / (speed * speed) + SLIP);
    let (sine, cosine) = (lock * vehicle.controls.steering).sin_cos();
    for wheel in wheels.iter_mut().filter(|it| it.is_steered) {
        let across = wheelbase * cosine + (wheel.hub[2] - middle) * sine;
        wheel.steering = ((wheel.hub[0] - pivot) * sine).atan2(across.max(Fp::ZERO));
    }
}
